"""Move families: the rules of a game on integers, as plain data.

docs/methods/own-rules.md describes them.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from nimbers._families.expressions import Expression, Integer, apply, entry, substituted, turn

State = tuple[Integer, ...]
_MOST_LISTED = 10**5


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
    # Whether the function lists a state's moves all at once, which a huge state does not allow.
    builds_lists: bool = False

    @property
    def entries(self) -> tuple[Expression, ...]:
        return entries(self.length)

    @property
    def has_splits(self) -> bool:
        return any(len(family.parts) != 1 for family in self.families if family.parts is not None)

    def at(self, state: Any) -> Iterator[Family]:
        """The families of one state."""
        given = dict(zip(self.entries, state if self.length else [state], strict=True))
        return (family.substituted(given) for family in self.families)

    def is_wide(self, state: Any) -> bool:
        """Whether some loop has too many turns at this state for its moves to be listed."""
        for family in self.at(state):
            first_turns = {loop.turn: 0 for loop in family.loops}
            counts: list[Any] = [substituted(loop.count, first_turns) for loop in family.loops]
            if 0 not in family.guard and math.prod(max(n, 1) for n in counts) > _MOST_LISTED:
                return True
        return False

    def options(self, state: Any) -> Iterator[tuple[Any, ...]]:
        """The moves of a state of any size, one at a time and slowly, each as its parts."""
        for family in self.at(state):
            for parts in _unrolled(family):
                yield parts if self.length else tuple(part[0] for part in parts)

    def side_by_side(self, count: int) -> "Game":
        """For a game on one number that never splits: the game of a move in one of so many."""
        families = []
        for index, own in enumerate(state := entries(count)):
            for family in self.at(own):
                ((left,),) = family.parts or ()
                families.append(
                    family._replace(parts=((*state[:index], left, *state[index + 1 :]),))
                )
        return Game(count, tuple(families)) if count else self


def _unrolled(family: Family) -> Iterator[tuple[State, ...]]:
    if 0 in family.guard or family.parts is None:
        return
    if not family.loops:
        yield family.parts
        return
    (turn, count), inner = family.loops[0], family._replace(loops=family.loops[1:])
    for number in range(count):  # type: ignore[arg-type]
        yield from _unrolled(inner.substituted({turn: number}))


def subtracting(taken: Sequence[Integer], loops: tuple[Loop, ...] = ()) -> Family:
    """The moves that take these amounts from the entries of a state, where each has that much."""
    left = tuple(apply("-", entry(index), amount) for index, amount in enumerate(taken))
    return Family(loops, tuple(apply("<=", 0, entry) for entry in left), (left,))


def multiples(first: Sequence[int], step: Sequence[int], count: Integer) -> Family:
    """The moves that subtract `first`, or that and some `step`s, up to so many in all."""
    own = turn()
    taken = [
        apply("+", start, apply("*", own, more)) for start, more in zip(first, step, strict=True)
    ]
    return subtracting(taken, (Loop(own, count),))


def entries(length: int) -> tuple[Expression, ...]:
    return tuple(map(entry, range(max(length, 1))))
