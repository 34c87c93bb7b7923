"""Automata of random formulas, against plain enumeration."""

import itertools
import random

import numpy as np
import pytest
from nimbers._base.runtime.task import Task
from nimbers._families.reader import read_formula
from nimbers._patterns.logic import Logic, NotLinear
from nimbers._patterns.numerals import ALL_NUMERALS, BINARY

in_all_numerals = pytest.mark.parametrize("numerals", ALL_NUMERALS, ids=lambda one: one.name)


def logic_in(numerals):
    return Logic(numerals, 10**10, Task("a test"))


def term(rng, depth, has_bits):
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(["a", "b", "c", "a", "b", "c", "1", "3", "(-2)", "100"])
    x, y = term(rng, depth - 1, has_bits), term(rng, depth - 1, has_bits)
    forms = [f"({x} + {y})", f"({x} - {y})", f"(2 * {x})", f"({x} // 3)", f"({x} // -2)"]
    forms += [f"({x} % 3)", f"({x} >> 1)", f"min({x}, {y})", f"max({x}, {y})", f"abs({x})"]
    forms += [f"({x} if {condition(rng, 0, has_bits)} else {y})", f"(5, 0, 2, 2, 1)[{x} % 5]"]
    return rng.choice(forms + [f"({x} {sign} {y})" for sign in "^&|"] * has_bits)


def condition(rng, depth, has_bits):
    if depth and rng.random() < 0.5:
        x, y = condition(rng, depth - 1, has_bits), condition(rng, depth - 1, has_bits)
        return rng.choice([f"({x} and {y})", f"({x} or {y})", f"(not {x})"])
    x, y = term(rng, depth, has_bits), term(rng, depth, has_bits)
    tests = [f"({x} {sign} {y})" for sign in ("==", "<", "<=", "!=")]
    return rng.choice(
        [
            *tests,
            f"({x} % 4 == 1)",
            f"(0 <= {x} % 3 <= 1)",
            f"(1, 0, 0)[{x} % 3]",
            f"({x} in (0, 2, 3, 5, 8, 9, 11, 12, 99))",
        ]
    )


@in_all_numerals
def test_random_formulas_and_there_exists(numerals):
    rng = random.Random(numerals.name)
    states = [*itertools.product(range(6), repeat=3)]
    states += [tuple(rng.randrange(10 ** rng.choice([2, 20])) for _ in "abc") for _ in range(60)]
    for _ in range(12 if numerals.e else 40):
        text = condition(
            rng, 2 if numerals == BINARY else rng.choice([1, 1, 2]), numerals == BINARY
        )
        holds, logic = eval(f"lambda a, b, c: {text}"), logic_in(numerals)
        found = logic.truth(read_formula(text, list("abc"), as_truth=True))
        decider = logic.decider(logic.on_tracks(found, range(3)))
        assert [decider.has(state) for state in states] == [bool(holds(*s)) for s in states], text
        # The bound lets c be longer than a and b, and lets a loop try them all.
        bound = logic.truth(read_formula("c <= a + 20", list("abc"), as_truth=True))
        some = logic.decider(logic.on_tracks(logic.exists([2], [found, bound]), range(2)))
        for a, b in itertools.product(range(6), repeat=2):
            assert some.has((a, b)) == any(holds(a, b, c) for c in range(a + 21)), text


@in_all_numerals
def test_the_least_member_and_the_number_beside_others(numerals):
    logic = logic_in(numerals)
    least = next(a for a in itertools.count(10**25 + 1) if a % 3 == 0)
    found = logic.truth(read_formula("a > 10**25 and a % 3 == 0", ["a"], as_truth=True))
    assert logic.least(found) == {0: least}
    found = logic.truth(read_formula("a > 3 and b == 9 * a + 1", list("ab"), as_truth=True))
    assert logic.decider(found).last_number([least]) == 9 * least + 1
    assert logic.decider(found).last_number([3]) is None


@in_all_numerals
def test_numerals_write_each_number_once(numerals):
    numbers = np.arange(500)
    words = np.array(list(numerals.columns([numbers], 499))).T.tolist()
    assert [numerals.numbers(word, 1)[0] for word in words] == numbers.tolist()
    assert words == sorted(words)
    assert np.max(words) == numerals.base - 1


@pytest.mark.parametrize("text", ["a * b == 6", "a % (b + 1) == 0", "1 << a == b", "a ^ b == 1"])
def test_what_is_not_linear_is_refused(text):
    with pytest.raises(NotLinear):
        logic_in(ALL_NUMERALS[1]).truth(read_formula(text, list("ab"), as_truth=True))
