"""Lists all the states that can be reached, and their moves, as numbers for the core to solve."""

import array
import itertools
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._base.runtime.task import Task
from nimbers._core import LimitError, state_bytes

# Two entries in a dict, and what the core keeps and needs while it solves.
BYTES_PER_STATE = 300
_BYTES_PER_MOVE = 12
# How many moves are read, or bytes taken, between two looks at the budget.
STRIDE = 1024
_BYTES_PER_LOOK = 2**18


def bytes_of(state: Any) -> int:
    """The memory of a state and of its entries. A set's own table may outweigh its items."""
    return BYTES_PER_STATE + max(state_bytes(state), sys.getsizeof(state))


def least_bytes(states: int, moves: int) -> int:
    """The least memory that a listing of this size takes."""
    return BYTES_PER_STATE * states + _BYTES_PER_MOVE * moves


class Listing(dict[Any, int]):
    """Numbers the states that it is asked for, and lists the moves of those that are new.

    New states are numbered on from those in `solved`. `held` is the memory already in use.
    """

    def __init__(self, solved: dict[Any, int], task: Task, held: int = 0) -> None:
        self._solved, self.first, self.task = solved, len(solved), task
        self.held, self._next_look = held, 0
        self.states: list[Any] = []
        self.ends, self.targets = array.array("I"), array.array("I")

    def __missing__(self, state: Any) -> int:
        number = self._solved.get(state)
        if number is None:
            number = self.first + len(self.states)
            self.states.append(state)
            self.spend(bytes_of(state))
        self[state] = number
        return number

    def spend(self, size: int) -> None:
        """Counts more bytes against the budget."""
        self.held += size
        if self.held > self._next_look:
            self.look_at_budget()

    def look_at_budget(self) -> None:
        size = self.held + _BYTES_PER_MOVE * len(self.targets)
        if size > self.task.max_memory:
            raise self.refusal(size)
        self._next_look = self.held + min(_BYTES_PER_LOOK, self.task.max_memory - size)
        self.task.report(len(self.states))

    def refusal(self, size: int) -> LimitError:
        return self.task.over_budget(size)

    def check(self, option: Any, state: Any) -> None:
        """Raises a clearer error, where an option of the state has given a TypeError."""

    def unlisted(self) -> Iterator[Any]:
        """The states whose moves are not listed yet, with those that are found on the way."""
        return itertools.islice(self.states, len(self.ends), None)

    def list_options(self, state: Any, options: Iterable[Any]) -> None:
        """Lists the moves of the next state. They are read one by one, as they may have no end."""
        targets = self.targets
        for option in options:
            try:
                targets.append(self[option])
            except TypeError:
                self.check(option, state)
                raise
            if not len(targets) % STRIDE:
                self.look_at_budget()
        self.ends.append(len(targets))

    def is_stale(self) -> bool:
        """Whether a user's function has had other states solved, so that the numbers are off."""
        return len(self._solved) != self.first

    def arrays(self) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """Where the targets of each new state end, and the targets."""
        return np.array(self.ends, np.uint32), np.array(self.targets, np.uint32)
