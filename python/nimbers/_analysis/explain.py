"""Why a position has its value or its outcome, as paragraphs and tables."""

import itertools
from typing import NamedTuple

from nimbers._base.text import counted, listing, quote
from nimbers._model.move import Move
from nimbers._model.part import Piece
from nimbers._model.position import Position

_MAX_ROWS = 14
_MAX_BITS = 64


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    # Rows to stress. Each also has a remark in its last cell.
    marked: set[int]
    # The columns that hold numbers.
    numeric: range
    has_total: bool = False


Block = str | Table


class Explanation:
    """It shows as plain text, or as HTML in a notebook."""

    def __init__(self, position: Position) -> None:
        self._title = quote(position)
        self._blocks = _blocks(position)

    def __repr__(self) -> str:
        texts = (block if isinstance(block, str) else _aligned(block) for block in self._blocks)
        return "\n\n".join([self._title, *texts])

    def _repr_html_(self) -> str:
        from nimbers.display import _explanation

        return _explanation.html(self._title, self._blocks)


def _aligned(table: Table) -> str:
    rows = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell.rjust(width) if column in table.numeric else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]
    if table.has_total:
        lines.insert(-1, "-" * len(lines[0]))
    return "\n".join(f"  {line}" for line in lines)


def _blocks(position: Position) -> list[Block]:
    if position.is_over:
        if position._is_misere:
            return ["There is no move. The last move loses, so the player to move has won."]
        return ["There is no move, so the value is 0, and the player to move has lost."]
    parts = position._parts
    if position._is_misere or (len(parts) == 1 and parts[0]._outcome_is_cheaper()):
        return _by_outcomes(position)
    if len(parts) == 1 and len(parts[0]._pieces()) == 1:
        return _by_mex(position)
    return _by_xor(position)


def _first_moves(position: Position) -> tuple[list[Move], bool]:
    """Some moves, and whether they are all."""
    moves = list(itertools.islice(position.moves(), _MAX_ROWS + 1))
    return moves[:_MAX_ROWS], len(moves) <= _MAX_ROWS


def _by_outcomes(position: Position) -> list[Block]:
    moves, complete = _first_moves(position)
    best = position.best_move() if position.is_winning else None
    if best is not None and best not in moves:
        moves[-1] = best
    marked = {row for row, move in enumerate(moves) if not move.result.is_winning}
    rows = [
        [str(move), move.result._label(), *(["lost", "wins"] if row in marked else ["won", ""])]
        for row, move in enumerate(moves)
    ]
    blocks: list[Block] = []
    if position._is_misere:
        blocks.append("The last move loses. Values do not add, so each option is searched.")
    blocks.append(Table(["move", "leaves", "for the opponent", ""], rows, marked, range(0)))
    if not complete:
        blocks.append(f"Only {len(moves)} of the moves are shown.")
    if best is None:
        return [*blocks, "Every option is won for the opponent, so the player to move loses."]
    return [*blocks, f"An option is lost for the opponent, so the player to move wins: {best}."]


def _by_mex(position: Position) -> list[Block]:
    (part,), value = position._parts, position.value
    moves, complete = _first_moves(position)
    if complete:
        seen = sorted({move.result.value for move in moves})
        found = f"The options have the value{'s' * (len(seen) > 1)} {listing(seen, 'and', 20)}."
    elif value:
        smaller = range(min(value, _MAX_ROWS))
        moves = [Move(position, 0, next(part._choices_to(target))) for target in smaller]
        found = (
            f"Only {counted(len(moves), 'move')} of many can be shown. Among the options is every "
            f"value below {quote(value)}, but not {quote(value)}."
        )
    else:
        found = f"Only the first {len(moves)} moves are shown. No option has the value 0."
    marked = {row for row, move in enumerate(moves) if move.result.value == 0}
    rows = [
        [str(move), move.result._label(), _working(move.result), "wins" * (row in marked)]
        for row, move in enumerate(moves)
    ]
    verdict = f"wins by leaving 0: {position.best_move()}" if value else "loses"
    return [
        Table(["move", "leaves", "value", ""], rows, marked, range(2, 3)),
        f"{found}\nThe least that is missing, their mex, is {quote(value)}. That is the value.",
        f"The value is {'not ' * bool(value)}0, so the player to move {verdict}.",
    ]


def _working(result: Position) -> str:
    values = [quote(piece.value) for piece in result._parts[0]._pieces()]
    return f"{' XOR '.join(values)} = " * (1 < len(values) <= 4) + quote(result.value)


def _by_xor(position: Position) -> list[Block]:
    parts, total = position._parts, position.value
    pieces = {
        (number, index): piece
        for number, part in enumerate(parts)
        for index, piece in enumerate(part._pieces())
    }
    best = position.best_move() if total else None
    changed = None if best is None else (best.part, parts[best.part]._piece_of(best._choice))
    shown = list(itertools.islice(pieces, _MAX_ROWS))
    if changed is not None and changed not in shown:
        shown[-1] = changed
    rest = total
    for place in shown:
        rest ^= pieces[place].value
    entries = [
        Piece(f"part {place[0]}: " * (len(parts) > 1) + pieces[place].name, pieces[place].value)
        for place in shown
    ]
    if len(pieces) > len(shown):
        entries.append(Piece(f"{len(pieces) - len(shown):,} more, together", rest))
    table = _binary([*entries, Piece("XOR", total)], shown.index(changed) if changed else None)
    opening = (
        "The value of a sum is the XOR of its values: 1 in each binary column with an odd count."
    )
    if best is None or changed is None:
        closing = "The XOR is 0, and every move upsets some column. So the player to move loses."
        return [opening, table, closing]
    before = quote(pieces[changed].value)
    return [
        opening,
        table,
        f"The XOR is {quote(total)}, not 0, so the player to move wins by making it 0.\n"
        f"Change the marked value from {before} to {before} XOR {quote(total)} = "
        f"{quote(pieces[changed].value ^ total)}: {best}.",
    ]


def _binary(entries: list[Piece], marked: int | None) -> Table:
    width = max(2, *(entry.value.bit_length() for entry in entries))

    def digits(value: int) -> list[str]:
        bits = f"{value % 2**_MAX_BITS:0{min(width, _MAX_BITS)}b}"
        return list(bits) if width <= 8 else ["…" * (width > _MAX_BITS) + bits]

    places = [str(1 << bit) for bit in reversed(range(width))] if width <= 8 else ["in binary"]
    rows = [
        [entry.name, quote(entry.value), *digits(entry.value), "move here" * (row == marked)]
        for row, entry in enumerate(entries)
    ]
    stressed = set() if marked is None else {marked}
    return Table(["", "value", *places, ""], rows, stressed, range(1, 2 + len(places)), True)
