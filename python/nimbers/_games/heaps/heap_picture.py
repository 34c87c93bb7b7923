"""Heaps as columns of counters. A counter picks its heap's index, and its place from the end."""

from collections.abc import Sequence

from nimbers._base.text import label
from nimbers._model.picture import History
from nimbers._pictures import arrange
from nimbers._pictures.shapes import Box, Disc, Line, Role, Shape, Text

_STEP = 20
_PER_COLUMN = 5
# The most counters that are drawn of one heap, and roughly of all.
MAX_COUNTERS, _MAX_IN_ALL = 100, 1500


def heap_shapes(heaps: Sequence[int], shown: list[int | range], history: History) -> list[Shape]:
    most = max(_PER_COLUMN, min(MAX_COUNTERS, _MAX_IN_ALL // max(len(shown), 1)))
    groups = [
        _heap(heaps[at - 1], most, at - 1) if isinstance(at, int) else arrange.skipped(at, "heap")
        for at in shown
    ]
    if history.before is not None and len(shown) == len(heaps):
        index, left = history.last
        taken = history.before.size() - sum(heaps)
        ghost: list[Shape] = (
            _heap(taken, 2 * _PER_COLUMN, None)
            if taken
            else [Box(-17j, 48, 24, "split", role="last")]
        )
        if left:
            groups[index] = arrange.beside(groups[index], ghost, 10)
        else:
            groups.insert(index, ghost)
    return arrange.in_lines(groups, 18)


def _heap(size: int, most: int, index: int | None) -> list[Shape]:
    """One heap, or with no index the counters that the last move took."""
    count = min(size, most)
    role: Role = "last" if index is None else "counter"
    # A heap with more counters than are drawn trails off to the left, and so looks larger.
    left = -1.5 * _STEP if count < size else 0
    shapes: list[Shape] = [Text(complex(-_STEP, -2 * _STEP), "…", role="label")] if left else []
    for counter in range(count):
        (column, level), amount = divmod(counter, _PER_COLUMN), count - counter
        centre = _STEP * complex(column + 0.5, -level - 0.6)
        cell = None if index is None else (index, amount)
        name = f"take {amount} from {label(size)}"
        shapes.append(Disc(centre, _STEP / 2 - 1, role=role, cell=cell, name=name))
    right = -(-count // _PER_COLUMN) * _STEP
    middle = (left + right) / 2
    if index is None:
        return [*shapes, Text(complex(middle, 13), f"−{label(size)}", role="last")]
    return [
        *shapes,
        Line([complex(left - 3, 1), complex(right + 3, 1)], role="link"),
        Text(complex(middle, 13), label(size), role="label"),
    ]
