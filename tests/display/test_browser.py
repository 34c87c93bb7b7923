"""Whole games in a real JupyterLab on loopback, in Chromium."""

import json
import os
import shutil
import subprocess
import sys
import time

import nbformat
import nimbers as nb
import pytest
from playwright.sync_api import expect, sync_playwright

CELLS = [
    "import nimbers as nb\nboard = nb.play(nb.Stones(9))\nboard",
    "nb.play((nb.KAYLES.row(4) + nb.NIM(2) + nb.Word('ba')).misere(), two_players=True)",
    "nb.play(nb.ruleset(lambda state: ['<b>end</b>'] * (state == '<i>'))('<i>'))",
    "print('moves:', len(board.history), 'over:', board.position.is_over)",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def chromium():
    if found := shutil.which("chromium"):
        return found
    report = pytest.fail if os.environ.get("NIMBERS_REQUIRE_BROWSER") else pytest.skip
    report("chromium is not on PATH")


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    """The address of a notebook of `CELLS`."""
    home = tmp_path_factory.mktemp("jupyter")
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), home / "game.ipynb")
    settings = home / "lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    flags = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    folders = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", *flags]
    with subprocess.Popen(command, cwd=home, env=os.environ | folders) as process:
        try:
            while not list(home.glob("jpserver-*-open.html")):
                assert process.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            details = json.loads(next(home.glob("jpserver-*.json")).read_text())
            yield details["url"], details["token"]
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def page(chromium, server):
    """The notebook, with its cells run. Nothing may be loaded from elsewhere."""
    url, token = server
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": 1300, "height": 1500})
        page.set_default_timeout(60_000)
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"{url}lab/tree/game.ipynb?token={token}")
        page.get_by_text("| Idle").wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
        expect(page.locator(".nb-board")).to_have_count(3)
        yield page
        browser.close()
    assert [other for other in requests if not other.startswith((url, "blob:", "data:"))] == []


def press(board, name):
    board.get_by_role("button", name=name, exact=True).click()
    expect(board).to_have_attribute("aria-busy", "false")


def test_a_whole_game_by_clicking(page):
    board, position = page.locator(".nb-board").nth(0), nb.Stones(9)
    moves = 0
    while not position.is_over:
        move = position.best_move()
        press(board, f"stone {move.cells[0]}")
        position, moves = move.result, moves + 1
        if reply := position.best_move():
            expect(board).to_contain_text(f"The computer: {reply}.")
            position, moves = reply.result, moves + 1
    expect(board).to_contain_text("You win!")

    page.locator(".jp-Cell .cm-content").nth(3).click()
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-OutputArea").nth(3)).to_contain_text(f"moves: {moves} over: True")
    press(board, "Undo")
    expect(board).to_contain_text("Your move.")
    press(board, "Restart")
    expect(board.locator(".nb-stone")).to_have_count(9)


def test_a_misere_sum_from_the_keyboard(page):
    board = page.locator(".nb-board").nth(1)

    def keys(*names):
        for name in names:
            page.keyboard.press(name)
            expect(board).to_have_attribute("aria-busy", "false")

    board.get_by_role("button", name="counter 1").focus()
    keys("Space", "ArrowRight", "Space", "Tab", "Tab", "Tab", "Enter")
    expect(board).to_contain_text("Player 1: in part 0, remove counters 1 and 2.")
    keys("Space", "ArrowRight", "Space", "ArrowRight", "Enter")
    keys("Enter", "ArrowRight", "Enter")
    expect(board).to_contain_text("take the whole heap of 2")
    keys("Enter")
    expect(board).to_contain_text("Player 1 wins!")


def test_a_users_states_are_shown_as_text(page):
    board = page.locator(".nb-board").nth(2)
    press(board, "state '<i>'")
    board.get_by_label("Hints").check()
    press(board, "★ move from '<i>' to '<b>end</b>'")
    expect(board).to_contain_text("You win!")
    expect(board.locator("b, i")).to_have_count(0)
