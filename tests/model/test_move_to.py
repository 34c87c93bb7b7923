"""`move_to`, against the listed moves."""

import random
import re

import games
import nimbers as nb
import pytest
import toy
from games import lasker, wythoff
from nimbers import GRUNDYS_GAME, KAYLES, NIM, Stones, Word
from nimbers._api.shell import sum_of

HUGE = 10**18
TWO = nb.Subtraction({2})


def rewritten(model, rng):
    """The same position, with each heap as a part of its own, in any order."""
    parts = []
    for kind, rule, state in model:
        has_heaps = isinstance(games.KINDS[kind], games.HeapsKind) and state
        parts += [(kind, rule, (heap,)) for heap in state] if has_heaps else [(kind, rule, state)]
    return rng.sample(parts, len(parts))


def written(position):
    """Its heaps and other parts, sorted."""
    texts = []
    for part in position.parts:
        (inner,) = sum_of(part).parts
        if isinstance(inner, toy.StripsPart):
            texts += map(repr, inner.pieces())
        elif hasattr(part, "heaps"):
            texts += [f"{inner.rules!r} {heap}" for heap in part.heaps]
        else:
            texts.append(repr(part))
    return sorted(texts)


@pytest.mark.parametrize("misere", [False, True], ids=["normal", "misère"])
@pytest.mark.parametrize("kind", games.KINDS)
def test_every_listed_move_is_found(kind, misere):
    def build(model):
        return games.build(model).misere() if misere else games.build(model)

    rng = random.Random(kind)
    for _ in range(10):
        for model in (games.random_part(rng, 9, kind),), games.random_model(rng, kind):
            position = build(model)
            moves = list(position.moves())
            for move in moves:
                found = position.move_to(move.result)
                assert found in moves
                assert written(found.result) == written(move.result)
                assert found.part == move.part
                if live := [part for part in move.result.parts if not part.is_over]:
                    assert position.move_to(sum(live)) in moves
            for _, _, left in games.model_moves(model):
                found = position.move_to(build(rewritten(left, rng)))
                assert written(found.result) == written(build(left))


@pytest.mark.parametrize("kind", games.KINDS)
def test_what_is_two_moves_away_is_refused_unless_one_move_leads_there(kind):
    def live(position):
        return [text for text in written(position) if not re.fullmatch(r"lasker\w* 0", text)]

    rng = random.Random(kind)
    for _ in range(10):
        position = games.build([games.random_part(rng, 7, kind)])
        near = [live(move.result) for move in position.moves()]
        far = {second.result for move in position.moves() for second in move.result.moves()}
        for other in far | {position}:
            if live(other) in near:
                assert live(position.move_to(other).result) == live(other)
            else:
                with pytest.raises(ValueError, match="no move leads"):
                    position.move_to(other)


@pytest.mark.parametrize(
    ("position", "other", "text"),
    [
        (NIM(HUGE), NIM(5), "leaving 5"),
        (NIM(3, 3), NIM(3, 1), "the 2nd heap of 3"),
        (NIM(1, 5), NIM(2) + NIM(0) + NIM(1), "take 3"),
        (KAYLES(HUGE), KAYLES(HUGE - 9, 7), "take 2"),
        (KAYLES.row(HUGE), KAYLES.row(HUGE, gone=[HUGE - 5]), f"counter {HUGE - 5}"),
        (Stones(HUGE), Stones(HUGE - 2), f"pick stone {HUGE}"),
        (Word("ba" * 10**4), Word("ba" * (10**4 - 1) + "b"), "place 20000"),
        (Word("ba") + NIM(1), NIM(1), "in part 0, delete"),
        (TWO(3) + NIM(1), NIM(1), "take 2"),
        *[(nb.Octal("0.0[3]")(n, 1) + NIM(3), NIM(3), f"heap of {n}") for n in (10, 1000, HUGE)],
        (nb.Octal("0.0[4]")(HUGE) + NIM(3), NIM(3), f"take {HUGE - 6}"),
        (nb.Octal("0.0[4]").row(5000) + NIM(3), NIM(3), "remove counters 4, 5"),
        (GRUNDYS_GAME(1) + GRUNDYS_GAME(5), GRUNDYS_GAME(4, 1), "into 1 and 4"),
        (lasker(3, 5), lasker(5), "from 3 to 0"),
        (lasker(5), lasker(0, 3), "from 5 to 3"),
        (wythoff((0, 0), (1, 2)), wythoff((1, 1)), "to (1, 1)"),
    ],
    ids=lambda thing: repr(thing)[:30],
)
def test_a_move_is_found_however_it_is_written(position, other, text):
    assert text in str(position.move_to(other))


@pytest.mark.parametrize(
    ("position", "other", "reason"),
    [
        (NIM(1, 2), NIM(2, 1), "the same position"),
        (NIM(3, 5), NIM(1, 2), "2 heaps changed"),
        (NIM(3) + Stones(5), NIM(1) + Stones(3), "2 parts changed"),
        (NIM(3, 5), NIM(3, 6), "the heap of 5 grew to 6"),
        (NIM(3), NIM(3, 1), "something was added"),
        (NIM(HUGE), NIM(1, 2), "do not allow"),
        (TWO(3), TWO(), "do not allow you to take the whole heap of 3"),
        (GRUNDYS_GAME(4), GRUNDYS_GAME(2, 2), "split the heap of 4 into 2 and 2"),
        (NIM(3), KAYLES(2), "another game"),
        (NIM(3), KAYLES(), "another game"),
        (NIM(3).misere(), NIM(2), r"misere\(\) on the second"),
        (Stones(HUGE), Stones(5), f"remove just stones 6 to {HUGE}"),
        (Stones(HUGE) + NIM(1), NIM(1), "do not allow"),
        (KAYLES(HUGE) + NIM(1), NIM(1), "do not allow"),
        (Stones(9, gone=[1]), Stones(7), "stone 1 was not there"),
        (Stones(9), Stones(3) + Stones(3), "stays one row"),
        (Word("ba"), Word("z"), "do not allow"),
        (toy.Divisors(9), toy.Divisors(7), r"from Divisors\(9\) to Divisors\(7\)$"),
    ],
    ids=lambda thing: repr(thing)[:30],
)
def test_a_refusal_says_why(position, other, reason):
    with pytest.raises(ValueError, match=reason):
        position.move_to(other)


def test_the_other_must_be_a_position():
    with pytest.raises(TypeError, match=r"not \(1, 2\) \(tuple\)"):
        NIM(1, 3).move_to((1, 2))
