"""One board's state, and what each message from the browser does to it."""

import contextlib
import dataclasses
import math
from typing import Any

from nimbers._analysis.answers.written import choice_typed
from nimbers._api.move import Move
from nimbers._api.shell import sum_of
from nimbers._base.runtime.options import OutOfTime, within
from nimbers._board.match import Match
from nimbers._board.offers import (
    MOVES_PER_PAGE,
    Hints,
    Menu,
    find_hints,
    menu_after_clicks,
    menu_of_double_click,
)
from nimbers._board.view import Data, Table, news
from nimbers._model.part import Turn
from nimbers._model.picture import scene_of

# These mean the same on any position, so they hold however late they arrive.
_SWITCHES = ("undo", "restart", "players", "mistakes", "hints", "stop", "think")
_STALE = "the board had moved on before that move arrived, so it was not played"
_STOPPED = "Two people can play on, without hints. To bring the computer back, start a new game."
# The kernel thinks in slices, so that it hears Stop between them. Not all work is remembered from
# one slice to the next, so each is longer than the last.
_FIRST_SLICE, _GROWTH = 0.4, 1.25


class Session:
    def __init__(self, match: Match, wants_hints: bool) -> None:
        self.match, self._wants_hints = match, wants_hints
        # It counts the changes of position. A selection names the version that it was made on.
        self._version = 0
        self._notice = ""
        self._begin()

    def _begin(self) -> None:
        """Takes up the match's present position."""
        self._table = Table(self.match)
        self._hints: Hints | None = None
        self._menu: Menu | None = None
        # The clicks that the menu answers.
        self._clicked: list[int] = []
        self._slice = _FIRST_SLICE
        self._version += 1

    def shown(self) -> Data:
        hints = self._hints if self._wants_hints else None
        return {
            **news(self.match),
            **self._table.data(hints, self._menu, self._clicked),
            "thinking": self._pending(),
            "secondsToStop": math.ceil(self._slice),
            "notice": self._notice,
            "hints": self._wants_hints,
            "version": self._version,
        }

    def _pending(self) -> str:
        """What is still to be worked out, in words."""
        if self.match.computer_is_to_move():
            return "The computer is thinking."
        needs_hints = self._wants_hints and self._hints is None and not self.match.is_over()
        return "Looking for hints." if needs_hints else ""

    def reply(self) -> None:
        """Lets the computer move, if it is its turn, however long that takes."""
        if self.match.computer_is_to_move():
            self.match.reply()
            self._begin()

    def think(self, is_asked: bool = False) -> None:
        """Spends one slice of time on the computer's move and on the hints.

        Only a slice that the browser asks for is long, so that Stop waits behind one at most.
        """
        seconds = _FIRST_SLICE
        if is_asked:
            seconds, self._slice = self._slice, _GROWTH * self._slice
        with contextlib.suppress(OutOfTime), within(seconds):
            self.reply()
            if self._pending():
                self._hints = find_hints(sum_of(self.match.position))

    def receive(self, message: dict[str, Any]) -> str:
        """Acts on a message. If it is refused, nothing changes, and the result says why."""
        action = message["action"]
        is_stale = message.get("version") != self._version or self.match.computer_is_to_move()
        if is_stale and action not in _SWITCHES:
            return "" if action == "select" else _STALE
        before = self.match
        try:
            self._act(action, message)
            if self.match.history is not before.history:
                self._notice = ""
                self._begin()
        except (Exception, KeyboardInterrupt) as failure:
            self.match = before
            return str(failure) or "interrupted"
        try:
            if action != "select":
                self.think(is_asked=action == "think")
        except (Exception, KeyboardInterrupt) as failure:
            self._stop(f"Stopped: {str(failure) or 'interrupted'}.")
        return ""

    def _act(self, action: str, message: dict[str, Any]) -> None:
        match, value = self.match, message.get("value")
        if action == "undo":
            self.match = match.undone()
        elif action == "restart":
            self.match = match.restarted()
        elif action == "players":
            self.match = match.restarted(value == "two", value == "computer")
        elif action == "mistakes":
            self.match = dataclasses.replace(match, mistakes=float(value or 0))
        elif action == "hints":
            self._wants_hints = bool(value)
        elif action == "stop":
            self._stop("Stopped.")
        elif action == "select":
            self._menu, self._clicked = self._menu_for(message), message["cells"]
        elif action != "think":
            self.match = match.with_move(Move(match.position, *self._turn_of(action, message)))

    def _stop(self, cause: str) -> None:
        if self.match.computer_is_to_move():
            self.match = dataclasses.replace(self.match, two_players=True)
            self._notice = f"{cause} {_STOPPED}"
        elif self._pending():
            self._notice = f"{cause} Hints are off."
        else:
            return
        self._wants_hints = False

    def _menu_for(self, message: dict[str, Any]) -> Menu:
        game, number = sum_of(self.match.position), message["part"]
        cells, most_picks = self._table.cells[number], self._table.most_picks[number]
        clicked = [cells[index] for index in message["cells"]]
        length = message.get("length", MOVES_PER_PAGE)
        menu = menu_after_clicks(game, number, clicked, most_picks, length)
        if "cell" in message:
            return menu_of_double_click(game, menu, cells[message["cell"]])
        return menu

    def _turn_of(self, action: str, message: dict[str, Any]) -> Turn:
        if action == "hint":
            if not (self._wants_hints and self._hints):
                raise ValueError("hints are off, so that hint was not played")
            return self._hints.turns[int(message["move"])]
        if action == "type":
            part = sum_of(self.match.position).parts[message["part"]]
            form = scene_of(part).forms[message["form"]]
            return message["part"], choice_typed(part, form.piece, message["texts"])
        # The selection comes along, so a move can be played before its list has been seen.
        menu = self._menu_for(message)
        if not menu.turns:
            raise ValueError(menu.refusal)
        return menu.turns[int(message.get("move", 0))]
