"""`guess_period`, which reads what it is given and looks for the pattern."""

import os
from collections.abc import Iterable
from typing import Any, SupportsIndex

from nimbers._analysis.data.sources import read
from nimbers._analysis.guess import guess
from nimbers._base.checks import integer
from nimbers._model.period import NoPeriod, Period


def guess_period(
    values: Iterable[Any] | os.PathLike[str], start: SupportsIndex | None = None
) -> Period | NoPeriod:
    """Guess the period of some values, with no proof that it goes on.

    It finds the simplest pattern that goes round twice and covers at least the last half of the
    values. For whole numbers, each round may add a constant, the *saltus*. The guess
    warns of patterns that held before and broke.

    Args:
        values: The data, in any of these forms.

            - A list, an array or any other iterable of values, which may be any hashable things.
            - Pairs of n and its value, an array of two columns, or a dict.
            - A Series or a DataFrame of one column, from pandas or polars. An index of whole
              numbers is n.
            - A DataFrame of two columns, for n and the values. Of more columns, those named `n`
              and `value` are read.
            - A string with one value for each character, such as `"WLWL"`, or the text of a file,
              such as `"0, 1, 0, 1"`.
            - A `pathlib.Path` or an open file. A file's name as a string is an error.
        start: The n of the first value. By default it comes from the data's own n, or else is 0.

    Returns:
        A `Period` that is not `proven`, or a falsy `NoPeriod`.

    Raises:
        ValueError: If n has a gap or comes twice, if a value is missing before the end, or if a
            file cannot be read as values. The message gives the place.

    >>> import nimbers as nb
    >>> guess = nb.guess_period([1, 2, 0] * 3, start=1)
    >>> guess
    <Period 3 from heap 1, a guess from 9 values, with 0 exceptions>
    >>> guess.value(300)
    0
    """
    given = None if start is None else integer(start, "start", None)
    items, own_start, where = read(values)
    return guess(items, own_start if given is None else given, where)
