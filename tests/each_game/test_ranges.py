"""A range of amounts stays a range, and plays as the list of its amounts does."""

import pickle
import random

import nimbers as nb
import pytest
from nimbers._games.heaps import amounts as amounts_module

HUGE = [range(1, 10**8 + 1), range(3, 10**30, 7), range(10**12, 1, -2)]


def plain(allows, limit):
    """The values, and who wins in misère play."""
    values, wins = [], []
    for heap in range(limit + 1):
        lefts = [heap - taken for taken in range(1, heap + 1) if allows(taken)]
        values.append(min(set(range(heap + 1)) - {values[left] for left in lefts}))
        wins.append(not lefts or not all(wins[left] for left in lefts))
    return values, wins


def check(rules, allows, limit):
    values, wins = plain(allows, limit)
    for heap in range(0, limit, 7):
        position = rules(heap)
        assert (position.value, position.misere().is_winning) == (values[heap], wins[heap])
        for nim in 0, 2:
            lefts = [heap - taken for taken in range(1, heap + 1) if allows(taken)]
            expected = [rules(left) + nb.NIM(nim) for left in lefts if values[left] == nim]
            found = [move.result for move in (position + nb.NIM(nim)).winning_moves()]
            assert found[: len(expected)] == expected
            assert len(found) == len(expected) + (values[heap] < nim)
    assert rules.table(limit).tolist() == values
    assert rules.lost(limit).tolist() == [heap for heap, value in enumerate(values) if not value]
    assert (rules(40) + rules(0) + nb.NIM(1) + nb.NIM(1)).misere().is_winning == wins[40]


@pytest.mark.parametrize("amounts", HUGE)
@pytest.mark.parametrize("barred", [False, True])
def test_a_huge_range_needs_no_memory(amounts, barred):
    with nb.options(max_memory=2**25):
        rules = nb.Subtraction(all_but=amounts) if barred else nb.Subtraction(amounts)
        check(rules, lambda taken: (taken in amounts) != barred, 100)
        assert eval(repr(rules), vars(nb)) == rules == pickle.loads(pickle.dumps(rules))
        assert len(pickle.dumps(rules)) < 300
        assert not rules.period(1000)


def test_ranges_that_are_listed_bit_by_bit_agree_with_the_recurrence(monkeypatch):
    monkeypatch.setattr(amounts_module, "_MOST_LISTED", 20)
    monkeypatch.setattr("nimbers._games.heaps.subtraction.SubtractionRules.quotients", None)
    rng = random.Random(1)
    for _ in range(12):
        first, step = rng.randint(1, 9), rng.choice([1, 1, 2, 3])
        amounts = range(first, first + step * rng.randint(21, 40), step)
        check(nb.Subtraction(amounts), amounts.__contains__, 300)
        check(nb.Subtraction(all_but=amounts), lambda taken, a=amounts: taken not in a, 300)


def test_barred_runs_agree_with_the_recurrence():
    rng = random.Random(2)
    for _ in range(20):
        firsts = rng.sample(range(1, 150), 3)
        barred = {n for first in firsts for n in range(first, first + rng.randint(1, 30))}
        barred |= set(rng.sample(range(200, 400), rng.choice([0, 60])))
        rules = nb.Subtraction(all_but=barred)
        values, _ = plain(lambda taken, barred=barred: taken not in barred, 450)
        assert [rules(heap).value for heap in range(451)] == values


def test_a_huge_run_has_values_and_moves_for_any_heap():
    rules = nb.Subtraction(range(1, 10**8 + 1))
    assert rules(5).value == 5
    assert rules(10**18).value == 10**18 % (10**8 + 1)
    assert rules(10**18).best_move().result == rules(10**18 - 10**18 % (10**8 + 1))
    assert rules.amounts == range(1, 10**8 + 1)
    assert rules.quotient(6).order == nb.Subtraction(range(1, 8)).quotient(6).order


def test_a_range_is_the_same_game_as_its_list():
    for amounts in range(5, 9), range(2, 100, 3), range(90, 0, -1), range(0):
        rules, listed = nb.Subtraction(amounts), nb.Subtraction(set(amounts))
        assert (rules, hash(rules), repr(rules)) == (listed, hash(listed), repr(listed))
        assert rules.amounts == tuple(sorted(amounts))
