"""All that is known about a user's game, for as long as its functions stay as they are."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from nimbers import _core
from nimbers._base.functions.watch import Watch
from nimbers._base.runtime.task import Task
from nimbers._base.state_source import StateSource
from nimbers._base.states import StateGraph
from nimbers._base.text import quote
from nimbers._core import Split
from nimbers._games.user.base_case import MayLackBaseCase

MovesFunction = Callable[[Any], Iterable[Any]]
LegalFunction = Callable[[Any], object]


class UserStore(StateGraph):
    """A search that calls the user's functions under their watch."""

    def __init__(
        self, moves: MovesFunction, legal: LegalFunction | None, name: str, watch: Watch[Any]
    ) -> None:
        moves = watch.guarded(moves, name)
        super().__init__(moves, name)
        self.watch, self._legal = watch, legal
        if legal is None:
            self.source = MayLackBaseCase(moves, name)
        else:
            self._given = self.source
            self.source = StateSource(self._legal_moves, name)

    def _legal_moves(self, state: Any) -> Iterator[Any]:
        assert self._legal is not None
        legal = self._legal
        if not legal(state):
            raise self._no_state(state)
        for option in self._given.iterate(self._given.moves(state), state):
            if all(map(legal, option.parts)) if type(option) is Split else legal(option):
                yield option

    def exist(self, states: Iterable[Any]) -> list[bool]:
        assert self._legal is not None
        with self.watch:
            return list(map(bool, map(self._legal, states)))

    def check_exists(self, state: Any) -> None:
        if self._legal is not None and not self.exist([state])[0]:
            raise self._no_state(state)

    def _no_state(self, state: Any) -> ValueError:
        return ValueError(f"{self.source.name} has no state {quote(state)}: `legal` rules it out")

    def options(self, state: Any) -> Iterator[tuple[Any, ...]]:
        return self.watch.lazily(super().options(state))

    def table(self, states: Iterable[Any], task: Task) -> list[int]:
        if self.watch.is_calm:
            return StateGraph.table(self, states, task)
        with self.watch:
            return super().table(states, task)

    def forms(
        self, states: Iterable[Any], solver: _core.MisereSolver, known: _core.Known, task: Task
    ) -> list[int]:
        with self.watch:
            return super().forms(states, solver, known, task)

    def walk(self, state: Any, outcomes: _core.Known, misere: bool, task: Task) -> bool | None:
        if self.watch.is_calm:
            return StateGraph.walk(self, state, outcomes, misere, task)
        with self.watch:
            return super().walk(state, outcomes, misere, task)
