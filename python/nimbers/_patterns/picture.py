"""The picture of a pattern: its words, and its automaton if that is small."""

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


def svg_of(text: str, proven: bool, source: Decider | Period, length: int, has_values: bool) -> str:
    canvas = Canvas()
    headline, *rest = text.splitlines()
    canvas.paragraph(headline, "ink" if proven else "amber", bold=True)
    for line in rest:
        canvas.paragraph(line, "soft", gap=4)
    if isinstance(source, Period):
        folded_table.fold(canvas, as_sequence(source), "")
    elif shapes := _automaton(source, max(length, 1) + has_values):
        svg.draw(canvas, shapes, complex(0, canvas.bottom + 14))
        tracks = ", ".join([*names_for(length), *["the value"] * has_values])
        end = "the value is right" if has_values else "the state is lost"
        canvas.paragraph(
            f"Write {tracks} in {source.numerals.name}, one under another. From the start, read a "
            f"column of digits at a time, from the left. If arrows lead to a filled circle, {end}.",
            "soft",
        )
    return canvas.svg(text)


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
    layout = lay_out(states, list(arrows), True, {}, _RADIUS)
    shapes: list[Shape] = [Arrow(curve, role="link") for curve in layout.curves]
    for place, letters in zip(label_places(tuple(layout.curves)), arrows.values(), strict=True):
        words = " ".join(sorted(letters))
        shapes.append(Box(place, 0.8 * label_width(words, 18), 17, words, role="link"))
    for state in states:
        role = "counter" if decider.accepts[state] else "place"
        shapes.append(Disc(layout.centres[state], _RADIUS, "" if state else "start", role=role))  # type: ignore[arg-type]
    return shapes
