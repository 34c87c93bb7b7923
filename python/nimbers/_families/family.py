"""Move families: the rules of a game on integers, as plain data.

docs/methods/own-rules.md describes them.
"""

from collections.abc import Mapping
from typing import NamedTuple

from nimbers._families.expressions import Expression, Integer, entry, substituted

State = tuple[Integer, ...]


class Loop(NamedTuple):
    """Its turn takes each value from 0 up to, but not including, the count."""

    turn: Expression
    count: Integer  # type: ignore[assignment]


class Family(NamedTuple):
    """One move for each turn of the nested loops in which all conditions of the guard hold."""

    loops: tuple[Loop, ...]
    guard: tuple[Integer, ...]
    # The independent states that the move leaves. None means that the rules raise an error.
    parts: tuple[State, ...] | None

    def substituted(self, new: Mapping[Expression, Integer]) -> "Family":
        def each(integers: State) -> State:
            return tuple(substituted(integer, new) for integer in integers)

        loops = tuple(Loop(loop.turn, substituted(loop.count, new)) for loop in self.loops)
        return Family(loops, each(self.guard), self.parts and tuple(map(each, self.parts)))


class Game(NamedTuple):
    # How many entries a state has, or 0 if it is a number and not a tuple.
    length: int
    families: tuple[Family, ...]
    # 1 if the state exists, 0 if it does not, and 2 if asking raises an error.
    exists: Integer = 1

    @property
    def entries(self) -> tuple[Expression, ...]:
        return entries(self.length)


def entries(length: int) -> tuple[Expression, ...]:
    return tuple(map(entry, range(max(length, 1))))
