"""The graph that a game starts from. All the positions of that game share it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from nimbers._base.cached import cached
from nimbers._base.iterables import collect
from nimbers._base.text import listing, quote, quote_with_type
from nimbers._core import Conflicts


class Graph:
    """Vertices and edges, each numbered from 0. An edge is the numbers of its vertices.

    A repeated edge is kept once, and a loop is an edge of one vertex.
    """

    # What the search knows the graph as. The first question about a position builds it.
    conflicts: Conflicts | None = None

    def __init__(
        self,
        vertices: Iterable[Hashable],
        edges: Iterable[Sequence[Hashable]],
        pos: Mapping[Hashable, complex],
    ) -> None:
        self.vertices, self.pos = tuple(vertices), dict(pos)
        numbers = {vertex: number for number, vertex in enumerate(self.vertices)}
        self.vertex_numbers = numbers
        # The edges with their repeats. The value of Node-Kayles needs no more, so the rest waits.
        # Most edges are pairs, which take half the time when they are spelt out.
        self.given_edges = [
            (numbers[edge[0]], numbers[edge[1]])
            if len(edge) == 2
            else tuple(numbers[vertex] for vertex in edge)
            for edge in edges
        ]

    @cached
    def edges(self) -> list[tuple[int, ...]]:
        first: dict[frozenset[int], tuple[int, ...]] = {}
        for ends in self.given_edges:
            own = frozenset(ends)
            first.setdefault(own, ends if len(own) == len(ends) else tuple(dict.fromkeys(ends)))
        return list(first.values())

    @cached
    def edges_at(self) -> list[list[int]]:
        edges_at: list[list[int]] = [[] for _ in self.vertices]
        for number, ends in enumerate(self.edges):
            for vertex in ends:
                edges_at[vertex].append(number)
        return edges_at

    @cached
    def edge_sets(self) -> list[frozenset[Hashable]]:
        """Each edge as the set of the user's vertices."""
        return [frozenset(self.named(ends)) for ends in self.edges]

    @cached
    def edge_numbers(self) -> dict[frozenset[Hashable], int]:
        return {edge: number for number, edge in enumerate(self.edge_sets)}

    def named(self, numbers: Iterable[int]) -> tuple[Any, ...]:
        """The user's vertices that have these numbers."""
        return tuple(map(self.vertices.__getitem__, numbers))

    def number_of(self, vertex: Any) -> int:
        """The number of a vertex that a user gave. An error says why it has none."""
        try:
            return self.vertex_numbers[vertex]
        except TypeError:
            found = quote_with_type(vertex)
            raise TypeError(f"a vertex must be hashable, as a tuple is, not {found}") from None
        except KeyError:
            some = listing([quote(known) for known in self.vertices[:6]]) or "no vertices"
            more = ", …" if len(self.vertices) > 6 else ""
            raise ValueError(
                f"there is no vertex {quote(vertex)}: the graph has {some}{more}"
            ) from None

    def without(self, gone: Iterable[Any]) -> frozenset[int]:
        """The numbers of all the vertices but those that a user gave as gone."""
        missing = map(self.number_of, collect(gone, "gone"))
        return frozenset(range(len(self.vertices))).difference(missing)

    def neighbourhood(self, vertex: int) -> set[int]:
        """The vertex, and all that share an edge with it."""
        return {vertex}.union(*map(self.edges.__getitem__, self.edges_at[vertex]))

    def edges_among(self, vertices: frozenset[int]) -> list[int]:
        """The edges that have only these vertices, in order."""
        touching = set().union(*map(self.edges_at.__getitem__, vertices))
        return sorted(edge for edge in touching if vertices.issuperset(self.edges[edge]))

    def components(self, vertices: frozenset[int]) -> list[list[int]]:
        """The connected pieces of the graph on these vertices, each from its first outwards."""
        pieces, unseen = [], set(vertices)
        for first in sorted(vertices):
            if first not in unseen:
                continue
            unseen.remove(first)
            piece = [first]
            for vertex in piece:
                for ends in map(self.edges.__getitem__, self.edges_at[vertex]):
                    if not unseen.isdisjoint(ends) and vertices.issuperset(ends):
                        piece += (end for end in ends if end in unseen)
                        unseen.difference_update(ends)
            pieces.append(piece)
        return pieces

    @cached
    def walk(self) -> list[int]:
        """All the vertices, in an order that keeps neighbours close."""
        return [vertex for piece in self.components(self.without(())) for vertex in piece]

    @cached
    def code(self) -> str:
        """Python for the graph: its edges, or a mapping if some vertex is on no edge."""
        if all(self.edges_at):
            return repr(list(map(self.named, self.edges)))
        around: dict[Hashable, list[Hashable]] = {vertex: [] for vertex in self.vertices}
        for ends in map(self.named, self.edges):
            around[ends[0]].append(ends[-1])
            if len(ends) > 1:
                around[ends[-1]].append(ends[0])
        return repr(around)
