"""The rules of a subtraction game whose states are tuples of heaps."""

import itertools
import math
import operator
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from nimbers._base.iterables import distinct
from nimbers._base.runtime.task import Task
from nimbers._base.states import MISERE_WINS, VALUE, WINS
from nimbers._base.text import code, counted, quote, quote_with_type
from nimbers._families.expressions import entry, folded
from nimbers._families.family import Game, multiples, subtracting
from nimbers._games.vectors.boxes import KeptBox, Vectors
from nimbers._games.vectors.reading import Vector, entries, is_vector
from nimbers._model.lost import Lost
from nimbers._model.rules import Option, Rules, Shape
from nimbers._patterns import shortcut

# A large state looks for a pattern for under a second. `pattern()` looks further.
_MOST_STEPS = 10**8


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

    def families(self, length: int) -> Game:
        steps, directions = self.vectors
        # No move takes more multiples than the heaps have counters.
        total = folded("+", map(entry, range(length)), 0)
        lines = (multiples(direction, direction, total) for direction in directions)
        return Game(length, (*map(subtracting, steps), *lines))

    def length_of_states(self, given: int | None) -> int:
        if given not in (None, self.dimensions):
            raise ValueError(
                f"a state of {quote(self)} has the length {self.dimensions}, not {given}"
            )
        return self.dimensions

    def _box_or_pattern(self, question: int, state: Vector) -> Any:
        """The kept box that has the state, or else the finder of a proven pattern."""
        kept = self.kept_values if question == VALUE else self._kept_lost[question == MISERE_WINS]
        finders, length = self.graph.finders, len(state)
        if kept.has(state):
            return kept.covering(state)
        # The search for a pattern takes about as long as the box would, up to a limit.
        cells = math.prod(size + 1 for size in state)
        steps = min(cells if question == VALUE else cells // 64, _MOST_STEPS)
        if steps > _MOST_STEPS // 16 and not shortcut.proven_finder(finders, length, question):
            finder = shortcut.finder_for(finders, self.families(length), length, question)
            with Task(f"the pattern of {quote(self)}") as task:
                shortcut.look(finder, steps, task)
        return shortcut.proven_finder(finders, length, question) or kept.covering(state)

    def _answer(self, question: int, state: Vector) -> int:
        known = self._box_or_pattern(question, state)
        if hasattr(known, "proven"):
            return shortcut.answer(known, question, state) or 0
        return int(known[state] if question == VALUE else not known.contains(state))

    def _options_to(self, question: int, state: Vector, value: int) -> Iterator[Option]:
        known = self._box_or_pattern(question, state)
        if hasattr(known, "proven") and self.families(len(state)).is_wide(state):
            return distinct(shortcut.options_to(known, state, value))
        if hasattr(known, "proven"):
            return (
                left for left in self.options(state) if self._answer(question, left[0]) == value
            )
        if question == VALUE:
            return (left for left in self.options(state) if known[left[0]] == value)
        return (left for left in self.options(state) if known.contains(left[0]))

    def values(self, heaps: Sequence[Vector]) -> list[int]:
        return [self._answer(VALUE, state) for state in heaps]

    def options_with_value(self, heap: Vector, value: int) -> Iterator[Option]:
        return self._options_to(VALUE, heap, value)

    def is_lost(self, state: Vector, misere: bool) -> bool:
        return not self._answer(MISERE_WINS if misere else WINS, state)

    def options_to_lost(self, state: Vector, misere: bool) -> Iterator[Option]:
        return self._options_to(MISERE_WINS if misere else WINS, state, 0)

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
