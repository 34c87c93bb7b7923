"""Find the pattern in any sequence, with no proof that it goes on."""

import operator
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.runtime.task import Task
from nimbers._base.text import counted
from nimbers._model.period import NoPeriod, Period

_BYTES_PER_VALUE = 24
# A stretch is long if it has this many rounds, and this many values that repeat.
_LONG_ROUNDS, _LONG_VALUES = 4, 16
_Labels = NDArray[np.uint32]


def guess(items: Sequence[Any] | NDArray[Any], start: int, where: str = "") -> Period | NoPeriod:
    """The pattern of the values of the heaps from `start` on, with word of how it has fared.

    `where` says where the values stood in their file or frame.
    """
    array = _as_array(items)
    with Task("the guess", "values") as task:
        task.afford(len(array) * _BYTES_PER_VALUE)
        # Values repeat with a saltus exactly where their differences repeat.
        views = [_labels(array)]
        if len(array) > 0 and _all_integers(array):
            wide = array.astype(np.int64) if array.dtype == np.int32 else array
            views.append(_labels(np.diff(wide)))
        found = _simplest(views, 0, task)
        warning = _fate_of_first_half(views, start, task)
        if found and not warning:
            warning = _earlier_stretches(views, found, start)
    reading = f"\nRead {counted(len(array), 'value')} from {where}" if where else ""
    if found is None:
        return NoPeriod(len(array), "no pattern", (warning + reading).lstrip())
    lead, length, view = found
    saltus = array.item(lead + length) - array.item(lead) if view else 0
    record = f"It has held for {counted((len(array) - lead) // length, 'round')}. {warning}"
    record = record.rstrip() + reading
    first = array[: lead + length].copy()
    return Period(length, start + lead, saltus, False, first, len(array), start, record)


def _simplest(views: list[_Labels], unseen: int, task: Task) -> tuple[int, int, int] | None:
    """The preperiod, length and view of the best repeat, without the last `unseen` values."""
    found = [
        (*repeat, view)
        for view, labels in enumerate(views)
        if (repeat := _core.guess_repeat(labels[: max(len(labels) - unseen, 0)], task))
    ]
    return min(found, key=lambda repeat: repeat[0] + repeat[1], default=None)


def _fate_of_first_half(views: list[_Labels], start: int, task: Task) -> str:
    """A sentence, if the first half suggests a pattern that the second half breaks."""
    half = len(views[0]) // 2
    found = _simplest(views, len(views[0]) - half, task)
    if found is None:
        return ""
    lead, length, view = found
    broken = views[view][lead + length :] != views[view][lead:-length]
    if not broken.any():
        return ""
    # A difference has the place of the first of its two values.
    heap = start + lead + length + int(broken.argmax()) + view
    return (
        f"Take care: the first {counted(half, 'value')} suggested period {length}, "
        f"which fails at heap {heap}."
    )


def _earlier_stretches(views: list[_Labels], found: tuple[int, int, int], start: int) -> str:
    """A sentence, if the period that was found has held for long before, and then broken."""
    lead, length, view = found
    breaks = np.flatnonzero(views[view][length : lead + length] != views[view][:lead])
    repeats = np.diff(breaks, prepend=-1) - 1
    long = np.flatnonzero(repeats >= max((_LONG_ROUNDS - 1) * length, _LONG_VALUES))
    if not len(long):
        return ""
    end, held = int(breaks[long[-1]]), int(repeats[long[-1]])
    stretches = f"{len(long):,} long stretches" if len(long) > 1 else "a long stretch"
    return (
        f"Take care: this period held for {stretches} before, and broke. The last ran from heap "
        f"{start + end - held}, and failed at heap {start + end + length + view}."
    )


def _as_array(items: Sequence[Any] | NDArray[Any]) -> NDArray[Any]:
    """Truth values or 32-bit integers where the values allow, else Python objects."""
    if isinstance(items, np.ndarray):
        return items
    if all(isinstance(item, bool) for item in items):
        return np.array(items, bool)
    try:
        numbers = list(map(operator.index, items))
    except TypeError:
        return np.fromiter(items, object)
    small = max(map(abs, numbers), default=0) < 2**31
    return np.fromiter(numbers, np.int32 if small else object)


def _all_integers(array: NDArray[Any]) -> bool:
    return array.dtype == np.int32 or all(isinstance(value, int) for value in array)


def _labels(array: NDArray[Any]) -> _Labels:
    """Numbers that are equal exactly where the values are."""
    if array.dtype != object and (len(array) == 0 or int(array.max()) - int(array.min()) < 2**32):
        return array.astype(np.uint32)
    labels: dict[Hashable, int] = {}
    try:
        return np.fromiter((labels.setdefault(item, len(labels)) for item in array), np.uint32)
    except TypeError as error:
        raise TypeError(f"values must be numbers or other hashable items: {error}") from None
