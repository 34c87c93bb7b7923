"""The values and their first n, from any object that `guess_period` takes."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._analysis.data import columns
from nimbers._analysis.data.columns import Place, is_blank, whole
from nimbers._analysis.data.text import read_text
from nimbers._analysis.guess import guess
from nimbers._base.decoding import text_of
from nimbers._base.iterables import collect_plain
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote
from nimbers._model.period import Period, first_values

_BYTES_PER_CHARACTER = 64
_FILE_NAME = re.compile(r".*\w\.(txt|csv|tsv|dat|out|log|json|xlsx?)", re.IGNORECASE)
_position = "position {}".format


def read(source: Any) -> tuple[list[Any] | NDArray[Any], int, str]:
    """The values, their first n, and for a file or a frame, where they stood, in words."""
    if type(source) is np.ndarray and source.ndim == 1 and source.dtype.kind in "biu":
        small = source if source.dtype == bool else source.astype(np.int32, copy=False)
        if np.array_equal(small, source):
            return small, 0, ""
    if isinstance(source, os.PathLike):
        return _from_file(Path(source).read_bytes())
    if callable(getattr(source, "read", None)):
        return _from_file(source.read())
    if isinstance(source, bytes) and re.search(rb"\d[\s,;]+\d", source) and min(source) >= 9:
        return _from_file(source)
    if isinstance(source, str):
        return _from_file(source) if _is_text(source) else (list(source.rstrip("\r\n")), 0, "")
    if hasattr(source, "to_numpy") and (hasattr(source, "columns") or hasattr(source, "name")):
        return _from_frame(source)
    if isinstance(source, Mapping) and None not in map(whole, collect_plain(source, "values")):
        keys, values = (collect_plain(part, "values") for part in (source, source.values()))
        return *_indexed(keys, values, lambda row: f"key {quote(keys[row])}"), ""
    if isinstance(source, set | frozenset | Mapping):
        wanted = "a sequence, such as a list, or a dict from each n to its value"
        raise TypeError(f"values must be {wanted}, not {quote(source)}")
    if isinstance(source, np.ndarray) and source.ndim == 2:
        if 1 in source.shape:
            return read(np.ravel(source))
        if source.shape[1] != 2:
            wanted = "one column, or the two columns n and value"
            raise TypeError(f"values must be {wanted}, not an array of shape {source.shape}")
        keys, values = (collect_plain(column, "values") for column in source.T)
        return *_indexed(keys, values, _position), ""
    return _from_items(collect_plain(source, "values"))


def _from_file(contents: str | bytes) -> tuple[list[Any], int, str]:
    with Task("the file") as task:
        task.afford(len(contents) * _BYTES_PER_CHARACTER)
        return read_text(text_of(contents))


def _is_text(text: str) -> bool:
    """Whether a string is the text of a file, and not one value for each character."""
    # A string of two marks is a pattern, even if a file happens to have that name.
    if _FILE_NAME.fullmatch(text) or (len(set(text)) > 2 and os.path.isfile(text)):
        advice = f"to read the file, pass pathlib.Path({text!r})"
        raise ValueError(f"{quote(text)} looks like the name of a file; {advice}")
    words = re.split(r"[\s,;]+", text.strip())
    # In "ab ab ab " and "# . # . ", a space is a mark like any other.
    listed = len(set(words)) > 1 or whole(words[0]) is not None
    letters = bool(re.fullmatch(r"\w(,? \w|,\w)+", text))
    return len(words) > 1 and (listed or letters) and not re.fullmatch(r" *#.*", text)


def _from_frame(data: Any) -> tuple[list[Any], int, str]:
    """From a Series or a DataFrame, of pandas or of polars."""
    is_frame = len(data.shape) == 2
    labels = list(data.columns) if is_frame else [data.name]
    if not labels:
        return [], 0, ""

    def column(at: int) -> list[Any]:
        series = data
        if is_frame:
            series = data.iloc[:, at] if hasattr(data, "iloc") else data[:, at]
        # In a frame, None is always a missing value.
        return [np.nan if entry is None else entry for entry in collect_plain(series, "values")]

    if len(labels) > 1:
        n, value = columns.n_and_value(labels, column, "frame")
        where = f"the column {quote(labels[value])}, with n from the column {quote(labels[n])}."
        return *_indexed(column(n), column(value), _position), where
    where = f"the column {quote(labels[0])}" if labels[0] else "the only column"
    keys = collect_plain(data.index, "values") if hasattr(data, "iloc") else []
    # Names or dates in the index say nothing about n.
    if all(whole(key) is None for key in keys):
        return _cleaned(column(0), _position), 0, f"{where}."
    return *_indexed(keys, column(0), _position), f"{where}, with n from the index."


def _from_items(items: list[Any]) -> tuple[list[Any], int, str]:
    if items and all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        # The rows of a csv.reader begin with the header.
        top = int(all(isinstance(name, str) and whole(name) is None for name in items[0]))
        keys, values = (collect_plain([row[at] for row in items[top:]], "values") for at in (0, 1))
        if columns.counts_up(keys):
            return *_indexed(keys, values, lambda row: _position(row + top)), ""
    # The lines of a file, as `readlines` gives them.
    if len(items) > 1 and all(isinstance(item, str) for item in items):
        ended = all(item.endswith("\n") for item in items[:-1])
        if ended and any(item[:1].isdecimal() for item in items):
            return _from_file("".join(items))
    return _cleaned(items, _position), 0, ""


def _indexed(keys: list[Any], values: list[Any], place: Place) -> tuple[list[Any], int]:
    rows, start = columns.in_order(keys, values, place)
    return _cleaned([values[row] for row in rows], lambda index: f"n = {start + index}"), start


def _cleaned(values: list[Any], place: Place) -> list[Any]:
    """Whole numbers if the values all are that, and else the values as they are."""
    if all(isinstance(value, int) for value in values):
        return values
    values = columns.without_missing(values, columns.is_nan, place)
    present = [value for value in values if not is_blank(value)]
    if not present or (len(present) < len(values) and _blanks_recur(values)):
        return values
    # Strings such as "01" and "001" are different things.
    if any(whole(v) is None or (isinstance(v, str) and re.match(r"0\d", v)) for v in present):
        while values[-1] is None:
            values.pop()
        return values
    # A table may open with None, where heap 0 has no value to speak of.
    padding = next(index for index, value in enumerate(values) if value is not None)
    columns.without_missing(values[padding:], is_blank, lambda index: place(padding + index))
    return values[:padding] + [v if isinstance(v, bool) else whole(v) for v in present]


def _blanks_recur(values: list[Any]) -> bool:
    """Whether None, or a mark like it, takes turns with other values, and so is one of them."""
    found = guess(values, 0)
    cycle = list(first_values(found)[found.preperiod :]) if isinstance(found, Period) else []
    return len(set(map(is_blank, cycle))) == 2
