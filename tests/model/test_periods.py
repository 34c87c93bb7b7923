"""Proven periods and guessed ones."""

import itertools

import nimbers as nb
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st


# Winning Ways, and Flammenkamp's tables as re-verified by Tomek Czajka.
@pytest.mark.parametrize(
    ("code", "preperiod", "length"),
    [
        ("0.137", 52, 34),
        ("0.07", 53, 34),
        ("0.77", 71, 12),
        ("0.45", 498, 20),
        ("0.156", 3479, 349),
        ("0.165", 5181, 1550),
        ("0.356", 7315, 142),
        ("0.127", 46578, 4),
        ("0.16", 105351, 149459),
        ("0.56", 326640, 144),
        ("0.376", 2268248, 4),
        ("0.354", 10061916, 1180),
    ],
)
def test_known_periods_are_proven_with_their_last_heap_and_no_sooner(code, preperiod, length):
    rules, needed = nb.Octal(code), 2 * (preperiod + length) + len(code) - 2
    assert not rules.period(needed - 1)
    period = rules.period(needed)
    assert (period.preperiod, period.length, period.proven) == (preperiod, length, True)
    assert not rules.period(needed - 1)
    assert len(str(period)) < 500


def test_dawsons_chess_in_words():
    period = nb.DAWSONS_CHESS.period()
    assert period.exceptions == (0, 14, 16, 17, 31, 34, 51)
    rule = "the second player wins when n mod 34 is 4, 8, 20, 24 or 28, and at n = 0, 14, 34"
    assert rule in str(period)
    assert [period.value(n) for n in range(200)] == nb.reference.sg_table(199)


@pytest.mark.parametrize(
    ("amounts", "length"), [({1, 3}, 2), ({1, 2, 5}, 3), ({1, 3, 4}, 7), ({2, 5, 7}, 22), ((), 1)]
)
def test_subtraction_periods(amounts, length):
    assert nb.Subtraction(amounts).period().length == length


@given(st.sets(st.integers(1, 14), min_size=1, max_size=4))
def test_a_period_is_the_least_with_the_least_preperiod_and_every_exception(amounts):
    period = nb.Subtraction(amounts).period()
    start, length = period.preperiod, period.length
    values = []
    for n in range(2000):
        values.append(min(set(range(6)) - {values[n - k] for k in amounts if k <= n}))
    assert [period.value(n) for n in range(2000)] == values
    assert all(values[1000:-shorter] != values[1000 + shorter :] for shorter in range(1, length))
    assert start == 0 or start - 1 in period.exceptions
    later = 1000 // length * length
    assert period.exceptions == tuple(n for n in range(500) if values[n] != values[n + later])
    needed = start + length + max(amounts)
    assert nb.Subtraction(amounts).period(needed) == period
    assert not nb.Subtraction(amounts).period(needed - 1)


def test_nim_rises_by_one():
    period = nb.NIM.period()
    assert (period.length, period.preperiod, period.saltus, period.proven) == (1, 0, 1, True)
    assert period.value(10**30) == 10**30
    assert "only at n = 0" in str(period)


def test_no_period_says_why():
    unsolved = nb.OFFICERS.period(5000)
    assert isinstance(unsolved, nb.NoPeriod)
    assert not unsolved
    assert "5,000 heaps" in str(unsolved)
    assert "no theorem" in repr(nb.GRUNDYS_GAME.period())


def test_a_guess_says_that_it_is_one():
    guess = nb.guess_period(nb.sg_table(130))
    assert (guess.length, guess.preperiod, guess.saltus, guess.proven) == (34, 52, 0, False)
    assert guess.exceptions == nb.DAWSONS_CHESS.period().exceptions
    assert "guess" in str(guess)
    assert "guess" in repr(guess)
    for values in ([], [1], nb.OFFICERS.table(3000)):
        assert nb.guess_period(values) == nb.guess_period(iter(values))
        assert not nb.guess_period(values)


@given(
    st.lists(st.integers(-3, 3), max_size=6),
    st.lists(st.integers(-3, 3), min_size=1, max_size=6),
    st.sampled_from([0, 1, -2, 2**31, 10**30]),
)
def test_a_guess_predicts_what_follows(head, cycle, saltus):
    values = head + [value + saltus * turn for turn in range(40) for value in cycle]
    guess = nb.guess_period(values[: len(values) * 3 // 4])
    assert [guess.value(n) for n in range(len(values))] == values
    assert len(cycle) % guess.length == 0
    assert guess.preperiod == max(guess.exceptions, default=-1) + 1 <= len(head)
    rises = values == sorted(set(values))
    assert ("player" in str(guess)) != rises


def test_guesses_take_any_items():
    assert nb.guess_period("XWLWWLWWLW").value(11) == "L"
    assert nb.guess_period(np.arange(9) % 3 > 0).length == 3
    assert nb.guess_period([(1, 2), None] * 3).value(8) == (1, 2)
    assert "for every n, except at n = 0" in str(nb.guess_period([5, 0, 0, 0]))
    for bad, error in [(itertools.count(), ValueError), ([[1], [1]], TypeError), ({1}, TypeError)]:
        with pytest.raises(error, match="values must be"):
            nb.guess_period(bad)


def test_the_period_command(command):
    in_ascii = str(nb.KAYLES.period()).replace("…", "...")
    assert command("period", "0.77") == (0, f"{in_ascii}\n", "")
    assert "first 100 heaps" in command("period", "0.77", "--limit", 100)[1]
