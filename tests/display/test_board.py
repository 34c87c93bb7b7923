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


def test_heaps_and_states_have_a_list_of_moves():
    board = nb.play(nb.NIM(3) + games.wythoff((40, 2)), two_players=True)
    menu = send(board, "open", part=1, heap="0x0")["menu"]
    assert (len(menu["moves"]), menu["more"], menu["typed"]) == (24, True, False)
    assert send(board, "more")["menu"]["moves"][43]["label"] == "move from (40, 2) to (38, 0)"
    send(board, "choose", index=43)
    assert board.position == nb.NIM(3) + games.wythoff((38, 0))


@pytest.mark.parametrize(
    ("rules", "legal", "illegal"),
    [
        (nb.NIM, "5", "2 3"),
        (nb.KAYLES, "1 999998", "5"),
        (nb.GRUNDYS_GAME, "999999 1", "500000 500000"),
    ],
)
def test_a_move_on_a_large_heap_can_be_typed(rules, legal, illegal):
    board = nb.play(rules(10**6), two_players=True)
    send(board, "open", part=0, heap="0x0")
    assert "no move leaves" in send(board, "type heaps", text=illegal)["error"]
    assert "whole numbers" in send(board, "type heaps", text="half")["error"]
    send(board, "type heaps", text=legal)
    assert board.position.heaps == tuple(sorted(map(int, legal.split())))


def test_an_illegal_or_stale_click_changes_nothing():
    board = nb.play(nb.KAYLES.row(10**18))
    assert "not adjacent" in pick(board, 1, 3)["error"]
    board._receive({"action": "pick", "version": -1, "part": 0, "cells": ["0x1"]})
    assert board.history == ()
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
