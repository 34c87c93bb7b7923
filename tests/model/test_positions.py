"""Positions and their sums, against a plain search and known puzzles."""

import copy
import itertools
import pickle
import random

import games
import nimbers as nb
import numpy as np
import pytest
import toy
from helpers import LONG_WORD
from nimbers import _core


def test_best_move_never_loses_a_won_game():
    rng = random.Random(0)
    for _ in range(100):
        position = games.build([games.random_part(rng, 12) for _ in range(3)])
        winner_is_left_to_move = games.check_best_play(position, rng)
        assert not winner_is_left_to_move


def test_a_position_in_mid_game_is_rebuilt_by_its_repr_its_pickle_and_its_cells():
    rng = random.Random(1)
    for _ in range(40):
        position = games.build(games.random_model(rng))
        while moves := list(position.moves()):
            move = rng.choice(moves)
            assert position.play(*move.cells or [move], part=move.part) == move.result
            assert pickle.loads(pickle.dumps(move)) == move
            position = move.result
            rebuilt = eval(repr(position), vars(nb) | vars(games) | vars(toy))
            assert len({position, rebuilt, copy.deepcopy(position)}) == 1
            assert pickle.loads(pickle.dumps(position)) == position


def test_known_puzzles():
    # Dudeney's Kayles.
    pins = nb.KAYLES.row("IXIIIIIIIIIII", counter="I")
    assert pins == nb.KAYLES.row(13).play(2)
    assert [move.cells for move in pins.winning_moves()] == [(6,), (10,)]
    # Ferguson, Game Theory I, 4.3.
    game = sum(nb.Subtraction(range(1, k + 1))(heap) for k, heap in [(3, 9), (5, 10), (7, 14)])
    assert game.value == 3
    assert (2, (13,)) in [(m.part, m.result.parts[2].heaps) for m in game.winning_moves()]
    # CSES, Stick Game.
    sticks = nb.Subtraction({1, 3, 4})
    assert "".join("LW"[sticks(n).is_winning] for n in range(1, 11)) == "WLWWWWLWLW"
    # Leaving 0 has the right value, but is no move.
    assert [move.result.heaps for move in nb.Subtraction({2, 3})(4).winning_moves()] == [(1,)]
    # Project Euler 306.
    assert sum(nb.DAWSONS_KAYLES.row(n).is_winning for n in range(1, 51)) == 40


def test_known_words():
    """The problem's samples, HackerRank's Permutation Game, and cstheory question 9527."""
    assert [move.cells for move in nb.Word(" Bad\n").winning_moves()] == [(1,), (2,)]
    assert [nb.Word(w).value for w in ([1, 2, 4, 3], [1, 3, 2], [2, 4, 1, 3])] == [1, 2, 0]
    assert nb.Word(np.array([1, 4, 3, 2])).is_winning
    assert not nb.Word([5, 3, 2, 1, 4]).is_winning
    assert nb.Word([["b"], ["a"]]).play(1) in {nb.Word([["a"]])}
    for finished in (nb.Word("abc"), nb.Word(""), nb.Word(range(5))):
        assert (finished.is_over, finished.value, finished.best_move()) == (True, 0, None)


def test_a_words_value_is_the_mex_of_its_options():
    rng = random.Random(2)
    for _ in range(200):
        word = nb.Word([place + rng.randrange(6) for place in range(rng.randint(2, 18))])
        options = {move.result.value for move in word.moves()}
        assert word.value == min(set(range(20)) - options)


def test_a_words_winning_moves_cost_one_sweep(monkeypatch):
    sweeps, sweep = [], _core.word_options
    monkeypatch.setattr(_core, "word_options", lambda *given: sweeps.append(1) or sweep(*given))
    text = "thequickbrownfoxjumpsover"
    word = nb.Word(text)
    expected = [(i + 1,) for i in range(25) if not nb.word_game(text[:i] + text[i + 1 :])]
    assert [move.cells for move in word.winning_moves()] == expected != []
    assert word.best_move().cells in expected
    assert len(sweeps) == 1


def test_long_words_that_a_shortcut_covers():
    swapped = [n ^ 1 for n in range(3000)]
    for items in ("z" * 3000, [*range(3000), 7], [*swapped, 3000], [0, *range(3001, 0, -1)]):
        assert not nb.Word(items).best_move().result.is_winning
    assert [m.cells for m in nb.Word([*range(100), 7]).winning_moves()][-1] == (101,)
    assert nb.Word("z" * 3000).value == 1
    with pytest.raises(nb.LimitError):
        nb.Word(LONG_WORD * 2).best_move()


@pytest.mark.parametrize("code", ["0.137", "0.77", "0.07", "0.45", "0.4", "0.75"])
def test_moves_found_through_a_period_are_all_the_winning_moves(code):
    rules = nb.Octal(code)
    edge = 2 * (rules.period().preperiod + rules.period().length)
    for size, other in itertools.product([*range(edge, edge + 8), 2 * edge + 41], [0, 1, 3]):
        parts = [rules.row(size), rules(size), *[nb.Stones(size)] * (code == "0.137")]
        for position in (part + nb.NIM(other) for part in parts):
            expected = [move for move in position.moves() if move.result.value == 0]
            assert list(position.winning_moves()) == expected


def test_size_is_no_obstacle():
    for position in (
        nb.Stones(10**18 + 1),
        nb.NIM(10**18, 12345),
        nb.KAYLES.row(10**30).play(10**20),
        nb.Subtraction({1, 3, 4})(10**18) + nb.NIM(10**18),
    ):
        assert position.best_move().result.value == 0
        assert position.best_move().result.best_move() is not None
        assert position.best_move() in position.moves()
        assert repr(position.moves()).endswith("; …>")
    vast = nb.Stones(10**5000).play(10**4999) + nb.Subtraction({10**5000})(10**5000)
    assert eval(repr(vast), vars(nb)) == vast
    assert not nb.Stones(34 * 10**18 + 4).winning_moves()
    assert len(list((nb.Stones(10**18) + nb.NIM(64)).winning_moves())) == 1
    with pytest.raises(nb.LimitError, match="no period is proven"):
        _ = nb.Octal("0.106")(10**18).value


def test_a_sum_of_many_heaps():
    heaps = random.Random(3).choices(range(1, 10**9), k=200_000)
    game = sum(map(nb.NIM, heaps))
    assert game.value == np.bitwise_xor.reduce(heaps)
    top = 1 << game.value.bit_length() - 1
    assert sum(1 for _ in game.winning_moves()) == sum(heap & top > 0 for heap in heaps)
    assert game.best_move().result.value == nb.KAYLES(*heaps, 1).best_move().result.value == 0
    shorter = sum(game.parts[:5000])
    assert eval(repr(shorter), vars(nb)) == pickle.loads(pickle.dumps(shorter)) == shorter


def test_a_lost_game_is_drawn_out():
    assert nb.NIM(1, 8, 9).best_move().result.heaps == (1, 8, 8)
    assert not any(move.result.is_over for move in nb.Word("abdccc").best_move().result.moves())


def test_moves_read_in_the_players_terms():
    game = nb.Stones(3) + nb.Word("ba") + nb.KAYLES.row(2) + nb.GRUNDYS_GAME(3) + nb.KAYLES(3, 1)
    assert {
        "in part 0, pick stone 2",
        "in part 1, delete 'a' at place 2",
        "in part 2, remove counters 1 and 2",
        "in part 3, split the heap of 3 into 1 and 2",
        "in part 4, take 1 from the heap of 3, leaving 1 and 1",
        "in part 4, take the whole heap of 1",
    } <= set(map(str, game.moves()))
    assert repr(nb.Stones(10).play(5).play(7)) == "Stones(10, gone=[4, 5, 6, 7, 8])"
    assert nb.NIM(0, 3, 0).heaps == (3,)
    with pytest.raises(AttributeError):
        game.value = 3


@pytest.mark.parametrize(
    ("work", "error", "message"),
    [
        (lambda: nb.Stones(5).play(6), ValueError, "numbered 1 to 5"),
        (lambda: nb.Stones(5).play(0), ValueError, "no stone 0"),
        (lambda: nb.Stones(5).play(2).play(3), ValueError, "stone 3 is already gone"),
        (lambda: nb.Stones(5).play(1, 2), ValueError, "one stone"),
        (lambda: nb.Stones(5).play(1, part=1), ValueError, "has 1 part"),
        (lambda: nb.Stones(5).play("1"), TypeError, "cell"),
        (lambda: nb.Stones(5).play(nb.Stones(6).best_move()), ValueError, "is a move of"),
        (lambda: nb.Stones(5, gone=[9]), ValueError, "1 to 5"),
        (lambda: nb.Stones(-1), ValueError, "0 or more"),
        (lambda: nb.KAYLES.row(5).play(1, 3), ValueError, "not adjacent"),
        (lambda: nb.KAYLES.row(5).play(1, 1), ValueError, "twice"),
        (lambda: nb.KAYLES.row(5).play(1, 2, 3), ValueError, "takes 1 or 2"),
        (lambda: nb.KAYLES.row(5).play(), ValueError, "pick the counters"),
        (lambda: nb.DAWSONS_CHESS.row(5).play(2, 3), ValueError, "from inside a run, only"),
        (lambda: nb.KAYLES.row("o.o"), ValueError, "counter="),
        (lambda: nb.KAYLES.row("1111"), ValueError, "'1111' has no 'I'; say counter="),
        (lambda: nb.DAWSONS_KAYLES.row("++++"), ValueError, "counter="),
        (lambda: nb.Octal("4.07").row(5), ValueError, "without taking"),
        (lambda: nb.NIM(3).play(1), ValueError, r"moves\(\)"),
        (lambda: (nb.Word("a") + nb.Word("ba")).play(1), ValueError, "part 0 has no move"),
        (lambda: nb.NIM(-3), ValueError, "a heap"),
        (lambda: nb.NIM([3, 5]), TypeError, r"NIM\(\*heaps\)"),
        (lambda: nb.Word("abc").play(1), ValueError, "over"),
        (lambda: nb.Word("bad").play(4), ValueError, "1 to 3"),
        (lambda: nb.Word("b4d"), ValueError, "place 2"),
        (lambda: nb.Word([1, "a"]), TypeError, "cannot be ordered"),
        (lambda: nb.Word([2, float("nan"), 1]), ValueError, "nan"),
        (lambda: nb.Word([float("nan")]), ValueError, "nan"),
        (lambda: nb.Word([{1}, {2}]), ValueError, "must have an order"),
        (lambda: nb.Word(itertools.count()), ValueError, "finite"),
        (lambda: nb.Word(321), TypeError, "iterable"),
        (lambda: nb.Position(3), TypeError, "@ruleset"),
        (lambda: nb.Ruleset(len), TypeError, "@ruleset"),
        (lambda: nb.Stones(1) + 1, TypeError, "unsupported"),
    ],
)
def test_bad_input(work, error, message):
    with pytest.raises(error, match=message):
        work()


def test_a_row_of_one_mark():
    empty = nb.KAYLES.row(3, gone=[1, 2, 3])
    assert all(nb.KAYLES.row(mark * 3) == empty for mark in "Xx0.-_ ")
    assert nb.KAYLES.row("ooo", counter="I") == empty
    assert nb.KAYLES.row("111", counter="1") == nb.KAYLES.row("III") == nb.KAYLES.row(3)
    assert nb.KAYLES.row("") == nb.KAYLES.row(0)
