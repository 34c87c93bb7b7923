"""The lessons run, their stored outputs are current, and only right answers pass their checks."""

import ast
import re
from itertools import pairwise
from pathlib import Path

import nbclient
import nbformat
import pytest

FOLDER = Path(__file__).parent.parent / "python" / "nimbers" / "_lessons"
LESSONS = sorted(FOLDER.glob("*.ipynb"))
WIDEST_LINE = 62  # What JupyterLab shows of a cell in a window of 1024 pixels.
CHECK = "\n# Check\n"

# For each check, answers that are wrong. For a function, they are what it returns.
WRONG = {
    "1.1": ["99"],
    "1.2": ["0, 4, 7, 8, 11, 14"],
    "1.3": ["4"],
    "1.4": ["n % 3 == 0 and n > 0"],
    "2.1": ["[13, 21, 25]"],
    "2.2": ["29"],
    "2.3": ["[[1, 6, 7], [5, 2, 7]]"],
    "2.4": ["n % 4 == 0"],
    "2.5": ["[3, 8, 11]"],
    "3.1": ["[0, 1, 0, 1, 2, 3, 2, 3]"],
    "3.2": ["('a', 'b')", "('e', 'a')"],
    "3.3": ["{'a': list('bcdefghijk')}"],
    "3.4": ["'DDNPP'"],
    "4.1": ["5"],
    "4.2": ["[18, 13, 2]"],
    "4.3": ["15", "4"],
    "4.4": ["None", "(0, 0)"],
    "5.1": ["[8, 90]"],
    "5.2": ["[3, 7]"],
    "5.3": ["15, 16, 30, 49, 50, 64, 83, 84, 98", "0, 14, 34"],
    "5.4": ["nb.sg_table(limit)"],
    "6.1": ["'cbad'"],
    "6.2": ["n % 2 == 1"],
    "6.3": ["'badc', 'cdab'"],
    "7.1": ["n in (0, 1, 3, 7, 15)", "n & (n + 1) == 0 and n < 10**12"],
    "7.2": ["[(x, state[1]) for x in range(state[0])]"],
    "7.3": ["[(state[0] - k, k) for k in range(1, min(state) + 1)]"],
    "7.4": ["'PNPNP'"],
    "8.1": ["(1, 1, 3, 1, 4)"],
    "8.2": ["[(1, 6, 1, 2)]"],
    "8.3": ["(3, 4, 8, 9, 12)"],
    "8.4": [
        "(sum(coins[:1]) - sum(coins[2:3])) % 3 == 0",
        "sum(coins[::4]) % 3 == sum(coins[2::4]) % 3",
    ],
    "9.1": ["(14, 19)"],
    "9.2": ["161"],
    "9.3": ["(x, y) == pair(abs(y - x))"],
    "9.4": ["x"],
    "9.5": ["(1, 1)"],
    "10.1": ["'THHTTT'"],
    "10.2": ["at_most_one_more(n)"],
    "10.3": ["20"],
    "10.4": ["3"],
    "11.1": ["3 + k"],
    "11.4": ["house + nb.NIM(1)"],
    "11.5": ["'cut edge 8'"],
    "12.1": ["20"],
    "12.2": ["[1, 1, 1, 1]"],
    "12.3": ["'none'"],
    "12.4": ["nb.NIM(*heaps).outcome", "nb.NIM(*heaps[:4]).misere().outcome"],
    "12.5": ["1", "'none'"],
    "13.1": ["6"],
    "13.2": ["'2^052'"],
    "13.3": ["[4, 2, 7]"],
    "13.4": ["[nb.mex(column) for column in zip(*options)]"],
    "14.1": ["1"],
    "14.2": ["[100, 200, 299]"],
    "14.4": ["'PP'"],
    "14.5": ["[1]", "'none'"],
    "15.1": ["'0.77'"],
    "15.2": ["0"],
    "15.3": ["93166", "93168"],
    "16.1": ["1"],
    "16.2": ["stone", "n + 1 - stone"],
    "16.3": ["'pick vertex (1, 1)'"],
    "16.4": ["(1, 1), (1, 2)"],
    "16.5": ["n", "n - 3"],
    "17.1": ["1999"],
    "17.2": ["13"],
    "17.3": ["a == b", "abs(a - b) <= 1 and a < 10**12"],
    "17.4": ["third_try(n)"],
}
# Right answers in other forms than those of the answers' page.
ALSO_RIGHT = {
    "1.2": ["0, 1, 4, 7, 8, 11, 14", "{14, 11, 8, 7, 4, 1, 0}"],
    "2.2": ["'25'"],
    "2.3": ["'1 6 7; 2 5 7; 3 5 6'"],
    "3.2": ["['d', 'f']", "'a e'"],
    "3.4": ["'n p n p p'"],
    "5.4": ["nb.KAYLES.table(limit)"],
    "6.3": ["'badc, bdac, cadb and cdab'"],
    "7.1": ["n + 1 in [2**k for k in range(n.bit_length() + 1)]"],
    "14.4": ["'PN'"],
    "14.5": ["'25 and 1'"],
    "15.1": ["0.07"],
    "15.3": ["'93,167'"],
    "16.4": ["'(5, 5) and (4, 5)'"],
}

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells_of(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def links(text):
    return re.findall(r"\]\((.*?)\)", text)


def python_blocks(text):
    return re.findall(r"```python\n(.*?)```", text, flags=re.DOTALL)


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", [])


def answer_page(path):
    return (FOLDER / "answers" / f"{path.stem}.md").read_text(encoding="utf-8")


def answers_to(path):
    """The text of each answer, by the number of its exercise."""
    _, *parts = re.split(r"^## Exercise (\d+)\n", answer_page(path), flags=re.MULTILINE)
    return dict(zip(map(int, parts[::2]), parts[1::2], strict=True))


def results(cells):
    """What the cells give and print, without progress bars."""
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    given = [out.data["text/plain"] for out in outputs if out.output_type == "execute_result"]
    printed = [out.text for out in outputs if out.get("name") == "stdout" and "\r" not in out.text]
    return given, "".join(printed)


def verdict(cell):
    """The last thing that a cell shows."""
    given, printed = results([cell])
    return (given or printed.splitlines() or [""])[-1]


def filled_in(source, answer):
    """An exercise's cell, with the answer in the place of its blank."""
    part, _, check = source.partition(CHECK)
    part, count = re.subn(r"\.\.\.|(?<=yield from )\[\]", answer, part, count=1)
    assert count == 1, source
    return part + CHECK + check


def variables_set_by(check):
    assignments = [line for line in ast.parse(check).body if isinstance(line, ast.Assign)]
    return [ast.unparse(target) for line in assignments for target in line.targets]


def test_the_index_lists_every_lesson_in_order():
    assert [int(path.name[:2]) for path in LESSONS] == list(range(1, 18))
    index = (FOLDER / "README.md").read_text(encoding="utf-8")
    assert links(index) == [path.name for path in LESSONS]


@each_lesson
def test_the_title_has_the_number_of_the_file(path):
    assert cells_of(path, "markdown")[0].source.startswith(f"# {int(path.name[:2])}. ")


@each_lesson
def test_code_fits_a_narrow_window(path):
    code = [cell.source for cell in cells_of(path, "code")]
    for cell in cells_of(path, "markdown"):
        code += python_blocks(cell.source)
    assert [line for line in "\n".join(code).splitlines() if len(line) > WIDEST_LINE] == []


@each_lesson
def test_links_lead_only_to_lessons(path):
    prose = "\n".join(cell.source for cell in cells_of(path, "markdown"))
    assert set(links(prose)) <= {lesson.name for lesson in LESSONS}


@each_lesson
def test_a_plot_has_a_cell_to_itself(path):
    # Then the rest of the lesson runs without Matplotlib.
    plots = [cell.source for cell in cells_of(path, "code") if ".plot(" in cell.source]
    assert [plot for plot in plots if not re.fullmatch(r"[\w.]+\.plot\(.*\);", plot)] == []


@each_lesson
def test_a_board_is_stored_as_its_still(path):
    for cell in cells_of(path, "code"):
        if "nb.play(" in cell.source:
            (still,) = cell.outputs
            assert "nb-still-stored" in still.data["text/html"], "run scripts/render-docs"


@each_lesson
def test_each_exercise_has_a_cell_and_an_answer(path):
    cells = nbformat.read(path, as_version=4).cells
    numbers = []
    for before, cell in pairwise(cells):
        asked = re.match(r"\*\*Exercise (\d+)\.\*\*", before.source)
        assert bool(asked) == is_exercise(cell), before.source
        if asked:
            assert (cell.cell_type, cell.get("outputs")) == ("code", []), "run scripts/render-docs"
            numbers.append(int(asked[1]))
    assert numbers
    assert numbers == list(answers_to(path)) == list(range(1, len(numbers) + 1))


@each_lesson
def test_the_answers_can_be_withheld(path):
    assert "<details>" not in path.read_text(encoding="utf-8")
    page = answer_page(path)
    assert page.startswith(f"# Answers to lesson {int(path.name[:2])}\n")
    assert [link for link in links(page) if ".ipynb" in link] == []


@each_lesson
def test_a_lesson_ends_with_further_reading(path):
    last = nbformat.read(path, as_version=4).cells[-1].source
    assert last.startswith("## Further reading\n")


@each_lesson
def test_a_lesson_and_its_answers(path):
    assert path.stat().st_size < 250_000
    lesson = nbformat.read(path, as_version=4)
    taught = [cell for cell in lesson.cells if not is_exercise(cell)]
    unfilled = [cell for cell in lesson.cells if is_exercise(cell)]
    stored = results(taught)

    blank, wrong, right = [], [], []

    def add(source, *kinds):
        lesson.cells.append(nbformat.v4.new_code_cell(source))
        for kind in kinds:
            kind.append(lesson.cells[-1])

    for cell, (number, answer) in zip(unfilled, answers_to(path).items(), strict=True):
        blocks = python_blocks(answer)
        if CHECK in cell.source:
            name, check = f"{int(path.name[:2])}.{number}", cell.source.partition(CHECK)[2]
            blank.append(cell)
            for text in WRONG[name]:
                add(filled_in(cell.source, text), wrong)
            for text in ALSO_RIGHT.get(name, []):
                add(filled_in(cell.source, text), right)
            add(blocks.pop(0) + check, right)
            # Any other variable could be handed in as the answer.
            for variable in variables_set_by(check):
                add(f"assert isinstance({variable}, (nb.Ruleset, nb.Position))")
        for block in blocks:
            add(block)
    nbclient.NotebookClient(lesson, timeout=300).execute()

    assert results(taught) == stored, "run scripts/render-docs"
    for cells, expected in [
        (blank, "Wrong: there is no answer yet"),
        (wrong, "Wrong: (?!there is no answer|.*cannot be read)|False: the claim "),
        (right, "Right: |Proven: the claim |The claim holds on all "),
    ]:
        assert [(c.source, verdict(c)) for c in cells if not re.match(expected, verdict(c))] == []
