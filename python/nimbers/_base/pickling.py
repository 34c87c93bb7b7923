"""Pickles name things as members of `nimbers`, wherever their code lives.

A function only has to claim the package as its module. A class must not: tab completion and
`inspect.getsource` look for its source there. So classes get a reducer, through their metaclass.
"""

import abc
import copyreg
import pkgutil
import sys
from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
Recipe = tuple[Any, ...]


def by_name(name: str) -> Recipe:
    """What `__reduce__` returns for the member of the package that has this name."""
    return pkgutil.resolve_name, (f"nimbers:{name}",)


def exported(function: F) -> F:
    """Marks a function that is a member of the package."""
    function.__module__ = "nimbers"
    return function


class _ExportedType(abc.ABCMeta):
    pass


class Exported(metaclass=_ExportedType):
    """The base of each class that is a member of the package, as `Name` or as `_Name`."""


def _reduce_class(cls: type) -> Recipe | str:
    for name in (cls.__name__, f"_{cls.__name__}"):
        if getattr(sys.modules["nimbers"], name, None) is cls:
            return by_name(name)
    # A user's subclass is pickled in the usual way.
    return cls.__qualname__


copyreg.pickle(_ExportedType, _reduce_class)
