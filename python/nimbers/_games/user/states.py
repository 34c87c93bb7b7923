"""A position of a user's game: one state, or several that are independent."""

import re
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

from nimbers._base.task import Task
from nimbers._base.text import code, is_cut, label, labels, quote, shorten
from nimbers._model.forms import Forms
from nimbers._model.heaps import Choice, HeapsPart
from nimbers._model.part import Part
from nimbers._model.rules import Option
from nimbers._model.scene import Item, Scene
from nimbers._model.sum import nim_sum

# What Python says when a number is treated as a tuple.
_NOT_A_TUPLE = re.compile("unpack non-iterable|is not iterable|is not subscriptable|has no len")


class StatesPart(HeapsPart):
    def describe(self, choice: Choice) -> str:
        index, left = choice
        state = self.heaps[index]
        name = f"the {self.rank_of(index)}{label(state)}" if self.rank_of(index) else label(state)
        if len(left) == 1 and (change := _change(state, left[0])):
            return f"in {name}, {change}" if len(self.heaps) > 1 else change
        return f"move from {name} to {labels(left) or 'nothing'}"

    def name_of(self, index: int) -> str:
        return f"{self.rank_of(index)}{self.rules!r}({label(self.heaps[index])})"

    def heap_values(self) -> list[int]:
        try:
            return self.rules.graph.values(self.heaps)
        except TypeError as error:
            self._hint(error)
            raise

    def choices_in(self, piece: int) -> Iterator[Choice]:
        try:
            yield from super().choices_in(piece)
        except TypeError as error:
            self._hint(error)
            raise

    def misere_forms(self, forms: Forms, task: Task) -> list[int]:
        try:
            return super().misere_forms(forms, task)
        except TypeError as error:
            self._hint(error)
            raise

    def _hint(self, error: TypeError) -> None:
        """Adds advice to the error that `game(3, 5)` gives, where `game((3, 5))` was meant."""
        has_tuple = any(isinstance(state, tuple) for state in self.heaps)
        if len(self.heaps) > 1 and not has_tuple and _NOT_A_TUPLE.search(str(error)):
            meant = f"{self.rules!r}({shorten(code(self.heaps))})"
            advice = f"{quote(self)} is a sum of separate states. For one state, write {meant}"
            error.args = (f"{error}. {advice}",)

    # A state that plays alone needs only outcomes, and their search stops at the first win.

    def outcome_is_cheaper(self) -> bool:
        return len(self.heaps) == 1 and not self.rules.graph.has_value(self.heaps[0])

    def wins(self) -> bool:
        return self.rules.graph.wins(self.heaps[0]) if len(self.heaps) == 1 else self.value != 0

    def winning_choices(self) -> Iterator[Choice]:
        if len(self.heaps) > 1:
            return self.choices_to(0)
        return (choice for choice in self.choices() if self._is_lost(choice[1]))

    def _is_lost(self, states: Option) -> bool:
        graph = self.rules.graph
        return not graph.wins(states[0]) if len(states) == 1 else nim_sum(graph.values(states)) == 0

    def misere_wins(self, live: Mapping[int, Part]) -> bool | None:
        alone = len(live) == len(self.heaps) == 1
        return self.rules.graph.misere_wins(self.heaps[0]) if alone else None

    def shape(self) -> Hashable:
        # Two rulesets of one function are equal, but need not play alike.
        return id(self.rules), super().shape()

    def scene(self) -> Scene:
        def item(index: int) -> Item:
            return Item("state", label(self.heaps[index]), index)

        return Scene(quote(self.rules), "state", len(self.heaps), item)


def _change(before: Any, after: Any) -> str:
    """What differs between two sets, or two long sequences, which is easier to read than both."""
    if isinstance(before, frozenset) and isinstance(after, frozenset):
        changes = ("remove", before - after), ("add", after - before)
        named = (f"{verb} {labels(sorted(items, key=label))}" for verb, items in changes if items)
        return ", and ".join(named)
    is_sequence = type(before) in (tuple, str) and type(after) is type(before)
    if is_sequence and len(before) == len(after) and (len(before) > 12 or is_cut(before)):
        places = [place for place in range(len(before)) if before[place] != after[place]]
        changes_made = (f"item {place} to {label(after[place])}" for place in places)
        return shorten(f"set {', '.join(changes_made)}", 200) if places else ""
    return ""
