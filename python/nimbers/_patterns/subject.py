"""A game with states of one length, as the search for its patterns sees it."""

import contextlib
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._base.runtime.task import Task
from nimbers._base.states import MISERE_WINS, VALUE
from nimbers._core import FamilySolver, OutOfSteps
from nimbers._families.family import Game
from nimbers._families.plan import TooLarge, solver_for
from nimbers._patterns.proof import Prover

# What one move costs where the function itself is called.
_STEPS_PER_MOVE = 60
# Misère play with splits takes exponential time.
_MOST_IN_MISERE_SUMS = 34


class Subject:
    """`game` is the move families, or why there are none.

    `ruleset` gives tables where the families cannot, and `options` the moves of a state.
    """

    def __init__(
        self,
        game: Game | str,
        length: int,
        ruleset: Any = None,
        options: Callable[[Any], Any] | None = None,
    ) -> None:
        self.length, self.width = length, max(length, 1)
        self.ruleset, self.options = ruleset, options
        self.prover = None if isinstance(game, str) else Prover(game)
        self.refusal = game if isinstance(game, str) else ""
        self._game = game
        # Whether the last box has -1 for each state that does not exist.
        self.knows_what_exists = True
        self._solver: FamilySolver | None = None

    def give_up_proofs(self, reason: str) -> None:
        self.prover, self.refusal = None, reason

    def forget_boxes(self) -> None:
        self._solver = None

    def state(self, entries: Any) -> Any:
        return tuple(map(int, entries)) if self.length else int(entries[0])

    def box(self, question: int, side: int, steps: int, task: Task) -> tuple[NDArray[Any], int]:
        """The values, or 1 for each lost state, and the steps that this took."""
        shape = [side] * self.width
        if steps <= 0:
            raise OutOfSteps
        task.afford(5 * side**self.width)
        solver = self._solver
        if solver is None and isinstance(self._game, Game):
            with contextlib.suppress(TooLarge):
                solver = self._solver = solver_for(self._game)
        if solver is not None:
            box: Any = np.empty(shape, np.int32 if question == VALUE else np.int8)
            if question == VALUE:
                taken = solver.values(shape, box.reshape(-1), steps, task)
            else:
                taken = solver.lost(question == MISERE_WINS, shape, box.reshape(-1), steps, task)
            if taken is not None:
                self.knows_what_exists = True
                return box, taken
        return self._plain_box(question, side, steps)

    def _plain_box(self, question: int, side: int, steps: int) -> tuple[NDArray[Any], int]:
        if self.ruleset is None or self.options is None:
            raise OutOfSteps
        limit, options = self.state([side - 1] * self.width), []
        # The far corner may not exist, and a table shows any error of the function's own.
        with contextlib.suppress(Exception):
            options = list(itertools.islice(self.options(limit), 10**5))
        taken = _STEPS_PER_MOVE * side**self.width * (4 + (len(options) or side) // 2)
        has_sums = question == MISERE_WINS and any(len(option) > 1 for option in options)
        if taken > steps or (has_sums and side > _MOST_IN_MISERE_SUMS):
            raise OutOfSteps
        self.knows_what_exists = question == VALUE
        # What the last box has found is kept, so only the new part counts.
        if question == VALUE:
            return self.ruleset.table(limit), taken // 3
        box = np.zeros([side] * self.width, np.int8)
        box[tuple(self.ruleset.lost(limit, question == MISERE_WINS).reshape(-1, self.width).T)] = 1
        return box, taken // 3
