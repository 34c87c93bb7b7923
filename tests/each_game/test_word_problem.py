"""`word_game`."""

import itertools
import string

import nimbers as nb
import pytest
from helpers import LONG_WORD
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
