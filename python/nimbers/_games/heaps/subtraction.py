"""Subtraction games."""

import functools
import itertools
import sys
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, SupportsIndex

from nimbers import _core
from nimbers._api.ruleset import Ruleset
from nimbers._base.cached import cached
from nimbers._base.iterables import collect
from nimbers._base.pickling import Recipe
from nimbers._base.progressions import set_code
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote
from nimbers._families.expressions import Table, lookup, turn
from nimbers._families.family import Game, Loop, multiples, subtracting
from nimbers._games.heaps.amounts import Amounts, Listed, between, in_words, is_huge, read_amounts
from nimbers._games.heaps.codes.all_but import AllButRules
from nimbers._games.heaps.finite import FiniteRules
from nimbers._games.heaps.take_and_break import NONE, ONE, TakeAndBreakPart
from nimbers._games.vectors.part import VectorsPart
from nimbers._games.vectors.reading import Vector, is_vector, read_vectors
from nimbers._games.vectors.rules import VectorRules
from nimbers._misere.quotient.store import Quotients
from nimbers._model.period import Period
from nimbers._model.rules import Option


class Subtraction(Ruleset):
    """A game in which a move takes one of some fixed amounts from a heap.

    If the amounts are vectors, a state is a tuple of heaps, and a move subtracts one vector from
    it. No heap may become negative. The vectors must all have one length, and their entries must be
    0 or more, and not all 0.

    A table takes a step for each heap and each amount, but a run of amounts, such as
    `range(1, 10**5)`, counts as one.

    Args:
        amounts: The positive integers that a move may take, or the vectors that it may subtract.
            An iterator that gives over a million items is taken to be endless, and is refused. A
            list may be longer, and a `range` may have any length.
        all_but: The amounts that a move may not take. It may take any other. Give this alone.
        multiples_of: Vectors of which a move may subtract any positive multiple. Give this alone,
            or beside vectors in `amounts`.

    >>> import nimbers as nb
    >>> nb.Subtraction({1, 3, 4}).table(8).tolist()
    [0, 1, 0, 1, 2, 3, 2, 0, 1]
    >>> nb.Subtraction(all_but={2}).table(8).tolist()
    [0, 1, 0, 1, 2, 3, 2, 3, 4]
    >>> wythoff = nb.Subtraction(multiples_of={(1, 0), (0, 1), (1, 1)})
    >>> wythoff((3, 5)).is_winning
    False
    """

    def __init__(
        self,
        amounts: Iterable[SupportsIndex] | Iterable[Iterable[SupportsIndex]] | None = None,
        *,
        all_but: Iterable[SupportsIndex] | None = None,
        multiples_of: Iterable[Iterable[SupportsIndex]] | None = None,
    ) -> None:
        if (amounts is None and multiples_of is None) == (all_but is None):
            raise TypeError(
                "give either the amounts, as in Subtraction({1, 3, 4}), or the ones that are "
                "barred, as in Subtraction(all_but={2, 3, 7}). On several heaps, give vectors, "
                "multiples_of, or both"
            )
        self._is_all_but = all_but is not None
        self._directions: tuple[Vector, ...] = ()
        self._amounts: tuple[Any, ...] | range
        listed: Any = all_but if self._is_all_but else () if amounts is None else amounts
        name = "all_but" if self._is_all_but else "amounts"
        is_range = isinstance(listed, range) and multiples_of is None
        given = listed if is_range else collect(listed, name)
        may_have_vectors = not (is_range or self._is_all_but)
        if multiples_of is not None or (may_have_vectors and any(map(is_vector, given))):
            directions = () if multiples_of is None else collect(multiples_of, "multiples_of")
            self._amounts, self._directions = read_vectors(given, directions)
            super().__init__(VectorRules(self._amounts, self._directions), VectorsPart)
            return
        self._amounts = read_amounts(given)
        if self._is_all_but:
            name = f"Subtraction(all_but={set_code(self._amounts)})"
            super().__init__(AllButRules(self._amounts, name, key=self._amounts), TakeAndBreakPart)
        else:
            is_run = isinstance(self._amounts, range) and self._amounts.step == 1
            kind = HugeRunRules if is_run and is_huge(self._amounts) else SubtractionRules
            super().__init__(kind(self._amounts), TakeAndBreakPart)

    @property
    def amounts(self) -> tuple[Any, ...] | range:
        """The amounts that a move may take, or its vectors, as a tuple in ascending order.

        Over a million evenly spaced amounts come as a `range` instead.

        Raises:
            AttributeError: If the game has `all_but` or `multiples_of`, as its amounts never end.

        >>> import nimbers as nb
        >>> nb.Subtraction({4, 1, 3}).amounts
        (1, 3, 4)
        """
        if self._is_all_but or self._directions:
            raise AttributeError(f"{quote(self)} has too many amounts to list: they never end")
        return self._amounts if is_huge(self._amounts) else tuple(self._amounts)

    def __reduce__(self) -> Recipe:
        if self._is_all_but:
            return functools.partial(Subtraction, all_but=self._amounts), ()
        if self._directions:
            return functools.partial(Subtraction, multiples_of=self._directions), (self._amounts,)
        return Subtraction, (self._amounts,)


class SubtractionRules(FiniteRules):
    may_split = False

    def __init__(self, amounts: Amounts) -> None:
        self.amounts = amounts
        self.reach = max(amounts[-1:], default=0)
        # A file of the cache starts with a list of all the amounts.
        self.is_cached = not is_huge(amounts)
        self._listed = Listed(amounts, _core.Rules.subtraction)
        super().__init__(self._listed.at_first)

    def core_rules_below(self, count: int, task: Task) -> _core.Rules:
        return self._listed.below(count, task)

    def digit(self, taken: int) -> int:
        return NONE | ONE if between(self.amounts, taken, taken + 1) else 0

    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        return ((amount, NONE | ONE) for amount in itertools.takewhile(heap.__ge__, self.amounts))

    def families(self, length: int) -> Game:
        if isinstance(amounts := self.amounts, range):
            count = (amounts[-1] - amounts.start) // amounts.step + 1
            families = [multiples([amounts.start], [amounts.step], count)]
        elif len(amounts) > 64:
            families = [
                subtracting([lookup(Table(amounts), own := turn())], (Loop(own, len(amounts)),))
            ]
        else:
            families = [subtracting([amount]) for amount in amounts]
        return Game(0, tuple(families)).side_by_side(length)

    def allowed(self, heap: int) -> str:
        amounts = between(self.amounts, 1, heap + 1)
        return f"you may take {in_words(amounts)}" if amounts else "there is no move"

    def options_that_may_end(self, heap: int) -> Iterator[Option]:
        # Only a heap below the least amount has no move.
        most_left = min(self.amounts[:1], default=0) - 1
        amounts = between(self.amounts, heap - most_left, heap + 1)
        return ((heap - taken,) if taken < heap else () for taken in amounts)

    @cached
    def quotients(self) -> Quotients:
        # The steps that a quotient may take run out before a heap has this many moves.
        count = self.amounts[2**18] if is_huge(self.amounts) else sys.maxsize
        rules = self.core_rules_below(count, Task(f"the quotient of {quote(self)}"))
        return Quotients(functools.partial(_core.QuotientBuilder, rules), count - 1)

    def key(self) -> Hashable:
        return self.amounts

    def __repr__(self) -> str:
        return self._code

    @cached
    def _code(self) -> str:
        return f"Subtraction({set_code(self.amounts)})"


class HugeRunRules(SubtractionRules):
    """Take from a to b, where a table of even one period may not fit.

    A heap of n has the value (n mod (a + b)) // a. `docs/methods/heaps.md` has the proof.
    """

    def value(self, heap: int) -> int:
        least = self.amounts[0]
        return heap % (least + self.reach) // least

    def options_with_value(self, heap: int, value: int) -> Iterator[Option]:
        least, length = self.amounts[0], self.amounts[0] + self.reach
        # The options lie in the heap's own round, and in the one before it.
        for start in heap - heap % length, heap - heap % length - length:
            first = max(start + value * least, heap - self.reach, 0)
            end = min(start + (value + 1) * least, start + length, heap - least + 1)
            yield from ((left,) if left else () for left in reversed(range(first, end)))

    def period_for(self, count: int) -> Period | None:
        super().value(count - 1)
        return self.proven
