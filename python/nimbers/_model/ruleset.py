"""What every ruleset offers."""

import abc
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nimbers._base.checks import integer
from nimbers._base.task import Task
from nimbers._base.text import listing, quote
from nimbers._model.heaps import Heaps, Option
from nimbers._model.period import NoPeriod, Period
from nimbers._model.position import Position, nim_sum

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Ruleset(abc.ABC):
    """How one may move. Call it with heaps to get a position."""

    def __call__(self, *heaps: Any) -> Heaps:
        """The position with these heaps. For a user's ruleset, they are states."""
        return Heaps(self, self._heaps(heaps))

    def table(self, limit: SupportsIndex) -> NDArray[np.int32]:
        """A new array of the values of heaps 0 to `limit`, both included."""
        count = integer(limit, "limit") + 1
        with Task(f"{quote(self)}.table({quote(count - 1)})", "heaps") as task:
            task.afford(4 * count)
            return self._table(count, task)

    def period(self, limit: SupportsIndex = 2**20) -> Period | NoPeriod:
        """The least period, if the first `limit` heaps prove it; else a falsy `NoPeriod`."""
        return self._period(integer(limit, "limit"))

    def row(
        self, cells: SupportsIndex | str, counter: str = "I", *, gone: Iterable[SupportsIndex] = ()
    ) -> Position:
        """An octal game on a row of cells. Other rulesets refuse."""
        raise TypeError(f"only an Octal game has rows; play {quote(self)} as in {quote(self)}(5)")

    def plot(self, limit: SupportsIndex, ax: "Axes | None" = None) -> "Axes":
        """Plot the values of heaps 0 to `limit`. It needs Matplotlib, from the extra `notebook`."""
        from nimbers.display import _plot

        return _plot.plot(self, integer(limit, "limit"), ax)

    @abc.abstractmethod
    def _table(self, count: int, task: Task) -> NDArray[np.int32]: ...

    def _period(self, limit: int) -> Period | NoPeriod:
        return NoPeriod(0, "no theorem")

    @abc.abstractmethod
    def _value(self, heap: Any) -> int: ...

    def _values(self, heaps: Iterable[Any]) -> list[int]:
        return list(map(self._value, heaps))

    def _heaps(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(given) == 1 and isinstance(given[0], list | tuple | range):
            raise TypeError(f"give each heap as an argument of its own: {quote(self)}(*heaps)")
        return tuple(filter(None, (integer(heap, "a heap") for heap in given)))

    @abc.abstractmethod
    def _options(self, heap: Any) -> Iterator[Option]:
        """What each move leaves in place of the heap."""

    def _options_with_value(self, heap: Any, value: int) -> Iterator[Option]:
        return (left for left in self._options(heap) if nim_sum(self._values(left)) == value)

    def _allows(self, heap: Any, left: Option) -> bool:
        """Whether a move leaves these heaps, which are in ascending order."""
        return left in self._options(heap)

    def _name_of(self, heap: Any) -> str:
        return f"heap of {quote(heap)}"

    def _stalling_option(self, heap: Any) -> Option | None:
        """An option that keeps the game going. The first one takes least."""
        return next(self._options(heap), None)

    def _size(self, heap: Any) -> int:
        """Roughly how much play the heap has in it."""
        return int(heap)

    def _describe(self, heap: Any, left: Option) -> str:
        taken, parts = heap - sum(left), listing([quote(part) for part in left], "and")
        if not left:
            return f"take the whole heap of {quote(heap)}"
        if not taken:
            return f"split the heap of {quote(heap)} into {parts}"
        return f"take {quote(taken)} from the heap of {quote(heap)}, leaving {parts}"
