"""Node-Kayles, Arc-Kayles and Cram, against a search that knows no reduction."""

import functools
import itertools
import pickle
import pickletools
import random

import games
import networkx as nx
import nimbers as nb
import numpy as np
import pytest
from helpers import ctrl_c
from nimbers._analysis.answers.written import choice_typed
from nimbers._api.shell import sum_of
from nimbers._games.graphs.part import _solver
from nimbers._games.graphs.picture import EdgeCell
from nimbers._model.picture import scene_of


def plain_value(moves):
    """Each move is the set that it needs and the set that it takes. Nothing is split or merged."""
    bits = {vertex: 1 << at for at, vertex in enumerate(set().union(*(m[1] for m in moves)))}
    masks = [[sum(bits[vertex] for vertex in set(side)) for side in move] for move in moves]

    @functools.cache
    def value(left):
        options = {value(left & ~takes) for needs, takes in masks if left & needs == needs}
        return next(least for least in itertools.count() if least not in options)

    return value(sum(bits.values()))


def node_value(graph):
    return plain_value([([vertex], [vertex, *graph[vertex]]) for vertex in graph])


def arc_value(edges):
    return plain_value([(edge, edge) for edge in edges])


def check(position, value):
    """The outcome is asked for first, so that it cannot come from the value."""
    assert position.is_winning == (value != 0), position
    if value:
        assert position.best_move().result.value == 0, position
    assert position.value == value, position


def part_of(position):
    return sum_of(position).parts[0]


def renamed(graph, rng):
    names = dict(zip(graph, rng.sample(range(1000), len(graph)), strict=True))
    other = nx.empty_graph(sorted(names.values()))
    other.add_edges_from(sorted((names[a], names[b]) for a, b in graph.edges))
    return other


def queens(side):
    graph = nx.empty_graph(itertools.product(range(side), repeat=2))
    for (a, b), (c, d) in itertools.combinations(graph, 2):
        if a == c or b == d or abs(a - c) == abs(b - d):
            graph.add_edge((a, b), (c, d))
    return graph


def petersen(n):
    steps = [(0, 0, 1), (0, 1, 0), (1, 1, 2)]
    return nx.Graph(((a, at), (b, (at + step) % n)) for at in range(n) for a, b, step in steps)


def hopeless():
    return nb.NodeKayles(nx.gnp_random_graph(150, 0.04, seed=1))


# Values


def test_every_graph_of_up_to_seven_vertices():
    for graph in nx.graph_atlas_g():
        check(nb.NodeKayles(graph), node_value(graph))
        check(nb.ArcKayles(graph), arc_value(graph.edges))


def test_random_graphs():
    rng = random.Random(1)
    for _ in range(100):
        graph = nx.gnp_random_graph(rng.randint(8, 15), rng.uniform(0.1, 0.5), seed=rng)
        check(nb.NodeKayles(graph), node_value(graph))
        graph = graph.subgraph(range(11))
        check(nb.ArcKayles(graph), arc_value(graph.edges))


def test_random_hypergraphs():
    rng = random.Random(2)
    for _ in range(200):
        edges = [rng.choices(range(14), k=rng.randint(1, 4)) for _ in range(rng.randint(1, 16))]
        check(nb.ArcKayles(map(set, edges)), arc_value(edges))


def test_boards_with_holes():
    rng = random.Random(3)
    for _ in range(150):
        rows = rng.randint(1, 5)
        columns = rng.randint(1, 20 // rows)
        grid = nx.grid_2d_graph(range(1, rows + 1), range(1, columns + 1))
        holes = rng.sample(sorted(grid), rng.randint(len(grid) // 6, len(grid) // 3))
        value = arc_value(grid.subgraph(set(grid) - set(holes)).edges)
        check(nb.Cram(rows, columns, holes), value)
        check(nb.ArcKayles(grid, holes), value)


@pytest.mark.parametrize("size", [(2, 70), (70, 2), (12, 12), (3, 40)])
def test_a_winding_strip_on_a_large_board_is_a_path(size):
    rows, columns = size
    strip = [(1, column) for column in range(1, columns + 1)]
    strip += [(row, columns) for row in range(2, rows + 1)]
    holes = set(itertools.product(range(1, rows + 1), range(1, columns + 1))) - set(strip)
    check(nb.Cram(rows, columns, holes), nb.DAWSONS_KAYLES(len(strip)).value)


def test_regular_and_long_thin_graphs():
    """Colour refinement cannot tell the vertices of these apart, or needs many rounds to."""
    graphs = [nx.random_regular_graph(d, 16, seed) for d in (2, 3, 4) for seed in range(8)]
    for n in range(5, 11):
        graphs += [nx.circular_ladder_graph(n), nx.circulant_graph(2 * n, [1, n]), petersen(n)]
        graphs += [nx.ladder_graph(n), *(nx.circulant_graph(2 * n, [1, k]) for k in (2, 3, 4))]
    for graph in graphs:
        check(nb.NodeKayles(graph), node_value(graph))
        if len(graph) <= 12:
            check(nb.ArcKayles(graph), arc_value(graph.edges))


def test_a_value_does_not_depend_on_the_names_of_the_vertices():
    rng = random.Random(4)
    graphs = [nx.random_regular_graph(3, 24, seed) for seed in range(4)]
    for graph in [*graphs, petersen(13), nx.circular_ladder_graph(15), nx.grid_2d_graph(3, 9)]:
        assert len({nb.NodeKayles(renamed(graph, rng)).value for _ in range(4)}) == 1
    for graph in [petersen(7), nx.grid_2d_graph(3, 5)]:
        assert len({nb.ArcKayles(renamed(graph, rng)).value for _ in range(4)}) == 1


@pytest.mark.parametrize(
    ("build", "first", "values"),
    [
        # OEIS A316632, A316533 and A344227.
        (lambda n: nb.NodeKayles(nx.grid_2d_graph(3, n)), 1, "2110332223352413"),
        (lambda n: nb.NodeKayles(petersen(n)), 5, "10101000101000001"),
        (lambda n: nb.NodeKayles(queens(n)), 1, "112131231"),
        # Computed with igsolve 0.1.2.
        (lambda n: nb.Cram(3, n), 1, "1101141312"),
        (lambda n: nb.Cram(4, n), 1, "2010203"),
        (lambda n: nb.Cram(5, n), 1, "01120"),
    ],
    ids=["grid", "Petersen", "queens", "Cram 3", "Cram 4", "Cram 5"],
)
def test_known_values(build, first, values):
    assert "".join(str(build(first + at).value) for at in range(len(values))) == values


def test_a_long_path():
    check(nb.NodeKayles(nx.path_graph(1001)), nb.Stones(1001).value)
    check(nb.ArcKayles(nx.path_graph(420)), nb.DAWSONS_KAYLES(420).value)


def test_every_tree_of_up_to_twelve_vertices():
    rng = random.Random(12)
    for tree in (tree for size in range(2, 13) for tree in nx.nonisomorphic_trees(size)):
        tree = renamed(tree, rng)
        check(nb.NodeKayles(tree), node_value(tree))
        check(nb.ArcKayles(tree), arc_value(tree.edges))


def test_a_path_with_one_more_leaf_follows_its_recurrence():
    paths = [0, 0, *nb.sg_table(200)]  # A row of n stones is at n + 2, and n may be -2 or -1.
    forked = {0: 0, 1: 0, 2: 2}  # The leaf is at the second vertex. With one vertex, two are loose.
    for n in range(3, 200):
        options = {1 ^ paths[n], paths[n - 1]}
        options |= {forked[at - 1] ^ paths[n - at] for at in range(2, n)}
        forked[n] = next(least for least in itertools.count() if least not in options)
        graph = nx.path_graph(n)
        graph.add_edge(1, -1)
        assert nb.NodeKayles(graph).value == forked[n], n


def tailed_value(head, length):
    """Node-Kayles on a small graph with a path that hangs from its vertex 0."""
    paths = [0, 0, *nb.sg_table(length)]  # A row of n stones is at n + 2, and n may be -1.
    alone = functools.cache(lambda left: node_value(head.subgraph(left)))

    @functools.cache
    def value(left, n):
        if n == 0 or 0 not in left:
            return alone(left) ^ paths[n + 2]
        options = {value(left - {v, *head[v]}, n - (v == 0)) for v in left}
        options.add(alone(left - {0}) ^ paths[n])
        options |= {value(left, at - 2) ^ paths[n - at + 1] for at in range(2, n + 1)}
        return next(least for least in itertools.count() if least not in options)

    return value(frozenset(head), length)


@pytest.mark.parametrize("length", [9, 70, 265])
def test_a_small_graph_with_a_long_tail(length):
    heads = [nx.cycle_graph(5), nx.wheel_graph(5), nx.house_graph(), nx.balanced_tree(2, 2)]
    for head in [*heads, nx.complete_bipartite_graph(2, 3)]:
        graph = head.copy()
        nx.add_path(graph, [0, *range(100, 100 + length)])
        check(nb.NodeKayles(graph), tailed_value(head, length))
        # In Arc-Kayles the edges are the moves, and the rest of the tail hangs from its first edge.
        lines = nx.line_graph(graph.subgraph([*head, 100]))
        first = next(edge for edge in lines if 100 in edge)
        check(nb.ArcKayles(graph), tailed_value(nx.relabel_nodes(lines, {first: 0}), length - 1))


@pytest.mark.parametrize("n", [40, 301, 311, 1001])
def test_rings_fall_apart_into_paths(n):
    paths = [0, *nb.sg_table(n)]  # A row of k stones is at k + 1, and k may be -1.
    check(nb.NodeKayles(nx.cycle_graph(n)), int(paths[n - 2] == 0))
    check(nb.ArcKayles(nx.cycle_graph(n)), int(paths[n - 2] == 0))
    check(nb.NodeKayles(nx.wheel_graph(n + 1)), 2 if paths[n - 2] == 1 else 1)
    fan = nx.path_graph(n)
    fan.add_edges_from((-1, at) for at in range(n))
    options = {0} | {paths[at] ^ paths[n - at - 1] for at in range(n)}
    check(nb.NodeKayles(fan), min(set(range(20)) - options))


def test_trees_beside_other_pieces_and_joined_by_a_few_edges():
    rng = random.Random(13)
    for _ in range(60):
        trees = [nx.random_labeled_tree(rng.randint(2, 6), seed=rng) for _ in range(3)]
        graph = nx.disjoint_union_all(trees)
        graph.add_edges_from(rng.sample(sorted(graph), 2) for _ in range(rng.randint(0, 4)))
        check(nb.NodeKayles(graph), node_value(graph))
        check(nb.ArcKayles(graph), arc_value(graph.edges))


def test_a_large_graph_in_small_pieces():
    edges = [(at, at + 1) for at in range(20_004) if at % 5 != 4]
    position = nb.NodeKayles(edges)
    check(position, nb.Stones(5).value)
    assert "player to move wins" in str(position.explain())
    assert "Only 30 of the 20,005 vertices are drawn." in position._repr_svg_()


def test_the_moves_to_each_value():
    rng = random.Random(5)
    for _ in range(30):
        position = nb.NodeKayles(nx.gnp_random_graph(13, 0.15, seed=rng))
        for heap in range(5):
            found = [move.cells for move in (position + nb.NIM(heap)).winning_moves() if move.cells]
            wanted = [move.cells for move in position.moves() if move.result.value == heap]
            assert sorted(found) == wanted


def test_threads_do_not_change_the_best_move():
    def answers(threads):
        _solver.clear()
        positions = [nb.Cram(3, 9), nb.Cram(5, 6).play((1, 1), (1, 2)), nb.NodeKayles(queens(9))]
        positions.append(nb.NodeKayles(nx.gnp_random_graph(36, 0.12, seed=3)))
        with nb.options(threads=threads):
            return [(position.best_move(), position.value) for position in positions]

    assert answers(1) == answers(4)


# Mirrors


def test_the_second_player_wins_cram_on_a_chessboard():
    rng = random.Random(6)
    # No search of this board fits in so little memory.
    with nb.options(max_memory=2**23):
        for _ in range(3):
            assert not games.check_best_play(nb.Cram(8, 8), rng)
        board = nb.play(nb.Cram(8, 8))
        # The browser names the cells (3, 4) and (4, 4) by their indexes, row by row from 0.
        click = {"action": "play", "part": 0, "cells": [19, 27]}
        board._receive({**click, "version": board._shown["version"]})
        assert board.position == nb.Cram(8, 8, [(3, 4), (4, 4), (5, 5), (6, 5)])


def test_a_large_board_finds_the_move_that_leaves_a_mirror():
    assert nb.Cram(60, 61).best_move().cells == ((30, 31), (31, 31))
    assert nb.Cram(60, 60).play((7, 9), (7, 10)).best_move().cells == ((54, 51), (54, 52))
    assert nb.NodeKayles(nx.path_graph(20_001)).best_move().cells == (10_000,)


def test_an_explanation_names_the_mirror():
    with nb.options(max_memory=2**23):
        assert "The mirror is the half turn of the board" in str(nb.Cram(8, 8).explain())
        text = str(nb.Cram(7, 8).explain())
        assert "half turn" in text
        assert text.endswith("the player to move wins: cover (4, 4) and (4, 5).")
        assert nb.Cram(7, 8).winning_moves()[0].cells == ((4, 4), (4, 5))
    framed = nb.Cram(5, 4, gone=[(1, column) for column in range(1, 5)])
    assert "half turn of the rectangle from (2, 1) to (5, 4)" in str(framed.explain())
    assert "pick vertex 0  pick vertex 3" in str(nb.NodeKayles(nx.cycle_graph(6)).explain())


def test_an_explanation_without_a_mirror_shows_the_pieces():
    assert "6 cells from (1, 4)" in str(nb.Cram(1, 9, gone=[(1, 3)]).explain())
    text = str(nb.NodeKayles(nx.disjoint_union(nx.path_graph(7), nx.complete_graph(3))).explain())
    assert "7, 8, 9  " in text
    assert "The XOR is 0" in text


# Limits


def test_a_hopeless_graph_ends_within_the_budget():
    with nb.options(max_memory=2**21):
        with pytest.raises(nb.LimitError, match="this position of Node-Kayles needs"):
            _ = hopeless().value
        assert nb.Cram(3, 4).value == 1
    with pytest.raises(nb.LimitError, match="a board of 1000000 × 1000000"):
        nb.Cram(10**6, 10**6)


@pytest.mark.parametrize("power", range(17, 23))
def test_a_search_of_shapes_ends_in_any_budget(power):
    """Its table of sets fills with copies. Dropping those must not repeat for ever."""
    _solver.clear()
    book = nx.cartesian_product(nx.star_graph(201), nx.path_graph(2))
    for graph in nx.ladder_graph(71), book:
        with nb.options(max_memory=2**power, threads=1):
            try:
                value = nb.NodeKayles(graph).value
            except nb.LimitError:
                assert power < 22
                continue
        _solver.clear()
        assert value == nb.NodeKayles(graph).value
        _solver.clear()


def test_what_earlier_questions_learnt_gives_way():
    assert nb.Cram(3, 10).value == 2
    with nb.options(max_memory=2**19):
        assert nb.NodeKayles(nx.wheel_graph(9)).value == node_value(nx.wheel_graph(9))


def test_ctrl_c_stops_the_search():
    with ctrl_c():
        _ = hopeless().is_winning
    assert nb.NodeKayles(petersen(9)).value == 1


# Input, moves and storage


def test_loops_and_repeated_edges():
    assert nb.NodeKayles([(1, 2), (2, 1), (1, 2)]) == nb.NodeKayles([(1, 2)])
    looped = nb.ArcKayles(nx.MultiGraph([(1, 2), (2, 1), (2, 2)]))
    assert list(map(str, looped.moves())) == ["pick edge (1, 2)", "pick the loop at 2"]
    assert looped.play(2) == looped.play(2, 2) == nb.ArcKayles({1: []})


PATH = nb.NodeKayles([(1, 2), (2, 3)])
ARCS = nb.ArcKayles([(1, 2), (2, 3), (3, 4, 5)])
BOARD = nb.Cram(2, 3, gone=[(2, 3)])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: nb.NodeKayles([("a", "a")]), ValueError, "vertex 'a' has a loop"),
        (lambda: nb.NodeKayles([(1, 2, 3)]), ValueError, "must have 2 ends"),
        (lambda: nb.ArcKayles(nx.DiGraph([(1, 2)])), TypeError, "to_undirected"),
        (lambda: nb.NodeKayles([(1, 2)], gone=[3]), ValueError, "no vertex 3: the graph has 1, 2"),
        (lambda: nb.NodeKayles([(1, 2)], gone=1), TypeError, "gone must be a list"),
        (lambda: PATH.play(1, 2), ValueError, "pick one vertex, not 2"),
        (lambda: PATH.play([1]), TypeError, "must be hashable"),
        (lambda: PATH.play(1).play(2), ValueError, "vertex 2 is already gone"),
        (lambda: ARCS.play(), ValueError, "give the vertices of an edge"),
        (lambda: ARCS.play(3, 4), ValueError, "no edge has just 3 and 4"),
        (lambda: ARCS.play(1, 2).play(3, 2), ValueError, "vertex 2 is already gone"),
        (lambda: nb.Cram(2.5, 2), TypeError, "rows must be an integer"),
        (lambda: nb.Cram(2, -1), ValueError, "columns must be 0 or more"),
        (lambda: nb.Cram(2, 2, gone=(1, 1)), TypeError, "a cell must be a pair"),
        (lambda: BOARD.play((1, 1)), ValueError, "covers 2 cells, not 1"),
        (lambda: BOARD.play((0, 1), (1, 1)), ValueError, "count from 1"),
        (lambda: BOARD.play((1, 1), (2, 2)), ValueError, "do not share a side"),
        (lambda: BOARD.play((1, 1), (1, 1)), ValueError, "do not share a side"),
        (lambda: BOARD.play((1, 3), (2, 3)), ValueError, r"\(2, 3\) is not free"),
        (lambda: PATH.move_to(nb.NodeKayles([(1, 2)])), ValueError, "and all its neighbours"),
        (lambda: BOARD.move_to(nb.Cram(2, 2)), ValueError, "covers two free cells"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_move_to_finds_every_move():
    rng = random.Random(7)
    for kind in ["node kayles", "arc kayles", "cram"] * 15:
        position = games.build([games.random_part(rng, 9, kind)])
        for move in position.moves():
            assert position.move_to(move.result).result == move.result


def test_move_to_takes_the_graph_that_is_left():
    assert PATH.move_to(nb.NodeKayles({3: []})).cells == (1,)
    arcs = nb.ArcKayles(nx.path_graph(6))
    assert arcs.move_to(nb.ArcKayles([(3, 4), (4, 5)])).cells == (1, 2)


def test_vertices_of_any_kind():
    vertices = [None, "a", (1, 2), frozenset({3}), 2.5]
    for game in nb.NodeKayles, nb.ArcKayles:
        position = game({**{a: [b] for a, b in itertools.pairwise(vertices)}, "alone": []})
        assert position.value == game(nx.disjoint_union(nx.path_graph(5), nx.path_graph(1))).value
        for move in position.moves():
            assert eval(repr(move.result), vars(nb)) == position.play(*move.cells)
            assert pickle.loads(pickle.dumps(move)) == move
        assert "alone" in position._repr_svg_()
    assert BOARD.play(np.array([1, 2]), [1, 1]) == BOARD.play((1, 1), (1, 2))


def test_a_pickle_keeps_the_picture_and_names_only_the_package():
    graph = nx.random_geometric_graph(8, 0.5, seed=1)
    for position in nb.NodeKayles(graph), nb.ArcKayles(graph), nb.Cram(3, 3, [(2, 2)]):
        position = position.moves()[0].result
        stored = pickle.dumps(position)
        assert pickle.loads(stored)._repr_svg_() == position._repr_svg_()
        assert not any("nimbers." in str(text) for _, text, _ in pickletools.genops(stored))


# Pictures


def test_vertices_stay_put_and_gone_ones_are_dashed():
    def discs(position):
        shapes = scene_of(part_of(position)).shapes
        return {shape.cell: shape for shape in shapes if isinstance(shape.cell, int)}

    cycle = nb.NodeKayles(nx.cycle_graph(7))
    before, after = discs(cycle), discs(cycle.play(0))
    assert [disc.centre for disc in before.values()] == [disc.centre for disc in after.values()]
    assert [vertex for vertex, disc in after.items() if disc.role == "gone"] == [0, 1, 6]


def test_cram_tells_dominoes_from_holes_but_equality_does_not():
    def dominoes(position):
        return [shape for shape in scene_of(part_of(position)).shapes if shape.role == "counter"]

    played, holed = nb.Cram(2, 3).play((1, 1), (2, 1)), nb.Cram(2, 3, [(1, 1), (2, 1)])
    assert (played, hash(played)) == (holed, hash(holed))
    assert [shape.height > shape.width for shape in dominoes(played)] == [True]
    assert not dominoes(holed)


def test_clicks_and_typed_moves():
    def clicked(position, *cells):
        part = part_of(position)
        return [part.cells(choice) for choice in part.choices_picking(cells)]

    def typed(position, *texts):
        assert scene_of(part_of(position)).forms
        return part_of(position).cells(choice_typed(part_of(position), 0, texts))

    assert clicked(PATH, 1) == [(2,)]
    assert clicked(ARCS, 2) == [(2, 3), (3, 4, 5)]
    assert clicked(ARCS, 2, 3) == clicked(ARCS, 0, EdgeCell(2)) == [(3, 4, 5)]
    assert clicked(BOARD, (1, 3)) == [((1, 2), (1, 3))]
    grid = nx.grid_2d_graph(20, 20)
    assert typed(nb.NodeKayles(grid), "17 3") == ((17, 3),)
    assert typed(nb.ArcKayles(grid), "(17,3); 17, 4") == ((17, 3), (17, 4))
    assert typed(nb.Cram(30, 30), "25, 20", "(26, 20)") == ((25, 20), (26, 20))
    with pytest.raises(ValueError, match="there is no vertex 'x'"):
        typed(nb.NodeKayles(grid), "x")


def test_a_large_star_needs_little_memory():
    """Its centre leaves nothing, and a leaf leaves the other leaves, each alone."""
    with nb.options(max_memory=2**23):
        assert [nb.NodeKayles(nx.star_graph(n)).value for n in (600, 601)] == [2, 1]
