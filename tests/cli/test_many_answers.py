"""Long inputs, which are read and answered in blocks."""

import random

import nimbers as nb
import pytest
from nimbers._cli import answers


@pytest.mark.parametrize("space", ["\n", "\r\n", " \t", "\xa0", "\v", "\x1f"])
def test_cases_agree_with_the_function(command, space):
    chance = random.Random(1)
    edges = [edge + step for edge in (2**63, 2**64 // 10, 2**64) for step in range(-40, 40)]
    cases = [*range(200), *edges, *(chance.getrandbits(n % 200) for n in range(9000))]
    spelled = [chance.choice(["", "+", "0" * 30]) + str(n) for n in [len(cases), *cases]]
    expected = [f"Case #{i}: {nb.udin_ucok(n)}" for i, n in enumerate(cases, 1)]
    status, output, _ = command("udin-ucok", stdin=space.join(spelled).encode())
    assert (status, output.split("\n")) == (0, [*expected, ""])


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("bad", ["+", "++1", "1_0", "1.0", "\N{ARABIC-INDIC DIGIT ONE}"])
def test_a_late_bad_case_has_its_place(command, end, bad):
    text = end.join(["30002", *["14"] * 30000, f"7  {bad}"])
    status, output, errors = command("udin-ucok", stdin=text.encode())
    assert (status, output) == (1, "")
    assert f"line 30002, column 4: '{bad}'" in errors


def test_the_answers_before_a_late_bad_word_are_printed(command):
    chance = random.Random(1)
    words = [
        chance.choice(["ba", "ba", "Ba"]) + "".join(chance.choices("abc", k=n % 17))
        for n in range(7000)
    ]
    status, output, errors = command("word", stdin="\n".join([*words, " abc bad"]).encode())
    assert (status, output.split()) == (1, [str(nb.word_game(word)) for word in words])
    assert "line 7001, column 2: 'abc'" in errors


def test_earlier_answers_do_not_wait_for_a_long_word(command, monkeypatch):
    def interrupted(word):
        raise KeyboardInterrupt

    monkeypatch.setattr(answers, "word_game", interrupted)
    assert command("word", "bad", "aaa", "antidisestablishmentarianism") == (130, "1\n0\n", "")
