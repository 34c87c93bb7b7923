"""The rules that a user's function gives. Their heaps are its states."""

import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._analysis.counting.spectrum import HasNoTable
from nimbers._base.functions.pickling import identity_of, portable
from nimbers._base.graphs import Successors
from nimbers._base.runtime.task import Task
from nimbers._base.states import StateGraph
from nimbers._base.text import quote, quote_with_type
from nimbers._core import Split
from nimbers._games.user.graph import Graph
from nimbers._model.rules import Option, Shape
from nimbers._pictures.grid import Grid

MovesFunction = Callable[[Any], Iterable[Any]]
PictureFunction = Callable[[Any], str]
_MAX_PICTURE = 10**6
# A tuple in a list, and each of its entries.
_BYTES_PER_TUPLE, _BYTES_PER_ENTRY = 56, 8


class UserRules(HasNoTable):
    def __init__(
        self,
        moves: MovesFunction | Successors,
        name: str,
        picture: PictureFunction | None = None,
        token: str | None = None,
        pos: dict[Any, complex] | None = None,
    ) -> None:
        self.moves = Graph(moves, pos) if isinstance(moves, dict) else moves
        self._name = name
        self._picture = picture
        self.has_picture = picture is not None
        self._identity = identity_of(moves, token)
        # All that is learnt stays here. Another ruleset of this function may see other globals.
        self.graph = StateGraph(self.moves, name)

    def arguments(self) -> dict[str, Any]:
        """What builds these rules again. Pickles hold these keys."""
        pos = self.moves.pos if isinstance(self.moves, Graph) else None
        return {
            "moves": self.moves.successors
            if isinstance(self.moves, Graph)
            else portable(self.moves),
            "name": self._name,
            "picture": self._picture,
            "token": self._identity.token,
            **({"pos": pos} if pos else {}),
        }

    def grid(self, state: Any) -> Grid | None:
        if self._picture is None:
            return None
        about = f"the picture function of {self!r}, for the state {quote(state)},"
        try:
            text = self._picture(state)
        except Exception as error:
            raise ValueError(f"{about} failed with {type(error).__name__}: {error}") from error
        if not isinstance(text, str):
            raise TypeError(
                f"{about} returned {quote_with_type(text)}. It must return one string, with a "
                'line for each row, as "\\n".join(rows) gives'
            )
        if len(text) > _MAX_PICTURE:
            raise ValueError(
                f"{about} returned {len(text):,} characters; a picture may have {_MAX_PICTURE:,}"
            )
        return Grid.of_text(text)

    def key(self) -> Hashable:
        return self._identity.token

    def heaps(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        states = Split(*given).parts
        for state in states:
            self.graph.check(state)
            if isinstance(self.moves, Graph):
                self.moves.check(state)
        return states

    def values_for(self, states: Sequence[Any], task: Task) -> NDArray[np.int32]:
        return np.array(self.graph.table(states, task), np.int32)

    def table(self, count: int, task: Task) -> NDArray[np.int32]:
        return self.values_for(self.checked(range(count)), task)

    def check_box(self, shape: Shape) -> None:
        """Only the user's function knows how long its tuples are."""

    def box_table(self, shape: Shape, task: Task) -> NDArray[np.int32]:
        return self.values_for(self.states_in(shape, task), task).reshape(shape)

    def states_in(self, shape: Shape, task: Task) -> Sequence[Any]:
        task.afford((_BYTES_PER_TUPLE + _BYTES_PER_ENTRY * len(shape)) * math.prod(shape))
        return self.checked(list(itertools.product(*map(range, shape))))

    def finite_values(self, sizes: Sequence[int], task: Task) -> NDArray[Any]:
        return self.values_for(self.checked(sizes), task)

    def checked(self, states: Sequence[Any]) -> Sequence[Any]:
        """A graph would give the value 0 to a state that it does not have."""
        if isinstance(self.moves, Graph):
            for state in states:
                self.moves.check(state)
        return states

    def options(self, heap: Any) -> Iterator[Option]:
        return self.graph.options(heap)

    def __repr__(self) -> str:
        return self._name
