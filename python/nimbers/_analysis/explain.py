"""Why a position has its value or its outcome, as paragraphs and tables."""

import itertools
from typing import Any

from nimbers._base.pickling import Exported
from nimbers._base.text import counted, label, listing, plural, quote, told_apart
from nimbers._model import late
from nimbers._model.account import Block, Table
from nimbers._model.part import Piece, Turn
from nimbers._model.sum import Sum

_MAX_ROWS = 14
_MAX_BITS = 64


class Explanation(Exported):
    """It shows as plain text, or as HTML in a notebook."""

    def __init__(self, game: Sum) -> None:
        self._title = quote(game)
        self._blocks = _blocks(game)

    def __repr__(self) -> str:
        texts = (block if isinstance(block, str) else _aligned(block) for block in self._blocks)
        return "\n\n".join([self._title, *texts])

    def _repr_html_(self) -> str:
        return late.explanation_html(self)

    def __getstate__(self) -> dict[str, Any]:
        blocks = [block if isinstance(block, str) else tuple(block) for block in self._blocks]
        return {"_title": self._title, "_blocks": blocks}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._title = state["_title"]
        self._blocks = [b if isinstance(b, str) else Table(*b) for b in state["_blocks"]]


def contents(explanation: Explanation) -> tuple[str, list[Block]]:
    """Its title and its blocks."""
    return explanation._title, explanation._blocks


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


def _blocks(game: Sum) -> list[Block]:
    if game.is_over():
        if game.is_misere:
            return ["There is no move. The last move loses, so the player to move has won."]
        return ["There is no move, so the value is 0, and the player to move has lost."]
    parts = game.parts
    if game.is_misere or (len(parts) == 1 and parts[0].explains_by_outcomes()):
        return _by_outcomes(game)
    if len(parts) == 1 and len(parts[0].pieces()) == 1:
        return _by_mex(game)
    return _by_xor(game)


def _first_turns(game: Sum) -> tuple[list[Turn], bool]:
    """Some turns, and whether they are all."""
    turns = list(itertools.islice(game.turns(), _MAX_ROWS + 1))
    return turns[:_MAX_ROWS], len(turns) <= _MAX_ROWS


def _moves_and_results(game: Sum, turns: list[Turn]) -> list[list[str]]:
    """The first two cells of a row for each turn."""
    results = [game.after(turn) for turn in turns]
    by_shape = {result.shape(): result for result in results}
    apart = told_apart(result.label() for result in by_shape.values())
    # A label is numbered only if a different position has the same one.
    numbered = {
        shape: text
        for (shape, result), text in zip(by_shape.items(), apart, strict=True)
        if text != result.label()
    }
    moves = told_apart(map(game.describe, turns))
    return [
        [move, numbered.get(result.shape(), result.label())]
        for move, result in zip(moves, results, strict=True)
    ]


def _by_outcomes(game: Sum) -> list[Block]:
    turns, complete = _first_turns(game)
    best = game.best_turn() if game.wins() else None
    if best is not None and best not in turns:
        turns[-1] = best
    marked = {row for row, turn in enumerate(turns) if not game.after(turn).wins()}
    rows = _moves_and_results(game, turns)
    for row, cells in enumerate(rows):
        cells += ["lost", "wins"] if row in marked else ["won", ""]
    blocks: list[Block] = []
    if game.is_misere:
        blocks.append("The last move loses. Values do not add, so each option is searched.")
    blocks.append(Table(["move", "leaves", "for the opponent", ""], rows, marked, range(0)))
    if not complete:
        blocks.append(f"Only {len(turns)} of the moves are shown.")
    if best is None:
        return [*blocks, "Every option is won for the opponent, so the player to move loses."]
    move = rows[turns.index(best)][0]
    return [*blocks, f"An option is lost for the opponent, so the player to move wins: {move}."]


def _by_mex(game: Sum) -> list[Block]:
    (part,), value = game.parts, game.value
    turns, complete = _first_turns(game)
    if complete:
        seen = sorted({game.after(turn).value for turn in turns})
        found = f"The options have the {plural('value', len(seen))} {listing(seen, 'and', 20)}."
    elif value:
        turns = [(0, next(part.choices_to(target))) for target in range(min(value, _MAX_ROWS))]
        found = (
            f"Only {counted(len(turns), 'move')} of many can be shown. Among the options is every "
            f"value below {quote(value)}, but not {quote(value)}."
        )
    else:
        found = f"Only the first {len(turns)} moves are shown. No option has the value 0."
    marked = {row for row, turn in enumerate(turns) if game.after(turn).value == 0}
    rows = _moves_and_results(game, turns)
    for row, cells in enumerate(rows):
        cells += [_working(game.after(turns[row])), "wins" if row in marked else ""]
    if value:
        move = rows[min(marked)][0]
        verdict = f"The value is not 0, so the player to move wins by leaving 0: {move}."
    else:
        verdict = "The value is 0, so the player to move loses."
    return [
        Table(["move", "leaves", "value", ""], rows, marked, range(2, 3)),
        f"{found}\nThe least that is missing, their mex, is {quote(value)}. That is the value.",
        verdict,
    ]


def _working(result: Sum) -> str:
    values = [label(piece.value) for piece in result.parts[0].pieces()]
    if 1 < len(values) <= 4:
        return f"{' XOR '.join(values)} = {label(result.value)}"
    return label(result.value)


def _by_xor(game: Sum) -> list[Block]:
    parts, total = game.parts, game.value
    pieces = {
        (number, index): piece
        for number, part in enumerate(parts)
        for index, piece in enumerate(part.pieces())
    }
    best = game.best_turn() if total else None
    changed = None if best is None else (best[0], parts[best[0]].piece_of(best[1]))
    shown = list(itertools.islice(pieces, _MAX_ROWS))
    if changed is not None and changed not in shown:
        shown[-1] = changed
    rest = total
    for place in shown:
        rest ^= pieces[place].value
    names = told_apart(game.caption(place[0], pieces[place].name) for place in shown)
    entries = [Piece(name, pieces[place].value) for name, place in zip(names, shown, strict=True)]
    if len(pieces) > len(shown):
        entries.append(Piece(f"{len(pieces) - len(shown):,} more, together", rest))
    table = _binary([*entries, Piece("XOR", total)], shown.index(changed) if changed else None)
    opening = (
        "The value of a sum is the XOR of its values: 1 in each binary column with an odd count."
    )
    if best is None or changed is None:
        closing = "The XOR is 0, and every move upsets some column. So the player to move loses."
        return [opening, table, closing]
    before = label(pieces[changed].value)
    return [
        opening,
        table,
        f"The XOR is {label(total)}, not 0, so the player to move wins by making it 0.\n"
        f"Change the marked value from {before} to {before} XOR {label(total)} = "
        f"{label(pieces[changed].value ^ total)}: {game.describe(best)}.",
    ]


def _binary(entries: list[Piece], marked: int | None) -> Table:
    width = max(2, *(entry.value.bit_length() for entry in entries))

    def digits(value: int) -> list[str]:
        bits = f"{value % 2**_MAX_BITS:0{min(width, _MAX_BITS)}b}"
        if width <= 8:
            return list(bits)
        return [f"…{bits}" if width > _MAX_BITS else bits]

    places = [str(1 << bit) for bit in reversed(range(width))] if width <= 8 else ["in binary"]
    rows = [
        [entry.name, label(entry.value), *digits(entry.value), "move here" if row == marked else ""]
        for row, entry in enumerate(entries)
    ]
    stressed = set() if marked is None else {marked}
    return Table(["", "value", *places, ""], rows, stressed, range(1, 2 + len(places)), True)
