"""The search for an arithmetic period: one whose values rise by a saltus in each round."""

import abc
import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.runtime.task import Task
from nimbers._games.heaps.tabled import Purpose, Tabled
from nimbers._model.period import Period

_FIRST_SEARCH = 64
# The least and the most work for one proof. The most takes a few seconds.
_FIRST_STEPS, _PROOF_STEPS = 10**5, 10**9
# The table, its copy, the differences of its values, and the search among those.
_BYTES_PER_HEAP = 20


class Guess(NamedTuple):
    preperiod: int
    length: int
    saltus: int


class ArithmeticRules(Tabled[_core.CodeTable]):
    """As the table grows, a period is guessed from it, and the game tries to prove the guess."""

    def __init__(self, core_rules: _core.Rules, reach: int) -> None:
        super().__init__(core_rules, _core.CodeTable)
        self.reach = reach
        self.next_search = min(max(_FIRST_SEARCH, 2 * reach), sys.maxsize)

    @abc.abstractmethod
    def prove(self, guess: Guess, values: NDArray[np.int32], steps: int, task: Task) -> int | None:
        """How many heaps prove a guess that fits these values.

        None if the guess is false, or if its proof needs more values or more steps of work.
        """

    def compute(
        self, table: _core.CodeTable, count: int, purpose: Purpose, task: Task
    ) -> Period | None:
        if purpose == "value" and (size := _BYTES_PER_HEAP * (count - 1)) > task.max_memory:
            # No table can reach this heap, so only a period can give its value.
            if result := self.period(self.period_limit):
                return result
            raise _core.LimitError(
                f"{result} To look further, keep the ruleset in a variable, call its "
                f"period(limit=…), and ask it again. Without a period, {task.over_budget(size)}"
            )
        period = self.advance(table, count, task)
        if period is None and purpose == "period":
            return self._search(table.values(count, task), _PROOF_STEPS, task)
        return period

    def extend(self, table: _core.CodeTable, end: int, count: int, task: Task) -> None:
        task.afford(_BYTES_PER_HEAP * end)
        table.extend(end, task)

    def search(self, table: _core.CodeTable, task: Task) -> Period | None:
        end = self.next_search
        # Many guesses are false, so a proof gets no more work than the table has had.
        steps = min(_FIRST_STEPS + end**2 // 8, _PROOF_STEPS)
        period = self._search(table.values(end, task), steps, task)
        self.next_search = end + end // 4
        return period

    def _search(self, values: NDArray[np.int32], steps: int, task: Task) -> Period | None:
        # The values repeat with a saltus exactly where their differences repeat.
        if found := _core.guess_repeat(np.diff(values).view(np.uint32), task):
            start, length = found
            saltus = int(values[start + length] - values[start])
            guess = Guess(start, length, saltus)
            if saltus >= 0 and (read := self.prove(guess, values, steps, task)):
                read = max(read, start + max(start, 2 * length) + 1)
                return Period(length, start, saltus, True, values[: start + length].copy(), read)
        return None
