"""Nim, which needs no search in either convention."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from nimbers._base.task import Task
from nimbers._base.text import label
from nimbers._core import misere_nim_wins
from nimbers._model.forms import Forms
from nimbers._model.heaps import HeapsPart
from nimbers._model.part import Part, Turn
from nimbers._model.period import Period
from nimbers._model.rules import Option, Rules
from nimbers._model.ruleset import Ruleset
from nimbers._model.sum import nim_sum


class Nim(Ruleset):
    """Nim: a move takes any number of counters from one heap."""


class NimRules(Rules):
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

    def allows(self, heap: int, left: Option) -> bool:
        return len(left) <= 1 and sum(left) < heap

    def options_taking(self, heap: int, amount: int) -> Iterator[Option]:
        if 0 < amount <= heap:
            yield _leaving(heap - amount)

    def allowed(self, heap: int) -> str:
        return f"you may take 1 to {label(heap)}" if heap > 1 else "you may take 1"

    def misere_forms(self, heaps: Sequence[int], forms: Forms, task: Task) -> list[int]:
        return forms.solver.heaps(None, heaps, task)

    def misere_bytes(self, heaps: Sequence[int]) -> int:
        # Every smaller heap needs a list of all its options.
        return max(heaps, default=0) ** 2

    def __repr__(self) -> str:
        return "NIM"


class NimPart(HeapsPart):
    """Where all that is left is Nim, misère play follows Bouton's rule."""

    def misere_wins(self, live: Mapping[int, Part]) -> bool | None:
        if (heaps := _all_heaps(live)) is None:
            return None
        return misere_nim_wins(nim_sum(heaps.values()) != 0, max(heaps.values()) > 1)

    def misere_turns(self, live: Mapping[int, Part]) -> Iterator[Turn] | None:
        return None if (heaps := _all_heaps(live)) is None else _winning_turns(heaps)


def _leaving(left: int) -> Option:
    return (left,) if left else ()


def _all_heaps(live: Mapping[int, Part]) -> dict[tuple[int, int], int] | None:
    """Each heap by its part and its index there, or None if some part is not Nim."""
    heaps = {}
    for number, part in live.items():
        if not isinstance(part, NimPart):
            return None
        for index, heap in enumerate(part.heaps):
            heaps[number, index] = heap
    return heaps


def _winning_turns(heaps: dict[tuple[int, int], int]) -> Iterator[Turn]:
    total = nim_sum(heaps.values())
    large_heaps = sum(heap > 1 for heap in heaps.values())
    for (number, index), heap in heaps.items():
        others = total ^ heap
        others_are_large = large_heaps > (1 if heap > 1 else 0)
        # A lost position has the total 0 or 1.
        for left in (others, others ^ 1):
            if left < heap and not misere_nim_wins(left != others, others_are_large or left > 1):
                yield number, (index, _leaving(left))


NIM = Nim(NimRules(), NimPart)
