"""Turning coins in a real JupyterLab."""

from lab import Notebook, chromium, jupyter_lab

RULER = "nb.Coins(lambda n: (range(first, n) for first in range(1, n + 1)))"


def test_turning_coins(tmp_path):
    with chromium() as browser, jupyter_lab(tmp_path) as server:
        lab = Notebook(browser, server, tmp_path / "coins.ipynb")
        lab.play(f"(r := {RULER}).row('THTTH') + (r * r)((2, 2), (100, 100)), two_players=True")
        lab.press("coin 3: tail", "coin 5: head")
        lab.keys("Enter")
        lab.shows("does not allow turning just coins 3 and 5")
        lab.press("coin 4: tail")
        lab.keys("Enter")
        lab.shows("in part 0, turn coins 3 to 5")

        lab.press("coin 2, 1: tail")
        lab.keys("ArrowRight", "Space", "Enter")
        lab.shows("in part 1, turn the coins in row 2, columns 1 and 2")

        lab.board.get_by_label("Or turn rows").fill("50-100")
        lab.board.get_by_label("and columns").fill("100")
        lab.keys("Enter")
        lab.shows("turn the coins in rows 50 to 100, column 100")
        lab.button("coin 99, 100: head").wait_for()
