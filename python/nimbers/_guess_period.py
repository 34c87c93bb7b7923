"""`guess_period`, which reads what it is given and looks for the pattern."""

import operator
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._analysis.guess import guess
from nimbers._base.iterables import collect_plain
from nimbers._base.text import quote
from nimbers._model.period import NoPeriod, Period


def guess_period(values: Iterable[Hashable]) -> Period | NoPeriod:
    """The simplest pattern that goes round twice and covers at least the last half of `values`.

    For integers, the pattern may rise by a constant each round.

    >>> guess_period([0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11])
    <Period 4 from heap 1, with saltus 4, a guess from 13 values, with 1 exception>
    """
    return guess(_as_array(values))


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
