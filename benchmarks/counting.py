"""Lost heaps, runs of amounts, and counts of lost choices."""

import math

import nimbers as nb
import numpy as np
from numpy.typing import NDArray

from benchmarks.measure import best_time, duration, header, in_new_process, row, versus

LIMIT = 10**6
SQUARES = [n * n for n in range(1, math.isqrt(LIMIT) + 1)]
WORK = [
    "len(nb.Subtraction(range(1, 10**5 + 1)).table(10**6))",
    "len(nb.Subtraction(range(1, 10**5 + 1)).lost(10**9))",
    "str(nb.Subtraction(range(1, 10**5 + 1))(10**18).best_move())",
    "nb.KAYLES.count_lost(range(1, 10**7 + 1), 1000) > 0",
    "nb.KAYLES.count_lost(range(1, 10**7 + 1), 1000, ordered=False) > 0",
    "nb.NIM.count_lost(range(1, 10**7 + 1), 10**12, mod=10**9)",
    "nb.NIM.count_lost(range(1, 3 * 10**7, 3), 1000, mod=10**9)",
    "nb.NIM.count_lost(range(1, 3 * 10**7, 3), 1000, ordered=False, mod=10**9 + 7)",
]


def numpy_sieve() -> NDArray[np.intp]:
    """Twice the room spares each step a search for the last square that fits."""
    squares, won, heap = np.array(SQUARES), np.zeros(2 * LIMIT + 1, np.bool_), 0
    while heap <= LIMIT:
        won[heap:][squares] = True
        heap += 1 + int(won[heap + 1 :].argmin())
    return np.flatnonzero(~won[: LIMIT + 1])


def our_sieve() -> NDArray[np.int64]:
    return nb.Subtraction(SQUARES).lost(LIMIT)


def run() -> None:
    assert np.array_equal(our_sieve(), numpy_sieve())
    header("lost heaps", "NumPy sieve", "nimbers")
    theirs = best_time(numpy_sieve)
    row("take a square, to 10**6", duration(theirs), versus(best_time(our_sieve), theirs))

    header("in a new process", "time", "peak memory")
    for expression in WORK:
        done = in_new_process(expression)
        row(f"`{expression}`", duration(done.seconds), f"{done.peak_mib:.0f} MiB")
