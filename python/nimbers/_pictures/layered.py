"""The picture of a game graph: layers from the start down, ordered so that few moves cross."""

import itertools
import math
from typing import NamedTuple

from nimbers._pictures.canvas import Canvas, text_width
from nimbers._pictures.panels import Panels, panel_shapes
from nimbers._pictures.svg import draw, size

_HEIGHT = 28
_GAP = 46
_CELL = 14
_PADDING = 7
_ARROW = 7
_ASIDE = 14
_LOOP = 32
_LEGEND_WIDTH = 400
# A vertex is a node, or a point where the moves to that node pass through a layer.
Vertex = tuple[int, int]
# The indexes of two nodes.
_Move = tuple[int, int]


class Node(NamedTuple):
    """Pickles hold these fields in this order."""

    label: str
    # None in a tree that gives nothing away.
    won: bool | None
    options: list[int]
    # Whether it has options that are left out.
    cut: bool
    # Its value as text, in a tree that shows values.
    value: str = ""
    # What stands in for the label in the picture.
    picture: Panels | None = None
    is_draw: bool = False

    @property
    def lost(self) -> bool:
        return self.won is False and not self.is_draw


def svg(title: str, nodes: list[Node]) -> str:
    downward, returning = _split_moves(nodes)
    depths = _depths(len(nodes), downward)
    loops = [parent for parent, child in returning if parent == child]
    # A move back up is laid out as a move down, through points of its own.
    upward = [(child, parent) for parent, child in returning if parent != child]
    ways_back = [_route(*move, len(nodes) + at, depths) for at, move in enumerate(upward)]
    routes = (_route(parent, child, child, depths) for parent, child in downward)
    links = sorted({link for route in routes for link in itertools.pairwise(route)})
    all_links = links + [link for route in ways_back for link in itertools.pairwise(route)]
    vertices = sorted({(0, 0), *itertools.chain(*all_links)})
    sizes = list(map(_size, nodes))
    widths = dict.fromkeys(vertices, 0.0)
    for index, node in enumerate(nodes):
        overhang = max(_overhang(node), _LOOP - 12 if index in loops else 0)
        widths[index, depths[index]] = sizes[index][0] + 2 * overhang
    places = _arrange(widths, all_links, 0 if nodes[0].won is None else _LEGEND_WIDTH)
    heights = [0.0] * (max(depths) + 1)
    for depth, (_, height) in zip(depths, sizes, strict=True):
        heights[depth] = max(heights[depth], height)
    # Room for a value above the corner of the first node.
    first = 12.0 if nodes[0].value else 0.0
    tops = list(itertools.accumulate((height + _GAP for height in heights), initial=first))

    canvas = Canvas()
    # Winning moves are drawn last, on top.
    for upper, lower in sorted(links, key=lambda link: nodes[link[1][0]].lost):
        start, end = round(places[upper]), round(places[lower])
        top = tops[upper[1]] + (sizes[upper[0]][1] if widths[upper] else 0)
        bottom = tops[lower[1]]
        # A move bends only between layers, where it cannot run into a node.
        leave, arrive = bottom - _GAP, bottom - _ARROW - 3
        bend = (leave + arrive) / 2
        curve = f"M{start} {top:g}V{leave:g}C{start} {bend:g} {end} {bend:g} {end} {arrive:g}"
        curve += (
            f"V{bottom - 2:g}m-5 -{_ARROW}l5 {_ARROW}l5 -{_ARROW}"
            if widths[lower]
            else f"V{bottom:g}"
        )
        _move(canvas, curve, wins=nodes[lower[0]].lost)
    for route in ways_back:
        # Left of the middle at both nodes, clear of the moves down and of the values.
        points = [(places[v] - (_ASIDE if widths[v] else 0), tops[v[1]]) for v in route]
        target, depth = route[0]
        _move_back(canvas, points, tops[depth] + sizes[target][1], wins=nodes[target].lost)
    for index in loops:
        (width, height), depth = sizes[index], depths[index]
        _loop(canvas, places[index, depth] + width / 2, tops[depth] + height / 2)
    for index, node in enumerate(nodes):
        _node(canvas, node, places[index, depths[index]], tops[depths[index]])
    if nodes[0].won is not None:
        _legend(canvas, canvas.bottom + 22, has_values=bool(nodes[0].value))
    if any(node.is_draw for node in nodes):
        top = canvas.bottom + 8
        _node(canvas, Node("draw, D", False, [], False, is_draw=True), 39, top)
        canvas.legend_label(88, top + _HEIGHT / 2, "neither player can force a win")
    if any(node.cut for node in nodes):
        canvas.paragraph("Shortened: a position with … has more moves than are drawn.", "soft")
    return canvas.svg(f"The game graph of {title}")


def _split_moves(nodes: list[Node]) -> tuple[list[_Move], list[_Move]]:
    """The moves that can be drawn downwards, and those that close a cycle."""
    downward: list[_Move] = []
    returning: list[_Move] = []
    seen = {0}

    def visit(path: list[int]) -> None:
        for child in nodes[path[-1]].options:
            (returning if child in path else downward).append((path[-1], child))
            if child not in seen:
                seen.add(child)
                visit([*path, child])

    visit([0])
    return downward, returning


def _route(upper: int, lower: int, name: int, depths: list[int]) -> list[Vertex]:
    """The way down from one node to another. Routes share the points that have one `name`."""
    between = [(name, depth) for depth in range(depths[upper] + 1, depths[lower])]
    return [(upper, depths[upper]), *between, (lower, depths[lower])]


def _depths(count: int, moves: list[_Move]) -> list[int]:
    """The longest way from the start, so that every move leads down."""
    depths = [0] * count
    for _ in range(count):
        for parent, child in moves:
            depths[child] = max(depths[child], depths[parent] + 1)
    return depths


def _arrange(
    widths: dict[Vertex, float], links: list[tuple[Vertex, Vertex]], least_width: float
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
            v: math.fsum(places[other] for other in neighbours[v]) / max(len(neighbours[v]), 1)
            for v in layer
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
    shift = max(0, least_width - (right - left)) / 2 - left
    return {vertex: place + shift for vertex, place in places.items()}


def _text(node: Node) -> str:
    return f"{node.label} …" if node.cut else node.label


def _size(node: Node) -> tuple[float, float]:
    if node.picture is None:
        return max(44, text_width(_text(node), 14) + 18), _HEIGHT
    extent = size(panel_shapes(node.picture, _CELL))
    width, height = extent.real, extent.imag
    return width + 2 * _PADDING + (_CELL if node.cut else 0), height + 2 * _PADDING


def _badge_width(value: str) -> float:
    return max(20, text_width(value, 13) + 10)


def _overhang(node: Node) -> float:
    """How far its value reaches beyond its right side."""
    return _badge_width(node.value) - 8 if node.value else 0


def _move(canvas: Canvas, curve: str, wins: bool) -> None:
    canvas.path(curve, "amber" if wins else "rule", width=2.5 if wins else None)


def _move_back(canvas: Canvas, points: list[tuple[float, float]], tip: float, wins: bool) -> None:
    """Points are at the tops of the layers, from the upper one. The arrow ends at height `tip`."""
    curve = f"M{points[0][0] - 5:g} {tip + 2 + _ARROW:g}l5 -{_ARROW}l5 {_ARROW}m-5 -{_ARROW}"
    for (start, _), (end, bottom) in itertools.pairwise(points):
        leave = bottom - _GAP + _ARROW + 3
        bend = (leave + bottom) / 2
        curve += f"V{leave:g}C{start:g} {bend:g} {end:g} {bend:g} {end:g} {bottom:g}"
    _move(canvas, curve, wins)
    canvas.right = max(canvas.right, *(x for x, _ in points))


def _loop(canvas: Canvas, side: float, level: float) -> None:
    """A move from a node to itself, which never wins."""
    far = side + _LOOP
    curve = f"M{side:g} {level + 9:g}C{far:g} {level + 14:g} {far:g} {level - 2:g} "
    curve += f"{side + 2:g} {level - 2:g}m{_ARROW} -5l-{_ARROW} 5l{_ARROW} 5"
    _move(canvas, curve, wins=False)
    canvas.right = max(canvas.right, far)


def _node(canvas: Canvas, node: Node, middle: float, top: float) -> None:
    (width, height), lost = _size(node), node.lost
    left = middle - width / 2
    if lost:
        canvas.box(left, top, width, height, "blue", radius=2)
    elif node.is_draw:
        canvas.box(left, top, width, height, "wash", "blue", radius=8, dashed=True)
    else:
        canvas.box(left, top, width, height, "paper", "soft", radius=8 if node.picture else 14)
    if node.picture is None:
        canvas.text(middle, top + height / 2, _text(node), "paper" if lost else "ink", bold=lost)
    else:
        if lost:
            # Cells are blue too, so the colour is left as a frame.
            canvas.box(left + 4, top + 4, width - 8, height - 8, "paper", radius=0)
        draw(canvas, panel_shapes(node.picture, _CELL), complex(left + _PADDING, top + _PADDING))
        if node.cut:
            canvas.text(left + width - _PADDING - _CELL / 2 + 1, top + height / 2, "…")
    if node.value:
        _badge(canvas, node.value, left + width - 8, top - 2)


def _badge(canvas: Canvas, value: str, left: float, level: float) -> None:
    width = _badge_width(value)
    canvas.box(left, level - 10, width, 20, "sand", "amber", radius=10)
    canvas.text(left + width / 2, level, value, size=13, bold=True)


def _legend(canvas: Canvas, top: float, has_values: bool) -> None:
    _node(canvas, Node("won, N", True, [], False), 35, top)
    _node(canvas, Node("lost, P", False, [], False), 118, top)
    y = top + _HEIGHT / 2
    canvas.legend_label(168, y, "for the player to move")
    _move(canvas, f"M336 {y:g}h26m-{_ARROW} -5l{_ARROW} 5l-{_ARROW} 5", wins=True)
    canvas.legend_label(369, y, "winning move")
    if has_values:
        _badge(canvas, "n", 476, y)
        canvas.legend_label(503, y, "value")
