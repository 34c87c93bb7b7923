"""Answers a user's game in the core, where its function can be read into move families."""

import itertools
import math
import random
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nimbers._base.runtime import options
from nimbers._base.runtime.task import Task
from nimbers._base.states import ALL_STEPS, MISERE_WINS, VALUE
from nimbers._base.text import quote
from nimbers._core import FamilySolver, OutOfSteps, Split

if TYPE_CHECKING:
    from nimbers._families.family import Game

_MAX_LENGTH = 64
_STATES_WORTH_PATIENCE = 30_000
_SAMPLES, _STEPS_PER_SAMPLE = 8, 3000


def length_of(state: Any) -> int | None:
    """0 for an integer, the length of a tuple of integers, and None for any other state."""
    if type(state) is int:
        return 0
    is_tuple = type(state) is tuple and 0 < len(state) <= _MAX_LENGTH
    return len(state) if is_tuple and all(type(entry) is int for entry in state) else None


def plain(state: Any) -> Any:
    """The same state, with Python's integers for those of NumPy, which `lost` and `table` give."""
    if type(state) is tuple and state and isinstance(state[0], np.integer):
        return tuple(map(plain, state))
    return int(state) if isinstance(state, np.integer) else state


def length_accepted(moves: Callable[[Any], Any], name: str) -> int:
    """The length of the tuples that the function takes and gives, or 0 for numbers."""

    def accepts(length: int) -> bool:
        try:
            for entries in [3] * 8, range(9, 1, -1), range(1, 9):
                state = tuple(entries)[:length] or entries[0]
                options = itertools.islice(moves(state), 50)
                if any(length_of(plain(p)) != length for one in options for p in Split(one).parts):
                    return False
        except (TypeError, ValueError, LookupError, AttributeError):
            return False
        return True

    lengths = list(filter(accepts, range(9)))
    if len(lengths) == 1 or lengths[:1] == [0]:
        return lengths[0]
    if lengths:
        raise ValueError(f"{name} takes tuples of several lengths. Say which, as in length=3")
    raise TypeError(
        f"a pattern is about whole numbers, or tuples of them that have one length, and {name} "
        "seems to take neither. If it does take such tuples, say how long they are, as in length=3"
    )


class Native:
    """The function is read once for each length of state, and only when that is asked for."""

    def __init__(
        self, moves: Callable[[Any], Any], legal: Callable[[Any], Any] | None, name: str
    ) -> None:
        self._moves, self._legal, self._name = moves, legal, name
        self.games: dict[int, Game] = {}
        self.solvers: dict[int, FamilySolver] = {}
        self.refusals: dict[int, str] = {}
        self._too_long: list[int] = []

    def solver(self, length: int, patiently: bool = False) -> FamilySolver | None:
        """It is None if the function cannot be read, and then `refusals` says why.

        A very long function takes up to a second to read, which only a large question is worth.
        """
        if patiently and length in self._too_long:
            self._too_long.remove(length)
            del self.refusals[length]
        if length not in self.solvers and length not in self.refusals:
            # A program that asks only small questions never imports the reader.
            from nimbers._families.plan import TooLarge, solver_for
            from nimbers._families.reader import MAX_STEPS, TooLong, Unreadable, read_game

            try:
                steps = MAX_STEPS if patiently else MAX_STEPS // 8
                game = read_game(self._moves, self._legal, length, steps)
                solver = solver_for(game)
            except (Unreadable, TooLarge) as refusal:
                self.refusals[length] = f"{refusal}.\n{getattr(refusal, 'place', '')}".strip()
                self._too_long += [length] if isinstance(refusal, TooLong) and not patiently else []
                return None
            if self._agrees(solver, length):
                self.games[length], self.solvers[length] = game, solver
        return self.solvers.get(length)

    def _agrees(self, solver: FamilySolver, length: int) -> bool:
        """Compares the families with the function itself, on a few small states."""
        rng = random.Random(length)
        for number in range(_SAMPLES):
            entries = [rng.randint(0, 2 * number) for _ in range(max(length, 1))]
            # Many games allow only states whose entries are in order.
            entries = sorted(entries, reverse=number % 4 == 1) if number % 2 else entries
            state = tuple(entries) if length else entries[0]
            try:
                read = solver.options(entries, _STEPS_PER_SAMPLE)
            except OutOfSteps:
                continue
            if read is not None and set(map(tuple, read)) != self._called(state):
                self.refusals[length] = reason = (
                    f"nimbers has misread its moves from {quote(state)}. That is a fault in "
                    "nimbers, so please report it"
                )
                warnings.warn(f"{self._name} runs in Python, because {reason}", RuntimeWarning, 2)
                return False
        return True

    def _called(self, state: Any) -> set[tuple[int, ...]] | None:
        """The options by the function, each as all the entries of its parts."""
        legal = self._legal or (lambda state: True)
        try:
            given = itertools.islice(self._moves(state), 100 * _STEPS_PER_SAMPLE)
            splits = {Split(option).parts for option in given}
            found = (parts for parts in splits if all(map(legal, parts)))
            return {tuple(np.ravel(parts).tolist()) for parts in found}
        except Exception:
            return None

    def known(self, question: int, state: Any) -> int | None:
        solver = self.solvers.get(len(state) if type(state) is tuple else 0)
        return None if solver is None else solver.known(question, state)

    def quickly(self, question: int, state: Any) -> int | None:
        solver = self.solvers.get(len(state) if type(state) is tuple else 0)
        return solver and solver.quickly(question, state, options.current().max_memory)

    def ask(
        self, question: int, states: Iterable[Any], length: int, task: Task, steps: int = ALL_STEPS
    ) -> list[int] | None:
        """None if only the function itself can tell."""
        solver = self.solver(length)
        return solver and solver.ask(question, states, steps, task)

    def box(
        self, question: int, shape: int | Sequence[int], task: Task, steps: int = ALL_STEPS
    ) -> NDArray[Any] | None:
        """The values of a box, or 1 for each state that is lost. -1 stands for no state."""
        sizes = [shape] if isinstance(shape, int) else shape
        length = 0 if isinstance(shape, int) else len(shape)
        solver = self.solver(length, patiently=math.prod(sizes) > _STATES_WORTH_PATIENCE)
        if solver is None:
            return None
        kind = np.int32 if question == VALUE else np.int8
        # The solver keeps at least a byte for each state.
        task.afford((np.dtype(kind).itemsize + 1) * math.prod(sizes))
        out: Any = np.empty(sizes, kind)
        with task.setting_aside(out.nbytes):
            if question == VALUE:
                taken = solver.values(sizes, out.reshape(-1), steps, task)
            else:
                taken = solver.lost(question == MISERE_WINS, sizes, out.reshape(-1), steps, task)
        return None if taken is None else out
