"""What `joblib.hash` sees of a user's ruleset: its code, and the values which that code reads.

`joblib.Memory` needs a hash that is the same in each process, and changes with the rules. A pickle
gives neither: it holds a function's name in place of its code, and a token that is drawn at random.
"""

import dis
import functools
import traceback
import types
from collections.abc import Iterator
from typing import Any

from nimbers._base.pickling import Recipe
from nimbers._base.text import label

# What decides how a code object behaves. Its file and its line numbers do not.
_CODE_FIELDS = ("code", "consts", "names", "varnames", "argcount", "flags", "exceptiontable")


def joblib_is_hashing() -> bool:
    """joblib hashes an object by pickling it, and only the call stack tells the two apart."""
    frames = traceback.walk_stack(None)
    return any(frame.f_globals.get("__name__") == "joblib.hashing" for frame, _ in frames)


def recipe_to_hash(*ingredients: Any) -> Recipe:
    """What `__reduce__` returns while joblib is hashing. Nothing ever loads it."""
    # As the recipe's state, the description may refer back to the ruleset, as recursive rules do.
    return object, (), _describe(ingredients, {})


def _describe(thing: Any, seen: dict[int, tuple[int, Any]]) -> Any:
    """The thing with each function in it replaced by plain data. joblib hashes all else itself.

    `seen` numbers the objects that have been opened, and keeps them alive so that no id is reused.
    """
    if isinstance(thing, types.ModuleType):
        return "module", thing.__name__
    if type(thing) is tuple:
        return tuple(_describe(item, seen) for item in thing)
    if id(thing) in seen:
        return "seen", seen[id(thing)][0]
    contents = _contents(thing)
    if contents is None:
        return thing
    seen[id(thing)] = len(seen), thing
    return [type(thing).__name__, _describe(contents, seen)]


def _contents(thing: Any) -> tuple[Any, ...] | None:
    """What a function consists of, or what a holder of functions holds. None for anything else."""
    if type(thing) is list:
        return tuple(thing)
    if type(thing) in (set, frozenset):
        # A set of strings has another order in each process.
        return tuple(sorted(thing, key=label))
    if type(thing) is dict:
        return tuple(thing.items())
    if isinstance(thing, types.CodeType):
        return tuple(getattr(thing, f"co_{field}", None) for field in _CODE_FIELDS)
    if isinstance(thing, types.FunctionType):
        defaults = thing.__defaults__, thing.__kwdefaults__
        return thing.__name__, thing.__code__, defaults, thing.__closure__, *_globals_read(thing)
    if isinstance(thing, types.CellType):
        return () if thing == types.CellType() else (thing.cell_contents,)
    if isinstance(thing, types.MethodType):
        return thing.__func__, thing.__self__
    if isinstance(thing, functools.partial):
        return thing.func, thing.args, thing.keywords
    if hasattr(type(thing), "cache_info"):
        return (thing.__wrapped__,)
    return None


def _globals_read(function: types.FunctionType) -> Iterator[Any]:
    """The values of the function's globals. An imported function stands as its name alone."""
    for name in sorted(set(_global_names(function.__code__)) & function.__globals__.keys()):
        value = function.__globals__[name]
        if isinstance(value, types.FunctionType) and value.__module__ != function.__module__:
            yield value.__module__, value.__qualname__, value.__closure__
        else:
            yield value


def _global_names(code: types.CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _global_names(constant)
