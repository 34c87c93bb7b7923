"""Coins in a row and on a grid. Where some must be left out, the heads are shown first."""

from collections.abc import Collection, Sequence

from nimbers._base.text import counted, label
from nimbers._pictures import arrange
from nimbers._pictures.shapes import Disc, Form, Role, Scene, Shape, Text

_HOW, _ENDING = "Select the coins to turn.", "No head can be turned."
_MAX_SIDE = 16
Pair = tuple[int, int]


def row_scene(title: str, heads: Sequence[int], length: int, turned: Sequence[int]) -> Scene:
    """`turned` has the coins of the last move."""

    def item(place: int) -> list[Shape]:
        return [_coin(place, is_head, 0j, 17), Text(27j, label(place), role="note")]

    is_head = set(heads)
    shown = arrange.some_of(length, arrange.MAX_ITEMS, 30, [*heads, *turned])
    forms = [Form(("Or turn coins",))] if length > arrange.MAX_ITEMS else []
    omitted = _hidden(len(is_head.difference(shown)))
    return Scene(title, arrange.row(shown, item, "coin"), _HOW, _ENDING, omitted, forms=forms)


def grid_scene(title: str, heads: Sequence[Pair], size: Pair, turned: Sequence[Pair]) -> Scene:
    rows, columns = (
        arrange.some_of(size[axis], _MAX_SIDE, _MAX_SIDE, (at[axis] for at in [*heads, *turned]))
        for axis in (0, 1)
    )
    is_head = set(heads)
    shapes = arrange.table(rows, columns, lambda a, b, at: [_coin((a, b), is_head, at, 13)], 30)
    omitted = _hidden(sum(a not in rows or b not in columns for a, b in heads))
    forms = [Form(("Or turn rows", "and columns"))]
    return Scene(title, shapes, _HOW, _ENDING, omitted, forms=forms)


def _coin(place: int | Pair, heads: Collection[object], centre: complex, radius: float) -> Disc:
    side = "head" if place in heads else "tail"
    name = f"coin {label(place).strip('()')}: {side}"
    role: Role = "counter" if side == "head" else "place"
    return Disc(centre, radius, side[0].upper(), role=role, cell=place, name=name)


def _hidden(heads: int) -> str:
    return f"Shortened: {counted(heads, 'more head')} in what is left out." if heads else ""
