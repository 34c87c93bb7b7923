"""The search of a game that is known only by its parts' choices."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from nimbers._base.state_source import StateSource
from nimbers._base.states import StateGraph
from nimbers._base.text import counted, quote
from nimbers._core import LimitError, Split, state_bytes

if TYPE_CHECKING:
    from nimbers._model.part import Part


class _State(tuple[Any]):
    """The shape of a piece, in a tuple so that it is hashed and compared at the speed of C.

    It carries the piece only until a search reads its moves. So what is remembered is just what is
    weighed for the budget, however much a piece has cached.
    """

    piece: "Part"

    def __repr__(self) -> str:
        # The default shape ends with the key.
        (shape,) = self
        return quote(shape[-1] if isinstance(shape, tuple) else shape)


def states_of(pieces: Iterable["Part"]) -> list[_State]:
    """New states, which serve for one question."""
    states = []
    for piece in pieces:
        state = _State((piece.shape(),))
        state.piece = piece
        states.append(state)
    return states


class _Source(StateSource):
    def endless(self, line: list[Any]) -> LimitError:
        # The states are shapes, which would tell a user nothing.
        return LimitError(
            f"one line of play in {self.name} has filled the memory budget after "
            f"{counted(len(line) - 1, 'move')}, and the search has many more. Ask about a smaller "
            "position"
        )


class PartSearch(StateGraph):
    def __init__(self, name: str) -> None:
        super().__init__(_moves, name, is_built_in=True)
        self.source = _Source(_moves, name)

    def options(self, state: _State) -> Iterator[tuple[Any, ...]]:
        piece = state.piece
        return (tuple(states_of(piece.after(choice).find_pieces())) for choice in piece.choices())

    def carried_bytes(self, state: _State) -> int:
        return state_bytes(state.piece)


def _moves(state: _State) -> Iterator[_State | Split]:
    piece = state.piece
    del state.__dict__
    for choice in piece.choices():
        left = piece.after(choice).find_pieces()
        if len(left) == 1:
            # As `states_of`, whose call would cost a small game a fifth of its time.
            option = _State((left[0].shape(),))
            option.piece = left[0]
            yield option
        else:
            yield Split(*states_of(left))
