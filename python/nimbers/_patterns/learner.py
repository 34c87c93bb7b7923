"""Guesses an automaton from the answers in a box. A guess needs no proof here, so hashes will do.

A box holds values, or else 1 for each lost state. -1 stands for a state that does not exist.
"""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._core import Automaton
from nimbers._families.expressions import apply, entry
from nimbers._patterns.logic import Logic
from nimbers._patterns.numerals import Decider, Numerals
from nimbers._patterns.proof import VALUE_TRACK

_MAX_TRANSITIONS, _MAX_PERIODIC_TRANSITIONS = 60_000, 1 << 22
_MAX_VALUES = 64
# A period must be seen this often, in the part of the box after it starts.
_ROUNDS = 2.5
Box = NDArray[Any]


def _mixed(numbers: NDArray[Any]) -> NDArray[np.uint64]:
    """Numbers that look random, and whose sums serve as hashes of sets."""
    mixed: NDArray[np.uint64] = (numbers.astype(np.uint64) + np.uint64(1)) * np.uint64(
        0x9E3779B97F4A7C15
    )
    mixed ^= mixed >> np.uint64(29)
    return mixed * (mixed | np.uint64(1))


def by_prefixes(box: Box, has_values: bool, numerals: Numerals, digits: int) -> Decider | None:
    """Merges each prefix with the first earlier one that agrees on every suffix in the box.

    A word is held as the number that its letters write, so leading zeros make no difference.
    """
    side = len(box)
    columns = list(np.nonzero((box >= 0) & (box < side) if has_values else box == 1))
    columns += [box[tuple(columns)]] if has_values else []
    letters = numerals.base ** len(columns)
    words = np.zeros(len(columns[0]), np.int64)
    for column in numerals.columns(columns, side - 1):
        words = words * letters + column
    words.sort()
    # For each length of suffix: the prefixes of accepted words, and a hash of each one's suffixes.
    levels = []
    for length in range(digits):
        prefixes, suffixes = np.divmod(words, letters**length)
        firsts = np.flatnonzero(np.diff(prefixes, prepend=-1))
        sums = np.add.reduceat(_mixed(suffixes), firsts) if len(words) else _mixed(words)
        levels.append((np.append(prefixes[firsts], 2**63 - 1), np.append(sums, np.uint64(0))))

    def futures(prefixes: NDArray[Any], depth: int) -> list[tuple[int, ...]]:
        """For each prefix of this many letters, the hashes of all the suffixes that fit the box."""
        hashes = []
        for known, sums in levels[: digits - depth + 1]:
            places = np.searchsorted(known, prefixes)
            hashes.append((sums[places] * (known[places] == prefixes)).tolist())
        return list(zip(*hashes, strict=True))

    states: list[tuple[int, int, bool]] = []
    numbers: dict[tuple[int, ...], int] = {}

    def number_of(prefix: int, depth: int, future: tuple[int, ...]) -> int:
        if future not in numbers:
            for end in range(1, len(future) + 1):
                numbers.setdefault(future[:end], len(states))
            states.append((prefix, depth, future[0] != 0))
        return numbers[future]

    number_of(0, 0, futures(np.zeros(1, np.int64), 0)[0])
    rows = []
    for prefix, depth, _ in states:
        if depth == digits or len(states) * letters > _MAX_TRANSITIONS:
            return None
        children = prefix * letters + np.arange(letters)
        pairs = zip(children.tolist(), futures(children, depth + 1), strict=True)
        rows.append([number_of(child, depth + 1, future) for child, future in pairs])
    return Decider(numerals, np.array(rows, np.uint32), np.array([state[2] for state in states]))


def repeat_of(labels: NDArray[Any]) -> tuple[int, int] | None:
    """The start and length of the period that explains a sequence with the fewest items."""
    # The borders of the reversed sequence give the period of each of its ends, by Knuth's method.
    items, borders, best = labels[::-1].tolist(), [0], None
    for end in range(1, len(items)):
        border = borders[-1]
        while border and items[end] != items[border]:
            border = borders[border - 1]
        borders.append(border + (items[end] == items[border]))
        start, length = len(items) - 1 - end, end + 1 - borders[-1]
        if end + 1 >= max(_ROUNDS * length, start) and (best is None or start + length < sum(best)):
            best = start, length
    return best


def by_periods(logic: Logic, box: Box, has_values: bool) -> Automaton | None:
    """For a box that repeats along each axis."""
    repeats = []
    for axis in range(box.ndim):
        slices = np.moveaxis(box, axis, 0).reshape(len(box), -1)
        hashes = (slices.astype(np.uint64) * _mixed(np.arange(slices.shape[1]))).sum(axis=1)
        if (repeat := repeat_of(hashes)) is None:
            return None
        repeats.append(repeat)
    first = box[tuple(slice(start + length) for start, length in repeats)]
    starts = [start for start, _ in repeats]
    return (
        periodic_values(logic, first, starts) if has_values else periodic(logic, first == 1, starts)
    )


def periodic(logic: Logic, flags: NDArray[np.bool_], starts: Sequence[int]) -> Automaton | None:
    """In binary, the set that has these flags, and repeats them on each axis from its start on."""
    if flags.size << flags.ndim > _MAX_PERIODIC_TRANSITIONS:
        return None
    columns = []
    for digits in itertools.product((0, 1), repeat=flags.ndim):
        axes = []
        for digit, start, end in zip(digits[::-1], starts, flags.shape, strict=True):
            sizes = 2 * np.arange(end) + digit
            axes.append(np.where(sizes < end, sizes, start + (sizes - start) % (end - start)))
        columns.append(np.arange(flags.size).reshape(flags.shape)[np.ix_(*axes)].reshape(-1))
    return logic.of_table(range(flags.ndim), np.stack(columns, axis=1), flags.reshape(-1))


def periodic_values(
    logic: Logic, values: Box, starts: Sequence[int], saltus: int = 0
) -> Automaton | None:
    """As `periodic`, for states with their values. With a saltus, there is one axis."""
    length = len(values) - starts[0] if saltus else 1
    # length × value − saltus × n repeats with no saltus.
    level = apply("-", apply("*", entry(VALUE_TRACK), length), apply("*", entry(0), saltus))
    levels = values.astype(np.int64) * length - (saltus * np.arange(len(values)) if saltus else 0)
    distinct, cases = np.unique(levels[values >= 0]).tolist(), []
    for one in distinct if len(distinct) <= _MAX_VALUES else ():
        if (where := periodic(logic, (levels == one) & (values >= 0), starts)) is None:
            return None
        cases.append(logic.both(where, logic.truth(apply("==", level, one))))
    return logic.any_of(cases) if cases else None


def agreements(guess: Decider, box: Box, has_values: bool) -> int:
    """How many states of the box were tried, or 0 if the guess is wrong at one of them."""
    flat, rng = box.reshape(-1), np.random.default_rng(0)
    # A few of the states show most faults at once. Lost states may be too rare to be among those.
    samples = [rng.integers(flat.size, size=500), np.flatnonzero(flat == (not has_values))[-500:]]
    samples.append(np.arange(flat.size)[:: 1 + flat.size // 2**20])
    for sample in samples:
        sample = sample[flat[sample] >= 0] if has_values else sample
        columns, labels = list(np.unravel_index(sample, box.shape)), flat[sample]
        if not (
            guess.has_each([*columns, labels])
            if has_values
            else guess.has_each(columns) == (labels == 1)
        ).all():
            return 0
    return int(np.count_nonzero(labels >= 0))
