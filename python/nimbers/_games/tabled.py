"""Rulesets whose values come from a table of the core, which each keeps and extends."""

import itertools
import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.guarded import Guarded
from nimbers._base.task import Task
from nimbers._base.text import quote
from nimbers._model.period import NoPeriod, Period
from nimbers._model.ruleset import Ruleset


class Tabled(Ruleset):
    def __init__(self, core_rules: _core.Rules) -> None:
        self._core_rules = core_rules
        self._store = Guarded(lambda: _core.Table(core_rules))
        self._proven: Period | None = None

    def _table(self, count: int, task: Task) -> NDArray[np.int32]:
        with self._store.use() as table:
            return table.values(count, task)

    def _period(self, limit: int) -> Period | NoPeriod:
        if self._proven is None:
            with Task(f"the period of {quote(self)}", "heaps") as task, self._store.use() as table:
                table.prove(min(limit, sys.maxsize), task)
                self._note_period(table, task)
        if self._proven is not None and self._proven._evidence <= limit:
            return self._proven
        return NoPeriod(limit, "no proof")

    def _note_period(self, table: _core.Table, task: Task) -> None:
        if proof := table.proven():
            preperiod, length, evidence = proof
            values = table.values(preperiod + length, task)
            self._proven = Period(length, preperiod, 0, True, values, evidence)

    def _value(self, heap: int) -> int:
        if self._proven is None:
            with self._store.use() as table:
                if heap >= len(table):
                    self._reach(table, heap)
                if heap < len(table):
                    return table.value(heap) or 0
        assert self._proven is not None
        return int(self._proven._value(heap))

    def _reach(self, table: _core.Table, heap: int) -> None:
        what = f"heap {quote(heap)} of {quote(self)}, for which no period is proven yet,"
        with Task(what, "heaps") as task:
            # Going a little further keeps a loop over heaps from paying the set-up each time.
            table.reach(min(max(heap + 1, len(table) * 17 // 16), sys.maxsize), task)
            self._note_period(table, task)

    def _splits(self, total: int, value: int) -> Iterator[int]:
        """In order, each `a` for which the two heaps `a` and `total - a` add up to `value`."""
        if total < 2 or value >= 2**31:
            return
        self._value(total)
        period = self._proven
        if period is None or total <= 2 * (period.preperiod + period.length + 1):
            values = self.table(total - 1)[1:]
            yield from map(int, np.flatnonzero(values ^ values[::-1] == value) + 1)
            return
        # Away from both ends, the answers repeat with the period.
        start, length = period.preperiod + 1, period.length
        cycle = period._values[period.preperiod :]
        small = np.append(period._values, cycle[0])[1:]
        sizes = np.arange(1, start + length)
        large = cycle[((total - period.preperiod) % length - sizes) % length]
        hits = sizes[small ^ large == value]
        near_end, repeating = hits[hits < start].tolist(), hits[hits >= start].tolist()
        yield from near_end
        for shift in range(0, total, length) if repeating else ():
            yield from (size + shift for size in repeating if size + shift <= total - start)
        yield from (total - size for size in reversed(near_end))

    def _splits_up_to(self, most: int, total: int, value: int) -> Iterator[tuple[int, int]]:
        """Those splits, as pairs, while the first part is at most `most`."""
        return (
            (a, total - a) for a in itertools.takewhile(most.__ge__, self._splits(total, value))
        )
