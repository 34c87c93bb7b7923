"""Read the command line's input, however an editor saved it."""

import codecs
import decimal
import re
import sys
from pathlib import Path
from typing import NamedTuple

from nimbers._base.text import quote


class Token(NamedTuple):
    text: str
    place: str


def read_tokens(path: str) -> list[Token]:
    """What stands between the white space of a file, or of standard input for "-"."""
    if path == "-" and sys.stdin is None:
        raise ValueError("standard input is closed")
    text = _decode(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes())
    # Joined files have byte-order marks inside, and DOS ends a file with Ctrl-Z.
    lines = re.split(r"\r\n|\r|\n", text.replace("\ufeff", " ").removesuffix("\x1a"))
    return [
        Token(match[0], f"line {number}, column {match.start() + 1}")
        for number, line in enumerate(lines, 1)
        for match in re.finditer(r"\S+", line)
    ]


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    # A bad byte spoils only its token, whose error then gives the place.
    return data.decode(encoding, errors="replace")


def whole_number(token: Token) -> int:
    if not re.fullmatch(r"\+?[0-9]+", token.text):
        raise ValueError(f"{token.place}: {quote(token.text)} is not a whole number of 0 or more")
    # int() alone refuses thousands of digits.
    return int(decimal.Decimal(token.text))


def contest_cases(tokens: list[Token]) -> list[int]:
    """The numbers that follow their count."""
    if not tokens:
        raise ValueError("the input is empty; give a count T, then T integers")
    count, *cases = map(whole_number, tokens)
    promise = f"{tokens[0].place}: the count is {quote(count)}, but the input has {len(cases)}"
    if len(cases) < count:
        raise ValueError(f"{promise} after it")
    if len(cases) > count:
        raise ValueError(f"{promise} after it; the first extra is at {tokens[count + 1].place}")
    return cases
