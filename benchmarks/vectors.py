"""Subtraction games on several heaps, beside `@ruleset` and NumPy."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import nimbers as nb
import numpy as np
from numpy.typing import NDArray

from benchmarks.measure import duration, header, in_new_process, row, versus

QUEEN = {(1, 0), (0, 1), (1, 1)}
# Every vector leaves its row, so NumPy needs no loop within one.
STEPS = {(2, 1), (1, 3), (3, 0)}


def queen_moves(heaps: tuple[int, int]) -> Iterator[tuple[int, int]]:
    a, b = heaps
    yield from ((less, b) for less in range(a))
    yield from ((a, less) for less in range(b))
    yield from ((a - k, b - k) for k in range(1, min(a, b) + 1))


def lost_by_rows(size: int) -> NDArray[np.intp]:
    lost = np.ones((size, size), np.bool_)
    for a in range(size):
        for down, across in STEPS:
            if down <= a:
                lost[a, across:] &= ~lost[a - down, : size - across]
    return np.argwhere(lost)


def cpu_time(work: Callable[[], Any], repeat: int) -> tuple[Any, float]:
    times = []
    for _ in range(repeat):
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return answer, min(times)


def run() -> None:
    header("work, in CPU time", "peer", "its time", "nimbers")
    ours, fast = cpu_time(lambda: nb.Subtraction(multiples_of=QUEEN).table((300, 300)), 5)
    theirs, slow = cpu_time(lambda: nb.ruleset(queen_moves).table((300, 300)), 5)
    assert np.array_equal(ours, theirs)
    row("Wythoff's `table((300, 300))`", "`@ruleset`", duration(slow), versus(fast, slow))
    ours, fast = cpu_time(lambda: nb.Subtraction(STEPS).lost((5000, 5000)), 9)
    theirs, slow = cpu_time(lambda: lost_by_rows(5001), 9)
    assert np.array_equal(ours, theirs)
    work = "`lost((5000, 5000))` of three vectors"
    row(work, "NumPy, by rows", duration(slow), versus(fast, slow))

    header("Wythoff's game", "time", "peak memory")
    for call in ("table((3000, 3000))", "lost((10**5, 10**5))"):
        found = in_new_process(f"len(nb.Subtraction(multiples_of={QUEEN}).{call})")
        row(f"`{call}`", duration(found.seconds), f"{found.peak_mib:.0f} MiB")
