"""What one entry of the data means: a whole number, a missing value, or neither."""

import decimal
import re
from collections.abc import Callable
from typing import Any

# The place of the entry with this index, in words for an error.
Place = Callable[[int], str]

# An exponent is short, so that no entry can fill the memory.
NUMBER = re.compile(r"[+\-\u2212]?\d+(\.\d*)?([eE][+-]?\d{1,2})?")
_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "...", "…"}
_LARGEST_EXACT_FLOAT = 2**53


def whole(entry: Any) -> int | None:
    """The whole number that the entry is or spells, if there is one."""
    if isinstance(entry, str):
        return _spelled(entry.strip())
    if isinstance(entry, float):
        return int(entry) if entry.is_integer() and abs(entry) <= _LARGEST_EXACT_FLOAT else None
    return int(entry) if isinstance(entry, int) else None


def _spelled(text: str) -> int | None:
    if text.isdecimal() and len(text) < 100:
        return int(text)
    if not (match := NUMBER.fullmatch(text)):
        return None
    # int() alone refuses thousands of digits.
    number = decimal.Decimal(text.replace("\u2212", "-"))
    # A spreadsheet writes 1.23457E+15 for a number whose last digits it has dropped.
    rounded = match[1] and int(number.as_tuple().exponent) > 0
    return int(number) if number == int(number) and not rounded else None


def is_nan(entry: Any) -> bool:
    """Whether this is one of the missing values of NumPy and pandas."""
    if isinstance(entry, float):
        return entry != entry
    return type(entry).__name__ in ("NAType", "NaTType", "MaskedConstant")


def is_blank(entry: Any) -> bool:
    """Whether the entry is missing, or is a usual way to write that."""
    if isinstance(entry, str):
        return entry.strip().lower() in _MISSING
    return entry is None or is_nan(entry)


def without_missing(values: list[Any], missing: Callable[[Any], bool], place: Place) -> list[Any]:
    """The values, without those missing at the end. One missing sooner is an error."""
    end = len(values)
    while end and missing(values[end - 1]):
        end -= 1
    for index in range(end):
        if missing(values[index]):
            raise ValueError(
                f"the value at {place(index)} is missing; fill it in, or give only the values "
                "on one side of it"
            )
    return values[:end]
