"""The ways to write a number, and a pattern's automaton as plain data that reads them."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Numerals(NamedTuple):
    """Each place is m times the last plus e times the one before. They start 1, 2 if e is 1."""

    name: str
    m: int
    e: int

    @property
    def base(self) -> int:
        return self.m + self.e

    def places(self) -> Iterator[int]:
        place, following = 1, 2 if self.e else self.m
        while True:
            yield place
            place, following = following, self.m * following + self.e * place

    def columns(self, numbers: Sequence[Any], largest: int) -> Iterator[Any]:
        """The letters that write the numbers one under another. Each may be an array of them."""
        rests = list(numbers)
        for place in reversed(list(itertools.takewhile(largest.__ge__, self.places()))):
            digits, rests = zip(*(divmod(rest, place) for rest in rests), strict=True)  # type: ignore[assignment]
            yield sum(digit * self.base**track for track, digit in enumerate(digits))

    def digits(self, letter: int, count: int) -> list[int]:
        return [letter // self.base**track % self.base for track in range(count)]

    def numbers(self, letters: Sequence[int], count: int) -> tuple[int, ...]:
        """What these letters write on each of so many tracks."""
        found = [0] * count
        for letter, place in zip(reversed(letters), self.places(), strict=False):
            found = [n + place * d for n, d in zip(found, self.digits(letter, count), strict=True)]
        return tuple(found)


BINARY = Numerals("binary", 2, 0)
ALL_NUMERALS = (
    BINARY,
    Numerals("Fibonacci's numerals", 1, 1),
    Numerals("ternary", 3, 0),
    Numerals("Pell's numerals", 2, 1),
)


class Decider(NamedTuple):
    """It accepts the lost states, or else each state with its value on one more track."""

    numerals: Numerals
    # For each of its states, where each letter leads. It starts in state 0.
    next: NDArray[np.uint32]
    accepts: NDArray[np.bool_]

    def has(self, numbers: Sequence[int]) -> bool:
        state = 0
        for letter in self.numerals.columns(numbers, max(numbers)):
            state = self.next.item(state, letter)
        return bool(self.accepts[state])

    def has_each(self, columns: Sequence[NDArray[Any]]) -> NDArray[np.bool_]:
        states = np.zeros(len(columns[0]), np.uint32)
        for letters in self.numerals.columns(columns, int(np.max(columns, initial=0))):
            states = self.next[states, letters]
        return self.accepts[states]

    def last_number(self, numbers: Sequence[int]) -> int | None:
        """The number on the last track, beside which the others are accepted."""
        numerals, step = self.numerals, self.numerals.base ** len(numbers)
        letters = list(numerals.columns(numbers, max(numbers)))
        # It may be longer than the others, but by fewer digits than the automaton has states.
        for zeros in 2, len(self.accepts):
            # One way to each state, as a linked list of digits.
            ways: dict[int, Any] = {0: None}
            for letter in [0] * zeros + letters:
                steps = itertools.product(reversed(range(numerals.base)), ways.items())
                ways = {self.next.item(at, letter + step * d): (d, way) for d, (at, way) in steps}
            for state, way in ways.items():
                if self.accepts[state]:
                    digits = []
                    while way:
                        digit, way = way
                        digits.append(digit)
                    return numerals.numbers(digits[::-1], 1)[0]
        return None

    def live_states(self) -> list[int]:
        """All but the state from which nothing is accepted."""
        stays = (self.next == np.arange(len(self.next))[:, None]).all(axis=1)
        return [int(state) for state in np.flatnonzero(self.accepts | ~stays)]
