"""The states of a game that is given by a function, and what has been found out about them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from nimbers import _core
from nimbers._base.runtime.task import Task
from nimbers._base.state_source import NO_STATE, StateSource
from nimbers._core import Split

# The questions about a state, as the core numbers them.
VALUE, WINS, MISERE_WINS = range(3)
ALL_STEPS = 2**63


class StateGraph:
    """Solves states by walking the function `moves`, and remembers the answers.

    Only finished states are remembered, so threads need no lock, and an error spoils nothing.
    All else that is learnt about the game is keyed by this object, so a new one forgets it all.
    """

    def __init__(
        self, moves: Callable[[Any], Iterable[Any]], name: str, *, is_built_in: bool = False
    ) -> None:
        self.source = StateSource(moves, name)
        self._title = f"the game {name}"
        self._what = self._title if is_built_in else f"{self._title}, if it ends at all,"
        self.is_built_in = is_built_in
        self.known_values = _core.Known()
        self._outcomes = _core.Known()
        self._misere_outcomes = _core.Known()
        # The searches for the game's patterns, which `_patterns/shortcut.py` keeps here.
        self.finders: dict[tuple[int, int], Any] = {}

    def check(self, state: Any, source: Any = NO_STATE) -> None:
        """Raise TypeError if the state, which is a move from `source`, is not hashable."""
        self.source.check(state, source)

    def options(self, state: Any) -> Iterator[tuple[Any, ...]]:
        """The distinct options, each as a tuple of its parts."""
        seen = set()
        for option in self.source.iterate(self.source.moves(state), state):
            self.source.check(option, state)
            parts = Split(option).parts
            if parts not in seen:
                seen.add(parts)
                yield parts

    def carried_bytes(self, state: Any) -> int:
        """The memory that a state holds for the sake of `options`, beyond its own."""
        return 0

    def values(self, states: Iterable[Any]) -> list[int]:
        """The values of a tuple, list or range of states."""
        known = self.known_values.states
        values = []
        for state in states:
            value = known.get(state)
            if value is None:
                with Task(self._what, "states", title=self._title) as task:
                    return self.table(states, task)
            values.append(value)
        return values

    def has_value(self, state: Any) -> bool:
        return state in self.known_values.states

    def table(self, states: Iterable[Any], task: Task) -> list[int]:
        """The values of the states, as part of a larger task."""
        task.runs_user_code |= not self.is_built_in
        return _core.state_values(self.source, self.known_values, states, task)

    def wins(self, state: Any) -> bool:
        """Whether the player to move wins. The search stops at the first winning move."""
        known = self._outcomes.states.get(state)
        if known is None:
            known = self.known_values.states.get(state)
        if known is None:
            known = self.search(state, misere=False)
        return bool(known)

    def misere_wins(self, state: Any) -> bool | None:
        """Whether the player to move wins misère play, or None if the search meets a `Split`."""
        known = self._misere_outcomes.states.get(state)
        if known is None:
            return self.search(state, misere=True)
        return bool(known)

    def forms(
        self, states: Iterable[Any], solver: _core.MisereSolver, known: _core.Known, task: Task
    ) -> list[int]:
        """The number that the misère solver gives to the game tree of each state.

        `known` remembers these numbers, so it must serve only this graph and this solver.
        """
        task.runs_user_code |= not self.is_built_in
        return solver.states(self.source, known, states, task)

    def search(self, state: Any, misere: bool) -> bool | None:
        """As `wins` or `misere_wins`, for a state that is not known yet."""
        with Task(self._what, "states", title=self._title) as task:
            outcomes = self._misere_outcomes if misere else self._outcomes
            return self.walk(state, outcomes, misere, task)

    def walk(self, state: Any, outcomes: _core.Known, misere: bool, task: Task) -> bool | None:
        task.runs_user_code |= not self.is_built_in
        return _core.state_wins(self.source, self.known_values, outcomes, state, misere, task)
