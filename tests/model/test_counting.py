"""Lost heaps, runs of amounts and counts of lost choices, against brute force."""

import collections
import functools
import itertools
import math
import operator
import random

import nimbers as nb
import numpy as np
import pytest
from helpers import ctrl_c
from nimbers._analysis.counting import choices, spectrum
from nimbers._base.runtime.task import Task
from nimbers._model.period import Period

HALVES = nb.ruleset(lambda n: range((n + 1) // 2, n))
CYCLE = nb.ruleset({0: [], 1: [0], 2: [3], 3: [2], 4: [2, 0], 5: [1, 0], 6: [4]}, draws=True)
SQUARES = [n * n for n in range(1, 1001)]


def ruler():
    return nb.Coins(lambda n: (range(first, n) for first in range(1, n + 1)))


GAMES = [
    nb.NIM,
    nb.KAYLES,
    nb.OFFICERS,
    nb.GRUNDYS_GAME,
    nb.Subtraction({2, 5, 7}),
    ruler(),
    HALVES,
]


def random_amounts(rng):
    starts = [rng.randint(1, 200) for _ in range(rng.randint(0, 3))]
    return {a for start in starts for a in range(start, start + rng.choice([1, 2, 5, 30, 150]))}


def plain_lost(options, limit, misere):
    lost = set()
    for heap in range(limit + 1):
        left = options(heap)
        if lost.isdisjoint(left) and (left or not misere):
            lost.add(heap)
    return sorted(lost)


def brute_count(values, k, ordered):
    picks = itertools.combinations_with_replacement(values, k)
    picks = itertools.product(values, repeat=k) if ordered else picks
    return sum(functools.reduce(operator.xor, pick, 0) == 0 for pick in picks)


@pytest.mark.parametrize("seed", range(25))
def test_runs_of_amounts(seed):
    amounts = random_amounts(random.Random(seed))
    rules, values = nb.Subtraction(amounts), []
    for heap in range(1500):
        seen = {values[heap - a] for a in amounts if a <= heap}
        values.append(next(v for v in itertools.count() if v not in seen))
    assert [rules(heap).value for heap in range(1500)] == values
    assert nb.Subtraction(amounts).table(1499).tolist() == values
    assert eval(repr(rules), vars(nb).copy()) == rules
    for misere in (False, True):
        expected = plain_lost(lambda n: [n - a for a in amounts if a <= n], 1500, misere)
        assert nb.Subtraction(amounts).lost(1500, misere).tolist() == expected
    far = nb.Subtraction(amounts).lost(10**5)
    assert np.array_equal(far, np.flatnonzero(rules.table(10**5) == 0))


def test_octal_games_with_no_splits():
    rng = random.Random(1)
    codes = ["".join(code) for code in itertools.product("0123", repeat=3)]
    codes += ["".join(rng.choices("0123", k=3)) + digit * 30 + "1" for digit in "2323"]
    for code in codes:
        digits = list(enumerate(map(int, code), 1))

        def options(n, digits=digits):
            return [n - a for a, digit in digits if a <= n and digit & (2 if a < n else 1)]

        for misere, limit in itertools.product((False, True), (0, 2, 40, 2001)):
            found = nb.Octal(f"0.{code}").lost(limit, misere).tolist()
            assert found == plain_lost(options, limit, misere), (code, misere)
        values = nb.Octal(f"0.{code}").table(200).tolist()
        assert values == [nb.mex(values[m] for m in options(n)) for n in range(201)]


def test_a_long_run():
    rules = nb.Subtraction(range(1, 100001))
    assert repr(rules) == "Subtraction(range(1, 100001))"
    assert rules.lost(10**9, misere=True).tolist() == list(range(1, 10**9, 100001))
    assert rules(10**18).value == 10**18 % 100001
    assert rules(10**18).best_move().result.heaps == (10**18 - 10**18 % 100001,)
    assert rules.lost(10**10).tolist() == list(range(0, 10**10, 100001))
    assert repr(nb.Subtraction({1, *range(5, 99, 2)})) == "Subtraction({1, *range(5, 98, 2)})"


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_every_kind_of_rules(rules):
    table = rules.table(120)
    for limit in (0, 5, 120):
        assert rules.lost(limit).tolist() == np.flatnonzero(table[: limit + 1] == 0).tolist()
    misere = [n for n in range(1, 9) if not rules(n).misere().is_winning]
    assert rules.lost(8, misere=True).tolist() == misere
    for sizes in (range(7), range(120, 1, -17), [3, 119], np.array([9, 2, 2, 30], np.uint8), []):
        values = table[sorted(sizes)].tolist()
        for k, ordered in itertools.product(range(5), (True, False)):
            count = brute_count(values, k, ordered)
            for mod in (None, 1, 2, 12, 10**9 + 7):
                assert rules.count_lost(sizes, k, ordered, mod) == (count % mod if mod else count)


def test_known_values():
    # OEIS A030193; CGSuite 2.2; Project Euler 888.
    lost = nb.Subtraction(SQUARES).lost(10**6)
    assert (len(lost), lost[:8].tolist()) == (13952, [0, 2, 5, 7, 10, 12, 15, 17])
    assert nb.KAYLES.lost(30, misere=True).tolist() == [1, 4, 9, 12, 20]
    rules = nb.Octal("4.330300003")
    assert rules.count_lost(range(1, 13), 4, ordered=False) == 204
    assert rules.count_lost(range(1, 125), 9, ordered=False) == 2259208528408


def test_each_entry_counts():
    assert (
        nb.NIM.count_lost([1, 1, 2], 2) == nb.NIM.count_lost(collections.Counter([1, 1, 2]), 2) == 5
    )
    assert nb.NIM.count_lost({1: 10**30, 2: 3, 7: 0}, 2) == 10**60 + 9
    assert nb.NIM.count_lost({7: 0}, 2) == CYCLE.count_lost([2, 2], 2) == 0
    sizes = [0, 1, 1, 2, 2, 2, 4, 5, 5]
    lost = sum(CYCLE(*pair).outcome == "P" for pair in itertools.product(sizes, repeat=2))
    assert CYCLE.count_lost(sizes, 2) == lost
    with pytest.raises(ValueError, match="the count of heap 1"):
        nb.NIM.count_lost({1: -1}, 2)


def test_counts_in_a_series_are_refused():
    pd = pytest.importorskip("pandas", reason="the browser's Python has no pandas")
    with pytest.raises(TypeError, match="to_dict"):
        nb.NIM.count_lost(pd.Series([1, 1, 2]).value_counts(), 2)


def test_drawn_heaps_are_not_lost():
    assert CYCLE.lost(6).tolist() == [n for n in range(7) if CYCLE(n).outcome == "P"] == [0, 6]
    assert CYCLE.lost(6, True).tolist() == [n for n in range(7) if CYCLE(n).misere().outcome == "P"]
    for k in range(4):
        picks = itertools.product(range(7), repeat=k)
        assert CYCLE.count_lost(range(7), k) == sum(CYCLE(*p).outcome == "P" for p in picks)
    assert CYCLE.count_lost([2, 3], 2, ordered=False) == 0


def test_spectra_without_listing_the_sizes():
    def shares(found):
        return {w: times / sum(found.values()) for w, times in found.items() if times}

    rising = Period(3, 2, 5, True, np.array([0, 7, 1, 0, 2], np.int32), 0)
    periods = [nb.NIM.period(), nb.DAWSONS_CHESS.period(), rising]
    ranges = [range(a, b) for a in range(18) for b in range(a + 1, 35)]
    ranges += [range(a, 900, step) for a in (0, 60) for step in (1, 2, 17, 34)]
    ranges += [range(2**63 - 9, 2**63 + 9), range(10**30, 10**30 + 200)]
    task = Task("a test")
    for period, sizes in itertools.product(periods, ranges):
        plain = spectrum.of_values(np.array([period.value(n) for n in sizes], object), task)
        assert shares(spectrum.by_period(period, sizes, task)) == shares(plain)


def test_huge_sizes():
    last = 10**30
    tally = collections.Counter(nb.KAYLES.table(99).tolist())
    for first in range(100, 112):
        tally[nb.KAYLES(first).value] += (last - first) // 12 + 1
    assert nb.KAYLES.count_lost(range(last + 1), 2) == sum(n * n for n in tally.values())
    assert nb.NIM.count_lost(range(2**100), 3) == 2**200
    sizes = [10**30, 10**30 + 1, 1, 5, 2**70, 4]
    assert nb.NIM.count_lost(sizes, 4) == brute_count(sizes, 4, True)
    assert nb.NIM.count_lost(np.arange(2**15), 3) == 2**30


@pytest.mark.parametrize("mod", [1, 2**20, 10**9, 10**9 + 7, 3**50])
def test_many_heaps(mod):
    # Over whole powers of two, the last heap is fixed by the others.
    assert nb.NIM.count_lost(range(8), 10**12, mod=mod) == pow(8, 10**12 - 1, mod)
    # Heaps of 1 and of 2 must both come in pairs.
    assert nb.NIM.count_lost(range(3), 10**12, False, mod) == math.comb(10**12 // 2 + 2, 2) % mod
    task = Task("a test")
    found = spectrum.of_values(nb.OFFICERS.table(500), task)
    exact = nb.OFFICERS.count_lost(range(501), 130, ordered=False)
    assert nb.OFFICERS.count_lost(range(501), 130, False, mod) == exact % mod
    assert (
        choices._by_recurrence(found, sum(found.values()), 501, 130, mod, task) % mod == exact % mod
    )


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: nb.NIM.count_lost(range(9), 10**12), nb.LimitError, "Give mod"),
        (lambda: nb.NIM.count_lost(range(10**18), 10**6, False), nb.LimitError, "Give mod"),
        (lambda: nb.NIM.count_lost(range(10**9), 10**12, False, 7), nb.LimitError, "k of at most"),
        (lambda: nb.NIM.count_lost([2**n for n in range(60)], 2), nb.LimitError, "memory"),
        (lambda: nb.NIM.count_lost(9, 2), TypeError, r"range\(1, 10\)"),
        (lambda: nb.NIM.count_lost([1, 2.5], 2), TypeError, "2.5"),
        (lambda: nb.NIM.count_lost(np.array([1, -2]), 2), ValueError, "-2"),
        (lambda: nb.NIM.count_lost(range(3, -2, -1), 2), ValueError, "-1"),
        (lambda: nb.NIM.count_lost([1], -1), ValueError, "k must"),
        (lambda: nb.NIM.count_lost([1], 1, mod=0), ValueError, "mod must"),
        (lambda: nb.NIM.count_lost([1], 1, 10**9 + 7), TypeError, "ordered must"),
        (lambda: nb.Subtraction({1}).lost(10**18), nb.LimitError, "memory"),
        (lambda: (ruler() * ruler()).lost(3), TypeError, "grid"),
        (lambda: (ruler() * ruler()).lost(3, True), TypeError, "grid"),
        (lambda: (ruler() * ruler()).count_lost([1000], 2), TypeError, "grid"),
    ],
)
def test_refusals(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_ctrl_c():
    with ctrl_c():
        nb.Subtraction(SQUARES).lost(10**8)
    with ctrl_c():
        nb.KAYLES.count_lost(range(10**7), 10**7, False, 10**9 + 7)
