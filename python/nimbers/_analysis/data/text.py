"""Read the text of a b-file, a CSV file or plain values, by the rules in docs/guide/data.md."""

import collections
import csv
import itertools
import re
from typing import Any

from nimbers._analysis.data import columns
from nimbers._analysis.data.columns import Place, is_blank, whole
from nimbers._base.text import counted, listing, quote

# The cells of each line, by its number, up to the last cell that is not empty.
_Rows = dict[int, list[str]]

# A spreadsheet's errors are cells, and no comments.
_ERROR = r"#(N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)"
_COMMENT = re.compile(rf"(^|\s)(?!{_ERROR})#.*|^sep=.$")
# What was meant for a number, even if it is spoiled, as in "~7" and "1,000".
_NUMERIC = re.compile(rf"\W*\d[\W\deE]*|-?(inf|infinity|∞)|{_ERROR}", re.IGNORECASE)
# What starts a judge's line, such as "Case #7: UDIN", where # begins no comment.
_CASE = re.compile(r"^[ \t]*[^\W\d]+ #(\d+)(?:[:.][ \t]*|[ \t]+)(?=\S)", re.MULTILINE)
_TRUTHS = {"false": False, "true": True}


def read_text(text: str) -> tuple[list[Any], int, str]:
    """The values, their first n, and where they stood, in words."""
    plain, cases = _CASE.subn(r"\1 ", "\n".join(text.splitlines()))
    has_cases = 2 * cases > sum(bool(line.strip()) for line in text.splitlines())
    every_row, separator = _split(plain if has_cases else text)
    rows = {line: cells for line, cells in every_row.items() if cells}
    if not rows or (len(rows) == 1 and _is_header(*rows.values())):
        raise ValueError("there are no values; give numbers, or lines of n and its value")
    headings = {line: rows.pop(line) for line in list(rows)[: _count_headings(rows)]}
    top, header = max(headings.items(), default=(0, []))
    widths = collections.Counter(map(len, rows.values()))
    width = widths.most_common(1)[0][0]
    named = len(header) > 1 and len(header) in widths
    if max(widths) == 1 and header and header[0].lower() in columns.NAMES_OF_N:
        raise ValueError(f"line {top}: there is a column of n, but none of values")
    paired = width == 1 and 2 in widths and columns.counts_up([row[0] for row in rows.values()])
    if named or paired or (width == 2 and len(rows) > 1):
        labels = header if named else ["n", "value"]

        def column(at: int) -> list[str]:
            return ["".join(row[at : at + 1]) for row in rows.values()]

        n, value = columns.n_and_value(labels, column, _read_csv(text, separator, top))
        _refuse_wider(rows, len(labels))
        lines = list(rows)
        keys, cells = column(n), column(value)
        order, start = columns.in_order(keys, cells, lambda row: f"line {lines[row]}")
        values = _values([cells[row] for row in order], lambda at: f"line {lines[order[at]]}")
        where = f"column {value + 1} of {_span(rows)}, with n from column {n + 1}."
        if has_cases:
            where = f"{_span(rows)}, with the number of each case as n."
    else:
        if width == 1:
            _refuse_wider(rows, 1)
        elif len(rows) > 1:
            _refuse_labels(rows)
        start, where = 0, f"{_span(rows)}."
        # Under a header, an empty line is an empty cell, unless every other line is empty.
        if header and width == 1 and any(line + 1 in rows for line in rows):
            rows = {line: cells or [""] for line, cells in every_row.items() if line > top}
        values = _values(list(itertools.chain(*rows.values())), lambda at: _place(rows, at))
    if headings:
        where += f" The header was taken to be {_span(headings)}"
        where += f"{', ending in' if len(headings) > 1 else ':'} {quote(', '.join(header))}."
    return values, start, where


def _read_csv(text: str, separator: str, top: int) -> str:
    """Code with which pandas reads the table whose header is on line `top`."""
    options = {" ": r", sep=r'\s+'", ",": ""}.get(separator, f", sep={separator!r}")
    options += f", skiprows={top - 1}" * (top > 1)
    table = text.splitlines()[max(top - 1, 0) :]
    options += ", comment='#'" * any("#" in line for line in table)
    options += ", skipinitialspace=True" * (separator != " " and f"{separator} " in table[0])
    return f"pandas.read_csv(file{options})"


def _split(text: str) -> tuple[_Rows, str]:
    """The cells of each line that is no comment, and the separator."""
    if "\0" in text:
        raise ValueError("this is not a text file; save it as CSV, or as plain numbers")
    text = re.sub(r"\A(\s*)[\[({]([^\[\](){}]*)[\])}]\s*\Z", r"\1\2", text)
    numbered = enumerate(text.splitlines(), 1)
    lines = {
        at: _COMMENT.sub("", line) for at, line in numbered if not _COMMENT.match(line.strip())
    }
    filled = [line.strip(" ") for line in lines.values() if line.strip()]
    # A title may hold any punctuation, so the lines of numbers choose the separator.
    voters = [line for line in filled if not re.search(r"[^\W\d_eE]", line)] or filled
    marks = ";,|" if any(" " in line for line in voters) else ";,|\t"
    mark = next((m for m in marks if 2 * sum(m in line for line in voters) >= len(voters)), " ")
    rows = {}
    for at, line in lines.items():
        spaced = " ".join(line.split()) if mark == " " else line
        try:
            cells = next(csv.reader([spaced], delimiter=mark, skipinitialspace=True))
        except csv.Error as error:
            raise ValueError(f"line {at}: {error}; put commas between the values") from None
        rows[at] = [cell.strip() for cell in cells]
        while rows[at] and not rows[at][-1]:
            rows[at].pop()
    # A table may stand some way from the left edge of its sheet.
    while any(rows.values()) and not any(cells[0] for cells in rows.values() if cells):
        rows = {at: cells[1:] for at, cells in rows.items()}
    if len(filled) == 1 and filled[0].isalnum() and not _is_header(filled):
        rows = {at: list("".join(cells)) for at, cells in rows.items()}
    return rows, mark


def _count_headings(numbered: _Rows) -> int:
    """How many rows of titles and column names stand above the data."""
    rows = list(numbered.values())
    # pandas writes this above a Series with no name.
    if rows[0] == ["", "0"] and len(rows) > 1:
        return 1
    for count, cells in enumerate(rows):
        numeric = [bool(_NUMERIC.fullmatch(cell)) for cell in cells]
        if numeric[0] or 2 * sum(numeric) > len(cells):
            while count and _is_spoiled_data(rows, count - 1):
                count -= 1
            return count
    if _is_header(rows[0]):
        return 1
    if len(rows) > 1 and rows[0][0].lower() not in _TRUTHS and rows[1][0].lower() in _TRUTHS:
        return 1
    # The values are words. They begin with letters, truth values, or a word that comes again.
    last_row = {cell: index for index, cells in enumerate(rows) for cell in cells}
    plain = [all(len(cell) == 1 or cell.lower() in _TRUTHS for cell in cells) for cells in rows]
    recurs = [any(last_row[cell] > index for cell in cells) for index, cells in enumerate(rows)]
    count = next((index for index in range(len(rows)) if plain[index] or recurs[index]), 0)
    # Above words of one kind, as "lost" above "won", a word may well be the other kind.
    words = {cell for cells in rows[count:] for cell in cells}
    stands_out = len(words) > 1 and len(" ".join(rows[count - 1])) > max(map(len, words))
    if count and not (all(plain[count:]) or stands_out or _is_header(rows[count - 1])):
        raise ValueError(
            f"line {list(numbered)[count - 1]}: {quote(' '.join(rows[count - 1]))} may be a header "
            "or a value; put # before a header, or put the header 'value' above a value"
        )
    return count


def _is_header(cells: list[str]) -> bool:
    return any(cell.lower() in columns.NAMES_OF_VALUES for cell in cells)


def _is_spoiled_data(rows: list[list[str]], index: int) -> bool:
    """Whether a row holds no name, or stands under the header and holds a number or a gap."""
    unnamed = [is_blank(cell) or _NUMERIC.fullmatch(cell.split()[-1]) for cell in rows[index]]
    under_header = index > 0 and len(rows[index - 1]) == len(rows[index + 1])
    return (under_header and any(unnamed)) or (is_blank(rows[index][0]) and all(unnamed))


def _refuse_wider(rows: _Rows, width: int) -> None:
    for line, cells in rows.items():
        if len(cells) > width:
            raise ValueError(
                f"line {line} has {counted(len(cells), 'item')}, {quote(cells)}, where others "
                f"have {width}; write the lines alike, with no comma or space inside a number"
            )


def _refuse_labels(numbered: _Rows) -> None:
    """Long lines are read one after another, which is wrong if some of the numbers are n."""
    rows = list(numbered.values())
    # A line of column labels has nothing above the labels of the rows.
    body = rows[len(rows[0]) == len(rows[1]) - 1 :]
    down = [row[0] for row in body]
    # A label counts the lines above it, or the values in them.
    steps = [(_step(a[0], b[0]), len(a) - 1) for a, b in itertools.pairwise(body)]
    fitting = sum(step == held or (step == 1 and len(body) > 2) for step, held in steps)
    top, below = rows[:2]
    if 2 * fitting > len(steps) and columns.counts_up(down):
        kind, labels = "the first column", down
    elif (at := _column_of_n(body)) is not None:
        kind, labels = f"column {at + 1}", [row[at] for row in body if len(row) > at]
    elif len(rows) == 2 and len(top) == len(below) and set(map(_step, top, top[1:])) == {1}:
        if top == below or _step(top[-1], below[0]) == 1:
            return
        kind, labels = "the first line", top
    else:
        return
    raise ValueError(
        f"{_span(numbered)}: {kind} looks like n, with the labels {listing(labels)}; "
        "remove them, or give one n and one value on each line, or all the values on one line"
    )


def _column_of_n(rows: list[list[str]]) -> int | None:
    """A column that counts the lines, or that counts again for each entry of a sorted column."""
    if len(rows) < 3:
        return None
    width = collections.Counter(map(len, rows)).most_common(1)[0][0]
    table = [[row[at] for row in rows if len(row) > at] for at in range(width)]
    is_sorted = [all((_step(a, b) or 0) >= 0 for a, b in itertools.pairwise(c)) for c in table]
    for at, cells in enumerate(table):
        counts = 2 * columns.ones(cells) >= len(rows)
        again = sum(is_sorted) > is_sorted[at] and len(set(cells)) > 2
        if counts and (again or columns.counts_up(cells)):
            return at
    return None


def _step(before: str, after: str) -> int | None:
    first, second = whole(before), whole(after)
    return None if first is None or second is None else second - first


def _span(rows: _Rows) -> str:
    return f"lines {min(rows)} to {max(rows)}" if len(rows) > 1 else f"line {min(rows)}"


def _place(rows: _Rows, index: int) -> str:
    places = ((line, item) for line, cells in rows.items() for item in range(len(cells)))
    line, item = next(itertools.islice(places, index, None))
    return f"line {line}" + (f", item {item + 1}" if len(rows[line]) > 1 else "")


def _values(cells: list[str], place: Place) -> list[Any]:
    """Whole numbers, or truth values, or words. A mixture with numbers is a slip of the pen."""
    if not any(columns.NUMBER.match(cell) or "=" in cell[1:] for cell in cells):
        words = columns.without_missing(cells, lambda cell: cell != "-" and is_blank(cell), place)
        truths = [_TRUTHS.get(word.lower()) for word in words]
        return words if None in truths else truths
    cells = columns.without_missing(cells, is_blank, place)
    numbers = list(map(whole, cells))
    # Among plain integers, 1.000 may be a thousand.
    plain = not all("." in cell for cell in cells)
    for index, cell in enumerate(cells):
        if numbers[index] is None or (plain and cell.endswith(".000")):
            raise ValueError(
                f"{place(index)}: {quote(cell)} is not a whole number in plain digits; "
                "correct it, or put # before a line that holds no values"
            )
    return numbers
