"""A user's own game, from a function that lists the moves."""

import functools
import gc
import inspect
import itertools
import sys
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.task import Task
from nimbers._base.text import counted, listing, quote
from nimbers._core import CycleError, Split
from nimbers._model.heaps import Option
from nimbers._model.ruleset import Ruleset

_NO_STATE = object()
# How many options are compared, and how far each is counted, to find a stalling move.
_SAMPLE = 100


def ruleset(moves: Callable[[Any], Iterable[Any]]) -> "UserRuleset":
    """Turn a function into a game. It yields, or returns, the states that are one move away.

    A state is anything hashable, and `Split(a, b, …)` is a move that leaves independent parts.

    >>> @ruleset
    ... def halving(n):
    ...     return range(n // 2, n)
    >>> halving.table(6).tolist(), halving(4, 5).is_winning
    ([0, 1, 0, 2, 1, 3, 0], True)
    """
    if isinstance(moves, Ruleset) or not callable(moves):
        raise TypeError(f"@ruleset needs a function from a state to its moves, not {quote(moves)}")
    try:
        inspect.signature(moves).bind(None)
    except TypeError:
        raise TypeError(
            "@ruleset needs a function of one argument, the state; if a state has several numbers, "
            "pass them as one tuple, as in game((2, 1))"
        ) from None
    except ValueError:
        pass  # A built-in function may not tell its signature.
    return UserRuleset(moves)


class UserRuleset(Ruleset):
    __wrapped__: Callable[[Any], Iterable[Any]]

    def __init__(self, moves: Callable[[Any], Iterable[Any]]) -> None:
        functools.update_wrapper(self, moves, updated=())
        # Only finished states enter, so threads need no lock, and an error spoils nothing.
        self._known = _core.Known()

    def _heaps(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        states = Split(*given).parts
        for state in states:
            self._check_state(state)
        return states

    def _table(self, count: int, task: Task) -> NDArray[np.int32]:
        return np.array(_core.state_values(self, self._known, range(count), task), np.int32)

    def _value(self, heap: Any) -> int:
        return self._values([heap])[0]

    def _values(self, heaps: Iterable[Any]) -> list[int]:
        try:
            return list(map(self._known.states.__getitem__, heaps))
        except KeyError:
            pass
        with Task(f"the game {self!r}, if it ends at all,", "states") as task:
            return _core.state_values(self, self._known, heaps, task)

    def _options(self, heap: Any) -> Iterator[Option]:
        seen = set()
        for option in self._iterate(self.__wrapped__(heap), heap):
            self._check_state(option, heap)
            if (left := Split(option).parts) not in seen:
                seen.add(left)
                yield left

    def _stalling_option(self, heap: Any) -> Option | None:
        options = itertools.islice(self._options(heap), _SAMPLE)
        return max(options, key=lambda left: sum(map(self._size, left)), default=None)

    def _size(self, heap: Any) -> int:
        return sum(1 for _ in itertools.islice(self._options(heap), _SAMPLE))

    def _name_of(self, heap: Any) -> str:
        return f"{self!r}({quote(heap)})"

    def _describe(self, heap: Any, left: Option) -> str:
        # Two large sets look alike once they are cut, so name what differs.
        if isinstance(heap, frozenset) and len(left) == 1 and isinstance(left[0], frozenset):
            changes = ("remove", heap - left[0]), ("add", left[0] - heap)
            named = [(verb, sorted(map(quote, items))) for verb, items in changes if items]
            return ", and ".join(f"{verb} {listing(items, 'and')}" for verb, items in named)
        return f"move from {quote(heap)} to {listing(list(map(quote, left)), 'and') or 'nothing'}"

    # The core calls the next four.

    def _iterate(self, options: Any, state: Any) -> Iterator[Any]:
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise TypeError(
                f"{self!r} must yield the states one move from {quote(state)}, or return a list of "
                f"them, which is empty if there is no move; it returned {quote(options)}"
            )
        return iter(options)

    def _check_state(self, state: Any, source: Any = _NO_STATE) -> None:
        try:
            hash(state)
        except TypeError as error:
            origin = "" if source is _NO_STATE else f", a move from {quote(source)},"
            raise TypeError(
                f"a state of {self!r} must be hashable, but {quote(state)}{origin} is not "
                f"({error}); use a tuple for a list, and a frozenset for a set"
            ) from None

    def _cycle(self, path: list[Any], state: Any) -> CycleError:
        cycle = [*path[path.index(state) :], state]
        shown = [quote(step) for step in (cycle if len(cycle) <= 12 else cycle[:8] + cycle[-3:])]
        shown[8:8] = ["…"] * (len(cycle) > 12)
        return CycleError(
            f"{self!r} can repeat after {counted(len(cycle) - 1, 'move')}: {' -> '.join(shown)}. "
            "A game has a value only if every line of play ends"
        )

    def _bytes(self, state: object) -> int:
        """Roughly the memory of a state, with the first few objects that it holds."""
        size, pending = 0, [state]
        for thing in itertools.islice(pending, 64):
            if not isinstance(thing, type | types.ModuleType | types.FunctionType):
                size += sys.getsizeof(thing)
                pending += gc.get_referents(thing)
        return size + 32 * len(pending)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, UserRuleset):
            return NotImplemented
        return self.__wrapped__ is other.__wrapped__

    def __hash__(self) -> int:
        return id(self.__wrapped__)

    def __repr__(self) -> str:
        name = getattr(self, "__name__", "")
        return name if name.isidentifier() else f"ruleset({quote(self.__wrapped__)})"

    def __reduce__(self) -> str | tuple[Any, ...]:
        # Under the decorator, the function's name leads to the ruleset and not to the function.
        found: object = sys.modules.get(self.__module__)
        name = getattr(self, "__qualname__", "")
        for step in name.split("."):
            found = getattr(found, step, None)
        return name if found is self else (ruleset, (self.__wrapped__,))


ruleset.__module__ = "nimbers"
