"""The layout of figures of edges."""

import itertools
import random

import games
import nimbers as nb
from nimbers._analysis.answers.written import choice_typed
from nimbers._api.shell import sum_of
from nimbers._model.picture import History
from nimbers._pictures import svg
from nimbers._pictures.shapes import Box, Line

WORDS = "0a 0b ab ac bd cd ce de ef fg fh hi ij jk kh ii kk gm mn mo no mm 0p pq pq qr qs rr ss ss"
PERSON = "0a 0b ac bc cd ce de df ef fg gh fi ij fk kl km ln mn nn nn"


def edges_of(words):
    return [tuple(0 if end == "0" else end for end in word) for word in words.split()]


TEXTBOOK = edges_of(WORDS)


def part_of(edges):
    return sum_of(nb.Hackenbush(edges)).parts[0]


def stems(part, kind):
    shapes = part.scene(History(part)).shapes
    return [shape for shape in shapes if shape.role == "stem" and isinstance(shape, kind)]


def test_the_numbers_of_a_textbook_figure_are_apart():
    labels = [box.centre for box in stems(part_of(TEXTBOOK), Box)]
    assert len(labels) == 30
    assert min(abs(a - b) for a, b in itertools.combinations(labels, 2)) >= 20


def test_a_rung_of_a_tall_figure_shows_on_both_sides_of_its_number():
    start, *_, end = stems(part_of(edges_of(PERSON)), Line)[6].points
    assert abs(end - start) >= 38


def test_a_figure_stands_on_the_ground():
    rng = random.Random(1)
    for _ in range(25):
        edges, _ = games.KINDS["hackenbush"].random(rng, 20)
        part = part_of(edges)
        for edge, line, box in zip(edges, stems(part, Line), stems(part, Box), strict=True):
            assert sum(end.imag == 0 for end in line.points[::3]) == edge.count(0)
            assert box.centre.imag < 0


def test_a_cut_moves_nothing_and_leaves_an_outline_of_what_fell():
    start = part_of(TEXTBOOK)
    first, second = start.scene(History(start)), start.after(11).scene(History(start, start, 11))
    assert start.touched(11) == list(range(11, 18))
    assert {shape.cell for shape in second.shapes if shape.role == "gone"} == set(range(11, 18))
    assert set(stems(start.after(11), Box)) < set(stems(start, Box))
    assert svg.bounds(first.shapes) == svg.bounds(second.shapes)


def test_a_large_figure_says_what_it_leaves_out_and_takes_a_typed_edge():
    stalk = part_of(list(itertools.pairwise(range(101))))
    scene = stalk.scene(History(stalk))
    assert (scene.omitted, len(scene.forms)) == ("93 more edges, not drawn", 1)
    assert choice_typed(stalk, 0, ["50"]) == 50
