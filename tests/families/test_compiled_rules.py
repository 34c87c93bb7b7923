"""Every question about compiled rules, against the same function with `compile=False`."""

import ast
import itertools
import pickle
import random
import threading
import time
import traceback
import warnings
from concurrent.futures import ThreadPoolExecutor

import nimbers as nb
import numpy as np
import pytest
from helpers import run_python
from nimbers._api.ruleset import rules_of
from nimbers._base.runtime.options import OutOfTime, within
from nimbers._families import reader
from nimbers._families.expressions import Expression, entry
from random_functions import PRELUDE, Grammar, defined

SOURCE = """
import itertools
def i_mark(n):
    return [n - 1] + [n // d for d in (2, 3) if n % d == 0] if n else []
def lasker(n):
    yield from range(n)
    yield from (nb.Split(a, n - a) for a in range(1, n))
def three_ways(n):
    yield from (nb.Split(a, 1, n - a - 2) for a in range(n - 2))
    if n % 5 == 1:
        yield nb.Split()
def race(n):
    return range(n + 1, min(n + 7, 900))
def owing(n):
    return [n - k for k in (1, 4) if n - k >= -20]
def fibonacci(state):
    n, most = state
    return [(n - take, 2 * take) for take in range(1, min(n, most) + 1)]
def stairs(coins):
    for i, count in enumerate(coins):
        for moved in range(1, count + 1):
            after = [0, *coins]
            after[i] += moved
            after[i + 1] -= moved
            yield tuple(after[1:])
def chomp(rows):
    for y, length in enumerate(rows):
        for x in range(y == 0, length):
            yield rows[:y] + tuple(min(row, x) for row in rows[y:])
def knight(at):
    return [(at[0] + x, at[1] + y) for x, y in [(-2, 1), (-2, -1), (1, -2), (-1, -2)]]
def any_below(heaps):
    return (left for left in itertools.product(*map(range, heaps)) if sum(left) % 3)
def euclid(heaps):
    a, b = sorted(heaps)
    return [(a, b - k * a) for k in range(b // a, 0, -1)] if a else []
"""
GAMES = [
    ("i_mark", None, 5000),
    ("lasker", None, 300),
    ("three_ways", None, 40),
    ("race", None, 300),
    ("owing", None, 300),
    ("fibonacci", None, (40, 12)),
    ("stairs", None, (4, 5, 6)),
    ("chomp", "lambda rows: rows[0] > 0 and list(rows) == sorted(rows)[::-1]", (8, 8, 8)),
    ("knight", "lambda at: min(at) >= 0", (30, 30)),
    ("any_below", None, (12, 9, 9)),
    ("euclid", None, (50, 60)),
]


def both(name, legal=None, source=SOURCE):
    names = defined(f"{source}\nlegal = {legal}")
    return [nb.ruleset(names[name], legal=names["legal"], compile=way) for way in (True, False)]


def states_in(limit):
    if isinstance(limit, int):
        return list(range(limit + 1))
    return list(itertools.product(*(range(size + 1) for size in limit)))


def python_was_not_needed(rules):
    return not rules_of(rules).graph.known_values.states


@pytest.mark.parametrize(("name", "legal", "limit"), GAMES, ids=[game[0] for game in GAMES])
def test_every_question(name, legal, limit):
    compiled, plain = both(name, legal)
    table, rng = plain.table(limit), random.Random(name)
    states = [state for state in states_in(limit) if table[state] >= 0]
    splits = name in ("lasker", "three_ways")
    for state, other in itertools.pairwise(rng.sample(states, 12)):
        assert compiled(state).is_winning == (table[state] != 0)
        assert compiled(state, other).value == table[state] ^ table[other]
        assert str(compiled(state).best_move()) == str(plain(state).best_move())
        if not splits:
            assert compiled(state).misere().outcome == plain(state).misere().outcome
    for rules in compiled, both(name, legal)[0]:
        assert np.array_equal(rules.lost(limit), plain.lost(limit))
        assert np.array_equal(rules.table(limit), table)
        small = 9 if splits else limit
        assert np.array_equal(rules.lost(small, misere=True), plain.lost(small, misere=True))
        assert python_was_not_needed(rules)


@pytest.mark.parametrize("seed", range(3))
def test_random_games_give_the_same_answers_or_the_same_errors(seed):
    def answer(ask, rules):
        try:
            return ask(rules).tolist()
        except (ArithmeticError, LookupError, ValueError) as error:
            return type(error)

    rng, solved = random.Random(seed), 0
    for _ in range(30):
        source = Grammar(rng, 2, 0).function().replace("def moves", "def given")
        source += """
def moves(s):
    for t in given(s):
        yield t
"""
        if "Split" in source.removeprefix(PRELUDE):
            continue
        # Most of these games end, as a move must lower the sum.
        source = source.replace("yield t\n", "if sum(t) < sum(s) or t == (5, 0): yield t\n")
        compiled, plain = both("moves", "lambda s: -2 <= min(s) <= max(s) < 14", source)
        if not rules_of(compiled).graph.native.solver(2):
            continue
        for ask in (lambda rules: rules.lost((6, 7))), (lambda rules: rules.table((9, 4))):
            expected = answer(ask, plain)
            assert answer(ask, compiled) == expected, source
            solved += isinstance(expected, list)
    assert solved > 10


def test_the_gaps_of_i_mark():
    """Friman and Nivasch, arXiv 2007.00721."""
    table = both("i_mark")[0].table(2 * 10**6)
    gaps = [np.diff(np.flatnonzero(table == value)).max() for value in range(4)]
    assert gaps == [4, 8, 19, 234]


def test_a_huge_state_that_wins_at_once_is_not_listed():
    compiled, _ = both("euclid")
    assert compiled((3, 10**16)).outcome == "N"
    assert compiled((10**16, 1618033988749894)).outcome == "N"


def test_reading_waits_for_a_large_question():
    assert run_python("""
        import sys, nimbers as nb
        half = nb.ruleset(lambda n: range((n + 1) // 2, n))
        print(half(40).value, "nimbers._families.reader" in sys.modules)
    """).split() == ["20", "False"]
    for ask in (
        lambda rules: rules.table(3000),
        lambda rules: rules(3000).value,
        lambda rules: rules(3000).misere().is_winning,
        lambda rules: [rules(n).is_winning for n in range(3000)],
    ):
        ask(rules := nb.ruleset(defined("def f(n): return range((n + 1) // 2, n)")["f"]))
        assert rules_of(rules).graph.native.solvers


def test_an_error_shows_the_users_own_line():
    compiled, _ = both("f", source="def f(n):\n    return [n - 1 + 0 // (n - 2500)] if n else []")
    with pytest.raises(ZeroDivisionError) as caught:
        compiled.table(3000)
    assert "0 // (n - 2500)" in traceback.extract_tb(caught.tb)[-1].line
    assert compiled.table(2499)[-1] == 1


def test_a_cycle_is_found_though_a_win_hides_it():
    compiled, _ = both("f", source="def f(n): return [0, 900 if n == 700 else n - 1] if n else []")
    assert compiled(1000).is_winning
    assert all(compiled(n).is_winning for n in range(1, 1001))
    for ask in compiled.lost, compiled.table:
        with pytest.raises(nb.CycleError, match="900"):
            ask(1000)


def test_numbers_past_64_bits_stay_exact():
    compiled, plain = both("f", source="def f(n):\n    return [n**9 % 1009 % n] if n else []")
    assert np.array_equal(compiled.table(3000), plain.table(3000))
    assert compiled(10**30).value == plain(10**30).value


def test_a_missing_base_case_is_still_named():
    compiled, _ = both("f", source="def f(n):\n    return [n - 1, n - 2]")
    for ask in lambda: compiled(5).value, lambda: compiled.table(5000):
        with nb.options(max_memory=2**27), pytest.raises(nb.LimitError, match="base case"):
            ask()


def test_a_changed_global_is_seen():
    names = defined("TAKES = [1, 2]\ndef f(n): return [n - k for k in TAKES if k <= n]")
    position = (rules := nb.ruleset(names["f"], compile=True))(3001)
    assert (rules.table(3001)[-1], position.value) == (1, 1)
    names["TAKES"][1] = 3
    assert (rules.table(3002)[-1], rules(3000).value) == (0, 0)
    names["TAKES"] = [1, 2, 3, 4, 5, 6]
    assert position.value == 3001 % 7


def test_a_misreading_falls_back_with_a_warning(monkeypatch):
    names = defined("def f(n): return range(n)\ndef g(n): return range(1, n)")
    read_game = reader.read_game
    monkeypatch.setattr(reader, "read_game", lambda _, *rest: read_game(names["g"], *rest))
    with pytest.warns(RuntimeWarning, match="misread"):
        assert nb.ruleset(names["f"]).table(2100)[-1] == 2100


def test_the_budget_holds_and_a_stop_loses_nothing():
    compiled, plain = both("fibonacci")
    expected = compiled.table((20, 20))
    for ask in lambda: compiled.table((2000, 2000)), lambda: compiled((5000, 4999)).value:
        with nb.options(max_memory=2**21), pytest.raises(nb.LimitError, match="budget is 2 MiB"):
            ask()
    with pytest.raises(OutOfTime), within(0.05):
        compiled.table((5000, 5000))
    assert np.array_equal(compiled.table((20, 20)), expected)
    assert np.array_equal(compiled.table((60, 9)), plain.table((60, 9)))


def test_threads_share_a_compiled_game():
    (compiled, _), found = both("lasker"), []
    threads = [threading.Thread(target=lambda: found.append(compiled.table(6000))) for _ in "abc"]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    n = np.arange(1, 6001)
    assert [np.array_equal(table[1:], n + (n % 4 == 3) - (n % 4 == 0)) for table in found] == [
        True
    ] * 3


def in_four_threads(work, monkeypatch, owner, name):
    """Each thread gives way to the others when it calls the owner's function of this name."""
    original = getattr(owner, name)
    with monkeypatch.context() as patch, ThreadPoolExecutor(4) as pool:
        patch.setattr(owner, name, lambda *given: time.sleep(0.005) or original(*given))
        return list(pool.map(work, range(4)))


def test_threads_that_read_at_once_silence_no_warnings(monkeypatch):
    filters = list(warnings.filters)
    games = [both("lasker", source=f"{SOURCE}# {number}")[0] for number in range(4)]
    tables = in_four_threads(lambda n: games[n].table(5).tolist(), monkeypatch, ast, "parse")
    assert tables == [[0, 1, 2, 4, 3, 5]] * 4
    assert warnings.filters == filters


def test_threads_get_one_object_for_one_expression(monkeypatch):
    made = in_four_threads(lambda _: entry(999), monkeypatch, Expression, "__init__")
    assert set(made) == {entry(999)}


def test_a_worker_gets_the_source():
    cloudpickle = pytest.importorskip("cloudpickle")
    names = defined("SECRET = 'hunter2'\ndef low(n): return n // 2\nf = lambda n: range(low(n), n)")
    sent = cloudpickle.dumps(nb.ruleset(names["f"], compile=True))
    assert b"hunter2" not in sent
    code = f"import pickle; print(pickle.loads({sent!r}).table(6).tolist())"
    assert run_python(code).strip() == str(pickle.loads(sent).table(6).tolist())


@pytest.mark.parametrize("state", ["ab", (1, "a"), 2.5, True])
def test_true_refuses_other_states(state):
    with pytest.raises(ValueError, match="is not an integer or a tuple"):
        both("race")[0](state)
