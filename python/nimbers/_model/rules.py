"""What a game on heaps, or on other states, supplies: the rules behind a `Ruleset`."""

import abc
import math
from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from nimbers._base.cached import cached
from nimbers._base.checks import integer
from nimbers._base.runtime.task import Task
from nimbers._base.states import StateGraph
from nimbers._base.text import quote
from nimbers._core import Split
from nimbers._model import lost
from nimbers._model.lost import Lost
from nimbers._model.period import NoPeriod, Period
from nimbers._model.sum import nim_sum

if TYPE_CHECKING:
    from nimbers._families.family import Game

# The heaps that a move leaves in place of one.
Option = tuple[Any, ...]
# Where states are tuples of integers, a box of them: how many sizes each entry has, from 0.
Shape = tuple[int, ...]


class Rules(abc.ABC):
    """The moves of one heap.

    A game supplies the first two methods. Each of the others has a default that is right for any
    game, and that a game overrides where it knows better.
    """

    # How many heaps are searched for a period, unless the user says.
    period_limit = 2**20
    # Rules that call a user's function may change, and then get a new `graph`.
    is_built_in = False

    @abc.abstractmethod
    def options(self, heap: Any) -> Iterator[Option]:
        """What each move leaves in place of the heap: no empty heaps, and the smaller first."""

    @abc.abstractmethod
    def __repr__(self) -> str:
        """The ruleset as a user writes it."""

    def key(self) -> Hashable:
        """What equal rulesets of this kind have in common."""
        return repr(self)

    def heaps(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        """The arguments of a call, checked and without the empty heaps."""
        if len(given) == 1 and isinstance(given[0], (list, tuple, range)):
            raise TypeError(f"give each heap as an argument of its own: {quote(self)}(*heaps)")
        return tuple(filter(None, [integer(heap, "a heap") for heap in given]))

    def lone(self, entry: int | Shape) -> tuple[Any, ...] | None:
        """The arguments of the position that this entry of a table stands for, if it has one."""
        return (entry,)

    @cached
    def graph(self) -> StateGraph:
        """The store of what is known about the game, and the search behind the defaults."""
        return _RulesSearch(self)

    def least_reached(self, heap: Any) -> tuple[int, int]:
        """How many positions, and how many moves, are sure to be reached from the heap."""
        return 1, 0

    def values(self, heaps: Sequence[Any]) -> list[int]:
        return self.graph.values(heaps)

    def table(self, count: int, task: Task) -> NDArray[np.int32]:
        return np.array(self.graph.table(range(count), task), np.int32)

    def check_box(self, shape: Shape) -> None:
        """Refuses a box that does not hold states. Rules that accept one supply `box_table`."""
        raise TypeError(
            f"the states of {quote(self)} are not pairs or other tuples: its limit is one integer"
        )

    def box_table(self, shape: Shape, task: Task) -> NDArray[np.int32]:
        """The values of the states of a box, in an array of that shape."""
        raise NotImplementedError

    def box_lost(self, shape: Shape, task: Task) -> Lost:
        """The lost states of a box, in order, with one row for each."""
        task.afford(5 * math.prod(shape))
        return lost.states(self.box_table(shape, task) == 0, task)

    def misere_lost(self, shape: int | Shape, task: Task) -> Lost | None:
        """As `lost` or `box_lost` in misère play, or None to have each state asked."""
        return None

    def families(self, length: int) -> "Game | str":
        """The moves of tuples of this length, or of numbers for 0. Or else why they are unknown."""
        return "no period is proven, and its moves are not of a kind that a proof can use"

    def length_of_states(self, given: int | None) -> int:
        """The length of the states of a pattern, checked. For heaps, it is how many there are."""
        if given and isinstance(self.families(given), str):
            raise ValueError(
                f"a pattern of {quote(self)} is about one heap, so leave out the length. The value "
                "of several heaps is the XOR of their values"
            )
        return given or 0

    def period(self, limit: int) -> Period | NoPeriod:
        return NoPeriod(0, "no theorem")

    def period_for(self, count: int) -> Period | None:
        """A proven period, if one is found with no more work than `count` heaps deserve."""
        return self.period(min(count, 2**20)) or None

    def lost(self, count: int, task: Task) -> Lost:
        """The lost heaps below `count`."""
        if period := self.period_for(count):
            return lost.by_period(period, count, task)
        task.afford(5 * count)
        return lost.places(self.table(count, task) == 0, task)

    def options_with_value(self, heap: Any, value: int) -> Iterator[Option]:
        return (left for left in self.options(heap) if nim_sum(self.values(left)) == value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self is other or (type(self) is type(other) and self.key() == other.key())

    def __hash__(self) -> int:
        return self._hash

    @cached
    def _hash(self) -> int:
        return hash(self.key())


class _RulesSearch(StateGraph):
    def __init__(self, rules: Rules) -> None:
        def moves(heap: Any) -> Iterator[Split]:
            return (Split(*left) for left in rules.options(heap))

        super().__init__(moves, quote(rules), is_built_in=rules.is_built_in)
        self._rules = rules

    def options(self, state: Any) -> Iterator[Option]:
        return self._rules.options(state)
