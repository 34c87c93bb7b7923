"""`pattern`: the known games, and that nothing false is ever proven."""

import itertools
import math
import pickle
import random
import re

import nimbers as nb
import numpy as np
import pattern_games as games
import pytest
from nimbers._patterns.finder import Finder
from random_functions import defined

HUGE = 10**30


def ruleset_of(source):
    names = defined(source)
    return nb.ruleset(names["moves"], legal=names.get("legal"))


def assert_agrees(pattern, rules, limit, misere=False):
    """Against a search by the function itself, or by a built-in game's own solver."""
    is_number = isinstance(limit, int)
    lost = {n if is_number else tuple(n) for n in rules.lost(limit, misere=misere).tolist()}
    box = range(limit + 1) if is_number else itertools.product(*(range(n + 1) for n in limit))
    assert {state for state in box if state in pattern} == lost


@pytest.mark.parametrize(
    ("moves", "length", "formula"),
    [
        (games.nim, 3, "a ^ b ^ c == 0"),
        (games.staircase, 5, "a ^ c ^ e == 0"),
        (games.half, None, "n & (n + 1) == 0"),
        (games.delete_nim, None, "(a | b) % 2 == 0"),
        (games.yama, None, "abs(a - b) <= 1"),
        (games.circular(2), 4, "a == c and b == d"),
        (games.lasker, None, "n == 0"),
    ],
)
def test_formulas(moves, length, formula):
    pattern = nb.ruleset(moves).pattern(length)
    assert (pattern.proven, pattern.formula) == (True, formula)
    assert str(pattern).startswith("Proven")
    assert formula in str(pattern)


@pytest.mark.parametrize("misere", [False, True])
def test_wythoffs_game(misere):
    pattern = nb.ruleset(games.wythoff).pattern(misere=misere)
    assert (pattern.proven, pattern.formula) == (True, None)
    assert "(3, 5), (5, 3), (4, 7)" in str(pattern)
    assert "Fibonacci" in str(pattern)
    for k in 2, 77, HUGE:
        a = (k + math.isqrt(5 * k * k)) // 2
        assert [(a, a + k + off) in pattern for off in (-1, 0, 1)] == [False, True, False]
    assert ((0, 1) in pattern) == misere


def test_fibonacci_nim_and_a_period_that_fails():
    pattern, numbers = nb.ruleset(games.fibonacci_nim).pattern(), [2, 3]
    while len(numbers) < 200:
        numbers.append(sum(numbers[-2:]))
    assert pattern.proven
    assert [n for n in range(2, 1000) if (n, n - 1) in pattern] == numbers[:14]
    assert (numbers[-1], numbers[-1] - 1) in pattern
    pattern = nb.ruleset(games.two_or_third).pattern()
    assert (pattern.proven, "ternary" in str(pattern)) == (True, True)
    assert_agrees(pattern, nb.ruleset(games.two_or_third, compile=False), 12_000)


def test_values():
    pattern = nb.ruleset(games.lasker).pattern(values=True)
    heaps = [*range(50), *range(HUGE, HUGE + 4)]
    assert list(map(pattern.value, heaps)) == list(map(games.lasker_value, heaps))
    assert (pattern.proven, 0 in pattern, HUGE in pattern) == (True, True, False)
    with pytest.raises(TypeError, match="values=True"):
        nb.NIM.pattern().value(3)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    "rules",
    [
        *map(nb.Subtraction, [{1, 3, 4}, {2, 4, 7}, range(3, 9), range(2, 20, 3)]),
        *(nb.Subtraction(all_but=barred) for barred in ({2, 3, 7}, range(1, 9, 2))),
        nb.NIM,
    ],
    ids=str,
)
def test_built_in_games_on_one_heap_and_on_two(rules, misere):
    one, two = rules.pattern(misere=misere), rules.pattern(2, misere=misere)
    assert one.proven
    assert_agrees(one, rules, 300, misere)
    for a, b in itertools.product(range(0, 30, 3), range(20)) if two else ():
        position = rules(a, b).misere() if misere else rules(a, b)
        assert ((a, b) in two) == (position.outcome == "P")


def test_a_proven_period_is_the_start():
    assert nb.DAWSONS_CHESS.pattern().formula == "n in (0, 14, 34) or n % 34 in (4, 8, 20, 24, 28)"
    for rules in nb.KAYLES, nb.Octal("0.16"), nb.Subtraction(all_but={1}):
        pattern = rules.pattern(values=True)
        assert (pattern.proven, pattern.value(HUGE)) == (True, rules(HUGE).value)


def random_game(rng):
    """Its source, and a box that is larger than most that a pattern is learnt from."""
    length = rng.choice([1, 1, 2, 2, 2, 3])
    names = "abc"[:length]
    lines = [f"{', '.join(names)}, = s"]
    for _ in range(rng.randint(1, 4)):
        own, other, c = rng.choice(names), rng.choice(names), rng.randint(1, 4)
        top = rng.choice([own, own, str(c), f"{own} // 2", f"min({own}, {other})", f"{other} + 1"])
        test = rng.choice(["True"] * 4 + ["k % 2", f"k != {c}", f"{other} % 2", f"{own} > {other}"])
        changes = {name: rng.choice([name] * 5 + [f"{name} - k", f"{name} // 2"]) for name in names}
        changes[own] = rng.choice([f"{own} - k"] * 4 + [f"{own} - 2 * k", f"({own} - k) // 2"])
        if own != names[-1] and rng.random() < 0.2:
            changes[names[-1]] = f"{names[-1]} + 1"
        lines += [f"for k in range(1, {top} + 1):"]
        lines += [f"    if {test}: yield {', '.join(changes.values())},"]
    legal = rng.choice(["min(s) >= 0"] * 3 + ["0 <= min(s) == s[0]", "min(s) >= 0 and sum(s) != 3"])
    body = "".join(f"    {line}\n" for line in lines)
    return f"def moves(s):\n{body}legal = lambda s: {legal}\n", ([700], [45] * 2, [13] * 3)[
        length - 1
    ]


@pytest.mark.parametrize("seed", range(6))
def test_every_proven_pattern_of_random_games_holds(seed, monkeypatch):
    if seed:
        # The search for a formula would take most of the time.
        monkeypatch.setattr(Finder, "formula", lambda *_: None)
    rng, proven = random.Random(seed), 0
    for _ in range(50):
        (source, limit), misere = random_game(rng), rng.random() < 0.3
        with nb.options(max_memory=2**25):
            pattern = ruleset_of(source).pattern(len(limit), misere=misere)
        if pattern and pattern.proven:
            proven += 1
            # The core's box is many times that of the guess, and the function's own is small.
            shape = [{1: 3000, 2: 250, 3: 40}[len(limit)]] * len(limit)
            lost = ruleset_of(source).lost(tuple(n - 1 for n in shape), misere=misere)
            accepted = pattern._source.has_each(list(np.indices(shape).reshape(len(shape), -1)))
            assert np.array_equal(np.argwhere(accepted.reshape(shape)), lost), source
            names = defined(source)
            for state in itertools.product(range(8), repeat=len(shape)) if pattern.formula else ():
                said = eval(pattern.formula, dict(zip("abc", state, strict=False)))
                assert said == (state in pattern) or not names["legal"](state), source
            plain = nb.ruleset(names["moves"], legal=names["legal"], compile=False)
            assert_agrees(pattern, plain, tuple(n // 6 + 1 for n in limit), misere)
    assert proven >= 30


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("[n - 1] + ([n + 1] if n == 10**12 else [])", "play always ends"),
        ("[n - 1] + ([n] if n == 10**12 + 1 else [])", "play always ends"),
        ("[n - 1] + ([-5] if n == 10**12 + 1 else [])", "below zero from 1000000000001"),
        ("[n - 1 + 0 * (1 // (n - 10**12))]", "error at 1000000000000"),
        ("[n - 1] + [n - 3 for k in range(n) if k * k == n + 10**9]", "applies *"),
        ("[int(n - 1.0)]", "cannot be read"),
    ],
)
def test_what_may_go_wrong_far_away_leaves_a_guess(body, why):
    rules = ruleset_of(f"def moves(n): return {body} if n > 0 else []")
    with nb.options(max_memory=2**27):
        pattern = rules.pattern()
        verdict = rules.check(lost=lambda n: n % 2 == 0)
    assert (pattern.proven, pattern.formula, 10 in pattern) == (False, None, True)
    assert str(pattern).startswith("A guess")
    assert why in str(pattern)
    counts = re.search(r"learnt from (.*) states, and holds on (.*?)\.", str(pattern)).groups()
    learnt, tested = (int(count.replace(",", "")) for count in counts)
    assert tested >= 4 * learnt
    assert (bool(verdict), verdict.proven, why in str(verdict)) == (True, False, True)


def test_rules_that_change_at_a_huge_heap():
    rules = ruleset_of(
        "def moves(n): return [n - 1, n - 2] if n > 10**15 else [n - 1] if n else []"
    )
    with nb.options(max_memory=2**26):
        pattern = rules.pattern()
    assert (bool(pattern), type(pattern)) == (False, nb.NoPattern)
    assert rules.check(lost=lambda n: n % 2 == 0).counterexample == 10**15 + 2


def test_a_race_ends_though_its_number_rises():
    pattern = nb.ruleset(lambda n: range(n + 1, min(n + 7, 46))).pattern()
    assert pattern.proven
    assert [n for n in range(47) if n in pattern] == [3, 10, 17, 24, 31, 38, 45, 46]


def test_with_no_pattern_a_larger_budget_looks_further():
    def knight_too(heaps):
        a, b = heaps
        yield from games.wythoff(heaps)
        yield from ((a - x, b - y) for x, y in [(1, 2), (2, 1)] if x <= a and y <= b)

    sides = []
    for budget in 2**24, 2**28:
        with nb.options(max_memory=budget):
            nothing = nb.ruleset(knight_too).pattern()
        assert not nothing
        assert pickle.loads(pickle.dumps(nothing)) == nothing
        sides.append(int(str(nothing).split("below ")[1].split(".")[0].replace(",", "")))
    assert sides[0] < sides[1]


def test_a_pattern_pickles():
    for pattern in nb.NIM.pattern(2, values=True), nb.KAYLES.pattern(values=True):
        copy, state = pickle.loads(pickle.dumps(pattern)), (5, 9) if pattern.formula else HUGE
        assert (copy, str(copy), copy.value(state)) == (pattern, str(pattern), pattern.value(state))


@pytest.mark.parametrize(
    ("ask", "error", "words"),
    [
        (lambda: nb.ruleset(games.nim).pattern(), ValueError, "length=3"),
        (lambda: nb.ruleset(lambda word: [word.title()]).pattern(), TypeError, "whole numbers"),
        (lambda: nb.ruleset({1: [0]}).pattern(), TypeError, "a graph"),
        (lambda: nb.KAYLES.pattern(2), ValueError, "one heap"),
        (lambda: nb.Subtraction({(1, 0)}).pattern(3), ValueError, "the length 2"),
        (lambda: nb.NIM.pattern(0), ValueError, "length"),
        (lambda: nb.NIM.pattern(10**6), nb.LimitError, "at most 12"),
        (lambda: nb.NIM.pattern(misere=True, values=True), ValueError, "no such values"),
        (lambda: (1, 2) in nb.NIM.pattern(3), ValueError, "tuple of 3"),
        (lambda: -1 in nb.NIM.pattern(), ValueError, "a state"),
        (lambda: nb.ruleset(lambda n: [n - 1]).pattern(), nb.LimitError, "base case"),
        (lambda: nb.ruleset(lambda n: [n - 1]).check(lost=bool), nb.LimitError, "base case"),
        (lambda: nb.NIM.check(lost=lambda s: s[0] == s[1]), TypeError, "give a length"),
        (lambda: nb.NIM.check(), TypeError, "one claim"),
        (lambda: nb.NIM.check(lost=lambda a, b: a == b), TypeError, "one tuple"),
        (lambda: nb.NIM.check(lost=lambda n: None), TypeError, "must return an answer"),
    ],
)
def test_bad_input(ask, error, words):
    with pytest.raises(error, match=words):
        ask()
