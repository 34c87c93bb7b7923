"""The board: it turns clicks into moves, and sends the browser what to show."""

import dataclasses
import re
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from nimbers._base.text import quote
from nimbers._model.move import Move
from nimbers._model.position import Position
from nimbers._model.sum import sum_of
from nimbers.display._board.match import Match
from nimbers.display._board.view import OpenHeap, heap_moves, view

_MOVES_PER_PAGE = 24


class Board(anywidget.AnyWidget):
    """A game to click on. `position` and `history` follow the play."""

    _esm = Path(__file__).with_name("board.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("board.css").read_text(encoding="utf-8")
    _shown: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, match: Match, hints: bool) -> None:
        shown = view(match, hints, None) | {"version": 0, "error": ""}
        super().__init__(_shown=shown)
        self._match, self._hints = match, hints
        self._opened: OpenHeap | None = None
        self.on_msg(lambda _board, message, _buffers: self._receive(message))

    @property
    def position(self) -> Position:
        """The current position."""
        return self._match.position

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves so far, of both players."""
        return tuple(self._match.history)

    def _receive(self, message: dict[str, Any]) -> None:
        version = self._shown["version"]
        # A click on a board that has since changed would pick the wrong thing.
        if message.get("version") != version:
            return
        before = dataclasses.replace(self._match), self._hints, self._opened
        try:
            self._act(message)
            shown, error = view(self._match, self._hints, self._opened), ""
        except (Exception, KeyboardInterrupt) as failure:
            self._match, self._hints, self._opened = before
            shown, error = self._shown, str(failure) or type(failure).__name__
        self._shown = shown | {"version": version + 1, "error": error}

    def _act(self, message: dict[str, Any]) -> None:
        match, opened, self._opened = self._match, self._opened, None
        match message["action"], opened:
            case "pick", _:
                match.play(
                    self._move_of(message["part"], [int(cell, 16) for cell in message["cells"]])
                )
            case "type cells", _:
                match.play(self._move_of(message["part"], _numbers(message["text"])))
            case "open", _:
                self._opened = message["part"], int(message["heap"], 16), _MOVES_PER_PAGE
            case "more", (number, index, count):
                self._opened = number, index, 2 * count
            case "choose", (_, _, _) as heap:
                match.play(heap_moves(self.position, heap)[message["index"]])
            case "type heaps", (number, index, _):
                match.play(self._move_leaving(number, index, _numbers(message["text"])))
            case "undo", _:
                match.undo()
            case "restart", _:
                match.restart()
            case "players", _:
                match.two_players = message["value"] == "two"
                match.computer_starts = message["value"] == "computer"
                match.restart()
            case "mistakes", _:
                match.mistakes, self._opened = float(message["value"]), opened
            case "hints", _:
                self._hints, self._opened = bool(message["value"]), opened

    def _move_of(self, number: int, cells: list[int]) -> Move:
        part = sum_of(self.position).parts[number]
        return Move(self.position, number, part.choice_of(sorted(cells)))

    def _move_leaving(self, number: int, index: int, sizes: list[int]) -> Move:
        part = sum_of(self.position).parts[number]
        return Move(self.position, number, part.choice_leaving(index, sizes))

    def __repr__(self) -> str:
        return f"<Board: {quote(self.position)}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # Where no kernel runs, as in a saved notebook, the picture stands in for the board.
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | {"text/plain": repr(self), "text/html": self.position._repr_html_()}, metadata


def _numbers(text: str) -> list[int]:
    if not re.fullmatch(r"\s*[0-9]+(\s+[0-9]+)*\s*", text):
        raise ValueError(f"type whole numbers with spaces between them, not {quote(text)}")
    return list(map(int, text.split()))
