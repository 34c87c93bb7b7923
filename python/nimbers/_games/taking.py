"""The moves of games in which a digit says, for each amount that is taken, what may be left.

The core lists the moves of small heaps, to fill tables. They are listed here as well because
a position's heaps are Python integers, of any size.
"""

import abc
import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from nimbers._base.task import Task
from nimbers._base.text import label, listing, quote
from nimbers._model.rules import Option, Rules

# The bits of a digit: a move may leave no heap, one heap, two or three.
NONE, ONE, TWO, THREE = 1, 2, 4, 8
_SPARE = 40


class Taking(Rules):
    # The last amount with a digit of its own. Later ones are 0, or repeat.
    reach: int

    @abc.abstractmethod
    def digit(self, taken: int) -> int:
        """The digit of any integer. It is 0 for an amount that may not be taken."""

    @abc.abstractmethod
    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        """Each amount that may be taken from the heap, in ascending order, and its digit."""

    @abc.abstractmethod
    def value(self, heap: int) -> int: ...

    def values(self, heaps: Sequence[int]) -> list[int]:
        return list(map(self.value, heaps))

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
        if digit & THREE:
            for a in range(1, left // 3 + 1):
                yield from ((a, b, left - a - b) for b in range(a, (left - a) // 2 + 1))

    def options_taking(self, heap: int, amount: int) -> Iterator[Option]:
        return self._options_leaving(heap - amount, self.digit(amount) if amount <= heap else 0)

    def allowed(self, heap: int) -> str:
        amounts: dict[str, list[str]] = {"": []}
        for taken, digit in self.takes(heap):
            for bits, parts in (NONE | ONE, ""), (TWO, "two"), (THREE, "three"):
                if any(True for _ in self._options_leaving(heap - taken, digit & bits)):
                    amounts.setdefault(parts, []).append(label(taken))
        heaps = "heaps" if self.half(2) else "unequal heaps"
        ways = [
            f"take {listing(some, 'or')}" + (parts and f" and split the rest into {parts} {heaps}")
            for parts, some in amounts.items()
            if some
        ]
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
        digit = self.digit(heap - sum(left))
        if len(left) == 2 and left[0] > self.half(sum(left)):
            return False
        return bool(digit >> len(left) & 1)

    def may_end_at_once(self, heap: int) -> bool:
        # With a finite code that splits, a heap with no move is at most 2 more than the reach.
        # A repeating code has too many moves to try.
        return heap <= 4 * self.reach + _SPARE

    def splits(self, total: int, value: int) -> Iterator[int]:
        """In order, each `a` for which the two heaps `a` and `total - a` add up to `value`."""
        if total >= 2 and value < 2**31:
            with Task(f"the moves of heap {total} of {quote(self)}", "heaps") as task:
                values = self.table(total, task)[1:]
            yield from map(int, np.flatnonzero(values ^ values[::-1] == value) + 1)
