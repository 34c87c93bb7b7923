"""`position.mark`: every form of an answer, in every game."""

import itertools
import pickle
import random

import games
import nimbers as nb
import numpy as np
import pandas as pd
import pytest
from nimbers._analysis.answers.on_paper import on_paper
from nimbers._api.shell import sum_of

WYTHOFF = nb.Subtraction(multiples_of={(1, 0), (0, 1), (1, 1)})
# From "a" and from "won", a move to "b" keeps a draw. The vertex "end" has no move.
RING = nb.ruleset(
    {"a": ["b", "last"], "b": ["a"], "last": ["end"], "won": ["b", "end"]}, draws=True
)


def verdict(position, answer):
    mark = position.mark(answer)
    assert str(mark).startswith("Right: " if mark else "Wrong: ")
    return "right" if mark else "legal" if mark.legal else "illegal"


@pytest.mark.parametrize("misere", [False, True], ids=["normal", "misère"])
@pytest.mark.parametrize("kind", games.KINDS)
def test_each_form_of_each_move_in_every_game(kind, misere):
    rng = random.Random(f"mark {kind} {misere}")
    for round_ in range(6):
        model = games.random_model(rng, kind) if round_ % 2 else [games.random_part(rng, 7, kind)]
        normal = games.build(model)
        position = normal.misere() if misere else normal
        winning = list(position.winning_moves())
        assert verdict(position, "none") == ("legal" if winning else "right")
        for move, in_normal_play in zip(position.moves(), normal.moves(), strict=True):
            expected = "right" if move in winning else "legal"
            for answer in move, str(move), repr(move), in_normal_play:
                assert (verdict(position, answer), position.mark(answer).move) == (expected, move)
            for answer in move.result, in_normal_play.result, f" {move}. ".upper():
                assert verdict(position, answer) == expected, (position, answer)
            paper = position.mark(on_paper(sum_of(move.result)) or "0")
            assert bool(paper) == (move in winning) or "more than one" in str(paper)
            assert paper.legal or len(model) > 1, (position, move)
            if move not in winning:
                assert not any(f'"{right}"' in str(position.mark(move)) for right in winning)


@pytest.mark.parametrize("misere", [False, True], ids=["normal", "misère"])
@pytest.mark.parametrize(
    "rules", [nb.NIM, nb.KAYLES, nb.GRUNDYS_GAME, nb.DAWSONS_CHESS, games.HALVING, games.lasker]
)
def test_every_list_of_sizes_against_the_plain_rules(rules, misere):
    def options(heaps):
        for index, heap in enumerate(heaps):
            for left in games.heap_options(rules, heap):
                yield tuple(sorted(filter(None, heaps[:index] + left + heaps[index + 1 :])))

    for heaps in (7,), (4, 6), (5, 5):
        questions = [rules(*heaps)]
        if rules in (nb.KAYLES, nb.DAWSONS_CHESS):
            questions.append(rules.row("X".join("I" * heap for heap in heaps)))
        if rules is nb.DAWSONS_CHESS:
            questions.append(sum(map(nb.Stones, heaps)))
        for sizes in itertools.combinations_with_replacement(range(8), 3):
            left, expected = tuple(filter(None, sizes)), "illegal"
            if left in set(options(heaps)):
                expected = "legal" if nb.reference.wins(left, options, misere) else "right"
            for question in questions:
                question = question.misere() if misere else question
                for answer in list(left), " + ".join(map(str, reversed(sizes))):
                    assert verdict(question, answer) == expected, (question, answer)


@pytest.mark.parametrize(
    "answer",
    [
        *("1 4 5", "5,4,1", " 4 + 5+1\n", "[1, 4, 5]", "(5, 1, 4)", "{1, 4, 5}", "1, 4 and 5."),
        *("1;4;5", "1 4 5 0", "1.0 4.0 5.0", "1\u00a04\u00a05", "NIM(1, 4, 5)", "nb.NIM(5,4,1)"),
        *([1, 4, 5], (5, 4, 1), {1, 4, 5}, [1.0, 4.0, 5.0], ["1", "4", "5"], [np.int64(1), 4, 5]),
        *(np.array([1, 4, 5]), pd.Series([1, 4, 5]), nb.NIM(5, 4, 1), nb.NIM(1) + nb.NIM(4, 5)),
        *("Take 2 from the heap of 3", nb.NIM(5, 4, 3).best_move(), nb.NIM(1, 4, 5).misere()),
    ],
    ids=str,
)
def test_the_ways_to_write_one_answer(answer):
    question = nb.NIM(3, 4, 5)
    assert (verdict(question, answer), question.mark(answer).move) == (
        "right",
        question.best_move(),
    )


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        (nb.Stones(7), nb.Stones(2) + nb.Stones(2), "right"),
        (nb.Stones(7), "Stones(2) + Stones(2)", "right"),
        (nb.Stones(7), nb.DAWSONS_CHESS(2, 2), "right"),
        (nb.Stones(7), nb.Stones(3) + nb.Stones(2), "illegal"),
        (nb.Stones(7), nb.NIM(2, 2), "illegal"),
        (nb.Stones(3), [], "right"),
        (nb.Stones(3), "nothing", "right"),
        (nb.Stones(3), 0, "right"),
        (
            nb.Stones(5, gone=[3]) + nb.Word("ba"),
            nb.Word("a") + nb.Stones(2) + nb.Stones(2),
            "right",
        ),
        (nb.Word("bad"), "AD", "right"),
        (nb.Word("bad"), "ba", "legal"),
        (nb.Word("band"), "and", "legal"),
        (nb.NIM(1) + nb.GRUNDYS_GAME(1), "1", "right"),
        (nb.Word("bad"), "da", "illegal"),
        (nb.Word("bad"), "0", "illegal"),
        (nb.Word([5, 3, 4]), [3, 4], "right"),
        (nb.Word([5, 3, 4]), [4, 3], "illegal"),
        (nb.Stones(10) + nb.Word("bad") + nb.NIM(3, 5), "bad 2 10 3", "right"),
        (nb.Stones(10) + nb.Word("bad") + nb.NIM(3, 5), "take 3 from the heap of 5", "right"),
        (nb.NIM(3, 3, 1), "take 1 from the heap of 3", "right"),
        (nb.GRUNDYS_GAME(5, 1), "4 1", "right"),
        (WYTHOFF((2, 4)), "2 1", "right"),
        (WYTHOFF((2, 4)), (1, 2), "illegal"),
        (WYTHOFF((2, 4), (1, 2)), "(1, 2) + (2, 1)", "right"),
        (games.twins.row("THH"), "TTT", "right"),
        # The edge that is left, or the edge to cut? Neither is guessed.
        (nb.Hackenbush([(0, 1), (1, 2)]), "1", "illegal"),
        (nb.NIM(10**100, 5), [5, 5], "right"),
        (nb.NIM(10**18, 5), str(nb.NIM(10**18, 5).best_move()), "right"),
        (nb.KAYLES.row(10**9), [1, 10**9 - 2], "legal"),
        (nb.KAYLES.row(10**9), [5], "illegal"),
        (RING("a"), "b", "right"),
        (RING("a"), "None", "right"),
        (RING("a"), "last", "legal"),
        (RING("won"), "b", "legal"),
        (RING("won"), "end", "right"),
        (nb.NIM(1, 1), "There is no winning move.", "right"),
        (nb.NIM(1, 1), "1", "legal"),
        (nb.NIM(), "None", "right"),
        (nb.NIM().misere(), "none", "right"),
    ],
    ids=str,
)
def test_an_answer(question, answer, expected):
    assert verdict(question, answer) == expected


def test_a_drawing_move_is_not_called_a_loss():
    assert "keeps the draw" in str(RING("a").mark("b"))
    assert "only draws" in str(RING("won").mark("b"))


def test_none_may_be_the_word_that_is_left():
    question = next(w for c in "abcdefg" if (w := nb.Word(f"none{c}")).is_winning)
    assert question.mark("none").move.result == nb.Word("none")


def test_a_wrong_move_is_not_told_whether_another_wins():
    assert str(nb.NIM(3, 3).mark("2 3")).endswith(str(nb.NIM(3, 4).mark("2 4")).rpartition('"')[2])


def test_sizes_that_fit_two_games():
    question = nb.KAYLES(3) + nb.NIM(3) + nb.NIM(1) + nb.NIM(2)
    assert [question.mark(text).move.part for text in ("1 3 1 2", "3 1 1 2")] == [0, 1]
    question = nb.KAYLES(4) + nb.NIM(4) + nb.NIM(7)
    assert verdict(question, "7 3 4") == "illegal"
    assert "fits more than one move" in str(question.mark("7 3 4"))


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("3 4 7", "the heap of 5 grew to 7"),
        ("3 4 5", "may not pass"),
        ("1 1 5", "2 heaps changed"),
        ("3 4 -1", "negative"),
        (nb.KAYLES(1, 4, 5), "another game"),
        (nb.NIM(3).best_move(), "a move of NIM(3)"),
    ],
)
def test_an_illegal_answer_is_told_why(answer, reason):
    mark = nb.NIM(3, 4, 5).mark(answer)
    assert (bool(mark), mark.legal, mark.move, reason in str(mark)) == (False, False, None, True)


@pytest.mark.parametrize(
    "answer",
    [
        *(
            "",
            " ",
            ",",
            "+",
            "-",
            "((",
            ")(",
            "5.5",
            "five",
            "2**0-1",
            "\0",
            "9" * 5000,
            "[" * 5000,
        ),
        *(..., float("nan"), pd.NA, True, b"0", object(), len, np.ndarray, {}.keys(), 10**5000),
    ],
    ids=lambda answer: type(answer).__name__,
)
def test_what_cannot_be_read_is_wrong_and_shows_the_forms(answer):
    # Here an answer that is misread as "nothing is left" or as "none" would be right.
    for question in nb.NIM(5), nb.NIM(5, 5):
        assert verdict(question, answer) == "illegal"
        assert '"take … from the' in str(question.mark(answer))
        assert f'"{" + ".join(map(str, question.heaps))}"' in str(question.mark(answer))
        assert '"none"' in str(question.mark(answer))


def test_text_is_never_evaluated(tmp_path):
    text = f"open({str(tmp_path / 'made')!r}, 'w') and [1, 4, 5]"
    assert (verdict(nb.NIM(3, 4, 5), text), list(tmp_path.iterdir())) == ("illegal", [])


def test_a_right_answer_is_found_among_too_many_moves():
    rules = nb.ruleset(lambda n: range(n - 1, -1, -1) if n == 20_000 else [0] * (n > 0))
    assert verdict(rules(20_000), "0") == "right"
    assert "too many" in str(rules(20_000).mark("1"))


def test_a_mark_pickles():
    mark = nb.NIM(3, 4, 5).mark("3 4")
    assert pickle.loads(pickle.dumps(mark)) == mark
