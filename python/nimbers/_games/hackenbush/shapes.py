"""Figures without names or numbers, so that the search meets like ones only once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from nimbers._base.states import StateGraph
from nimbers._core import Split
from nimbers._games.hackenbush.figure import Ends

Shape = tuple[Ends, ...]


def shapes_of(edges: Iterable[Ends]) -> list[Shape]:
    """The pieces that meet only in the ground. Edges that do not reach it are dropped."""
    links: defaultdict[int, list[int]] = defaultdict(list)
    for a, b in edges:
        links[a].append(b)
        if a != b:
            links[b].append(a)
    marks = _marks(links)
    shapes: list[Shape] = [((0, 0),)] * links[0].count(0)
    seen = {0}
    for foot in sorted(links[0], key=marks.__getitem__):
        if foot in seen:
            continue
        queue, names = [foot], {0: 0, foot: 1}
        for vertex in queue:
            for other in sorted(links[vertex], key=marks.__getitem__):
                if other not in names:
                    names[other] = len(names)
                    queue.append(other)
        seen.update(queue)
        renamed = ((names[other], names[vertex]) for vertex in queue for other in links[vertex])
        shapes.append(tuple(sorted((a, b) for a, b in renamed if a <= b)))
    return sorted(shapes)


def _marks(links: defaultdict[int, list[int]]) -> dict[int, int]:
    """A digest of what each vertex carries. It only orders them, so a clash costs only time."""
    queue, height = [0], {0: 0}
    for vertex in queue:
        for other in links[vertex]:
            if other not in height:
                height[other] = height[vertex] + 1
                queue.append(other)
    marks: dict[int, int] = {}
    for vertex in reversed(queue):
        around = (
            marks[other] if height[other] > height[vertex] else height[vertex] - height[other]
            for other in links[vertex]
        )
        marks[vertex] = hash((links[vertex].count(vertex), *sorted(around)))
    return marks


def _options(shape: Shape) -> Iterator[Split]:
    for index, edge in enumerate(shape):
        if index == 0 or edge != shape[index - 1]:
            yield Split(*shapes_of(shape[:index] + shape[index + 1 :]))


SHAPES = StateGraph(_options, "Hackenbush", is_built_in=True)
