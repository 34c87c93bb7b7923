"""Grows a box of answers, guesses from it in all numerals side by side, and tries each proof."""

import contextlib
import functools
import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

import numpy as np

from nimbers._base.runtime.task import Task
from nimbers._base.states import MISERE_WINS, VALUE
from nimbers._core import Automaton, LimitError, OutOfSteps
from nimbers._families.expressions import Integer, apply, entry
from nimbers._families.reader import read_formula
from nimbers._patterns import formula, learner
from nimbers._patterns.learner import Box
from nimbers._patterns.logic import Logic, NotLinear
from nimbers._patterns.numerals import ALL_NUMERALS, BINARY, Decider, Numerals
from nimbers._patterns.proof import VALUE_TRACK
from nimbers._patterns.subject import Subject

T = TypeVar("T")
# A step takes a few nanoseconds. The default budget allows some seconds of them.
_BYTES_PER_STEP, _BYTES_PER_CELL = 4, 256
_STEPS_PER_FORMULA = 10**8 // 4
_STEPS_PER_DIGIT = 20
_STEPS_FOR_OBSTACLES = 4 * 10**8
# A false guess can make huge automata. So its proof gets only these steps, until the guess has held
# on a larger box. Then it gets a share of the steps so far.
_FIRST_PROOF = 4 * 10**6
# Even a guess from a tiny box is tested on about this many states, which costs less than a proof.
_FEWEST_CELLS, _FIRST_TEST = 60, 5000
_MAX_FORMULA_WIDTH = 6
# A guess must hold on this many times as many states as it was learnt from.
_TESTED_SHARE = 4


def steps_in(task: Task) -> int:
    return task.max_memory // _BYTES_PER_STEP


class TooMuchWork(NotLinear):
    """More steps might make the automaton."""


class Guess(NamedTuple):
    decider: Decider
    learnt_from: int
    tested_on: int
    # Why it is not proven.
    doubt: str
    # How many steps had been taken when its proof was last tried.
    tried_at: int = 0


class Finder:
    """It can stop at any point and go on later, so that it can take turns with a search."""

    def __init__(self, subject: Subject, question: int) -> None:
        self.subject, self.question = subject, question
        self.tracks = [*range(subject.width), *[VALUE_TRACK] * (question == VALUE)]
        self.proven: Decider | None = None
        self.guesses: list[Guess] = []
        self.steps = self.side = 0
        self._sizes_done = 0
        self._steps_at_formula = _STEPS_PER_FORMULA // 8
        self._refuted: set[tuple[Numerals, bytes, bytes]] = set()

    def with_logic(
        self, numerals: Numerals, task: Task, work: Callable[[Logic], T], allowed: int = 0
    ) -> T:
        """Does some work on automata, which by default may take all the steps of the task."""
        allowed = allowed or max(steps_in(task), _FIRST_PROOF)
        logic = Logic(numerals, allowed, task)
        try:
            return work(logic)
        except OutOfSteps:
            self.steps += logic.steps_left
            raise TooMuchWork("is too much work for automata") from None
        finally:
            self.steps += allowed - logic.steps_left

    def obstacle(self, task: Task, allowed: int = _STEPS_FOR_OBSTACLES) -> str:
        """Why nothing can be proven of this game, or "". Fewer steps may end in `OutOfSteps`."""
        prover = self.subject.prover
        if prover is None:
            return self.subject.refusal
        if prover.game.has_splits and self.question == MISERE_WINS:
            return "in misère play, the outcomes of the parts of a split do not decide it"
        # This is found once for all questions, so it takes nothing from the steps of this one.
        steps = self.steps
        try:
            return self.with_logic(BINARY, task, prover.obstacle, allowed)
        except NotLinear as reason:
            if allowed < _STEPS_FOR_OBSTACLES and isinstance(reason, TooMuchWork):
                raise OutOfSteps from None
            self.subject.give_up_proofs(f"a move {reason}")
            return self.subject.refusal
        finally:
            self.steps = steps

    def advance(self, steps: int, task: Task, only_proofs: bool = False) -> bool:
        """Works until it has taken this many steps in all. Tells whether more could help."""
        try:
            allowed = min(steps if only_proofs else math.inf, _STEPS_FOR_OBSTACLES)
            obstacle = self.obstacle(task, int(allowed))
        except OutOfSteps:
            return True
        if obstacle and only_proofs:
            return False
        # Without a proof, only the tests of a guess are left, and those need not take long.
        limit = steps_in(task) // (2 if obstacle else 1)
        box = np.empty(0)
        for side, numerals, digits in itertools.islice(self._sizes(task), self._sizes_done, None):
            if self.proven or self._has_settled(obstacle):
                return False
            allowed = min(steps, limit) - self.steps
            try:
                tested = max(side, min(round(_FIRST_TEST ** (1 / self.subject.width)), 500))
                if tested != len(box):
                    box, taken = self.subject.box(self.question, tested, allowed, task)
                    self.steps += taken
            except OutOfSteps:
                self.steps += max(allowed, 0)
                return steps < limit
            self._look_at(box, side, numerals, digits, obstacle, task)
            self.side, self._sizes_done = side, self._sizes_done + 1
        return False

    def _has_settled(self, obstacle: str) -> bool:
        return bool(obstacle and self.guesses) and self.guesses[0].tested_on >= 2**19

    def best_guess(self, task: Task) -> Guess | None:
        """The earliest guess that has held well, unless a last try proves it or refutes it."""
        good = (one for one in self.guesses if one.tested_on >= _TESTED_SHARE * one.learnt_from)
        guess = None if self.proven else next(good, None)
        if guess is None or self.obstacle(task):
            return guess
        doubt = self._doubt(guess.decider, task, max(steps_in(task) // 2, 10 * _FIRST_PROOF))
        if doubt == "":
            self.proven = guess.decider
        return guess._replace(doubt=doubt) if doubt else None

    def _sizes(self, task: Task) -> Iterator[tuple[int, Numerals, int]]:
        sizes = []
        for numerals in ALL_NUMERALS:
            for digits, side in enumerate(numerals.places()):
                cells, letters = side**self.subject.width, numerals.base ** len(self.tracks)
                # The learner holds a word in 63 bits.
                if cells > task.max_memory // _BYTES_PER_CELL or letters ** (digits + 1) >= 2**63:
                    break
                sizes += [(side, numerals, digits)] if cells >= _FEWEST_CELLS and digits else []
        return iter(sorted(sizes, key=lambda size: size[0]))

    def _look_at(
        self, box: Box, side: int, numerals: Numerals, digits: int, obstacle: str, task: Task
    ) -> None:
        """Tests the old guesses, makes new ones from a corner of the box, and tries proofs."""
        has_values, corner = self.question == VALUE, box[(slice(side),) * box.ndim]
        words = int(np.count_nonzero(corner >= 0 if has_values else corner == 1))
        self.steps += 3 * box.size + _STEPS_PER_DIGIT * digits * words + 10**5
        guesses, learnt_from = list(self.guesses), int(np.count_nonzero(corner >= 0))
        if not (obstacle and guesses):
            new = self._deciders(box, corner, numerals, digits, task)
            guesses = itertools.chain(
                guesses, (Guess(one, learnt_from, 0, obstacle) for one in new)
            )  # type: ignore[assignment]
        kept: dict[Any, Guess] = {}
        for guess in guesses:
            decider = guess.decider
            key = decider.numerals, decider.next.tobytes(), decider.accepts.tobytes()
            if key in kept or key in self._refuted:
                continue
            count = learner.agreements(decider, box, has_values)
            self.steps += _STEPS_PER_DIGIT * digits * count // 4
            guess = guess._replace(tested_on=count)
            is_due = count >= 2 * guess.learnt_from and self.steps >= 3 * guess.tried_at
            if count and not obstacle and (is_due or not guess.doubt):
                doubt = self._doubt(decider, task, self._share() if is_due else _FIRST_PROOF)
                if doubt == "":
                    self.proven = decider
                    return
                guess = guess._replace(doubt=doubt or "", tried_at=self.steps * is_due)
            if count and guess.doubt:
                kept[key] = guess
            else:
                self._refuted.add(key)
        self.guesses = list(kept.values())

    def _deciders(
        self, box: Box, corner: Box, numerals: Numerals, digits: int, task: Task
    ) -> Iterator[Decider]:
        has_values = self.question == VALUE

        def made(numerals: Numerals, make: Callable[[Logic], Automaton | None]) -> list[Decider]:
            def work(logic: Logic) -> list[Decider]:
                found = make(logic)
                return [] if found is None else [self.decider(logic, found)]

            try:
                return self.with_logic(numerals, task, work, self._share())
            except (NotLinear, LimitError):
                return []

        if (numerals == BINARY or box.ndim > 2) and len(box) <= 1 << 18:
            self.steps += 200 * len(box)
            yield from made(BINARY, lambda logic: learner.by_periods(logic, box, has_values))
        learnt = learner.by_prefixes(corner, has_values, numerals, digits)
        if learnt is not None and learner.agreements(learnt, box, has_values):
            yield from made(numerals, functools.partial(self.automaton, decider=learnt))
        if (
            self._steps_at_formula <= self.steps < steps_in(task) - _STEPS_PER_FORMULA
            and len(box) >= 7
            and self.subject.width <= _MAX_FORMULA_WIDTH
        ):
            self.steps += _STEPS_PER_FORMULA
            self._steps_at_formula = 4 * self.steps
            for text in formula.fitting(box, self.subject.length, has_values):
                yield from made(BINARY, functools.partial(self.claimed, claim=self._read(text)))

    def _doubt(self, decider: Decider, task: Task, allowed: int) -> str | None:
        """ "" if the guess is proven, None if it is false, and else why that is not known."""

        def holds(logic: Logic) -> bool:
            return self._holds(logic, self.automaton(logic, decider))

        try:
            is_right = self.with_logic(decider.numerals, task, holds, allowed)
        except NotLinear as reason:
            return f"in {decider.numerals.name}, the proof {reason}"
        except LimitError:
            return "the proof needs more memory than the budget"
        return "" if is_right else None

    def _share(self) -> int:
        return max(self.steps // 2, _FIRST_PROOF)

    def _holds(self, logic: Logic, claim: Automaton) -> bool:
        assert self.subject.prover
        return self.subject.prover.failures(logic, claim, self.question).is_empty()

    def automaton(self, logic: Logic, decider: Decider) -> Automaton:
        return logic.of_table(self.tracks, decider.next, decider.accepts)

    def decider(self, logic: Logic, found: Automaton) -> Decider:
        """The automaton on all the tracks, and without the states that the game lacks."""
        if self.subject.prover:
            found = logic.both(found, self.subject.prover.existing(logic))
        return logic.decider(logic.on_tracks(found, self.tracks))

    def claimed(self, logic: Logic, claim: Integer) -> Automaton:
        """The automaton of an expression for the value, or for being lost."""
        return logic.truth(
            apply("==", entry(VALUE_TRACK), claim) if self.question == VALUE else claim
        )

    def _read(self, text: str) -> Integer:
        return read_formula(text, formula.names_for(self.subject.length), self.question != VALUE)

    def formula(self, task: Task) -> str | None:
        """A short formula that is proven to give the same as the proven pattern."""
        proven, width = self.proven, self.subject.width
        assert proven is not None

        def is_same(text: str, logic: Logic) -> bool:
            claim = self.claimed(logic, self._read(text))
            if proven.numerals != BINARY:
                return self._holds(logic, claim)
            own = self.decider(logic, claim)
            return np.array_equal(own.next, proven.next) and np.array_equal(
                own.accepts, proven.accepts
            )

        if width > _MAX_FORMULA_WIDTH:
            return None
        side = min(max(math.ceil(2 ** (14 / width)), 7), 2048)
        with contextlib.suppress(OutOfSteps, LimitError):
            box, _ = self.subject.box(self.question, side, steps_in(task) // 4, task)
            for text in formula.fitting(box, self.subject.length, self.question == VALUE):
                with contextlib.suppress(NotLinear):
                    if self.with_logic(
                        BINARY, task, functools.partial(is_same, text), 10 * _FIRST_PROOF
                    ):
                        return text
        return None
