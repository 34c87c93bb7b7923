"""What every ruleset offers."""

import abc
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nimbers._checks import integer
from nimbers._period import NoPeriod, Period
from nimbers._task import Task
from nimbers._text import quote


class Ruleset(abc.ABC):
    """How one may move. Call it with heaps to get a position."""

    def table(self, limit: SupportsIndex) -> NDArray[np.int32]:
        """A new array of the values of heaps 0 to `limit`, both included."""
        count = integer(limit, "limit") + 1
        with Task(f"{quote(self)}.table({quote(count - 1)})", "heaps") as task:
            task.afford(4 * count)
            return self._table(count, task)

    def period(self, limit: SupportsIndex = 2**20) -> Period | NoPeriod:
        """The least period, if the first `limit` heaps prove it; else a falsy `NoPeriod`."""
        return self._period(integer(limit, "limit"))

    @abc.abstractmethod
    def _table(self, count: int, task: Task) -> NDArray[np.int32]: ...

    def _period(self, limit: int) -> Period | NoPeriod:
        return NoPeriod(0, "no theorem")

    @abc.abstractmethod
    def _value(self, heap: Any) -> int: ...
