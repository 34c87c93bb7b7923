"""Write a set of integers as code, with `range` for its long progressions."""

from collections.abc import Sequence
from itertools import zip_longest

from nimbers._base.text import code

# A shorter progression is easier to read in full.
LONG = 21


def as_range(numbers: Sequence[int]) -> range | None:
    """These ascending numbers as a range, if they are one long progression."""
    if len(numbers) < LONG:
        return None
    whole = range(numbers[0], numbers[-1] + 1, numbers[1] - numbers[0])
    return whole if all(a == b for a, b in zip_longest(numbers, whole)) else None


def set_code(numbers: Sequence[int]) -> str:
    """Code for ascending numbers, such as "{1, 3}", "range(1, 101)" or "{1, *range(5, 101)}"."""
    if whole := numbers if isinstance(numbers, range) else as_range(numbers):
        return _range_code(whole[0], whole[-1], whole.step)
    pieces, first = [], 0
    while first < len(numbers):
        end = min(first + 2, len(numbers))
        step = numbers[end - 1] - numbers[first]
        while end < len(numbers) and numbers[end] - numbers[end - 1] == step:
            end += 1
        if end - first < LONG:
            pieces.append(code(numbers[first]))
            first += 1
            continue
        pieces.append(f"*{_range_code(numbers[first], numbers[end - 1], step)}")
        first = end
    return f"{{{', '.join(pieces)}}}"


def _range_code(first: int, last: int, step: int) -> str:
    arguments = [first, last + 1] + ([step] if step > 1 else [])
    return f"range({', '.join(map(code, arguments))})"
