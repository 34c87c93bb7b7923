"""Heap games that keep a table of values in the core, and extend it until a period is proven."""

import abc
import sys
import time
from collections.abc import Callable, Iterator
from typing import Generic, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.runtime import options
from nimbers._base.runtime.fork_safe import ForkSafe
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote
from nimbers._games.heaps import cache
from nimbers._games.heaps.take_and_break import TakeAndBreak
from nimbers._model.period import NoPeriod, Period, evidence, first_values, value_at

Table = TypeVar("Table", _core.Table, _core.CodeTable)
# Why a table grows: for its last value, for all its values, or to prove a period.
Purpose = Literal["value", "table", "period"]
# A stretch of a table doubles while it takes less than this, and halves if it takes four times it.
_STRETCH_SECONDS = 0.5
# The least that a heap of a growing table takes: its value, and scratch space.
_BYTES_PER_HEAP = 8


class Tabled(TakeAndBreak, Generic[Table]):
    """Values come from the table until a period is proven, and from the period after that."""

    is_cached = True
    # The length of table at which the next search for a period is due.
    next_search: int
    # No proof can be complete with fewer heaps.
    no_proof_before = 0

    def __init__(self, core_rules: _core.Rules, new_table: Callable[[_core.Rules], Table]) -> None:
        self.core_rules = core_rules
        self.store: ForkSafe[Table] = ForkSafe(lambda: new_table(core_rules))
        self.proven: Period | None = None
        self._file: cache.CacheFile | None = None

    @abc.abstractmethod
    def compute(self, table: Table, count: int, purpose: Purpose, task: Task) -> Period | None:
        """Extend the table to `count` heaps, or until it proves a period, which is returned."""

    @abc.abstractmethod
    def extend(self, table: Table, end: int, count: int, task: Task) -> None:
        """Compute until the table has `end` heaps, on the way to `count`."""

    @abc.abstractmethod
    def search(self, table: Table, task: Task) -> Period | None:
        """Try to prove a period, and else set `next_search`.

        Searches must be spaced out, so that together they take linear time.
        """

    def advance(
        self, table: Table, count: int, task: Task, *, only_to_prove: bool = False
    ) -> Period | None:
        """Extend the table and search it in turn, until it has `count` heaps or proves a period."""
        # Values from the cache may be enough, and yet be due for a search.
        while len(table) < count or self.next_search <= count:
            if only_to_prove and self.no_proof_before > count:
                break
            end = min(count, self.next_search)
            self.list_amounts(table, end, task)
            self.extend(table, end, count, task)
            if end == self.next_search and (period := self.search(table, task)):
                return period
        return None

    def list_amounts(self, table: Table, count: int, task: Task) -> None:
        """Gives the table the amounts that its first `count` heaps need."""
        if (rules := self.core_rules_below(count, task)) is not self.core_rules:
            table.adopt(rules)

    def _grow(self, table: Table, count: int, purpose: Purpose, task: Task) -> None:
        """Every table grows here, and nowhere else."""
        if self.proven is not None:
            return
        file = self._cache_file(table)
        if file is None:
            self.proven = self.compute(table, count, purpose, task)
            return
        seconds = cache.SECONDS_PER_WRITE
        while True:
            gap_end = self._take_up(table, count, task)
            known, started = len(table), time.monotonic()
            try:
                with task.pausing_after(seconds):
                    if gap_end is None:
                        self.proven = self.compute(table, count, purpose, task)
                        return
                    self.proven = self.compute(table, gap_end, "table", task)
            finally:
                file.save(*self._finished(table), time.monotonic() - started)
            if self.proven is not None:
                return
            if len(table) == known:
                # A step that a pause undoes, such as a search, must get the time to finish.
                seconds *= 2

    def _cache_file(self, table: Table) -> cache.CacheFile | None:
        folder = options.current().cache
        if folder is None or not self.is_cached:
            return None
        if self._file is None or self._file.folder != folder or self._file.table is not table:
            self._file = cache.CacheFile(folder, self.core_rules, table)
        return self._file

    def _take_up(self, table: Table, count: int, task: Task) -> int | None:
        """Takes up what the cache and the budget allow. Returns the end of a gap that stops it."""
        most = min(count, task.max_memory // _BYTES_PER_HEAP)
        file = self._cache_file(table)
        return end if file and (end := file.take_up(most, task)) < most else None

    def _finished(self, table: Table) -> tuple[int, Callable[[int, int], NDArray[np.int32]]]:
        """How many values the cache should hold, and a function that gives a stretch of them."""
        period = self.proven
        if period is None or period.saltus or evidence(period) <= len(table):
            return len(table), table.between

        # A proof cuts the table short, but the next process needs all the heaps that it read.
        def unrolled(first: int, end: int) -> NDArray[np.int32]:
            heaps = np.arange(first, end)
            rounds = np.maximum(heaps - period.preperiod, 0) // period.length
            values: NDArray[np.int32] = first_values(period)[heaps - rounds * period.length]
            return values

        return evidence(period), unrolled

    def value(self, heap: int) -> int:
        if self.proven is None:
            with self.store.use() as table:
                if heap >= len(table):
                    with Task(f"heap {quote(heap)} of {quote(self)}", "heaps") as task:
                        self._grow(table, heap + 1, "value", task)
                if self.proven is None:
                    return table.value(heap)
        value: int = value_at(self.proven, heap)
        return value

    def table(self, count: int, task: Task) -> NDArray[np.int32]:
        task.afford(4 * count)
        with self.store.use() as table:
            self._grow(table, count, "table", task)
            if self.proven is None:
                return table.values(count, task)
        first, length, saltus = first_values(self.proven), self.proven.length, self.proven.saltus
        rounds = (count - self.proven.preperiod) // length + 1
        if saltus and int(first.max()) + rounds * saltus >= 2**31:
            raise ValueError(f"the values of {task.what} do not fit a table of int32")
        return _core.unroll(first, length, saltus, count, task)

    def stretches(self, count: int, what: str) -> Iterator[NDArray[np.int32]]:
        """The values of `table`, in pieces that take about a second each."""
        done, step = 0, 256
        # Past the budget only a period helps, and `table` finds one or refuses before any piece.
        is_affordable = _BYTES_PER_HEAP * count <= options.current().max_memory
        while is_affordable and done < count and self.proven is None:
            with Task(what, "heaps") as task, self.store.use() as table:
                self._take_up(table, count, task)
                end = min(count, len(table) + step)
                started = time.monotonic()
                self._grow(table, end, "table", task)
                seconds = time.monotonic() - started
                if self.proven is not None:
                    break
                values = table.between(done, end)
            yield values
            done = end
            if seconds < _STRETCH_SECONDS:
                step *= 2
            elif seconds > 4 * _STRETCH_SECONDS:
                step = step // 2 + 1
        if done < count:
            with Task(what, "heaps") as task:
                values = self.table(count, task)
            yield values[done:]

    def period(self, limit: int) -> Period | NoPeriod:
        if self.proven is None:
            with Task(f"the period of {quote(self)}", "heaps") as task, self.store.use() as table:
                self._grow(table, min(limit, sys.maxsize), "period", task)
        if self.proven is not None and evidence(self.proven) <= limit:
            return self.proven
        return self.no_period(limit)

    def no_period(self, limit: int) -> NoPeriod:
        """Why the first `limit` heaps prove no period."""
        return NoPeriod(limit, "no proof")

    def period_for(self, count: int) -> Period | None:
        self.value(count - 1)
        return self.proven
