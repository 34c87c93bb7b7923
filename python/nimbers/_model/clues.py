"""What a player may tell about a move. `Part.read` turns such a clue into choices."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from nimbers._model.part import Part


class NoMove(ValueError):
    """Its text is the reason why no move fits. A user's own `ValueError` must not pass for one."""


class Picks(NamedTuple):
    """The cells that the move picks, in any order, and as the player gave them: unchecked."""

    cells: Sequence[Any]


# Only the pieces of a part are given the other clues.


class Leaves(NamedTuple):
    """The move leaves these pieces, which are of the same game."""

    pieces: Sequence["Part"]


class Sizes(NamedTuple):
    """The move leaves heaps or rows of these sizes, which are positive and ascend."""

    sizes: tuple[int, ...]


class Numbers(NamedTuple):
    """The numbers of a move that picks no cells, in a group for each field of its form."""

    groups: Sequence[Sequence[int]]


class Ends(NamedTuple):
    """The move leaves no further move."""


Clue = Picks | Leaves | Sizes | Numbers | Ends
