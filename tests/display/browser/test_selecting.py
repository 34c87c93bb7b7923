"""The one rule of every board: select, see the move, and play it. Also the notebook's own keys."""

import re

import pytest
from playwright.sync_api import expect

from .rules import CHOMP, COINS, CRAM

# A position, and a cell of it that is a move by itself.
KINDS = {
    "heap": ("nb.NIM(5, 6)", "take 2 from 6"),
    "stones": ("nb.Stones(7)", "stone 4"),
    "row": ("nb.KAYLES.row(5)", "counter 2"),
    "word": ("nb.Word('zyxwv')", "letter 1: z"),
    "coins": ("turtles.row('THTH')", "coin 2: head"),
    "figure": ("nb.Hackenbush([(0, 1), (1, 2), (0, 3)])", "edge 2"),
    "grid": ("chomp((3, 3))", "c2"),
    "state": ("nb.ruleset(lambda n: range(n)[::-1])(5)", "state 5"),
    "graph": ("nb.ruleset({'a': ['b'], 'b': ['c'], 'c': []})('a')", "vertex a, 1 token"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_way_to_play_gives_the_move_shown_and_no_other(lab, kind):
    position, name = KINDS[kind]
    board = lab.play(f"{position}, two_players=True", CHOMP + COINS)
    lab.shows("Select by a click, a tap or Space. Then Enter, or Play, plays the move shown.")
    history, play = board.locator(".nb-history"), board.locator(".nb-play")

    def by_keys():
        lab.button(name).focus()
        lab.keys("Space", "Enter")

    lab.press(name)
    expect(history).to_have_text("No move has been made.")
    shown = play.inner_text().removeprefix("Play: ")
    for way in (play.click, by_keys, lambda: lab.button(name).dblclick(delay=60, force=True)):
        way()
        lab.settle()
        expect(history).to_have_text(f"Player 1: {shown}.")
        # Every board marks the last move, on its cells or by a shape in their place.
        marks = ".nb-latest, .nb-stroke-amber[stroke-dasharray], text.nb-fill-amber"
        expect(board.locator(".nb-picture").locator(marks).first).to_be_attached()
        lab.press("Undo")
        expect(board.locator(".nb-latest")).to_have_count(0)


def test_enter_plays_the_move_under_the_mouse(lab):
    lab.play("empty(3), two_players=True", CRAM)
    lab.press("b2")
    lab.button("put # on b2 and b3").hover()
    assert lab.marked("lit") == ["b2", "b3"]
    lab.keys("Enter")
    lab.shows("Player 1: put # on b2 and b3.")


def test_enter_plays_the_listed_move_that_has_the_focus(lab):
    lab.play("empty(3), two_players=True", CRAM)
    lab.press("b2")
    lab.button("put # on b2 and c2").focus()
    lab.keys("Enter")
    lab.shows("Player 1: put # on b2 and c2.")


def test_enter_selects_nothing_so_it_cannot_play_half_a_move(lab):
    lab.play("turtles.row('THTH'), two_players=True", COINS)
    lab.button("coin 2: head").focus()
    lab.keys("Enter", "ArrowRight", "ArrowRight", "Enter")
    lab.shows("Nothing is selected.")
    lab.shows("Player 1 to move.")
    lab.keys("Space", "ArrowLeft", "ArrowLeft", "Space", "Enter")
    lab.shows("Player 1: turn coins 2 and 4.")


def test_a_double_click_plays_only_what_its_cell_means(lab):
    lab.play("chomp((5, 5, 5)), two_players=True", CHOMP)
    lab.press("b3")
    lab.button("e1").dblclick(delay=60)
    lab.shows("Player 1: remove e1, e2 and e3.")


def test_a_double_click_finishes_the_domino_that_was_begun(lab):
    lab.play("nb.Cram(3, 3), two_players=True")
    lab.press("cell 3, 2")
    lab.button("cell 2, 2").dblclick(delay=60)
    lab.shows("Player 1: cover (2, 2) and (3, 2).")


def test_a_click_that_fits_no_move_with_the_others_starts_a_new_selection(lab):
    board = lab.play("nb.KAYLES.row(9), two_players=True")
    lab.press("counter 1", "counter 2", "counter 6")
    assert lab.marked("picked") == ["counter 6"]
    expect(board.get_by_role("alert")).to_have_count(0)
    lab.keys("ArrowRight", "Space", "Enter")
    lab.shows("Player 1: remove counters 6 and 7.")


def test_a_misere_sum_from_the_keyboard(lab):
    board = lab.play("(nb.KAYLES.row(4) + nb.NIM(2) + nb.Word('ba')).misere(), two_players=True")
    expect(board.locator(".nb-misere")).to_contain_text("the last move LOSES")
    lab.button("counter 1").focus()
    lab.keys("Space", "ArrowRight", "Space", "Enter")
    lab.shows("Player 1: in part 0, remove counters 1 and 2.")
    lab.keys("Space", "ArrowRight", "Space", "Enter", "Space", "Enter")
    lab.shows("take the whole heap of 2")
    lab.keys("Space", "Enter")
    lab.shows("Player 1 wins!No part has a move. Player 2 made the last move.")


def test_plain_letters_do_not_reach_the_notebook(lab):
    board = lab.play("nb.Stones(7)")
    for target in (lab.button("stone 1"), lab.button("Restart"), board.get_by_label("Hints")):
        target.focus()
        lab.keys("x", "m", "a", "d", "d", "1", "Shift+M")
        expect(target).to_be_focused()
    kinds = lab.script("return panel.content.widgets.map((cell) => cell.model.type);")
    assert kinds == ["code", "code"]


def test_the_notebooks_shortcuts_pass_through_and_escape_leaves(lab):
    lab.play("nb.Stones(7), seed=12345")
    stone = lab.button("stone 2")
    lab.button("stone 1").focus()
    lab.keys("ArrowRight", "Space", "Control+s")
    lab.wait_until_saved("seed=12345")
    expect(stone).to_have_css("outline-width", "3px")
    lab.keys("Escape")
    expect(stone).to_have_attribute("aria-pressed", "false")
    lab.keys("Escape")
    expect(lab.page.locator(".jp-Cell").first).to_be_focused()


@pytest.mark.parametrize("name", ["stone 2", "Play: pick stone 2"])
def test_shift_and_enter_runs_the_cell_and_plays_nothing(lab, name):
    lab.play("nb.Stones(7)")
    lab.run("first = board", cell=1)
    lab.press("stone 2")
    lab.button(name).focus()
    lab.page.keyboard.press("Shift+Enter")
    output = lab.run("print(board is not first, len(first.history))", cell=1)
    expect(output).to_have_text(re.compile("True 0"))


def test_the_focus_survives_a_move_in_a_shadow_dom(lab):
    board = lab.play("nb.Stones(9), two_players=True")
    board.evaluate("""(root) => {
        const host = root.closest(".jp-Cell").appendChild(document.createElement("div"));
        host.attachShadow({ mode: "open" }).append(root);
    }""")
    lab.button("stone 1").focus()
    lab.keys("Space", "Enter", "Space", "Enter")
    lab.shows("Player 2: pick stone 3.")
    board.evaluate("(root) => root.getRootNode().host.remove()")
