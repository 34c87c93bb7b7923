"""The package as a whole: its stub and its public names."""

import ast
import importlib.metadata
import inspect
import re
import subprocess
import sys
from pathlib import Path

import nimbers as nb
import pytest
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell

DOCS = Path(__file__).parent.parent / "docs"


def test_the_stub_matches_the_core(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "nimbers._core"],
        capture_output=True,
        text=True,
        cwd=tmp_path,
    )
    assert done.returncode == 0, done.stdout


def test_every_public_name_is_in_the_reference():
    pages = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("reference/*.md"))
    documented = re.findall(r"^\.\. auto\w+:: nimbers\.([A-Za-z]\w*)", pages, re.MULTILINE)
    assert sorted(documented) == sorted(nb.__all__)


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_every_link_in_the_manual_leads_somewhere():
    broken = []
    for page in [DOCS.parent / "README.md", *DOCS.rglob("*.md")]:
        prose = re.sub(r"`.*?`", "", prose_of(page), flags=re.DOTALL)
        for name, anchor in re.findall(r'\]\((?!https:)([^)# ]*)#?([^) ]*)(?: ".*?")?\)', prose):
            target = page.parent / (name or page.name)
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.relative_to(DOCS.parent)}: {name}#{anchor}")
    assert not broken, "\n".join(broken)


def test_the_description_for_a_package_index_has_no_links():
    description = importlib.metadata.metadata("nimbers").json["description"]
    assert ("udin_ucok" in description, "](" in description) == (True, False)


def test_the_source_of_every_public_name_can_be_shown():
    for name in set(nb.__all__) - {"CycleError", "LimitError", "Split", "reference"}:
        thing = getattr(nb, name)
        thing = type(thing) if isinstance(thing, nb.Ruleset) else thing
        assert re.search(rf"(def|class) {thing.__name__}\b", inspect.getsource(thing))


POSITION = """best_move explain genus is_over is_winning mark misere outcome move_to moves parts
    play remoteness svg tree value winning_moves"""


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("nb.Stones(5).", POSITION),
        ("nb.NIM(5).", f"{POSITION} heaps"),
        ("nb.ruleset(range).", "check count_lost lost pattern period plot quotient table"),
        ("nb.KAYLES.", "check code count_lost lost pattern period plot quotient row table"),
        ("nb.KAYLES.period().", "exceptions length limit preperiod proven saltus start svg value"),
        (
            "nb.guess_period('WLWL').",
            "exceptions length limit preperiod proven saltus start svg value",
        ),
    ],
)
@pytest.mark.filterwarnings("ignore")
def test_tab_completion_offers_the_public_members_and_no_others(text, members, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell(user_ns={"nb": nb})
    with provisionalcompleter():
        found = {item.text.lstrip(".") for item in shell.Completer.completions(text, len(text))}
    assert {name for name in found if name[0] != "_"} == set(members.split())


def test_mypy_follows_sums_and_moves(tmp_path):
    (tmp_path / "script.py").write_text("""
import nimbers as nb

def value_of(position: nb.Position, rules: nb.Ruleset, move: nb.Move) -> int:
    return (position + rules(2) + move.result).value

total = sum([nb.NIM(1), nb.Stones(3)])
assert total != 0
total.value + sum([nb.NIM(1), nb.Stones(3)], nb.NIM()).value
for move in nb.NIM(3, 5).winning_moves():
    move.result.heaps
    value_of(move.result, nb.KAYLES, move)
nb.NIM(3).misere().moves()[0].result.heaps
nb.Stones(3).moves()[0].result.heaps  # type: ignore[attr-defined]
""")
    command = [sys.executable, "-m", "mypy", "--strict", "script.py"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_no_module_touches_a_private_member_of_another():
    for path in Path(nb.__file__).parent.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        members = [node for node in nodes if isinstance(node, ast.Attribute)]
        used = {node.attr for node in members if re.fullmatch("_[a-z].*[^_]", node.attr)}
        own = {node.attr for node in members if isinstance(node.ctx, ast.Store)}
        own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        own |= {getattr(getattr(node, "target", None), "id", "") for node in nodes}
        assert used - own - {"_replace", "_asdict", "_getframe"} == set(), path
