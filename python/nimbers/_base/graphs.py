"""Read a user's graph: one of NetworkX, a mapping to neighbours, or a list or table of edges.

NetworkX, pandas and polars are known by their interfaces, and are never imported.
"""

import cmath
import contextlib
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from nimbers._base import graph_lookalikes as lookalikes
from nimbers._base.iterables import collect
from nimbers._base.text import quote, quote_with_type

Edge = tuple[Hashable, ...]
Successors = dict[Any, tuple[Any, ...]]


class GraphData(NamedTuple):
    """A copy of a graph in the given order, with isolated vertices, loops and repeated edges."""

    vertices: tuple[Hashable, ...]
    edges: tuple[Edge, ...]
    # Where to draw a vertex, as x + yi, if the graph says so.
    pos: dict[Any, complex]


def read_graph(graph: Any, *, directed: bool, hyperedges: bool = False) -> GraphData:
    """Copy and check a graph. With `hyperedges`, an edge has one vertex or more, not just two."""
    listed: Iterable[Any] = ()
    rows: list[Any]
    lookalikes.refuse_foreign(graph, directed)
    if _is_networkx(graph):
        _check_direction(graph, directed)
        # A view would count its edges first, which takes as long as listing them.
        listed, rows = graph.nodes, list(iter(graph.edges()))
    elif _is_adjacency(graph):
        lookalikes.check_mapping(graph, directed)
        arrows: list[Edge] = []
        for vertex, others in _copy_of_mapping(graph, "neighbours").items():
            name = f"a neighbour of {quote(vertex)}"
            for other in others:
                arrows += [(vertex, read_vertex(other, name))] * _times(graph[vertex], other)
        listed, rows = graph, arrows if directed else _without_way_back(arrows)
    else:
        rows = _rows(graph, directed, hyperedges)
    vertices = list(listed)
    if not _are_plain(vertices):
        vertices = [read_vertex(vertex, "a vertex") for vertex in vertices]
    are_pairs = set(map(type, rows)) <= {tuple, list} and set(map(len, rows)) <= {2}
    if are_pairs and _are_plain(chain.from_iterable(rows)):
        edges = tuple(map(tuple, rows))
    else:
        edges = tuple(_edge(row, at, directed, hyperedges) for at, row in enumerate(rows, 1))
    return GraphData(tuple(dict.fromkeys(chain(vertices, *edges))), edges, _pos_of(graph))


def read_successors(graph: Any) -> tuple[Successors, dict[Any, complex]]:
    """A directed graph as the successors of its vertices, and the `pos` that `read_graph` gives.

    A vertex that no arrow leaves need not be a key. A graph that already lists successors is
    only copied, with no check of each vertex, as it may have millions of arrows.
    """
    lookalikes.refuse_foreign(graph, directed=True)
    if _is_networkx(graph):
        _check_direction(graph, directed=True)
        return {vertex: tuple(heads) for vertex, heads in graph.adjacency()}, _pos_of(graph)
    if _is_adjacency(graph):
        lookalikes.check_mapping(graph, directed=True)
        return _copy_of_mapping(graph, "successors"), {}
    successors: dict[Any, list[Any]] = {}
    for tail, head in dict.fromkeys(read_graph(graph, directed=True).edges):
        successors.setdefault(tail, []).append(head)
    return _copy_of_mapping(successors, "successors"), {}


def is_graph(thing: object) -> bool:
    """Whether this is meant as a graph, and not as a function or a single value."""
    if isinstance(thing, Mapping) or _is_networkx(thing) or lookalikes.is_foreign(thing):
        return True
    return isinstance(thing, Iterable) and not callable(thing) and not _is_text(thing)


def read_vertex(vertex: Any, name: str) -> Hashable:
    """The vertex, with a NumPy scalar made Python's. `name` is what an error calls it."""
    plain: Hashable = vertex.item() if isinstance(vertex, np.generic) else vertex
    try:
        hash(plain)
    except TypeError:
        raise TypeError(
            f"{name} must be one hashable vertex, such as a number, a string or a tuple, "
            f"not {quote_with_type(vertex)}"
        ) from None
    if (plain == plain) is not True:
        raise _missing(vertex, name)
    return plain


def _are_plain(vertices: Iterable[Any]) -> bool:
    """Whether these need no check one by one."""
    return set(map(type, vertices)) <= {int, str}


def _missing(vertex: Any, name: str) -> ValueError:
    return ValueError(f"{name} is {quote(vertex)}, a missing value; give that vertex a name")


def _is_text(thing: object) -> bool:
    return isinstance(thing, str | bytes)


def _is_networkx(graph: object) -> bool:
    return all(hasattr(graph, name) for name in ("is_directed", "edges", "nodes"))


def _is_edge_view(graph: object) -> bool:
    """Whether this is NetworkX's `graph.edges`, which is a mapping too, or a call of it."""
    return type(graph).__name__.endswith(("EdgeView", "EdgeDataView"))


def _is_adjacency(graph: object) -> bool:
    return isinstance(graph, Mapping) and not _is_edge_view(graph)


def _check_direction(graph: Any, directed: bool) -> None:
    if directed and not graph.is_directed():
        raise TypeError(
            f"moves have a direction, and {graph} has none. To allow each edge both ways, "
            "pass graph.to_directed(), with draws=True"
        )
    if graph.is_directed() and not directed:
        raise TypeError(
            f"the edges of this game have no direction, but {graph} is directed; "
            "pass graph.to_undirected()"
        )


def _copy_of_mapping(graph: Mapping[Any, Any], noun: str) -> Successors:
    return {
        vertex: tuple(others) if type(others) is list else _adjacent(vertex, others, noun)
        for vertex, others in graph.items()
    }


def _adjacent(vertex: Any, others: Any, noun: str) -> tuple[Any, ...]:
    if type(others) in (tuple, set):
        return tuple(others)
    name = f"the {noun} of {quote(vertex)}"
    if _is_text(others) or not isinstance(others, Iterable):
        raise TypeError(
            f"{name} must be a list, which is empty if there are none, not {quote(others)}"
        )
    return tuple(collect(others, name))


def _times(others: Any, other: Any) -> int:
    """How many edges lead to a neighbour. In a multigraph's `adj`, each has a key and a dict."""
    if isinstance(others, Counter):
        return int(others[other])
    edges = others[other] if isinstance(others, Mapping) else None
    if isinstance(edges, Mapping) and all(isinstance(data, Mapping) for data in edges.values()):
        return len(edges) or 1
    return 1


def _without_way_back(arrows: Iterable[Edge]) -> list[Edge]:
    """Undirected edges: an arrow from b to a is dropped if it answers one from a to b."""
    unanswered: Counter[Edge] = Counter()
    edges: list[Edge] = []
    for a, b in arrows:
        if a != b and unanswered[b, a]:
            unanswered[b, a] -= 1
        else:
            unanswered[a, b] += 1
            edges.append((a, b))
    return edges


def _rows(edges: Any, directed: bool, hyperedges: bool) -> list[Any]:
    if _is_edge_view(edges):
        if directed and not type(edges).__name__.startswith(("Out", "In")):
            raise TypeError(
                "moves have a direction, and the edges of an undirected graph have none. To allow "
                "each edge both ways, pass graph.to_directed(), with draws=True"
            )
        return [edge[:2] for edge in edges]  # A key or data may follow the ends.
    if hasattr(edges, "itertuples") or hasattr(edges, "iter_rows"):
        return _rows_of_frame(edges, directed, hyperedges)
    if isinstance(edges, np.ndarray):
        # Two rows stay arrays, which tells the check that they may be columns or a matrix.
        edges = list(np.asarray(edges)) if edges.ndim == 2 == len(edges) else edges.tolist()
    if _is_text(edges) or not isinstance(edges, Iterable):
        raise TypeError(
            "a graph must be pairs of vertices, such as [(0, 1), (1, 2)], a mapping from each "
            f"vertex to its neighbours, or a NetworkX graph, not {quote_with_type(edges)}"
        )
    rows = collect(edges, "edges")
    lookalikes.check_rows(rows, directed, hyperedges)
    return rows


def _rows_of_frame(frame: Any, directed: bool, hyperedges: bool) -> list[Edge]:
    """In a frame, None is an empty cell. Anywhere else it may be the name of a vertex."""
    is_pandas = hasattr(frame, "itertuples")
    rows = list(frame.itertuples(index=False, name=None) if is_pandas else frame.iter_rows())
    lookalikes.check_frame(frame, rows, directed, hyperedges)
    for number, row in enumerate(rows, 1):
        if any(end is None for end in row):
            raise _missing(None, f"an end of edge {number}")
    return rows


def _edge(row: Any, number: int, directed: bool, hyperedges: bool) -> Edge:
    if type(row) is not tuple:
        if isinstance(row, np.ndarray):
            row = row.tolist()
        # A set does not say which way an arrow points.
        if not isinstance(row, Sequence if directed else Sequence | Set):
            raise TypeError(
                f"edge {number} must be a {'tuple' if hyperedges else 'pair'} of vertices, "
                f"such as (0, 1), not {quote_with_type(row)}"
            )
    if len(row) != 2 and not hyperedges:
        raise ValueError(f"edge {number} must have 2 ends, but {quote(row)} has {len(row)}")
    if not row:
        raise ValueError(f"edge {number} is empty; an edge must have at least one vertex")
    name = f"an end of edge {number}"
    return tuple([read_vertex(end, name) for end in row])


def _pos_of(graph: Any) -> dict[Any, complex]:
    """The `pos` attributes of a NetworkX graph's nodes, where they are two finite numbers."""
    pos = {}
    for vertex, place in graph.nodes(data="pos") if _is_networkx(graph) else ():
        if place is not None:
            with contextlib.suppress(TypeError, ValueError, OverflowError):
                x, y = place
                if cmath.isfinite(point := complex(x, y)):
                    pos[vertex] = point
    return pos
