"""Turns conditions on whole numbers into automata.

Each entry and each turn in an expression is a variable from 0 up, with a track of its own. An
expression becomes *cases*: linear forms, each with the condition under which it has that value. A
quotient or a bitwise operation in a form is one more variable, with an automaton that defines it.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimbers._base.runtime.task import Task
from nimbers._core import Automata, Automaton
from nimbers._families.expressions import FUNCTIONS, Expression, Integer, apply, is_a
from nimbers._patterns.numerals import BINARY, Decider, Numerals

# Truth tables: bit 2a + b is the result for a and b.
_AND, _OR, _DIFFERS, _BUT_NOT = 0b1000, 0b1110, 0b0110, 0b0100
_MAX_CASES, _MAX_FACTOR = 600, 1 << 20
# An automaton's size grows with a constant term, so a larger one is a numeral on its own track.
_SMALL_CONSTANT = 64
_FIRST_HIDDEN = 1 << 31


class NotLinear(Exception):
    """No automaton is made for an expression. The text completes "It …"."""


class Form(NamedTuple):
    """The sum of each variable times its factor, and a constant."""

    terms: tuple[tuple[int, int], ...] = ()
    constant: int = 0

    def plus(self, other: "Form", factor: int = 1) -> "Form":
        terms = dict(self.terms)
        for track, own in other.terms:
            terms[track] = terms.get(track, 0) + factor * own
        kept = tuple(sorted(term for term in terms.items() if term[1]))
        return Form(kept, self.constant + factor * other.constant)

    def inverted_if(self, is_inverted: int) -> "Form":
        """Python's `~`, which turns a negative number into one from 0 up."""
        return Form((), -1).plus(self, -1) if is_inverted else self


Cases = dict[Form, Automaton]


def variable(track: int) -> Form:
    return Form(((track, 1),))


class Logic:
    def __init__(self, numerals: Numerals, steps: int, task: Task) -> None:
        self.numerals = numerals
        self._core = Automata(numerals.m, numerals.e, steps, task)
        self._new_tracks = itertools.count(_FIRST_HIDDEN)
        self._definitions: dict[int, Automaton] = {}
        self._known: dict[Any, Any] = {}
        self.true, self.false = (self._core.linear([], "==", number, 0) for number in (0, 1))

    @property
    def steps_left(self) -> int:
        return self._core.steps_left

    # Sets

    def all_of(self, sets: Iterable[Automaton]) -> Automaton:
        return self._folded(_AND, sets, self.true)

    def any_of(self, sets: Iterable[Automaton]) -> Automaton:
        return self._folded(_OR, sets, self.false)

    def _folded(self, table: int, sets: Iterable[Automaton], neutral: Automaton) -> Automaton:
        others = [one for one in sets if one != neutral] or [neutral]
        return functools.reduce(lambda a, b: self._core.combine(a, b, table), others)

    def both(self, a: Automaton, b: Automaton) -> Automaton:
        return self.all_of([a, b])

    def but_not(self, a: Automaton, b: Automaton) -> Automaton:
        return self._core.combine(a, b, _BUT_NOT)

    def differing(self, a: Automaton, b: Automaton) -> Automaton:
        return self._core.combine(a, b, _DIFFERS)

    def exists(self, tracks: Iterable[int], sets: Iterable[Automaton]) -> Automaton:
        """Where some numbers on these tracks are in all the sets. Each goes as early as it can."""
        sets = list(sets)
        for track in tracks:
            joined = self.all_of(one for one in sets if track in one.tracks)
            sets = [
                *(one for one in sets if track not in one.tracks),
                self._core.exists(joined, track),
            ]
        return self.all_of(sets)

    def renamed(self, one: Automaton, names: Mapping[int, int]) -> Automaton:
        return self._core.renamed(one, [names.get(track, track) for track in one.tracks])

    def on_tracks(self, one: Automaton, tracks: Iterable[int]) -> Automaton:
        """The same set, with these tracks too, which may hold any numbers."""
        return self.both(one, self._core.linear([(track, 0) for track in tracks], "==", 0, 0))

    def least(self, one: Automaton) -> dict[int, int] | None:
        """A short member, as the number on each track. On one track, it is the least."""
        if (letters := one.least()) is None:
            return None
        return dict(zip(one.tracks, self.numerals.numbers(letters, len(one.tracks)), strict=True))

    def of_table(
        self, tracks: Sequence[int], next: NDArray[Any], accepts: NDArray[Any]
    ) -> Automaton:
        return self._core.of_table(tracks, next.astype(np.uint32).reshape(-1), accepts.astype(bool))

    def decider(self, one: Automaton) -> Decider:
        next, accepts = one.table()
        return Decider(self.numerals, next.reshape(len(accepts), -1), accepts)

    def just(self, numbers: Mapping[int, int]) -> Automaton:
        """The set of one tuple, given as the number on each track."""
        tracks = sorted(numbers)
        letters = list(self.numerals.columns([numbers[t] for t in tracks], max(numbers.values())))
        dead = len(letters) + 1
        next = np.full((dead + 1, self.numerals.base ** len(tracks)), dead)
        next[0, 0] = 0
        next[range(len(letters)), letters] = range(1, dead)
        return self.of_table(tracks, next, np.arange(dead + 1) == len(letters))

    # Expressions

    def truth(self, integer: Integer) -> Automaton:
        """Where the expression is not 0."""
        if isinstance(integer, int):
            return self.true if integer else self.false
        if ("truth", integer) not in self._known:
            try:
                self._known["truth", integer] = self._truth(integer)
            except RecursionError:
                raise NotLinear("is nested too deeply") from None
        found: Automaton = self._known["truth", integer]
        assert max(found.tracks, default=0) < _FIRST_HIDDEN
        return found

    def _truth(self, node: Expression) -> Automaton:
        name, operands = node.name, node.operands
        if not node.is_truth:
            return self.but_not(self.true, self.truth(apply("==", node, 0)))
        if name in ("&", "min", "|", "max"):
            fold = self.all_of if name in ("&", "min") else self.any_of
            return fold(map(self.truth, _chain(node)))
        if name == "^":
            return self.differing(*map(self.truth, operands))
        if name == "select":
            condition, yes, no = map(self.truth, operands)
            return self.any_of([self.both(condition, yes), self.but_not(no, condition)])
        a, b = operands
        modulus = 0
        dividend, divisor = is_a(a, "%") or (a, 0)
        # A congruence needs no track for the quotient.
        is_constant = isinstance(b, int) and isinstance(divisor, int)
        if name == "==" and is_constant and 0 <= b < divisor < _MAX_FACTOR:  # type: ignore[operator]
            a, modulus = dividend, int(divisor)  # type: ignore[arg-type]
        cases = self._cases(apply("-", a, b)).items()
        return self.any_of(
            self.both(where, self._zero(form, name, modulus)) for form, where in cases
        )

    def _zero(self, form: Form, sign: str, modulus: int = 0) -> Automaton:
        """Where the form is equal to 0, is at most 0, or is a multiple of the modulus."""
        if (key := (form, sign, modulus)) not in self._known:
            self._known[key] = self._atom(form, sign, modulus)
        found: Automaton = self._known[key]
        return found

    def _atom(self, form: Form, sign: str, modulus: int = 0) -> Automaton:
        """As `_zero`. A variable that is still being defined keeps its track, so it is not kept."""
        terms, constant, definitions = list(form.terms), form.constant, self._definitions
        if modulus:
            terms, constant = [(t, factor % modulus) for t, factor in terms], constant % modulus
        elif abs(constant) > _SMALL_CONSTANT:
            terms.append((track := next(self._new_tracks), 1 if constant > 0 else -1))
            definitions[track], constant = self.just({track: abs(constant)}), 0
        if any(abs(factor) > _MAX_FACTOR for _, factor in terms):
            raise NotLinear("multiplies or divides by a very large constant")
        atom = self._core.linear(terms, sign, -constant, modulus)
        hidden = [track for track, _ in terms if track in definitions]
        return self.exists(hidden, [atom, *map(definitions.__getitem__, hidden)])

    def _cases(self, integer: Integer) -> Cases:
        if isinstance(integer, int):
            return {Form((), integer): self.true}
        if integer not in self._known:
            grouped: dict[Form, list[Automaton]] = {}
            for form, where in self._each_case(integer):
                if not where.is_empty():
                    grouped.setdefault(form, []).append(where)
                if len(grouped) > _MAX_CASES:
                    raise NotLinear("has too many cases")
            self._known[integer] = {form: self.any_of(some) for form, some in grouped.items()}
        found: Cases = self._known[integer]
        return found

    def _each_case(self, node: Expression) -> Iterator[tuple[Form, Automaton]]:
        name, operands = node.name, node.operands
        if name in ("entry", "turn"):
            yield variable(node.about), self.true
        elif name in ("lookup", "find"):
            items = node.about.items
            if len(items) > _MAX_CASES:
                raise NotLinear(f"looks up in a table of over {_MAX_CASES} items")
            pairs = dict(enumerate(items)) if name == "lookup" else node.about.indexes
            tests = {key: self.truth(apply("==", operands[0], key)) for key in pairs}
            yield from ((Form((), pairs[key]), where) for key, where in tests.items())
            yield Form((), -(name == "find")), self.but_not(self.true, self.any_of(tests.values()))
        elif node.is_truth or name == "select":
            condition, yes, no = operands if not node.is_truth else (node, 1, 0)
            holds = self.truth(condition)
            for arm, join in (yes, self.both), (no, self.but_not):
                yield from ((form, join(where, holds)) for form, where in self._cases(arm).items())
        else:
            for chosen in itertools.product(*(self._cases(one).items() for one in operands)):
                forms, conditions = zip(*chosen, strict=True)
                if not (where := self.all_of(conditions)).is_empty():
                    yield from (
                        (f, self.both(where, own)) for f, own in self._applied(name, *forms)
                    )

    def _applied(self, name: str, a: Form, b: Form = Form()) -> Iterator[tuple[Form, Automaton]]:  # noqa: B008
        """The cases of one operation on two forms."""
        is_huge = name in ("<<", ">>", "**") and b.constant > 10_000
        if not (a.terms or b.terms or is_huge):
            operands = (
                [a.constant] if name.startswith(("isqrt", "bit_")) else [a.constant, b.constant]
            )
            yield Form((), FUNCTIONS[name](*operands)), self.true
        elif name in ("+", "-"):
            yield a.plus(b, 1 if name == "+" else -1), self.true
        elif name in ("min", "max"):
            is_less = self._zero(a.plus(b, -1), "<=")
            yield (a if name == "min" else b), is_less
            yield (b if name == "min" else a), self.but_not(self.true, is_less)
        elif name == "*" and not (a.terms and b.terms):
            yield Form().plus(*((a, b.constant) if a.terms else (b, a.constant))), self.true
        elif name in ("<<", ">>") and not b.terms and not is_huge:
            power = Form((), 1 << max(b.constant, 0))
            yield from self._applied("*" if name == "<<" else "//", a, power)
        elif name in ("//", "%") and not b.terms:
            for quotient, where in self._quotient(a, b.constant or 1):
                yield (quotient if name == "//" else a.plus(quotient, -(b.constant or 1))), where
        elif name in ("&", "|", "^") and self.numerals == BINARY:
            yield from self._bitwise(name, a, b)
        else:
            raise NotLinear(f"applies {name} to numbers that depend on the state")

    def _signs(self, form: Form) -> Iterator[tuple[int, Automaton]]:
        """1 with where the form is negative, and 0 with where it is not, if that is anywhere."""
        negative = self._zero(form.plus(Form((), 1)), "<=")
        cases = (0, self.but_not(self.true, negative)), (1, negative)
        return ((sign, where) for sign, where in cases if not where.is_empty())

    def _quotient(self, a: Form, divisor: int) -> Iterator[tuple[Form, Automaton]]:
        a, divisor = (a, divisor) if divisor > 0 else (Form().plus(a, -1), -divisor)
        for sign, where in self._signs(a):
            # For a negative number, a // d is ~(~a // d).
            track = next(self._new_tracks)
            rest = a.inverted_if(sign).plus(variable(track), -divisor)
            bounds = Form().plus(rest, -1), rest.plus(Form((), 1 - divisor))
            self._definitions[track] = self.all_of(self._atom(bound, "<=") for bound in bounds)
            yield variable(track).inverted_if(sign), where

    def _bitwise(self, name: str, a: Form, b: Form) -> Iterator[tuple[Form, Automaton]]:
        for (a_sign, a_where), (b_sign, b_where) in itertools.product(
            self._signs(a), self._signs(b)
        ):
            x, y, z = itertools.islice(self._new_tracks, 3)
            sign = FUNCTIONS[name](a_sign, b_sign)
            bits = map(functools.partial(BINARY.digits, count=3), range(8))
            faults = [FUNCTIONS[name](i ^ a_sign, j ^ b_sign) ^ sign ^ k for i, j, k in bits]
            table = self.of_table([x, y, z], np.array([faults, [1] * 8]), np.array([True, False]))
            inputs = (
                self._atom(form.inverted_if(own).plus(variable(track), -1), "==")
                for form, own, track in ((a, a_sign, x), (b, b_sign, y))
            )
            self._definitions[z] = self.exists([x, y], [table, *inputs])
            yield variable(z).inverted_if(sign), self.both(a_where, b_where)


def _chain(node: Expression) -> Iterator[Integer]:
    """The operands of a chain such as a & b & c, which may be too long for recursion."""
    waiting: list[Integer] = [node]
    while waiting:
        one = waiting.pop()
        if operands := is_a(one, node.name):
            waiting += operands
        else:
            yield one
