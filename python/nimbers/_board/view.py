"""All that the widget shows, as plain data. The browser knows a cell only by its index."""

import contextlib
from collections.abc import Hashable, Iterable
from typing import Any

from nimbers._api.move import turn_of
from nimbers._api.shell import sum_of
from nimbers._base.runtime.options import OutOfTime, within
from nimbers._base.text import told_apart
from nimbers._board.match import Match
from nimbers._board.offers import Hints, Menu, find_menu, picks_of
from nimbers._model.heaps import HeapsPart
from nimbers._model.part import Turn
from nimbers._model.picture import HasPicture, History, scene_of
from nimbers._pictures import svg
from nimbers._pictures.canvas import without_style
from nimbers._pictures.shapes import Scene

Data = dict[str, Any]
_SECONDS_FOR_STARS = 0.5


class Table:
    """The pictures of a match's present position."""

    def __init__(self, match: Match) -> None:
        self._game = game = sum_of(match.position)
        histories = list(map(History, sum_of(match.start).parts))
        marked: list[tuple[Hashable, ...]] = [()] * len(histories)
        if match.history:
            before, (number, choice) = sum_of(match.positions()[-2]), turn_of(match.history[-1])
            histories[number] = History(histories[number].start, before.parts[number], choice)
            marked[number] = picks_of(before, (number, choice))
        scenes = list(map(scene_of, game.parts, histories))
        # For each part, its cells in the order of their indexes.
        self.cells = list(map(_cells, scenes))
        self.most_picks = [scene.most_picks for scene in scenes]
        self._indexes = [{cell: at for at, cell in enumerate(cells)} for cells in self.cells]
        self._parts = [
            {
                "caption": game.caption(number, scene.title),
                "how": scene.how,
                "omitted": scene.omitted,
                "svg": without_style(svg.of_scene(scene, self.cells[number])),
                "mostPicks": scene.most_picks,
                "forms": _forms(match, number, scene),
                "live": game.parts[number].has_move(),
                "last": [] if _shows_last(scene) else self._found(number, marked[number]),
            }
            for number, scene in enumerate(scenes)
        ]

    def data(self, hints: Hints | None, menu: Menu | None, clicked: list[int]) -> Data:
        return {
            "parts": self._parts,
            "hint": hints.words if hints else "",
            "winning": self._moves(hints.turns, hints) if hints else [],
            "stars": self._stars(hints.turns) if hints else [],
            "menu": menu
            and {
                "part": menu.part,
                "clicked": clicked,
                "cells": self._found(menu.part, menu.cells),
                "moves": self._moves(menu.turns, hints),
                "more": menu.has_more,
                "refusal": menu.refusal,
            },
        }

    def _found(self, number: int, cells: Iterable[Hashable]) -> list[int]:
        indexes = self._indexes[number]
        return [indexes[cell] for cell in cells if cell in indexes]

    def _moves(self, turns: list[Turn], hints: Hints | None) -> list[Data]:
        game, moves = self._game, []
        winning = list(hints.turns) if hints else []
        if hints and hints.has_more:
            with contextlib.suppress(OutOfTime), within(_SECONDS_FOR_STARS):
                winning.extend(turn for turn in turns if game.after(turn).outcome() == "P")
        for text, (number, choice) in zip(
            told_apart(map(game.describe, turns)), turns, strict=True
        ):
            part = game.parts[number]
            lit = self._found(number, part.touched(choice) if isinstance(part, HasPicture) else ())
            moves.append(
                {"label": text, "star": (number, choice) in winning, "part": number, "lit": lit}
            )
        return moves

    def _stars(self, winning: list[Turn]) -> list[tuple[int, int]]:
        """A star promises that this one cell wins. Larger moves are shown whole, in the list."""
        stars = []
        for turn in winning:
            picks = picks_of(self._game, turn)
            if len(picks) == 1 and find_menu(self._game, turn[0], picks, 1).turns == [turn]:
                stars += [(turn[0], index) for index in self._found(turn[0], picks)]
        return stars


def _cells(scene: Scene) -> list[Hashable]:
    return list(dict.fromkeys(shape.cell for shape in scene.shapes if shape.cell is not None))


def _forms(match: Match, number: int, scene: Scene) -> list[Data]:
    """Each has a key that stays with its heap, while other heaps go or split."""
    start = sum_of(match.start).parts[number]
    keys = list(map(str, range(len(scene.forms))))
    if isinstance(start, HeapsPart) and scene.forms:
        keys = list(map(str, range(len(start.heaps))))
        for turn, (at, choice) in enumerate(map(turn_of, match.history)):
            if at == number:
                index, left = choice
                split_off = (f"{turn}.{piece}" for piece in range(1, len(left)))
                keys[index : index + 1] = [keys[index], *split_off] if left else []
    return [form._asdict() | {"key": key} for form, key in zip(scene.forms, keys, strict=False)]


def _shows_last(scene: Scene) -> bool:
    return any(shape.role == "last" for shape in scene.shapes)


def news(match: Match) -> Data:
    """Whose turn it is, what has just happened, and the settings."""
    game, turn, winner = sum_of(match.position), len(match.history), match.winner()
    goal = "Whoever makes the last move wins."
    if game.is_misere:
        goal = "Misère play: whoever makes the last move LOSES."
    player, reason, is_drawn = match.player(turn), "", match.is_drawn()
    status = "Your move." if player == "You" else f"{player} to move."
    if is_drawn:
        status = f"A draw. {status}"
        reason = "This position has come up before, and neither side can force a win."
    elif winner is not None:
        mark = "!" if match.two_players else "."
        status = "You win!" if winner == "You" else f"{winner} wins{mark}"
        reason = scene_of(game.parts[0]).ending if len(game.parts) == 1 else "No part has a move."
        if turn:
            reason += f" {match.player(turn - 1)} made the last move."
    return {
        "status": status,
        "reason": reason,
        "over": winner is not None or is_drawn,
        "canMove": winner is None and not match.computer_is_to_move(),
        "misere": game.is_misere,
        "goal": goal + " Endless play is a draw." * game.may_repeat(),
        "last": [f"{match.player(at)}: {match.history[at]}." for at in range(turn)[-2:]],
        "canUndo": match.can_undo(),
        "players": "two" if match.two_players else "computer" if match.computer_starts else "you",
        "mistakes": match.mistakes,
    }
