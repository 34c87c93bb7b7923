"""Import a package of the extra `notebook`, or say how to install it."""

import importlib
from types import ModuleType


def require(module: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        raise ImportError(
            f"{purpose} needs {package}, from the extra 'notebook'. In the checkout of nimbers, "
            f"run: pip install '.[notebook]'  (or anywhere: pip install {package})"
        ) from error
