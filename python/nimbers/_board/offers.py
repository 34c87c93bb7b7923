"""The moves that a board offers: those that fit a selection, and the hints."""

import itertools
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from nimbers._base.runtime.options import OutOfTime
from nimbers._core import CycleError, LimitError
from nimbers._model.part import Turn
from nimbers._model.picture import HasPicture, SearchCutShort
from nimbers._model.sum import Sum

MOVES_PER_PAGE = 60
_MAX_HINTS = 12


class Menu(NamedTuple):
    """The first moves that fit some cells of a part. With no cells, all its moves fit."""

    part: int
    cells: Sequence[Hashable]
    turns: list[Turn]
    has_more: bool = False
    refusal: str = ""
    # Whether more cells might yet make a move of them, though none was found.
    may_fit: bool = False


class Hints(NamedTuple):
    turns: list[Turn]
    words: str
    # Whether other moves may deserve a star too.
    has_more: bool = False


def find_menu(game: Sum, number: int, cells: Sequence[Hashable], length: int) -> Menu:
    part = game.parts[number]
    try:
        if cells and isinstance(part, HasPicture):
            choices = part.choices_picking(cells)
        else:
            choices = part.choices()
    except ValueError as refusal:
        return Menu(
            number, cells, [], refusal=str(refusal), may_fit=isinstance(refusal, SearchCutShort)
        )
    turns = [(number, choice) for choice in itertools.islice(choices, length + 1)]
    refusal_text = "" if turns else "it has no move"
    return Menu(number, cells, _distinct(game, turns[:length]), len(turns) > length, refusal_text)


def menu_after_clicks(
    game: Sum, number: int, clicked: Sequence[Hashable], most_picks: int | None, length: int
) -> Menu:
    """A click that fits no move with those before it starts a new selection."""

    def fitting(cells: Sequence[Hashable]) -> Menu | None:
        if most_picks is not None and len(cells) > most_picks:
            return None
        menu = find_menu(game, number, cells, length)
        return menu if menu.turns or menu.may_fit or len(cells) < 2 else None

    if whole := fitting(clicked):
        return whole
    # Several clicks may have been made since the browser last heard which cells were kept.
    menu = Menu(number, [], [])
    for cell in clicked:
        menu = fitting([*menu.cells, cell]) or find_menu(game, number, [cell], length)
    return menu


def menu_of_double_click(game: Sum, selected: Menu, cell: Hashable) -> Menu:
    """What the cell means alone. The selection only chooses among moves of the same size."""
    alone = find_menu(game, selected.part, [cell], 1)
    if not (alone.turns and selected.turns and cell in selected.cells):
        return alone
    own, joined = (len(picks_of(game, menu.turns[0])) for menu in (alone, selected))
    return selected if joined == own else alone


def find_hints(game: Sum) -> Hints:
    try:
        outcome = game.outcome()
        if outcome == "P":
            return Hints([], "No move wins against best play.")
        if game.may_repeat() and (best := game.best_turn()):
            if outcome == "D":
                return Hints([], f"No move wins. To keep the draw: {game.describe(best)}.")
            # Other moves may keep the win and yet go round for ever.
            return Hints([best], "★ marks a move that wins and makes progress:")
        turns, has_more = _some_winning_turns(game)
    except (LimitError, CycleError) as error:
        return Hints([], f"No hint: {error}")
    words = f"★ marks {'some of ' * has_more}the winning moves:"
    return Hints(_distinct(game, turns), words, has_more)


def _some_winning_turns(game: Sum) -> tuple[list[Turn], bool]:
    """Some, and whether there may be more. One can be far easier to find than the next."""
    turns: list[Turn] = []
    try:
        turns.extend(itertools.islice(game.winning_turns(), _MAX_HINTS + 1))
    except OutOfTime:
        if not turns:
            raise
        return turns, True
    return turns[:_MAX_HINTS], len(turns) > _MAX_HINTS


def picks_of(game: Sum, turn: Turn) -> tuple[Hashable, ...]:
    part = game.parts[turn[0]]
    return part.picks(turn[1]) if isinstance(part, HasPicture) else (0,)


def _distinct(game: Sum, turns: Iterable[Turn]) -> list[Turn]:
    """Without the turns that differ from an earlier one only in the order of what they leave."""
    first: dict[Hashable, Turn] = {}
    for number, choice in turns:
        left = game.parts[number].play(choice).shape()
        first.setdefault((number, picks_of(game, (number, choice)), left), (number, choice))
    return list(first.values())
