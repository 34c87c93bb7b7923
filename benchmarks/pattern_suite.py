"""Variants of Nim and of Wythoff's game, with small constants, parities and `legal`.

They are of the kinds in the suite of Wu and others, "Automatic synthesis of generalized winning
strategies of impartial combinatorial games using SMT solvers" (IJCAI 2020).
"""

import itertools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

Heaps = tuple[int, ...]


class Variant(NamedTuple):
    family: str
    name: str
    length: int
    moves: Callable[[Heaps], Iterator[Heaps]]
    legal: Callable[[Heaps], bool] | None = None


def taking(allows: Callable[[int, int], Any]) -> Callable[[Heaps], Iterator[Heaps]]:
    """Nim, in which `allows(i, k)` says whether k may be taken from heap i."""

    def moves(heaps: Heaps) -> Iterator[Heaps]:
        for i, heap in enumerate(heaps):
            for k in range(1, heap + 1):
                if allows(i, k):
                    yield (*heaps[:i], heap - k, *heaps[i + 1 :])

    return moves


def queen(
    alone: Callable[[int, int], Any], both: Callable[[int], Any], a: int = 1, b: int = 1
) -> Any:
    """The same on two heaps, where a move may also take (a·k, b·k) if `both(k)`."""
    from_one = taking(alone)

    def moves(heaps: Heaps) -> Iterator[Heaps]:
        yield from from_one(heaps)
        for k in range(1, min(heaps[0] // a, heaps[1] // b) + 1):
            if both(k):
                yield heaps[0] - a * k, heaps[1] - b * k

    return moves


def from_several(most: int, largest: int | None) -> Any:
    """Moore's Nim: take from up to `most` heaps, and at most `largest` from each."""

    def moves(heaps: Heaps) -> Iterator[Heaps]:
        for some in itertools.combinations(range(len(heaps)), most):
            tops = [heaps[i] if largest is None else min(heaps[i], largest) for i in some]
            for takes in itertools.product(*(range(top + 1) for top in tops)):
                if sum(takes) > 0:
                    after = list(heaps)
                    for i, take in zip(some, takes, strict=True):
                        after[i] -= take
                    yield tuple(after)

    return moves


def variants() -> Iterator[Variant]:
    def any_amount(*_: int) -> bool:
        return True

    def rises(heaps: Heaps) -> bool:
        return all(a <= b for a, b in itertools.pairwise(heaps))

    for n in range(2, 6):
        yield Variant("Nim", f"{n} heaps", n, taking(any_amount))
        yield Variant("Nim", f"{n} heaps, odd amounts", n, taking(lambda i, k: k % 2))
        yield Variant("Nim", f"{n} heaps, even amounts", n, taking(lambda i, k: k % 2 == 0))
        yield Variant("Nim", f"{n} heaps, mixed parities", n, taking(lambda i, k: (k + i) % 2))
        yield Variant("monotonic Nim", f"{n} heaps", n, taking(any_amount), rises)
        for m in 2, 3, 4, 6:
            bounded = taking(lambda i, k, m=m: k <= m)  # type: ignore[misc]
            yield Variant("bounded Nim", f"{n} heaps, at most {m}", n, bounded)
            yield Variant("monotonic Nim", f"{n} heaps, at most {m}", n, bounded, rises)
    for n, most, largest in itertools.product((3, 4), (2, 3), (1, 2, None)):
        name = f"{n} heaps, {most} at once, at most {largest or 'any'}"
        yield Variant("Moore's Nim", name, n, from_several(most, largest))
    tests: dict[str, Callable[[int], Any]] = {
        "any": any_amount,
        "odd": lambda k: k % 2,
        "even": lambda k: k % 2 == 0,
        "at most 3": lambda k: k <= 3,
        "at least 2": lambda k: k >= 2,
    }
    for first, second, both in itertools.product(tests, ("any", "odd", "even"), tests):
        if first <= second or first.startswith("at"):
            alone = lambda i, k, own=(tests[first], tests[second]): own[i](k)  # noqa: E731
            name = f"{first}, {second}; both {both}"
            yield Variant("Wythoff's game", name, 2, queen(alone, tests[both]))
    for a, b in (1, 2), (1, 3), (2, 2), (2, 3):
        yield Variant(
            "Wythoff's game", f"both by ({a}, {b})", 2, queen(any_amount, any_amount, a, b)
        )
