"""A ruleset's `pattern` and `check`: what to try in which order, and how to say what was found."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from nimbers._base.runtime.task import Task
from nimbers._base.states import MISERE_WINS, VALUE
from nimbers._base.text import counted, joined, label, quote
from nimbers._core import Automaton, LimitError, OutOfSteps
from nimbers._families.expressions import Integer
from nimbers._families.reader import Unreadable, read_claim
from nimbers._model.period import Period, conclusion, first_values, headline
from nimbers._model.rules import Rules
from nimbers._patterns import learner
from nimbers._patterns.finder import Finder, steps_in
from nimbers._patterns.formula import names_for
from nimbers._patterns.logic import Logic, NotLinear
from nimbers._patterns.numerals import BINARY, Decider
from nimbers._patterns.proof import VALUE_TRACK
from nimbers._patterns.results import NoPattern, Pattern, Verdict
from nimbers._patterns.shortcut import finder_for

Claim = Callable[[Any], Any]
_SHOWN = 8
_SECONDS_OF_TESTS = 3
_FIRST_TEST, _STEPS_PER_CLAIM = 2000, 400


class Inquiry:
    """One question about one game. Who wins a game that splits is found through its values."""

    def __init__(self, ruleset: Any, rules: Rules, length: int, question: int, task: Task) -> None:
        self._rules, self._question, self._task = rules, question, task
        self._finder = finder_for(rules.graph.finders, rules.families(length), length, question)
        self._subject = self._finder.subject
        self._subject.ruleset, self._subject.options = ruleset, rules.options
        self._period: Period | None = None
        if length == 0 and question != MISERE_WINS:
            with contextlib.suppress(LimitError):
                self._period = rules.period_for(rules.period_limit)

    def finish(self) -> None:
        self._subject.forget_boxes()

    def _proven(self, share: float = 1) -> Decider | None:
        """The finder's proven automaton, after this share of the work that is allowed."""
        finder, period = self._finder, self._period
        if period and not finder.proven:
            with contextlib.suppress(NotLinear):
                finder.proven = finder.with_logic(BINARY, self._task, self._of_period)
        elif not period:
            try:
                finder.advance(int(share * steps_in(self._task)), self._task)
            except LimitError:
                # If not even the first box has an answer, the error says what is wrong.
                if finder.side == 0:
                    raise
        return finder.proven

    def _of_period(self, logic: Logic) -> Decider | None:
        assert self._period
        values, start, saltus = (
            first_values(self._period),
            self._period.preperiod,
            self._period.saltus,
        )
        if self._finder.question == VALUE:
            found = learner.periodic_values(logic, values, [start], saltus)
        elif saltus:
            # Each later round is above the first, and so above 0.
            found = learner.periodic(logic, np.append(values == 0, False), [len(values)])
        else:
            found = learner.periodic(logic, values == 0, [start])
        return found and self._finder.decider(logic, found)

    def _asked(self, decider: Decider) -> Finder:
        """A finder for the question itself, whose pattern is this one or else its zeros."""
        finder = Finder(self._subject, self._question)

        def zeros(logic: Logic) -> Decider:
            both = [self._finder.automaton(logic, decider), logic.just({VALUE_TRACK: 0})]
            return logic.decider(logic.exists([VALUE_TRACK], both))

        is_same = self._question == self._finder.question
        finder.proven = (
            decider if is_same else finder.with_logic(decider.numerals, self._task, zeros)
        )
        return finder

    # Patterns

    def pattern(self) -> Pattern | NoPattern:
        self._proven()
        guess, proven = self._finder.best_guess(self._task), self._finder.proven
        has_values, length = self._question == VALUE, self._subject.length
        decider = proven or (guess.decider if guess else None)
        if decider is None and not self._period:
            return NoPattern(self._what_was_tried())
        finder = decider and self._asked(decider)
        formula = finder.formula(self._task) if finder and proven else None
        source = self._period or (finder and finder.proven)
        assert source
        is_proven = bool(proven or self._period)
        play = " in misère play" * (self._question == MISERE_WINS)
        lines = [f"{'Proven' if is_proven else 'A guess'}{play}: {self._in_words(source, formula)}"]
        if guess and not is_proven:
            lines += [
                f"It was learnt from {counted(guess.learnt_from, 'state')}, and holds on "
                f"{guess.tested_on:,}. It is not proven, because {guess.doubt.rstrip('.')}."
            ]
        return Pattern("\n".join(lines), is_proven, formula, length, has_values, source)

    def _in_words(self, source: Decider | Period, formula: str | None) -> str:
        names, has_values = names_for(self._subject.length), self._question == VALUE
        state = f"({', '.join(names)}{',' * (len(names) == 1)})" if self._subject.length else "n"
        if formula and has_values:
            return f"the value of {state} is {formula}."
        if formula:
            return f"the player to move loses at {state} just when {formula}."
        if isinstance(source, Period):
            period = headline(source).removesuffix(", proven").lower()
            return f"the values have {period}.\n{conclusion(source)}"
        first = joined(self._first(source), ", ", _SHOWN)
        size = counted(len(source.live_states()), "state")
        return (
            f"the {'values' if has_values else 'lost states'} are {first or 'none'}\n"
            f"An automaton of {size} decides them all. It reads {state} in {source.numerals.name}."
        )

    def _first(self, decider: Decider) -> Iterator[str]:
        """The first lost states, or the first states with their values."""
        width = self._subject.width
        side = max(int(20_000 ** (1 / width)), 2)
        columns = np.indices([side] * width).reshape(width, -1)
        columns = columns[:, np.argsort(columns.max(axis=0), kind="stable")]
        if self._question != VALUE:
            lost = columns[:, decider.has_each(list(columns))].T[: _SHOWN + 1]
            yield from (label(self._subject.state(entries)) for entries in lost)
            yield from ["…"] * (len(lost) <= _SHOWN and _has_more(decider))
            return
        for entries in columns.T[:1000].tolist():
            if (value := decider.last_number(entries)) is not None:
                yield f"{value} at {label(self._subject.state(entries))}"

    def _what_was_tried(self) -> str:
        side, width = self._finder.side, self._subject.width
        if side == 0:
            return "No pattern was found: even the smallest box of states is too much work."
        box = (
            f"{counted(side**width, 'state')} with {'entries' if width > 1 else 'n'} below {side:,}"
        )
        return (
            f"No pattern was found in the {box}. It was sought as a period, as a short formula, "
            "and as an automaton in binary, ternary, and Fibonacci's and Pell's numerals.\n"
            "There may still be one. A larger max_memory in nimbers.set_options looks further."
        )

    # Claims

    def check(self, claim: Claim) -> Verdict:
        width = self._subject.width
        # A small counterexample is the most useful one.
        tested, verdict = self._test(claim, _FIRST_TEST)
        if verdict is not None:
            return verdict
        try:
            expression, fails = read_claim(claim, self._subject.length, self._question != VALUE)
            return self._decide(claim, expression, fails)
        except Unreadable as refusal:
            doubt = f"the claim cannot be read: {refusal}.\n{refusal.place}".strip()
        except _Undecided as reason:
            doubt = f"{str(reason).rstrip('.')}."
        tested, verdict = self._test(claim, max(steps_in(self._task) // _STEPS_PER_CLAIM, 2**width))
        if verdict is not None:
            return verdict
        if tested == 0:
            raise LimitError(f"no state could be tried within the budget, and {doubt}")
        text = (
            f"The claim holds on all {counted(tested, 'state')} that were tried. It is not proven"
        )
        return Verdict(False, None, f"{text}, because {doubt}")

    def _decide(self, claim: Claim, expression: Integer, fails: Integer) -> Verdict:
        finder, prover = Finder(self._subject, self._question), self._subject.prover

        def automaton(logic: Logic) -> Automaton:
            existing = prover.existing(logic) if prover else logic.true
            if (numbers := logic.least(logic.both(existing, logic.truth(fails)))) is not None:
                state = self._subject.state(
                    [numbers.get(at, 0) for at in range(self._subject.width)]
                )
                raise _Undecided(f"the claim raises an error at {quote(state)}")
            return logic.both(existing, finder.claimed(logic, expression))

        def by_induction(logic: Logic) -> Any:
            assert prover
            failures = prover.failures(logic, automaton(logic), self._question)
            return None if failures.is_empty() else prover.first_in_play(logic, failures)

        def by_comparing(logic: Logic) -> Any:
            assert known
            differing = logic.differing(automaton(logic), finder.automaton(logic, known))
            numbers = logic.least(logic.exists([VALUE_TRACK], [differing]))
            return numbers and self._subject.state(list(numbers.values()))

        if not self._period and (obstacle := self._finder.obstacle(self._task)):
            raise _Undecided(obstacle)
        try:
            finder.with_logic(BINARY, self._task, automaton)
        except (NotLinear, LimitError) as reason:
            raise _Undecided(f"the claim {_why(reason)}") from None
        # The induction needs no pattern. Where it cannot serve, the claim is compared with one.
        known, state, doubt = None, None, "it needs an automaton for the values, and none was found"
        is_direct = not self._period and self._finder.question == self._question
        if is_direct:
            try:
                state = finder.with_logic(
                    BINARY, self._task, by_induction, steps_in(self._task) // 4
                )
            except (NotLinear, LimitError) as reason:
                is_direct, doubt = False, f"the proof {_why(reason)}"
        if not is_direct:
            if (proven := self._proven(1 / 8)) is None:
                raise _Undecided(doubt)
            known = self._asked(proven).proven
            try:
                state = finder.with_logic(proven.numerals, self._task, by_comparing)
            except (NotLinear, LimitError) as reason:
                raise _Undecided(f"the proof {_why(reason)}") from None
        if state is not None:
            return self._refuted(claim, state)
        if not known and not self._finder.proven:
            # A proven claim serves positions as a pattern does.
            self._finder.proven = finder.with_logic(
                BINARY, self._task, lambda logic: finder.decider(logic, automaton(logic))
            )
        return Verdict(True, None, "Proven: the claim holds for every state.")

    def _test(self, claim: Claim, most: int) -> tuple[int, Verdict | None]:
        """Calls the claim on ever larger boxes. It gives how many states it tried."""
        subject, steps = self._subject, steps_in(self._task) // 2
        width, done, tested = subject.width, 0, 0
        # Nobody knows what a call of the claim costs, so only a clock can end these tests.
        deadline = time.monotonic() + _SECONDS_OF_TESTS
        largest = int(most ** (1 / width) + 1e-9)
        sides = {max(round(largest / 2 ** (step / width)), 1) for step in range(0, 40, 2)}
        for side in sorted(sides):
            try:
                box, taken = subject.box(self._question, side, steps, self._task)
            except LimitError:
                if done == 0:
                    raise
                break
            except OutOfSteps:
                break
            steps -= taken
            new = np.indices(box.shape, np.int32).reshape(width, -1)
            new = new[:, (new.max(axis=0) >= done) & (box.reshape(-1) >= 0)]
            new = new[:, np.argsort(new.sum(axis=0), kind="stable")]
            states = zip(*new.tolist(), strict=True) if subject.length else new[0].tolist()
            for state, truth in zip(states, box[tuple(new)].tolist(), strict=True):
                if not subject.knows_what_exists and self._rules.lone(state) is None:
                    continue
                said = self._said(claim, state)
                if said is None or said is ...:
                    raise TypeError(
                        f"the claim must return an answer, but at {state} it gave {said}"
                    )
                if (said if self._question == VALUE else bool(said)) != truth:
                    return tested, self._refuted(claim, state, truth)
                tested += 1
                if tested % 16 == 0 and time.monotonic() > deadline:
                    return tested, None
                if tested % 4096 == 0:
                    self._task.report(tested)
            done = side
        return tested, None

    def _said(self, claim: Claim, state: Any) -> Any:
        try:
            return claim(state)
        except TypeError as error:
            if self._subject.length == 0 and self._rules.is_built_in:
                hint = f"The claim was given the number {state}. For several heaps, give a length"
                error.args = (f"{error}. {hint}",)
            raise

    def _refuted(self, claim: Claim, state: Any, truth: int | None = None) -> Verdict:
        said, name = claim(state), label(state)
        if self._question == VALUE:
            other = "is another" if truth is None else f"is {truth}"
            fault = f"gives {name} the value {quote(said)}, but its value {other}"
        elif said:
            fault = f"calls {name} lost, but it is not"
        else:
            fault = f"does not call {name} lost, but it is"
        return Verdict(False, state, f"False: the claim {fault}.")


class _Undecided(Exception):
    """Why a claim can only be tested."""


def _why(reason: Exception) -> str:
    return str(reason) if isinstance(reason, NotLinear) else "needs more memory than the budget"


def _has_more(decider: Decider) -> bool:
    """Whether it accepts states of every size: whether a long word that starts above 0 lives on."""
    live = set(decider.live_states())
    states = live & set(decider.next[0, 1:].tolist())
    for _ in range(min(len(live), 64)):
        states = live & set(decider.next[list(states)].reshape(-1).tolist())
    return bool(states)
