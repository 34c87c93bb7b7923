"""Each game has one store of what is known, and every part gets its searches by default."""

import functools
import pickle
import random
import tracemalloc
from pathlib import Path

import networkx as nx
import nimbers as nb
import pytest
import toy
import toy_graph
from nimbers._api.ruleset import rules_of
from nimbers._base.states import StateGraph
from nimbers._games.graphs.part import GraphPart
from nimbers._games.heaps.counters import CounterRules, CountersPart
from toy_graph import Geography, GeographyPart


def test_the_guide_shows_the_game_on_a_graph():
    guide = (Path(__file__).parents[2] / "docs/contributing/adding-a-game.md").read_text("utf-8")
    assert Path(toy_graph.__file__).read_text().partition('"""\n\n')[2] in guide
    game = Geography(nx.cycle_graph(4), 0).moves()[0].result
    assert pickle.loads(pickle.dumps(game)) == eval(repr(game)) == game
    assert "at 2" in str(game.tree())
    assert "go to 2" in str(game.explain())


@pytest.mark.parametrize("seed", range(10))
def test_geography_agrees_with_matchings_and_with_a_plain_recursion(seed):
    graph = nx.gnm_random_graph(8, random.Random(seed).randrange(6, 14), seed)

    @functools.cache
    def misere_wins(at, gone):
        options = [misere_wins(to, gone | {at}) for to in graph[at] if to not in gone]
        return not options or not all(options)

    def matched(graph):
        return len(nx.max_weight_matching(graph))

    for at in graph:
        # The first player wins just if every largest matching covers the start.
        wins = matched(graph) > matched(graph.subgraph(set(graph) - {at}))
        game = Geography(graph, at)
        assert game.is_winning == bool(game.winning_moves()) == (game.value != 0) == wins
        assert game.misere().is_winning == misere_wins(at, frozenset())
        assert (game.genus.misere_value != 0) == misere_wins(at, frozenset())
        assert game.remoteness % 2 == wins


@pytest.mark.parametrize("convention", [lambda game: game, nb.Position.misere])
def test_a_plain_part_reads_no_more_positions_than_a_ruleset(convention, monkeypatch):
    grid, by_part, by_rules = nx.grid_2d_graph(5, 5), [], []
    choices = GeographyPart.choices
    monkeypatch.setattr(GeographyPart, "choices", lambda part: by_part.append(1) or choices(part))
    game = Geography(grid, (0, 0))
    around = game._sum.parts[0].around

    @nb.ruleset
    def geography(state):
        by_rules.append(1)
        at, gone = state
        return ((to, gone | {at}) for to in around[at] if to not in gone)

    assert convention(game).outcome == convention(geography(((0, 0), frozenset()))).outcome
    assert len(by_part) <= len(by_rules) + 1


def test_all_questions_about_a_game_share_one_store(monkeypatch):
    made, make = [], StateGraph.__init__
    monkeypatch.setattr(StateGraph, "__init__", lambda *a, **k: made.append(1) or make(*a, **k))
    game = toy.Divisors(14)
    for asked in (game, game.misere()):
        asked.tree(), asked.explain(), asked.remoteness, asked.genus
    assert len(made) == 1


class Changing(CounterRules):
    is_built_in = False

    def __init__(self, most):
        self.most = most

    def options(self, heap):
        return ((left,) if left else () for left in range(max(heap - self.most, 0), heap))

    def __repr__(self):
        return "Changing"


def test_nothing_that_was_learnt_outlives_the_store():
    def positions(game):
        normal = [game(n) for n in range(9)] + [game(4, 7), game(3) + game(8) + nb.NIM(1)]
        return normal + [position.misere() for position in normal]

    def answers(position):
        value = None if position._sum.is_misere else position.value
        moves = list(map(str, position.winning_moves()))
        return value, position.outcome, moves, position.remoteness, position.genus

    game = nb.Ruleset(Changing(2), CountersPart)
    held = positions(game)
    before = list(map(answers, held))
    rules_of(game).most = 3
    del rules_of(game).graph
    fresh = positions(nb.Ruleset(Changing(3), CountersPart))
    assert before != list(map(answers, held)) == list(map(answers, fresh))


@pytest.mark.parametrize("question", ["outcome", "genus", "remoteness"])
def test_large_parts_keep_to_the_budget(question):
    game = nb.NodeKayles(nx.path_graph(2000)).misere()
    tracemalloc.start()
    try:
        with nb.options(max_memory=2**22), pytest.raises(nb.LimitError):
            getattr(game, question)
        assert tracemalloc.get_traced_memory()[1] < 1.5 * 2**22
    finally:
        tracemalloc.stop()


def test_a_board_that_all_positions_share_is_not_counted_for_each():
    graph = nx.grid_2d_graph(5, 5)
    graph.add_edges_from((n, n + 1) for n in range(2000))
    with nb.options(max_memory=2**25):
        assert not Geography(graph, (0, 0)).is_winning


@pytest.mark.parametrize("question", ["outcome", "genus", "remoteness"])
def test_a_lack_of_memory_in_a_built_in_game_is_a_limit(question, monkeypatch):
    def after(part, choice):
        raise MemoryError

    monkeypatch.setattr(GraphPart, "after", after)
    with pytest.raises(nb.LimitError, match="more memory than the system would give"):
        getattr(nb.NodeKayles(nx.path_graph(5)).misere(), question)
