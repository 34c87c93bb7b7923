"""Find n and the values among the columns of a table, and put the values in the order of n."""

import itertools
from collections.abc import Sequence
from typing import Any

from nimbers._analysis.data.cells import Place, is_blank, whole
from nimbers._base.text import listing, quote

NAMES_OF_N = ("n", "heap")
# What pandas calls the index that it once wrote to a file.
_NAMES_OF_ROW_NUMBERS = ("", "unnamed: 0", "index")


def n_and_value(labels: Sequence[Any]) -> tuple[int, int]:
    """Which of two or more columns holds n, and which the values."""
    names = [str(label).strip().lower() for label in labels]
    columns = list(range(len(names)))
    if len(names) == 3 and names[0] in _NAMES_OF_ROW_NUMBERS:
        del columns[0]
    named_n = [column for column in columns if names[column] in NAMES_OF_N]
    if len(columns) == 2:
        first, second = columns
        swapped = named_n == [second] or names[first] == "value"
        return (second, first) if swapped else (first, second)
    if len(named_n) == 1 and names.count("value") == 1:
        return named_n[0], names.index("value")
    raise ValueError(
        f"there are {len(labels)} columns, {listing([quote(label) for label in labels], 'and')}; "
        "keep only the values, or n and the values, or name those two 'n' and 'value'"
    )


def in_order(keys: Sequence[Any], values: Sequence[Any], place: Place) -> tuple[list[int], int]:
    """The rows by rising n, and the first n. Rows that hold nothing are left out."""
    rows: dict[int, int] = {}
    for row, key in enumerate(keys):
        n = whole(key)
        if n is None and is_blank(key) and is_blank(values[row]):
            continue
        if n is None:
            raise ValueError(f"{place(row)}: n must be a whole number, not {quote(key)}")
        if rows.setdefault(n, row) != row:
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
