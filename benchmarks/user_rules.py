"""`@ruleset`, beside the cached recursion that people write by hand."""

import collections
import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import nimbers as nb

from benchmarks.measure import best_time, duration, header, in_new_process, row, versus
from benchmarks.own_games import Pair, chomp, lasker, wythoff

PAIRS = [(a, b) for a in range(120) for b in range(120)]
HEAPS = range(1500)


def mex(values: set[int]) -> int:
    value = 0
    while value in values:
        value += 1
    return value


def wythoff_by_hand() -> list[int]:
    @functools.cache
    def value(heaps: Pair) -> int:
        return mex({value(option) for option in wythoff(heaps)})

    return list(map(value, PAIRS))


def lasker_by_hand() -> list[int]:
    """With the rules written into the recursion, which saves it the generator."""

    @functools.cache
    def value(n: int) -> int:
        taking = {value(less) for less in range(n)}
        return mex(taking | {value(a) ^ value(n - a) for a in range(1, n // 2 + 1)})

    return list(map(value, HEAPS))


SQUARES = [(x, y) for x in range(9) for y in range(9)]
# What a queen on each square takes away, as a set and as a bit mask.
ATTACKED = {
    (x, y): frozenset((a, b) for a, b in SQUARES if a == x or b == y or abs(a - x) == abs(b - y))
    for x, y in SQUARES
}
ATTACKED_BITS = [sum(1 << SQUARES.index(other) for other in ATTACKED[at]) for at in SQUARES]


def queens(free: frozenset[Pair]) -> Iterator[frozenset[Pair]]:
    for square in free:
        yield free - ATTACKED[square]


def queens_in_bits(free: int) -> Iterator[int]:
    untried = free
    while untried:
        square = untried.bit_length() - 1
        untried ^= 1 << square
        yield free & ~ATTACKED_BITS[square]


def wins_by_hand(moves: Callable[[Any], Iterable[Any]], start: Any) -> bool:
    @functools.cache
    def won(state: Any) -> bool:
        return any(not won(option) for option in moves(state))

    return won(start)


def wins_with_ruleset(moves: Callable[[Any], Iterable[Any]], start: Any) -> bool:
    return nb.ruleset(moves)(start).is_winning


def compare_outcomes(title: str, moves: Callable[[Any], Iterable[Any]], start: Any) -> None:
    assert wins_with_ruleset(moves, start) == wins_by_hand(moves, start)
    theirs, ours = best_time(wins_by_hand, moves, start), best_time(wins_with_ruleset, moves, start)
    row(title, duration(theirs), versus(ours, theirs))


def with_ruleset(moves: Callable[[Any], Iterable[Any]], states: Iterable[Any]) -> list[int]:
    rules = nb.ruleset(moves, compile=False)
    return [rules(state).value for state in states]


def function_alone(moves: Callable[[Any], Iterable[Any]], states: Iterable[Any]) -> None:
    for state in states:
        collections.deque(moves(state), maxlen=0)


def compare(
    title: str,
    moves: Callable[[Any], Iterable[Any]],
    states: Iterable[Any],
    by_hand: Callable[[], list[int]],
) -> None:
    assert with_ruleset(moves, states) == by_hand()
    theirs, ours = best_time(by_hand), best_time(with_ruleset, moves, states)
    share = best_time(function_alone, moves, states) / ours
    row(title, duration(theirs), versus(ours, theirs), f"{share:.0%}")


def run() -> None:
    header("game", "by hand", "`compile=False`", "of which the user's function")
    compare("Wythoff's game, 120 × 120", wythoff, PAIRS, wythoff_by_hand)
    compare("Lasker's Nim, 1,500 heaps", lasker, HEAPS, lasker_by_hand)
    header("who wins", "by hand", "`@ruleset`")
    compare_outcomes("Queens, 9 × 9, as sets", queens, frozenset(SQUARES))
    compare_outcomes("Queens, 9 × 9, as bit masks", queens_in_bits, 2 ** len(SQUARES) - 1)
    compare_outcomes("Chomp, 8 × 10", chomp, (10,) * 8)
    header("`best_move()` of", "time")
    for position in [
        "Stones(10**18 + 1)",
        *(f"sum(nb.KAYLES(10**9 - k) for k in range({n}))" for n in ("20_000", "200_000")),
    ]:
        expression = position if position.startswith("sum") else f"nb.{position}"
        row(f"`{position}`", duration(in_new_process(f"{expression}.best_move().part").seconds))
