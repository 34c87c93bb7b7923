"""A position of a user's game: one state, or several that are independent."""

import contextlib
import itertools
from collections.abc import Hashable, Iterator
from typing import Any

from nimbers._analysis.captions import ShownAsGrids
from nimbers._base.forms import Forms
from nimbers._base.runtime.task import Task
from nimbers._base.states import MISERE_WINS, WINS
from nimbers._base.text import code, is_cut, label, labels, listing, quote, shorten
from nimbers._games.user.rules import UserRules
from nimbers._model.heaps import Choice, HeapsPart
from nimbers._model.rules import Option
from nimbers._pictures.grid import Grid, overlaid

# How many options are compared, and how far each is counted, to find a stalling move.
_SAMPLE = 100


class StatesPart(HeapsPart, ShownAsGrids):
    rules: UserRules
    piece_noun = "state"

    def describe(self, choice: Choice) -> str:
        index, left = choice
        state, rank = self.heaps[index], self.rank_of(index)
        name = f"the {rank}{state_text(state)}" if rank else state_text(state)
        before, after = self.rules.grid(state), self.grid_after(choice)
        if before and after and (change := before.describe_changes(after)):
            return f"in picture {index + 1}, {change}" if len(self.heaps) > 1 else change
        if len(left) == 1 and (change := _change(state, left[0])):
            return f"in {name}, {change}" if len(self.heaps) > 1 else change
        results = listing(list(map(state_text, left)), "and", len(left)) or "nothing"
        return f"move from {name} to {shorten(results, 200)}"

    def grid_after(self, choice: Choice) -> Grid | None:
        grids = list(map(self.rules.grid, choice[1]))
        return None if None in grids else overlaid(filter(None, grids))

    def name_of(self, index: int) -> str:
        return f"{self.rank_of(index)}{self.rules!r}({state_text(self.heaps[index])})"

    def label(self) -> str:
        return shorten(" + ".join(map(state_text, self.heaps))) or "none"

    @property
    def value(self) -> int:
        # The store answers for one state as quickly as a kept value could be checked.
        return self.rules.values(self.heaps)[0] if len(self.heaps) == 1 else super().value

    def wins(self) -> bool:
        if len(self.heaps) == 1:
            return self.rules.watch.store().wins(self.heaps[0])
        return self.value != 0

    def winning_choices(self) -> Iterator[Choice]:
        if not self.outcome_is_cheaper():
            return self.choices_to(0)
        found = self.rules.graph.options_to(
            WINS, self.heaps[0], 0, lambda left: not self.play((0, left)).wins()
        )
        return zip(itertools.repeat(0), found)

    def misere_winning_choices(self) -> Iterator[Choice] | None:
        store = self.rules.graph
        game = store.wide_game(self.heaps[0]) if len(self.heaps) == 1 else None
        if game is None or game.has_splits:
            return None
        found = store.options_to(
            MISERE_WINS, self.heaps[0], 0, lambda left: not store.misere_wins(*left)
        )
        return zip(itertools.repeat(0), found)

    def heap_values(self) -> list[int]:
        try:
            return self.rules.values(self.heaps)
        except TypeError as error:
            self.add_hint(error)
            raise

    def choices_in(self, index: int) -> Iterator[Choice]:
        try:
            yield from super().choices_in(index)
        except TypeError as error:
            self.add_hint(error)
            raise

    def misere_forms(self, forms: Forms, task: Task) -> list[int]:
        try:
            return super().misere_forms(forms, task)
        except TypeError as error:
            self.add_hint(error)
            raise

    def add_hint(self, error: TypeError) -> None:
        """Adds advice to the error that `game(3, 5)` gives, where `game((3, 5))` was meant."""
        has_tuple = any(isinstance(state, tuple) for state in self.heaps)
        if len(self.heaps) > 1 and not has_tuple and self._works_as_one_state():
            meant = f"{self.rules!r}({shorten(code(self.heaps))})"
            advice = f"{quote(self)} is a sum of separate states. For one state, write {meant}"
            error.args = (f"{error}. {advice}",)

    def _works_as_one_state(self) -> bool:
        try:
            next(self.rules.options(self.heaps), None)
        except Exception:
            return False
        return True

    def size_of(self, heap: Any) -> int:
        return sum(1 for _ in itertools.islice(self.rules.options(heap), _SAMPLE))

    def stalling_option(self, heap: Any) -> Option | None:
        options = itertools.islice(self.rules.options(heap), _SAMPLE)
        return max(options, key=lambda left: sum(map(self.size_of, left)), default=None)

    def shape(self) -> Hashable:
        # Two rulesets of one function are equal, but need not play alike.
        return id(self.rules), super().shape()

    def grids(self) -> list[Grid]:
        return list(filter(None, map(self.rules.grid, self.heaps)))


def _has_own_text(state: Any) -> bool:
    method: object = type(state).__str__
    return method not in (object.__str__, str.__str__, bytes.__str__)


def state_text(state: Any) -> str:
    """The state's own `__str__` on one line, if it has one that works. Else its repr."""
    if _has_own_text(state):
        with contextlib.suppress(Exception):
            return shorten(" / ".join(str(state).splitlines())) or label(state)
    return label(state)


def _change(before: Any, after: Any) -> str:
    """What differs between two sets, or two long sequences, which is easier to read than both."""
    if _has_own_text(before):
        return ""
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
