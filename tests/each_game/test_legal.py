"""`legal`, and the errors that tell a beginner what is wrong with a function."""

import dataclasses
import pickle

import nimbers as nb
import pytest


def bites(rows):
    for y, length in enumerate(rows):
        for x in range(1 if y == 0 else 0, length):
            yield rows[:y] + tuple(min(row, x) for row in rows[y:])


def is_a_bar(rows):
    return rows[0] > 0 and list(rows) == sorted(rows, reverse=True)


@pytest.mark.parametrize("draws", [False, True])
def test_states_that_do_not_exist_are_left_out(draws):
    chomp, loose = nb.ruleset(bites, legal=is_a_bar, draws=draws), nb.ruleset(bites)
    for misere in (False, True):
        everything = map(tuple, loose.lost((3, 3, 3), misere).tolist())
        assert chomp.lost((3, 3, 3), misere).tolist() == [[*s] for s in everything if is_a_bar(s)]
    assert chomp.table((2, 2)).tolist() == [[-1, -1, -1], [0, 1, -1], [1, 0, 2]]
    with pytest.raises(ValueError, match=r"no state \(2, 0, 1\).*legal"):
        chomp((2, 0, 1))
    assert pickle.loads(pickle.dumps(chomp)) == chomp != loose
    written = [text.get_text() for text in chomp.plot((2, 2)).texts]
    assert written == ["0", "1", "1", "0", "2"]


def test_a_move_to_no_state_is_no_move():
    rules = nb.ruleset(lambda n: [n - 1, n - 2, nb.Split(1, n - 4)], legal=lambda n: 0 <= n != 3)
    assert [move.result.heaps for move in rules(4).moves()] == [(2,), (1, 0)]
    assert rules.table(5).tolist() == [0, 1, 2, -1, 0, 1]
    assert (rules.lost(4).tolist(), rules.lost(3, misere=True).tolist()) == ([0, 4], [1])
    assert rules.count_lost(range(5), 1) == 2
    for limit in (5, 30_000):
        assert min(rules.plot(limit).get_ylim()) > -1


def test_legal_may_change_too():
    banned = {3}
    rules = nb.ruleset(range, legal=lambda n: n not in banned)
    five = rules(5)
    assert five.value == 4
    banned.add(1)
    assert five.value == 3
    banned.add(5)
    with pytest.raises(ValueError, match="no state 5"):
        _ = five.value
    with pytest.raises(TypeError, match="legal must be a function"):
        nb.ruleset(range, legal={1, 2})


@pytest.mark.parametrize("returned", [[0], 0, range(1), iter([0])])
@pytest.mark.parametrize("question", ["value", "is_winning", "is_over"])
@pytest.mark.parametrize("make", [nb.ruleset, nb.ruleset(draws=True), nb.Coins])
def test_a_return_beside_a_yield_is_an_error(returned, question, make):
    def moves(n):
        if n == 1:
            return returned
        yield from ()

    with pytest.raises(TypeError, match="for 1 it also returns"):
        getattr(make(moves)(1), question)


def test_an_empty_return_beside_a_yield_loses_nothing():
    @nb.ruleset
    def rules(n):
        if n == 0:
            return []
        yield n - 1

    assert rules.table(3).tolist() == [0, 1, 0, 1]


@dataclasses.dataclass(frozen=True)
class Pile:
    size: int


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        (10, lambda n: [n - 1, n - 2]),
        (11, lambda n: [n - 2] if n else []),
        ((3, 4), lambda s: [(s[0], s[1] - 1), (s[0] - 1, s[1])]),
        (Pile(3), lambda pile: [Pile(pile.size - 1)]),
    ],
)
@pytest.mark.parametrize("draws", [False, True])
def test_a_missing_base_case_is_named_long_before_the_budget_is_full(start, moves, draws):
    calls = []
    rules = nb.ruleset(lambda state: calls.append(0) or moves(state), draws=draws)
    for position in (rules(start), rules(start).misere()):
        with pytest.raises(nb.LimitError, match=r"below zero.*base case.*legal="):
            _ = position.outcome
    assert len(calls) < 300_000


def test_a_base_case_is_blamed_for_nothing_else():
    assert nb.ruleset(lambda n: [n - 1] if n > -200_001 else [])(0).value == 1
    for position in (
        # Rules that are read would answer from their pattern.
        nb.ruleset(lambda n: [n - 1] if n else [], compile=False)(10**7),
        nb.Word("z" * 9 + "ba" * 9000).misere(),
    ):
        with nb.options(max_memory=2**24), pytest.raises(nb.LimitError) as caught:
            _ = position.outcome
        assert "base case" not in str(caught.value)
