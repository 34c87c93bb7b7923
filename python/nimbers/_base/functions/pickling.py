"""How a user's ruleset reaches another process, and is still the same ruleset when it is back."""

import sys
import traceback
import uuid
import weakref
from types import ModuleType
from typing import Any


def pickles_by_name(ruleset: Any) -> bool:
    """Whether the ruleset's pickle is just its name. If not, the pickle holds its function."""
    # Under the decorator, the function's name leads to the ruleset and not to the function.
    found: object = sys.modules.get(ruleset.__module__)
    for step in getattr(ruleset, "__qualname__", "").split("."):
        found = getattr(found, step, None)
    if found is not ruleset:
        return False
    cloudpickle = cloudpickle_at_work()
    if cloudpickle is None:
        return True
    # A worker has a `__main__` of its own, and may lack the modules that the user has registered.
    sent_whole = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
    return not any(f"{ruleset.__module__}.".startswith(f"{module}.") for module in sent_whole)


def cloudpickle_at_work() -> ModuleType | None:
    """The cloudpickle, or a package's copy of it, that is pickling now. A pickler does not say."""
    for frame, _ in traceback.walk_stack(sys._getframe()):
        package = frame.f_globals.get("__package__") or ""
        if package.rpartition(".")[2] == "cloudpickle":
            return sys.modules[package]
    return None


def portable(function: Any) -> Any:
    """The function to pickle. For cloudpickle, that is the one inside a cache of `functools`.

    The cache itself pickles only by name.
    """
    if hasattr(function, "cache_info") and cloudpickle_at_work():
        return function.__wrapped__
    return function


class Identity:
    """A random token for a function, which goes along in pickles.

    Rulesets are equal if their tokens are: they have the same function, or copies of it.
    """

    def __init__(self, functions: object, token: str) -> None:
        # While this lives, no other function can get the same `id`.
        self._functions = functions
        self.token = token


_identities: weakref.WeakValueDictionary[tuple[int, int], Identity] = weakref.WeakValueDictionary()


def identity_of(function: object, token: str | None, legal: object = None) -> Identity:
    """The function's identity. A new one takes the token from a pickle, or else a random token."""
    new = Identity((function, legal), token or uuid.uuid4().hex)
    return _identities.setdefault((id(function), id(legal)), new)
