"""Marking a student's answer to "which move is best?"."""

from typing import TYPE_CHECKING

from nimbers._analysis.answers.in_words import pattern_of_words
from nimbers._analysis.answers.on_paper import on_paper
from nimbers._analysis.answers.terms import term_of
from nimbers._analysis.answers.written import (
    has_too_many_moves,
    text_of,
    turn_of_position,
    turns_of_text,
)
from nimbers._api.move import Move, origin_of, turn_of
from nimbers._api.shell import Shell, sum_of
from nimbers._base.pickling import Exported, Recipe
from nimbers._base.text import quote
from nimbers._model.move_to import NoMove
from nimbers._model.part import Turn
from nimbers._model.sum import Sum

if TYPE_CHECKING:
    from nimbers._api.position import Position

_NO_WINNING_MOVE = ("none", "no winning move", "there is no winning move", "no move wins")


class Mark(Exported):
    """The result of `position.mark(answer)`. It is truthy if the answer is right, and prints why.

    >>> import nimbers as nb
    >>> mark = nb.NIM(3, 4, 5).mark("3 4")
    >>> mark
    Wrong: "take the whole heap of 5" is legal, but the opponent can then win.
    >>> bool(mark), mark.legal, mark.move
    (False, True, <Move: take the whole heap of 5>)
    """

    def __init__(
        self,
        right: bool,
        legal: bool,
        move: "Move[Position] | None",
        why: str,
        readable: bool = True,
    ) -> None:
        # Stored pickles give the arguments in this order.
        self._fields = right, legal, move, why, readable

    @property
    def readable(self) -> bool:
        """False if the answer could not be understood, so that a teacher can look at it.

        A blank is understood, and so is a move that breaks the rules.

        >>> import nimbers as nb
        >>> [nb.NIM(3, 5).mark(answer).readable for answer in ("3 7", "", "help")]
        [True, True, False]
        """
        return self._fields[4]

    @property
    def legal(self) -> bool:
        """Whether the answer is a legal move, or "none". False if it cannot be read.

        >>> import nimbers as nb
        >>> [nb.NIM(3, 5).mark(answer).legal for answer in ("3 4", "none", "3 7", "help")]
        [True, True, False, False]
        """
        return self._fields[1]

    @property
    def move(self) -> "Move[Position] | None":
        """The `Move` that the answer stands for. None if it is "none", or is not legal.

        >>> import nimbers as nb
        >>> nb.Stones(7).mark("2 + 2").move
        <Move: pick stone 4>
        """
        return self._fields[2]

    def __bool__(self) -> bool:
        return self._fields[0]

    def __repr__(self) -> str:
        return f"{'Right' if self else 'Wrong'}: {self._fields[3]}."

    def __eq__(self, other: object) -> bool:
        return self._fields == other._fields if isinstance(other, Mark) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._fields)

    def __reduce__(self) -> Recipe:
        return Mark, self._fields


def mark(position: "Position", answer: object) -> Mark:
    game = sum_of(position)
    says_none = answer is None or (
        isinstance(answer, str)
        and term_of(answer.strip().removesuffix(".")) in map(term_of, _NO_WINNING_MOVE)
    )
    if says_none and (game.is_over() or not game.wins()):
        return Mark(True, True, None, "no move wins")
    try:
        # "none" may also be the word that a move leaves.
        turns = [] if answer is None else _turns_meant(game, answer)
    except NoMove as reason:
        return Mark(False, False, None, f"that is not a legal move, because {reason}")
    if says_none and not turns:
        return Mark(False, True, None, "there is a winning move")
    if not turns:
        is_blank = answer is ... or not text_of(answer).strip()
        return Mark(False, False, None, _unreadable(game, answer), is_blank)
    if len(turns) > 1 and len({game.after(turn).outcome() for turn in turns}) > 1:
        why = f"{quote(answer)} fits more than one move. Say which, in the move's own words"
        return Mark(False, False, None, f'{why}, as in "{pattern_of_words(game)}"')
    return _judged(position, Move(position, *turns[0]))


def _turns_meant(game: Sum, answer: object) -> list[Turn]:
    if isinstance(answer, Move):
        origin = sum_of(origin_of(answer))
        if origin.parts == game.parts:
            return [turn_of(answer)]
        if origin.shape() != game.shape():
            raise NoMove(f"it is a move of {quote(origin)}")
        answer = answer.result
    if isinstance(answer, Shell):
        return [turn_of_position(game, sum_of(answer))]
    return turns_of_text(game, text_of(answer))


def _judged(position: "Position", move: "Move[Position]") -> Mark:
    left = move.result.outcome
    if left == "P":
        return Mark(True, True, move, f'"{move}" wins')
    if left == "N":
        # These words are the same whether or not another move does better.
        return Mark(False, True, move, f'"{move}" is legal, but the opponent can then win')
    if position.outcome == "D":
        return Mark(True, True, move, f'"{move}" keeps the draw, and no move wins')
    return Mark(False, True, move, f'"{move}" is legal, but it only draws')


def _unreadable(game: Sum, answer: object) -> str:
    if answer is ... or not text_of(answer).strip():
        fault = "there is no answer yet"
    elif has_too_many_moves(game):
        fault = f"{quote(answer)} is no winning move, and there are too many others to try them all"
    else:
        fault = f"{quote(answer)} cannot be read as a legal move"
    if game.is_over():
        return f'{fault}. Write "none" if no move wins'
    return (
        f'{fault}. Write the move in words, as in "{pattern_of_words(game)}"; or what it leaves, '
        f'in the way that this position is "{on_paper(game)}"; or "none" if no move wins'
    )
