"""Subtraction games, Grundy's game, Nim, and the octal games that have names."""

import itertools
import sys
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.checks import integer
from nimbers._base.iterables import collect
from nimbers._base.task import Task
from nimbers._base.text import code
from nimbers._games.octal import Octal
from nimbers._games.tabled import Tabled
from nimbers._model.heaps import Option
from nimbers._model.period import NoPeriod, Period
from nimbers._model.ruleset import Ruleset


class Subtraction(Tabled):
    """The game in which a move takes one of these amounts from a heap."""

    __module__ = "nimbers"

    def __init__(self, amounts: Iterable[SupportsIndex]) -> None:
        given = collect(amounts, "amounts")
        self._amounts = tuple(sorted({integer(amount, "an amount", 1) for amount in given}))
        # No table reaches the cap, so a larger amount acts just like it.
        capped = [min(amount, sys.maxsize) for amount in self._amounts]
        super().__init__(_core.Rules.subtraction(capped))

    @property
    def amounts(self) -> tuple[int, ...]:
        """The amounts, in ascending order."""
        return self._amounts

    def _options(self, heap: int) -> Iterator[Option]:
        for amount in itertools.takewhile(heap.__ge__, self._amounts):
            yield (heap - amount,) if amount < heap else ()

    def __eq__(self, other: object) -> bool:
        return self._amounts == other._amounts if isinstance(other, Subtraction) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._amounts[:64])

    def __repr__(self) -> str:
        return f"Subtraction({{{', '.join(map(code, self._amounts))}}})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Subtraction, (self._amounts,)


class GrundysGame(Tabled):
    """Grundy's game: a move splits a heap into two unequal heaps."""

    __module__ = "nimbers"

    def __init__(self) -> None:
        super().__init__(_core.Rules.grundy())

    def _period(self, limit: int) -> Period | NoPeriod:
        # It has a table, but no theorem to prove a period from it.
        return Ruleset._period(self, limit)

    def _options(self, heap: int) -> Iterator[Option]:
        return ((a, heap - a) for a in range(1, (heap + 1) // 2))

    def _options_with_value(self, heap: int, value: int) -> Iterator[Option]:
        return self._splits_up_to((heap - 1) // 2, heap, value)

    def _allows(self, heap: int, left: Option) -> bool:
        return len(set(left)) == len(left) == 2 and sum(left) == heap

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

    def _options(self, heap: int) -> Iterator[Option]:
        return ((left,) if left else () for left in range(heap - 1, -1, -1))

    def _options_with_value(self, heap: int, value: int) -> Iterator[Option]:
        if value < heap:
            yield (value,) if value else ()

    def _allows(self, heap: int, left: Option) -> bool:
        return len(left) <= 1 and sum(left) < heap

    def __repr__(self) -> str:
        return "NIM"

    def __reduce__(self) -> str:
        return repr(self)


def _named(name: str, digits: str) -> Octal:
    rules = Octal(digits)
    rules._name = name
    return rules


DAWSONS_CHESS = _named("DAWSONS_CHESS", "0.137")
DAWSONS_KAYLES = _named("DAWSONS_KAYLES", "0.07")
KAYLES = _named("KAYLES", "0.77")
OFFICERS = _named("OFFICERS", "0.6")
NIM = Nim()
GRUNDYS_GAME = GrundysGame()
