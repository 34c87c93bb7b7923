"""The course of a game: the computer's replies, Undo, hints, refusals and draws."""

import re

import nimbers as nb
from playwright.sync_api import expect

from .rules import COINS


def test_a_whole_game_by_clicking(lab):
    board, position, moves = lab.play("nb.Stones(9)"), nb.Stones(9), 0
    lab.shows("Whoever makes the last move wins.")
    expect(lab.page.get_by_text("Run this cell to play.")).to_be_hidden()
    while not position.is_over:
        move = position.best_move()
        lab.press(f"stone {move.cells[0]}", f"Play: {move}")
        position, moves = move.result, moves + 1
        if reply := position.best_move():
            lab.shows(f"The computer: {reply}.")
            position, moves = reply.result, moves + 1
    lab.shows("You win!No stone is left. You made the last move.")
    output = lab.run("print('moves:', len(board.history), board.position.is_over)", cell=1)
    expect(output).to_contain_text(f"moves: {moves} True")
    lab.press("Undo")
    lab.shows("Your move.")
    lab.press("Restart")
    expect(lab.cells("stone")).to_have_count(9)
    expect(board).to_contain_text("No move has been made.")
    lab.press("Undo")
    expect(lab.cells("stone")).not_to_have_count(9)


def test_a_refusal_goes_once_the_selection_is_corrected(lab):
    board = lab.play("turtles.row('THTTHT'), two_players=True", COINS)
    lab.move("coin 6: tail")
    expect(board.get_by_role("alert")).to_contain_text("6")
    lab.press("coin 3: tail", "coin 5: head")
    expect(board.get_by_role("alert")).to_have_count(0)
    lab.keys("Enter")
    lab.shows("Player 1: turn coins 3 and 5.")


def test_a_draw_still_says_whose_turn_it_is(lab):
    lab.play("nb.ruleset({'a': ['b'], 'b': ['a']}, draws=True)('a'), two_players=True")
    lab.move("vertex a, 1 token")
    lab.move("vertex b, 1 token")
    lab.shows("A draw. Player 1 to move.")
    lab.move("vertex a, 1 token")
    lab.shows("A draw. Player 2 to move.")


def test_no_hint_stars_a_move_that_goes_round_for_ever(lab):
    # The move to "back" keeps the win, since the only reply returns to "start".
    graph = {"start": ["back", "end"], "back": ["start"], "end": []}
    board = lab.play(f"nb.ruleset({graph}, draws=True)('start'), hints=True")
    expect(board.locator(".nb-hint button")).to_have_text([re.compile("★ .*end")])
    lab.press("vertex start, 1 token")
    expect(board.locator(".nb-menu button")).to_have_text(
        [re.compile("^[^★]*back"), re.compile("★ .*end")]
    )


def test_a_hint_shows_whole_moves_and_keeps_the_selection(lab):
    board = lab.play("nb.KAYLES.row(12)")
    lab.press("counter 3")
    board.get_by_label("Hints").check()
    lab.button("★ remove counters 6 and 7").hover()
    assert lab.marked("lit") == ["counter 6", "counter 7"]
    expect(board.locator(".nb-star")).to_have_count(0)
    expect(lab.button("counter 3")).to_have_attribute("aria-pressed", "true")


def test_a_hint_that_was_hidden_is_not_played(lab):
    board = lab.play("nb.Stones(7), two_players=True, hints=True")
    lab.press("stone 1")
    lab.button("★ pick stone 2").hover()
    expect(board.locator(".nb-play")).to_have_text("Play: pick stone 2")
    board.get_by_label("Hints").uncheck()
    lab.settle()
    expect(board.locator(".nb-play")).to_have_text("Play: pick stone 1")
    lab.keys("Enter")
    lab.shows("Player 1: pick stone 1.")


def test_the_turn_and_the_winner_stay_in_view_on_a_tall_board(lab):
    rows = "lambda n: chr(10).join(['#'] * n)"
    tall = " + ".join(["still(9)"] * 4)
    setup = f"still = nb.ruleset(lambda n: [], picture={rows})"
    board = lab.play(f"{tall} + nb.Stones(4), two_players=True", setup)
    status = board.locator(".nb-status")
    for stone, text in [("stone 1", "Player 2 to move."), ("stone 4", "Player 2 wins!")]:
        lab.move(stone)
        expect(lab.button("Restart")).not_to_be_in_viewport()
        expect(status).to_have_text(text)
        expect(status).to_be_in_viewport(ratio=0.99)
    lab.button("Restart").scroll_into_view_if_needed()
    expect(board.locator(".nb-slid")).to_have_count(0)


def test_a_winning_counter_has_a_star_that_the_board_explains(lab):
    board = lab.play("nb.NIM(3, 5), hints=True")
    lab.shows("★ marks the winning moves:")
    expect(board.locator(".nb-picture .nb-star")).to_have_text(["★"])
    assert lab.marked("starred") == ["take 2 from 5"]


def test_equal_results_are_listed_once(lab):
    moves = "lambda n: [nb.Split(k, n - k) for k in range(1, n) if 2 * k != n]"
    board = lab.play(f"nb.ruleset({moves})(6), two_players=True")
    lab.press("state 6")
    expect(board.locator(".nb-menu button")).to_have_text(
        [re.compile("1 and 5"), re.compile("2 and 4")]
    )
