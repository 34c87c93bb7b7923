"""Misère Nim by Bouton's rule: as in normal play, unless no heap is over 1."""

from collections.abc import Iterator, Sequence

from nimbers._model.heaps import Heaps
from nimbers._model.position import Turn, nim_sum


def _wins(total: int, large_heaps: int) -> bool:
    return (total != 0) == (large_heaps > 0)


def _census(parts: Sequence[Heaps]) -> tuple[int, int]:
    heaps = [heap for part in parts for heap in part.heaps]
    return nim_sum(heaps), sum(heap > 1 for heap in heaps)


def wins(parts: Sequence[Heaps]) -> bool:
    return _wins(*_census(parts))


def winning_turns(parts: Sequence[Heaps]) -> Iterator[Turn]:
    total, large_heaps = _census(parts)
    for number, part in enumerate(parts):
        for index, heap in enumerate(part.heaps):
            others, large_others = total ^ heap, large_heaps - (heap > 1)
            # A lost position has the total 0 or 1.
            for left in (others, others ^ 1):
                if left < heap and not _wins(others ^ left, large_others + (left > 1)):
                    yield number, (index, (left,) if left else ())
