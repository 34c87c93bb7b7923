"""The lessons run, their stored outputs are current, and their hidden answers are right."""

from pathlib import Path

import nbclient
import nbformat
import pytest

LESSONS = sorted((Path(__file__).parent.parent / "docs" / "lessons").glob("*.ipynb"))


def results(cells):
    outputs = (output for cell in cells for output in cell.get("outputs", []))
    return [out.data["text/plain"] for out in outputs if out.output_type == "execute_result"]


def test_there_are_four():
    assert len(LESSONS) == 4


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson(path):
    assert path.stat().st_size < 250_000
    lesson = nbformat.read(path, as_version=4)
    stored = results(lesson.cells)
    answers = [cell.source for cell in lesson.cells if "<details>" in cell.source]
    assert lesson.cells[-1].source in answers
    check = f"""
        import doctest
        test = doctest.DocTestParser().get_doctest({" ".join(answers)!r}, globals(), "", "", 0)
        report = []
        assert not doctest.DocTestRunner().run(test, out=report.append).failed, "".join(report)
    """
    lesson.cells.append(nbformat.v4.new_code_cell(check))
    nbclient.NotebookClient(lesson, timeout=300).execute()
    assert results(lesson.cells) == stored, "run scripts/render-docs"
