"""Marking a student's answer to "which move is best?"."""

from typing import TYPE_CHECKING

from nimbers._analysis.answers.in_words import in_words, pattern_of_words
from nimbers._analysis.answers.on_paper import on_paper
from nimbers._analysis.answers.tokens import text_of
from nimbers._analysis.answers.written import has_unread_moves, turn_of_position, turns_of_text
from nimbers._api.move import Move, origin_of, turn_of
from nimbers._api.shell import Shell, sum_of
from nimbers._base.pickling import Exported, Recipe
from nimbers._base.text import quote
from nimbers._model.clues import NoMove
from nimbers._model.part import Turn
from nimbers._model.sum import Sum

if TYPE_CHECKING:
    from nimbers._api.position import Position

_NO_WINNING_MOVE = ("none", "no winning move", "there is no winning move", "no move wins")


class Mark(Exported):
    """What `position.mark` and `mark` return. It is truthy if the answer is right, and prints why.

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
    text = "" if isinstance(answer, Move | Shell) else text_of(answer)
    if answer is None or answer is ... or _is_blank(answer, text):
        return Mark(False, False, None, _with_advice(game, "there is no answer yet"))
    says_none = text.strip(" \t\n'\"").removesuffix(".").lower() in _NO_WINNING_MOVE
    if says_none and (game.is_over() or not game.wins()):
        return Mark(True, True, None, "no move wins")
    try:
        # "none" may also be the word that a move leaves.
        turns, is_whole = _turns_meant(game, answer, text)
    except NoMove as reason:
        if says_none:
            turns = []
        elif has_unread_moves(game):
            fault = f"{quote(answer)} is no winning move, and there are too many others to try"
            return Mark(False, False, None, fault, readable=False)
        else:
            return Mark(False, False, None, f"that is not a legal move, because {reason}")
    if says_none and not turns:
        return Mark(False, True, None, "there is a winning move")
    if not turns:
        fault = f"{quote(answer)} cannot be read as a move"
        return Mark(False, False, None, _with_advice(game, fault), readable=False)
    results = {game.after(turn).shape(): turn for turn in turns}.values() if turns[1:] else turns
    if len(results) > 1 and (not is_whole or len({game.after(t).outcome() for t in results}) > 1):
        why = f"{quote(answer)} fits more than one move. Say which, in the move's own words"
        return Mark(False, False, None, f'{why}, as in "{pattern_of_words(game)}"', readable=False)
    return _judged(position, Move(position, *turns[0]))


def _is_blank(answer: object, text: str) -> bool:
    """An empty cell of a spreadsheet comes as NaN or NA."""
    return not text.strip() if isinstance(answer, str) else text in ("nan", "<NA>")


def _turns_meant(game: Sum, answer: object, text: str) -> tuple[list[Turn], bool]:
    if isinstance(answer, Move):
        origin = sum_of(origin_of(answer))
        if origin.parts == game.parts:
            return [turn_of(answer)], True
        if origin.shape() != game.shape():
            raise NoMove(f"it is a move of {quote(origin)}")
        answer = answer.result
    if isinstance(answer, Shell):
        return [turn_of_position(game, sum_of(answer))], True
    return turns_of_text(game, text)


def _judged(position: "Position", move: "Move[Position]") -> Mark:
    left, words = move.result.outcome, in_words(sum_of(position), turn_of(move))
    if left == "P":
        return Mark(True, True, move, f'"{words}" wins')
    if left == "N":
        # These words are the same whether or not another move does better.
        return Mark(False, True, move, f'"{words}" is legal, but the opponent can then win')
    if position.outcome == "D":
        return Mark(True, True, move, f'"{words}" keeps the draw, and no move wins')
    return Mark(False, True, move, f'"{words}" is legal, but it only draws')


def _with_advice(game: Sum, fault: str) -> str:
    if game.is_over():
        return f'{fault}. Write "none" if no move wins'
    return (
        f'{fault}. Write the move in words, as in "{pattern_of_words(game)}"; or write what is '
        f'left after it, as this position is written "{on_paper(game)}"; or write "none" if no '
        "move wins"
    )
