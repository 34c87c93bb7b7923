"""Games in which a move takes any amount but a few."""

import sys
from collections.abc import Callable, Hashable, Iterator

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.runtime.task import Task
from nimbers._base.text import label, quote
from nimbers._families.expressions import Table, all_of, apply, entry, find, negation
from nimbers._families.family import Game, multiples
from nimbers._games.heaps.amounts import Amounts, Listed, between, count_below, in_words, is_huge
from nimbers._games.heaps.codes.arithmetic import ArithmeticRules, Guess
from nimbers._games.heaps.goals import ANY, Goal
from nimbers._games.heaps.take_and_break import NONE, ONE
from nimbers._model.lost import Lost
from nimbers._model.period import first_values
from nimbers._model.rules import Option

# A barred amount may give a lost heap, which is kept in a list and in a run.
_BYTES_PER_LOST_HEAP = 128


class AllButRules(ArithmeticRules):
    may_split = is_finite = False
    # There is always a period, so only the memory budget ends the search.
    period_limit = sys.maxsize
    # Its table takes linear time, and ends at that period.
    is_cached = False

    def __init__(self, excluded: Amounts, name: str, key: Hashable) -> None:
        self._key, self._excluded, self._name = key, excluded, name
        self._barred = excluded if isinstance(excluded, range) else frozenset(excluded)
        # The least amount that may be taken.
        self._least = 1
        if excluded and self._bars(1, excluded[-1]):
            self._least = excluded[-1] + 1
        while self._least in self._barred:
            self._least += 1
        # How many barred amounts have been tried, and the lost heaps that they gave.
        self._lost_so_far: tuple[int, list[int]] = 0, [self._least]
        self._listed = Listed(excluded, _core.Rules.all_but)
        super().__init__(self._listed.at_first, max(excluded[-1:], default=0))

    def core_rules_below(self, count: int, task: Task) -> _core.Rules:
        return self._listed.below(count, task)

    def digit(self, taken: int) -> int:
        return 0 if taken <= 0 or taken in self._barred else NONE | ONE

    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        return ((taken, self.digit(taken)) for taken in range(self._least, heap + 1))

    def families(self, length: int) -> Game:
        family, barred = multiples([1], [1], entry(0)), self._excluded
        taken = apply("+", family.loops[0].turn, 1)
        if isinstance(barred, range):
            ends = apply("<=", barred.start, taken), apply("<=", taken, barred[-1])
            is_barred = all_of(
                [*ends, apply("==", apply("%", taken, barred.step), barred.start % barred.step)]
            )
        else:
            is_barred = apply("<=", 0, find(Table(barred), taken))
        return Game(0, (family._replace(guard=(negation(is_barred),)),)).side_by_side(length)

    def allowed(self, heap: int) -> str:
        if heap < self._least:
            return "there is no move"
        barred = between(self._excluded, 1, heap + 1)
        but = f", but not {in_words(barred)}" if barred else ""
        return f"you may take any amount up to {label(heap)}{but}"

    def prove(self, guess: Guess, values: NDArray[np.int32], steps: int, task: Task) -> int | None:
        """The pattern must cover a whole window, and the largest value before it must rise too."""
        start, length, saltus = guess
        largest = np.maximum.accumulate(values[: max(len(values) - self.reach, 0)])[start:]
        rises = np.flatnonzero(largest[length:] - largest[:-length] == saltus)
        return int(start + rises[0] + length + self.reach + 1) if len(rises) else None

    def options_with_value(self, heap: int, value: int) -> Iterator[Option]:
        self.value(heap)
        if self.proven is None:
            with Task(f"the moves of heap {heap} of {quote(self)}", "heaps") as task:
                sizes = np.flatnonzero(self.table(heap, task) == value).tolist()
        else:
            first, start = first_values(self.proven), self.proven.preperiod
            length, saltus = self.proven.length, self.proven.saltus
            sizes = np.flatnonzero(first[:start] == value).tolist()
            for base in (np.flatnonzero(first[start:] % saltus == value % saltus) + start).tolist():
                if (rounds := (value - int(first[base])) // saltus) >= 0:
                    sizes.append(base + rounds * length)
        for left in sorted(sizes, reverse=True):
            if self.digit(heap - left):
                yield (left,) if left else ()

    def _lost_alone(self, count: int) -> list[int]:
        """The heaps that are lost alone in misère play: those below `count`, and maybe more.

        The first heap with a move is lost, so any other lost heap is a barred amount above it.
        """
        first, (tried, lost) = self._least, self._lost_so_far
        needed = count_below(self._excluded, count - first)
        if needed <= tried:
            return lost
        # Going ahead keeps a loop over the heaps from starting again each time.
        tried = max(needed, 2 * tried)
        if is_huge(self._excluded):
            what = f"misère heap {quote(count - 1)} of {quote(self)}"
            Task(what).afford(_BYTES_PER_LOST_HEAP * tried)
        # Lost heaps are kept as runs, or "take at least m" would cost m² steps.
        runs = [range(first, first + 1)]
        for heap in (first + amount for amount in self._excluded[:tried]):
            if all(self._bars(heap - run[-1], heap - run[0]) for run in runs):
                start = runs.pop().start if heap == runs[-1].stop else heap
                runs.append(range(start, heap + 1))
        lost = [heap for run in runs for heap in run]
        self._lost_so_far = tried, lost
        return lost

    def _bars(self, least: int, most: int) -> bool:
        """Whether every amount from the least to the most is barred."""
        count = count_below(self._excluded, most + 1) - count_below(self._excluded, least)
        return count == most - least + 1

    def loses_alone(self, heap: int) -> Callable[[int], bool]:
        return self._lost_alone(heap + 1).__contains__

    def options_fitting(self, heap: int, goal: Goal) -> Iterator[Option]:
        if goal is ANY:
            return super().options_fitting(heap, goal)
        # Values have their own method, so the goal is a lost heap in misère play.
        return ((left,) for left in reversed(self._lost_alone(heap)) if self.digit(heap - left))

    def lost_alone(self, count: int, task: Task) -> Lost:
        return np.array([heap for heap in self._lost_alone(count) if heap < count], np.int64)

    def key(self) -> Hashable:
        return self._key

    def __repr__(self) -> str:
        return self._name
