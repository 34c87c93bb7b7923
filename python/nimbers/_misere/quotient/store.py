"""The misère quotient of one ruleset, kept as far as it has been verified."""

import abc
import sys
from collections.abc import Callable

from nimbers import _core
from nimbers._base.runtime.fork_safe import ForkSafe
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote
from nimbers._misere.quotient.monoid import Monoid
from nimbers._misere.quotient.quotient import Classes, Quotient
from nimbers._model.period import NoPeriod
from nimbers._model.rules import Rules

# The work for one quotient, in all: about half a minute.
_MOST_STEPS = 10**10
# The core counts the cost of the classes. A heap costs this much even if it has hardly a move.
_STEPS_PER_HEAP, _BYTES_PER_HEAP = 100, 24


class Quotients:
    def __init__(
        self, new_builder: Callable[[], _core.QuotientBuilder], largest_heap: int = sys.maxsize
    ) -> None:
        self._new_builder, self._largest_heap = new_builder, largest_heap
        self._builder = ForkSafe(new_builder)
        # What the builder has verified, ready to use.
        self.known = Classes(Monoid((), ()), new_builder().heaps())

    def study(self, heap: int, steps: int, title: str) -> bool:
        """Works towards this heap, until so many steps are spent in all. Whether it got there."""
        with Task(f"the quotient of {title}", "heaps") as task, self._builder.use() as builder:
            goal = min(heap, steps // _STEPS_PER_HEAP, self._largest_heap)
            room = task.max_memory // _BYTES_PER_HEAP
            try:
                had_the_steps = builder.extend(min(goal, room), steps, task)
            finally:
                self._note(builder)
            if had_the_steps and not self.known.covers(goal):
                raise task.over_budget(_BYTES_PER_HEAP * len(self.known.heaps))
        return self.known.covers(heap)

    def _note(self, builder: _core.QuotientBuilder) -> None:
        heaps, monoid = builder.heaps(), self.known.monoid
        if builder.last_growth() >= len(self.known.heaps):
            monoid = _monoid_of(builder)
        preperiod, length, count = builder.proven() or (0, 0, len(heaps))
        # After a fork, the builder may have started again.
        if length or count >= len(self.known.heaps):
            self.known = Classes(monoid, heaps[:count], preperiod, length)

    def quotient(self, limit: int, title: str, has_theorem: bool) -> Quotient:
        try:
            reached, cause = self.study(limit, _MOST_STEPS, title), "more work than is allowed"
        except _core.LimitError as refusal:
            reached, cause = False, f"too much memory: {refusal}"
        monoid, heaps, *period = known = self.known
        if not reached and not known.covers(limit):
            largest = len(heaps) - 1
            raise _core.LimitError(
                f"the quotient of {title} is verified to heap {largest}, where its order is "
                f"{monoid.order:,}. That is kept, and quotient({largest}) returns it. "
                f"Heap {largest + 1} needs {cause}"
            )
        with self._builder.use() as builder:
            has_grown_since = limit < builder.last_growth()
        if has_grown_since:
            return Quotients(self._new_builder).quotient(limit, title, has_theorem)
        if known.length and limit >= len(heaps) - 1:
            return Quotient(title, monoid, heaps.tolist(), (period[0], period[1]))
        missing = NoPeriod(limit + 1, "no proof") if has_theorem else NoPeriod(0, "no theorem")
        return Quotient(title, monoid, heaps[: limit + 1].tolist(), missing)


def _monoid_of(builder: _core.QuotientBuilder) -> Monoid:
    """A generator is the class of a heap that is no product of smaller heaps."""
    actions: list[tuple[int, ...]] = []
    reached = {0}
    for number in dict.fromkeys(builder.heaps().tolist()):
        if number not in reached:
            actions.append(action := tuple(builder.products(number)))
            while more := {action[old] for old in reached} - reached:
                reached |= more
    return Monoid(tuple(actions), tuple(builder.lost()))


class HasQuotient(Rules):
    """Rules of a kind that may have a misère quotient."""

    @property
    @abc.abstractmethod
    def quotients(self) -> Quotients | None:
        """The store of what is verified, or None if this game has no quotient."""

    # Whether a theorem proves that the classes of the heaps repeat for ever.
    has_periodicity_theorem = True


def quotient_of(rules: Rules, limit: int) -> Quotient:
    if not isinstance(rules, HasQuotient) or rules.quotients is None:
        raise TypeError(
            f"{quote(rules)} has no quotient: those are for finite codes, for subtraction games "
            "with a list of amounts, and for Grundy's game. Its positions do have misere()"
        )
    return rules.quotients.quotient(limit, quote(rules), rules.has_periodicity_theorem)
