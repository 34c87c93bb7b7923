"""The board of `play`, driven by the messages that the browser would send."""

import games
import nimbers as nb
import pytest


def send(board, action, **details):
    board._receive({"action": action, "version": board._shown["version"], **details})
    return board._shown


def pick(board, *cells, part=0):
    return send(board, "pick", part=part, cells=list(map(hex, cells)))


def test_the_computer_replies_and_wins_a_won_game():
    board = nb.play(nb.Stones(4))
    shown = pick(board, 1)
    assert [move.cells for move in board.history] == [(1,), (3,)]
    assert (board.position.is_over, shown["status"]) == (True, "The computer wins.")
    assert shown["last"] == ["You: pick stone 1.", "The computer: pick stone 3."]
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


def test_hints_are_off_at_first():
    board = nb.play(nb.KAYLES.row(13).play(2))
    assert not board._shown["hint"]
    assert not any(item["star"] for item in board._shown["parts"][0]["items"])
    items = send(board, "hints", value=True)["parts"][0]["items"]
    assert [item["label"] for item in items if item["star"]] == ["6", "10"]


def test_mistakes_are_seeded():
    def first_move(**settings):
        return nb.play(nb.Stones(21), computer_starts=True, **settings).history[0]

    assert not first_move().result.is_winning
    assert all(first_move(mistakes=1, seed=seed).result.is_winning for seed in range(10))
    moves = [first_move(mistakes=0.5, seed=seed) for seed in range(20)]
    assert moves == [first_move(mistakes=0.5, seed=seed) for seed in range(20)]
    assert {move.result.is_winning for move in moves} == {True, False}


def menu_of(shown):
    return [move["label"] for move in shown["menu"]["moves"]]


def test_a_state_has_a_list_of_moves():
    board = nb.play(nb.NIM(3) + games.wythoff((70, 2)), two_players=True)
    menu = send(board, "open", part=1, piece="0x0")["menu"]
    assert (len(menu["moves"]), menu["more"]) == (60, True)
    move = send(board, "more")["menu"]["moves"][73]
    assert move["label"] == "in part 1, move from (70, 2) to (68, 0)"
    send(board, "choose", key=move["key"])
    assert board.position == nb.NIM(3) + games.wythoff((68, 0))


def give(board, take, split=""):
    return send(board, "type amount", part=0, piece="0x0", take=take, split=split)["error"]


@pytest.mark.parametrize(
    ("rules", "illegal", "allowed", "legal", "left"),
    [
        (nb.NIM, ("1000001", ""), "take 1 to 1000000.", ("999995", ""), (5,)),
        (nb.Subtraction({2, 5}), ("", ""), "you may take 2 or 5.", ("5", ""), (999995,)),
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


def test_pointing_at_a_counter_takes_or_splits_or_asks():
    def point(position, amount):
        board = nb.play(position, two_players=True)
        return send(board, "point", part=0, piece="0x0", amount=amount), board.position

    assert point(nb.NIM(10**18), 7)[1] == nb.NIM(10**18 - 7)
    assert point(nb.GRUNDYS_GAME(7), 2)[1] == nb.GRUNDYS_GAME(2, 5)
    assert "you may take 1 or 3" in point(nb.Subtraction({1, 3})(9), 2)[0]["error"]
    left = [text.partition("leaving ")[2] for text in menu_of(point(nb.KAYLES(6), 2)[0])]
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
    assert pick(board, 1)["hint"].startswith("No hint: a word of 143 letters")


def test_an_illegal_or_stale_click_changes_nothing():
    board = nb.play(nb.KAYLES.row(10**18))
    assert "not adjacent" in pick(board, 1, 3)["error"]
    board._receive({"action": "pick", "version": -1, "part": 0, "cells": ["0x1"]})
    assert (board.history, "not played" in board._shown["error"]) == ((), True)
    send(board, "type cells", part=0, text=f"{10**17} {10**17 + 1}")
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
