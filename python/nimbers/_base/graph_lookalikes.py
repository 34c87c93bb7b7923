"""Refuse what would be misread as a graph, with the line that converts it.

Each message ends in that line, where `graph` stands for what the user gave.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np

from nimbers._base.text import listing, quote

# The graphs of other libraries, each known by a method that it has.
_FOREIGN = {
    "networkx_graph": ("a Sage graph", "graph.networkx_graph()"),
    "to_networkx": ("a graph of another library", "graph.to_networkx()"),
    "tocoo": ("a sparse matrix", "networkx.from_scipy_sparse_array(graph{})"),
}
_COLUMNS_OF_ENDS = (
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("tail", "head"),
    ("parent", "child"),
    ("node1", "node2"),
    ("u", "v"),
)
_PAIRS = "[edge[:2] for edge in graph]"
_SETS = "[set(edge) for edge in graph]"


def is_foreign(graph: object) -> bool:
    return any(hasattr(graph, method) for method in _FOREIGN)


def refuse_foreign(graph: object, directed: bool) -> None:
    for method, (kind, line) in _FOREIGN.items():
        if hasattr(graph, method):
            raise TypeError(
                f"the graph is {kind}, {type(graph).__name__}, which is not read as it is; "
                f"pass {line.format(_direction(directed))}"
            )


def check_mapping(graph: Mapping[Any, Any], directed: bool) -> None:
    """A table that is held in a dict is not a mapping to neighbours."""
    lengths = set()
    for others in graph.values():
        if isinstance(others, str | Set) or not isinstance(others, Collection):
            return
        lengths.add(len(others))
        if len(lengths) > 1 or 0 in lengths:
            return
    names = list(graph)
    if lengths != {len(names)} and not all(isinstance(name, str) for name in names):
        return
    columns = [list(c.values() if isinstance(c, Mapping) else c) for c in graph.values()]
    # Weights of 1 on every edge of a complete graph with loops are no matrix.
    if len(names) > 2 and _is_square(columns) and set(chain(*columns)) == {0, 1}:
        line = "networkx.from_pandas_adjacency(pandas.DataFrame(graph, list(graph)).T{})"
        raise _matrix(line, directed)
    if ends := _columns_of_ends(names, columns):
        raise ValueError(
            f"the keys {listing([quote(name) for name in names], 'and')} look like the names of "
            "columns. If they are vertices, pass [(v, w) for v in graph for w in graph[v]]. "
            f"If the rows are edges, pass pandas.DataFrame(graph)[{ends}]"
        )


def _columns_of_ends(names: list[Any], columns: list[list[Any]]) -> list[str]:
    """The two keys whose columns hold the ends of edges, if the mapping seems to be a table."""
    if len(names) < 2 or not all(isinstance(name, str) for name in names):
        return []
    words = [entry for column in columns for entry in column if isinstance(entry, str)]
    if not set(names).isdisjoint(words):
        return []
    if named := _named_ends(names):
        return named
    # Under other names, a few long lists of numbers are columns, unless they are the same list.
    is_table = len(names) <= 3 <= len(columns[0]) and not words and columns[0] != columns[1]
    return names[:2] if is_table else []


def _named_ends(names: Sequence[Any]) -> list[Any]:
    by_word = {str(name).lower(): name for name in names}
    for pair in _COLUMNS_OF_ENDS:
        if all(word in by_word for word in pair):
            return [by_word[word] for word in pair]
    return []


def check_frame(frame: Any, rows: list[Any], directed: bool, hyperedges: bool) -> None:
    """Nothing tells a column of weights from one of vertices, so a frame has two columns."""
    if not rows or len(rows[0]) <= 2:
        return
    labels = list(frame.columns)
    if _is_matrix(rows):
        raise _matrix("networkx.from_numpy_array(graph.to_numpy(){})", directed)
    wide = "If each row is one edge of many vertices, pass [set(row) for row in graph.to_numpy()]. "
    raise ValueError(
        f"the frame has {len(labels)} columns, {listing([quote(name) for name in labels], 'and')}, "
        f"but an edge has 2 ends. {wide * hyperedges}"
        f"To select the ends, pass graph[{_named_ends(labels) or labels[:2]}]"
    )


def check_rows(rows: list[Any], directed: bool, hyperedges: bool) -> None:
    """Rows that are not all pairs may be a matrix, or columns, or edges with their data."""
    if not all(issubclass(kind, tuple | list | np.ndarray) for kind in set(map(type, rows))):
        return
    widths = set(map(len, rows))
    if widths <= {2}:
        if len(rows) == 2 and isinstance(rows[0], np.ndarray) and _has_zero_diagonal(rows):
            raise ValueError(
                "an array of 2 by 2 with 0 on its diagonal may be a matrix or 2 "
                "edges. For edges, pass list(map(tuple, graph)). For an adjacency matrix, pass "
                f"networkx.from_numpy_array(numpy.array(graph){_direction(directed)})"
            )
        return
    if len(rows) > 2 and _is_matrix(rows):
        raise _matrix("networkx.from_numpy_array(numpy.array(graph){})", directed)
    sets = f"If each row is one edge of many vertices, pass {_SETS}. " * hyperedges
    in_arrays = all(isinstance(row, np.ndarray) for row in rows)
    if len(rows) == 2 and len(widths) == 1 and (in_arrays or (not hyperedges and widths != {3})):
        raise ValueError(
            f"the graph is 2 rows of {len(rows[0])}, but an edge is a row of 2 ends. {sets}"
            "If each column is an edge, pass list(zip(*graph))"
        )
    if _lists_neighbours(rows):
        raise ValueError(
            f"the rows, {quote(rows)}, look like the neighbours of 0, 1, 2 and so on. {sets}"
            "If they are neighbours, pass dict(enumerate(graph))"
        )
    wide = [row for row in rows if len(row) > 2]
    if wide and min(widths) >= 2 and (_has_data(rows) if hyperedges else 2 not in widths):
        raise ValueError(
            f"{'' if hyperedges else 'an edge must have 2 ends, and '}{quote(wide[0])} seems to "
            f"have a weight, a key or other data after its ends. {sets}"
            f"To keep only the ends, pass {_PAIRS}"
        )


def _direction(directed: bool) -> str:
    return ", create_using=networkx.DiGraph" * directed


def _matrix(line: str, directed: bool) -> ValueError:
    return ValueError(
        "the graph looks like an adjacency matrix, and not like edges. For one edge at each "
        f"entry that is not 0, pass {line.format(_direction(directed))}"
    )


def _is_number(entry: object) -> bool:
    return isinstance(entry, Real | np.bool_)


def _is_square(rows: Sequence[Any]) -> bool:
    """Whether this is a square of numbers."""
    return all(len(row) == len(rows) and all(map(_is_number, row)) for row in rows)


def _is_matrix(rows: Sequence[Any]) -> bool:
    """In a matrix the diagonal is 0, or a number comes twice in a row, as no vertex would."""
    return _has_zero_diagonal(rows) or (_is_square(rows) and _repeats(rows))


def _has_zero_diagonal(rows: Sequence[Any]) -> bool:
    return _is_square(rows) and all(row[at] == 0 for at, row in enumerate(rows))


def _repeats(rows: Sequence[Any]) -> bool:
    return any(len(set(row)) < len(row) for row in rows)


def _lists_neighbours(rows: list[Any]) -> bool:
    """Whether row v lists w just where row w lists v."""
    if len(rows) < 3 or not all(type(row) is list for row in rows):
        return False
    if not all(type(w) is int and w != v for v, row in enumerate(rows) for w in row):
        return False
    arrows = {(v, w) for v, row in enumerate(rows) for w in row}
    return all((w, v) in arrows for v, w in arrows)


def _has_data(rows: list[Any]) -> bool:
    """Whether what follows the first two entries of the rows cannot well be vertices."""
    ends = [end for row in rows for end in row[:2]]
    rest = [entry for row in rows for entry in row[2:]]
    if any(entry is None or isinstance(entry, Mapping) for entry in rest):
        return True
    if len(set(map(len, rows))) > 1 or not all(map(_is_number, rest)):
        return False
    if not all(map(_is_number, ends)):
        return not any(map(_is_number, ends))
    # An array with weights that are not whole has made floats of its ends too.
    if all(end % 1 == 0 for end in ends) and any(isinstance(n, float | np.floating) for n in rest):
        return True
    # A weight soon equals an end of its own edge, and a multigraph numbers parallel edges from 0.
    seen: Counter[frozenset[Any]] = Counter()
    keys = []
    for row in rows:
        keys.append(seen[pair := frozenset(row[:2])])
        seen[pair] += 1
    return _repeats(rows) or (len(rows) > 1 and rest == keys)
