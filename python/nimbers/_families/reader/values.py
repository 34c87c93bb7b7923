"""What a name may hold while a function is run on symbols.

That is an `Integer`, a tuple of values, one of the classes here, or any constant of the program.
"""

import dataclasses
import itertools
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from nimbers._families.expressions import Expression, Integer, select, substituted
from nimbers._families.family import Loop

Guard = tuple[Integer, ...]
# It orders the making of scopes and lists.
clock = itertools.count()


class Unreadable(Exception):
    """The function is outside the subset. The text completes "It cannot be read, because …"."""

    # The line at fault, with its number and its file.
    place = ""


class Item(NamedTuple):
    """A sequence has this value once for each turn of the loops in which the guard holds."""

    loops: tuple[Loop, ...]
    guard: Guard
    value: Any


@dataclasses.dataclass(eq=False)
class Items:
    """A list, a tuple, a set, a range or an iterator, whose length may depend on the state."""

    kind: type | None
    items: list[Item]
    # Where it was made. Its items have only the loops and conditions that came after these.
    loops: tuple[Loop, ...]
    guard: Guard
    is_ordered: bool = True
    born: int = dataclasses.field(default_factory=clock.__next__)
    changes: int = 0
    is_frozen: bool = False
    # When the loops were entered inside which it was read, and those inside which it grew.
    read_in: set[int] = dataclasses.field(default_factory=set)
    grown_in: set[int] = dataclasses.field(default_factory=set)
    # An iterator has the kind None. It is filled at once, so what it read must stay as it is.
    reads: list[Any] = dataclasses.field(default_factory=list)
    # The start, stop and step of a range.
    bounds: tuple[Integer, ...] = ()


@dataclasses.dataclass(frozen=True, eq=False)
class Either:
    """One of two values that are too unlike to be merged."""

    condition: Integer
    yes: Any
    no: Any


@dataclasses.dataclass(frozen=True, eq=False)
class Parts:
    """A `Split`."""

    states: tuple[Any, ...]


@dataclasses.dataclass(frozen=True, eq=False)
class OnlyCompared:
    """A number of NumPy's, which wraps around, and for which True + True is True.

    It may be tested, compared, used as an index, and turned into an `int`.
    """

    integer: Integer


@dataclasses.dataclass(frozen=True, eq=False)
class Unknown:
    """What a name holds if reading it must be refused."""

    reason: str


def is_integer(value: Any) -> bool:
    return type(value) in (int, bool, Expression)


def integer(value: Any) -> Integer:
    if not is_integer(value):
        raise Unreadable(f"it needs an integer where it has {described(value)}")
    return value if isinstance(value, Expression) else int(value)


def is_from_numpy(value: Any) -> bool:
    return isinstance(value, OnlyCompared | np.integer | np.bool_)


def as_int(value: Any) -> Integer:
    """As `integer`, but it takes a number of NumPy's too."""
    if isinstance(value, OnlyCompared):
        return value.integer
    return int(value) if is_from_numpy(value) else integer(value)


def constant(value: Any, what: str) -> int:
    if isinstance(number := integer(value), Expression):
        raise Unreadable(f"{what} depends on the state")
    return number


def kind_of(value: Any) -> type | None:
    return value.kind if isinstance(value, Items) else type(value)


def described(value: Any) -> str:
    if isinstance(value, Unknown):
        raise Unreadable(value.reason)
    if isinstance(value, Either):
        return f"either {described(value.yes)} or {described(value.no)}"
    if is_from_numpy(value):
        return "a number of NumPy's, which int() would make plain"
    if isinstance(value, Parts):
        return "a Split"
    kind = int if is_integer(value) else kind_of(value)
    return f"a value of type {kind.__name__}" if kind else "an iterator"


def merged(condition: Integer, yes: Any, no: Any) -> Any:
    """The value that is `yes` where the condition holds, and else `no`."""
    if isinstance(condition, int) or yes is no:
        return no if condition == 0 else yes
    if is_integer(yes) and is_integer(no):
        return select(condition, integer(yes), integer(no))
    if type(yes) is type(no) is tuple and len(yes) == len(no):
        return tuple(merged(condition, a, b) for a, b in zip(yes, no, strict=True))
    unknown = (value for value in (yes, no) if isinstance(value, Unknown))
    return next(unknown, None) or Either(condition, yes, no)


def with_turns(value: Any, new: Mapping[Expression, Integer]) -> Any:
    """A copy of the value, in which other expressions stand for some turns."""
    match value:
        case Expression():
            return substituted(value, new)
        case Loop(turn, count):
            return type(value)(with_turns(turn, new), with_turns(count, new))
        case Item():
            return Item(*with_turns(tuple(value), new))
        case Either() | Parts() | OnlyCompared():
            return type(value)(*with_turns(tuple(vars(value).values()), new))
        case Items() if value.kind is not None:
            # A change to the list would not show in its copy.
            value.is_frozen = True
            items, bounds = with_turns((tuple(value.items), value.bounds), new)
            return dataclasses.replace(value, items=list(items), bounds=bounds, is_frozen=True)
        case tuple():
            return tuple(with_turns(item, new) for item in value)
    if isinstance(value, Items) or callable(value):
        raise Unreadable("it keeps iterators or functions in a long list")
    return value
