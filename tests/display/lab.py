"""A real JupyterLab on loopback, and notebooks in it that Chromium has opened."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.news_url=None",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
    # As in older versions, a click has to wait while the kernel is busy.
    "@jupyterlab/apputils-extension/kernels-settings": {"commsOverSubshells": "disabled"},
}


@contextlib.contextmanager
def chromium(*flags):
    program = shutil.which("chromium")
    if program is None:
        report = pytest.fail if os.environ.get("NIMBERS_REQUIRE_BROWSER") else pytest.skip
        report("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, *flags])


@contextlib.contextmanager
def jupyter_lab(home):
    """Gives the server's address and token."""
    for name, settings in SETTINGS.items():
        file = home / f"lab/user-settings/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    folders = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [sys.executable, "-m", "jupyterlab", *FLAGS]
    with subprocess.Popen(command, cwd=home, env=os.environ | folders) as process:
        try:
            while not list(home.glob("jpserver-*-open.html")):
                assert process.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            details = json.loads(next(home.glob("jpserver-*.json")).read_text())
            yield details["url"], details["token"]
        finally:
            process.terminate()
            # Now and then a worker thread keeps the server alive after it has stopped its kernels.
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()


class Notebook:
    """A notebook of two cells, in a window of 1024 × 768."""

    def __init__(self, browser, server, path):
        self.path, (self.url, token) = path, server
        cells = [nbformat.v4.new_code_cell(), nbformat.v4.new_code_cell()]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        self.page = browser.new_page(viewport={"width": 1024, "height": 768})
        self.page.set_default_timeout(30_000)
        self.requests = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(f"{self.url}lab/workspaces/{path.stem}/tree/{path.name}?token={token}")
        self.page.get_by_text("| Idle").wait_for(timeout=90_000)
        self.board = self.page.locator(".nb-board")

    def script(self, body, argument=None):
        """Runs JavaScript that has the notebook's `panel`, the `commands` and the `argument`."""
        names = "const panel = jupyterapp.shell.currentWidget, commands = jupyterapp.commands;"
        return self.page.evaluate(f"async (argument) => {{ {names} {body} }}", argument)

    def run(self, source, cell=0, wait=True):
        self.script(
            f"""panel.content.activeCellIndex = {cell};
            panel.content.activeCell.model.sharedModel.setSource(argument);
            {"await" if wait else ""} commands.execute("notebook:run-cell");""",
            source,
        )
        return self.page.locator(".jp-OutputArea").nth(cell)

    def play(self, arguments):
        self.run(f"import nimbers as nb; board = nb.play({arguments}); board")
        expect(self.board).to_have_count(1)
        return self.board

    def settle(self):
        expect(self.board).to_have_attribute("aria-busy", "false")

    def button(self, name):
        return self.board.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.settle()

    def keys(self, *names):
        for name in names:
            self.page.keyboard.press(name)
            self.settle()

    def shows(self, text):
        expect(self.board).to_contain_text(text)
