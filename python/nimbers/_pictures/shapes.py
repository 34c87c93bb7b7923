"""A picture as data: discs, boxes, lines, arrows and text, placed in a plane.

A point is x + yi, in pixels, with y downwards. A scene may lie anywhere: it is moved into view.
"""

import dataclasses
from collections.abc import Hashable, Sequence
from typing import Literal, NamedTuple

from nimbers._pictures.canvas import text_width

# What a shape stands for. `svg.py` gives each role its look.
Role = Literal[
    "counter",  # Something solid that is in play: a stone, a head, a filled square.
    "tile",  # Something that carries a letter or a mark.
    "place",  # Where something can be: an empty square, a tail, a vertex.
    "token",  # A marker that stands on a place.
    "stem",  # A line that is in play, and its number.
    "link",  # A line or an arrow that only shows what is next to what.
    "joint",  # A small dark dot.
    "ground",  # Scenery.
    "gone",  # What was there once. It cannot be picked.
    "last",  # What the last move took away, where no cell is left to mark.
    "label",  # Text that is part of the position.
    "note",  # Small text: the number of a place, or what is left out.
    "space",  # Nothing is drawn. It keeps room, so that the picture does not move during play.
]


@dataclasses.dataclass(frozen=True, kw_only=True)
class Shape:
    role: Role
    # The cell that a click on it picks. Several shapes may pick one cell.
    cell: Hashable | None = None
    # What a screen reader calls that cell, such as "stone 3". A named shape takes the focus.
    name: str = ""


@dataclasses.dataclass(frozen=True)
class Disc(Shape):
    centre: complex
    radius: float
    text: str = ""


@dataclasses.dataclass(frozen=True)
class Box(Shape):
    centre: complex
    width: float
    height: float
    text: str = ""
    # The radius of its corners.
    rounding: float = 4


@dataclasses.dataclass(frozen=True)
class Line(Shape):
    """Its two ends, or the four control points of a cubic curve."""

    points: Sequence[complex]


@dataclasses.dataclass(frozen=True)
class Arrow(Line):
    """A line with a head, whose tip is the last point."""


@dataclasses.dataclass(frozen=True)
class Text(Shape):
    centre: complex
    text: str


class Form(NamedTuple):
    """Fields in which a move can be typed, where clicks do not reach."""

    labels: tuple[str, ...]
    # What it acts on, if the scene has several forms.
    title: str = ""
    # The index of that piece.
    piece: int = 0


class Scene(NamedTuple):
    """The picture of one part. Later shapes lie on earlier ones."""

    title: str
    shapes: Sequence[Shape]
    # What to select, and why the game is over once it is. One sentence each.
    how: str = "Select it to list its moves."
    ending: str = "No move is left."
    # What the picture leaves out, if anything.
    omitted: str = ""
    # The most cells that a move needs. One more click starts a new selection.
    most_picks: int | None = None
    forms: Sequence[Form] = ()


def label_width(text: str, least: float) -> float:
    """The width of a box that has room for this text."""
    return max(least, text_width(text, 14) + 12)
