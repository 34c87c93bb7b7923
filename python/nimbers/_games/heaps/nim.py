"""Nim, which needs no search in either convention."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from nimbers._api.ruleset import Ruleset
from nimbers._base.forms import Forms
from nimbers._base.runtime.task import Task
from nimbers._base.text import label
from nimbers._families.expressions import entry
from nimbers._families.family import Game, multiples
from nimbers._games.heaps.counters import CounterRules, CountersPart
from nimbers._misere.bouton import NimHeaps
from nimbers._model.period import Period
from nimbers._model.rules import Option


class Nim(Ruleset):
    """Nim, in which a move takes any number of counters from one heap.

    A move must take at least one counter, and whoever cannot move loses. The value of a heap is its
    size, so the player to move loses just when the XOR of the sizes is 0. Heaps of any size are
    immediate, in misère play too.

    >>> import nimbers as nb
    >>> nb.NIM(3, 4, 5).best_move()
    <Move: take 2 from the heap of 3, leaving 1>
    >>> nb.NIM(1, 4, 5).is_winning
    False
    """


class NimRules(CounterRules):
    may_split = False

    def options(self, heap: int) -> Iterator[Option]:
        return (_leaving(left) for left in range(heap - 1, -1, -1))

    def values(self, heaps: Sequence[int]) -> list[int]:
        # Every smaller heap is an option, so by induction the mex is the heap itself.
        return list(heaps)

    def table(self, count: int, task: Task) -> NDArray[np.int32]:
        if count > 2**31:
            raise ValueError(f"Nim's values up to {count - 1} do not fit a table of int32")
        return np.arange(count, dtype=np.int32)

    def period(self, limit: int) -> Period:
        return Period(1, 0, 1, True, np.zeros(1, np.int32), 0)

    def options_with_value(self, heap: int, value: int) -> Iterator[Option]:
        if value < heap:
            yield _leaving(value)

    def families(self, length: int) -> Game:
        return Game(0, (multiples([1], [1], entry(0)),)).side_by_side(length)

    def least_reached(self, heap: int) -> tuple[int, int]:
        return heap + 1, heap * (heap + 1) // 2

    def allows(self, heap: int, left: Option) -> bool:
        return len(left) <= 1 and sum(left) < heap

    def options_taking(self, heap: int, amount: int) -> Iterator[Option]:
        if 0 < amount <= heap:
            yield _leaving(heap - amount)

    def options_that_may_end(self, heap: int) -> Iterator[Option]:
        return self.options_taking(heap, heap)

    def allowed(self, heap: int) -> str:
        return f"you may take 1 to {label(heap)}" if heap > 1 else "you may take 1"

    def __repr__(self) -> str:
        return "NIM"


class NimPart(CountersPart, NimHeaps):
    def misere_forms(self, forms: Forms, task: Task) -> list[int]:
        return forms.solver.heaps(None, self.heaps, task)

    def misere_bytes(self) -> int:
        # Every smaller heap needs a list of all its options.
        largest: int = max(self.heaps, default=0)
        return largest**2


def _leaving(left: int) -> Option:
    return (left,) if left else ()


NIM = Nim(NimRules(), NimPart)
