"""Moves that are typed into the board's fields, key by key."""

import pytest
from playwright.sync_api import expect

from .rules import COINS


def chosen(board):
    return board.get_by_label("Where").locator("option:checked")


@pytest.mark.parametrize(
    ("position", "keys", "move"),
    [
        ("nb.Stones(500)", "250", "pick stone 250"),
        ("nb.KAYLES.row(500)", "250 251", "remove counters 250 and 251"),
        ("nb.KAYLES(500)", ["2", "Tab", *"98"], "leaving 98 and 400"),
        ("turtles(500)", "250, 500", "turn coins 250 and 500"),
    ],
)
def test_a_field_takes_keys(lab, position, keys, move):
    board = lab.play(f"{position}, two_players=True", COINS)
    board.get_by_role("textbox").first.click()
    lab.keys(*keys, "Enter")
    lab.shows(f"{move}.")


def test_tab_leaves_a_field_in_both_directions(lab):
    board = lab.play("nb.NIM(500, 300)")
    board.get_by_label("Or take").click()
    lab.keys("Tab")
    expect(lab.button("Play typed")).to_be_focused()
    lab.keys("Shift+Tab", "Shift+Tab")
    expect(board.get_by_label("Where")).to_be_focused()


def test_a_game_against_the_computer_is_typed_without_the_mouse(lab):
    board = lab.play("nb.NIM(500, 300)")
    board.get_by_label("Where").focus()
    lab.keys("ArrowDown", "Tab", *"100", "Enter")
    lab.shows("You: take 100 from the heap of 300, leaving 200.")
    lab.keys(*"150", "Enter")
    lab.shows("The computer: take 150")
    assert board.get_by_label("Where").evaluate("list => list.selectedIndex") == 1
    lab.keys(*"50", "Enter")
    lab.shows("The computer wins.")


def test_the_chooser_stays_on_its_heap_when_another_goes_or_comes_back(lab):
    board = lab.play("nb.NIM(2, 500, 300), two_players=True")
    board.get_by_label("Where").focus()
    lab.keys("ArrowDown", "Tab", "7", "Enter")
    expect(chosen(board)).to_contain_text("493")
    lab.move("take 2 from 2")
    lab.shows("take the whole heap of 2")
    expect(chosen(board)).to_contain_text("493")
    lab.press("Undo", "Undo")
    expect(chosen(board)).to_contain_text("500")
