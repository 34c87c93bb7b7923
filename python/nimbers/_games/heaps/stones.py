"""The game of Udin and Ucok: Dawson's Chess, played by picking one stone."""

import functools
from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from nimbers._api.position import Position
from nimbers._base.checks import integer
from nimbers._base.pickling import Recipe
from nimbers._base.text import label
from nimbers._games.heaps.goals import Goal
from nimbers._games.heaps.octal import DAWSONS_CHESS
from nimbers._games.heaps.rows import Cells, RowPart, Run, runs_of
from nimbers._model.picture import History
from nimbers._pictures.shapes import Scene


class Stones(Position):
    """A row of stones in the game of Udin and Ucok, as a `Position`.

    A move picks a stone, and removes it with whichever of its two direct neighbours are still
    there. Gaps never close, and the stones keep their numbers. Whoever cannot move loses.

    Args:
        n: The number of stones, which are numbered from 1 to `n`.
        gone: The numbers of the stones that have been removed.

    >>> import nimbers as nb
    >>> nb.Stones(7).best_move()
    <Move: pick stone 2>
    >>> nb.Stones(7).play(2)
    Stones(7, gone=[1, 2, 3])
    """

    def __init__(self, n: SupportsIndex, *, gone: Iterable[SupportsIndex] = ()) -> None:
        super().__init__(StonesPart(DAWSONS_CHESS, *runs_of(integer(n, "n"), "", gone)))


class StonesPart(RowPart):
    noun = "stone"
    rounding = 17

    def choices_in_run(self, run: Run, goal: Goal) -> Iterator[Cells]:
        first, size = run

        def near_end(offsets: range) -> Iterator[Cells]:
            for offset in offsets:
                if goal.fits(max(offset - 1, 0), max(size - offset - 2, 0)):
                    yield (first + offset,)

        yield from near_end(range(min(size, 2)))
        yield from ((first + before + 1,) for before in goal.cuts(size - 3))
        yield from near_end(range(max(size - 2, 2), size))

    def checked(self, cells: list[int]) -> Cells:
        if len(cells) != 1:
            raise ValueError(f"pick one stone, not {len(cells)}; its neighbours go with it")
        self.run_index(cells[0])
        return (cells[0],)

    def removed(self, choice: Cells) -> Cells:
        stone = choice[0]
        first, size = self.runs[self.run_index(stone)]
        return tuple(range(max(stone - 1, first), min(stone + 2, first + size)))

    def choice_removing(self, gone: Run) -> Cells | None:
        first, size = gone
        if size > 3:
            return None
        cells = tuple(range(first, first + size))
        return next(((stone,) for stone in cells if self.removed((stone,)) == cells), None)

    def describe(self, choice: Cells) -> str:
        return f"pick stone {label(choice[0])}"

    def scene(self, history: History) -> Scene:
        how = "Select a stone. It goes, and so do its two neighbours."
        return super().scene(history)._replace(title="Stones", how=how, most_picks=1)

    def recipe(self) -> Recipe:
        return functools.partial(Stones, gone=self.gone()), (self.length,)

    def __repr__(self) -> str:
        return f"Stones({self.arguments()})"
