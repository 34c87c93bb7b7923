"""The moves of games in which a digit says, for each amount that is taken, what may be left.

The core lists the moves of small heaps, to fill tables. They are listed here as well because
a position's heaps are Python integers, of any size.
"""

import abc
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from nimbers import _core
from nimbers._base.cached import cached
from nimbers._base.forms import Forms
from nimbers._base.runtime.task import Task
from nimbers._base.text import label, listing, quote
from nimbers._games.heaps.counters import CounterRules, CountersPart
from nimbers._games.heaps.goals import ANY, Goal, LostAlone, LostBeside
from nimbers._misere.by_classes import HasClasses
from nimbers._misere.quotient.quotient import Classes
from nimbers._misere.quotient.store import HasQuotient, Quotients
from nimbers._model.lost import Lost
from nimbers._model.part import Choice
from nimbers._model.rules import Option
from nimbers._model.sum import nim_sum

# The bits of a digit: a move may leave no heap, one heap, two or three.
NONE, ONE, TWO, THREE = 1, 2, 4, 8


class TakeAndBreak(CounterRules, HasQuotient):
    # The same moves, as the core reads them. Of a huge range of amounts, they have only the last.
    core_rules: _core.Rules
    # The last amount with a digit of its own. Later ones are 0, or repeat.
    reach: int
    # Whether no amount past the reach may be taken.
    is_finite = True

    @abc.abstractmethod
    def digit(self, taken: int) -> int:
        """The digit of any integer. It is 0 for an amount that may not be taken."""

    @abc.abstractmethod
    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        """Each amount that may be taken from the heap, in ascending order, and its digit."""

    @abc.abstractmethod
    def value(self, heap: int) -> int: ...

    def core_rules_below(self, count: int, task: Task) -> _core.Rules:
        """The core's rules, with every amount that the heaps below `count` need."""
        return self.core_rules

    def values(self, heaps: Sequence[int]) -> list[int]:
        return list(map(self.value, heaps))

    def half(self, total: int) -> int:
        """The largest that the smaller part may be, when this many counters are split."""
        return total // 2

    def options(self, heap: int) -> Iterator[Option]:
        return self.options_fitting(heap, ANY)

    def options_with_value(self, heap: int, value: int) -> Iterator[Option]:
        return self.options_fitting(heap, ValueGoal(self, value))

    def options_fitting(self, heap: int, goal: Goal) -> Iterator[Option]:
        for taken, digit in self.takes(heap):
            yield from self._options_leaving(heap - taken, digit, goal)

    def _options_leaving(self, left: int, digit: int, goal: Goal = ANY) -> Iterator[Option]:
        if digit & (ONE if left else NONE) and goal.fits(left):
            yield (left,) if left else ()
        if digit & TWO:
            smaller = itertools.takewhile(self.half(left).__ge__, goal.cuts(left))
            yield from ((a, left - a) for a in smaller)
        if digit & THREE:
            yield from goal.triples(left)

    def options_taking(self, heap: int, amount: int) -> Iterator[Option]:
        return self._options_leaving(heap - amount, self.digit(amount) if amount <= heap else 0)

    def allowed(self, heap: int) -> str:
        amounts: dict[str, list[str]] = {"": []}
        for taken, digit in self.takes(heap):
            for bits, parts in (NONE | ONE, ""), (TWO, "two"), (THREE, "three"):
                if any(True for _ in self._options_leaving(heap - taken, digit & bits)):
                    amounts.setdefault(parts, []).append(label(taken))
        heaps = "heaps" if self.half(2) else "unequal heaps"
        ways = [
            f"take {listing(some, 'or')}" + (parts and f" and split the rest into {parts} {heaps}")
            for parts, some in amounts.items()
            if some
        ]
        return f"you may {', or '.join(ways)}" if ways else "there is no move"

    def allows(self, heap: int, left: Option) -> bool:
        digit = self.digit(heap - sum(left))
        if len(left) == 2 and left[0] > self.half(sum(left)):
            return False
        return bool(digit >> len(left) & 1)

    def options_that_may_end(self, heap: int) -> Iterator[Option]:
        # If some amount may be taken and leave a heap, every heap 3 above that amount has a move.
        amounts = self.takes(heap if self.is_finite else min(heap, self.reach + 1))
        least = next((taken for taken, digit in amounts if digit & ~NONE), 0)
        most_left = (3 if self.may_split else 1) * (least + 2)
        if self.is_finite:
            takes = (
                (taken, digit) for taken, digit in self.takes(heap) if heap - taken <= most_left
            )
        else:
            takes = (
                (taken, self.digit(taken)) for taken in range(max(heap - most_left, 0), heap + 1)
            )
        return (
            left for taken, digit in takes for left in self._options_leaving(heap - taken, digit)
        )

    def splits(self, total: int, value: int) -> Iterator[int]:
        """In order, each `a` for which the two heaps `a` and `total - a` add up to `value`."""
        if total >= 2 and value < 2**31:
            with Task(f"the moves of heap {total} of {quote(self)}", "heaps") as task:
                values = self.table(total, task)[1:]
            yield from map(int, np.flatnonzero(values ^ values[::-1] == value) + 1)

    # Misère play

    @cached
    def quotients(self) -> Quotients | None:
        if not self.is_finite:
            return None
        return Quotients(functools.partial(_core.QuotientBuilder, self.core_rules))

    def loses_alone(self, heap: int) -> Callable[[int], bool] | None:
        """A quick test of whether a lone heap, up to this one, is lost in misère play; or None."""
        return None

    def lost_alone(self, count: int, task: Task) -> Lost | None:
        """The heaps below `count` that `loses_alone` accepts, if there is such a test."""
        return None

    def least_reached(self, heap: int) -> tuple[int, int]:
        # A move that leaves a heap can be made in that heap again, until little of it is left.
        left = next(self.options(heap), ())
        moves = max(heap // (heap - max(left)) - 2, 0) if left else 0
        return moves + 1, moves

    def misere_forms(self, heaps: Sequence[int], forms: Forms, task: Task) -> list[int]:
        rules = self.core_rules_below(max(heaps, default=0) + 1, task)
        return forms.solver.heaps(rules, heaps, task)

    def misere_bytes(self, heaps: Sequence[int]) -> int:
        """Memory that the misère search of these heaps is sure to need."""
        # Every smaller heap needs an entry. Where amounts never end, it has a long list of options
        # too, and filling the budget with those would take far longer than refusing now.
        return (8 if self.is_finite else 64) * max(heaps, default=0)


class ValueGoal(Goal):
    def __init__(self, rules: TakeAndBreak, value: int) -> None:
        self._rules, self._value = rules, value

    def fits(self, *sizes: int) -> bool:
        return nim_sum(self._rules.values(sizes)) == self._value

    def cuts(self, total: int) -> Iterator[int]:
        return self._rules.splits(total, self._value)


class InHeaps(HasClasses):
    """Misère play for a part whose pieces play as heaps of a take-and-break game."""

    rules: TakeAndBreak

    @abc.abstractmethod
    def choices_fitting(self, index: int, goal: Goal) -> Iterator[Choice]:
        """The choices in the piece with this index whose remains fit the goal."""

    def choices_to_lost_class(self, index: int, classes: Classes, rest: int) -> Iterator[Choice]:
        return self.choices_fitting(index, LostBeside(classes, rest))

    def _loses_alone(self) -> Callable[[int], bool] | None:
        sizes = self.sizes()
        return self.rules.loses_alone(sizes[0]) if len(sizes) == 1 else None

    def misere_wins(self) -> bool | None:
        loses = self._loses_alone()
        return None if loses is None else not loses(self.sizes()[0])

    def misere_winning_choices(self) -> Iterator[Choice] | None:
        loses = self._loses_alone()
        return None if loses is None else self.choices_fitting(0, LostAlone(loses))

    def misere_lost_heaps(self, count: int, task: Task) -> Lost | None:
        return self.rules.lost_alone(count, task)

    def misere_forms(self, forms: Forms, task: Task) -> list[int]:
        return self.rules.misere_forms(self.sizes(), forms, task)

    def misere_bytes(self) -> int:
        return self.rules.misere_bytes(self.sizes())


class TakeAndBreakPart(InHeaps, CountersPart):
    rules: TakeAndBreak

    def sizes(self) -> list[int]:
        return list(self.heaps)

    def choices_fitting(self, index: int, goal: Goal) -> Iterator[Choice]:
        return ((index, left) for left in self.rules.options_fitting(self.heaps[index], goal))
