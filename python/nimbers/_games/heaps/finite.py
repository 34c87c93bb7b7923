"""Heap games with finitely many amounts, whose periods the core proves."""

import contextlib
import sys
from collections.abc import Callable, Iterator

import numpy as np

from nimbers import _core
from nimbers._base.runtime import container
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote
from nimbers._games.heaps.goals import repeating_cuts
from nimbers._games.heaps.sieve import Outcomes, outcomes
from nimbers._games.heaps.tabled import Purpose, Tabled
from nimbers._model.lost import Lost
from nimbers._model.period import Period, first_values

# The work that one game may spend, in all, on seeking a period for heaps past the budget. A step
# is a cycle by the core's estimates, so this is a few seconds, and no clock is read.
_SEEKING_STEPS = 1e10
# For storing a heap, and for its share of the searches, each of which reads the whole table.
_STEPS_PER_HEAP = 150
# The core's tables are shorter than this.
_HEAP_BOUND = 2**31


class FiniteRules(Tabled[_core.Table]):
    """Finitely many amounts, and at most two heaps left. The core itself proves these periods."""

    def __init__(self, core_rules: _core.Rules) -> None:
        super().__init__(core_rules, _core.Table)
        self._lone_outcomes = Outcomes(np.zeros(0, np.uint8))
        self._shortest_proof = min(core_rules.heaps_needed(0, 1) or sys.maxsize, sys.maxsize)
        self.next_search = self.no_proof_before = self._shortest_proof
        self._steps_left = _SEEKING_STEPS

    def compute(
        self, table: _core.Table, count: int, purpose: Purpose, task: Task
    ) -> Period | None:
        count = min(count, sys.maxsize - 1)
        if purpose == "period":
            period = self.advance(table, count, task, only_to_prove=True)
            return period or (self.search(table, task) if self.no_proof_before <= count else None)
        known = len(table)
        try:
            if known < count:
                table.afford(count, task)
        except _core.LimitError as refusal:
            # Only a period can help. Searching until the budget is spent could take hours.
            if period := self._seek_period(table, task):
                return period
            if purpose == "table":
                raise
            advice = self._how_to_look_further(table, count - 1, task)
            raise _core.LimitError(f"{advice}. Without a period, {refusal}") from None
        period = self.advance(table, count, task)
        if period is None and purpose == "value":
            # Going ahead keeps a loop over the heaps from paying for the set-up each time.
            with contextlib.suppress(_core.LimitError):
                return self.advance(table, known + known // 16, task)
        return period

    def extend(self, table: _core.Table, end: int, count: int, task: Task) -> None:
        table.extend(end, count, task)

    def search(self, table: _core.Table, task: Task) -> Period | None:
        known = len(table)
        heaps_needed, proof = table.search(task)
        if proof is None:
            self.no_proof_before = min(heaps_needed, sys.maxsize)
            self.next_search = max(self.no_proof_before, known + known // 8)
            return None
        preperiod, length = proof
        values = table.values(preperiod + length, task)
        return Period(length, preperiod, 0, True, values, heaps_needed)

    def _seek_period(self, table: _core.Table, task: Task) -> Period | None:
        """Looks until the steps or the budget run out. A second refusal comes at once."""
        while True:
            known = len(table)
            by_memory = min(task.max_memory // table.bytes_per_heap(), _HEAP_BOUND - 1)
            most = min(known + int(self._steps_left / _STEPS_PER_HEAP), by_memory)
            if most <= known or most < self.no_proof_before:
                break
            # Heaps cost more as the table grows, so each stretch is short, and priced at its end.
            end = min(most, known + known // 8 + 1)
            self.list_amounts(table, end, task)
            cost = _STEPS_PER_HEAP + table.cost(end)
            period = self.advance(table, min(end, known + int(self._steps_left / cost)), task)
            self._steps_left = max(self._steps_left - (end - known) * cost, 0)
            if period:
                return period
        # The heaps since the last search may complete a proof.
        return self.search(table, task) if self.no_proof_before <= known <= by_memory else None

    def _how_to_look_further(self, table: _core.Table, heap: int, task: Task) -> str:
        # A power of two that is well past what is known.
        power = (2 * max(len(table), self._shortest_proof) - 1).bit_length()
        if 2**power > min(heap, _HEAP_BOUND - 1):
            return "no period is proven for this game"
        steps, size = f"call its period(limit=2**{power})", 2**power * table.bytes_per_heap()
        if size > task.max_memory:
            if not container.allows(size):
                return (
                    "no period is proven yet, and this process has too little memory "
                    "to look further"
                )
            steps = f"call nimbers.set_options(max_memory={container.budget_for(size)}), {steps}"
        # Each ruleset object has a table of its own.
        return (
            f"no period is proven yet. To look further, keep the ruleset in a variable, {steps}, "
            "and ask it again"
        )

    def splits(self, total: int, value: int) -> Iterator[int]:
        """In order, each `a` for which the two heaps `a` and `total - a` add up to `value`."""
        if total < 2 or value >= 2**31:
            return
        self.value(total)
        period = self.proven
        if period is None or total <= 2 * (period.preperiod + period.length + 1):
            yield from super().splits(total, value)
            return
        values = first_values(period)
        yield from repeating_cuts(
            total, period.preperiod, period.length, lambda a, b: values[a] ^ values[b] == value
        )

    def lost(self, count: int, task: Task) -> Lost:
        if self.may_split or self.proven:
            return super().lost(count, task)
        return self._outcomes(count, False, task).lost(count, task)

    def lost_alone(self, count: int, task: Task) -> Lost | None:
        return self._lone_outcomes.lost(count, task) if self.loses_alone(count - 1) else None

    def loses_alone(self, heap: int) -> Callable[[int], bool] | None:
        if self.may_split:
            return None
        if not self._lone_outcomes.covers(heap):
            with Task(f"misère heap {quote(heap)} of {quote(self)}", "heaps") as task:
                # Going ahead keeps a loop over the heaps from starting again each time.
                count = max(heap + 1, min(2 * len(self._lone_outcomes.won), task.max_memory // 4))
                self._lone_outcomes = self._outcomes(count, True, task)
        return self._lone_outcomes.is_lost

    def _outcomes(self, count: int, misere: bool, task: Task) -> Outcomes:
        return outcomes(self.core_rules_below(count, task), count, misere, task)
