"""The position that a ruleset makes: some heaps, or states, each of which is a game of its own."""

import collections
import itertools
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeVar

from nimbers._base.cached import cached
from nimbers._base.multiset import Multiset
from nimbers._base.pickling import Recipe
from nimbers._base.states import StateGraph
from nimbers._base.text import code, label, ordinal, shorten
from nimbers._model.part import Part
from nimbers._model.rules import Option, Rules
from nimbers._model.sum import nim_sum

# The index of a heap, and one of its options.
Choice = tuple[int, Option]
H = TypeVar("H", bound="HeapsPart")


class HeapsPart(Part):
    rules: Rules
    piece_noun = "heap"

    def __init__(self, ruleset: Callable[..., Any], rules: Rules, heaps: tuple[Any, ...]) -> None:
        self.ruleset = ruleset
        self.rules = rules
        self.heaps = heaps

    def key(self) -> Hashable:
        return self.rules, self.heaps

    def choices(self) -> Iterator[Choice]:
        for index in range(len(self.heaps)):
            yield from self.choices_in(index)

    def choices_in(self, index: int) -> Iterator[Choice]:
        return ((index, left) for left in self.rules.options(self.heaps[index]))

    def after(self: H, choice: Choice) -> H:
        index, left = choice
        heaps = self.heaps[:index] + left + self.heaps[index + 1 :]
        return type(self)(self.ruleset, self.rules, heaps)

    def find_pieces(self) -> list[Part]:
        return [type(self)(self.ruleset, self.rules, (heap,)) for heap in self.heaps]

    def piece_names(self) -> list[str]:
        return list(map(self.name_of, range(len(self.heaps))))

    def lift(self, index: int, choice: Choice) -> Choice:
        return index, choice[1]

    def name_of(self, index: int) -> str:
        return f"{self.rank_of(index)}heap of {label(self.heaps[index])}"

    def rank_of(self, index: int) -> str:
        """ "2nd " for the second of some equal heaps, and "" for a heap with no equal."""
        return f"{ordinal(self._ranks[index])} " if index in self._ranks else ""

    @cached
    def _ranks(self) -> dict[int, int]:
        totals = collections.Counter(self.heaps)
        seen: collections.Counter[Any] = collections.Counter()
        ranks = {}
        for index, heap in enumerate(self.heaps):
            if totals[heap] > 1:
                seen[heap] += 1
                ranks[index] = seen[heap]
        return ranks

    def searched(self) -> tuple[StateGraph, Sequence[Any]]:
        return self.rules.graph, self.heaps

    def has_theorem(self) -> bool:
        return type(self.rules).values is not Rules.values

    def heap_values(self) -> list[int]:
        return self.rules.values(self.heaps)

    def find_value(self) -> int:
        return nim_sum(self.heap_values())

    def choices_to(self, value: int) -> Iterator[Choice]:
        change = self.value ^ value
        for index, heap_value in enumerate(self.heap_values()):
            options = self.rules.options_with_value(self.heaps[index], heap_value ^ change)
            yield from zip(itertools.repeat(index), options)

    def size(self) -> int:
        return sum(map(self.size_of, self.heaps))

    def size_of(self, heap: Any) -> int:
        return int(heap)

    def stalling_choice(self) -> Choice:
        sizes = list(map(self.size_of, self.heaps))
        largest_first = sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True)
        options = ((index, self.stalling_option(self.heaps[index])) for index in largest_first)
        return next((index, left) for index, left in options if left is not None)

    def stalling_option(self, heap: Any) -> Option | None:
        # The first option takes least.
        return next(self.rules.options(heap), None)

    def label(self) -> str:
        return shorten(" + ".join(map(label, self.heaps))) or "none"

    def shape(self) -> Hashable:
        return self.rules, Multiset(self.heaps)

    def recipe(self) -> Recipe:
        return self.ruleset, self.heaps

    def __repr__(self) -> str:
        return f"{self.rules!r}({', '.join(map(code, self.heaps))})"


def heaps_in(parts: Sequence[Part]) -> list[Any]:
    return [heap for part in parts if isinstance(part, HeapsPart) for heap in part.heaps]
