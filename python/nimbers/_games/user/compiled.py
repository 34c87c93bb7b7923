"""The store of a user's game that lets the core answer, once the work is worth reading for."""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.functions.watch import Watch
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote
from nimbers._games.user.native import MISERE_WINS, VALUE, WINS, Native, length_of
from nimbers._games.user.store import LegalFunction, MovesFunction, UserStore

# Reading takes a few milliseconds. So does this much work in Python: a report is 1,024 moves.
_STATES_BEFORE_READING, _REPORTS_BEFORE_READING = 2000, 16


class _WasRead(Exception):
    """Ends a search in Python, which the core can do sooner."""


class CompiledStore(UserStore):
    """Whatever the core cannot be sure of is asked of the function, which gives its own errors."""

    def __init__(
        self,
        moves: MovesFunction,
        legal: LegalFunction | None,
        name: str,
        watch: Watch[Any],
        compile: bool | None,
    ) -> None:
        super().__init__(moves, legal, name, watch)
        self.native = Native(moves, legal, name)
        self._must_compile = compile is True
        self._may_compile = compile is not False
        # Whether single states go to the core.
        self._tries_states = self._may_compile
        self._reports_left = 0 if compile else _REPORTS_BEFORE_READING

    def check_readable(self, state: Any) -> None:
        """Raises the error that `compile=True` promises."""
        length, reason = length_of(state), None
        if length is None:
            reason = f"the state {quote(state)} is not an integer or a tuple of at most 64 of them"
        elif self.native.solver(length) is None:
            reason = self.native.refusals[length]
        if reason:
            raise ValueError(f"{self.source.name} cannot be compiled, because {reason}")

    def values(self, states: Any) -> list[int]:
        if self.native.solvers and self._tries_states:
            if len(states) == 1 and (value := self.native.quickly(VALUE, states[0])) is not None:
                return [value]
            found = [self.native.known(VALUE, state) for state in states]
            if None not in found:
                return found  # type: ignore[return-value]
        return UserStore.values(self, states)

    def has_value(self, state: Any) -> bool:
        return super().has_value(state) or self.native.known(VALUE, state) is not None

    def table(self, states: Iterable[Any], task: Task) -> list[int]:
        if not self._tries_states:
            return UserStore.table(self, states, task)
        assert isinstance(states, Sequence)
        in_python = functools.partial(UserStore.table, self, states, task)
        return self._solve(VALUE, states, self.known_values, task, in_python)

    def search(self, state: Any, misere: bool) -> bool | None:
        if self.native.solvers and self._tries_states:
            found = self.native.quickly(MISERE_WINS if misere else WINS, state)
            if found is not None:
                return bool(found)
        return UserStore.search(self, state, misere)

    def walk(self, state: Any, outcomes: _core.Known, misere: bool, task: Task) -> bool | None:
        if not self._tries_states:
            return UserStore.walk(self, state, outcomes, misere, task)

        def in_python() -> list[bool | None]:
            return [UserStore.walk(self, state, outcomes, misere, task)]

        (wins,) = self._solve(MISERE_WINS if misere else WINS, [state], outcomes, task, in_python)
        return None if wins is None else bool(wins)

    def _solve(
        self,
        question: int,
        states: Sequence[Any],
        known: _core.Known,
        task: Task,
        in_python: Callable[[], list[Any]],
    ) -> list[Any]:
        length = length_of(states[0]) if states else None
        if length is None:
            self._tries_states = not states or bool(self.native.solvers)
            return in_python()
        if self._reports_left and len(known.states) + len(states) < _STATES_BEFORE_READING:
            try:
                task.on_report = functools.partial(self._count_report, length)
                return in_python()
            except _WasRead:
                pass
            finally:
                task.on_report = None
        self._reports_left = 0
        if (found := self.native.ask(question, states, length, task)) is not None:
            return found
        found = in_python()
        # The function has answered where the core could not, and is likely to have to again.
        self._tries_states = any(length_of(state) != length for state in states)
        return found

    def _count_report(self, length: int, states_met: int) -> None:
        if self._reports_left:
            # A search that meets a new state at most of its moves may list far more than it reads.
            self._reports_left = 0 if states_met > 500 else self._reports_left - 1
            if self._reports_left == 0 and self.native.solver(length):
                raise _WasRead

    def box(self, question: int, shape: int | tuple[int, ...], task: Task) -> NDArray[Any] | None:
        """As `Native.box`. It is None if the box is better left to the function."""
        if self._must_compile:
            self.check_readable(0 if isinstance(shape, int) else (0,) * len(shape))
        size = shape if isinstance(shape, int) else math.prod(shape)
        if not self._may_compile or (self._reports_left and size < _STATES_BEFORE_READING):
            return None
        self._reports_left = 0
        return self.native.box(question, shape, task)
