"""The Walsh transform of how many sizes have each value."""

import abc
import collections
import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._analysis.counting.sizes import (
    BYTES_PER_OBJECT,
    Sizes,
    Weights,
    as_array,
    as_list,
    how_many,
    whole_array,
)
from nimbers._base.runtime.task import Task
from nimbers._model.period import Period, first_values
from nimbers._model.rules import Rules

# How often each number occurs in the transform. The largest is the number of sizes.
Spectrum = dict[int, int]
# An entry, and the copies that counting the entries makes.
_BYTES_PER_ENTRY = 24
# Huge weights go through the core a piece at a time, so that no sum overflows there.
_PIECE_BITS = 30


class HasNoTable(Rules):
    """Rules for which the numbers between some sizes need not be states."""

    @abc.abstractmethod
    def finite_values(self, sizes: Sequence[int], task: Task) -> NDArray[Any]:
        """The values of these states. A sum is never lost with one that has none, so those go."""


def of_heaps(rules: Rules, sizes: Sizes, task: Task, weights: Weights = None) -> Spectrum:
    """The spectrum of the heaps of these sizes. There is at least one."""
    if isinstance(rules, HasNoTable):
        return _of_states(rules, sizes, task, weights)
    count = int(sizes[-1]) + 1
    if period := rules.period_for(count):
        return by_period(period, sizes, task, weights)
    # A table is the quicker way, unless the sizes are few and far between.
    if count > 64 * how_many(sizes):
        return of_values(whole_array(rules.values(as_list(sizes, task))), task, weights)
    heaps = as_array(sizes, task)
    task.afford(4 * count)
    return of_values(rules.table(count, task)[heaps], task, weights)


def _of_states(rules: HasNoTable, sizes: Sizes, task: Task, weights: Weights) -> Spectrum:
    if weights is None:
        return of_values(rules.finite_values(as_list(sizes, task), task), task)
    # Some sizes may go, so those of one weight are asked for together.
    alike = collections.defaultdict(list)
    for size, weight in zip(as_list(sizes, task), weights.tolist(), strict=True):
        alike[weight].append(size)
    found = {weight: rules.finite_values(some, task).tolist() for weight, some in alike.items()}
    values = [value for some in found.values() for value in some]
    kept = [weight for weight, some in found.items() for _ in some]
    return of_values(whole_array(values), task, whole_array(kept))


def of_values(values: NDArray[Any], task: Task, weights: Weights = None) -> Spectrum:
    """The spectrum of sizes with these values. Each stands for one size, or for its weight."""
    labels, length = _narrowed(values, task)
    task.afford((_BYTES_PER_ENTRY if weights is None else BYTES_PER_OBJECT) * length)
    entries: NDArray[Any]
    if weights is None:
        entries = np.bincount(labels, minlength=length).astype(np.int64, copy=False)
        _core.walsh_transform(entries, task)
    else:
        entries = np.zeros(length, object)
        for shift in range(0, int(weights.max(initial=0)).bit_length(), _PIECE_BITS):
            piece = np.zeros(length, np.int64)
            np.add.at(piece, labels, ((weights >> shift) % 2**_PIECE_BITS).astype(np.int64))
            _core.walsh_transform(piece, task)
            entries += piece.astype(object) << shift
    numbers, times = np.unique(entries, return_counts=True)
    return dict(zip(numbers.tolist(), times.tolist(), strict=True))


def _narrowed(values: NDArray[Any], task: Task) -> tuple[NDArray[np.intp], int]:
    """Labels whose XORs are 0 just where those of the values are, and a power of two above them."""
    length = 1 << int(values.max(initial=0)).bit_length()
    if length <= 4 * len(values):
        return values.astype(np.intp, copy=False), length
    # Gaussian elimination: a label is the coordinates of a value in a basis.
    rest, labels, length = values.copy(), np.zeros(len(values), np.intp), 1
    while pivot := int(rest.max(initial=0)):
        task.afford(_BYTES_PER_ENTRY * 2 * length)
        has_top_bit = rest >= 1 << (pivot.bit_length() - 1)
        rest[has_top_bit] ^= pivot
        labels[has_top_bit] += length
        length *= 2
    return labels, length


def by_period(period: Period, sizes: Sizes, task: Task, weights: Weights = None) -> Spectrum:
    start, length = period.preperiod, period.length
    if isinstance(sizes, range) and (start, length, period.saltus, sizes.step) == (0, 1, 1, 1):
        return _of_interval(period.value(sizes[0]), period.value(sizes[-1]) + 1)
    if isinstance(sizes, range) and not period.saltus:
        early = how_many(range(sizes.start, min(start, sizes.stop), sizes.step))
        cycle = length // math.gcd(length, sizes.step)
        rounds, rest = divmod(how_many(sizes) - early, cycle)
        if rounds > 1:
            task.afford(BYTES_PER_OBJECT * (early + cycle))
            times = [1] * early + [rounds + 1] * rest + [rounds] * (cycle - rest)
            values = _values(period, as_array(sizes[: early + cycle], task), task)
            return of_values(values, task, np.array(times, object))
    return of_values(_values(period, as_array(sizes, task), task), task, weights)


def _values(period: Period, heaps: NDArray[Any], task: Task) -> NDArray[Any]:
    if int(heaps[-1]) * period.saltus >= 2**62:
        task.afford(3 * BYTES_PER_OBJECT * len(heaps))
        heaps = heaps.astype(object)
    rounds = np.maximum(heaps - period.preperiod, 0) // period.length
    values: NDArray[Any] = first_values(period)[(heaps - rounds * period.length).astype(np.intp)]
    return values + rounds * period.saltus if period.saltus else values


def _of_interval(start: int, stop: int) -> Spectrum:
    """The spectrum of the values in `range(start, stop)`, without listing them."""
    bits = stop.bit_length()
    spectrum = collections.Counter({stop - start: 1})
    for lowest in range(bits):
        # The indexes with this lowest bit. Whole blocks cancel, and leave a part at each end.
        block, indexes = 2 << lowest, 1 << (bits - lowest - 1)
        (a, a_part), (b, b_part) = divmod(start, block), divmod(stop, block)
        a_sum, b_sum = min(a_part, block - a_part), min(b_part, block - b_part)
        signs = [
            (x, y)
            for x, y in itertools.product((1, -1), repeat=2)
            if (a or x == 1) and (b or y == 1) and (a != b or x == y)
        ]
        for x, y in signs:
            spectrum[y * b_sum - x * a_sum] += indexes // len(signs)
    return spectrum
