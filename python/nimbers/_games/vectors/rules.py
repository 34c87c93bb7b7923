"""The rules of a subtraction game whose states are tuples of heaps."""

import itertools
import operator
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from nimbers._base.runtime.task import Task
from nimbers._base.text import code, counted, quote, quote_with_type
from nimbers._games.vectors.boxes import KeptBox, Vectors
from nimbers._games.vectors.reading import Vector, entries, is_vector
from nimbers._model.lost import Lost
from nimbers._model.rules import Option, Rules, Shape


class VectorRules(Rules):
    is_built_in = True

    def __init__(self, steps: tuple[Vector, ...], directions: tuple[Vector, ...]) -> None:
        self.vectors = vectors = Vectors(steps, directions)
        self.dimensions = len((steps + directions)[0])
        self.kept_values = KeptBox(vectors.values, quote(self), "states")
        self._kept_lost = {
            False: KeptBox(
                lambda box, task: vectors.lost_bits(box, False, task), quote(self), "rows"
            ),
            True: KeptBox(
                lambda box, task: vectors.lost_bits(box, True, task), quote(self), "rows"
            ),
        }

    def key(self) -> Hashable:
        return self.vectors

    def heaps(self, given: tuple[Any, ...]) -> tuple[Vector, ...]:
        return tuple(map(self._state, given))

    def _state(self, given: Any) -> Vector:
        if is_vector(given) and len(given) == self.dimensions:
            return entries(given, "state")
        raise (ValueError if is_vector(given) else TypeError)(
            f"a state of {quote(self)} is a tuple of {counted(self.dimensions, 'heap')}, as in "
            f"rules({quote((5,) * self.dimensions)}); not {quote_with_type(given)}"
        )

    def options(self, heap: Vector) -> Iterator[Option]:
        steps, directions = self.vectors
        # Two vectors may give the same move, which is listed with the first of them.
        for step in steps:
            if min(left := _minus(heap, step)) >= 0:
                yield (left,)
        for index, direction in enumerate(directions):
            for times in itertools.count(1):
                taken = tuple(times * entry for entry in direction)
                if min(left := _minus(heap, taken)) < 0:
                    break
                if not _is_among(taken, steps, directions[:index]):
                    yield (left,)

    def allows(self, state: Vector, left: Vector) -> bool:
        return _is_among(_minus(state, left), *self.vectors)

    def has_move(self, state: Vector) -> bool:
        return next(self.options(state), None) is not None

    def values(self, heaps: Sequence[Vector]) -> list[int]:
        return [int(self.kept_values.covering(state)[state]) for state in heaps]

    def options_with_value(self, heap: Vector, value: int) -> Iterator[Option]:
        table = self.kept_values.covering(heap)
        return (left for left in self.options(heap) if table[left[0]] == value)

    def is_lost(self, state: Vector, misere: bool) -> bool:
        return self._kept_lost[misere].covering(state).contains(state)

    def options_to_lost(self, state: Vector, misere: bool) -> Iterator[Option]:
        lost = self._kept_lost[misere].covering(state)
        return (left for left in self.options(state) if lost.contains(left[0]))

    def check_box(self, shape: Shape) -> None:
        if len(shape) != self.dimensions:
            raise self._needs_limits()

    def box_table(self, shape: Shape, task: Task) -> NDArray[np.int32]:
        table = self.vectors.values(shape, task)
        if not table.flags.c_contiguous:
            task.afford(2 * table.nbytes)
        return np.ascontiguousarray(table)

    def box_lost(self, shape: Shape, task: Task) -> Lost:
        return self.vectors.lost(shape, False, task)

    def misere_lost(self, shape: int | Shape, task: Task) -> Lost:
        if isinstance(shape, int):
            raise self._needs_limits()
        return self.vectors.lost(shape, True, task)

    def table(self, count: int, task: Task) -> NoReturn:
        raise self._needs_limits()

    def period_for(self, count: int) -> NoReturn:
        raise self._needs_limits()

    def _needs_limits(self) -> TypeError:
        return TypeError(
            f"a state of {quote(self)} is a tuple of {counted(self.dimensions, 'heap')}, so give "
            f"table or lost a limit for each, as in table({quote((9,) * self.dimensions)})"
        )

    def __repr__(self) -> str:
        named = zip(("", "multiples_of="), self.vectors, strict=True)
        sets = (f"{name}{{{', '.join(map(code, group))}}}" for name, group in named if group)
        return f"Subtraction({', '.join(sets)})"


def _minus(state: Vector, taken: Vector) -> Vector:
    return tuple(map(operator.sub, state, taken))


def _is_among(taken: Vector, steps: Sequence[Vector], directions: Sequence[Vector]) -> bool:
    return taken in steps or any(_is_multiple(taken, direction) for direction in directions)


def _is_multiple(taken: Vector, direction: Vector) -> bool:
    times = sum(taken) // sum(direction)
    return times > 0 and taken == tuple(times * entry for entry in direction)
