"""The turns that a student's answer may stand for, and the move in a board's fields."""

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Hashable, Sequence

from nimbers._analysis.answers.in_words import Words, selections
from nimbers._analysis.answers.on_paper import MAX_COMPARED, Paper
from nimbers._analysis.answers.tokens import are_integers, values_of, with_runs_written_out
from nimbers._base.text import quote
from nimbers._model.cells import HasCells
from nimbers._model.clues import NoMove, Numbers
from nimbers._model.matcher import choice_picking, places_in, turn_to
from nimbers._model.part import Choice, Part, Turn
from nimbers._model.sum import Sum


def turns_of_text(game: Sum, text: str) -> tuple[list[Turn], bool]:
    """The turns that the text may mean, and whether it tells all of the move.

    With no turn, the text was not understood. If it is plainly no move, `NoMove` says why.
    """
    if turns := _turns_picking(game, text):
        return turns, True
    words = Words(game, text)
    if words.is_whole:
        return words.turns, True
    refusal = words.refusal()
    try:
        if turns := Paper(game).turns(_without_names(game, text)):
            return turns, True
    except NoMove as reason:
        refusal = refusal or reason
    if refusal and not words.turns:
        raise refusal
    return words.turns, False


def _turns_picking(game: Sum, text: str) -> list[Turn]:
    """A tuple is the cells of a move, as `move.cells` gives them."""
    values, turns = values_of(text), []
    if text.lstrip().startswith("(") and "," in text and len(values) == 1:
        for index, part in enumerate(game.parts):
            with contextlib.suppress(TypeError, ValueError):
                turns.append((index, choice_picking(part, values[0])))
    return turns


def has_unread_moves(game: Sum) -> bool:
    """Whether an answer was compared with only some of the moves that it may mean."""
    compared = (part for part in game.parts if not part.is_built_in())
    return any(next(itertools.islice(p.choices(), MAX_COMPARED, None), None) for p in compared)


def turn_of_position(game: Sum, goal: Sum) -> Turn:
    """The turn that leaves the goal, in either convention. A row counts by its length alone."""
    try:
        return turn_to(game, type(game)(goal.chunks))
    except NoMove as refusal:
        reason = refusal
    paper, wanted = Paper(game), _live_pieces(goal)
    try:
        for turn in paper.turns_leaving(paper.terms(goal)):
            if _live_pieces(game.after(turn)) == wanted:
                return turn
    except NoMove as refusal:
        # Sizes say more than cell numbers, unless the game itself is another.
        is_same_game = {part.rules for part in goal.parts} <= {part.rules for part in game.parts}
        if is_same_game and all(part.is_known_by_size for part in game.parts):
            reason = refusal
    raise reason


def _live_pieces(game: Sum) -> Counter[Hashable]:
    pieces = (place.piece for place in places_in(game) if place.piece.has_move())
    return Counter((p.rules, p.size()) if p.is_known_by_size else p for p in pieces)


def _without_names(game: Sum, text: str) -> str:
    """`NIM(1) + NIM(4)` as `(1) + (4)`. In a sum of several games, the names would matter."""
    games = {repr(part.rules) if part.rules else part.public_class.__name__ for part in game.parts}
    if len(games) > 1:
        return text
    names = "|".join(map(re.escape, games | {part.public_class.__name__ for part in game.parts}))
    return re.sub(rf"\b(nb\.|nimbers\.)?({names})(?=\()|\.misere\(\)", "", text)


def choice_typed(part: Part, piece: int, texts: Sequence[str]) -> Choice:
    """The choice that was typed into the fields of a form, which acts on this piece."""
    typed = " ".join(texts).strip()
    if isinstance(part, HasCells):
        stretches = [stretch for text in texts for stretch in text.split(";") if stretch.strip()]
        lists = (values_of(with_runs_written_out(stretch)) for stretch in stretches)
        groups = [[value for value in values if value != "and"] for values in lists]
        refusals = []
        # A vertex may have a name of several words.
        for cells in [*selections(groups), list(map(str.strip, stretches))]:
            try:
                return choice_picking(part, cells)
            except (TypeError, ValueError) as refusal:
                refusals.append(refusal)
        for choice in itertools.islice(part.choices(), MAX_COMPARED):
            if Counter(map(str, part.cells(choice))) == Counter(map(str.strip, stretches)):
                return choice
        reasons = (str(refusal) for refusal in refusals if isinstance(refusal, ValueError))
        raise ValueError(next(reasons, f"type whole numbers, not {quote(typed)}"))
    fields = [values_of(text.strip().strip("()")) for text in texts]
    if not all(map(are_integers, fields)) or "-" in typed:
        raise ValueError(f"type whole numbers, not {quote(typed)}")
    (choice, *_) = part.pieces()[piece].read(Numbers(fields)) or ()
    return part.lift(piece, choice)
