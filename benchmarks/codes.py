"""Hexadecimal tables beside NumPy, and proofs of a saltus."""

import nimbers as nb
import numpy as np

from benchmarks.measure import best_time, duration, header, row, timed, versus


def with_numpy(limit: int) -> list[int]:
    """0.2048, keeping the set of the values of two heaps for each total."""
    values = np.zeros(limit + 1, np.int64)
    pairs = [np.zeros(0, np.int64)]
    for heap in range(1, limit + 1):
        parts = values[1:heap]
        pairs.append(np.unique(parts ^ parts[::-1]))
        seen = np.zeros(2 * values.max() + 2, np.bool_)
        seen[values[heap - 1]] = heap > 1
        seen[pairs[max(heap - 3, 0)]] = True
        for smallest in range(1, (heap - 4) // 3 + 1):
            seen[pairs[heap - 4 - smallest] ^ values[smallest]] = True
        values[heap] = seen.argmin()
    return list(values.tolist())


def run() -> None:
    header("table", "NumPy", "nimbers")
    expected, theirs = timed(with_numpy, 2000)
    assert nb.Hexadecimal("0.2048").table(2000).tolist() == expected
    ours = best_time(lambda: nb.Hexadecimal("0.2048").table(2000))
    row("0.2048 to heap 2,000", duration(theirs), versus(ours, theirs))

    header("code", "period, saltus", "proof", "then a winning move from 10**18")
    for code in ("0.3F", "0.28", "0.9C", "4.[3]"):
        rules = nb.Hexadecimal(code)
        period, proof = timed(rules.period)
        _, move = timed((rules(10**18) + nb.NIM(12345)).best_move)
        row(code, f"{period.length}, {period.saltus}", duration(proof), duration(move))
