"""The picture of a game graph: layers from the start down, ordered so that few moves cross."""

import itertools
import statistics

from nimbers._analysis.tree import Node, Tree, contents
from nimbers.display._canvas import Canvas, text_width

_HEIGHT = 28
_STEP = 68
# A vertex is a node, or a point where the moves to that node pass through a layer.
Vertex = tuple[int, int]


def svg(tree: Tree) -> str:
    title, nodes = contents(tree)
    depths = _depths(nodes)
    routes = {
        (parent, child): [(parent, depths[parent])]
        + [(child, depth) for depth in range(depths[parent] + 1, depths[child] + 1)]
        for parent, node in enumerate(nodes)
        for child in node.options
    }
    links = sorted({link for route in routes.values() for link in itertools.pairwise(route)})
    vertices = sorted({(0, 0), *itertools.chain(*links)})
    widths = {
        (index, depth): _width(nodes[index]) if depth == depths[index] else 0.0
        for index, depth in vertices
    }
    places = _arrange(widths, links)

    canvas = Canvas()
    # Winning moves are drawn last, on top.
    for upper, lower in sorted(links, key=lambda link: not nodes[link[1][0]].won):
        top = upper[1] * _STEP + (_HEIGHT if widths[upper] else _HEIGHT / 2)
        bottom = lower[1] * _STEP + (0 if widths[lower] else _HEIGHT / 2)
        start, end, bend = round(places[upper]), round(places[lower]), (top + bottom) / 2
        curve = f"M{start} {top:g}C{start} {bend:g} {end} {bend:g} {end} {bottom:g}"
        _move(canvas, curve, wins=not nodes[lower[0]].won)
    for index, node in enumerate(nodes):
        _node(canvas, node, places[index, depths[index]], depths[index] * _STEP)
    _legend(canvas, canvas.bottom + 22)
    if any(node.cut for node in nodes):
        canvas.paragraph("Shortened: a position with … has more moves than are drawn.", "soft")
    return canvas.svg(f"The game graph of {title}")


def _depths(nodes: list[Node]) -> list[int]:
    """The longest way from the start, so that every move leads down."""
    depths = [0] * len(nodes)
    for _ in nodes:
        for parent, node in enumerate(nodes):
            for child in node.options:
                depths[child] = max(depths[child], depths[parent] + 1)
    return depths


def _arrange(
    widths: dict[Vertex, float], links: list[tuple[Vertex, Vertex]]
) -> dict[Vertex, float]:
    """Sweeps down and up, moving each vertex towards the mean of its neighbours."""
    neighbours: dict[Vertex, list[Vertex]] = {vertex: [] for vertex in widths}
    for upper, lower in links:
        neighbours[upper].append(lower)
        neighbours[lower].append(upper)
    layers = [
        [v for v in widths if v[1] == depth] for depth in range(max(v[1] for v in widths) + 1)
    ]
    places = dict.fromkeys(widths, 0.0)
    for layer in (layers + layers[::-1]) * 6:
        wishes = {
            v: statistics.fmean([places[other] for other in neighbours[v]] or [0]) for v in layer
        }
        layer.sort(key=wishes.__getitem__)
        x = 0.0
        for vertex in layer:
            room = widths[vertex] + (26 if widths[vertex] else 16)
            places[vertex] = x + room / 2
            x += room
        for vertex in layer:
            places[vertex] -= x / 2
    left = min(places[vertex] - widths[vertex] / 2 for vertex in places)
    right = max(places[vertex] + widths[vertex] / 2 for vertex in places)
    shift = max(0, 340 - (right - left)) / 2 - left
    return {vertex: place + shift for vertex, place in places.items()}


def _text(node: Node) -> str:
    return f"{node.label} …" if node.cut else node.label


def _width(node: Node) -> float:
    return max(44, text_width(_text(node), 14) + 18)


def _move(canvas: Canvas, curve: str, wins: bool) -> None:
    canvas.path(curve, "amber" if wins else "rule", width=3 if wins else None)


def _node(canvas: Canvas, node: Node, middle: float, top: float) -> None:
    left = middle - _width(node) / 2
    if node.won:
        canvas.box(left, top, _width(node), _HEIGHT, "paper", "soft", radius=_HEIGHT / 2)
    else:
        canvas.box(left, top, _width(node), _HEIGHT, "blue", radius=2)
    canvas.text(
        middle, top + _HEIGHT / 2, _text(node), "ink" if node.won else "paper", bold=not node.won
    )


def _legend(canvas: Canvas, top: float) -> None:
    _node(canvas, Node("won", True, [], False), 22, top)
    _node(canvas, Node("lost", False, [], False), 78, top)
    y = top + _HEIGHT / 2
    canvas.legend_label(112, y, "for the player to move")
    _move(canvas, f"M280 {y:g}h26", wins=True)
    canvas.legend_label(313, y, "winning move")
