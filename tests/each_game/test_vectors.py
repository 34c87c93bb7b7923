"""Subtraction games on several heaps, and the tables and lost states of tuples."""

import itertools
import math
import pickle
import random

import games
import nimbers as nb
import numpy as np
import pytest
from nimbers import _core
from nimbers._analysis.answers.written import choice_typed
from nimbers._api.shell import sum_of
from nimbers._model.picture import scene_of

QUEEN = {(1, 0), (0, 1), (1, 1)}
WYTHOFF = nb.Subtraction(multiples_of=QUEEN)


def plain(steps, directions, **options):
    def moves(state):
        return [left[0] for _, left in games.VectorsKind().moves((steps, directions), (state,))]

    return nb.ruleset(moves, **options)


@pytest.mark.parametrize("limits", [(150,), (4, 135), (70, 2), (20, 19), (2, 18, 3), (2, 3, 2, 4)])
@pytest.mark.parametrize("seed", range(4))
def test_tables_and_lost_states_match_a_plain_search(limits, seed):
    rng = random.Random(f"{limits} {seed}")
    drawn = [tuple(rng.choice([0, 1, 1, rng.randint(0, n + 1)]) for n in limits) for _ in range(4)]
    vectors = [(0,) * (len(limits) - 1) + (2,), *filter(any, drawn)]
    rng.shuffle(vectors)
    steps, directions = vectors[seed:], vectors[:seed]
    rules, model = nb.Subtraction(steps, multiples_of=directions), plain(steps, directions)
    assert np.array_equal(rules.table(limits), model.table(limits))
    for misere in (False, True):
        assert np.array_equal(rules.lost(limits, misere), model.lost(limits, misere))


def test_wythoff():
    assert WYTHOFF.table((300, 300)).max() == 458
    pairs = [(a := (k + math.isqrt(5 * k * k)) // 2, a + k) for k in range(5000)]
    lost = sorted({pair for a, b in pairs if b <= 10**4 for pair in [(a, b), (b, a)]})
    assert list(map(tuple, WYTHOFF.lost((10**4, 10**4)).tolist())) == lost
    assert not WYTHOFF(lost[-1]).is_winning
    assert WYTHOFF((3, 10**4)).best_move().result == WYTHOFF((3, 5))


def test_multiples_of_the_unit_vectors_are_nim():
    a, b, c = np.indices((20, 70, 31))
    table = nb.Subtraction(multiples_of=np.eye(3, dtype=int)).table((19, 69, 30))
    assert np.array_equal(table, a ^ b ^ c)


def test_rising_questions_share_a_few_tables(monkeypatch):
    expected, fill, calls = WYTHOFF.table((59, 59)), _core.fill_vector_values, []
    monkeypatch.setattr(_core, "fill_vector_values", lambda *given: calls.append(fill(*given)))
    rules = nb.Subtraction(multiples_of=QUEEN)
    assert all(rules(state).value == expected[state] for state in np.ndindex(60, 60))
    assert len(calls) < 30


def test_lost_states_with_draws():
    @nb.ruleset(draws=True)
    def rules(state):
        a, b = state
        return [state] if a == 2 else [(a, b - 1)] if b else []

    assert rules.lost((2, 2)).tolist() == [[0, 0], [0, 2], [1, 0], [1, 2]]
    assert rules.lost((2, 2), misere=True).tolist() == [[0, 1], [1, 1]]


def test_lost_heads_of_a_product():
    rules = games.twins * games.ruler
    assert np.array_equal(rules.lost((3, 3)), np.argwhere(rules.table((3, 3)) == 0))
    heads = itertools.product(range(1, 4), repeat=2)
    lost = [list(head) for head in heads if not rules(head).misere().is_winning]
    assert rules.lost((3, 3), misere=True).tolist() == lost


def test_repr_pickle_and_move_to():
    rules = nb.Subtraction([[2, 1]], multiples_of={(0, 3)})
    position = rules((5, 7), (2, 1))
    assert repr(position) == "Subtraction({(2, 1)}, multiples_of={(0, 3)})((5, 7), (2, 1))"
    assert pickle.loads(pickle.dumps(position)) == position
    assert str(position.move_to(rules((5, 1), (2, 1)))) == "move from (5, 7) to (5, 1)"
    assert position.move_to(rules((5, 7))).result == rules((5, 7), (0, 0))
    with pytest.raises(ValueError, match="do not allow"):
        position.move_to(rules((5, 2), (2, 1)))


def test_a_pair_is_a_token_that_moves_by_a_click_or_a_form():
    (part,) = sum_of(WYTHOFF((2, 3), (100, 40))).parts
    scene = scene_of(part)
    tokens = [shape.cell for shape in scene.shapes if shape.role == "token"]
    assert tokens == [(0, (2, 3)), (1, (100, 40))]
    assert list(part.choices_picking([(0, (1, 2))])) == [(0, ((1, 2),))]
    assert len(list(part.choices_picking(tokens[:1]))) == 7
    assert len(scene.forms) == 2
    assert choice_typed(part, 1, ["(60, 0)"]) == (1, ((60, 0),))
    with pytest.raises(ValueError, match="do not allow"):
        part.choices_picking([(0, (0, 0))])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: nb.Subtraction({(1, -1)}), ValueError, r"vector \(1, -1\) must be 0 or more"),
        (lambda: nb.Subtraction({(0, 0)}), ValueError, "takes nothing"),
        (lambda: nb.Subtraction({(1, 0)}, multiples_of={(1,)}), ValueError, "differ in length"),
        (lambda: nb.Subtraction([1, (1, 2)]), TypeError, "each move is a vector"),
        (lambda: nb.Subtraction(multiples_of=(1, 1)), TypeError, "each move is a vector"),
        (lambda: nb.Subtraction(multiples_of=()), ValueError, "at least one vector"),
        (lambda: nb.Subtraction(all_but={1}, multiples_of=QUEEN), TypeError, "give either"),
        (lambda: WYTHOFF(5, 7), TypeError, "tuple of 2 heaps"),
        (lambda: WYTHOFF((5, 7, 1)), ValueError, "tuple of 2 heaps"),
        (lambda: WYTHOFF((5, -7)), ValueError, "0 or more"),
        (lambda: WYTHOFF.table(5), TypeError, "a limit for each"),
        (lambda: WYTHOFF.lost(5), TypeError, "a limit for each"),
        (lambda: WYTHOFF.lost(5, misere=True), TypeError, "a limit for each"),
        (lambda: WYTHOFF.lost((5, 5, 5)), TypeError, "a limit for each"),
        (lambda: WYTHOFF.plot((5, 5, 5)), ValueError, "one heap or a pair"),
        (lambda: nb.NIM.lost((5, 5), misere=True), TypeError, "not pairs"),
        (lambda: WYTHOFF.table((10**6, 10**6)), nb.LimitError, "memory"),
        (lambda: WYTHOFF.lost((10**12, 10**12)), nb.LimitError, "memory"),
        (lambda: WYTHOFF((10**30, 1)).value, nb.LimitError, "memory"),
    ],
)
def test_errors(call, error, words):
    with pytest.raises(error, match=words):
        call()
