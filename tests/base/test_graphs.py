"""One reader takes every form of a graph, for every game that is played on one."""

import itertools
import pickle
import random
from collections import Counter

import networkx as nx
import nimbers as nb
import numpy as np
import pandas as pd
import polars as pl
import pytest
from nimbers._base.graphs import read_graph

EDGES = ((0, 1), (0, 2), (1, 2), (2, 3))
each_form = pytest.mark.parametrize(
    "form",
    [
        list,
        iter,
        np.array,
        lambda edges: list(np.array(edges)),
        pd.DataFrame,
        lambda edges: pl.DataFrame(list(edges), orient="row"),
        lambda edges: {a: [b for tail, b in edges if tail == a] for a, _ in edges},
        lambda edges: nx.MultiDiGraph(list(edges)).edges,
    ],
)


@each_form
@pytest.mark.parametrize("directed", [False, True])
def test_every_form_reads_alike(form, directed):
    edges = (*EDGES, (2, 3), (3, 3))
    graph = read_graph(form(edges), directed=directed)
    assert graph == ((0, 1, 2, 3), edges, {})
    assert {type(vertex) for vertex in graph.vertices} == {int}


@each_form
def test_the_games_take_every_form(form):
    assert nb.Hackenbush(form(EDGES)) == nb.Hackenbush(EDGES)
    assert nb.ruleset(form(EDGES)).table(3).tolist() == [2, 0, 1, 0]


def test_networkx_gives_isolated_vertices_and_places():
    graph = nx.MultiGraph([("a", "b"), ("b", "a"), ("b", "b")])
    graph.add_node("c", pos=(1, 2))
    graph.add_node("d", pos="nowhere")
    edges = (("a", "b"), ("a", "b"), ("b", "b"))
    assert read_graph(graph, directed=False) == (tuple("abcd"), edges, {"c": 1 + 2j})


def test_an_edge_may_be_listed_from_one_end_or_both():
    rng = random.Random(0)
    for _ in range(50):
        edges = [tuple(sorted(rng.choices(range(5), k=2))) for _ in range(8)]
        one_end, both_ends = ({vertex: [] for vertex in range(6)} for _ in range(2))
        for a, b in edges:
            one_end[b].append(a)
            both_ends[a].append(b)
            if a != b:
                both_ends[b].append(a)
        for mapping in (one_end, both_ends):
            graph = read_graph(mapping, directed=False)
            assert graph.vertices == tuple(range(6))
            assert Counter(tuple(sorted(edge)) for edge in graph.edges) == Counter(edges)


def test_opposite_arrows_are_two_edges():
    assert read_graph({0: [1], 1: [0]}, directed=True).edges == ((0, 1), (1, 0))


def test_hyperedges_have_any_size_but_zero():
    graph = read_graph([[3, 1, 2], {4}, (1, 4)], directed=False, hyperedges=True)
    assert graph == ((3, 1, 2, 4), ((3, 1, 2), (4,), (1, 4)), {})
    for edges in ((1, 2, "piece"),), ((0.5, 1.5, 2.5),):
        assert read_graph(edges, directed=False, hyperedges=True).edges == edges
    strip = [(n, n + 1, n + 2) for n in range(3)]
    for form in list, np.array:
        assert read_graph(form(strip), directed=False, hyperedges=True).edges == tuple(strip)
    with pytest.raises(ValueError, match="edge 2 is empty"):
        read_graph([(1,), ()], directed=False, hyperedges=True)


def test_a_ruleset_copies_its_edges_and_counts_a_repeated_one_once():
    edges = [["a", "b"], ["a", "b"], ["c", nb.Split("a", "a")]]
    rules = nb.ruleset(edges)
    edges[0][1] = "c"
    assert len(list(rules("a").moves())) == 1
    assert [rules(vertex).value for vertex in "abc"] == [1, 0, 1]


def test_none_is_a_vertex_outside_a_frame():
    assert nb.Hackenbush([(None, 1), (1, 2)], ground=None).value == 2


@pytest.mark.parametrize(
    ("graph", "directed", "error", "words"),
    [
        (nx.DiGraph(EDGES), False, TypeError, "DiGraph.*to_undirected"),
        (nx.Graph(EDGES), True, TypeError, "to_directed"),
        (pl.DataFrame({"a": [0, 1], "b": [1, None]}), False, ValueError, "edge 2 .* missing"),
        (pd.DataFrame({"a": [0, 1], "b": [1, None]}), False, ValueError, "edge 2 .* missing"),
        (pd.DataFrame([[0, None]], dtype=object), False, ValueError, "edge 1 .* missing"),
        (pd.DataFrame([[0, None]], dtype="Int64"), False, ValueError, "edge 1 .* missing"),
        ({0: [float("nan")]}, False, ValueError, "neighbour of 0 .* missing"),
        ({0: [[1]]}, False, TypeError, "neighbour of 0 .* hashable"),
        ({0: 1}, False, TypeError, "neighbours of 0 must be a list"),
        (np.eye(3), False, ValueError, "adjacency matrix"),
        ([{0, 1}], True, TypeError, "pair of vertices"),
        ([0, 1], False, TypeError, "pair of vertices"),
        ("ab", False, TypeError, "a graph must be"),
        (5, False, TypeError, "a graph must be"),
        ({0: itertools.count()}, False, ValueError, "finite"),
    ],
)
def test_bad_graphs_are_refused_by_name(graph, directed, error, words):
    with pytest.raises(error, match=words):
        read_graph(graph, directed=directed)


PATH = nx.path_graph(5)
MATRIX = nx.to_numpy_array(PATH, dtype=int)
WEIGHTED = nx.to_pandas_edgelist(PATH).assign(weight=7)[["weight", "target", "source"]]


class Sage:
    """The methods by which a graph of Sage's differs from one of NetworkX."""

    is_directed = edges = vertices = __iter__ = None

    def networkx_graph(self):
        return PATH


def converted(graph, game):
    """What the line at the end of the refusal makes of the graph."""
    with pytest.raises((TypeError, ValueError)) as error:
        game(graph)
    line = str(error.value).rpartition(" pass ")[2]
    return eval(line, {"graph": graph, "networkx": nx, "numpy": np, "pandas": pd})


@pytest.mark.parametrize(
    "graph",
    [
        MATRIX,
        MATRIX * 0.5,
        MATRIX > 0,
        MATRIX.tolist(),
        dict(enumerate(MATRIX.tolist())),
        nx.to_pandas_adjacency(PATH),
        nx.to_pandas_adjacency(PATH).to_dict(),
        pl.DataFrame(MATRIX),
        WEIGHTED,
        pl.DataFrame(WEIGHTED.to_dict("list")),
        WEIGHTED.to_dict(),
        WEIGHTED.to_dict("list"),
        {"a": [0, 1, 2, 3], "b": [1, 2, 3, 4]},
        list(nx.MultiGraph(PATH).edges),
        [(a, b, None) for a, b in PATH.edges],
        [(a, b, 2.5) for a, b in PATH.edges],
        [(a, b, 1) for a, b in PATH.edges],
        list(PATH.edges(data=True)),
        np.array(PATH.edges).T,
        np.triu(MATRIX).nonzero(),
        [list(PATH[vertex]) for vertex in PATH],
        Sage(),
    ],
)
@pytest.mark.parametrize(
    ("game", "value"), [(nb.ArcKayles, 0), (nb.NodeKayles, 3), (nb.Hackenbush, 4)]
)
def test_a_lookalike_is_refused_with_the_line_that_converts_it(graph, game, value):
    assert game(converted(graph, game)).value == value


def test_keys_are_known_where_no_vertex_is_0():
    keyed = list(nx.MultiGraph(nx.path_graph(range(1, 6))).edges)
    assert nb.ArcKayles(converted(keyed, nb.ArcKayles)).value == 0


def test_a_matrix_of_two_vertices_is_not_two_edges():
    assert nb.Hackenbush(converted(MATRIX[:2, :2], nb.Hackenbush)).value == 1


def test_a_sparse_matrix_is_refused_even_if_it_is_a_dict():
    sparse = type("dok_array", (dict,), {"tocoo": None})()
    for game in nb.ArcKayles, nb.ruleset:
        with pytest.raises(TypeError, match="from_scipy_sparse_array"):
            game(sparse)


def test_views_of_edges_lose_their_keys_and_data():
    multi = nx.MultiGraph(PATH)
    for view in multi.edges, multi.edges(keys=True, data=True), PATH.edges(data="weight"):
        assert nb.ArcKayles(view).value == 0


def test_parallel_edges_count_in_a_mapping():
    multi = nx.MultiGraph([(0, 1), (0, 1)])
    for graph in multi.adj, dict(multi.adjacency()), {0: Counter([1, 1])}:
        assert nb.Hackenbush(graph).value == 0
    assert nb.Hackenbush(nx.Graph([(0, 1, {"weight": 2, "colour": "red"})]).adj).value == 1


def test_a_ruleset_needs_arrows():
    for view in PATH.edges, PATH.edges(data=True), nx.MultiGraph(PATH).edges():
        with pytest.raises(TypeError, match="to_directed"):
            nb.ruleset(view)
    for graph in np.triu(MATRIX), {"source": [0, 1, 2, 3], "target": [1, 2, 3, 4]}:
        assert nb.ruleset(converted(graph, nb.ruleset)).table(4).tolist() == [0, 1, 0, 1, 0]


def test_vertices_may_have_the_names_of_columns():
    assert nb.ruleset({"source": ["target"], "target": ["end"]})("source").value == 0
    rules = nb.ruleset([("u", 1), ("v", 2)])
    assert pickle.loads(pickle.dumps(rules))("u").value == 1
