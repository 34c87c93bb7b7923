"""`check`: true claims are proven, and each counterexample is a true one."""

import math
import pickle
import random

import nimbers as nb
import numpy as np
import pattern_games as games
import pytest
from random_functions import defined


@pytest.mark.parametrize(
    ("moves", "claim"),
    [
        (games.circular(2), {"lost": games.lost_5_2, "length": 5}),
        (games.circular(3), {"lost": games.lost_5_3, "length": 5}),
        (games.circular(3), {"lost": games.lost_6_3, "length": 6}),
        (games.lasker, {"value": games.lasker_value}),
        (games.lasker, {"lost": lambda n: n == 0}),
        (games.nim, {"value": lambda s: s[0] ^ s[1] ^ s[2], "length": 3}),
        (
            games.nim,
            {"lost": lambda s: s[0] ^ s[1] ^ s[2] == (max(s) <= 1), "length": 3, "misere": True},
        ),
    ],
)
def test_theorems(moves, claim):
    verdict = nb.ruleset(moves).check(**claim)
    assert (bool(verdict), verdict.proven, verdict.counterexample) == (True, True, None)
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_circular_nim_on_seven_heaps_has_its_known_count():
    lost = nb.ruleset(games.circular(4)).lost((3,) * 7)
    assert len(lost) == 214
    assert all(games.lost_7_4(tuple(heaps)) for heaps in lost.tolist())


def test_the_well_known_formula_of_dawsons_chess_misses_0():
    usual = (4, 8, 20, 24, 28)
    assert (
        nb.DAWSONS_CHESS.check(lost=lambda n: n in (14, 34) or n % 34 in usual).counterexample == 0
    )
    assert nb.DAWSONS_CHESS.check(lost=lambda n: n in (0, 14, 34) or n % 34 in usual).proven
    far = nb.DAWSONS_CHESS.check(lost=lambda n: n in (0, 14, 34, 10**40 + 1) or n % 34 in usual)
    assert far.counterexample == 10**40 + 1


def test_a_claim_that_looks_up_in_a_small_table():
    assert nb.Subtraction({1, 2}).check(lost=lambda n: (1, 0, 0)[n % 3] == 1).proven
    weak = nb.Subtraction({(1, 1)}, multiples_of={(1, 0), (0, 1)})
    assert weak.check(lost=lambda s: s[1] == s[0] + (0, 1, -1)[s[0] % 3]).proven


def test_numpys_arithmetic_is_not_taken_for_pythons():
    ones, rules = np.array([1, 0]), nb.ruleset(lambda n: [n - 1] if n else [])
    with nb.options(max_memory=2**22):
        assert not rules.check(lost=lambda n: n % 2 == 0 and ones[0] * n * 3 >= 0).proven
    assert rules.check(lost=lambda n: ones[n % 2] > 0).proven
    amounts = np.array([1, 2])
    with nb.options(max_memory=2**26):
        assert 9 in nb.ruleset(lambda n: [n - k for k in amounts if k <= n]).pattern()
    assert nb.ruleset(games.half)(np.int64(10**18)).is_winning
    assert nb.ruleset(games.wythoff)(tuple(np.array([10**9, 10**9 + 7]))).is_winning


def test_values_with_a_saltus():
    rules = nb.Subtraction(all_but={1})
    assert rules.check(value=lambda n: n // 2).proven
    assert rules.check(value=lambda n: n // 2 + (n == 10**20)).counterexample == 10**20


def test_the_period_of_a_table_fails_later():
    rules = nb.ruleset(games.two_or_third)
    early = tuple(rules.lost(3700).tolist())
    first = nb.ruleset(games.two_or_third).check(
        lost=lambda n: n in early if n < 3700 else n % 4 < 2
    )
    assert first.counterexample == 10_932


@pytest.mark.parametrize("seed", range(12))
def test_a_claim_that_is_false_far_away_gives_a_state_where_it_really_is(seed):
    rng = random.Random(seed)
    moves, truth = rng.choice(
        [
            (games.yama, "abs(a - b) <= 1"),
            (games.delete_nim, "a % 2 == b % 2 == 0"),
            (games.nim, "a == b"),
        ]
    )
    far = 10 ** rng.randint(3, 40) + rng.randrange(100)
    fault = rng.choice(
        [f"a == {far} and b == {far + 2}", f"a > {far} and b % 7 == 3", f"a + b == {far}"]
    )
    names = defined(f"def claim(s):\n    a, b = s\n    return ({truth}) != ({fault})")
    verdict = nb.ruleset(moves).check(lost=names["claim"], length=2)
    assert (bool(verdict), verdict.proven) == (False, False)
    assert eval(fault, dict(zip("ab", verdict.counterexample, strict=True)))
    assert sum(verdict.counterexample) <= 2 * far + 4


def test_what_cannot_be_decided_is_tested(monkeypatch):
    monkeypatch.setattr("nimbers._patterns.questions._SECONDS_OF_TESTS", math.inf)

    def golden(heaps):
        return min(heaps) == int(abs(heaps[0] - heaps[1]) * (1 + math.sqrt(5)) / 2)

    rules = nb.ruleset(games.wythoff)
    with nb.options(max_memory=2**26):
        verdict = rules.check(lost=golden)
        refuted = rules.check(lost=lambda heaps: golden(heaps) or heaps == (150, 3))
    assert (bool(verdict), verdict.proven, refuted.counterexample) == (True, False, (150, 3))
    assert "all 41,616 states" in str(verdict)
    assert "math.sqrt(5)" in str(verdict)


@pytest.mark.parametrize("compile", [None, False])
def test_states_that_do_not_exist_are_left_out(compile):
    rules = nb.ruleset(games.nim, legal=lambda s: s[0] < s[1], compile=compile)
    with nb.options(max_memory=2**28):
        verdict = rules.check(lost=lambda s: s[1] - s[0] <= 1, length=2)
        pattern = rules.pattern(2)
    assert (bool(verdict), verdict.proven) == (True, compile is None)
    assert [state in pattern for state in [(7, 8), (8, 7), (7, 7)]] == [True, False, False]
