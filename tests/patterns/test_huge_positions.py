"""A position of any size uses a proven pattern by itself, and never a guess."""

import math

import nimbers as nb
import pattern_games as games
import pytest
from nimbers._api.ruleset import rules_of
from random_functions import defined

HUGE = 10**30
LISTS = """
def moves(heaps):
    a, b = heaps
    diagonal = [(a - k, b - k) for k in range(1, min(a, b) + 1)]
    return [(k, b) for k in range(a)] + [(a, k) for k in range(b)] + diagonal
"""


def is_wythoff_pair(heaps):
    k = abs(heaps[0] - heaps[1])
    return min(heaps) == (k + math.isqrt(5 * k * k)) // 2


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(
    "make",
    [
        lambda: nb.ruleset(games.wythoff),
        lambda: nb.ruleset(defined(LISTS)["moves"]),
        lambda: nb.Subtraction(multiples_of={(1, 0), (0, 1), (1, 1)}),
    ],
    ids=["generator", "lists", "built in"],
)
def test_wythoffs_game_at_any_size(make, misere):
    for state in (10**9, 10**9 + 5), (HUGE, 2 * HUGE), (3 * HUGE // 2, HUGE):
        rules = make()
        position = rules(state).misere() if misere else rules(state)
        wins = list(position.winning_moves())
        assert 1 <= len(wins) == len(set(wins)) <= 3
        assert all(is_wythoff_pair(*move.result.heaps) for move in wins)
        lost = position.best_move().result
        assert (position.outcome, lost.outcome, bool(lost.winning_moves())) == ("N", "P", False)
        assert lost.best_move().result.outcome == "N"


def test_values_and_sums():
    lasker = nb.ruleset(games.lasker)
    position = lasker(HUGE + 3, HUGE) + nb.NIM(5)
    assert position.value == (HUGE + 4) ^ (HUGE - 1) ^ 5
    assert position.best_move().result.value == 0
    assert nb.ruleset(games.lasker)(HUGE + 3).is_winning
    moves = (nb.ruleset(games.lasker)(HUGE + 3) + nb.NIM(HUGE + 3)).winning_moves()
    assert [moves[index].result.value for index in range(4)] == [0] * 4
    assert len(moves[3].result.parts[0].heaps) == 2


def test_the_board_plays_a_huge_state():
    board = nb.play(nb.ruleset(defined(LISTS)["moves"])((HUGE, 2 * HUGE)), computer_starts=True)
    assert is_wythoff_pair(*board.position.heaps)


def test_few_moves_in_a_long_line():
    rules = nb.ruleset(games.two_or_third)
    assert (rules(HUGE).outcome == "P") == (HUGE in rules.pattern())
    assert rules(HUGE + 2).is_winning != all(m.result.is_winning for m in rules(HUGE + 2).moves())


def test_a_quick_search_needs_no_pattern():
    rules = nb.ruleset(games.euclid)
    assert rules((10**16, 1618033988749894)).is_winning
    assert not rules_of(rules).graph.finders


def test_a_guess_is_never_used():
    rules = nb.ruleset(lambda n: [n - 1] + ([n] if n == 10**12 else []) if n else [])
    with nb.options(max_memory=2**24):
        assert 10**11 in rules.pattern()
        with pytest.raises(nb.LimitError):
            rules(10**11).best_move()


def test_a_pattern_is_forgotten_when_the_rules_change():
    names = defined("MOST = 2\ndef moves(n): return range(max(n - MOST, 0), n)")
    position = (rules := nb.ruleset(names["moves"]))(3 * HUGE + 3)
    assert (position.outcome, rules.pattern().formula) == ("P", "n % 3 == 0")
    names["MOST"] = 3
    assert (position.outcome, rules.pattern().formula) == ("N", "n % 4 == 0")
