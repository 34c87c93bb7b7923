"""What `joblib.hash` sees of a user's ruleset: its code, and the values which that code reads.

`joblib.Memory` needs a hash that is the same in each process, and changes with the rules. A pickle
gives neither: it holds a function's name in place of its code, and a token that is drawn at random.
"""

import sys
import traceback
import types
import uuid
from collections.abc import Sequence
from typing import Any

from nimbers._base.functions.reads import ATOMS, MISSING, Place, Reads, workings
from nimbers._base.pickling import Recipe

# What decides how a code object behaves. Its file and its line numbers do not.
_CODE_FIELDS = ("code", "consts", "names", "varnames", "argcount", "flags", "exceptiontable")


def joblib_is_hashing() -> bool:
    """joblib hashes an object by pickling it, and only the call stack tells the two apart."""
    frames = traceback.walk_stack(sys._getframe())
    return any(frame.f_globals.get("__name__") == "joblib.hashing" for frame, _ in frames)


def recipe_to_hash(functions: Sequence[Any], *data: Any) -> Recipe:
    """What `__reduce__` returns while joblib is hashing. Nothing ever loads it."""
    reads = Reads(functions)
    # What the walk cannot see may have changed, so then no hash is like any other.
    text = uuid.uuid4().hex if reads.is_partial else _Description(reads).of(functions)
    return object, (), (text, data)


class _Description:
    """A text of all that was walked. A thing stands as its number, so there is no cycle."""

    def __init__(self, reads: Reads) -> None:
        self._places: dict[int, list[Place]] = {}
        for place in reads.places:
            self._places.setdefault(id(place.owner), []).append(place)
        self._numbers: dict[int, int] = {}
        self._things: list[Any] = []

    def of(self, functions: Sequence[Any]) -> str:
        lines = [self._text(tuple(functions))]
        # The list grows while it is read.
        for thing in self._things:
            places = map(self._place_text, self._places.get(id(thing), ()))
            lines.append(" ".join([_name(thing), self._text(tuple(workings(thing))), *places]))
        return "\n".join(lines)

    def _place_text(self, place: Place) -> str:
        held = place.held
        if place.name in ("[copy]", "[items]") and isinstance(place.owner, set):
            held = frozenset(place.owner)
        elif place.name == "[copy]":
            held = tuple(place.owner.items() if isinstance(place.owner, dict) else place.owner)
        return f"{place.name}={self._text(held)}"

    def _text(self, thing: Any) -> str:
        kind = type(thing)
        if kind in ATOMS:
            return hex(thing) if kind is int else repr(thing)
        if thing is MISSING:
            return "missing"
        if kind is tuple:
            return f"({','.join(map(self._text, thing))})"
        if kind is frozenset:
            # A set of strings has another order in each process.
            return f"{{{','.join(sorted(map(self._text, thing)))}}}"
        if kind is types.CodeType:
            return self._text(tuple(getattr(thing, f"co_{field}", 0) for field in _CODE_FIELDS))
        if id(thing) not in self._numbers:
            self._numbers[id(thing)] = len(self._things)
            self._things.append(thing)
        return f"#{self._numbers[id(thing)]}"


def _name(thing: Any) -> str:
    """What tells apart the things that the walk does not open, such as installed functions."""
    named = thing if callable(thing) or isinstance(thing, types.ModuleType) else type(thing)
    names = (getattr(named, key, "") for key in ("__module__", "__qualname__", "__name__"))
    # The value inside a subclass of a number or a string, such as a member of an IntEnum.
    bases = (base for base in ATOMS if isinstance(thing, base))
    return f"{type(thing).__name__} {[*names, *(base.__repr__(thing) for base in bases)]}"
