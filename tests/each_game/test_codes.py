"""Repeating and hexadecimal codes and all-but games, against plain listings of their moves."""

import functools
import itertools
import operator
import pickle
import random

import games
import nimbers as nb
import numpy as np
import pytest
from helpers import ctrl_c
from nimbers import _core
from nimbers._base.runtime.task import Task
from nimbers._games.heaps.codes import arithmetic, notation
from nimbers._model.period import evidence


def xor(values):
    return functools.reduce(operator.xor, values, 0)


def plain_table(rules, limit):
    values = []
    for heap in range(limit + 1):
        options = games.heap_options(rules, heap)
        values.append(nb.mex({xor(values[part] for part in left) for left in options}))
    return values


def table_without_period(code, count):
    table = _core.CodeTable(_core.Rules.code(*map(bytes, notation.hexadecimal(code))))
    with Task("a test") as task:
        table.extend(count, task)
        return table.values(count, task).tolist()


def check_period(period, values):
    assert period.proven
    assert [period.value(heap) for heap in range(len(values))] == values


@pytest.mark.parametrize("seed", range(60))
def test_tables_follow_the_recurrence(seed):
    rules = games.random_code(random.Random(seed))
    assert rules.table(32).tolist() == plain_table(rules, 32)


@pytest.mark.parametrize("code", ["0.2048", "C.[F]", "0.3F", "8.3[0C]"])
def test_values_wider_than_a_word(code):
    values, pairs, triples = [0], [set()], [set()]
    for heap in range(1, 260):
        pairs.append({values[a] ^ values[heap - a] for a in range(1, heap)})
        triples.append({values[a] ^ pair for a in range(1, heap) for pair in pairs[heap - a]})
        options = set()
        for left in range(heap + 1):
            digit = games.digit(code, heap - left)
            options.update([values[left]] if digit & (2 if left else 1) else [])
            options.update(pairs[left] if digit & 4 else [], triples[left] if digit & 8 else [])
        values.append(nb.mex(options))
    assert max(values) > 64
    assert table_without_period(code, 260) == values


@pytest.mark.parametrize("before", "048C")
def test_every_proof_for_two_digits_holds_far_beyond_its_evidence(before, monkeypatch):
    monkeypatch.setattr(arithmetic, "_PROOF_STEPS", 10**7)
    proofs = 0
    for number in range(256):
        code = f"{before}.{number:02X}"
        if period := nb.Hexadecimal(code).period(250):
            check_period(period, table_without_period(code, 6 * evidence(period) + 300))
            proofs += 1
    assert proofs > 20


def test_proofs_for_repeating_codes(monkeypatch):
    monkeypatch.setattr(arithmetic, "_PROOF_STEPS", 10**7)
    rng, proofs = random.Random(0), 0
    for _ in range(300):
        rules = games.random_code(rng, repeating=True)
        if period := rules.period(150):
            check_period(period, table_without_period(rules.code, 6 * evidence(period) + 300))
            proofs += 1
    assert proofs > 100


def test_every_all_but_game_has_a_period():
    for size in range(5):
        for excluded in itertools.combinations(range(1, 10), size):
            period = nb.Subtraction(all_but=excluded).period()
            code = "0." + "".join("30"[taken in excluded] for taken in range(1, 10)) + "[3]"
            check_period(period, table_without_period(code, 6 * evidence(period) + 100))
            assert nb.Octal(code).period() == period
            assert not nb.Subtraction(all_but=excluded).period(evidence(period) - 1)


def test_the_automaton_refutes_patterns_that_only_start_well():
    """It is shown just the first round, so it cannot see where the table departs."""
    refuted = 0
    for number in range(256):
        code = f"0.{number:02X}"
        values = table_without_period(code, 600)
        guess = nb.guess_period(values[:30])
        if guess and guess.saltus >= 0 and [guess.value(n) for n in range(600)] != values:
            first = np.array(values[: max(guess.preperiod, 1) + guess.length], np.int32)
            core = _core.Rules.code(*map(bytes, notation.hexadecimal(code)))
            with Task("a test") as task:
                assert (
                    _core.prove_pattern(core, (first, guess.length, guess.saltus), 10**9, task)
                    is False
                )
            refuted += 1
    assert refuted > 5


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (nb.Hexadecimal("0.3F"), (6, 3, 0)),
        (nb.Hexadecimal("0.8"), (3, 1, 1)),
        (nb.Hexadecimal("0.9E"), (3, 2, 4)),
        (nb.Hexadecimal("0.28"), (53, 16, 1)),
        (nb.Hexadecimal("0.F"), (2, 0, 0)),
        (nb.Subtraction(all_but={2, 3, 7}), (4, 2, 0)),
        (nb.Subtraction(all_but={2, 3, 6, 8}), (9, 3, 42)),
        (nb.Octal("0.[3]"), (1, 1, 0)),
        (nb.Octal("4.[3]"), (4, 4, 1)),
    ],
    ids=repr,
)
def test_known_periods(rules, expected):
    period = rules.period()
    assert (period.length, period.saltus, period.preperiod) == expected
    assert rules.table(10**5)[-1] == period.value(10**5) == rules(10**5).value


def test_known_values():
    """From CGSuite; Lasker's Nim from Ferguson, 4.4; 0.2048 from Grossman and Nowakowski."""
    assert nb.Hexadecimal("0.3f").table(12).tolist() == [0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5, 6]
    all_but = nb.Subtraction(all_but={2, 3, 7})
    assert all_but.table(12).tolist() == [0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6]
    assert nb.Octal("4.[3]").table(12).tolist() == [0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11]
    assert nb.Hexadecimal("0.2048")(327).value == 34


def test_what_has_no_proof_says_why(monkeypatch):
    rules = nb.Hexadecimal("0.2048")
    monkeypatch.setattr(arithmetic, "_PROOF_STEPS", 10**6)
    assert "higher limit" in str(rules.period(20))
    assert "too much work" in str(nb.Hexadecimal("0.9C").period(500))
    with nb.options(max_memory=2**20), pytest.raises(nb.LimitError):
        rules(10**18).value  # noqa: B018
    assert rules.table(327)[-1] == 34


PROVEN = ["0.3F", "0.8", "0.9E", "0.28", "0.F", "4.[3]", "0.1[7]", "0.[1]", "0.30[3]", "0.[03]"]


@pytest.mark.parametrize("code", PROVEN)
def test_moves_by_the_period_are_those_of_the_table(code):
    rules, heap = nb.Hexadecimal(code), 223
    assert rules.period()
    values = table_without_period(code, heap + 1)
    by_value = {}
    for move in rules(heap).moves():
        left = move.result.heaps
        by_value.setdefault(xor(values[part] for part in left), []).append(left)
    for value in [0, 1, 2, 5, 33, values[heap], values[heap] + 1, 200]:
        moves = (rules(heap) + nb.NIM(value)).winning_moves()
        found = [move.result.parts[0].heaps for move in moves if move.part == 0]
        assert sorted(found) == sorted(by_value.get(value, []))


@pytest.mark.parametrize("code", PROVEN)
def test_huge_heaps(code):
    rng, rules = random.Random(code), nb.Hexadecimal(code)
    for digits in (18, 18, 300):
        position = rules(rng.randrange(10**digits), rng.randrange(10**digits)) + nb.NIM(7)
        move = position.best_move()
        assert (move.result.value == 0) == position.is_winning
        assert position.move_to(move.result).result == move.result
        assert pickle.loads(pickle.dumps(move)) == move
        assert str(position.explain())


def test_a_huge_barred_amount():
    rules = nb.Subtraction(all_but={10**30})
    assert rules.table(5).tolist() == [0, 1, 2, 3, 4, 5]
    assert str(rules(1000).best_move()) == "take the whole heap of 1000"
    with pytest.raises(nb.LimitError), nb.options(max_memory=2**20):
        rules.period()


def test_a_table_survives_ctrl_c():
    rules = nb.Hexadecimal("0.2048")
    with ctrl_c():
        rules.table(10**5)
    assert rules.table(1500).tolist() == table_without_period("0.2048", 1501)


@pytest.mark.parametrize(
    ("standard", "forms"),
    [
        ("0.1[7]", "0.1(7) 0.17\u0305 0.17\u0304 0.17\u0307 0.1777... ⋅177… •17[77] ·1[7]"),
        ("0.[123]", "0.1\u030723\u0307 0.1\u03052\u03053\u0305 0.123123... 0.1[231]"),
        ("0.1", "0.1[0] 0.1000... 0.10"),
        ("4.[3]", "4.333... 4.3[3]"),
    ],
)
def test_the_ways_to_write_a_code(standard, forms):
    for form in forms.split():
        assert nb.Octal(form).code == standard
        assert nb.Octal(form) == nb.Octal(standard)


def test_hexadecimal_forms():
    assert nb.Hexadecimal(".3f0").code == "0.3F"
    assert nb.Hexadecimal("c.1Ḟ").code == "C.1[F]"
    assert repr(nb.Hexadecimal("0.137")) == "Hexadecimal('0.137')"


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda: nb.Octal("0.137..."), ValueError, r"one clear repeat.*'0\.13\[7\]'"),
        (lambda: nb.Octal("0.122122..."), ValueError, r"'0\.1221\[2\]' or '0\.\[122\]'"),
        (lambda: nb.Octal("0.[1]7"), ValueError, "Put those last"),
        (lambda: nb.Octal("0.1[]"), ValueError, "Put those last"),
        (lambda: nb.Octal("0.1[7"), ValueError, "Put those last"),
        (lambda: nb.Octal("0.3F"), ValueError, r"use Hexadecimal\('0.3F'\)"),
        (lambda: nb.Hexadecimal("0.3G"), ValueError, "has 'G'"),
        (lambda: nb.Hexadecimal("1.3"), ValueError, "4, 8 or C"),
        (lambda: nb.Hexadecimal(0.3), TypeError, r"Hexadecimal\('0.3'\)"),
        (lambda: nb.Octal("0.[7]").row(10**9), ValueError, "play it on heaps"),
        (lambda: nb.Subtraction(), TypeError, "either"),
        (lambda: nb.Subtraction({1}, all_but={2}), TypeError, "either"),
        (lambda: nb.Subtraction(all_but={0}), ValueError, "1 or more"),
        (lambda: nb.Subtraction(all_but={2}).amounts, AttributeError, "never end"),
    ],
)
def test_bad_input(call, error, text):
    with pytest.raises(error, match=text):
        call()


SEARCHED_IN_MISERE = [nb.Octal("0.1[7]"), nb.Hexadecimal("0.[8]"), nb.Subtraction(all_but={2, 3})]


@pytest.mark.parametrize("rules", SEARCHED_IN_MISERE, ids=repr)
def test_a_huge_heap_is_refused_before_the_misere_search(rules):
    with nb.options(max_memory=2**22):
        with pytest.raises(nb.LimitError, match="will not help: ask for less"):
            rules(10**18, 5).misere().best_move()
        with pytest.raises(nb.LimitError, match="will not help: ask for less"):
            _ = rules(10**18).genus


@pytest.mark.parametrize("rules", SEARCHED_IN_MISERE, ids=repr)
def test_a_long_line_of_misere_play_is_not_blamed_on_the_rules(rules):
    with nb.options(max_memory=2**22), pytest.raises(nb.LimitError, match="To raise it, call"):
        rules(10**5, 5).misere().best_move()


def test_a_huge_heap_that_can_only_be_taken_whole_is_still_searched():
    assert str(nb.Octal("0.[1]")(10**18).genus) == "1^031"
    assert not nb.Octal("0.[01]")(10**30, 10**30 + 1).misere().is_winning


def test_lone_misere_heaps_of_every_small_all_but_game():
    for mask in range(2**9):
        barred = {amount for amount in range(1, 10) if mask >> (amount - 1) & 1}
        lost = []
        for heap in range(30):
            options = [heap - taken for taken in range(1, heap + 1) if taken not in barred]
            if options and not set(options) & set(lost):
                lost.append(heap)
        assert nb.Subtraction(all_but=barred).lost(29, misere=True).tolist() == lost


def test_misere_play_where_a_move_takes_at_least_many():
    rules = nb.Subtraction(all_but=range(1, 10**5))
    assert rules.lost(10**18, misere=True).tolist() == list(range(10**5, 2 * 10**5))


@pytest.mark.parametrize("code", ["0.137", "0.1[7]", "4.[3]", "0.30[3]", "0.[3]", "0.[1]"])
def test_a_code_is_one_game_in_either_class(code):
    octal, hexadecimal = nb.Octal(code), nb.Hexadecimal(code)
    assert octal == hexadecimal
    assert hash(octal) == hash(hexadecimal)
    assert octal(5, 3) == hexadecimal(5, 3)
    assert octal != nb.Hexadecimal("0.3[7]")
    assert octal != nb.Hexadecimal("0.0[3]")


@pytest.mark.parametrize("seed", range(60))
def test_misere_play_of_any_code_follows_the_definition(seed):
    rng = random.Random(seed)
    all_but = nb.Octal(f"0.{''.join(rng.choices('03', k=6))}[3]")
    rules = games.random_code(rng, repeating=seed % 2) if seed % 6 else all_but

    @functools.cache
    def wins(heaps):
        options = [
            tuple(sorted((*heaps[:place], *left, *heaps[place + 1 :])))
            for place, heap in enumerate(heaps)
            for left in games.heap_options(rules, heap)
        ]
        return not options or not all(map(wins, options))

    for heaps in itertools.combinations_with_replacement(range(1, 9), 2):
        assert rules(*heaps).misere().is_winning == wins(heaps)
