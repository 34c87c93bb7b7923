"""The lost heaps of a tabled game with no splits, from the core's sieve and with no values."""

import numpy as np

from nimbers import _core
from nimbers._base.task import Task
from nimbers._model.counting.lost import Lost, places, repeated

# The outcomes, a copy to search or compare, and the flags of the lost ones.
_BYTES_PER_HEAP = 3
# Each trial is this many times as long as the last, so that together they cost little.
_GROWTH = 8
# How far to look for a period, where only a period can bring the answer within the budget.
_LAST_HOPE = 2**27


def sieved(rules: _core.Rules, count: int, misere: bool, task: Task) -> Lost:
    window = max(_core.most_taken(rules), 1)
    affordable = task.max_memory // _BYTES_PER_HEAP
    longest = count // _GROWTH if count <= affordable else min(affordable, _LAST_HOPE)
    trial = 4 * window + 64
    while trial <= longest:
        won = _core.sieve_heaps(rules, trial, misere, task).tobytes()
        # Past heap 0, a window of outcomes decides all that follow. So one that recurs is a proof.
        start = won.find(won[-window:], 1)
        if start < trial - window:
            first = places(np.frombuffer(won, np.uint8)[:-window] == 0, task)
            return repeated(first, start, trial - window - start, count, task)
        trial *= _GROWTH
    task.afford(_BYTES_PER_HEAP * count)
    return places(_core.sieve_heaps(rules, count, misere, task) == 0, task)
