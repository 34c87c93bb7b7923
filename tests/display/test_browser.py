"""The board as students use it, in a real JupyterLab."""

import re
import time

import nbconvert
import nbformat
import nimbers as nb
import pytest
from lab import Notebook, chromium, jupyter_lab
from playwright.sync_api import expect

CHOMP = r"""
import nimbers as nb
@nb.ruleset(picture=lambda rows: "\n".join("#" * length for length in rows))
def chomp(rows):
    for y, length in enumerate(rows):
        for x in range(1 if y == 0 else 0, length):
            yield rows[:y] + tuple(min(row, x) for row in rows[y:])
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def open_notebook(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    with jupyter_lab(home) as server:
        yield lambda name: Notebook(browser, server, home / f"{name}.ipynb")


@pytest.fixture(scope="module")
def lab(open_notebook):
    """One notebook for most tests. Nothing may be loaded from elsewhere."""
    notebook = open_notebook("game")
    yield notebook
    local = (notebook.url, "blob:", "data:")
    assert [other for other in notebook.requests if not other.startswith(local)] == []


def wait_until_saved(notebook, text):
    for _ in range(300):
        if text in notebook.path.read_text(encoding="utf-8"):
            return
        time.sleep(0.1)
    pytest.fail(f"{text} was not saved")


def test_a_whole_game_by_clicking(lab):
    board, position, moves = lab.play("nb.Stones(9)"), nb.Stones(9), 0
    lab.shows("Whoever makes the last move wins.")
    expect(lab.page.get_by_text("Run this cell to play.")).to_be_hidden()
    while not position.is_over:
        move = position.best_move()
        lab.press(f"stone {move.cells[0]}")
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
    expect(board.locator(".nb-stone")).to_have_count(9)


def test_a_misere_sum_from_the_keyboard(lab):
    lab.play("(nb.KAYLES.row(4) + nb.NIM(2) + nb.Word('ba')).misere(), two_players=True")
    expect(lab.board.locator(".nb-misere")).to_contain_text("the last move LOSES")
    lab.button("counter 1").focus()
    lab.keys("Space", "ArrowRight", "Space", "Enter")
    lab.shows("Player 1: in part 0, remove counters 1 and 2.")
    lab.keys("Space", "ArrowRight", "Space", "Delete", "2", "Enter")
    lab.shows("take the whole heap of 2")
    lab.keys("Enter")
    lab.shows("Player 1 wins!No part has a move. Player 2 made the last move.")


def test_heaps_are_taken_from_directly_and_the_board_stays_put(lab):
    board = lab.play("nb.NIM(30, 41, 57), two_players=True")
    heaps = board.locator(".nb-heap")
    assert [heap.locator(".nb-counter").count() for heap in heaps.all()] == [30, 41, 57]
    field = heaps.nth(2).get_by_label("Take", exact=True)
    field.press_sequentially("60")
    before = board.bounding_box(), lab.button("Restart").bounding_box()
    lab.keys("Enter")
    expect(heaps.nth(2).get_by_role("alert")).to_have_text(re.compile("you may take 1 to 57"))
    expect(field).to_be_focused()
    field.fill("50")
    lab.keys("Enter")
    lab.shows("take 50 from the heap of 57, leaving 7")
    heaps.nth(1).get_by_role("button", name="take 41", exact=True).click()
    lab.shows("take the whole heap of 41")
    assert (board.bounding_box(), lab.button("Restart").bounding_box()) == before
    expect(heaps.first).to_be_in_viewport()


@pytest.mark.parametrize(
    ("position", "target"), [("NIM(5, 6)", "take 6"), ("Word('zyxwv')", "letter 1: z")]
)
def test_a_double_click_is_one_move_and_a_restart_can_be_undone(lab, position, target):
    lab.play(f"nb.{position}, two_players=True")
    box = lab.button(target).bounding_box()
    lab.page.mouse.dblclick(box["x"] + 9, box["y"] + 9, delay=120)
    lab.settle()
    lab.shows("Player 2 to move.")
    lab.press("Restart")
    lab.shows("No move has been made.")
    lab.press("Undo")
    expect(lab.run("len(board.history)", cell=1)).to_have_text(re.compile(r":1$"))


def test_the_notebooks_shortcuts_pass_through_and_escape_leaves(lab):
    lab.play("nb.Stones(7), seed=12345")
    stone = lab.button("stone 2")
    lab.button("stone 1").focus()
    lab.keys("ArrowRight", "Control+s")
    wait_until_saved(lab, "seed=12345")
    expect(stone).to_have_css("outline-width", "3px")
    lab.keys("Escape")
    expect(lab.page.locator(".jp-Cell").first).to_be_focused()
    lab.run("import builtins; builtins.first = board", cell=1)
    stone.click(trial=True)
    stone.focus()
    lab.page.keyboard.press("Shift+Enter")
    output = lab.run("print(board is not first, len(first.history))", cell=1)
    expect(output).to_contain_text("True 0")


def test_the_focus_survives_a_move_in_a_shadow_dom(lab):
    board = lab.play("nb.Stones(9), two_players=True")
    board.evaluate("""(root) => {
        const host = root.parentNode.appendChild(document.createElement("div"));
        host.attachShadow({ mode: "open" }).append(root);
    }""")
    lab.button("stone 1").focus()
    lab.keys("Enter", "Enter")
    lab.shows("Player 2: pick stone 3.")


def test_a_hint_shows_whole_moves_and_keeps_the_selection(lab):
    board = lab.play("nb.KAYLES.row(12)")
    lab.press("counter 3")
    board.get_by_label("Hints").check()
    lab.button("★ remove counters 6 and 7").hover()
    expect(board.locator(".nb-lit")).to_have_text(["6", "7"])
    expect(board.locator(".nb-star")).to_have_count(0)
    expect(lab.button("counter 3")).to_have_attribute("aria-pressed", "true")


def test_states_are_text_and_do_not_pile_up(lab):
    moves = "lambda state: [nb.Split('<b>', '<b>', '<u>')] if state == '<i>' else []"
    board = lab.play(f"nb.ruleset({moves})('<i>')")
    lab.press("state '<i>'")
    lab.keys("Escape")
    expect(board.locator(".nb-menu")).to_have_count(0)
    lab.press("state '<i>'", "move from '<i>' to '<b>', '<b>' and '<u>'")
    lab.shows("3 states with no move left")
    expect(board.locator("b, i, u, .nb-state")).to_have_count(0)


def test_picking_cells_narrows_the_moves_and_shows_the_result(lab):
    lab.run(CHOMP, cell=1)
    board = lab.play("chomp((4, 4, 4)), two_players=True")
    solid = board.locator('[data-mark="solid"]')
    lab.press("d2")
    expect(board.locator(".nb-menu button").first).to_have_text("remove d2 and d3")
    expect(solid).to_have_count(10)
    lab.keys("ArrowLeft", "ArrowDown", "Space")
    expect(solid).to_have_count(8)
    lab.shows("No move has been made.")
    lab.keys("Enter")
    lab.shows("Player 1: remove c2, d2, c3 and d3.")


def test_what_is_done_while_the_kernel_is_busy_is_not_lost(lab):
    board = lab.play("nb.Stones(9), two_players=True")
    gate = lab.path.with_name("gate")
    lab.run("import os, time\nwhile not os.path.exists('gate'): time.sleep(0.02)", 1, wait=False)
    lab.page.get_by_text("| Busy").wait_for()
    lab.button("stone 1").click()
    board.get_by_label("Hints").check()
    lab.button("stone 8").click()
    lab.shows("Waiting for the kernel.")
    gate.touch()
    lab.shows("so it was not played.")
    expect(board.locator(".nb-stone")).to_have_count(7)
    expect(board.get_by_label("Hints")).to_be_checked()
    lab.shows("Winning moves:")


def test_without_its_kernel(open_notebook, browser):
    notebook = open_notebook("saved")
    notebook.play("nb.Stones(9)")
    notebook.script("await panel.sessionContext.restartKernel()")
    notebook.shows("Not connected.")
    expect(notebook.button("stone 1")).to_be_disabled()

    notebook.play("nb.Stones(9), two_players=True")
    notebook.press("stone 1")
    notebook.keys("Control+s")
    wait_until_saved(notebook, "gone=[1, 2]")
    notebook.script("await panel.sessionContext.shutdown()")
    notebook.shows("Not connected.")
    notebook.page.reload()

    saved = nbformat.read(notebook.path, as_version=4)
    exported = browser.new_context(offline=True).new_page()
    exported.set_content(nbconvert.HTMLExporter().from_notebook_node(saved)[0])
    for page in (notebook.page, exported):
        expect(page.get_by_text("Run this cell to play.")).to_be_visible()
        expect(page.get_by_alt_text("Stones(9, gone=[1, 2])")).to_be_visible()
