"""Put things into words for messages, cutting what is long."""

import itertools
import math
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any

from numpy.typing import NDArray


class _Quoter(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to print an integer of thousands of digits.
        if x.bit_length() > 2000:
            return f"about {'-' if x < 0 else ''}10**{round(math.log10(abs(x)))}"
        return super().repr_int(x, level)


_quoter = _Quoter()
_quoter.maxstring = _quoter.maxother = 70
_quoter.maxtuple = _quoter.maxfrozenset = 12


def quote(thing: object) -> str:
    """The repr of anything, cut if it is long."""
    return _quoter.repr(thing)


def quote_with_type(thing: object) -> str:
    """ "2.5 (float)"."""
    return f"{quote(thing)} ({type(thing).__name__})"


def listing(items: Sequence[Any] | NDArray[Any], last: str = "", most: int = 12) -> str:
    """ "1, 2, 3", or with `last="or"`, "1, 2 or 3". A long list is cut, and says so."""
    if len(items) > most:
        shown = ", ".join(map(str, items[: most - 2]))
        return f"{shown}, …, {items[-1]} ({len(items):,} in all)"
    if last and len(items) > 1:
        return f"{', '.join(map(str, items[:-1]))} {last} {items[-1]}"
    return ", ".join(map(str, items))


def counted(number: int, noun: str) -> str:
    """ "1 heap", "2 heaps"."""
    digits = f"{number:,}" if number < 10**30 else quote(number)
    return f"{digits} {noun}{'' if number == 1 else 's'}"


def joined(items: Iterable[str], separator: str, most: int = 6) -> str:
    """The first few items, with "…" if there are more."""
    first = list(itertools.islice(items, most + 1))
    return separator.join(first[:most] + ["…"] * (len(first) > most))


def code(thing: object) -> str:
    """The full repr. Python refuses to write or read thousands of digits, unless they are hex."""
    return hex(thing) if isinstance(thing, int) and thing.bit_length() > 2000 else repr(thing)
