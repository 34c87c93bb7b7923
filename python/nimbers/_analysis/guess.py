"""Find the pattern in any sequence, with no proof that it goes on."""

from collections.abc import Hashable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.task import Task
from nimbers._model.period import NoPeriod, Period

_BYTES_PER_VALUE = 24


def guess(array: NDArray[Any]) -> Period | NoPeriod:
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


def _labels(array: NDArray[Any]) -> NDArray[np.uint32]:
    """Numbers that are equal exactly where the values are."""
    if array.dtype != object and (len(array) == 0 or int(array.max()) - int(array.min()) < 2**32):
        return array.astype(np.uint32)
    labels: dict[Hashable, int] = {}
    try:
        return np.fromiter((labels.setdefault(item, len(labels)) for item in array), np.uint32)
    except TypeError as error:
        raise TypeError(f"values must be numbers or other hashable items: {error}") from None
