"""The site that scripts/site makes, in Chromium with no network. scripts/test-site runs this."""

import ast
import contextlib
import doctest
import functools
import hashlib
import http.server
import io
import json
import os
import re
import shutil
import subprocess
import threading
import zipfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup
from lab import Notebook, chromium
from playwright.sync_api import expect

SITE = os.environ.get("NIMBERS_SITE")
REPOSITORY = Path(__file__).parents[2]
COURSE = Path("python", "nimbers", "_lessons")
LESSONS = sorted((REPOSITORY / COURSE).glob("*.ipynb"))
SUB_PATH = "/a/course/"
LOCK = "static/pyodide/pyodide-lock.json"
NO_NETWORK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
DESKTOP = {"viewport": {"width": 1024, "height": 768}}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NO_PLOT = "No plot: Matplotlib could not be fetched from the internet."
RUN_ALL = """
    await commands.execute("notebook:run-all-cells");
    return panel.content.model.toJSON().cells;
"""
SET_CELLS = """
    const model = panel.content.model.sharedModel, before = model.cells.length;
    model.insertCells(before, argument.map((source) => ({cell_type: "code", source})));
    model.deleteCellRange(0, before);
"""
STORED_TEXT = """async (name) => {
    const file = await jupyterapp.serviceManager.contents.get(name, {content: true});
    return JSON.stringify(file.content);
}"""
# Each save is written at once, but ends only when the test calls `endSaves`.
HOLD_SAVES = """
    const contents = jupyterapp.serviceManager.contents, save = contents.save.bind(contents);
    const ended = new Promise((resolve) => { window.endSaves = resolve; });
    contents.save = (...given) => save(...given).then((file) => ended.then(() => file));
"""
COPY_ALL = """() => {
    const copied = [];
    addEventListener("copy", ({target}) => copied.push(target.value));
    const buttons = [...document.querySelectorAll("button.copybtn")];
    return buttons.map((button) => {
        button.click();
        return [button.parentNode.querySelector("pre").textContent, copied.pop()];
    });
}"""

pytestmark = pytest.mark.skipif(not SITE, reason="NIMBERS_SITE names no built site")


class PlainHost(http.server.SimpleHTTPRequestHandler):
    """It serves the site under a sub-path, with no special headers, and with few known types."""

    def guess_type(self, path):
        is_unknown = path.endswith((".mjs", ".wasm"))
        return "application/octet-stream" if is_unknown else super().guess_type(path)

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        name = path.removeprefix(SUB_PATH) if inside else "/nothing"
        return str(self.server.replaced.get(name) or super().translate_path(name))

    def log_message(self, *_):
        pass


class Lesson(Notebook):
    """A lesson that is running in a page."""

    def __init__(self, page):
        super().__init__(page, None)
        self.wait_for_kernel()

    def run_all(self, *sources):
        """Puts these cells in place of the lesson's own, and gives them once they have run."""
        self.script(SET_CELLS, sources)
        return self.script(RUN_ALL)


@pytest.fixture(scope="module")
def browser():
    with chromium(*NO_NETWORK) as browser:
        yield browser


@pytest.fixture(scope="module")
def host():
    """A test may put files of its own in `replaced`."""
    handler = functools.partial(PlainHost, directory=SITE)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.replaced, server.url = {}, f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.shutdown()


@contextlib.contextmanager
def visitor(browser, host):
    """Opens an address of the site in a new browser, which may ask no host but that of plots."""
    requests = []

    def visit(address="", device=DESKTOP):
        context = contexts.enter_context(browser.new_context(**device))
        context.set_default_timeout(120_000)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.goto(host.url + address)
        return page

    with contextlib.ExitStack() as contexts:
        yield visit
    plots = packages()["packages"]["matplotlib"]["file_name"].rpartition("/")[0]
    allowed = (host.url.removesuffix(SUB_PATH), "blob:", "data:", plots)
    assert [asked for asked in requests if not asked.startswith(allowed)] == []


@pytest.fixture
def visit(browser, host):
    with visitor(browser, host) as visit:
        yield visit


@pytest.fixture(scope="module")
def notebook(browser, host):
    """The lessons share one kernel, since starting it takes longer than running one of them."""
    with visitor(browser, host) as visit:
        yield Lesson(visit(running(LESSONS[0])))


def running(path):
    return f"notebooks/index.html?path={path.name}"


def packages():
    return json.loads(Path(SITE, LOCK).read_text(encoding="utf-8"))


def cells_of(path):
    return json.loads(path.read_text(encoding="utf-8"))["cells"]


@functools.cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def results(cell):
    """The words that a cell gives, prints and raises. A progress bar leaves only spaces."""
    text = ""
    for output in cell["outputs"]:
        if output["output_type"] == "execute_result":
            text += "".join(output["data"].get("text/plain", ""))
        elif output["output_type"] == "error":
            text += "\n".join(output["traceback"])
        else:
            text += "".join(output.get("text", "")).rpartition("\r")[2]
    # NumPy leaves out the type that is the default, and with 32 bits that is another one.
    return " ".join(re.sub(r",\s+dtype=int(32|64)", "", text).split())


def raised(cell):
    return any(output["output_type"] == "error" for output in cell["outputs"])


def wait_until_stored(page, name, words):
    for _ in range(480):
        if words in page.evaluate(STORED_TEXT, name):
            return
        page.wait_for_timeout(250)
    pytest.fail(f"{words!r} was not saved")


def type_in_first_cell(page, words):
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.type(words)


def test_each_link_and_file_of_the_manual_is_on_the_site():
    site = Path(SITE).resolve()
    folders = ("guide", "reference", "methods", "contributing", "lessons")
    pages = [*site.glob("*.html"), *(p for name in folders for p in (site / name).rglob("*.html"))]
    assert len(pages) > len(LESSONS)
    addresses = {
        (page.parent, tag.name, tag.get("href") or tag["src"])
        for page in pages
        for tag in parsed(page).select("a[href], link[href], script[src], img[src]")
    }
    for folder, tag, address in addresses:
        url = urlsplit(address)
        if url.netloc:
            assert tag == "a", address
        elif url.path and url.scheme != "data":
            target = (folder / unquote(url.path)).resolve()
            assert target.is_relative_to(site), address
            assert target.is_file(), address


def test_each_lesson_has_a_page_with_its_pictures_and_a_link_that_runs_it():
    for path in LESSONS:
        page = parsed(Path(SITE, "lessons", f"{path.stem}.html"))
        assert page.select_one("a.run")["href"] == f"../{running(path)}"
        stored = [out.get("data", {}) for cell in cells_of(path) for out in cell.get("outputs", [])]
        pictures = [data for data in stored if any(kind.startswith("image/") for kind in data)]
        assert len(page.select(".cell_output img, .cell_output svg")) >= len(pictures)


def test_the_answers_have_pages_of_their_own_that_search_does_not_quote():
    index = Path(SITE, "searchindex.js").read_text(encoding="utf-8")
    for path in (REPOSITORY / COURSE / "answers").glob("[0-9]*.md"):
        title = parsed(Path(SITE, "lessons", "answers", f"{path.stem}.html")).h1.text
        assert title.startswith("Answers to lesson")
        assert title.rstrip("¶") not in index
    assert not Path(SITE, "files", "answers").exists()


def test_the_list_of_lessons_and_each_lesson_link_to_its_answers():
    index = parsed(Path(SITE, "lessons", "index.html")).article
    for path, row in zip(LESSONS, index.select("tbody tr"), strict=True):
        page = parsed(Path(SITE, "lessons", f"{path.stem}.html"))
        for part in (row, page.select_one("#exercises")):
            assert part.select(f"a[href='answers/{path.stem}.html']"), path.name
    for text in (index.text, Path(SITE, "files", "README.md").read_text(encoding="utf-8")):
        assert "Shift+Enter" in text
        assert "nimbers lessons" not in text
        assert "teacher" not in text


def test_the_manual_builds_without_the_answers(tmp_path):
    for name in ("docs", COURSE):
        ignore = shutil.ignore_patterns("answers")
        shutil.copytree(REPOSITORY / name, tmp_path / name, ignore=ignore)
    for path in {*REPOSITORY.iterdir(), *(REPOSITORY / COURSE.parent).iterdir()}:
        if not (copy := tmp_path / path.relative_to(REPOSITORY)).exists():
            copy.symlink_to(path)
    command = ["sphinx-build", "--quiet", "--fail-on-warning", "docs", "manual"]
    environment = os.environ | {"PYTHONPATH": str(REPOSITORY / "python")}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    pages = {path.stem for path in (tmp_path / "manual" / "lessons").iterdir()}
    assert pages == {"index", *(path.stem for path in LESSONS)}
    for page in (tmp_path / "manual" / "lessons").iterdir():
        assert "Answers to these" not in parsed(page).text
    assert "(answers)" not in parsed(tmp_path / "manual" / "lessons" / "index.html").text


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = subprocess.run([REPOSITORY / "scripts/site", tmp_path], capture_output=True, text=True)
    assert done.returncode == 2
    assert "is in use" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_the_front_page_shows_the_functions_and_a_picture_and_searches(visit):
    page = visit()
    for name in ("udin_ucok", "sg_table", "word_game"):
        expect(page.locator("article pre")).to_contain_text(name)
    assert page.locator("article img").evaluate("picture => picture.naturalWidth") > 0
    page.get_by_placeholder("Search").fill("hackenbush")
    page.keyboard.press("Enter")
    for folder in ("guide", "reference", "lessons"):
        expect(page.locator(f"#search-results a[href^='{folder}/']").first).to_be_visible()


def test_an_example_is_copied_as_code_by_its_button_or_by_hand(visit):
    page = visit()
    page.context.grant_permissions(["clipboard-read"])
    example = page.locator("article pre")
    code = [
        part.source.strip() for part in doctest.DocTestParser().get_examples(example.inner_text())
    ]
    example.hover()
    page.locator("button.copybtn").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert [line for line in copied.splitlines() if line] == code
    example.select_text()
    page.keyboard.press("Control+C")
    by_hand = page.evaluate("navigator.clipboard.readText()")
    assert [line for line in by_hand.splitlines() if line] == code


def test_the_button_of_every_example_copies_just_its_code(visit, host):
    page, examples = visit(), 0
    for folder in ("guide", "reference", "methods", "lessons"):
        for path in Path(SITE, folder).glob("*.html"):
            if "&gt;&gt;&gt;" not in path.read_text(encoding="utf-8"):
                continue
            page.goto(f"{host.url}{folder}/{path.name}")
            page.locator("button.copybtn").first.wait_for(state="attached")
            for shown, copied in page.evaluate(COPY_ALL):
                code = "".join(part.source for part in doctest.DocTestParser().get_examples(shown))
                if code:
                    assert ast.dump(ast.parse(copied)) == ast.dump(ast.parse(code)), shown
                    examples += 1
    assert examples > 100


@pytest.mark.parametrize("address", ["", "lessons/05-udin-and-ucok.html"])
def test_a_period_is_whole_on_a_laptop_and_scrolls_at_full_size_on_a_phone(visit, address):
    measure = """picture => {
        let frame = picture;
        while (frame !== document.body && getComputedStyle(frame).overflowX !== "auto") {
            frame = frame.parentElement;
        }
        return [picture.width / picture.naturalWidth, frame.scrollWidth - frame.clientWidth];
    }"""
    period = "article img[alt*='34']"
    scale, hidden = visit(address, LAPTOP).locator(period).last.evaluate(measure)
    assert scale > 0.8
    assert hidden == 0
    phone = visit(address, PHONE)
    scale, hidden = phone.locator(period).last.evaluate(measure)
    assert scale == 1
    assert hidden > 0
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_on_a_phone_one_tap_opens_a_lesson_to_play_and_its_links_lead_on(visit):
    page = visit(device=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("link", name="Run lesson 1").tap()
    lesson = Lesson(page)
    expect(page.get_by_role("note")).to_contain_text("only in this browser")
    expect(page.get_by_text("Run this cell to play.").first).to_be_visible()
    expect(page.get_by_text("Loading widget...").filter(visible=True)).to_have_count(0)
    editor = page.locator(".jp-CodeCell .cm-content").first
    assert editor.bounding_box()["width"] > 300
    editor.tap()
    page.locator(
        ".jp-NotebookPanel-toolbar [data-command='notebook:run-cell-and-select-next']"
    ).tap()
    expect(lesson.board).to_be_visible(timeout=120_000)
    while "You win!" not in lesson.board.inner_text():
        counters = lesson.cells("take").count()
        lesson.move(f"take {counters % 3} from {counters}")
    lesson.shows("You made the last move.")

    page.get_by_role("menuitem", name="File").tap()
    with page.expect_download() as download:
        page.locator(".lm-Menu").get_by_text("Download", exact=True).tap()
    assert download.value.suggested_filename == LESSONS[0].name

    page.goto(page.url.replace(LESSONS[0].name, linking := lesson_with_a_link()))
    link = page.locator(".jp-MarkdownCell a[href*='.ipynb']").first
    with page.expect_popup() as opened:
        link.tap()
    expect(opened.value.locator(".jp-MarkdownCell h1")).to_contain_text(re.compile(r"^\d+\. "))
    assert linking not in opened.value.url
    assert opened.value.locator(".jp-Notebook").bounding_box()["width"] > 360


def lesson_with_a_link():
    return next(path.name for path in LESSONS if ".ipynb)" in "".join(cells_of(path)[0]["source"]))


def test_an_edit_is_saved_by_itself_until_the_student_renames_the_lesson(visit, host):
    page = visit(running(LESSONS[0]), PHONE)
    editor = page.locator(".jp-CodeCell .cm-content", has_text="import").first
    editor.tap()
    page.keyboard.type("# my own words")
    wait_until_stored(page, LESSONS[0].name, "# my own words")
    page.reload()
    expect(editor).to_contain_text("# my own words")
    # This is the address that a lesson had on the site of version 0.2.
    page.goto(f"{host.url}lab/index.html?path={LESSONS[0].name}")
    expect(editor).to_contain_text("# my own words")
    expect(page.get_by_role("note")).to_contain_text("only in this browser")

    page.goto(host.url + running(LESSONS[0]))
    editor.wait_for()
    page.get_by_role("menuitem", name="File").tap()
    page.locator(".lm-Menu").get_by_text("Rename…", exact=True).tap()
    page.locator(".jp-Dialog input").fill("mine.ipynb")
    page.locator(".jp-Dialog .jp-mod-accept").tap()
    page.wait_for_url(re.compile("mine.ipynb"), timeout=30_000)
    page.goto(host.url + running(LESSONS[0]))
    assert "# my own words" not in editor.inner_text()


def test_a_slow_save_neither_overlaps_the_next_nor_delays_it(visit):
    page = visit(running(LESSONS[0]))
    lesson = Lesson(page)
    lesson.script(HOLD_SAVES)
    # One key, since a save in the middle of a word would be the one that is held.
    type_in_first_cell(page, "~")
    wait_until_stored(page, LESSONS[0].name, "~")
    page.keyboard.type(" second")
    page.keyboard.press("Control+S")
    page.wait_for_timeout(4000)
    expect(page.locator(".jp-Dialog")).to_have_count(0)
    page.evaluate("endSaves()")
    wait_until_stored(page, LESSONS[0].name, "~ second")
    page.keyboard.type(" third")
    wait_until_stored(page, LESSONS[0].name, "~ second third")
    expect(page.locator(".jp-Dialog")).to_have_count(0)


def test_only_an_edit_hides_a_corrected_lesson_and_saving_goes_on_after_a_dialog(
    visit, host, tmp_path, monkeypatch
):
    name = LESSONS[0].name
    page = visit(running(LESSONS[0]))
    lesson = Lesson(page)
    page.wait_for_function("jupyterapp.shell.currentWidget.model.getMetadata('language_info')")
    page.mouse.wheel(0, 2000)
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    corrected = Path(SITE, "files", name).read_text(encoding="utf-8")
    (tmp_path / name).write_text(corrected.replace("# 1. ", "# 1. Corrected "), encoding="utf-8")
    monkeypatch.setitem(host.replaced, f"files/{name}", tmp_path / name)
    page.reload()
    expect(page.locator(".jp-MarkdownCell h1")).to_contain_text("Corrected")

    # As another tab would.
    lesson.script(
        """const contents = jupyterapp.serviceManager.contents;
        await contents.save(argument, await contents.get(argument, {content: true}));""",
        name,
    )
    type_in_first_cell(page, "#")
    overwrite = page.locator(".jp-Dialog").get_by_role("button", name="Overwrite")
    overwrite.wait_for()
    page.wait_for_timeout(3000)
    overwrite.click()
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    type_in_first_cell(page, "# after the dialog")
    wait_until_stored(page, name, "# after the dialog")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_run_all_gives_each_stored_result_and_goes_on_past_plots(notebook, path):
    code = [cell for cell in cells_of(Path(SITE, "files", path.name)) if "outputs" in cell]
    sources = ["".join(cell["source"]) for cell in code]
    _, *cells = notebook.run_all("%reset -f", *sources)
    for source, stored, ran in zip(sources, code, cells, strict=True):
        assert ran["execution_count"], source
        assert not raised(ran), f"{source}\n{results(ran)}"
        if ".plot(" in source:
            assert NO_PLOT in results(ran), source
        elif "exercise" not in stored["metadata"].get("tags", []):
            assert results(ran) == results(stored), source
            if "nb.play(" in source:
                assert "widget-view" in json.dumps(ran["outputs"]), source


def stand_in_for_matplotlib():
    """A wheel whose axes only count their calls. Only Pyodide's host has the real one."""
    wheel = io.BytesIO()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("matplotlib/__init__.py", "")
        archive.writestr("matplotlib/ticker.py", "from unittest.mock import Mock as MaxNLocator")
        archive.writestr(
            "matplotlib/pyplot.py",
            "from unittest.mock import MagicMock\nsubplots = lambda **_: (None, MagicMock())",
        )
        metadata = "Metadata-Version: 2.1\nName: matplotlib\nVersion: 1\n"
        archive.writestr("matplotlib-1.dist-info/METADATA", metadata)
    return wheel.getvalue()


def test_a_plot_says_why_it_failed_and_works_once_its_host_answers(
    visit, host, tmp_path, monkeypatch
):
    lock, wheel, name = packages(), stand_in_for_matplotlib(), "matplotlib-1-py3-none-any.whl"
    assert lock["packages"]["matplotlib"]["file_name"].startswith("https://")
    digest = hashlib.sha256(wheel).hexdigest()
    lock["packages"]["matplotlib"].update(file_name=host.url + name, sha256=digest, depends=[])
    (tmp_path / "lock").write_text(json.dumps(lock))
    (tmp_path / "wheel").write_bytes(wheel)
    monkeypatch.setitem(host.replaced, LOCK, tmp_path / "lock")
    lesson = Lesson(visit(running(LESSONS[0])))

    plot = "import nimbers as nb\nnb.KAYLES.plot(20).scatter.call_count"
    cells = lesson.run_all(plot, "import matplotlib.pyplot as plt", "6 * 7", "import absent", "1")
    assert [results(cell).startswith(NO_PLOT) for cell in cells[:2]] == [True, True]
    assert results(cells[2]) == "42"
    assert raised(cells[3])
    assert not cells[4]["execution_count"]

    monkeypatch.setitem(host.replaced, name, tmp_path / "wheel")
    assert results(lesson.run_all(plot)[0]) == "2"

    # A plot that the kernel cannot foresee gives advice, which works.
    lesson.page.reload()
    lesson.wait_for_kernel()
    hidden = plot.replace("nb.KAYLES.plot", "getattr(nb.KAYLES, 'plot')")
    advice = lesson.run_all(hidden)[0]["outputs"][0]["evalue"].rpartition(": ")[2]
    assert results(lesson.run_all(advice, hidden)[1]) == "2"
