"""The board as a Jupyter widget, with a still picture for wherever the widget cannot run."""

import uuid
from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from nimbers._api.move import Move
from nimbers._api.position import Position
from nimbers._base.text import quote
from nimbers._board.match import Match
from nimbers._board.session import Session

_RUN_TO_PLAY = "Run this cell to play."
# Without its kernel, Jupyter shows an error in the widget's place, which is the next output.
_HIDE_DEAD_WIDGET = (
    '<style class="nb-before-widget">.jp-OutputArea-child:has(.nb-before-widget) + '
    ".jp-OutputArea-child:not(:has(.nb-board)){display:none!important}</style>"
)


def _source(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class Board(anywidget.AnyWidget):
    """A game to click on, which `play` makes. Its `position` and `history` follow the play.

    >>> import nimbers as nb
    >>> nb.play(nb.Stones(7))
    <Board: Stones(7)>
    """

    # A widget is one module, so the scripts are joined.
    _esm = _source("elements.js", "part.js", "input.js", "board.js")
    _css = _source("board.css", "picture.css")
    _shown: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, session: Session) -> None:
        self._session = session
        self._name = uuid.uuid4().hex
        self._answers = 0
        self._is_in_use = False
        super().__init__(model_id=self._name, _shown=self._answer({}, ""))
        self.on_msg(lambda _board, message, _buffers: self._receive(message))

    @property
    def position(self) -> Position:
        """The position that is on the board now.

        >>> import nimbers as nb
        >>> nb.play(nb.NIM(3, 5), computer_starts=True).position
        NIM(3, 3)
        """
        return self._match().position

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves so far, of both players, as a tuple of `Move` from first to last.

        >>> import nimbers as nb
        >>> nb.play(nb.Stones(7), computer_starts=True).history
        (<Move: pick stone 2>,)
        """
        return tuple(self._match().history)

    def _match(self) -> Match:
        # With no browser to ask for the computer's first move, a script waits for it here.
        if not self._is_in_use:
            self._session.reply()
        return self._session.match

    def _receive(self, message: dict[str, Any]) -> None:
        self._is_in_use = True
        self._shown = self._answer(message, self._session.receive(message))

    def _answer(self, message: dict[str, Any], error: str) -> dict[str, Any]:
        # The count makes each answer a change, so that the browser always hears it.
        self._answers += 1
        return self._session.shown() | {
            "id": self._name,
            "answers": self._answers,
            "serial": message.get("serial"),
            "error": error,
        }

    def _still(self, style: str = "") -> dict[str, str]:
        # A saved notebook shows the start, which is what running the cell gives again.
        picture = self._session.match.start._repr_html_()
        content = f"{style}{picture}<p>{_RUN_TO_PLAY}</p>"
        html = f'<div class="nb-still nb-still-{self._name}">{content}</div>'
        return {"text/html": html, "text/plain": _RUN_TO_PLAY}

    def __repr__(self) -> str:
        return f"<Board: {quote(self._session.match.position)}>"

    def _ipython_display_(self) -> None:
        # A viewer that knows widgets shows no other form of the same output, even where the widget
        # is gone. So the still is an output of its own, which a running board hides.
        display(self._still(_HIDE_DEAD_WIDGET), raw=True)  # type: ignore[no-untyped-call]
        # Colab draws the widget only if it gets the metadata.
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | self._still() | {"text/plain": repr(self)}, metadata
