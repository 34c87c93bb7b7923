"""A user's rule for turning coins in a row: its moves, and the values of lone heads."""

import abc
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._api.ruleset import Ruleset
from nimbers._base.checks import integer
from nimbers._base.functions.pickling import identity_of
from nimbers._base.functions.watch import Watch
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

    def layouts_after(self, heads: frozenset[Any]) -> Iterator[frozenset[Any]]:
        """The moves of `graph`. It searches real sets of heads, as misère play needs."""
        for head in sorted(heads):
            yield from map(heads.symmetric_difference, self.turned_with(head))


class _Store(StateGraph):
    """All that is known about a row, for as long as its rule stays as it is."""

    def __init__(self, rules: "CoinRules") -> None:
        super().__init__(rules.layouts_after, quote(rules))
        self.rule = rules.watch.guarded(rules.rule, f"the rule of {rules!r}")
        # The values of places 0 to len - 1. Threads that race only write the same entries twice.
        self.heads = {0: 0}
        # For each step of a run, and each place: the XOR of the values there and whole steps below.
        self._totals: dict[int, dict[int, int]] = {}

    def xor(self, places: Lower) -> int:
        """The XOR of the values of lone heads at these places, which must be known."""
        if type(places) is range:
            last, step = places[-1], places.step
            totals = self._totals.get(step)
            if totals is None or last not in totals:
                totals = self._totals_to(last, step)
            return totals[last] ^ totals.get(places.start - step, 0)
        total, values = 0, self.heads
        for place in places:
            total ^= values[place]
        return total

    def _totals_to(self, last: int, step: int) -> dict[int, int]:
        if step not in self._totals:
            what = f"the runs of {self.source.name}"
            Task(what).afford(_BYTES_PER_PLACE * last * len(self._totals))
        totals = self._totals.setdefault(step, {})
        for place in range(len(totals), last + 1):
            totals[place] = self.heads[place] ^ totals.get(place - step, 0)
        return totals


class CoinRules(TurningRules):
    def __init__(self, rule: Rule, token: str | None = None) -> None:
        self.rule = rule
        self.identity = identity_of(rule, token)
        self.watch: Watch[_Store] = Watch([rule], lambda: _Store(self), self._lowers)

    @property
    def graph(self) -> _Store:
        return self.watch.store()

    def key(self) -> Hashable:
        return self.identity.token

    def heaps(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        if len(given) == 1 and isinstance(given[0], str):
            raise TypeError(f"for a row of H and T, write {self!r}.row({quote(given[0])})")
        if len(given) == 1 and isinstance(given[0], Iterable):
            raise TypeError(f"give each head as an argument of its own: {self!r}(*places)")
        heads = distinct([integer(place, "the place of a head", 1) for place in given])
        self.watch.pace.hear(heads)
        return heads

    def _lowers(self, head: int) -> Iterator[Lower]:
        return self.watch.lazily(self._read(self.graph, head))

    def _read(self, store: _Store, head: int) -> Iterator[Lower]:
        yield from lower_places(store.rule(head), head, self._about)

    def turned_with(self, head: int) -> Iterator[Places]:
        return ((*lower, head) for lower in self._lowers(head))

    def allows(self, places: Places) -> bool:
        return compact(places[:-1]) in self._lowers(places[-1])

    def _about(self, head: int) -> str:
        return f"the rule of {self!r}, for a head at {quote(head)},"

    def values(self, heaps: Sequence[int]) -> list[int]:
        store = self._reaching(max(heaps, default=0))
        return [store.heads[place] for place in heaps]

    def _reaching(self, last: int) -> _Store:
        """The store, with the values of the places up to `last`."""
        store = self.graph
        if last >= len(store.heads):
            with Task(f"the value of {self!r}({quote(last)})", "places") as task:
                self._grow(store, last + 1, task)
        return store

    def table(self, count: int, task: Task) -> NDArray[np.int32]:
        self.watch.pace.hear(count)
        self._grow(store := self.graph, count, task)
        return np.array([store.heads[place] for place in range(count)], np.int32)

    def lone(self, entry: Any) -> tuple[int, ...]:
        # Places count from 1, so 0 stands for a row with no head.
        return (entry,) if entry else ()

    def _grow(self, store: _Store, count: int, task: Task) -> None:
        task.afford(_BYTES_PER_PLACE * count)
        task.runs_user_code = True
        with self.watch:
            for head in range(len(store.heads), count):
                seen = set(map(store.xor, lower_places(store.rule(head), head, self._about)))
                store.heads[head] = next(value for value in itertools.count() if value not in seen)
                task.report(head, count)

    def changes(self, head: int) -> set[int]:
        """What the moves of a head XOR into the value. That is never 0."""
        store = self._reaching(head)
        return {store.heads[head] ^ store.xor(lower) for lower in self._lowers(head)}

    def moves_changing(self, head: int, change: int) -> Iterator[Places]:
        store = self._reaching(head)
        wanted = store.heads[head] ^ change
        return ((*lower, head) for lower in self._lowers(head) if store.xor(lower) == wanted)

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
