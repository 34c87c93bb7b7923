"""The method for heaps of one game whose misère quotient is known.

Such a sum is lost exactly if the product of its heaps' classes is a lost class.
"""

import abc
import contextlib
import itertools
from collections.abc import Iterator

from nimbers._base.runtime import options
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote, told_apart
from nimbers._core import LimitError
from nimbers._misere.method import Live, Method
from nimbers._misere.quotient.quotient import Classes, lost_classes
from nimbers._misere.quotient.store import HasQuotient, Quotients
from nimbers._model.blocks import MAX_ROWS, Block, Table
from nimbers._model.loopy_value import Outcome
from nimbers._model.lost import Lost, places, repeated
from nimbers._model.part import Choice, Part, Turn
from nimbers._model.sum import Sum

# A moment's work.
_STEPS_FOR_AN_EXPLANATION = 3 * 10**7


class HasClasses(Part):
    """A part whose pieces play as heaps of a game that may have a quotient."""

    rules: HasQuotient

    @abc.abstractmethod
    def sizes(self) -> list[int]:
        """The heap that each piece plays as."""

    @abc.abstractmethod
    def choices_to_lost_class(self, index: int, classes: Classes, rest: int) -> Iterator[Choice]:
        """The choices in one piece that leave a lost sum, where all else has the class `rest`."""

    @abc.abstractmethod
    def misere_lost_heaps(self, count: int, task: Task) -> Lost | None:
        """If it is one heap: the lost heaps of its game below `count`, or None to ask each."""


def _parts(live: Live) -> dict[int, HasClasses]:
    """The parts, if they are all of one game that may have a quotient. Else none."""
    parts = {index: part for index, part in live.items() if isinstance(part, HasClasses)}
    games = {part.rules for part in parts.values()}
    return parts if len(parts) == len(live) and len(games) == 1 and games.pop().quotients else {}


def _store(parts: dict[int, HasClasses]) -> Quotients:
    quotients = next(iter(parts.values())).rules.quotients
    assert quotients is not None
    return quotients


def _heaps(parts: dict[int, HasClasses]) -> list[int]:
    return [size for part in parts.values() for size in part.sizes()]


def may_fit(live: Live) -> bool:
    return bool(_parts(live))


def study(live: Live, steps: int) -> None:
    """Extends the quotient towards the largest heap, until so many steps are spent on it in all."""
    parts = _parts(live)
    try:
        _store(parts).study(max(_heaps(parts)), steps, quote(next(iter(parts.values())).rules))
    except LimitError:
        # The search may need less memory. If it cannot fit either, this is the advice to give.
        if max(part.misere_bytes() for part in parts.values()) > options.current().max_memory:
            raise


def study_for_an_explanation(game: Sum, live: Live) -> bool:
    """Spends a moment on the quotient, if that could explain the sum. Returns whether it did."""
    if not may_fit(live) or _has_few_options(game):
        return False
    with contextlib.suppress(LimitError):
        study(live, _STEPS_FOR_AN_EXPLANATION)
    return True


def _has_few_options(game: Sum) -> bool:
    return len(list(itertools.islice(game.turns(), MAX_ROWS + 1))) <= MAX_ROWS


def if_quotient_is_known(game: Sum, live: Live) -> Method | None:
    parts = _parts(live)
    if parts and (classes := _store(parts).known).covers(max(_heaps(parts), default=0)):
        return ByClasses(game, parts, classes)
    return None


class ByClasses(Method):
    def __init__(self, game: Sum, parts: dict[int, HasClasses], classes: Classes) -> None:
        super().__init__(game, {**parts})
        self._parts, self._classes, self._heaps = parts, classes, _heaps(parts)

    def outcome(self) -> Outcome:
        return "P" if self._classes.monoid.is_lost[self._classes.of_sum(self._heaps)] else "N"

    def winning_turns(self) -> Iterator[Turn]:
        classes = self._classes
        numbers, product = list(map(classes.of, self._heaps)), classes.monoid.product
        before = itertools.accumulate(numbers, product, initial=0)
        after = list(itertools.accumulate(numbers[:0:-1], product, initial=0))[::-1]
        # For each heap in turn, the class of all the others.
        rests = map(product, before, after)
        for number, part in self._parts.items():
            for index in range(len(part.sizes())):
                choices = part.choices_to_lost_class(index, classes, next(rests))
                yield from ((number, choice) for choice in choices)

    def lost_heaps(self, count: int, task: Task) -> Lost:
        monoid, heaps, preperiod, length = self._classes
        found = places(monoid.is_lost[heaps[: preperiod + length if length else count]], task)
        return repeated(found, preperiod, length, count, task) if length else found

    def explanation(self) -> list[Block] | None:
        if _has_few_options(self.game):
            return None
        game, classes, heaps, monoid = self.game, self._classes, self._heaps, self._classes.monoid
        names = (
            game.caption(at, name) for at, part in self.live.items() for name in part.piece_names()
        )
        shown = zip(told_apart(itertools.islice(names, MAX_ROWS)), heaps, strict=False)
        rows = [[name, monoid.name(classes.of(heap))] for name, heap in shown]
        if rest := heaps[MAX_ROWS:]:
            rows.append([f"{len(rest):,} more, together", monoid.name(classes.of_sum(rest))])
        whole, rules = monoid.name(classes.of_sum(heaps)), next(iter(self._parts.values())).rules
        call = f"{quote(rules)}.quotient({'' if classes.length else len(classes.heaps) - 1})"
        blocks: list[Block] = [
            f"The last move loses, so values do not add. Instead each heap has a class in {call},\n"
            "and the class of a sum is the product of the classes of its heaps.",
            Table(["", "class"], [*rows, ["product", whole]], set(), range(0), True),
            lost_classes(monoid),
        ]
        if self.outcome() == "P":
            return [*blocks, f"The product {whole} is a lost class, so the player to move loses."]
        turn = next(self.winning_turns())
        after = game.after(turn).parts
        left = _heaps(_parts({number: after[number] for number in self._parts}))
        return [
            *blocks,
            f"The product {whole} is not lost, so the player to move wins by leaving the lost "
            f"class {monoid.name(classes.of_sum(left))}: {game.describe(turn)}.",
        ]
