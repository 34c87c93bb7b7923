"""Remoteness, and misère play with draws, against the plain definition."""

import collections
import gc
import math
import random
import tracemalloc
import weakref

import games
import nimbers as nb
import pytest
from helpers import ctrl_c
from nimbers._api.ruleset import rules_of
from nimbers._model import remoteness


def plain_remoteness(start, moves, misere):
    """For each state that is no draw. Round n finds the states whose remoteness is n."""
    options, pending = {}, [start]
    while pending:
        if (state := pending.pop()) not in options:
            options[state] = list(moves(state))
            pending += options[state]
    found, lost = {}, set()
    for length in range(len(options)):
        new = {}
        for state in options.keys() - found.keys():
            if lost.intersection(options[state]) or (misere and not options[state]):
                new[state] = "won"
            elif all(option in found for option in options[state]):
                new[state] = "lost"
        if not new:
            break
        found |= dict.fromkeys(new, length)
        lost |= {state for state in new if new[state] == "lost"}
    return found


def under(position, misere):
    return position.misere() if misere else position


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("kind", games.KINDS)
def test_every_game_alone_and_in_sums(kind, misere):
    rng = random.Random(kind)
    models = [(games.random_part(rng, 7, kind),) for _ in range(4)]
    models += [(games.random_part(rng, 4, kind), games.random_part(rng, 4)) for _ in range(4)]
    for model in models:
        expected = plain_remoteness(model, lambda at: (m[2] for m in games.model_moves(at)), misere)
        for at in [*(move[2] for move in games.model_moves(model)), model][-4:]:
            assert under(games.build(at), misere).remoteness == expected[at], at


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_tokens_on_graphs_with_cycles_asked_in_any_order(seed, misere):
    rng = random.Random(seed)
    graph = {v: [rng.randrange(v) for _ in range(rng.randint(1, 2)) if v] for v in range(10)}
    for vertex in rng.sample(range(1, 10), 3):
        graph[vertex].append(rng.randrange(vertex, 10))
    graph[10] = [nb.Split(rng.randrange(10), rng.randrange(10)), 9]
    rules = nb.ruleset(graph if seed % 2 else graph.get, draws=True)

    def moves(tokens):
        for index, token in enumerate(tokens):
            for option in graph[token]:
                yield (*tokens[:index], *nb.Split(option).parts, *tokens[index + 1 :])

    starts = [(vertex,) for vertex in graph] + [tuple(rng.choices(range(11), k=2))]
    for start in rng.sample(starts, len(starts)):
        expected = plain_remoteness(start, moves, misere).get(start)
        position = under(rules(*start), misere)
        assert position.remoteness == expected
        assert position.outcome == ("D" if expected is None else "PN"[(expected + misere) % 2])


def take_a_square(n):
    return [n - root**2 for root in range(1, math.isqrt(n) + 1)]


def test_take_a_square():
    """OEIS A338027."""
    known = [0, 1, 2, 3, 1, 2, 3, 4, 5, 1, 4, 3, 6, 7, 3, 4, 1, 8, 3, 5, 6]
    for rules in nb.ruleset(take_a_square), nb.Subtraction({1, 4, 9, 16}):
        assert [rules(n).remoteness for n in range(21)] == known


def most_calls(moves, ask, draws=False):
    """How often the function is called for one state, at most."""
    calls = collections.Counter()

    def counted(state):
        calls[state] += 1
        return moves(state)

    return ask(nb.ruleset(counted, draws=draws)), max(calls.values())


def test_each_heap_in_turn_costs_one_search():
    def ask(rules):
        return [under(rules(n), misere).remoteness for n in range(300) for misere in (False, True)]

    # One call gives the value, one tells whether there is a move, and one lists the moves.
    assert most_calls(take_a_square, ask)[1] <= 3


def test_the_lost_vertices_of_a_misere_ring_cost_one_search():
    def ring(n):
        return [2, 1] if n == 300 else [n + 1] if n > 1 else range(n)

    lost, calls = most_calls(ring, lambda rules: rules.lost(300, misere=True), draws=True)
    found = plain_remoteness(2, ring, misere=True)
    assert lost.tolist() == sorted(n for n in found if found[n] % 2)
    assert len(lost) == 150
    assert calls <= 5


def test_order_and_finished_pieces_add_no_positions():
    rules = nb.ruleset({"a": ["b", "c"], "b": [], "c": []})
    with nb.options(max_memory=2**20):
        assert sum([rules("a"), nb.NIM(1)] * 20).remoteness == 40


def test_equal_rulesets_that_play_differently_are_kept_apart():
    step = 1

    def moves(n):
        return [n - step] if n >= step else []

    assert nb.ruleset(moves)(6).remoteness == 6
    step = 2
    assert nb.ruleset(moves)(6).remoteness == 3


def test_a_ruleset_is_not_kept_alive():
    def moves(n):
        return range(n)

    assert nb.ruleset(moves)(3, 3).remoteness == 6
    reference = weakref.ref(moves)
    del moves
    gc.collect()
    assert reference() is None


def test_a_function_may_ask_for_a_remoteness():
    inner = nb.Subtraction({1})
    rules = nb.ruleset(lambda n: [inner(n - 1).remoteness] if n else [])
    assert rules(20).value == 0
    remoteness._memory.clear()
    assert rules(20).remoteness == 20


@pytest.mark.parametrize(
    "ask", [lambda p: p.misere().outcome, lambda p: p.remoteness, lambda p: p.misere().remoteness]
)
def test_a_split_inside_a_cycle_is_refused_as_in_normal_play(ask):
    with pytest.raises(nb.CycleError, match="Split inside a cycle"):
        ask(nb.ruleset({0: [nb.Split(0, 0), 1], 1: []}, draws=True)(0))


def test_a_cycle_needs_draws():
    with pytest.raises(nb.CycleError, match="draws=True"):
        _ = nb.ruleset({0: [1], 1: [0]})(0).remoteness


def large_sets(bits):
    rules = nb.ruleset(lambda s: [s ^ {i} for i in range(bits)], draws=True)
    return rules(frozenset(range(400)))


HOPELESS = {
    "large states": lambda: large_sets(20).misere().outcome,
    "a sum of large states": lambda: sum([large_sets(6)] * 9).misere().outcome,
    "large heaps": lambda: nb.NIM(*range(200, 210)).remoteness,
    "a long row": lambda: nb.Stones(10**4).remoteness,
    "a huge sum": lambda: nb.NIM(*range(3000)).remoteness,
    "a board": lambda: nb.Cram(9, 9).remoteness,
}


@pytest.mark.parametrize("name", HOPELESS)
def test_a_hopeless_question_stays_within_the_budget(name):
    tracemalloc.start()
    try:
        with nb.options(max_memory=2**22), pytest.raises(nb.LimitError):
            HOPELESS[name]()
        assert tracemalloc.get_traced_memory()[1] < 1.5 * 2**22
    finally:
        tracemalloc.stop()
    assert nb.NIM(5, 5).remoteness == 10


@pytest.mark.parametrize("name", HOPELESS)
def test_a_hopeless_question_reports_progress_and_hears_ctrl_c(name):
    with ctrl_c(after=100):
        HOPELESS[name]()
    assert nb.NIM(6, 6).remoteness == 12


@pytest.mark.parametrize("game", [nb.NIM, nb.KAYLES, nb.GRUNDYS_GAME, nb.Stones, nb.KAYLES.row])
def test_a_huge_heap_is_refused_before_any_search(game, monkeypatch):
    monkeypatch.delattr("nimbers._model.remoteness.ask_with_room")
    with pytest.raises(nb.LimitError, match="will not help"):
        _ = game(10**18).remoteness


def test_a_huge_heap_with_few_positions_is_answered():
    assert nb.Subtraction({10**17})(10**18).remoteness == 10


@pytest.mark.parametrize("code", ["0.137", "0.007", "0.4", "4.07", "0.0004", "0.1", "0.6"])
def test_no_heap_is_said_to_reach_more_than_it_does(code):
    for rules in map(rules_of, [nb.Octal(code), nb.NIM, nb.GRUNDYS_GAME]):
        for heap in range(1, 25):
            reached, moves = [heap], 0
            for size in reached:
                for left in rules.options(size):
                    moves += 1
                    reached += set(left) - set(reached)
            positions, least_moves = rules.least_reached(heap)
            assert positions <= len(reached) + 1
            assert least_moves <= moves
