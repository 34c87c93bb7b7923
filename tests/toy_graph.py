"""A game on a graph. docs/contributing/adding-a-game.md shows this code."""

from nimbers._api.position import Position
from nimbers._base.graphs import read_graph
from nimbers._base.text import label, quote
from nimbers._model.part import Part


class Geography(Position):
    """A token on a graph, in vertex geography, as a `Position`.

    A move takes the token along an edge, to a vertex that it has never been on.

    Args:
        graph: A NetworkX graph, a mapping from each vertex to its neighbours, or the edges.
        at: The vertex that the token is on.
        gone: The vertices that it has left.
    """

    def __init__(self, graph, at, gone=()):
        data = read_graph(graph, directed=False)
        around = {vertex: {} for vertex in data.vertices}
        for a, b in data.edges:
            around[a][b] = around[b][a] = None
        if at not in around:
            raise ValueError(f"the token must be on a vertex of the graph, not on {quote(at)}")
        super().__init__(GeographyPart(frozenset(data.edges), around, at, frozenset(gone)))


class GeographyPart(Part):
    def __init__(self, edges, around, at, gone):
        self.edges, self.around, self.at, self.gone = edges, around, at, gone

    def key(self):
        return self.edges, self.at, self.gone

    def choices(self):
        return (to for to in self.around[self.at] if to != self.at and to not in self.gone)

    def after(self, choice):
        return GeographyPart(self.edges, self.around, choice, self.gone | {self.at})

    def describe(self, choice):
        return f"go to {label(choice)}"

    def label(self):
        return f"at {label(self.at)}"
