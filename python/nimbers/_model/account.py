"""What an explanation is made of: paragraphs and tables."""

from typing import NamedTuple


class Table(NamedTuple):
    """Pickles hold these fields in this order."""

    header: list[str]
    rows: list[list[str]]
    # Rows to stress. Each also has a remark in its last cell.
    marked: set[int]
    # The columns that hold numbers.
    numeric: range
    has_total: bool = False


Block = str | Table
