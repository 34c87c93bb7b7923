"""`word_game`."""

import itertools
import random
import string

import nimbers as nb
import pytest
from helpers import LONG_WORD, LONGEST_WORD
from hypothesis import assume, given, settings
from hypothesis import strategies as st


def increasing(word):
    return all(a < b for a, b in itertools.pairwise(word))


def check(words):
    for word in map("".join, words):
        if not increasing(word):
            assert nb.word_game(word) == nb.reference.word_game(word), word


@pytest.mark.parametrize("length", range(2, 8))
def test_every_short_word_and_permutation(length):
    check(itertools.product("abc", repeat=length))
    check(itertools.permutations("abcdefg"[:length]))


@st.composite
def nearly_sorted(draw):
    alphabet = st.sampled_from(string.ascii_lowercase)
    word = sorted(draw(st.sets(alphabet, min_size=3, max_size=11)))
    for letter in draw(st.lists(alphabet, min_size=1, max_size=4)):
        word.insert(draw(st.integers(0, len(word))), letter)
    return "".join(word)


@settings(max_examples=200)
@given(st.text(string.ascii_lowercase, min_size=2, max_size=15) | nearly_sorted())
def test_words_up_to_15_letters(word):
    assume(not increasing(word))
    check([word])


def test_words_past_one_tile():
    check(["thequickbrownfoxj", "abcdefghabcdefgh", "acbedgfihkjmlzona"])


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        ("bad", 1),  # The problem's samples.
        ("aaa", 0),
        ("acb", 1),  # HackerRank, Permutation Game.
        ("ecbad", 0),
        ("bdac", 0),  # cstheory.stackexchange.com, question 9527.
        ("adcb", 1),
        ("abcdcabghwhgaha", 1),  # Computed by two independent methods.
        ("antidisestablishmentarianism", 0),
        (LONG_WORD, 0),
        ("  BaD\r\n", 1),
    ],
)
def test_known_words(word, answer):
    result = nb.word_game(word)
    assert (type(result), result) == (int, answer)


def test_shortcuts_answer_long_words_with_no_memory():
    with nb.options(max_memory=1):
        assert [nb.word_game("z" * n + "abc") for n in (10**5, 10**5 + 1)] == [0, 1]
        assert nb.word_game("z" + string.ascii_lowercase) == 1
        assert nb.word_game("".join(2 * letter for letter in string.ascii_lowercase)) == 0


@pytest.mark.parametrize(
    ("bad", "error", "message"),
    [
        ("", ValueError, "empty"),
        (" \n", ValueError, "empty"),
        ("a", ValueError, "already increasing"),
        ("ABZ", ValueError, "already increasing"),
        (string.ascii_lowercase, ValueError, "already increasing"),
        (" ba d", ValueError, "' ' at place 4"),
        ("café", ValueError, "'é' at place 4"),
        ("b\u212aa", ValueError, "at place 2"),
        ("ba\ud800", ValueError, "at place 3"),
        ("ba" * 500 + "1", ValueError, r"^.{,70} has '1' at place 1001"),
        (b"bad", TypeError, "bytes"),
        (None, TypeError, "None"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_words(bad, error, message):
    with pytest.raises(error, match=message):
        nb.word_game(bad)


def test_the_longest_word_is_won_in_a_gibibyte_and_played_out():
    rng = random.Random(0)
    with nb.options(max_memory=2**30):
        assert nb.word_game(LONGEST_WORD) == 1
        start = nb.Word(LONGEST_WORD)
        assert start.is_winning
    # The proof is handed down, so no later move needs a large sweep.
    with nb.options(max_memory=2**22):
        for _ in range(20):
            word = start.best_move().result
            while not word.is_over:
                word = rng.choice(list(word.moves())).result
                assert not word.is_over
                word = word.best_move().result


def test_a_proof_that_is_handed_down_agrees_with_a_new_one_after_any_play():
    rng = random.Random(1)
    for _ in range(60):
        word = nb.Word(rng.choices(range(rng.choice([3, 5, 26])), k=rng.randint(22, 26)))
        while not word.is_over:
            fresh = eval(repr(word), vars(nb))
            assert word.is_winning == fresh.is_winning
            best = word.best_move()
            assert not word.is_winning or best in fresh.winning_moves()
            word = rng.choice([best, best, *word.moves()][: rng.choice([2, 30])]).result


def test_winning_moves_past_the_budget_of_one_sweep():
    text = "thequickbrownfoxjumpsoverdogs"
    expected = [move.cells for move in nb.Word(text).winning_moves()]
    with nb.options(max_memory=2**24):
        assert [move.cells for move in nb.Word(text).winning_moves()] == expected != []


@pytest.mark.parametrize("length", [80, 100, 200])
def test_a_hopeless_word_is_refused_without_advice_to_raise_the_budget(length):
    word = "".join(random.Random(length).choices(string.ascii_lowercase, k=length))
    with pytest.raises(nb.LimitError, match="will not help"):
        nb.word_game(word)
