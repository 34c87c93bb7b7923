"""The rules for any table: what a cell means, which column is n, and the order of the rows."""

import decimal
import itertools
import re
from collections.abc import Callable, Sequence
from typing import Any

from nimbers._base.text import counted, listing, quote

# The place of the entry with this index, in words for an error.
Place = Callable[[int], str]
# The cells of the column with this index.
Column = Callable[[int], list[Any]]

NAMES_OF_N = ("n", "heap")
NAMES_OF_VALUES = {"value", "values", "grundy", "outcome", "result", "winner"}
# An exponent is short, so that no entry can fill the memory.
NUMBER = re.compile(r"[+\-\u2212]?\d+(\.\d*)?([eE][+-]?\d{1,2})?")
_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "...", "…"}


def whole(entry: Any) -> int | None:
    """The whole number that the entry is or spells, unless its last digits were rounded away."""
    if isinstance(entry, str) and (match := NUMBER.fullmatch(entry.strip())):
        number = decimal.Decimal(match[0].replace("\u2212", "-"))
        rounded = match[1] and match[2] and int(number.as_tuple().exponent) > 0
        return int(number) if number == int(number) and not rounded else None
    if isinstance(entry, float):
        return int(entry) if entry.is_integer() and abs(entry) <= 2**53 else None
    return int(entry) if isinstance(entry, int) else None


def is_nan(entry: Any) -> bool:
    marked = type(entry).__name__ in ("NAType", "NaTType", "MaskedConstant")
    return marked or (isinstance(entry, float) and entry != entry)


def is_blank(entry: Any) -> bool:
    spelled = isinstance(entry, str) and entry.strip().lower() in _MISSING
    return spelled or entry is None or is_nan(entry)


def without_missing(values: list[Any], missing: Callable[[Any], bool], place: Place) -> list[Any]:
    """The values, without those missing at the end. One missing sooner is an error."""
    kept = list(itertools.takewhile(lambda value: not missing(value), values))
    if not all(map(missing, values[len(kept) :])):
        advice = "fill it in, or give only the values on one side of it"
        raise ValueError(f"the value at {place(len(kept))} is missing; {advice}")
    return kept


def n_and_value(labels: Sequence[Any], cells: Column, frame: str) -> tuple[int, int]:
    """Which column holds n, and which the values. `frame` is code that gives the table."""
    names = [str(label).strip().lower() for label in labels]
    # pandas writes its row numbers under these names.
    skipped = len(names) > 2 and names[0] in ("", "unnamed: 0", "index")
    columns = range(skipped, len(names))
    named_n = [column for column in columns if names[column] in NAMES_OF_N]
    value = names.index("value") if names.count("value") == 1 else None
    n = named_n[0] if named_n else next(column for column in columns if column != value)
    if value is None and len(columns) == 2:
        value = columns[n == columns[0]]
    if value is not None and (len(columns) == 2 or len(named_n) == 1):
        return n, value
    # The advice goes by the cells too, since a column may hold a parameter of the game.
    n = max(named_n or columns, key=lambda column: (column != value, ones(cells(column))))
    other = max(
        (column for column in columns if column != n),
        key=lambda column: (
            names[column] in NAMES_OF_VALUES,
            len(set(map(str, cells(column)))) > 1,
            column > n,
        ),
    )
    heaps = list(map(whole, cells(n)))
    again = heaps.index(heaps[0], 1) if heaps and heaps[0] in set(heaps[1:]) - {None} else 0
    raise ValueError(
        f"there are {len(labels)} columns, {listing([quote(label) for label in labels], 'and')}"
        + (f", and n starts again after {counted(again, 'row')}" if again else "")
        + "; name two of them 'n' and 'value', or select two: "
        + f"{frame}[{[labels[n], labels[other]]}]"
        + (f".head({again})" if again else "")
    )


def ones(cells: Sequence[Any]) -> int:
    """How many of the cells are one more than the cell before, or how many are one less."""
    pairs = itertools.pairwise(map(whole, cells))
    steps = [b - a for a, b in pairs if a is not None and b is not None]
    return max(steps.count(1), steps.count(-1))


def in_order(keys: Sequence[Any], values: Sequence[Any], place: Place) -> tuple[list[int], int]:
    """The rows by rising n, and the first n. Rows that hold nothing are left out."""
    rows: dict[int, int] = {}
    for row, key in enumerate(keys):
        if (n := whole(key)) is None:
            if not (is_blank(key) and is_blank(values[row])):
                raise ValueError(f"{place(row)}: n must be a whole number, not {quote(key)}")
        elif rows.setdefault(n, row) != row:
            raise ValueError(
                f"n = {quote(n)} comes twice, at {place(rows[n])} and at {place(row)}; "
                "give each n once, or give the values alone"
            )
    heaps = sorted(rows)
    for before, n in itertools.pairwise(heaps):
        if n != before + 1:
            raise ValueError(
                f"{place(rows[n])}: there is a gap in n, which goes from {quote(before)} to "
                f"{quote(n)}; add n = {quote(before + 1)}, or give the values alone, as a list"
            )
    return [rows[n] for n in heaps], heaps[0] if heaps else 0


def counts_up(keys: Sequence[Any]) -> bool:
    """Whether these look like n, perhaps with a flaw that `in_order` will name."""
    heaps = [n for n in map(whole, keys) if n is not None]
    # What ends as it has been before may be a pattern in its own right.
    if len(heaps) < max(len(keys), 2) or heaps.count(heaps[-1]) > 1:
        return False
    steps = [after - before for before, after in itertools.pairwise(heaps)]
    return min(steps) > 0 or 2 * max(steps.count(1), steps.count(-1)) > len(steps)
