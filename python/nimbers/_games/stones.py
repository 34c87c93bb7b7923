"""The game of Udin and Ucok: Dawson's Chess, played by picking one stone."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex

from nimbers._base.checks import integer
from nimbers._base.text import quote
from nimbers._games.rows import Cells, Row, Run, runs_of
from nimbers._games.subtraction import DAWSONS_CHESS


class Stones(Row):
    """Stones 1 to `n` in a row, without those that are `gone`.

    A move picks a stone, and removes it with whichever of its two neighbours are still there.
    """

    __module__ = "nimbers"
    _noun = "stone"

    def __init__(self, n: SupportsIndex, *, gone: Iterable[SupportsIndex] = ()) -> None:
        super().__init__(DAWSONS_CHESS, *runs_of(integer(n, "n"), "", gone))

    def _choices_in(self, run: Run, value: int | None) -> Iterator[Cells]:
        first, size = run

        def near_end(offsets: range) -> Iterator[Cells]:
            for offset in offsets:
                if self._fits(value, max(offset - 1, 0), max(size - offset - 2, 0)):
                    yield (first + offset,)

        yield from near_end(range(min(size, 2)))
        yield from ((first + before + 1,) for before in self._cuts(size - 3, value))
        yield from near_end(range(max(size - 2, 2), size))

    def _choice_of(self, cells: list[int]) -> Cells:
        if len(cells) != 1:
            raise ValueError(f"pick one stone, not {len(cells)}; its neighbours go with it")
        self._run_index(cells[0])
        return (cells[0],)

    def _removed(self, choice: Cells) -> Cells:
        stone = choice[0]
        first, size = self._runs[self._run_index(stone)]
        return tuple(range(max(stone - 1, first), min(stone + 2, first + size)))

    def _describe(self, choice: Cells) -> str:
        return f"pick stone {quote(choice[0])}"

    def __repr__(self) -> str:
        return f"Stones({self._arguments()})"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(Stones, gone=self._gone()), (self._length,)
