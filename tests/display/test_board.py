"""The board of `play`, driven by the messages that the browser would send."""

import itertools
import random
import re
from xml.etree import ElementTree

import games
import nimbers as nb
import pytest
from helpers import ctrl_c
from nimbers import _play
from nimbers._board import session


def send(board, action, **details):
    board._receive({"action": action, "version": board._shown["version"], **details})
    return board._shown


def cells_of(board, part=0):
    """The index of each cell, by its name."""
    groups = ElementTree.fromstring(board._shown["parts"][part]["svg"]).iter()
    return {g.get("aria-label"): int(g.get("data-cell")) for g in groups if g.get("aria-label")}


def named(board, indexes, part=0):
    return [name for name, index in cells_of(board, part).items() if index in indexes]


def click(board, *names, part=0, action="select", **details):
    return send(
        board, action, part=part, cells=[cells_of(board, part)[n] for n in names], **details
    )


def pick(board, *stones):
    return click(board, *(f"stone {stone}" for stone in stones), action="play")


def menu_of(shown):
    return [move["label"] for move in shown["menu"]["moves"]]


def test_the_computer_replies_and_wins_a_won_game():
    board = nb.play(nb.Stones(4))
    shown = pick(board, 1)
    assert [move.cells for move in board.history] == [(1,), (3,)]
    assert (board.position.is_over, shown["status"]) == (True, "The computer wins.")
    assert shown["last"] == ["You: pick stone 1.", "The computer: pick stone 3."]
    assert named(board, shown["parts"][0]["last"]) == ["stone 3"]
    send(board, "undo")
    assert (board.position, board.history) == (nb.Stones(4), ())


def test_who_starts_and_who_wins():
    board = nb.play(nb.Stones(4), computer_starts=True)
    assert (len(board.history), board._shown["canUndo"]) == (1, False)
    assert pick(board, 4)["status"] == "You win!"
    assert len(send(board, "undo")["last"]) == 1
    assert send(board, "players", value="two")["status"] == "Player 1 to move."
    assert pick(board, 1)["status"] == "Player 2 to move."
    assert pick(board, 4)["status"] == "Player 2 wins!"
    assert pick(nb.play(nb.Stones(1).misere()), 1)["status"] == "The computer wins."


@pytest.mark.parametrize("kind", games.KINDS)
def test_every_game_is_played_by_clicks_and_marks_the_last_move(kind):
    rng = random.Random(kind)
    for _ in range(4):
        board = nb.play(games.build([games.random_part(rng, 6, kind)]), two_players=True)
        while not board.position.is_over:
            moves, names = set(map(str, board.position.moves())), list(cells_of(board))
            menus = [menu_of(click(board, name)) for name in names]
            assert set(itertools.chain(*menus)) <= moves
            name, menu = rng.choice([pair for pair in zip(names, menus, strict=True) if pair[1]])
            index = rng.randrange(len(menu))
            part = click(board, name, action="play", move=index)["parts"][0]
            assert str(board.history[-1]) == menu[index]
            assert part["last"] or 'nb-stroke-amber" ' in part["svg"] or kind == "toy"


def test_hints_are_off_at_first():
    board = nb.play(nb.KAYLES.row(13).play(2))
    assert (board._shown["hint"], board._shown["stars"]) == ("", [])
    stars = send(board, "hints", value=True)["stars"]
    assert named(board, [cell for _, cell in stars]) == ["counter 6", "counter 10"]
    board = nb.play(nb.NIM(3, 5), hints=True)
    assert named(board, [cell for _, cell in board._shown["stars"]]) == ["take 2 from 5"]
    send(board, "hint", move=0)
    assert board.history[0].result == nb.NIM(3, 3)


def test_with_cycles_a_hint_makes_progress_and_a_draw_says_whose_turn_it_is():
    # From "a", both moves keep the win, but "b" can only come back.
    game = nb.ruleset({"a": ["b", "end"], "b": ["a"]}, draws=True)
    hints = nb.play(game("a"), hints=True)._shown["winning"]
    assert [move["label"] for move in hints] == ["move from 'a' to 'end'"]
    board = nb.play(nb.ruleset(lambda n: [1 - n], draws=True)(0))
    assert click(board, "state 0", action="play")["status"] == "A draw. Your move."


def test_equal_results_are_listed_once():
    game = nb.ruleset(lambda n: [nb.Split(a, n - a) for a in range(1, n)])
    shown = click(nb.play(game(6), hints=True), "state 6")
    assert [text.partition(" to ")[2] for text in menu_of(shown)] == [
        "1 and 5",
        "2 and 4",
        "3 and 3",
    ]
    assert len(shown["winning"]) == 3


def test_mistakes_are_seeded():
    def first_move(**settings):
        return nb.play(nb.Stones(21), computer_starts=True, **settings).history[0]

    assert not first_move().result.is_winning
    assert all(first_move(mistakes=1, seed=seed).result.is_winning for seed in range(10))
    moves = [first_move(mistakes=0.5, seed=seed) for seed in range(20)]
    assert moves == [first_move(mistakes=0.5, seed=seed) for seed in range(20)]
    assert {move.result.is_winning for move in moves} == {True, False}


def test_a_state_has_a_list_of_moves():
    board = nb.play(nb.NIM(3) + games.wythoff((70, 2)), two_players=True)
    menu = click(board, "state (70, 2)", part=1)["menu"]
    assert (len(menu["moves"]), menu["more"]) == (60, True)
    assert menu_of(click(board, part=1, length=120))[73].endswith("from (70, 2) to (68, 0)")
    click(board, part=1, length=120, action="play", move=73)
    assert board.position == nb.NIM(3) + games.wythoff((68, 0))


def give(board, take, split=""):
    return send(board, "type", part=0, form=0, texts=[take, split])["error"]


@pytest.mark.parametrize(
    ("rules", "illegal", "allowed", "legal", "left"),
    [
        (nb.NIM, ("1000001", ""), "take 1 to 1000000", ("999995", ""), (5,)),
        (nb.Subtraction({2, 5}), ("", ""), "you may take 2 or 5", ("5", ""), (999995,)),
        (nb.KAYLES, ("3", "1"), "take 1 or 2, or take 1 or 2 and split", ("1", "1"), (1, 999998)),
        (nb.GRUNDYS_GAME, ("", "500000"), "two unequal heaps", ("", "999999"), (1, 999999)),
        (games.HALVING, ("2", ""), "999999; 500000 and 500000", ("0", "500000"), (500000,) * 2),
    ],
)
def test_a_move_on_a_large_heap_can_be_typed(rules, illegal, allowed, legal, left):
    board = nb.play(rules(10**6), two_players=True)
    assert allowed in give(board, *illegal)
    assert "whole numbers" in give(board, "half")
    assert give(board, *legal) == ""
    assert board.position.heaps == left


def test_a_counter_takes_or_splits_or_asks():
    def point(position, amount):
        return click(nb.play(position), f"take {amount} from {position.heaps[0]}")

    assert menu_of(point(nb.NIM(10**18), 7))[0].endswith(f"leaving {10**18 - 7}")
    assert menu_of(point(nb.GRUNDYS_GAME(7), 2)) == ["split the heap of 7 into 2 and 5"]
    assert "you may take 1 or 3" in point(nb.Subtraction({1, 3})(9), 2)["menu"]["refusal"]
    left = [text.partition("leaving ")[2] for text in menu_of(point(nb.KAYLES(6), 2))]
    assert left == ["4", "1 and 3", "2 and 2"]


def test_a_restart_and_a_change_of_players_can_be_undone():
    board = nb.play(nb.Stones(9), two_players=True)
    pick(board, 1)
    send(board, "restart")
    send(board, "players", value="computer")
    assert send(board, "undo")["players"] == "two"
    assert board.position == nb.Stones(9).play(1)


def test_a_hint_that_is_out_of_reach_leaves_the_game_playable():
    board = nb.play(nb.Word("thequickbrownfox" * 9), two_players=True, hints=True)
    shown = click(board, "letter 1: t", action="play")
    while shown["thinking"]:
        shown = send(board, "think")
    assert shown["hint"].startswith("No hint: a word of 143 letters")


@pytest.fixture
def slow_board(monkeypatch):
    """Its computer has no time at all to think."""
    monkeypatch.setattr(session, "_FIRST_SLICE", -1)
    monkeypatch.setattr(_play, "_FIRST_THOUGHT", -1)
    game = nb.ruleset(lambda n: range(max(n - 3, 0), n))
    board = nb.play(game(10**5 + 1), computer_starts=True, hints=True)
    assert (board._shown["thinking"], board._shown["canMove"]) == (
        "The computer is thinking.",
        False,
    )
    return board


def test_a_script_waits_for_the_computer(slow_board):
    assert slow_board.position.heaps == (10**5,)


@pytest.mark.parametrize("how", ["button", "interrupt"])
def test_thinking_can_be_stopped_and_play_goes_on(slow_board, how, monkeypatch):
    assert send(slow_board, "think")["thinking"]
    if how == "interrupt":
        slow_board._session._slice = 60
        with ctrl_c(is_caught=True):
            send(slow_board, "think")
    shown = send(slow_board, "stop")
    assert (shown["thinking"], shown["status"]) == ("", "Player 1 to move.")
    assert re.match("Stopped.*Two people can play on", shown["notice"])
    assert click(slow_board, "state 100001", action="play")["status"] == "Player 2 to move."


def test_an_illegal_or_stale_click_changes_nothing():
    board = nb.play(nb.KAYLES.row(10**18))
    assert "not adjacent" in click(board, "counter 1", "counter 3", action="play")["error"]
    board._receive({"action": "play", "version": -1, "part": 0, "cells": [0]})
    assert (board.history, "not played" in board._shown["error"]) == ((), True)
    send(board, "type", part=0, form=0, texts=[f"{10**17} {10**17 + 1}"])
    assert board.history[0].cells == (10**17, 10**17 + 1)


@pytest.mark.parametrize(
    ("position", "settings", "error"),
    [
        (nb.NIM, {}, TypeError),
        (nb.NIM(3), {"mistakes": 2}, ValueError),
        (nb.NIM(3), {"mistakes": "some"}, TypeError),
        (nb.NIM(3), {"two_players": True, "computer_starts": True}, ValueError),
        (nb.NIM(*range(999)), {}, ValueError),
        (nb.ruleset(lambda n: [n])(1), {}, nb.CycleError),
    ],
)
def test_bad_input(position, settings, error):
    with pytest.raises(error):
        nb.play(position, **settings)


def test_hints_do_not_wait_for_winning_moves_that_are_out_of_reach():
    board = nb.play(nb.Cram(7, 8), hints=True)
    while board._shown["thinking"]:
        send(board, "think")
    assert "some of the winning moves" in board._shown["hint"]
    send(board, "hint", move=0)
    assert board.history[0].cells == ((4, 4), (4, 5))


def test_a_hint_that_arrives_after_hints_are_off_is_refused():
    board = nb.play(nb.Stones(7), hints=True)
    send(board, "hints", value=False)
    assert "hints are off" in send(board, "hint", move=0)["error"]
    assert board.history == ()


def test_a_selection_is_kept_where_there_are_too_many_moves_to_rule_it_out():
    board = nb.play(nb.Octal("0.007").row(10**6), two_players=True)
    names = [f"counter {number}" for number in (1, 3, 2)]
    assert len(click(board, *names[:2])["menu"]["cells"]) == 2
    last = f"counter {10**6}"
    assert len(click(board, names[0], last)["menu"]["cells"]) == 2
    small = nb.play(nb.Octal("0.007").row(9))
    assert named(small, click(small, "counter 1", "counter 9")["menu"]["cells"]) == ["counter 9"]


def test_what_was_taken_stays_on_the_line_of_its_heap():
    for first in range(5, 101, 5):
        board = nb.play(nb.NIM(first, 51, 7), two_players=True)
        picture = click(board, "take 1 from 51", action="play")["parts"][0]["svg"]
        places = {text.text: text.get("y") for text in ElementTree.fromstring(picture).iter()}
        assert places["−1"] == places["50"]


def test_only_a_slice_that_is_asked_for_is_long(monkeypatch, slow_board):
    slices, within = [], session.within
    monkeypatch.setattr(session, "within", lambda seconds: slices.append(seconds) or within(-1))
    slow_board._session._slice = 8
    send(slow_board, "mistakes", value=0)
    assert send(slow_board, "think")["secondsToStop"] == 10
    assert slices == [session._FIRST_SLICE, 8]
