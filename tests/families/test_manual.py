"""Every function on integers in the manual and the lessons can be read."""

import ast
import doctest
import json
import re
from pathlib import Path

import nimbers as nb
import pytest
from nimbers._games.user.native import Native
from random_functions import defined

ROOT = Path(__file__).parents[2]
IMPORTS = "from itertools import product\nfrom math import isqrt\n"


def snippets():
    lessons = Path(nb.__file__).with_name("_lessons")
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *lessons.glob("answers/*.md")]:
        text = page.read_text("utf-8")
        examples = doctest.DocTestParser().get_examples(text)
        yield from (example.source for example in examples)
        yield from (
            code for code in re.findall(r"```python\n(.*?)```", text, re.S) if ">>>" not in code
        )
    for lesson in lessons.glob("*.ipynb"):
        cells = json.loads(lesson.read_text("utf-8"))["cells"]
        yield from ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")


def functions():
    for node in (n for code in snippets() if "ruleset" in code for n in ast.walk(ast.parse(code))):
        if isinstance(node, ast.FunctionDef) and "ruleset" in str(
            list(map(ast.unparse, node.decorator_list))
        ):
            node.name, node.decorator_list = "moves", []
            yield ast.unparse(node)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("ruleset"):
            yield from (f"moves = {ast.unparse(f)}" for f in node.args if isinstance(f, ast.Lambda))


FUNCTIONS = sorted(set(functions()))


def test_the_functions_were_found():
    assert len(FUNCTIONS) > 15


@pytest.mark.parametrize("source", FUNCTIONS, ids=range(len(FUNCTIONS)))
def test_it_is_read_unless_it_shows_a_refusal(source):
    native = Native(defined(IMPORTS + source)["moves"], None, "moves")
    is_read = any(native.solver(length) for length in (0, 2, 3))
    assert is_read == ("while" not in source), native.refusals
