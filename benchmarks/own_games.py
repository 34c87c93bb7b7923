"""Games on integers, written as their users would write them."""

import itertools
from collections.abc import Iterator

import nimbers as nb

Pair = tuple[int, int]
Heaps = tuple[int, ...]


def i_mark(n: int) -> Iterator[int]:
    if n > 0:
        yield n - 1
        for divisor in (2, 3):
            if n % divisor == 0:
                yield n // divisor


def fibonacci_nim(state: Pair) -> Iterator[Pair]:
    n, most = state
    for take in range(1, min(n, most) + 1):
        yield n - take, 2 * take


def chomp(rows: Heaps) -> Iterator[Heaps]:
    for y, length in enumerate(rows):
        for x in range(1 if y == 0 else 0, length):
            yield rows[:y] + tuple(min(row, x) for row in rows[y:])


def is_chomp_bar(rows: Heaps) -> bool:
    return rows[0] > 0 and list(rows) == sorted(rows, reverse=True)


def circular_nim(heaps: Heaps, k: int = 2) -> Iterator[Heaps]:
    for start in range(len(heaps)):
        window = [(start + step) % len(heaps) for step in range(k)]
        for takes in itertools.product(*(range(heaps[i] + 1) for i in window)):
            if any(takes):
                after = list(heaps)
                for i, take in zip(window, takes, strict=True):
                    after[i] -= take
                yield tuple(after)


def lasker(n: int) -> Iterator[int | nb.Split]:
    yield from range(n)
    for a in range(1, n // 2 + 1):
        yield nb.Split(a, n - a)


def wythoff(heaps: Pair) -> Iterator[Pair]:
    a, b = heaps
    for less in range(a):
        yield less, b
    for less in range(b):
        yield a, less
    for taken in range(1, min(a, b) + 1):
        yield a - taken, b - taken


def euclid(heaps: Pair) -> list[Pair]:
    a, b = heaps
    if a == 0 or b == 0:
        return []
    if a >= b:
        return [(a - k * b, b) for k in range(1, a // b + 1)]
    return [(a, b - k * a) for k in range(1, b // a + 1)]
