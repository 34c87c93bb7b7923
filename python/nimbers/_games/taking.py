"""The moves of games in which a digit says, for each amount that is taken, what may be left.

The core lists the moves of small heaps, to fill tables. They are listed here as well because
a position's heaps are Python integers, of any size.
"""

import abc
import itertools
from collections.abc import Iterator

from nimbers._base.text import label, listing
from nimbers._model.rules import Option, Rules

# The bits of a digit: a move may leave no heap, one heap or two heaps.
NONE, ONE, TWO = 1, 2, 4


class Taking(Rules):
    @abc.abstractmethod
    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        """Each amount that may be taken from the heap, in ascending order, and its digit."""

    def half(self, total: int) -> int:
        """The largest that the smaller part may be, when this many counters are split."""
        return total // 2

    def options(self, heap: int) -> Iterator[Option]:
        for taken, digit in self.takes(heap):
            yield from self._options_leaving(heap - taken, digit)

    def _options_leaving(self, left: int, digit: int) -> Iterator[Option]:
        if digit & (ONE if left else NONE):
            yield (left,) if left else ()
        if digit & TWO:
            yield from ((a, left - a) for a in range(1, self.half(left) + 1))

    def options_taking(self, heap: int, amount: int) -> Iterator[Option]:
        return self._options_leaving(heap - amount, dict(self.takes(heap)).get(amount, 0))

    def allowed(self, heap: int) -> str:
        whole, splitting = [], []
        for taken, digit in self.takes(heap):
            if any(True for _ in self._options_leaving(heap - taken, digit & (NONE | ONE))):
                whole.append(label(taken))
            if digit & TWO and self.half(heap - taken) > 0:
                splitting.append(label(taken))
        ways = [f"take {listing(whole, 'or')}"] if whole else []
        if splitting:
            parts = "two heaps" if self.half(2) else "two unequal heaps"
            ways.append(f"take {listing(splitting, 'or')} and split the rest into {parts}")
        return f"you may {', or '.join(ways)}" if ways else "there is no move"

    def options_with_value(self, heap: int, value: int) -> Iterator[Option]:
        for taken, digit in self.takes(heap):
            left = heap - taken
            if digit & (ONE if left else NONE) and self.value(left) == value:
                yield (left,) if left else ()
            if digit & TWO:
                smaller = itertools.takewhile(self.half(left).__ge__, self.splits(left, value))
                yield from ((a, left - a) for a in smaller)

    def allows(self, heap: int, left: Option) -> bool:
        digit = dict(self.takes(heap)).get(heap - sum(left), 0)
        if len(left) == 2 and left[0] > self.half(sum(left)):
            return False
        return bool(digit >> len(left) & 1)
