"""Pictures as files, and the recipe for a problem sheet."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import nimbers as nb
import pytest

RECIPES = (Path(__file__).parents[2] / "docs" / "recipes.md").read_text(encoding="utf-8")
SHEET = RECIPES.partition("## A problem sheet")[2]
SVG = "{http://www.w3.org/2000/svg}"


def block(language):
    return re.search(f"```{language}\n(.*?)```", SHEET, re.DOTALL)[1]


@pytest.mark.parametrize(
    "thing",
    [
        nb.NIM(3, 50) + nb.Stones(4) + nb.Word("bad"),
        nb.ruleset(range, picture=lambda n: "#" * n + "<style>")(3).misere(),
        nb.KAYLES.period(),
        nb.GRUNDYS_GAME.period(),
        nb.NIM(1, 2).tree(),
    ],
    ids=["sum", "grid", "period", "no period", "tree"],
)
def test_an_svg_has_its_colours_without_a_style_sheet(thing):
    light = dict(re.findall(r"\.(nb-[\w-]+)\{\w+:(#\w+)\}", thing._repr_svg_().split("@media")[0]))
    root = ElementTree.fromstring(thing.svg())
    assert root.tag == f"{SVG}svg"
    assert root.find(f"{SVG}style") is None
    painted = [(shape, name) for shape in root.iter() for name in shape.get("class", "").split()]
    assert len(painted) > 1
    for shape, name in painted:
        assert shape.get(name.split("-")[1]) == light[name]


@pytest.fixture
def sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sheet.py").write_text(block("python"), encoding="utf-8")
    runpy.run_path("sheet.py")
    return [Path(f"{name}.html").read_text(encoding="utf-8") for name in ("problems", "answers")]


def test_only_the_answer_sheet_has_the_answers(sheets):
    problems, answers = sheets
    assert problems.count("<svg") == answers.count("<li>") == 4
    assert "take 2 from the heap of 3" in answers
    assert "take 2" not in problems


@pytest.mark.skipif(
    not shutil.which("chromium") and not os.environ.get("NIMBERS_REQUIRE_BROWSER"),
    reason="needs chromium",
)
def test_the_sheets_print_to_pdf(sheets, tmp_path):
    # Chromium will not run as root, as in CI, with its sandbox on.
    flags = ["--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}"]
    for line in block("sh").splitlines():
        subprocess.run([*shlex.split(line), *flags], check=True, capture_output=True, timeout=120)
    for name in "problems", "answers":
        pdf = Path(f"{name}.pdf").read_bytes()
        assert pdf.startswith(b"%PDF")
        assert f"/Title ({name})".encode() in pdf
