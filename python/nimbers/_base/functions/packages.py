"""Whose code a thing is: the user's own, or that of an installed package."""

import os
import re
import sys
from collections.abc import Mapping
from typing import Any

_STANDARD_LIBRARY = os.path.dirname(os.__file__)
# What these packages compute depends on nothing but what they are given.
_SELF_CONTAINED = re.compile(
    "abc|argparse|array|bisect|builtins|cmath|collections|copy|dataclasses|decimal|enum|fractions"
    "|functools|heapq|itertools|logging|math|networkx|nimbers|numbers|numpy|operator|pandas|polars"
    "|re|scipy|statistics|string|sympy|types|typing"
)
# The exceptions among their functions and modules.
_LOOKS_ELSEWHERE = re.compile(
    "__import__|eval|exec|fromfile|genfromtxt|globals|input|load.*|open|random|read_.*|scan_.*"
)


def package_of(module_name: object) -> str:
    return str(module_name).partition(".")[0].lstrip("_")


def is_installed(namespace: Mapping[str, Any]) -> bool:
    """Whether the module with these globals came with Python or from a package."""
    name, file = str(namespace.get("__name__")), namespace.get("__file__")
    if name.partition(".")[0] == "nimbers":
        return True
    if not isinstance(file, str):
        # Cython keeps the class of its functions in a module that has no file.
        return name.partition(".")[0] in sys.stdlib_module_names or name.startswith("_cython")
    return file.startswith(_STANDARD_LIBRARY) or "site-packages" in file or "dist-packages" in file


def is_self_contained(module_name: object, name: object = "") -> bool:
    """Whether an installed thing is known to read no file, clock or other hidden state."""
    is_known = _SELF_CONTAINED.fullmatch(package_of(module_name)) is not None
    return is_known and not _LOOKS_ELSEWHERE.fullmatch(str(name))
