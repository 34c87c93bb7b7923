"""Ways to place shapes: side by side in lines, and in rows and columns."""

import dataclasses
import itertools
from collections.abc import Callable, Iterable, Sequence

from nimbers._base.text import counted
from nimbers._pictures.canvas import text_width
from nimbers._pictures.shapes import Box, Disc, Line, Shape, Text
from nimbers._pictures.svg import bounds

# A longer row is shortened.
MAX_ITEMS = 200
_WIDTH = 590


def moved(shapes: Iterable[Shape], step: complex) -> list[Shape]:
    def one(shape: Shape) -> Shape:
        if isinstance(shape, Line):
            return dataclasses.replace(shape, points=[point + step for point in shape.points])
        assert isinstance(shape, Disc | Box | Text)
        return dataclasses.replace(shape, centre=shape.centre + step)

    return list(map(one, shapes))


def beside(left: Sequence[Shape], right: Sequence[Shape], gap: float) -> list[Shape]:
    """Two groups as one, which `in_lines` cannot part."""
    return [*left, *moved(right, bounds(left)[1].real + gap - bounds(right)[0].real)]


def in_lines(groups: Iterable[Sequence[Shape]], gap: float = 5) -> list[Shape]:
    """Groups from left to right, on as many lines as they need. Their levels y = 0 line up."""
    lines: list[list[Shape]] = [[]]
    x = 0.0
    for group in groups:
        low, high = bounds(group)
        if lines[-1] and x + (high - low).real > _WIDTH:
            lines.append([])
            x = 0.0
        lines[-1] += moved(group, x - low.real)
        x += (high - low).real + gap
    shapes: list[Shape] = []
    y = 0.0
    for line in lines:
        low, high = bounds(line)
        shapes += moved(line, (y - low.imag) * 1j)
        y += (high - low).imag + 10
    return shapes or [Text(0j, "empty", role="note")]


def some_of(count: int, most: int, room: int, wanted: Iterable[int] = ()) -> list[int | range]:
    """The numbers 1 to `count`, if there are at most `most`.

    Of more, it keeps `room`: the wanted ones, the last, and then the first ones. A range stands for
    each stretch that is left out, unless that is a single number.
    """
    if count <= most:
        return list(range(1, count + 1))
    kept = {1, count}
    for number in itertools.chain(wanted, itertools.count(2)):
        if len(kept) == room:
            break
        kept.add(min(max(number, 1), count))
    shown: list[int | range] = [1]
    for before, number in itertools.pairwise(sorted(kept)):
        between = range(before + 1, number)
        shown += [between, number] if number > before + 2 else [*between, number]
    return shown


def row(
    shown: Iterable[int | range], item: Callable[[int], Sequence[Shape]], noun: str, gap: float = 5
) -> list[Shape]:
    """An item for each number, and a note for each stretch that is left out."""
    return in_lines((item(at) if isinstance(at, int) else skipped(at, noun) for at in shown), gap)


def skipped(stretch: range, noun: str) -> list[Shape]:
    many = counted(stretch.stop - stretch.start, f"more {noun}")
    return [Text(0j, f"… {many} …", role="note")]


def table(
    rows: Sequence[int | range],
    columns: Sequence[int | range],
    item: Callable[[int, int, complex], Sequence[Shape]],
    side: float,
    column_name: Callable[[int], str] = str,
) -> list[Shape]:
    """Named rows and columns. `item` draws a row and a column around a centre.

    The centre in the i-th row and j-th column, from 0, is `side * (j + i * 1j)`, unless the names
    of the columns need more room.
    """
    names = ["…" if isinstance(at, range) else column_name(at) for at in columns]
    step = max([side, *(text_width(name, 11) + 6 for name in names)])
    above = -1j * (side / 2 + 9)
    shapes: list[Shape] = [
        Text(j * step + above, name, role="note") for j, name in enumerate(names)
    ]
    for i, down in enumerate(rows):
        name = "⋮" if isinstance(down, range) else str(down)
        left = -step / 2 - 4 - text_width(name, 11) / 2
        shapes.append(Text(complex(left, i * side), name, role="note"))
        for j, across in enumerate(columns):
            centre = complex(j * step, i * side)
            if isinstance(down, int) and isinstance(across, int):
                shapes += item(down, across, centre)
            else:
                shapes.append(Text(centre, "…" if isinstance(down, int) else "⋮", role="note"))
    return shapes
