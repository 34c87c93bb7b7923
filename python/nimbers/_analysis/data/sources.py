"""The values and their first n, from any object that `guess_period` takes."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._analysis.data.cells import Place, is_blank, is_nan, whole, without_missing
from nimbers._analysis.data.columns import counts_up, in_order, n_and_value
from nimbers._analysis.data.text import read_text
from nimbers._analysis.guess import guess
from nimbers._base.decoding import text_of
from nimbers._base.iterables import collect_plain
from nimbers._base.text import quote
from nimbers._model.period import Period, first_values

_FILE_NAME = re.compile(r".*\w\.(txt|csv|tsv|dat|out|log|json|xlsx?)", re.IGNORECASE)
_SEPARATORS = re.compile(r"[\s,;]+")
_LETTERS = re.compile(r"\w(,? \w|,\w)+")
_NUMBERS_AS_BYTES = re.compile(rb"\d[\s,;]+\d")
_LEADING_ZERO = re.compile(r"0\d")


def read(source: Any) -> tuple[list[Any] | NDArray[np.int32], int]:
    if _is_small_integers(source):
        return source.astype(np.int32, copy=False), 0
    if isinstance(source, str):
        return _from_string(source)
    if isinstance(source, os.PathLike):
        return read_text(text_of(Path(source).read_bytes()))
    if callable(getattr(source, "read", None)):
        return read_text(text_of(source.read()))
    if isinstance(source, bytes) and _is_text(source):
        return read_text(text_of(source))
    if isinstance(source, set | frozenset):
        raise TypeError(f"values must be a sequence, such as a list, not {quote(source)}")
    if isinstance(source, Mapping):
        return _from_mapping(source)
    if hasattr(source, "iloc"):
        return _from_pandas(source)
    if isinstance(source, np.ndarray) and source.ndim == 2:
        return _from_matrix(source)
    return _from_items(collect_plain(source, "values"))


def _is_small_integers(source: Any) -> bool:
    if type(source) is not np.ndarray or source.ndim != 1 or source.dtype.kind not in "iu":
        return False
    return int(source.min(initial=0)) >= -(2**31) and int(source.max(initial=0)) < 2**31


def _is_text(data: bytes) -> bool:
    """Whether bytes are the contents of a file, and not small values."""
    return bool(_NUMBERS_AS_BYTES.search(data)) and min(data) >= ord("\t")


def _from_string(text: str) -> tuple[list[Any], int]:
    one_line = "\n" not in text
    # A string of two marks is a pattern, even if a file happens to have that name.
    if one_line and (_FILE_NAME.fullmatch(text) or (len(set(text)) > 2 and os.path.isfile(text))):
        raise ValueError(
            f"{quote(text)} looks like the name of a file; to read the file, "
            f"pass pathlib.Path({text!r})"
        )
    words = _SEPARATORS.split(text.strip())
    # In "ab ab ab " and "#  #  ", a space is a mark like any other.
    listed = len(set(words)) > 1 or whole(words[0]) is not None or _LETTERS.fullmatch(text)
    if len(words) > 1 and listed and not (one_line and text.lstrip().startswith("#")):
        return read_text(text_of(text))
    # With nothing between them, digits are marks too.
    return list(text.rstrip("\r\n")), 0


def _from_mapping(mapping: Mapping[Any, Any]) -> tuple[list[Any], int]:
    keys = collect_plain(mapping, "values")
    if strangers := [key for key in keys if whole(key) is None]:
        raise TypeError(
            "values must be a sequence, or a dict from each n to its value, "
            f"but this one has the key {quote(strangers[0])}"
        )
    values = collect_plain(mapping.values(), "values")
    return _indexed(keys, values, lambda row: f"key {quote(keys[row])}")


def _from_pandas(data: Any) -> tuple[list[Any], int]:
    if data.ndim == 2 and len(data.columns) > 1:
        n, value = n_and_value(list(data.columns))
        return _indexed(_entries(data.iloc[:, n]), _entries(data.iloc[:, value]), _position)
    if data.ndim == 2 and len(data.columns) == 0:
        return [], 0
    values = _entries(data.iloc[:, 0] if data.ndim == 2 else data)
    keys = collect_plain(data.index, "values")
    # Names or dates in the index say nothing about n.
    if all(whole(key) is None for key in keys):
        return _cleaned(values, _position), 0
    return _indexed(keys, values, _position)


def _entries(column: Any) -> list[Any]:
    entries = zip(collect_plain(column, "values"), column.isna(), strict=True)
    return [np.nan if missing else entry for entry, missing in entries]


def _from_matrix(matrix: NDArray[Any]) -> tuple[list[Any], int]:
    if 1 in matrix.shape:
        return _from_items(collect_plain(np.ravel(matrix), "values"))
    if matrix.shape[1] != 2:
        raise TypeError(
            "values must be one column, or the two columns n and value, "
            f"not an array of shape {matrix.shape}"
        )
    keys, values = (collect_plain(column, "values") for column in matrix.T)
    return _indexed(keys, values, _position)


def _from_items(items: list[Any]) -> tuple[list[Any], int]:
    if items and all(isinstance(item, tuple | list) and len(item) == 2 for item in items):
        # The rows of a csv.reader begin with the header.
        skipped = int(all(isinstance(name, str) and whole(name) is None for name in items[0]))
        keys = collect_plain([key for key, _ in items[skipped:]], "values")
        if counts_up(keys):
            values = collect_plain([value for _, value in items[skipped:]], "values")
            return _indexed(keys, values, lambda row: _position(row + skipped))
    if _are_lines(items):
        return read_text(text_of("".join(items)))
    return _cleaned(items, _position), 0


def _are_lines(items: list[Any]) -> bool:
    """Whether these are the lines of a file of numbers, as `readlines` gives them."""
    if len(items) < 2 or not all(isinstance(item, str) for item in items):
        return False
    ended = all(item.endswith("\n") for item in items[:-1])
    return ended and any(item[:1].isdecimal() for item in items)


def _position(index: int) -> str:
    return f"position {index}"


def _indexed(keys: list[Any], values: list[Any], place: Place) -> tuple[list[Any], int]:
    rows, start = in_order(keys, values, place)
    return _cleaned([values[row] for row in rows], lambda index: f"n = {start + index}"), start


def _cleaned(values: list[Any], place: Place) -> list[Any]:
    """Whole numbers if the values all are that, and else the values as they are."""
    if all(type(value) is int for value in values):
        return values
    values = without_missing(values, is_nan, place)
    present = [value for value in values if not is_blank(value)]
    if not present or (len(present) < len(values) and _blanks_recur(values)):
        return values
    numbers = [_as_number(value) for value in present]
    if None in numbers:
        while values[-1] is None:
            values.pop()
        return values
    # A table may open with None, where heap 0 has no value to speak of.
    padding = next(index for index, value in enumerate(values) if value is not None)
    without_missing(values[padding:], is_blank, lambda index: place(padding + index))
    return values[:padding] + numbers


def _as_number(value: Any) -> int | None:
    # Strings such as "01" and "001" are different things.
    return None if isinstance(value, str) and _LEADING_ZERO.match(value) else whole(value)


def _blanks_recur(values: list[Any]) -> bool:
    """Whether None, or a mark like it, takes turns with other values, and so is one of them."""
    found = guess(values, 0)
    if not isinstance(found, Period):
        return False
    return len(set(map(is_blank, first_values(found)[found.preperiod :]))) == 2
