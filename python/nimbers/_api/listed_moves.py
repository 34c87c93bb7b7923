"""Read a student's list of moves, and say which moves count as one."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from nimbers._analysis.typed_answer import is_blank, items_of
from nimbers._api.mark import Mark
from nimbers._api.move import Move
from nimbers._api.position import Position
from nimbers._api.shell import sum_of

Reading = list[tuple[object, Mark]]

_BREAK = r"[;\n]|,?\s+or\s"
# A move's own words go on after a comma, as in "take 2, leaving 1".
_COMMA = r",(?!\s*leav)(\s*and\s)?"
_AND = r",?\s+and\s"
# One move may have commas, "and" and spaces too, so the cuts go from safe to bold.
_CUTS = [
    _BREAK,
    f"{_BREAK}|{_AND}",
    f"{_BREAK}|{_COMMA}",
    f"{_BREAK}|{_AND}|{_COMMA}",
    rf"{_BREAK}|{_AND}|,|\s",
]


def read_moves(position: Position, answer: object) -> Reading:
    """The answer cut into moves, each with its mark, in the way that makes most sense of it."""
    readings = []
    for entries in _ways_to_cut(answer):
        reading: Reading = [(entry, position.mark(entry)) for entry in entries]
        if all(mark.legal for _, mark in reading):
            return reading
        readings.append(reading)
    return max(readings, key=_sense)


def what_it_leaves(move: Move[Position]) -> Hashable:
    """The same for moves that paper does not tell apart, such as those in two equal heaps."""
    parts = sum_of(move.result).parts
    return frozenset(Counter(piece.shape() for part in parts for piece in part.pieces()).items())


def _sense(reading: Reading) -> tuple[bool, float]:
    marks = [mark for _, mark in reading]
    return all(mark.readable for mark in marks), sum(mark.legal for mark in marks) / len(marks)


def _ways_to_cut(answer: object) -> Iterator[list[object]]:
    if isinstance(answer, str):
        text = answer.strip()
        has_brackets = text[0] + text[-1] in ("[]", "{}", "()")
        for cut in _CUTS:
            for whole in [text, text[1:-1]] if has_brackets else [text]:
                if entries := _cut_outside_brackets(whole, cut):
                    yield from _with_shared_words(entries)
    elif isinstance(answer, Iterable):
        answer = items_of(answer)
        yield [entry for entry in answer if not is_blank(entry)]
    yield [answer]


def _with_shared_words(entries: list[str]) -> Iterator[list[object]]:
    """In "take 1 or 3", the first move's words hold for the later numbers too."""
    words = re.fullmatch(r"(\D+\s)\d+", entries[0])
    if words and any(entry.isdecimal() for entry in entries):
        yield [words[1] + entry if entry.isdecimal() else entry for entry in entries]
    yield [*entries]


def _cut_outside_brackets(text: str, cut: str) -> list[str]:
    entries, start, depth = [], 0, 0
    for found in re.finditer(rf"[()\[\]{{}}]|{cut}", text, flags=re.IGNORECASE):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if not depth and found[0] not in ")]}":
            entries.append(text[start : found.start()])
            start = found.end()
    return [entry.strip() for entry in [*entries, text[start:]] if entry.strip()]
