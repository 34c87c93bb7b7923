"""The picture of some states: a pair is a token on a grid, and any other state is a label."""

from collections.abc import Mapping, Sequence

from nimbers._base.text import counted, label
from nimbers._games.vectors.reading import Vector
from nimbers._pictures import arrange
from nimbers._pictures.shapes import Box, Disc, Form, Role, Scene, Shape, Text, label_width

_MAX_STATES, _MAX_SIDE = 6, 16
_SQUARE = 26


def states_scene(
    title: str, states: Sequence[Vector], start: Sequence[Vector], came_from: Mapping[int, Vector]
) -> Scene:
    """`start` has the states when play began, and `came_from` the one that the last move left."""
    shown = states[:_MAX_STATES]
    groups, forms, notes = [], [], []
    are_pairs = all(len(state) == 2 for state in shown)
    fit = are_pairs and all(max(state) < _MAX_SIDE for state in shown)
    for index, state in enumerate(shown):
        if are_pairs:
            groups.append(_grid(index, state, start[index], came_from.get(index)))
        else:
            groups.append(_labels(index, state, came_from.get(index)))
        if not fit:
            forms.append(Form(("Or move to",), label(state) if len(states) > 1 else "", index))
    if are_pairs and not fit:
        notes.append("only the squares near a token are shown")
    if len(states) > len(shown):
        notes.append(f"{counted(len(states) - len(shown), 'more state')} left out")
    return Scene(
        title,
        arrange.in_lines(groups, 24) if groups else [Text(0j, "none", role="note")],
        "Select the square to move to." if are_pairs else "Select a state to list its moves.",
        omitted=f"Shortened: {'; '.join(notes)}." if notes else "",
        most_picks=1,
        forms=forms,
    )


def _labels(index: int, state: Vector, came_from: Vector | None) -> list[Shape]:
    text = label(state)
    width, name = label_width(text, 34), f"state {text}"
    frame: list[Shape] = [Box(0j, width + 6, 40, role="last")] if came_from else []
    return [*frame, Box(0j, width, 34, text, role="place", cell=(index, state), name=name)]


def _grid(index: int, state: Vector, start: Vector, came_from: Vector | None) -> list[Shape]:
    """The first heap is the row and the second is the column, as in a table."""
    rows, columns = map(_side, state, start)
    width = max(_SQUARE, label_width(label(columns[-1]), 0) - 10)
    margin = label_width(label(rows[-1]), _SQUARE)
    shapes: list[Shape] = [
        Text(complex(x * width, -_SQUARE), label(column), role="note")
        for x, column in enumerate(columns)
    ]
    if came_from and not (came_from[0] in rows and came_from[1] in columns):
        # The token came from beyond the grid, so its own square is marked.
        came_from = state
    for y, row in enumerate(rows):
        shapes.append(Text(complex(-(width + margin) / 2, y * _SQUARE), label(row), role="note"))
        for x, column in enumerate(columns):
            at, centre = (row, column), complex(x * width, y * _SQUARE)
            role: Role = "place" if row <= state[0] and column <= state[1] else "gone"
            cell = (index, at) if role == "place" else None
            name = f"{'token on' if at == state else 'square'} {label(at)}" if cell else ""
            box = Box(centre, width - 2, _SQUARE - 2, rounding=2, role=role, cell=cell, name=name)
            shapes.append(box)
            if at == state:
                shapes.append(Disc(centre, 9, role="token", cell=cell))
            if at == came_from:
                shapes.append(Disc(centre, 11, role="last"))
    return shapes


def _side(heap: int, start: int) -> range:
    """The sizes of one heap that are shown. A small grid keeps its frame during play."""
    end = max(heap, min(start, _MAX_SIDE - 1)) + 1
    return range(max(end - _MAX_SIDE, 0), end)
