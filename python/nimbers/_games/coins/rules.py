"""A user's rule for turning coins in a row: its moves, and the values of lone heads."""

import abc
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._api.ruleset import Ruleset
from nimbers._base.cached import cached
from nimbers._base.checks import integer
from nimbers._base.functions.pickling import identity_of
from nimbers._base.runtime.task import Task
from nimbers._base.states import StateGraph
from nimbers._base.text import quote
from nimbers._games.coins.answers import Lower, compact, lower_places
from nimbers._model.rules import Option, Rules

Rule = Callable[[int], Iterable[Iterable[int]]]
# The places that one move turns, in order. The last is the head.
Places = tuple[int, ...]
_BYTES_PER_PLACE = 100


class TurningRules(Rules):
    """What rows and grids share. In normal play, a head acts as a heap."""

    def options(self, heap: Any) -> Iterator[Option]:
        return (coins[:-1] for coins in self.turned_with(heap))

    @abc.abstractmethod
    def turned_with(self, head: Any) -> Iterator[tuple[Any, ...]]:
        """The coins of each move of this head, which comes last."""

    @cached
    def layouts(self) -> StateGraph:
        """The search over real sets of heads, which misère play needs."""

        def moves(heads: frozenset[Any]) -> Iterator[frozenset[Any]]:
            for head in sorted(heads):
                yield from map(heads.symmetric_difference, self.turned_with(head))

        return StateGraph(moves, quote(self))


class CoinRules(TurningRules):
    def __init__(self, rule: Rule, token: str | None = None) -> None:
        self.rule = rule
        self.identity = identity_of(rule, token)
        # The values of places 0 to len - 1. Threads that race only write the same entries twice.
        self._values = {0: 0}
        # For each step of a run, and each place: the XOR of the values there and whole steps below.
        self._totals: dict[int, dict[int, int]] = {}

    def key(self) -> Hashable:
        return self.identity.token

    def heaps(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(given) == 1 and isinstance(given[0], str):
            raise TypeError(f"for a row of H and T, write {self!r}.row({quote(given[0])})")
        if len(given) == 1 and isinstance(given[0], Iterable):
            raise TypeError(f"give each head as an argument of its own: {self!r}(*places)")
        return distinct([integer(place, "the place of a head", 1) for place in given])

    def _lowers(self, head: int) -> Iterator[Lower]:
        return lower_places(self.rule(head), head, self._about)

    def turned_with(self, head: int) -> Iterator[Places]:
        return ((*lower, head) for lower in self._lowers(head))

    def allows(self, places: Places) -> bool:
        return compact(places[:-1]) in self._lowers(places[-1])

    def _about(self, head: int) -> str:
        return f"the rule of {self!r}, for a head at {quote(head)},"

    def values(self, heaps: Sequence[int]) -> list[int]:
        last = max(heaps, default=0)
        if last >= len(self._values):
            with Task(f"the value of {self!r}({quote(last)})", "places") as task:
                self._grow(last + 1, task)
        return [self._values[place] for place in heaps]

    def table(self, count: int, task: Task) -> NDArray[np.int32]:
        self._grow(count, task)
        return np.array(self.values(range(count)), np.int32)

    def lone(self, entry: Any) -> tuple[int, ...]:
        # Places count from 1, so 0 stands for a row with no head.
        return (entry,) if entry else ()

    def _grow(self, count: int, task: Task) -> None:
        task.afford(_BYTES_PER_PLACE * count)
        task.runs_user_code = True
        for head in range(len(self._values), count):
            seen = set(map(self._xor, self._lowers(head)))
            self._values[head] = next(value for value in itertools.count() if value not in seen)
            task.report(head, count)

    def _xor(self, places: Lower) -> int:
        if type(places) is range:
            last, step = places[-1], places.step
            totals = self._totals.get(step)
            if totals is None or last not in totals:
                totals = self._totals_to(last, step)
            return totals[last] ^ totals.get(places.start - step, 0)
        total, values = 0, self._values
        for place in places:
            total ^= values[place]
        return total

    def _totals_to(self, last: int, step: int) -> dict[int, int]:
        if step not in self._totals:
            Task(f"the runs of {self!r}").afford(_BYTES_PER_PLACE * last * len(self._totals))
        totals = self._totals.setdefault(step, {})
        for place in range(len(totals), last + 1):
            totals[place] = self._values[place] ^ totals.get(place - step, 0)
        return totals

    def changes(self, head: int) -> set[int]:
        """What the moves of a head XOR into the value. That is never 0."""
        (own,) = self.values([head])
        return {own ^ self._xor(lower) for lower in self._lowers(head)}

    def moves_changing(self, head: int, change: int) -> Iterator[Places]:
        wanted = self.values([head])[0] ^ change
        return ((*lower, head) for lower in self._lowers(head) if self._xor(lower) == wanted)

    def has_move(self, head: int) -> bool:
        return next(self._lowers(head), None) is not None

    def __repr__(self) -> str:
        name = getattr(self.rule, "__name__", "")
        if not name.isidentifier():
            return "Coins(rule)"
        # Under the decorator, the function's name leads to the ruleset.
        is_decorated = isinstance(getattr(self.rule, "__globals__", {}).get(name), Ruleset)
        return name if is_decorated else f"Coins({name})"


def distinct(heads: list[Any]) -> tuple[Any, ...]:
    """The heads in order, if no two share a place."""
    heads = sorted(heads)
    for head, following in itertools.pairwise(heads):
        if head == following:
            raise ValueError(
                f"there are two heads on place {quote(head)}, but a place holds one coin. "
                "Name it once, or add two positions with +"
            )
    return tuple(heads)
