"""Subtraction games."""

import itertools
import sys
from collections.abc import Hashable, Iterable, Iterator
from typing import SupportsIndex

from nimbers import _core
from nimbers._base.checks import integer
from nimbers._base.iterables import collect
from nimbers._base.pickling import Recipe
from nimbers._base.text import code
from nimbers._games.tabled import Tabled
from nimbers._games.taking import NONE, ONE
from nimbers._model.ruleset import Ruleset


class Subtraction(Ruleset):
    """The game in which a move takes one of these amounts from a heap."""

    def __init__(self, amounts: Iterable[SupportsIndex]) -> None:
        given = collect(amounts, "amounts")
        self._amounts = tuple(sorted({integer(amount, "an amount", 1) for amount in given}))
        super().__init__(SubtractionRules(self._amounts))

    @property
    def amounts(self) -> tuple[int, ...]:
        """The amounts, in ascending order."""
        return self._amounts

    def __reduce__(self) -> Recipe:
        return Subtraction, (self._amounts,)


class SubtractionRules(Tabled):
    may_split = False

    def __init__(self, amounts: tuple[int, ...]) -> None:
        self.amounts = amounts
        # No table reaches the cap, so a larger amount acts just like it.
        capped = [min(amount, sys.maxsize) for amount in amounts]
        super().__init__(_core.Rules.subtraction(capped))

    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        return ((amount, NONE | ONE) for amount in itertools.takewhile(heap.__ge__, self.amounts))

    def key(self) -> Hashable:
        return self.amounts

    def __repr__(self) -> str:
        return f"Subtraction({{{', '.join(map(code, self.amounts))}}})"
