"""`play`, which checks its arguments before it imports the widget."""

import contextlib
import numbers
from typing import TYPE_CHECKING, SupportsIndex

from nimbers._api.position import Position
from nimbers._api.shell import sum_of
from nimbers._base.checks import integer
from nimbers._base.runtime.options import OutOfTime, within
from nimbers._base.text import quote
from nimbers._model.heaps import HeapsPart
from nimbers._pictures.arrange import MAX_ITEMS

if TYPE_CHECKING:
    from nimbers._board.widget import Board

# In seconds.
_FIRST_THOUGHT = 0.6


def play(
    position: Position,
    *,
    computer_starts: bool = False,
    two_players: bool = False,
    hints: bool = False,
    mistakes: float = 0.0,
    seed: SupportsIndex = 0,
) -> "Board":
    """Show a board on which to play a position by clicking, in a Jupyter notebook.

    It needs anywidget, from the extra `notebook`. The board has a control for each option but the
    seed, and its Undo takes back a move or a restart.

    Args:
        position: Where the game starts. It may have up to 200 heaps and parts.
        computer_starts: Whether the computer makes the first move.
        two_players: Whether two people play each other, with no computer.
        hints: Whether to mark the winning moves.
        mistakes: The chance, from 0 to 1, that the computer passes up a win on one turn.
        seed: The seed for that chance. The same seed gives the same mistakes.

    Returns:
        The board, which shows itself as the last line of a cell. Its `position` is the current
        position, and its `history` is a tuple of the moves so far, of both players.

    >>> import nimbers as nb
    >>> board = nb.play(nb.NIM(3, 5), computer_starts=True)
    >>> board.position, board.history
    (NIM(3, 3), (<Move: take 2 from the heap of 5, leaving 3>,))
    """
    # The board is imported only here, so that `import nimbers` stays quick.
    from nimbers._base.extras import require
    from nimbers._board.match import Match
    from nimbers._board.session import Session

    if not isinstance(position, Position):
        hint = "; call it with heaps to get one" if callable(position) else ""
        raise TypeError(f"play() needs a position, not {quote(position)}{hint}")
    if not isinstance(mistakes, numbers.Real):
        raise TypeError(f"mistakes must be a number from 0 to 1, not {quote(mistakes)}")
    if not 0 <= mistakes <= 1:
        raise ValueError(f"mistakes must be from 0 to 1, not {quote(mistakes)}")
    if computer_starts and two_players:
        raise ValueError("with two_players there is no computer; leave out computer_starts")
    parts = sum_of(position).parts
    count = sum(max(len(part.heaps), 1) if isinstance(part, HeapsPart) else 1 for part in parts)
    if count > MAX_ITEMS:
        raise ValueError(f"a board has room for {MAX_ITEMS} heaps and parts, not {count:,}")
    match = Match(
        position,
        bool(computer_starts),
        bool(two_players),
        float(mistakes),
        integer(seed, "seed", None),
    )
    require("anywidget", "play()")
    from nimbers._board.widget import Board

    session = Session(match, bool(hints))
    # A game that the computer plainly cannot solve fails here. Longer work waits for the board.
    with contextlib.suppress(OutOfTime), within(_FIRST_THOUGHT):
        if not two_players:
            _ = position.is_winning
    session.think()
    return Board(session)
