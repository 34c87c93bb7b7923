"""The store of a user's game that lets the core answer, once the work is worth reading for."""

import contextlib
import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.functions.watch import Watch
from nimbers._base.iterables import distinct
from nimbers._base.runtime.task import Task
from nimbers._base.states import ALL_STEPS, MISERE_WINS, VALUE, WINS
from nimbers._base.text import quote
from nimbers._core import OutOfSteps
from nimbers._families.family import Game
from nimbers._games.user.native import Native, length_of
from nimbers._games.user.store import LegalFunction, MovesFunction, UserStore
from nimbers._patterns import shortcut

if TYPE_CHECKING:
    from nimbers._patterns.finder import Finder

# Reading takes a few milliseconds. So does this much work in Python: a report is 1,024 moves.
_STATES_BEFORE_READING, _REPORTS_BEFORE_READING = 2000, 16
# The steps that a search takes before it takes turns with the finder of a pattern, and what the
# moves of one report cost in those steps.
_FIRST_TURN, _STEPS_PER_REPORT = 10**6, 10**5
_OPTIONS_BEFORE_PATTERN = 16
# A state with an entry this large is looked at before the function is called.
_HUGE = 10**5


def _is_huge(state: Any) -> bool:
    if type(state) is tuple:
        return any(type(entry) is int and entry > _HUGE for entry in state)
    return type(state) is int and state > _HUGE


class _WasRead(Exception):
    """Ends a search in Python, which the core can do sooner."""


class _Work(NamedTuple):
    """A question about some states of one length, and the search that calls the function."""

    question: int
    states: Sequence[Any]
    length: int
    task: Task
    in_python: Callable[[], list[Any]]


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
        elif self.native.solver(length, patiently=True) is None:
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
        """Asks a proven pattern, or Python while the work is small, or else the core."""
        length = length_of(states[0]) if states else None
        if length is None:
            self._tries_states = not states or bool(self.native.solvers)
            return in_python()
        finder = shortcut.proven_finder(self.finders, length, question)
        if finder and (found := shortcut.answers(finder, question, states)) is not None:
            return found
        if self._is_too_early_to_read(states, known):
            count_report = functools.partial(self._count_report, length)
            with contextlib.suppress(_WasRead), task.heard_by(count_report):
                return in_python()
        self._reports_left = 0
        if self.native.solver(length) is None:
            self._tries_states = bool(self.native.solvers)
            return in_python()
        return self._search_beside_pattern(_Work(question, states, length, task, in_python))

    def _is_too_early_to_read(self, states: Sequence[Any], known: _core.Known) -> bool:
        is_small = len(known.states) + len(states) < _STATES_BEFORE_READING
        return self._reports_left > 0 and is_small and not any(map(self._is_unlistable, states))

    def _search_beside_pattern(self, work: _Work) -> list[Any]:
        question, states, length, task, _ = work
        search = functools.partial(self._search_for_steps, work)
        # The search of a state with small entries is likely to end before a pattern is found.
        steps = _FIRST_TURN * (1 if any(map(_is_huge, states)) else 100)
        with contextlib.suppress(OutOfSteps):
            return search(steps)
        finder = shortcut.finder_for(self.finders, self.native.games[length], length, question)
        return shortcut.in_turns(finder, question, states, search, steps, task)

    def _search_for_steps(self, work: _Work, steps: int) -> list[Any]:
        """Searches in the core, and in Python if the core is unsure."""
        question, states, length, task, in_python = work
        if (found := self.native.ask(question, states, length, task, steps)) is not None:
            return found
        if steps != ALL_STEPS and any(map(self._is_unlistable, states)):
            raise OutOfSteps
        reports = itertools.count(0, _STEPS_PER_REPORT)

        def count_steps(_: int) -> None:
            if next(reports) > steps:
                raise OutOfSteps

        with task.heard_by(count_steps):
            found = in_python()
        # The core could not answer a small state, so the function is likely to be needed again.
        self._tries_states = any(_is_huge(state) or length_of(state) != length for state in states)
        return found

    def wide_game(self, state: Any) -> Game | None:
        """The game's families, if by them the state has too many moves to list."""
        if not (self._may_compile and _is_huge(state)) or (length := length_of(state)) is None:
            return None
        game = self.native.games[length] if self.native.solver(length) else None
        return game if game and game.is_wide(state) else None

    def _is_unlistable(self, state: Any) -> bool:
        """Whether calling the function would fill the memory."""
        game = self.wide_game(state)
        return game is not None and game.builds_lists

    def options(self, state: Any) -> Iterator[tuple[Any, ...]]:
        if (game := self.wide_game(state)) and game.builds_lists:
            return distinct(game.options(state))
        return super().options(state)

    def options_to(
        self, question: int, state: Any, value: int, fits: Callable[[tuple[Any, ...]], bool]
    ) -> Iterator[tuple[Any, ...]]:
        """The options that fit, by being lost or having the value. A pattern may find them."""
        game, found = self.wide_game(state), set()
        if game and min(state if game.length else [state]) < 0:
            game = None  # No pattern covers the state.
        for number, option in enumerate(self.options(state)):
            if game and (finder := self._proven_by(number, game, question)):
                rest = distinct(shortcut.options_to(finder, state, value))
                yield from (option for option in rest if option not in found)
                return
            if fits(option):
                found.add(option)
                yield option

    def _proven_by(self, options_read: int, game: Game, question: int) -> "Finder | None":
        """The search for a pattern gets a turn each time that the options read have doubled."""
        if options_read < _OPTIONS_BEFORE_PATTERN:
            return None
        proven = shortcut.proven_finder(self.finders, game.length, question)
        if proven or options_read.bit_count() > 1:
            return proven
        finder = shortcut.finder_for(self.finders, game, game.length, question)
        with Task(f"the pattern of {self.source.name}") as task:
            shortcut.look(finder, _STEPS_PER_REPORT * options_read, task)
        return finder if shortcut.serves(finder) else None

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
