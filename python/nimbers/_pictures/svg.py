"""From shapes to SVG: the one drawing of a scene, for a notebook's picture and for the board."""

import cmath
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from nimbers._pictures.canvas import Canvas, escape, text_width
from nimbers._pictures.shapes import Arrow, Box, Disc, Line, Role, Scene, Shape, Text

_WIDTH = 720
_PLUS = 44
_HEAD = 9


class _Look(NamedTuple):
    """The names of colours. A line takes the colour of the rim."""

    fill: str
    rim: str
    ink: str
    size: float = 14
    bold: bool = False
    dashed: bool = False
    thickness: float | None = None


_LOOKS: dict[Role, _Look] = {
    "counter": _Look("blue", "", "paper", bold=True),
    "tile": _Look("sand", "amber", "ink", 17, bold=True),
    "place": _Look("wash", "rule", "ink"),
    "token": _Look("amber", "paper", "paper", 11, bold=True),
    "stem": _Look("paper", "green", "ink", 11, bold=True, thickness=3),
    "link": _Look("paper", "soft", "soft", 11),
    "joint": _Look("ink", "", "paper"),
    "ground": _Look("rule", "", "ink"),
    "gone": _Look("", "rule", "soft", 11, dashed=True),
    "last": _Look("", "amber", "amber", 14, dashed=True),
    "label": _Look("", "", "ink", bold=True),
    "note": _Look("", "", "soft", 11),
}


def bounds(shapes: Sequence[Shape]) -> tuple[complex, complex]:
    """The top left and the bottom right corner of some shapes."""
    points = [point for shape in shapes for point in _outline(shape)] or [0j]
    across, down = [point.real for point in points], [point.imag for point in points]
    return complex(min(across), min(down)), complex(max(across), max(down))


def size(shapes: Sequence[Shape]) -> complex:
    low, high = bounds(shapes)
    return high - low


def draw(
    canvas: Canvas, shapes: Sequence[Shape], corner: complex, cells: Sequence[Hashable] = ()
) -> None:
    """Draws the shapes with their top left at `corner`. Those of `cells` get its index."""
    low, high = bounds(shapes)
    numbers = {cell: number for number, cell in enumerate(cells)}
    for shape in shapes:
        if shape.role == "space":
            continue
        if shape.cell in numbers:
            name = f' aria-label="{escape(shape.name)}"' if shape.name else ""
            with canvas.group(f'class="nb-{shape.role}" data-cell="{numbers[shape.cell]}"{name}'):
                _draw(canvas, shape, corner - low, can_be_hit=True)
        else:
            _draw(canvas, shape, corner - low, can_be_hit=False)
    canvas.cover((corner + high - low).real, (corner + high - low).imag)


def of_scene(scene: Scene, cells: Sequence[Hashable] = ()) -> str:
    """One scene with no caption."""
    canvas = Canvas()
    draw(canvas, scene.shapes, 0j, cells)
    return canvas.svg(scene.title)


def of_sum(scenes: Sequence[Scene], notes: Sequence[str], warning: str, description: str) -> str:
    """Scenes with their titles under them, if they have any, and plus signs between."""
    canvas = Canvas()
    sizes = [size(scene.shapes) for scene in scenes]
    widths = [
        max(s.real, text_width(scene.title, 12)) for s, scene in zip(sizes, scenes, strict=True)
    ]
    rows: list[list[int]] = [[]]
    for index, width in enumerate(widths):
        if rows[-1] and sum(widths[other] + _PLUS for other in rows[-1]) + width > _WIDTH:
            rows.append([])
        rows[-1].append(index)
    for row in rows:
        # The scenes of a row stand on one line.
        x, base = 0.0, (canvas.bottom + 18 if row[0] else 0) + max(sizes[i].imag for i in row)
        for index in row:
            if index:
                canvas.text(x + _PLUS / 2, base - 20, "+", "soft", size=24)
                x += _PLUS
            draw(canvas, scenes[index].shapes, complex(x, base - sizes[index].imag))
            if title := scenes[index].title:
                canvas.text(x, base + 16, title, "soft", size=12, anchor="start")
            x += widths[index]
    for note in dict.fromkeys([*(scene.omitted for scene in scenes), *notes]):
        if note:
            canvas.paragraph(note, "soft")
    if warning:
        canvas.paragraph(warning, "amber", bold=True)
    return canvas.svg(description)


def _outline(shape: Shape) -> list[complex]:
    if isinstance(shape, Line):
        if len(shape.points) == 2:
            return list(shape.points)
        a, b, c, d = shape.points
        steps = (step / 8 for step in range(9))
        return [
            a * (1 - t) ** 3 + 3 * t * (1 - t) * (b * (1 - t) + c * t) + d * t**3 for t in steps
        ]
    assert isinstance(shape, Disc | Box | Text)
    return [shape.centre - _reach(shape), shape.centre + _reach(shape)]


def _reach(shape: Disc | Box | Text) -> complex:
    """From its centre to a corner."""
    if isinstance(shape, Text):
        height = _LOOKS[shape.role].size
        return complex(text_width(shape.text, height), height) / 2
    if isinstance(shape, Disc):
        return complex(shape.radius, shape.radius)
    return complex(shape.width, shape.height) / 2


def _draw(canvas: Canvas, shape: Shape, shift: complex, can_be_hit: bool) -> None:
    look = _LOOKS[shape.role]
    if isinstance(shape, Line):
        steps = _steps([point + shift for point in shape.points], isinstance(shape, Arrow))
        canvas.path(steps, look.rim or look.fill, width=look.thickness, dashed=look.dashed)
        if can_be_hit:
            # An unseen, wider line is easier to click.
            canvas.path(steps, "", width=16)
        return
    assert isinstance(shape, Disc | Box | Text)
    centre, reach, height = shape.centre + shift, _reach(shape), look.size
    if not isinstance(shape, Text):
        corner = centre - reach
        rounding = shape.rounding if isinstance(shape, Box) else shape.radius
        box = corner.real, corner.imag, 2 * reach.real, 2 * reach.imag
        canvas.box(*box, look.fill, look.rim, radius=rounding, dashed=look.dashed)
        fitting = (2 * reach.real - 3) / max(text_width(shape.text, 1), 0.1)
        height = round(min(height, fitting, 1.4 * reach.imag), 1)
    if shape.text:
        canvas.text(centre.real, centre.imag, shape.text, look.ink, size=height, bold=look.bold)


def _steps(points: list[complex], has_head: bool) -> str:
    def written(some: Sequence[complex]) -> str:
        return " ".join(f"{round(point.real, 1):g} {round(point.imag, 1):g}" for point in some)

    steps = f"M{written(points[:1])}{'L' if len(points) == 2 else 'C'}{written(points[1:])}"
    if has_head:
        tip, back = points[-1], cmath.phase(points[-2] - points[-1])
        left, right = (tip + cmath.rect(_HEAD, back + turn) for turn in (-0.45, 0.45))
        steps += f"M{written([left])}L{written([tip, right])}"
    return steps
