"""Node-Kayles and Arc-Kayles: pick a vertex or an edge of any graph."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from nimbers._api.position import Position
from nimbers._base.graphs import read_graph
from nimbers._base.pickling import Recipe
from nimbers._base.runtime.task import Task
from nimbers._base.text import label, labels, quote
from nimbers._core import Conflicts
from nimbers._games.graphs import picture
from nimbers._games.graphs.graph import Graph
from nimbers._games.graphs.part import Choice, GraphPart
from nimbers._model.picture import History
from nimbers._pictures.shapes import Form, Scene


class NodeKayles(Position):
    """A graph in Node-Kayles, the game of Udin and Ucok on any graph, as a `Position`.

    A move picks a vertex, as in `play(v)`, and removes it with all its neighbours. Whoever cannot
    move loses. Two positions are equal if the same vertices and edges are left.

    Args:
        graph: A NetworkX graph, a mapping from each vertex to its neighbours, or the edges in a
            list, an array, or a pandas or polars frame. It is copied. A vertex is anything
            hashable, and a repeated edge counts once. A vertex with no edge is a move too, and
            needs a mapping or NetworkX.
        gone: The vertices that are out of play.

    Raises:
        TypeError: If the graph is directed. Pass `graph.to_undirected()`.
        ValueError: If a vertex has a loop, since rules differ on whether it may be picked.

    >>> import nimbers as nb
    >>> square = nb.NodeKayles([(1, 2), (2, 3), (3, 4), (4, 1)])
    >>> square.is_winning, square.play(1).best_move()
    (False, <Move: pick vertex 3>)
    """

    def __init__(self, graph: Any, gone: Iterable[Hashable] = ()) -> None:
        data = read_graph(graph, directed=False)
        whole = Graph(data.vertices, data.edges, data.pos)
        if loops := [a for a, b in whole.given_edges if a == b]:
            raise ValueError(
                f"vertex {quote(whole.vertices[loops[0]])} has a loop, and rules differ on whether "
                "such a vertex may be picked. Remove the loop to allow it, or the vertex to bar it"
            )
        super().__init__(NodeKaylesPart(whole, whole.without(gone)))


class ArcKayles(Position):
    """A graph in Arc-Kayles, where a move picks an edge, as a `Position`.

    The move, as in `play(u, v)`, removes the edge's vertices with all their other edges. Whoever
    cannot move loses. An edge may have any number of vertices, in any order, and a loop has one. So
    any game of placing pieces that do not overlap is Arc-Kayles, with an edge for each place.

    Args:
        graph: A NetworkX graph, a mapping from each vertex to its neighbours, or the edges in a
            list, an array, or a pandas or polars frame. It is copied. A vertex is anything
            hashable, and a repeated edge counts once.
        gone: The vertices that are out of play.

    Raises:
        TypeError: If the graph is directed. Pass `graph.to_undirected()`.

    >>> import nimbers as nb
    >>> nb.ArcKayles([(1, 2), (2, 3), (3, 4)]).best_move()
    <Move: pick edge (2, 3)>
    """

    def __init__(self, graph: Any, gone: Iterable[Hashable] = ()) -> None:
        data = read_graph(graph, directed=False, hyperedges=True)
        whole = Graph(data.vertices, data.edges, data.pos)
        super().__init__(ArcKaylesPart(whole, whole.without(gone)))


def restored_kayles(
    on_edges: bool,
    vertices: Sequence[Hashable],
    edges: Sequence[Sequence[Hashable]],
    pos: Mapping[Hashable, complex],
    gone: Sequence[Hashable],
) -> Position:
    """What a pickle calls. No plain argument of the games could hold the order and the places."""
    graph = Graph(vertices, edges, pos)
    game, part = (ArcKayles, ArcKaylesPart) if on_edges else (NodeKayles, NodeKaylesPart)
    position = object.__new__(game)
    Position.__init__(position, part(graph, graph.without(gone)))
    return position


class _KaylesPart(GraphPart):
    """A game on a user's graph. In its picture, the cell of a vertex is the vertex's number."""

    def number_in_play(self, vertex: Any) -> int:
        number = self.graph.number_of(vertex)
        if number not in self.left:
            raise ValueError(f"vertex {quote(vertex)} is already gone")
        return number

    def picks(self, choice: Choice) -> tuple[int, ...]:
        return self.picked(self.move_of(choice))

    def recipe(self) -> Recipe:
        graph, on_edges = self.graph, isinstance(self, ArcKaylesPart)
        edges = list(map(graph.named, graph.edges))
        return restored_kayles, (on_edges, graph.vertices, edges, graph.pos, self.gone())

    def __repr__(self) -> str:
        gone = self.gone()
        return f"{self.name.replace('-', '')}({self.graph.code}{f', gone={gone}' if gone else ''})"


class NodeKaylesPart(_KaylesPart):
    """A move is the number of a vertex."""

    name = "Node-Kayles"
    rule = "a move takes one vertex and all its neighbours"

    def find_moves(self) -> list[int]:
        return sorted(self.left)

    def picked(self, move: int) -> tuple[int, ...]:
        return (move,)

    def taken(self, move: int) -> set[int]:
        return self.graph.neighbourhood(move)

    def move_of(self, choice: Choice) -> int:
        (vertex,) = choice
        return self.graph.vertex_numbers[vertex]

    def find_conflicts(self, task: Task) -> Conflicts:
        return Conflicts(len(self.graph.vertices), self.graph.given_edges, None, task)

    def describe(self, choice: Choice) -> str:
        return f"pick vertex {label(self.cells(choice)[0])}"

    def checked(self, cells: Sequence[Any]) -> Choice:
        if len(cells) != 1:
            raise ValueError(
                f"pick one vertex, not {len(cells)}. A vertex that is a pair needs brackets of "
                "its own, as in play((1, 2))"
            )
        return self.choice_for(self.number_in_play(cells[0]))

    def touched(self, choice: Choice) -> list[int]:
        return sorted(self.taken(self.move_of(choice)) & self.left)

    def choices_picking(self, cells: Sequence[Any]) -> Iterator[Choice]:
        return iter([self.checked(self.graph.named(cells))])

    def scene(self, history: History) -> Scene:
        return picture.scene(self, Form(("Or pick vertex",)), on_edges=False)._replace(
            how="Select a vertex. It goes with its neighbours.",
            ending="No vertex is left.",
            most_picks=1,
        )


class EdgesPart(GraphPart):
    """A game in which a move is the number of an edge, whose vertices go."""

    def find_moves(self) -> list[int]:
        return self.graph.edges_among(self.left)

    def picked(self, move: int) -> tuple[int, ...]:
        return self.graph.edges[move]

    def taken(self, move: int) -> tuple[int, ...]:
        return self.graph.edges[move]

    def move_of(self, choice: Choice) -> int:
        return self.graph.edge_numbers[choice]

    def choices_at(self, vertex: int) -> Iterator[Choice]:
        """The legal choices that take the vertex with this number."""
        edges = self.graph.edges_at[vertex]
        return (self.choice_for(edge) for edge in edges if self.left.issuperset(self.picked(edge)))


class ArcKaylesPart(_KaylesPart, EdgesPart):
    name = "Arc-Kayles"
    rule = "a move takes the vertices of one edge"

    def find_conflicts(self, task: Task) -> Conflicts:
        return Conflicts(len(self.graph.edges), self.graph.edges_at, None, task)

    def describe(self, choice: Choice) -> str:
        cells = self.cells(choice)
        return f"pick edge {label(cells)}" if cells[1:] else f"pick the loop at {label(cells[0])}"

    def checked(self, cells: Sequence[Any]) -> Choice:
        if not cells:
            raise ValueError("give the vertices of an edge, as in play(u, v)")
        choice = frozenset(self.graph.named(map(self.number_in_play, cells)))
        if choice not in self.graph.edge_numbers:
            raise ValueError(f"no edge has just {labels(cells)}; give all the vertices of one edge")
        return choice

    def touched(self, choice: Choice) -> list[Hashable]:
        return [*self.picks(choice), picture.EdgeCell(self.move_of(choice))]

    def choices_picking(self, cells: Sequence[Any]) -> Iterator[Choice]:
        """A click on an edge stands for all its vertices, whatever was selected before."""
        if isinstance(cells[-1], picture.EdgeCell):
            return iter([self.checked(self.graph.named(self.picked(cells[-1].number)))])
        vertices = [cell for cell in cells if not isinstance(cell, picture.EdgeCell)]
        refusal = f"no edge that is left has {labels(self.graph.named(vertices))}"
        return self.those_fitting(self.choices_at(vertices[0]), vertices, refusal)

    def scene(self, history: History) -> Scene:
        form = Form(("Or pick the vertices, with ; between",))
        return picture.scene(self, form, on_edges=True)._replace(
            how="Select an edge, or its vertices. They go, with all their edges.",
            ending="No edge is left.",
            most_picks=max(map(len, self.graph.edges), default=1),
        )
