"""The scripts of the manual's page on setting and marking questions, run as a teacher would."""

import csv
import html
import io
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nimbers as nb
import pytest

PAGE = (Path(__file__).parents[1] / "docs" / "guide" / "teaching.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL)


def run(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")


def marks_of(text, encoding="utf-8"):
    """The rows by student and question, or else the error."""
    Path("answers.csv").write_text(text, encoding=encoding, newline="")
    done = run("marks.py", "answers.csv")
    rows = list(csv.DictReader(io.StringIO(done.stdout.removeprefix("\ufeff"))))
    marks = {(row["student"], int(row["question"])): row for row in rows}
    assert len(marks) == len(rows)
    return done.stderr or marks


def saved(rows, separator=",", end="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end).writerows(rows)
    return text.getvalue()


def typed(position, right):
    """A right answer, as a student types it."""
    if right is None or isinstance(right, nb.Moves):
        left = [", ".join(map(str, move.result.heaps)) for move in position.winning_moves()]
        return "; ".join(left[:1] if right is None else left) or "None"
    return str(right).strip("[]").lower()


def enrol(*students):
    quiz = Path("quiz.py")
    text = quiz.read_text("utf-8").replace('["s01", "s02", "s03"]', repr(list(students)))
    quiz.write_text(text, "utf-8")


@pytest.fixture(autouse=True)
def questions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, code in zip(["quiz", "sheets", "picture", "marks"], blocks("python"), strict=True):
        Path(f"{name}.py").write_text(code, encoding="utf-8")
    return runpy.run_path("quiz.py")["questions"]


def test_each_student_has_questions_of_their_own(questions):
    first, again, other = ([q[:2] for q in questions(name)] for name in ("s01", "s01", "s02"))
    assert first == again != other


def test_a_sheet_has_the_rules_and_only_the_other_has_the_answers(questions):
    assert run("sheets.py").stderr == ""
    sheet, answers = (Path(f"s01{end}.html").read_text("utf-8") for end in ("", "-answers"))
    asked = questions("s01")
    assert sheet.count("<svg") == answers.count("<p>Answer: ") == 5
    assert all(words in sheet for words, _, _ in asked)
    for right in [asked[0][1].best_move(), *asked[1][2], f"Answer: {asked[4][2]}"]:
        assert (str(right) in sheet, str(right) in answers) == (False, True)


def test_a_name_stays_text_and_its_sheet_stays_in_the_folder():
    names = ["<b>Ann</b> & Bo", "../Zoë O'Neil", "a/b", "a?b"]
    enrol(*names)
    assert run("sheets.py").stderr == ""
    pages = "".join(path.read_text("utf-8") for path in Path().glob("*.html"))
    for tag, before in [("title", ""), ("h1", "Quiz: ")]:
        shown = set(map(html.unescape, re.findall(f"<{tag}>{before}([^<]*)</{tag}>", pages)))
        assert shown >= set(names)


@pytest.mark.skipif(
    not shutil.which("chromium") and not os.environ.get("NIMBERS_REQUIRE_BROWSER"),
    reason="needs chromium",
)
def test_a_sheet_prints_to_pdf(tmp_path):
    run("sheets.py")
    # Chromium will not run as root, as in CI, with its sandbox on.
    flags = ["--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}"]
    command, _ = blocks("sh")
    subprocess.run([*shlex.split(command), *flags], check=True, capture_output=True, timeout=120)
    assert b"/Title (s01)" in Path("s01.pdf").read_bytes()


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="needs rsvg-convert")
def test_a_picture_becomes_a_pdf():
    assert run("picture.py").stderr == ""
    subprocess.run(shlex.split(blocks("sh")[1]), check=True)
    assert Path("nim.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("separator", "end", "encoding", "title"),
    [
        (",", "\n", "utf-8", []),
        (";", "\r\n", "utf-8-sig", []),
        ("\t", "\r", "utf-8", [["Quiz 1, autumn; group A"], []]),
    ],
)
def test_a_class_is_marked(questions, separator, end, encoding, title):
    enrol("Zoë Li", "s02", "s03")
    rows = [*title, ["Answer", "Time", "Student ", "Question"], [], ["", "", "", ""]]
    for number, (_, position, right) in enumerate(questions("Zoë Li"), 1):
        rows += [[typed(position, right), "noon", " ZOE\u0308  li", number]]
        rows += [["exit()", "noon", "S02", number]]
    marks = marks_of(saved(rows, separator, end), encoding)
    found = [(row["mark"], row["flag"]) for row in marks.values()]
    assert found == [("1", "")] * 5 + [("0", "unreadable")] * 5 + [("0", "")] * 5


def test_a_question_is_marked_once_however_often_it_comes(questions):
    right = questions("s01")[3][2]
    answers = {"s01": [right] * 3 + [""], "s02": [questions("s02")[3][2], 99]}
    rows = [[student, 4, answer] for student in answers for answer in answers[student]]
    marks = marks_of(saved([["student", "question", "answer"], *rows]))
    assert (marks["s01", 4]["mark"], marks["s01", 4]["flag"]) == ("1", "")
    assert (marks["s02", 4]["mark"], marks["s02", 4]["flag"][:16]) == ("0", "answered 2 times")


def test_no_cell_becomes_a_formula():
    enrol("=1+1")
    answers = ["=1+1", "+1", "-1", "@A1", "\t=1"]
    rows = [["=1+1", number, answer] for number, answer in enumerate(answers, 1)]
    marks = marks_of(saved([["student", "question", "answer"], *rows]))
    found = [marks["'=1+1", number]["answer"] for number in range(1, 6)]
    assert found == [f"'{answer.strip()}" for answer in answers]


def test_the_sample_file_is_marked():
    marks = marks_of(*blocks("text")).values()
    assert [row["flag"] for row in marks if row["answer"]] == [""] * 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must name the columns"),
        ("student,question,answer\ns01,1,1,4,5", "Row 2 has too many cells"),
        ("student,question,answer\ns01,1,none\ns09,1,none", "Row 3 names no student"),
        ("student,question,answer\nZoë,1,none", "Save answers.csv as CSV in UTF-8"),
    ],
)
def test_a_doubtful_file_is_refused(text, cause):
    assert cause in marks_of(text, "cp1252")
