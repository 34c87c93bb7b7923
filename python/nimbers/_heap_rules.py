"""The built-in heap games."""

import functools
import re
import sys
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._checks import integer
from nimbers._iterables import collect
from nimbers._period import NoPeriod, Period
from nimbers._ruleset import Ruleset
from nimbers._tabled import Tabled
from nimbers._task import Task
from nimbers._text import quote


class Octal(Tabled):
    """An octal game, such as `Octal("0.137")`.

    Digit k after the point says what taking k counters may leave of a heap: add 1 for nothing,
    2 for one heap, and 4 for two heaps. A 4 before the point allows a split that takes nothing.
    """

    __module__ = "nimbers"

    def __init__(self, code: str) -> None:
        self._digits = _parse(code)
        self._name = ""
        super().__init__(functools.partial(_core.Table.octal, self._digits))

    @property
    def code(self) -> str:
        """The code in its standard form."""
        return f"{self._digits[0]}.{''.join(map(str, self._digits[1:])) or 0}"

    def __eq__(self, other: object) -> bool:
        return self._digits == other._digits if isinstance(other, Octal) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._digits)

    def __repr__(self) -> str:
        return self._name or f"Octal({self.code!r})"

    def __reduce__(self) -> str | tuple[Any, ...]:
        return self._name or (Octal, (self.code,))


def _parse(code: str) -> tuple[int, ...]:
    if not isinstance(code, str):
        example = repr(str(code)) if isinstance(code, float) else "'0.137'"
        found = f"{quote(code)} ({type(code).__name__})"
        raise TypeError(f"an octal code must be a string, not {found}; write Octal({example})")
    first, _, rest = code.strip().replace("·", ".").partition(".")
    if not first + rest:
        raise ValueError(f"the code {quote(code)} is empty; write one such as '0.137'")
    if stranger := re.search("[^0-7]", first + rest):
        raise ValueError(
            f"the code {quote(code)} has {stranger[0]!r}; "
            "an octal code has one point and the digits 0 to 7, as in '0.137'"
        )
    if first not in ("", "0", "4"):
        raise ValueError(
            f"the code {quote(code)} has {quote(first)} before the point; that first digit "
            "must be 0, as in '0.137', or 4, which allows a split that takes nothing"
        )
    return tuple(map(int, (first or "0") + rest.rstrip("0")))


class Subtraction(Tabled):
    """The game in which a move takes one of these amounts from a heap."""

    __module__ = "nimbers"

    def __init__(self, amounts: Iterable[SupportsIndex]) -> None:
        given = collect(amounts, "amounts")
        self._amounts = tuple(sorted({integer(amount, "an amount", 1) for amount in given}))
        # No table reaches the cap, so a larger amount acts just like it.
        capped = [min(amount, sys.maxsize) for amount in self._amounts]
        super().__init__(functools.partial(_core.Table.subtraction, capped))

    @property
    def amounts(self) -> tuple[int, ...]:
        """The amounts, in ascending order."""
        return self._amounts

    def __eq__(self, other: object) -> bool:
        return self._amounts == other._amounts if isinstance(other, Subtraction) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._amounts[:64])

    def __repr__(self) -> str:
        return f"Subtraction({{{', '.join(map(str, self._amounts))}}})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Subtraction, (self._amounts,)


class GrundysGame(Tabled):
    """Grundy's game: a move splits a heap into two unequal heaps."""

    __module__ = "nimbers"

    def __init__(self) -> None:
        super().__init__(_core.Table.grundy)

    def _period(self, limit: int) -> NoPeriod:
        return NoPeriod(0, "no theorem")

    def __repr__(self) -> str:
        return "GRUNDYS_GAME"

    def __reduce__(self) -> str:
        return repr(self)


class Nim(Ruleset):
    """Nim: a move takes any number of counters from one heap."""

    __module__ = "nimbers"

    # Every smaller heap is an option, so by induction the mex is the heap itself.
    def _value(self, heap: int) -> int:
        return heap

    def _table(self, count: int, task: Task) -> NDArray[np.int32]:
        if count > 2**31:
            raise ValueError(f"Nim's values up to {count - 1} do not fit a table of int32")
        return np.arange(count, dtype=np.int32)

    def _period(self, limit: int) -> Period:
        return Period(1, 0, 1, True, np.zeros(1, np.int32), 0)

    def __repr__(self) -> str:
        return "NIM"

    def __reduce__(self) -> str:
        return repr(self)


def _named(name: str, code: str) -> Octal:
    rules = Octal(code)
    rules._name = name
    return rules


DAWSONS_CHESS = _named("DAWSONS_CHESS", "0.137")
DAWSONS_KAYLES = _named("DAWSONS_KAYLES", "0.07")
KAYLES = _named("KAYLES", "0.77")
OFFICERS = _named("OFFICERS", "0.6")
NIM = Nim()
GRUNDYS_GAME = GrundysGame()
