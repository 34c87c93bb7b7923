"""Rulesets whose values come from a table of the core, which each keeps and extends."""

import sys
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._guarded import Guarded
from nimbers._period import NoPeriod, Period
from nimbers._ruleset import Ruleset
from nimbers._task import Task
from nimbers._text import quote


class Tabled(Ruleset):
    def __init__(self, new_table: Callable[[], _core.Table]) -> None:
        self._store = Guarded(new_table)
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
