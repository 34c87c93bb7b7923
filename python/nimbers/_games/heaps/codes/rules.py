"""The rules of a code that repeats, or that may leave three heaps."""

import itertools
import math
from collections.abc import Hashable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from nimbers import _core
from nimbers._base.forms import Forms
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote
from nimbers._games.heaps.codes.arithmetic import ArithmeticRules, Guess
from nimbers._games.heaps.codes.notation import Code
from nimbers._games.heaps.take_and_break import NONE, ONE, THREE, TWO
from nimbers._model.period import NoPeriod, first_values
from nimbers._model.rules import Option

# Up to this heap, moves come from the table, and so in the order of all moves.
_SMALL_HEAP = 200


class CodeRules(ArithmeticRules):
    # Tables take quadratic time or more, so the search ends sooner than for octal games.
    period_limit = 2**13

    def __init__(self, code: Code, name: str) -> None:
        self._code, self._name = code, name
        self.is_finite = not code.cycle
        self.may_split = code.has(TWO | THREE)
        # Searches often repeat a guess, so each keeps the most steps that failed to prove it.
        self._failed_steps: dict[Guess, float] = {}
        self._too_hard_at: int | None = None
        core_rules = _core.Rules.code(bytes(code.prefix), bytes(code.cycle))
        super().__init__(core_rules, len(code.prefix) + len(code.cycle) - 1)

    def digit(self, taken: int) -> int:
        return self._code.digit(taken) if taken >= 0 else 0

    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        amounts: Iterator[int] = iter(range(heap + 1))
        if heap > self.reach and not any(digit & ~NONE for digit in self._code.cycle):
            # Of the later amounts, only the whole heap can be taken.
            amounts = itertools.chain(range(self.reach + 1), [heap])
        return ((taken, self.digit(taken)) for taken in amounts)

    def allowed(self, heap: int) -> str:
        if self._code.cycle and heap > _SMALL_HEAP:
            return f"the code {self._code} says what each amount may leave"
        return super().allowed(heap)

    def prove(self, guess: Guess, values: NDArray[np.int32], steps: int, task: Task) -> int | None:
        start, length, saltus = guess
        if not saltus and (needed := self.core_rules.heaps_needed(start, length)):
            return needed if needed <= len(values) else None
        if steps > self._failed_steps.get(guess, 0):
            verdict = _core.prove_pattern(
                self.core_rules, self._pattern(guess, values), steps, task
            )
            if verdict:
                return self.reach + 1
            self._failed_steps[guess] = steps if verdict is None else math.inf
        self._too_hard_at = len(values) if self._failed_steps[guess] < math.inf else None
        return None

    def no_period(self, limit: int) -> NoPeriod:
        return NoPeriod(limit, "too hard" if limit == self._too_hard_at else "no proof")

    def _pattern(
        self, guess: Guess, values: NDArray[np.int32]
    ) -> tuple[NDArray[np.int32], int, int]:
        """For the core, a pattern starts after heap 0, and a round holds whole cycles of digits."""
        start, length, saltus = guess
        rounds = math.lcm(length, len(self._code.cycle) or 1) // length
        cycle = np.add.outer(np.arange(rounds + 1) * saltus, values[start : start + length])
        known = np.append(values[:start], cycle)[: max(start, 1) + rounds * length]
        return known.astype(np.int32), rounds * length, rounds * saltus

    def options_with_value(self, heap: int, value: int) -> Iterator[Option]:
        self.value(heap)
        what = f"the moves of heap {quote(heap)} of {quote(self)}"
        pattern, base, rounds = None, heap, 0
        if (period := self.proven) and heap > _SMALL_HEAP:
            guess = Guess(period.preperiod, period.length, period.saltus)
            pattern = self._pattern(guess, first_values(period))
            rounds = max(0, (heap - len(pattern[0])) // pattern[1] + 1)
            base = heap - rounds * pattern[1]
        if pattern is None or not rounds:
            with Task(what, "heaps") as task:
                pattern = self.table(heap + 1, task), 0, 0
        width = max(rounds, value).bit_length()
        bits = list(zip(_bits(rounds, width), _bits(value, width), strict=True))
        # Each batch lists the earlier moves again. Batches grow fast, so little is done twice.
        seen: set[Option] = set()
        for most in (16**power for power in itertools.count()):
            with Task(what) as task:
                found = _core.options_with_value(self.core_rules, pattern, base, bits, most, task)
            for heaps in found:
                left = tuple(sorted(size + pattern[1] * _number(more) for size, more in heaps))
                if left not in seen:
                    seen.add(left)
                    yield left
            if len(found) < most:
                return

    def misere_forms(self, heaps: Sequence[int], forms: Forms, task: Task) -> list[int]:
        if self._code.has(ONE | TWO | THREE):
            return super().misere_forms(heaps, forms, task)
        # Every move takes a whole heap, so a heap of any size is a Nim heap of 0 or 1.
        nim_heaps = [self.digit(heap) for heap in heaps]
        return forms.solver.heaps(None, nim_heaps, task)

    def misere_bytes(self, heaps: Sequence[int]) -> int:
        return super().misere_bytes(heaps) if self._code.has(ONE | TWO | THREE) else 0

    def key(self) -> Hashable:
        return self._code

    def __repr__(self) -> str:
        return self._name


def _bits(number: int, width: int) -> list[bool]:
    """The number's bits, from the lowest."""
    return [digit == "1" for digit in reversed(f"{number:0{width}b}")]


def _number(bits: list[bool]) -> int:
    return int("".join("01"[bit] for bit in reversed(bits)) or "0", 2)
