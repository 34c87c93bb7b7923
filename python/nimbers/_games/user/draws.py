"""A user's game with `draws=True`. All that can be reached is listed, and the core solves it."""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._analysis.counting.sizes import as_list
from nimbers._base.graphs import Successors
from nimbers._base.runtime import container
from nimbers._base.runtime.fork_safe import ForkSafe
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote
from nimbers._core import CycleError, LimitError, Split
from nimbers._games.user.compiled import CompiledStore
from nimbers._games.user.graph import Graph
from nimbers._games.user.pictured import PicturedStates
from nimbers._games.user.rules import UserRules
from nimbers._games.user.store import UserStore
from nimbers._model.draws import MayRepeat
from nimbers._model.heaps import Choice
from nimbers._model.listing import BYTES_PER_STATE, STRIDE, Listing
from nimbers._model.loopy_value import LoopyValue, total
from nimbers._model.rules import Option, Shape

_STATES_PER_INSPECTION = 2**16


class _Solved:
    def __init__(self) -> None:
        self.numbers: dict[Any, int] = {}
        self.loopy_values = _core.LoopyValues()


class _LoopyStore(CompiledStore):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.solved = ForkSafe(_Solved)


class _Listing(Listing):
    """The states of a user's game. A `Split` is listed as a state whose targets are its parts."""

    def __init__(self, store: UserStore, solved: dict[Any, int], task: Task) -> None:
        super().__init__(solved, task)
        self._source = store.source
        self.is_sum = bytearray()
        self._next_inspection = _STATES_PER_INSPECTION

    def look_at_budget(self) -> None:
        if len(self.states) > self._next_inspection:
            self._next_inspection *= 2
            self._source.inspect(self._line_to_last_state())
        super().look_at_budget()

    def _line_to_last_state(self) -> list[Any]:
        """A state's first mention among the targets is the move by which it was found."""
        numbers, mentions = np.unique(np.array(self.targets, np.int64), return_index=True)
        sources = np.searchsorted(np.array(self.ends), mentions, "right")
        parents = dict(zip((numbers - self.first).tolist(), sources.tolist(), strict=True))
        line = [max(parents, default=0)]
        while parents.get(line[-1], line[-1]) < line[-1]:
            line.append(parents[line[-1]])
        return [self.states[number] for number in reversed(line)]

    def refusal(self, size: int) -> LimitError:
        advice = "This process has no room for a higher max_memory"
        if container.allows(size):
            advice = "If the game is finite, raise max_memory with nimbers.set_options"
            if safe := container.safe_budget():
                advice += f", to at most {safe}"
        return LimitError(
            f"{self.task.what} has more states than the memory budget holds, and has got to "
            f"{quote(self.states[-1])}. With draws=True, all that can be reached must be "
            f"listed. {advice}"
        )

    def check(self, option: Any, state: Any) -> None:
        self._source.check(option, state)

    def list_graph(self, successors: Successors) -> None:
        """Lists many vertices at a time, in loops that run in C. Nothing is listed yet."""
        vertices = [vertex for vertex in successors if type(vertex) is not Split]
        self.held = BYTES_PER_STATE * len(vertices)
        self.task.afford(self.held)
        self.states.extend(vertices)
        self.update(zip(vertices, itertools.count()))
        for first in range(0, len(vertices), STRIDE):
            some = vertices[first : first + STRIDE]
            lists = list(map(successors.__getitem__, some))
            ends = list(itertools.accumulate(map(len, lists), initial=len(self.targets)))
            try:
                self.targets.extend(map(self.__getitem__, itertools.chain.from_iterable(lists)))
            except TypeError:
                for vertex, options in zip(some, lists, strict=True):
                    self.list_options(vertex, options)
                raise
            self.ends.extend(ends[1:])
            self.is_sum.extend(bytes(len(some)))
            self.look_at_budget()

    def list_moves(self) -> None:
        """Lists the states that are left, and those that they lead to."""
        for state in self.unlisted():
            is_sum = type(state) is Split
            options = state.parts if is_sum else self._source.moves(state)
            if not isinstance(options, (tuple, list)):
                options = self._source.iterate(options, state)
            self.list_options(state, options)
            self.is_sum.append(is_sum)


class LoopyRules(UserRules):
    graph: _LoopyStore

    def make_store(self) -> _LoopyStore:
        return _LoopyStore(self.moves, self.legal, repr(self), self.watch, self.compile)

    def loopy_values(self, states: Iterable[Any]) -> list[LoopyValue]:
        store = self.graph
        with store.solved.use() as solved:
            found = list(map(solved.loopy_values.get, self._numbers(store, solved, list(states))))
        return [LoopyValue(value, frozenset(exits), rank) for value, exits, rank in found]

    def meets_cycle(self, states: Iterable[Any]) -> bool:
        store = self.graph
        with store.solved.use() as solved:
            numbers = self._numbers(store, solved, list(states))
            return any(map(solved.loopy_values.meets_cycle, numbers))

    def _numbers(self, store: UserStore, solved: _Solved, states: list[Any]) -> list[int]:
        # A graph is solved whole, so that its best moves do not depend on the first question. A
        # Split inside a cycle is an error only for the states that can reach it.
        if isinstance(self.moves, Graph) and self.legal is None and not solved.numbers:
            with contextlib.suppress(CycleError):
                self._solve(store, solved, [], self.moves)
        while not all(state in solved.numbers for state in states):
            self._solve(store, solved, states)
        return [solved.numbers[state] for state in states]

    def _solve(
        self, store: UserStore, solved: _Solved, states: list[Any], whole: Graph | None = None
    ) -> None:
        with Task(f"the game {self!r}", "states") as task, store.watch:
            task.runs_user_code = True
            listing = _Listing(store, solved.numbers, task)
            if whole:
                listing.list_graph(whole.successors)
            for state in states:
                listing[state]
            listing.list_moves()
            if listing.is_stale():
                return
            try:
                bad = solved.loopy_values.extend(*listing.arrays(), bytes(listing.is_sum), task)
                if bad is None:
                    solved.numbers.update(listing)
            except BaseException:
                # Ctrl-C may come between the two steps, which must stay in step.
                solved.loopy_values.truncate(len(solved.numbers))
                raise
        if bad is not None:
            split = listing.states[bad - listing.first]
            raise CycleError(
                f"in {self!r}, {quote(split)} can be reached again from one "
                "of its own parts. There is no exact method for a Split inside a cycle; make the "
                "parts one state"
            )

    def values(self, heaps: Sequence[Any]) -> list[int]:
        values = []
        for state, loopy in zip(heaps, self.loopy_values(heaps), strict=True):
            if loopy.value is None:
                raise CycleError(
                    f"{self!r}({quote(state)}) has no finite value, as play from it can be kept "
                    "going for ever. Ask for its outcome, which is exact in sums too"
                )
            values.append(loopy.value)
        return values

    def values_for(self, states: Sequence[Any], task: Task) -> NDArray[np.int32]:
        return np.array(self.values(states), np.int32)

    def finite_values_of(self, task: Task) -> Callable[[Sequence[Any]], Any]:
        def values(states: Sequence[Any]) -> list[int]:
            found = self.loopy_values(
                as_list(states, task) if isinstance(states, range) else states
            )
            return [-1 if loopy.value is None else loopy.value for loopy in found]

        return values

    def misere_lost(self, shape: int | Shape, task: Task) -> None:
        """The core leaves a state at its first winning move, and so may not see a draw."""

    def options_with_value(self, heap: Any, value: int) -> Iterator[Option]:
        return (
            left for left in self.options(heap) if total(self.loopy_values(left)).value == value
        )


class LoopyPart(PicturedStates, MayRepeat):
    rules: LoopyRules

    def loopy_values(self) -> list[LoopyValue]:
        try:
            return self.rules.loopy_values(self.heaps)
        except TypeError as error:
            self.add_hint(error)
            raise

    def meets_cycle(self) -> bool:
        self.loopy_values()  # This solves the states, and adds the hint to a TypeError.
        return self.rules.meets_cycle(self.heaps)

    def loopy_values_after(self, choice: Choice) -> list[LoopyValue]:
        return self.rules.loopy_values(choice[1])
