"""Cuts text into values: numbers, words, quoted texts, and groups in brackets.

Spaces, commas and semicolons only separate values. No other character is ever dropped.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from nimbers._base.text import label

# An integer, a string, a tuple of values or a frozenset of them.
Value = Any

_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[()\[\]{}]|[^\s,;()\[\]{}]+""")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")  # noqa: RUF001
# Python refuses to read a longer number. A spreadsheet may add ".0".
_INTEGER = re.compile(r"(0|-?[1-9][0-9]{0,3999})(\.0+)?")
_RUN = re.compile(r"\b([0-9]{1,30})(?: *- *| to )([0-9]{1,30})\b", re.IGNORECASE)
_FROZENSET = re.compile(r"frozenset\((\{[^{}]*\})\)")
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_MAX_DEPTH = 20
MAX_CELLS = 10**6


class Quoted(str):
    """Text that stood in quotation marks, and so is no word of the sentence around it."""


def values_of(text: str) -> list[Value]:
    """The values of the text. Brackets that do not match give none."""
    groups: list[tuple[str, list[Value]]] = [("", [])]
    for token in _TOKEN.findall(_FROZENSET.sub(r"\1", text.translate(_STRAIGHT_QUOTES))):
        if token in _CLOSING:
            groups.append((_CLOSING[token], []))
        elif token in _CLOSING.values():
            closing, items = groups.pop()
            if token != closing:
                return []
            groups[-1][1].append(frozenset(items) if token == "}" else tuple(items))
        elif len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
            groups[-1][1].append(Quoted(token[1:-1]))
        else:
            groups[-1][1].append(int(whole[1]) if (whole := _INTEGER.fullmatch(token)) else token)
        if len(groups) > _MAX_DEPTH:
            return []
    return groups[0][1] if len(groups) == 1 else []


def with_runs_written_out(text: str) -> str:
    """ "2-4" or "2 to 4" as "2 and 3 and 4". A run that is too long for a move stays as it is."""

    def written_out(run: re.Match[str]) -> str:
        first, last = sorted(map(int, run.groups()))
        is_short = last - first < MAX_CELLS // len(_RUN.findall(text))
        return " and ".join(map(str, range(first, last + 1))) if is_short else run[0]

    return _RUN.sub(written_out, text)


def as_one(values: Sequence[Value]) -> Value:
    """ "2 1" is the pair (2, 1), and "2" is just 2."""
    return values[0] if len(values) == 1 else tuple(values)


def are_integers(values: Iterable[Any]) -> bool:
    return all(type(value) is int for value in values)


def text_of(answer: Any, depth: int = 3) -> str:
    """Any answer as one would write it. Its lists may be arrays, or columns of a frame."""
    if hasattr(answer, "tolist") and not isinstance(answer, type):
        answer = answer.tolist()
    if isinstance(answer, str):
        return answer if depth == 3 or _INTEGER.fullmatch(answer) else repr(answer)
    if isinstance(answer, (list, tuple)) and depth:
        items = ", ".join(text_of(item, depth - 1) for item in answer)
        return f"[{items}]" if isinstance(answer, list) else f"({items}{',' * (len(answer) == 1)})"
    # A label cuts a long number, which Python can write up to some 14,000 bits.
    is_number = type(answer) is int and answer.bit_length() < 10_000
    return str(answer) if is_number else label(answer)
