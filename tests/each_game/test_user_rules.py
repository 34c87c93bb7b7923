"""`@ruleset`: what it computes, how often it calls the function, and how it fails."""

import collections
import itertools
import pickle
import pydoc

import nimbers as nb
import pytest
from games import lasker, wythoff
from helpers import ctrl_c


def test_known_games():
    """Ferguson, Game Theory I, 4.4, and Wythoff's pairs."""
    assert lasker.table(12).tolist() == [0, 1, 2, 4, 3, 5, 6, 8, 7, 9, 10, 12, 11]
    assert [wythoff(at).is_winning for at in [(2, 1), (8, 4), (4, 7)]] == [False, True, False]
    assert lasker(nb.Split(3, nb.Split(1, 2)), nb.Split()).heaps == (3, 1, 2)
    assert "no theorem" in str(lasker.period())


def test_the_function_is_called_once_for_each_state():
    calls = collections.Counter()

    @nb.ruleset
    def counting(n):
        calls[n] += 1
        return lasker.__wrapped__(n)

    assert counting(30, 30, 12).value == 11
    assert counting.table(40).tolist() == lasker.table(40).tolist()
    assert (counting(35) + counting(2)).is_winning
    assert calls == dict.fromkeys(range(41), 1)


def test_a_chain_a_million_moves_deep():
    assert nb.ruleset(lambda n: [n - 1] if n else [])(10**6 + 1).value == 1


def plain_function(n):
    return range(n)


def test_it_keeps_its_name_and_pickles():
    assert (lasker.__name__, repr(lasker(3))) == ("lasker", "lasker(3)")
    assert lasker.__doc__ == "Take any amount, or split a heap in two."
    assert pickle.loads(pickle.dumps(lasker)) is lasker
    for thing in (nb.ruleset(plain_function)(3), nb.Split(1, (2, 3))):
        assert pickle.loads(pickle.dumps(thing)) == thing
    for error in (nb.CycleError("x"), nb.LimitError("x")):
        loaded = pickle.loads(pickle.dumps(error))
        assert (type(loaded), loaded.args) == (type(error), ("x",))
    assert repr(nb.Split(1, "a")) == "Split(1, 'a')"


def test_a_cycle_is_shown():
    @nb.ruleset
    def loop(n):
        return [nb.Split(0, {5: 3, 3: 2, 2: 1, 1: 3}[n])] if n else []

    for _ in range(2):
        with pytest.raises(nb.CycleError, match="3 moves: 3 -> 2 -> 1 -> 3"):
            loop(5).best_move()
    with pytest.raises(nb.CycleError, match=r"5,000 moves: 0 -> .* … -> 4998 -> 4999 -> 0"):
        nb.ruleset(lambda n: [(n + 1) % 5000]).table(0)


Box = collections.namedtuple("Box", "inside")


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        (0, lambda n: [n + 1]),
        (2, lambda n: [n * n]),
        (1, lambda n: itertools.repeat(0) if n else []),
        (-1, lambda n: itertools.count() if n < 0 else []),
        ("a", lambda text: [text + text]),
        ((), lambda nest: [(nest,)]),
        (0, lambda nest: [Box(nest)]),
        (frozenset(), lambda seen: [seen | {len(seen)}]),
    ],
)
def test_a_game_without_end_meets_the_budget(start, moves):
    with nb.options(max_memory=2**20 if start == 2 else 2**25), pytest.raises(nb.LimitError):
        _ = nb.ruleset(moves)(start).value


def test_ctrl_c_stops_a_function_that_runs_no_python():
    with ctrl_c():
        nb.ruleset(range).table(10**6)


def test_an_exception_arrives_unchanged_and_spoils_nothing():
    failures = [KeyError("once"), TypeError("twice"), MemoryError("thrice")]

    @nb.ruleset
    def flaky(n):
        for less in range(n):
            if (n, less) == (6, 3) and failures:
                raise failures.pop(0)
            yield less

    for failure in list(failures):
        with pytest.raises(type(failure)) as caught:
            _ = flaky(9).value
        assert caught.value is failure
    assert flaky.table(9).tolist() == list(range(10))


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: wythoff([1, 2]), r"hashable, but \[1, 2\]"),
        (lambda: nb.ruleset(lambda n: [[n]])(1).value, "a move from 1"),
        (lambda: nb.ruleset(lambda n: [nb.Split({n})])(1).value, "frozenset"),
        (lambda: nb.ruleset(lambda n: [[n]])(1).is_over, "hashable"),
        (lambda: nb.ruleset(lambda n: None)(1).value, "returned None"),
        (lambda: nb.ruleset(lambda text: text[1:])("ab").value, "returned 'b'"),
        (lambda: nb.ruleset(lambda a, b: []), "one tuple"),
        (lambda: nb.ruleset(3), "needs a function"),
    ],
)
def test_bad_input(work, message):
    with pytest.raises(TypeError, match=message):
        work()


def test_states_that_pack_alike_stay_apart():
    states = [0, (0,), (0, 0), (), -1, (-1,), 2**60, (1, 0), 2**30, (2**30,), (0, 2**30), (0,) * 16]
    earlier = nb.ruleset(lambda state: states[: states.index(state)])
    assert earlier(states[-1]).value == len(states) - 1
    assert [earlier(state).value for state in [*states, False]] == [*range(len(states)), 0]


def test_a_move_between_sets_names_what_changes():
    pairs = nb.ruleset(lambda free: [free - {n, n + 1} for n in sorted(free) if n + 1 in free])
    moves = pairs(frozenset(range(40))).moves()
    assert str(moves[30]) == "remove 30 and 31"
    with pytest.raises(IndexError, match="no move 39"):
        moves[39]


def test_asking_who_wins_stops_at_the_first_win():
    asked = []

    @nb.ruleset
    def trap(state):
        asked.append(state)
        return {"start": ["won", "end", "loop"], "won": ["end"], "end": [], "loop": ["loop"]}[state]

    assert trap("start").is_winning
    assert asked == ["start", "won", "end"]
    assert trap("start").best_move().result == trap("end")
    assert (trap("start") + nb.NIM()).is_winning
    assert trap("start").misere().best_move().result == trap("won").misere()
    assert "loop" not in asked
    with pytest.raises(nb.CycleError):
        _ = trap("start").value


@pytest.mark.parametrize("question", ["value", "is_winning", "is_over"])
def test_two_numbers_in_place_of_a_pair_get_a_hint(question):
    for position in (wythoff(3, 5), wythoff(3, 5).misere())[: 1 if question == "value" else 2]:
        with pytest.raises(TypeError, match=r"For one state, write wythoff\(\(3, 5\)\)$"):
            getattr(position, question)


def test_names_and_help():
    @nb.ruleset(name="Take half")
    def halving(n):
        return range(n // 2, n)

    assert repr(halving(3)) == "Take half(3)"
    assert repr(nb.ruleset(range, name="nim")) == "nim"
    assert repr(nb.ruleset(lambda n: [])(3)) == "game(3)"
    with pytest.raises(TypeError, match="name must be a string"):
        nb.ruleset(range, name=3)
    for rules in (lasker, halving, nb.KAYLES):
        assert "table(self, limit" in pydoc.plain(pydoc.render_doc(rules))
    assert lasker.__doc__ in pydoc.render_doc(lasker)
