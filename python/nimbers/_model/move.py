"""Moves, and lazy lists of them."""

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

from nimbers._base.checks import integer
from nimbers._base.text import joined

if TYPE_CHECKING:
    from nimbers._model.position import Position

_SHOWN = 5


class Move:
    """One legal move. Positions make these."""

    __module__ = "nimbers"

    def __init__(self, position: "Position", part: int, choice: Any) -> None:
        self._position = position
        self._part = part
        self._choice = choice
        self._result: Position | None = None

    @property
    def result(self) -> "Position":
        """The whole position after the move."""
        # Built on demand, so that listing the moves of a long sum takes linear time.
        if self._result is None:
            self._result = self._position._after_move(self._part, self._choice)
        return self._result

    @property
    def part(self) -> int:
        """The index, in the position's `parts`, of the part that it is played in."""
        return self._part

    @property
    def cells(self) -> tuple[int, ...]:
        """What the player picks, numbered from 1: a stone, a letter or counters; not a heap."""
        return self._position._parts[self._part]._cells(self._choice)

    def __str__(self) -> str:
        parts = self._position._parts
        action = parts[self._part]._describe(self._choice)
        return f"in part {self._part}, {action}" if len(parts) > 1 else action

    def __repr__(self) -> str:
        return f"<Move: {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self._part, self._choice))

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self._position, self._part, self._choice)


class Moves:
    """Moves that are found as they are read. It can be read again, and is falsy if empty."""

    def __init__(self, position: "Position", winning: bool) -> None:
        self._position = position
        self._winning = winning

    def __iter__(self) -> Iterator[Move]:
        turns = self._position._winning_turns() if self._winning else self._position._turns()
        return (Move(self._position, part, choice) for part, choice in turns)

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Move) or move._position != self._position:
            return False
        return not (self._winning and move.result.is_winning)

    def __getitem__(self, index: SupportsIndex) -> Move:
        place = integer(index, "the index of a move")
        for move in itertools.islice(self, place, None):
            return move
        raise IndexError(f"there is no move {place}, counting from 0, in {self!r}")

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __repr__(self) -> str:
        return f"<Moves: {joined(map(str, self), '; ', _SHOWN) or 'none'}>"
