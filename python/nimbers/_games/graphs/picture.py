"""The picture of a game on a graph. Vertices keep their places, and those that go are dashed."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from nimbers._base.text import counted
from nimbers._games.graphs.graph import Graph
from nimbers._games.graphs.part import GraphPart
from nimbers._pictures.graph.layout import lay_out, on_grid
from nimbers._pictures.graph.names import radius_for, short_name, vertex_name
from nimbers._pictures.shapes import Disc, Form, Line, Role, Scene, Shape

# A graph with more vertices is shown a page at a time. Given places make room for more.
_MAX_VERTICES, _MAX_PLACED, _PAGE = 64, 169, 30
# Only the vertices are drawn if there are more edges than this in all and for each vertex, or more
# hubs than this.
_MAX_EDGES, _MAX_EDGES_PER_VERTEX, _MAX_HUBS = 100, 3, 16


class EdgeCell(NamedTuple):
    """The cell of an edge, and the hub at which one of three or more vertices is drawn."""

    number: int


def scene(part: GraphPart, form: Form, on_edges: bool) -> Scene:
    """`form` is offered if some vertices are not drawn. `on_edges` says that edges are picked."""
    graph, view = part.graph, _view(part)
    edges = graph.edges_among(frozenset(view))
    hubs = [EdgeCell(edge) for edge in edges if len(graph.edges[edge]) > 2]
    notes = []
    if hidden := len(graph.vertices) - len(view):
        notes.append(f"Only {len(view)} of the {len(graph.vertices):,} vertices are drawn.")
    if len(edges) > max(_MAX_EDGES, _MAX_EDGES_PER_VERTEX * len(view)) or len(hubs) > _MAX_HUBS:
        notes.append(f"The {len(edges):,} edges are too many to draw.")
        edges, hubs = [], []
    if hubs:
        notes.append("The lines that meet in a dot are one edge.")

    links = [(edge, link) for edge in edges for link in _links(graph, edge)]
    texts = list(map(short_name, graph.named(view)))
    radius = radius_for(texts)
    layout = lay_out(
        [*view, *hubs], [link for _, link in links], False, _places(graph, view), radius
    )

    shapes: list[Shape] = []
    for (edge, (_, end)), curve in zip(links, layout.curves, strict=True):
        is_left = part.left.issuperset(graph.edges[edge])
        role: Role = "gone" if not is_left else "stem" if on_edges else "link"
        cell = EdgeCell(edge) if on_edges else None
        shapes.append(Line(curve, role=role, cell=cell))
        if isinstance(end, EdgeCell):
            shapes.append(Line((curve[-1], layout.centres[end]), role=role, cell=cell))
    for hub in hubs:
        role = "joint" if part.left.issuperset(graph.edges[hub.number]) else "gone"
        shapes.append(Disc(layout.centres[hub], 5, role=role, cell=hub))
    for vertex, text in zip(view, texts, strict=True):
        role = "gone" if vertex not in part.left else "place" if on_edges else "counter"
        name = "" if role == "gone" else f"vertex {vertex_name(graph.vertices[vertex])}"
        shapes.append(Disc(layout.centres[vertex], radius, text, role=role, cell=vertex, name=name))

    vertices = "1 vertex" if part.size() == 1 else f"{part.size():,} vertices"
    title = f"{part.name}, {counted(part.size(), 'edge') if on_edges else vertices}"
    return Scene(title, shapes, omitted=" ".join(notes), forms=[form] if hidden else [])


def _view(part: GraphPart) -> list[int]:
    """All the vertices, or the first page of them on which there is a move."""
    graph = part.graph
    every = range(len(graph.vertices))
    if len(every) <= _MAX_VERTICES or (len(every) <= _MAX_PLACED and _places(graph, every)):
        return list(every)
    in_play = set().union(*map(part.picked, part.moves))
    page = next((at for at, vertex in enumerate(graph.walk) if vertex in in_play), 0) // _PAGE
    return sorted(graph.walk[page * _PAGE : (page + 1) * _PAGE])


def _places(graph: Graph, view: Sequence[int]) -> dict[Hashable, complex]:
    vertices = graph.named(view)
    given = {vertex: graph.pos[vertex] for vertex in vertices if vertex in graph.pos}
    return {graph.vertex_numbers[v]: place for v, place in (given or on_grid(vertices)).items()}


def _links(graph: Graph, edge: int) -> list[tuple[Hashable, Hashable]]:
    ends = graph.edges[edge]
    return [(end, EdgeCell(edge)) for end in ends] if len(ends) > 2 else [(ends[0], ends[-1])]
