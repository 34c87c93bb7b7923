"""Moves, and lazy lists of them."""

import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex, TypeVar

from nimbers._api.shell import sum_of
from nimbers._base.checks import integer
from nimbers._base.pickling import Exported, Recipe
from nimbers._base.text import joined, told_apart
from nimbers._model.cells import cells_of
from nimbers._model.part import Turn

if TYPE_CHECKING:
    import typing_extensions

    from nimbers._api.position import Position

    # The default lets users write a plain `Move` in their annotations.
    P = typing_extensions.TypeVar("P", bound=Position, default=Position, covariant=True)
else:
    P = TypeVar("P", covariant=True)

_SHOWN = 5


class Move(Exported, Generic[P]):
    """One legal move in a position. It prints in words.

    Get one from a position's `best_move`, `moves`, `winning_moves` or `move_to`. Two moves are
    equal if they make the same choice in equal positions.

    >>> import nimbers as nb
    >>> move = nb.Stones(7).best_move()
    >>> print(move)
    pick stone 2
    >>> move.cells, move.result
    ((2,), Stones(7, gone=[1, 2, 3]))
    """

    def __init__(self, position: P, part: int, choice: Any) -> None:
        self._position = position
        self._turn = part, choice
        self._result: P | None = None

    @property
    def result(self) -> P:
        """The whole position after the move, with the parts that the move left alone.

        >>> import nimbers as nb
        >>> (nb.NIM(5) + nb.Stones(2)).best_move().result
        NIM(1) + Stones(2)
        """
        # Built on demand, so that listing the moves of a long sum takes linear time.
        if self._result is None:
            self._result = self._position.play(self)
        return self._result

    @property
    def part(self) -> int:
        """Which part of a sum the move is made in, as an index into the position's `parts`, from 0.

        >>> import nimbers as nb
        >>> (nb.Stones(2) + nb.NIM(5)).best_move().part
        1
        """
        return self._turn[0]

    @property
    def cells(self) -> tuple[Any, ...]:
        """What the player picks, as a tuple in the form that the position's `play` takes.

        It holds the chosen stone, the place of the deleted letter, the cut edge, or all the
        counters or coins of the move, numbered from 1. On a graph it holds vertices, and on a grid
        it holds pairs (row, column). A move in a heap picks nothing, so its tuple is empty.

        >>> import nimbers as nb
        >>> nb.KAYLES.row(4).best_move().cells
        (2, 3)
        >>> nb.NIM(4).best_move().cells
        ()
        """
        index, choice = self._turn
        return cells_of(sum_of(self._position).parts[index], choice)

    def __str__(self) -> str:
        return sum_of(self._position).describe(self._turn)

    def __repr__(self) -> str:
        return f"<Move: {self}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        return self._turn == other._turn and self._position == other._position

    def __hash__(self) -> int:
        return hash(self._turn)

    def __reduce__(self) -> Recipe:
        return Move, (self._position, *self._turn)


def turn_of(move: "Move[Position]") -> Turn:
    return move._turn


def origin_of(move: "Move[Position] | Moves[Position]") -> "Position":
    return move._position


class Moves(Exported, Generic[P]):
    """Some moves of a position, which are found only as you read them.

    A position's `moves` and `winning_moves` return this, so even a huge heap can list its first
    moves. You can loop over it as often as you like, and test `move in moves`. It is falsy if it is
    empty. `moves[i]` counts from 0, and walks past `i` moves. It has no `len`: make a `list` first.

    >>> import nimbers as nb
    >>> moves = nb.Stones(3).moves()
    >>> moves[1], len(list(moves))
    (<Move: pick stone 2>, 3)
    >>> nb.NIM(10**18).moves()[0].result
    NIM(999999999999999999)
    """

    def __init__(self, position: P, winning: bool) -> None:
        # Pickles hold these two names.
        self._position = position
        self._winning = winning

    def __iter__(self) -> Iterator[Move[P]]:
        game = sum_of(self._position)
        turns = game.winning_turns() if self._winning else game.turns()
        return (Move(self._position, part, choice) for part, choice in turns)

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Move) or origin_of(move) != self._position:
            return False
        return not self._winning or move.result.outcome == "P"

    def __getitem__(self, index: SupportsIndex) -> Move[P]:
        place = integer(index, "the index of a move")
        for move in itertools.islice(self, place, None):
            return move
        raise IndexError(f"there is no move {place}, counting from 0, in {self!r}")

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __repr__(self) -> str:
        texts = told_apart(map(str, itertools.islice(self, _SHOWN + 1)))
        return f"<Moves: {joined(texts, '; ', _SHOWN) or 'none'}>"
