"""The picture of a pattern: its words, and its automaton if that is small."""

import re

from nimbers._model.period import Period, as_sequence
from nimbers._patterns.formula import names_for
from nimbers._patterns.numerals import Decider
from nimbers._pictures import folded_table, svg
from nimbers._pictures.canvas import Canvas
from nimbers._pictures.graph.curves import label_places
from nimbers._pictures.graph.layout import lay_out
from nimbers._pictures.shapes import Arrow, Box, Disc, Shape, label_width

_MAX_STATES, _MAX_ARROWS, _MAX_LETTERS = 12, 24, 4
_RADIUS = 26
# The graph is laid out small and then enlarged, so that its arrows have room for their digits.
_ZOOM = 1.8


def svg_of(text: str, proven: bool, source: Decider | Period, length: int, has_values: bool) -> str:
    canvas = Canvas()
    headline, *rest = _with_tuples_unbroken(text).splitlines()
    # A formula starts a line, so that a short one is not broken.
    for line in re.split("(?<= just when) ", headline):
        canvas.paragraph(line, "ink" if proven else "amber", bold=True, gap=4)
    for line in rest:
        canvas.paragraph(line, "soft", gap=4)
    if isinstance(source, Period):
        folded_table.fold(canvas, as_sequence(source), "")
    elif shapes := _automaton(source, max(length, 1) + has_values):
        svg.draw(canvas, shapes, complex(0, canvas.bottom + 14))
        canvas.paragraph(_how_to_read(source, length, has_values), "soft", gap=14)
    return canvas.svg(text)


def _with_tuples_unbroken(text: str) -> str:
    return re.sub(r"\([\w, ]{1,30}\)", lambda found: found[0].replace(" ", "\xa0"), text)


def _how_to_read(decider: Decider, length: int, has_values: bool) -> str:
    *others, last = [*names_for(length), *["a value"] * has_values]
    numerals = decider.numerals.name
    if others:
        write = f"Write {', '.join(others)} and {last} in {numerals}, one under another."
    else:
        write = f"Write {last} in {numerals}."
    return (
        f"{write} From the start, follow an arrow for each {'column' if others else 'digit'}, "
        f"from the left. {'The value is right' if has_values else 'The state is lost'} "
        "just when no arrow is missing and you end on a solid blue circle."
    )


def _automaton(decider: Decider, tracks: int) -> list[Shape]:
    if len(decider.accepts) > _MAX_STATES + 1:
        return []
    states = decider.live_states()
    arrows: dict[tuple[int, int], list[str]] = {}
    for state in states:
        for letter, target in enumerate(decider.next[state].tolist()):
            if target in states:
                digits = "".join(map(str, decider.numerals.digits(letter, tracks)))
                arrows.setdefault((state, target), []).append(digits)
    if not 0 < len(arrows) <= _MAX_ARROWS or max(map(len, arrows.values())) > _MAX_LETTERS:
        return []
    layout = lay_out(states, list(arrows), True, {}, _RADIUS / _ZOOM)
    curves = tuple(tuple(_ZOOM * point for point in curve) for curve in layout.curves)
    shapes: list[Shape] = [Arrow(curve, role="link") for curve in curves]
    for place, letters in zip(label_places(curves), arrows.values(), strict=True):
        words = " ".join(sorted(letters))
        shapes.append(Box(place, 0.8 * label_width(words, 18), 17, words, role="link"))
    for state in states:
        centre = _ZOOM * layout.centres[state]
        role = "counter" if decider.accepts[state] else "place"
        shapes.append(Disc(centre, _RADIUS, "" if state else "start", role=role))  # type: ignore[arg-type]
    return shapes
