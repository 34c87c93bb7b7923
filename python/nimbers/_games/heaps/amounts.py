"""The amounts of a subtraction game. A long progression stays a `range`, however long it is."""

import bisect
import sys
from collections.abc import Callable, Sequence
from typing import Any

from nimbers import _core
from nimbers._base.checks import integer
from nimbers._base.progressions import LONG, as_range
from nimbers._base.runtime.task import Task
from nimbers._base.text import label, listing

# Positive and ascending. Equal sets have the same form, so this serves as a key.
Amounts = tuple[int, ...] | range

# A range with more amounts than this is *huge*: it is listed only as far as a question needs.
_MOST_LISTED = 10**6
# An amount as Python hands it over, and as the core lists it.
_BYTES_PER_AMOUNT = 56


def read_amounts(given: Sequence[Any]) -> Amounts:
    if isinstance(given, range) and given[LONG:]:
        ascending = given if given.step > 0 else given[::-1]
        return range(integer(ascending[0], "an amount", 1), ascending[-1] + 1, ascending.step)
    numbers = tuple(sorted({integer(amount, "an amount", 1) for amount in given}))
    return as_range(numbers) or numbers


def is_huge(amounts: object) -> bool:
    # `len` fails on the longest ranges.
    return isinstance(amounts, range) and bool(amounts[_MOST_LISTED:])


def count_below(amounts: Amounts, end: int) -> int:
    if isinstance(amounts, range):
        return max(0, -((amounts.start - min(end, amounts.stop)) // amounts.step))
    return bisect.bisect_left(amounts, end)


def between(amounts: Amounts, first: int, end: int) -> Amounts:
    return amounts[count_below(amounts, first) : count_below(amounts, end)]


def in_words(amounts: Amounts) -> str:
    """As in "1, 3 or 4"."""
    if is_huge(amounts):
        return f"{', '.join(map(label, amounts[:3]))}, …, {label(amounts[-1])}"
    return listing(list(map(label, amounts)), "or")


class Listed:
    """The core's rules for some amounts."""

    def __init__(self, amounts: Amounts, make: Callable[[Sequence[int]], _core.Rules]) -> None:
        self._amounts, self._make = amounts, make
        # Right for every heap, unless the range is huge.
        self.at_first = self._with(() if is_huge(amounts) else amounts[:-1])

    def below(self, count: int, task: Task) -> _core.Rules:
        """Rules that are right for the heaps below `count`."""
        if not is_huge(self._amounts):
            return self.at_first
        # Rounding up lets questions about nearby heaps share what the misère solver has learnt.
        some = between(self._amounts[:-1], 0, 1 << (count - 1).bit_length())
        task.afford(_BYTES_PER_AMOUNT * count_below(some, self._amounts[-1]))
        return self._with(some)

    def _with(self, some: Amounts) -> _core.Rules:
        # The last amount is always there, so that no period is proven from too few heaps.
        last = self._amounts[-1:]
        # No table reaches the cap, so a larger amount acts just like it.
        capped = [sys.maxsize] if last and last[0] >= sys.maxsize else last
        return self._make([*between(some, 0, sys.maxsize), *capped])
