"""`nb.mark` reads answers as students type them, and its reasons give nothing away."""

import pickle
import random

import nimbers as nb
import numpy as np
import pandas as pd
import polars as pl
import pytest

LOST = [0, 14, 34]
ALL_OF_LOST = [
    *["0, 14, 34", "0,14,34", "0 14 34", "0; 14; 34", "0\r\n14\r\n34\r\n", "0, 14 and 34."],
    *["[0, 14, 34]", "{0, 14, 34}", "n = 0, 14, 34", "0.0, 14.0, 34.0"],
    *[LOST, (0, 14, 34), {34, 14, 0}, ["0", "14", "34"], list(map(np.int64, LOST))],
    *[np.array(LOST), np.array(LOST, float), pd.Series(LOST, [7, 8, 9]), pl.Series(LOST)],
    pd.DataFrame({"n": LOST}),
]
RIGHTS = [25, 0, "P", "PNP", "cbed", False, LOST, set(LOST), [], set(), {1: 2}, {(1, 2)}]
RIGHTS += [nb.NIM(3, 4).winning_moves(), nb.NIM(4, 4).winning_moves()]


@pytest.mark.parametrize("right", [LOST, set(LOST), np.array(LOST), pd.Series(LOST)], ids=type)
def test_a_list_is_read_in_every_form(right):
    assert [answer for answer in ALL_OF_LOST if not nb.mark(answer, right)] == []
    assert nb.mark(iter(LOST), right)


@pytest.mark.parametrize(
    ("right", "answers"),
    [
        (25, [25, "25", " 25.\n", "25.0", 25.0, "*25", "n = 25", [25], nb.Nimber(25), np.int8(25)]),
        (0, [0, "0", 0.0, "g(4) = 0"]),
        (93167, ["93,167", "93 167"]),
        pytest.param(10**5000, [10**5000, "1" + "0" * 5000], id="huge"),
        (-1, ["-1", "\N{MINUS SIGN}1"]),
        ("0.07", [0.07, ".07", "0.070"]),
        ("P", ["p", "'P'", "a P-position", "P position", "The second player wins."]),
        ("D", ["d", "a draw"]),
        ("PND", ["pnd", "P N D", "P, N, draw", ["P", "N", "D"], pd.Series(list("PND"))]),
        (["P", "N"], ["PN", ("p", "n"), "P-position, N-position"]),
        ("2^0520", ["2 ^ 0520", "2^{0520}", nb.Stones(11).genus]),
        ("none", ["None"]),
        (True, [True, np.True_, 1, "yes", "TRUE"]),
        ({"badc", "cdab"}, ["CDAB and badc", ["cdab", "badc"], '"badc", "cdab"']),
        ({(4, 5), (5, 5)}, ["(5, 5) and (4, 5)", "[[4,5],[5,5]]", "4 5; 5 5", [[5, 5], (4, 5)]]),
        ({(4, 5)}, ["(4, 5)", "[(4, 5)]", "{(4, 5)}"]),
        ({(), (1,)}, [[[1], []]]),
        (np.array([[0, 1], [1, 2]]), ["0 1\n1 2", [[0, 1], [1, 2]]]),
        ({1: "P", 2: "N"}, [{2: "n", 1: "p"}, "PN"]),
        (set(), ["none", "None.", [], set(), "{}", "[]", np.array([]), range(0), ["none"]]),
        (nb.NIM(4, 4).winning_moves(), ["none", "no winning move", [], "[]", "there are none"]),
    ],
    ids=repr,
)
def test_a_right_answer_is_read_as_it_is_typed(right, answers):
    assert [answer for answer in answers if not nb.mark(answer, right)] == []


@pytest.mark.parametrize("right", RIGHTS, ids=repr)
def test_a_blank_is_never_right(right):
    for blank in [None, ..., "", " \n", "...", [...], [None, None], float("nan"), pd.NA]:
        mark = nb.mark(blank, right)
        assert (str(mark), mark.readable) == ("Wrong: there is no answer yet.", True)


@pytest.mark.parametrize(
    ("answer", "right", "reason"),
    [
        (24, 25, "that is not the answer"),
        ("2.5", 25, "that is not the answer"),
        ("N", "P", "that is not the answer"),
        ("none", 0, "there is at least one"),
        ("none", set(LOST), "there is at least one"),
        ("0 14", set(LOST), "one is missing"),
        ("0 0 14", set(LOST), "one is missing"),
        ("14", {1, 4}, "14 is not one of them"),
        (0, set(LOST), "more than one is missing"),
        ("0", set(), "0 is not one of them"),
        ("(5, 4)", {(4, 5)}, "(5, 4) is not one of them"),
        ("0 34 14", LOST, "the 2nd is wrong"),
        ([0, ..., 34], LOST, "the 2nd is blank"),
        ("0 14", LOST, "one is missing"),
        ("0 14 34 38", LOST, "there are too many"),
        ("PNN", "PNP", "the 3rd is wrong"),
        ({0: True, 1: True}, {0: True, 1: False}, "the answer for 1 is wrong"),
        ({0: True, 1: None}, {0: True, 1: False}, "the answer for 1 is blank"),
        ({0: 1, 1: 1}, {0: 1}, "there are too many"),
        ("none", nb.NIM(3, 4).winning_moves(), "there is at least one"),
        ("1 6 7, 5 2 7", nb.NIM(5, 6, 7).winning_moves(), "one is missing"),
        ("1 6 7; 5 6 9", nb.NIM(5, 6, 7).winning_moves(), "'5 6 9' is not a legal move"),
        ("4", nb.NIM(4, 5).winning_moves(), '"take the whole heap of 5" is not one of them'),
        ("2 5 7; 5 2 7", nb.NIM(5, 5, 7).winning_moves(), "one is missing"),
        ("1", nb.Subtraction({2, 3})(3).winning_moves(), "one is missing"),
        ("ad", nb.Word("bad").winning_moves(), "one is missing"),
    ],
)
def test_the_reason_for_a_wrong_answer(answer, right, reason):
    mark = nb.mark(answer, right)
    assert (bool(mark), mark.readable, str(mark)) == (False, True, f"Wrong: {reason}.")
    assert pickle.loads(pickle.dumps(mark)) == mark


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        *[(answer, 25) for answer in ["help", "24 or 25", "2 5", "20+5", "(25", "25)", ",", len]],
        (True, 1),
        ("N or P", "P"),
        ("not P", "P"),
        ("PXP", "PNP"),
        ("0, 14, x", LOST),
        ("[" * 5000, LOST),
        ("4 5 5 5", {(4, 5), (5, 5)}),
        ({1: "x"}, {1: 2}),
        ("help", nb.NIM(4, 4).winning_moves()),
        ("3 3; none", nb.NIM(3, 4).winning_moves()),
    ],
    ids=lambda thing: repr(thing)[:20],
)
def test_what_cannot_be_read_is_flagged(answer, right):
    mark = nb.mark(answer, right)
    assert (bool(mark), mark.readable, "cannot be read" in str(mark)) == (False, False, True)


@pytest.mark.parametrize(
    "position",
    [
        nb.NIM(5, 6, 7),
        nb.NIM(5, 5, 7),
        nb.NIM(3),
        nb.NIM(1, 2, 5, 7).misere(),
        nb.Subtraction({1, 3})(5),
        nb.Stones(7),
        nb.Stones(5) + nb.Stones(5) + nb.NIM(1),
        nb.Word("cbaed"),
        nb.Cram(2, 3),
        nb.Subtraction(multiples_of={(1, 0), (0, 1), (1, 1)})((2, 2)),
    ],
    ids=repr,
)
def test_all_winning_moves_in_every_form(position):
    right = position.winning_moves()
    moves = list(right)[::-1]
    words = list(map(str, moves))
    answers = [right, moves, set(moves), words, [move.result for move in moves], pd.Series(words)]
    answers += [between.join(words) for between in ["; ", "\n", " or "]]
    answers += [", ".join(words)] if len(position.parts) == 1 else []
    assert [answer for answer in answers if not nb.mark(answer, right)] == []
    losing = [move for move in position.moves() if move not in right]
    assert [move for move in losing if nb.mark([*moves, move], right)] == []


@pytest.mark.parametrize(
    ("position", "answers"),
    [
        (nb.NIM(5, 6, 7), ["1 6 7, 5 2 7 and 5 6 3", "(1,6,7) (5,2,7) (5,6,3)"]),
        (nb.NIM(5, 6, 7), ["[[1, 6, 7], [5, 2, 7], [5, 6, 3]]", "1,6,7; 5,2,7; 5,6,3"]),
        (nb.NIM(5, 6, 7), [np.array([[1, 6, 7], [5, 2, 7], [5, 6, 3]])]),
        (nb.NIM(5, 5, 7), ["2 5 7; 5 5", [[2, 5, 7], [5, 2, 7], [5, 5, 0]]]),
        (nb.NIM(3, 4, 5), ["1, 4, 5", [1, 4, 5], [[1, 4, 5]]]),
        (nb.Subtraction({1, 3})(5), ["4, 2", "2 4", [2, 4], {2, 4}]),
        (nb.Stones(7), ["4; 2 + 2", "4 and 2+2", "pick stone 2, 4 and 6"]),
        (nb.Stones(7), ["pick stone 2; 2 + 2"]),
    ],
)
def test_all_winning_moves_as_what_they_leave(position, answers):
    assert [answer for answer in answers if not nb.mark(answer, position.winning_moves())] == []


def test_any_text_gets_a_mark():
    rng = random.Random(1)
    bits = [*"()[]{},;.\n -*='01P", "and", " or ", "none", "...", "²", "٣"]
    for _ in range(200):
        text = "".join(rng.choices(bits, k=rng.randint(1, 5)))
        for right in RIGHTS:
            mark = nb.mark(text, right)
            assert str(mark).startswith("Right" if mark else "Wrong")
            assert mark.readable or not mark


@pytest.mark.parametrize("right", [None, "", [1, None], nb.NIM(3), nb.NIM(3).best_move(), "(1"])
def test_a_right_answer_of_another_type_is_refused(right):
    with pytest.raises(TypeError, match="the right answer must be a number"):
        nb.mark(1, right)
