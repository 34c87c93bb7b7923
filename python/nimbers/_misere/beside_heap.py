"""Misère values of parts beside any Nim heap, by their period (`docs/methods/misere.md`)."""

from collections.abc import Sequence

from nimbers._base.runtime import options
from nimbers._base.runtime.task import in_units
from nimbers._core import LimitError
from nimbers._misere import solver
from nimbers._misere.bouton import NimHeaps
from nimbers._model.part import Part

# The core holds each digit of a genus in 32 bits. Beside a heap of n, a digit is little over n.
_MAX_ROWS = 2**31
# As in the core, which stops after so many steps, or one for every 4 bytes of a larger budget.
_MOST_STEPS, _BYTES_PER_STEP = 2**30, 4


def misere_value(parts: Sequence[Part], heap: int) -> int:
    return _digits(parts, heap, 1)[0][0]


def superscript(parts: Sequence[Part], heap: int) -> tuple[int, ...]:
    width, is_whole = 2, False
    while not is_whole:
        width *= 2
        digits, is_whole = _digits(parts, heap, width)
    while len(digits) > 2 and digits[-1] == digits[-3]:
        digits.pop()
    return tuple(digits)


def _digits(parts: Sequence[Part], heap: int, width: int) -> tuple[list[int], bool]:
    """The first digits of the superscript, and whether the last two go on alternating."""
    rows = min(heap, _MAX_ROWS)
    # The game tree of a Nim heap among the parts takes cubic time, even before the rows begin.
    inner = max(
        (max(part.heaps, default=0) for part in parts if isinstance(part, NimHeaps)), default=0
    )
    if 4 * inner**3 > max(_MOST_STEPS, options.current().max_memory // _BYTES_PER_STEP):
        raise _too_much_work()
    table, period, is_whole = solver.ask(
        parts, lambda core, forms, task: core.beside(forms, width, rows, task)
    )
    last = len(table) // width - 1
    if not period and last < rows:
        raise _too_much_work()
    index = last - (last - heap) % period if period else heap
    return [digit + heap - index for digit in table[index * width :][:width]], is_whole


def _too_much_work() -> LimitError:
    return LimitError(
        "this misère position needs more steps than are allowed. Beside other games, an outcome "
        "may have two Nim heaps of any size, and a genus one; the rest is searched, so it must be "
        f"small. A budget above {in_units(_MOST_STEPS * _BYTES_PER_STEP)} allows more steps, "
        "in proportion"
    )
