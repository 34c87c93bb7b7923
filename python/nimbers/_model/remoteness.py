"""How long best play lasts. That does not add over a sum, so the sum is searched as one game."""

import weakref
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nimbers import _core
from nimbers._base.runtime.fork_safe import ForkSafe
from nimbers._base.runtime.learning import ask_with_room
from nimbers._base.runtime.task import Task
from nimbers._base.states import StateGraph
from nimbers._model import draws
from nimbers._model.listing import Listing, bytes_of, least_bytes
from nimbers._model.part import Part
from nimbers._model.sum import Sum

# A position: the numbers of its pieces that have a move, in ascending order.
State = tuple[int, ...]


def remoteness(game: Sum, what: str = "the search for the remoteness") -> int | None:
    """The number of moves, or None for a draw. `what` names the work in errors."""
    for part in game.parts:
        # A user's rules may repeat where they must not. Their values raise the error for that.
        if not part.is_built_in():
            draws.loopy_values(part)
        elif part.rules is not None:
            for state in part.searched()[1]:
                Task(what).afford(least_bytes(*part.rules.least_reached(state)))
    return ask_with_room(_memory, what, lambda search, task: search.answer(game, task))


class _Search:
    """All the positions that have been solved, in both conventions, and their pieces."""

    def __init__(self) -> None:
        self._solved: dict[State, int] = {}
        self._remoteness = _core.Remoteness()
        self._bytes = 0
        # The state of each lone piece, by its game's store: equal rules need not play alike.
        self._alone: weakref.WeakKeyDictionary[StateGraph, dict[Any, State]]
        self._alone = weakref.WeakKeyDictionary()
        # By its number, the options of each piece. Until they are listed, the piece stands here.
        self._pieces: list[list[State] | tuple[StateGraph, Any]] = []

    def bytes(self) -> int:
        return self._bytes

    def answer(self, game: Sum, task: Task) -> int | None:
        task.runs_user_code = not all(part.is_built_in() for part in game.parts)
        while True:
            listing = Listing(self._solved, task, self._bytes)
            number = listing[self._state_of(game.parts, listing)]
            for state in listing.unlisted():
                listing.list_options(state, self._options(state, listing))
            if not listing.is_stale():
                break
        if listing.states:
            self._remoteness.extend(listing.first, *listing.arrays(), task)
            self._bytes = listing.held
            self._solved.update(listing)
        return self._remoteness.get(number, game.is_misere)

    def _options(self, state: State, listing: Listing) -> Iterator[State]:
        for index, piece in enumerate(state):
            if index and piece == state[index - 1]:
                continue
            options = self._options_of_piece(piece, listing)
            if rest := state[:index] + state[index + 1 :]:
                yield from (tuple(sorted(rest + left)) for left in options)
            else:
                yield from options

    def _options_of_piece(self, number: int, listing: Listing) -> Iterator[State]:
        piece = self._pieces[number]
        if isinstance(piece, list):
            yield from piece
            return
        graph, state = piece
        known, options = self._alone[graph], []
        for option in graph.options(state):
            left = self._state_of_pieces(graph, option, known, listing)
            options.append(left)
            # The state of a lone piece is shared, but a state of several is a new tuple.
            self._spend(9 if len(left) < 2 else 64 + 8 * len(left), listing)
            yield left
        self._pieces[number] = options

    def _state_of(self, parts: Iterable[Part], listing: Listing) -> State:
        numbers: list[int] = []
        for graph, pieces in (part.searched() for part in parts):
            known = self._alone.setdefault(graph, {})
            numbers += self._state_of_pieces(graph, pieces, known, listing)
        return tuple(sorted(numbers))

    def _state_of_pieces(
        self, graph: StateGraph, pieces: Sequence[Any], known: dict[Any, State], listing: Listing
    ) -> State:
        for piece in pieces:
            if piece not in known:
                self._spend(bytes_of(piece) + graph.carried_bytes(piece), listing)
                known[piece] = self._add(graph, piece)
        if len(pieces) == 1:
            return known[pieces[0]]
        return tuple(sorted(number for piece in pieces for number in known[piece]))

    def _add(self, graph: StateGraph, piece: Any) -> State:
        """The state of a new piece alone. A finished piece gets no number."""
        if next(graph.options(piece), None) is None:
            return ()
        self._pieces.append((graph, piece))
        return (len(self._pieces) - 1,)

    def _spend(self, size: int, listing: Listing) -> None:
        # Pieces are kept even if the search is interrupted, so both count them.
        self._bytes += size
        listing.spend(size)


_memory = ForkSafe(_Search)
