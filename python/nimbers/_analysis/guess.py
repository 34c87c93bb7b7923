"""Find the pattern in any sequence, with no proof that it goes on."""

import operator
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.iterables import collect_plain
from nimbers._base.task import Task
from nimbers._base.text import quote
from nimbers._model.period import NoPeriod, Period

_BYTES_PER_VALUE = 24


def guess_period(values: Iterable[Hashable]) -> Period | NoPeriod:
    """The simplest pattern that goes round twice and covers at least the last half of `values`.

    For integers, the pattern may rise by a constant each round.

    >>> guess_period([0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11])
    <Period 4 from heap 1, with saltus 4, a guess from 13 values, with 1 exception>
    """
    array = _as_array(values)
    with Task("the guess", "values") as task:
        task.afford(len(array) * _BYTES_PER_VALUE)
        found = [_core.guess_repeat(_labels(array), task)]
        rises = len(array) > 0 and isinstance(array.item(0), int) and _all_integers(array)
        if rises:
            wide = array.astype(np.int64) if array.dtype == np.int32 else array
            found.append(_core.guess_repeat(_labels(np.diff(wide)), task))
    if not any(found):
        return NoPeriod(len(array), "no pattern")
    preperiod, length = min(filter(None, found), key=sum)
    saltus = array.item(preperiod + length) - array.item(preperiod) if rises else 0
    return Period(length, preperiod, saltus, False, array[: preperiod + length].copy(), len(array))


def _all_integers(array: NDArray[Any]) -> bool:
    return array.dtype == np.int32 or all(isinstance(value, int) for value in array)


def _as_array(values: Iterable[Hashable]) -> NDArray[Any]:
    """32-bit integers where the values allow, else Python objects."""
    if isinstance(values, np.ndarray) and values.ndim == 1 and values.dtype == np.int32:
        return values
    if isinstance(values, set | frozenset | dict):
        raise TypeError(f"values must be a sequence, such as a list, not {quote(values)}")
    items = collect_plain(values, "values")
    try:
        items = list(map(operator.index, items))
    except TypeError:
        return np.fromiter(items, object)
    small = max(map(abs, items), default=0) < 2**31
    return np.fromiter(items, np.int32 if small else object)


def _labels(array: NDArray[Any]) -> NDArray[np.uint32]:
    """Numbers that are equal exactly where the values are."""
    if array.dtype != object and (len(array) == 0 or int(array.max()) - int(array.min()) < 2**32):
        return array.astype(np.uint32)
    labels: dict[Hashable, int] = {}
    try:
        return np.fromiter((labels.setdefault(item, len(labels)) for item in array), np.uint32)
    except TypeError as error:
        raise TypeError(f"values must be numbers or other hashable items: {error}") from None
