"""The tables of heap games: against a plain recurrence and known values, and under stress."""

import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import nimbers as nb
import numpy as np
import pytest
from helpers import ctrl_c
from hypothesis import given
from hypothesis import strategies as st


def mex(values):
    return next(value for value in itertools.count() if value not in values)


def plain_octal(code, limit):
    values = []
    for n in range(limit + 1):
        options = set()
        for taken, digit in enumerate(map(int, code.replace(".", "")[: n + 1])):
            left = n - taken
            if digit & (2 if left else 1):
                options.add(values[left] if left else 0)
            if digit & 4:
                options.update(values[a] ^ values[left - a] for a in range(1, left))
        values.append(mex(options))
    return values


def plain_subtraction(amounts, limit):
    values = []
    for n in range(limit + 1):
        values.append(mex({values[n - amount] for amount in amounts if amount <= n}))
    return values


def checksum(values):
    sums = np.cumsum(values, dtype=np.uint16)
    return f"{sums.sum(dtype=np.uint16):04X}{sums[-1]:04X}"


@given(st.from_regex(r"[04]\.[0-7]{1,6}", fullmatch=True), st.integers(0, 400))
def test_octal_tables_follow_the_recurrence(code, limit):
    table = nb.Octal(code).table(limit)
    assert table.dtype == np.int32
    assert table.tolist() == plain_octal(code, limit)


@given(st.sets(st.integers(1, 40), max_size=6), st.integers(0, 900))
def test_subtraction_tables_follow_the_recurrence(amounts, limit):
    assert nb.Subtraction(amounts).table(limit).tolist() == plain_subtraction(amounts, limit)


# Computed with ogsolve 0.0.7.
@pytest.mark.parametrize(
    ("code", "limit", "last", "expected", "threads"),
    [
        ("0.6", 65535, 129, "CC671DF9", 1),
        ("0.6", 1048575, 236, "B03F6294", 3),
        ("0.161", 1048575, 16, "3A42A792", 1),
        ("0.106", 1048575, 1, "EAA2091D", 3),
        ("0.376", 1048575, 33, "801CA144", 3),
        ("0.007", 65535, 521, "570BE8E5", 1),
        ("0.007", 131071, 301, "9D301CFA", 3),
    ],
)
def test_long_tables(code, limit, last, expected, threads):
    with nb.options(threads=threads):
        table = nb.Octal(code).table(limit)
    assert (table[-1], checksum(table)) == (last, expected)


def test_grundys_game():
    """OEIS A002188 and A036685."""
    table = nb.GRUNDYS_GAME.table(200_000)
    assert table[:14].tolist() == [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]
    lost = np.flatnonzero(table == 0)
    assert (len(lost), lost[-1]) == (42, 1222)


def test_the_named_rulesets():
    assert nb.DAWSONS_CHESS.table(300).tolist() == nb.reference.sg_table(300)
    assert nb.DAWSONS_KAYLES.table(301)[1:].tolist() == nb.reference.sg_table(300)
    assert (nb.KAYLES.code, nb.OFFICERS.code) == ("0.77", "0.6")
    assert nb.NIM.table(4).tolist() == [0, 1, 2, 3, 4]


def test_large_subtraction_games():
    amounts = np.array([1, 2, *random.Random(0).sample(range(3, 10**6 + 1), 98)])
    table = nb.Subtraction(amounts).table(10**6)
    for heap in range(10**6, 0, -997):
        assert table[heap] == mex(set(table[heap - amounts[amounts <= heap]].tolist()))
    squares = [k * k for k in range(1, 317)]
    table = nb.Subtraction(squares).table(10**5)
    assert table[:3001].tolist() == plain_subtraction(squares, 3000)
    assert nb.Subtraction({2, 10**30}).table(5).tolist() == [0, 0, 1, 1, 0, 0]


def test_a_table_grows_and_callers_cannot_change_it():
    for code in ("0.6", "0.77"):
        rules, expected = nb.Octal(code), plain_octal(code, 700)
        for limit in (0, 300, 10, 700, 700):
            table = rules.table(limit)
            assert table.tolist() == expected[: limit + 1]
            table[:] = -1


def test_copies_of_a_period_run_on_past_many_strides():
    table = nb.Octal("0.156").table(3_500_000)
    assert np.array_equal(table[3479:-349], table[3479 + 349 :])


def test_threads_share_a_ruleset():
    rules, start = nb.Octal("0.161"), threading.Barrier(4)
    expected = nb.Octal("0.161").table(200_000)

    def matches(limit):
        start.wait()
        return np.array_equal(rules.table(limit), expected[: limit + 1])

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(matches, [50_000, 200_000, 120_000, 200_000]))


def test_ctrl_c_keeps_the_finished_part():
    rules = nb.Octal("0.6")
    with ctrl_c(after=100_000):
        rules.table(10**8)
    with rules._rules.store.use() as table:
        assert len(table) >= 100_000
    assert checksum(rules.table(1048575)) == "B03F6294"


def test_a_table_past_the_budget_is_refused_and_the_old_one_kept():
    rules = nb.Octal("0.161")
    before = rules.table(50_000)
    with nb.options(max_memory=10**6):
        for limit in (200_000, 10**30):
            with pytest.raises(nb.LimitError, match="budget"):
                rules.table(limit)
        assert np.array_equal(rules.table(50_000), before)
        assert len(nb.Octal("0.77").table(200_000)) == 200_001


def test_spellings_of_one_ruleset():
    spellings = {nb.Octal(code) for code in ("0.137", ".137", "·137", "0.1370", " 0·137\n")}
    assert spellings == {nb.DAWSONS_CHESS}
    assert repr(nb.Octal("4.070")) == "Octal('4.07')"
    assert nb.Subtraction(iter([4, 1, 3, 1])) == nb.Subtraction({1, 3, 4})
    for rules in (nb.Subtraction([]), nb.Subtraction([3, 1]), nb.Octal("0.0"), nb.KAYLES, nb.NIM):
        assert eval(repr(rules), vars(nb)) == rules


@pytest.mark.parametrize(
    ("work", "error", "message"),
    [
        (lambda: nb.Octal("0.138"), ValueError, "has '8'"),
        (lambda: nb.Octal("0.9"), ValueError, "has '9'"),
        (lambda: nb.Octal("0.1.2"), ValueError, "one point"),
        (lambda: nb.Octal(""), ValueError, "empty"),
        (lambda: nb.Octal("."), ValueError, "empty"),
        (lambda: nb.Octal("1.37"), ValueError, "first digit must be 0"),
        (lambda: nb.Octal("137"), ValueError, "before the point"),
        (lambda: nb.Octal(0.137), TypeError, r"write Octal\('0.137'\)"),
        (lambda: nb.Subtraction([1, 0]), ValueError, "amount must be 1 or more, not 0"),
        (lambda: nb.Subtraction([-2]), ValueError, "not -2"),
        (lambda: nb.Subtraction([1.5]), TypeError, "1.5"),
        (lambda: nb.Subtraction(3), TypeError, "iterable"),
        (lambda: nb.Subtraction(itertools.count(1)), ValueError, "finite"),
        (lambda: nb.Subtraction(itertools.cycle([1, 2])), ValueError, "finite"),
        (lambda: nb.Subtraction(1 << k for k in itertools.count()), ValueError, "finite"),
        (lambda: nb.Subtraction(range(10**30)), ValueError, "an amount"),
        (lambda: nb.KAYLES.table(-1), ValueError, "limit"),
        (lambda: nb.KAYLES.period(1e6), TypeError, r"10\*\*6"),
    ],
)
def test_bad_input(work, error, message):
    with pytest.raises(error, match=message):
        work()


def test_the_table_command(command):
    assert command("table", ".137", 3) == (0, "0 0\n1 1\n2 1\n3 2\n", "")
    assert command("table", "0.77", 1, "--csv") == (0, "n,value\n0,0\n1,1\n", "")
    lines = command("table", "0.137", 9000)[1].splitlines()
    assert lines == [f"{n} {value}" for n, value in enumerate(nb.sg_table(9000))]
    for bad in (("0.G", 5), ("0.7", "five")):
        status, output, message = command("table", *bad)
        assert (status, output, message.count("\n")) == (1, "", 1)
