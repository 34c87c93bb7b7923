"""One played game in Notebook 7, one in Firefox, and what Colab is sent."""

import pytest
from lab import KERNEL_IS_IDLE, NOTEBOOK_7, program
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def test_a_game_in_notebook_7(open_notebook):
    with open_notebook("seven", route=NOTEBOOK_7) as lab:
        assert lab.script("return jupyterapp.name;") == "Jupyter Notebook"
        lab.play("nb.NIM(2, 3)")
        expect(lab.page.get_by_text("Run this cell to play.")).to_be_hidden()
        lab.move("take 1 from 3")
        lab.shows("The computer: take")
        lab.keys("x", "m")
        lab.board.get_by_label("Hints").check()
        while "You win!" not in lab.board.inner_text():
            lab.board.locator(".nb-hint button").first.click()
            lab.settle()
        lab.shows("You made the last move.")


COLAB = """
import sys, types
sys.modules["google.colab.output"] = types.SimpleNamespace(
    enable_custom_widget_manager=lambda: None,
    _widgets=types.SimpleNamespace(_installed_url="manager.js"),
)
"""


def test_the_output_has_the_metadata_that_colab_needs(lab):
    try:
        lab.play("nb.Stones(3)", COLAB)
        outputs = lab.script("return panel.content.widgets[0].model.outputs.toJSON();")
    finally:
        lab.run("del sys.modules['google.colab.output']", cell=1)
    metadata = outputs[-1]["metadata"]["application/vnd.jupyter.widget-view+json"]
    assert metadata == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


@pytest.fixture
def firefox():
    """Selenium drives it, since Playwright needs a Firefox of its own making."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(1024, 900)
        yield driver


def test_a_game_in_firefox(firefox, server):
    def find(selector):
        return wait.until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))

    def shows(text):
        wait.until(lambda _: text in find(".nb-board[aria-busy=false]").text, f"no {text!r}")

    wait = WebDriverWait(firefox, 90, poll_frequency=0.1)
    source = "import nimbers as nb; nb.play(nb.Stones(7), two_players=True)"
    firefox.get(server.new_notebook("firefox", [new_code_cell(source)]))
    wait.until(lambda _: firefox.execute_script(KERNEL_IS_IDLE))
    firefox.execute_script("jupyterapp.commands.execute('notebook:run-all-cells');")
    shows("Player 1 to move.")
    assert not find(".nb-still").is_displayed()

    ActionChains(firefox).click(find('[aria-label="stone 1"]')).perform()
    shows("Play: pick stone 1")
    find(".nb-play").click()
    shows("Player 1: pick stone 1.")
    ActionChains(firefox).send_keys("x", "m", Keys.ARROW_RIGHT, " ", Keys.ENTER).perform()
    shows("Player 2: pick stone 4.")
    ActionChains(firefox).double_click(find('[aria-label="stone 7"]')).perform()
    shows("Player 1 wins!")
