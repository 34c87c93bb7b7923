"""The picture of a pattern can be read: its words stay together, and its labels are clear."""

from xml.etree import ElementTree

import nimbers as nb
import pytest

WYTHOFF = nb.Subtraction(multiples_of={(1, 0), (0, 1), (1, 1)})


def elements(pattern, tag):
    return ElementTree.fromstring(pattern.svg()).findall(f".//{{*}}g//{{*}}{tag}")


def lines(pattern):
    return [text.text.replace("\xa0", " ") for text in elements(pattern, "text") if text.text]


def test_a_formula_has_a_line_to_itself():
    assert {"a ^ b ^ c == 0.", "000 011 101 110"} <= set(lines(nb.NIM.pattern(3)))


def test_no_state_is_broken_between_lines():
    assert [line for line in lines(WYTHOFF.pattern()) if line.count("(") != line.count(")")] == []


@pytest.mark.parametrize(
    ("length", "values", "start"),
    [(2, False, "Write a and b in binary, one"), (2, True, "Write a, b and a value in binary")],
)
def test_the_caption_names_what_is_read(length, values, start):
    assert start in " ".join(lines(nb.NIM.pattern(length, values=values)))


def test_no_label_touches_a_circle():
    pattern = WYTHOFF.pattern()
    shapes = [
        [float(shape.get(name)) for name in ("x", "y", "width", "height")]
        for shape in elements(pattern, "rect")
    ]
    discs = [shape for shape in shapes if shape[2] == shape[3]]
    labels = [shape for shape in shapes if shape[2] != shape[3]]
    assert (len(discs), len(labels)) == (7, 13)
    for left, top, size, _ in discs:
        across, down = left + size / 2, top + size / 2
        for x, y, width, height in labels:
            nearest = complex(min(max(across, x), x + width), min(max(down, y), y + height))
            assert abs(nearest - complex(across, down)) > size / 2
