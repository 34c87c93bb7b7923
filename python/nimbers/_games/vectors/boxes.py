"""Solve a box of states with the core, and keep a box for the questions that follow."""

import contextlib
import math
import operator
import sys
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote
from nimbers._games.vectors.reading import Vector
from nimbers._model.lost import Lost

T = TypeVar("T")
# A box grows only while it is within this factor of the old box and the wanted one together.
_MOST_GROWTH = 8


def is_inside(state: Vector, shape: Vector) -> bool:
    return all(map(operator.lt, state, shape))


class Vectors(NamedTuple):
    """A move subtracts one of the steps, or a positive multiple of one of the directions."""

    steps: tuple[Vector, ...]
    directions: tuple[Vector, ...]

    def values(self, shape: Vector, task: Task) -> NDArray[np.int32]:
        """The table of a box, with its axes in any order in memory."""
        task.afford(4 * math.prod(shape))
        # The core keeps the fewest sets when the longest axis is the first.
        axes = sorted(range(len(shape)), key=lambda axis: -shape[axis])
        table = np.empty([shape[axis] for axis in axes], np.int32)
        steps, directions = (
            [[vector[axis] for axis in axes] for vector in group] for group in self._inside(shape)
        )
        _core.fill_vector_values((table.shape, steps, directions), table.reshape(-1), task)
        return table.transpose(np.argsort(axes))

    def lost_bits(self, shape: Vector, misere: bool, task: Task) -> _core.LostStates:
        if max(shape) > sys.maxsize:
            raise task.too_large(f"heaps below 2**{sys.maxsize.bit_length()}")
        steps, directions = self._inside(shape)
        return _core.LostStates((shape, steps, directions), misere, task)

    def lost(self, shape: Vector, misere: bool, task: Task) -> Lost:
        bits = self.lost_bits(shape, misere, task)
        task.afford(8 * len(shape) * bits.count())
        states = np.empty((bits.count(), len(shape)), np.int64)
        bits.write(states.reshape(-1), task)
        return states

    def _inside(self, shape: Vector) -> list[list[Vector]]:
        return [[vector for vector in group if is_inside(vector, shape)] for group in self]


class KeptBox(Generic[T]):
    """The solution of the latest box. It grows by half, so that rising questions cost little."""

    def __init__(self, solve: Callable[[Vector, Task], T], name: str, unit: str) -> None:
        self._solve, self._name, self._unit = solve, name, unit
        # The shape and its solution are replaced together, so threads need no lock.
        self._kept: tuple[Vector, T] | None = None

    def has(self, state: Vector) -> bool:
        kept = self._kept
        return kept is not None and is_inside(state, kept[0])

    def covering(self, state: Vector) -> T:
        """The solution of a box that has this state, and so all that can be reached from it."""
        kept = self._kept
        if kept is not None and is_inside(state, kept[0]):
            return kept[1]
        least = tuple(heap + 1 for heap in state)
        grown = least if kept is None else _grown(kept[0], least)
        kept = self._kept = None
        with Task(f"{self._name}({quote(state)})", self._unit) as task:
            if grown != least:
                with contextlib.suppress(_core.LimitError):
                    kept = grown, self._solve(grown, task)
            self._kept = kept = kept or (least, self._solve(least, task))
        return kept[1]


def _grown(old: Vector, least: Vector) -> Vector:
    sides = list(zip(old, least, strict=True))
    roomy = tuple(size if need <= size else max(need, size + size // 2) for size, need in sides)
    most = _MOST_GROWTH * (math.prod(old) + math.prod(least))
    return roomy if math.prod(roomy) <= most else least
