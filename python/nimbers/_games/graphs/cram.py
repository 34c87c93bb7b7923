"""Cram: place dominoes on a board. It is Arc-Kayles on a grid."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, SupportsIndex

import numpy as np

from nimbers._api.position import Position
from nimbers._base.checks import integer
from nimbers._base.iterables import collect
from nimbers._base.pickling import Recipe
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote, quote_with_type, shorten
from nimbers._core import Conflicts
from nimbers._games.graphs import cram_picture
from nimbers._games.graphs.cram_picture import Cell
from nimbers._games.graphs.graph import Graph
from nimbers._games.graphs.kayles import EdgesPart
from nimbers._games.graphs.part import Choice
from nimbers._model.picture import History
from nimbers._pictures.shapes import Scene

_BYTES_PER_CELL = 1200
# Where each symmetry takes a cell, counted from 0, in a rectangle whose last cell is (h, w).
_SYMMETRIES: dict[str, Callable[[int, int, int, int], Cell]] = {
    "the half turn": lambda row, column, h, w: (h - row, w - column),
    "the reflection from left to right": lambda row, column, h, w: (row, w - column),
    "the reflection from top to bottom": lambda row, column, h, w: (h - row, column),
    "the reflection in the falling diagonal": lambda row, column, h, w: (column, row),
    "the reflection in the rising diagonal": lambda row, column, h, w: (w - column, h - row),
}


class Cram(Position):
    """A board in Cram, the game of placing dominoes, as a `Position`.

    A move covers two free cells that share a side, across or down. Whoever cannot move loses. A
    cell is a pair (row, column), counted from 1, and `play` takes the two cells in either order.

    Args:
        rows: The number of rows of the board.
        columns: The number of columns.
        gone: The cells that are not free.

    >>> import nimbers as nb
    >>> nb.Cram(8, 8).play((1, 1), (1, 2)).best_move()
    <Move: cover (8, 7) and (8, 8)>
    >>> nb.Cram(3, 3, gone=[(2, 2)]).is_winning
    False
    """

    def __init__(
        self,
        rows: SupportsIndex,
        columns: SupportsIndex,
        gone: Iterable[Sequence[SupportsIndex]] = (),
    ) -> None:
        board = Board(integer(rows, "rows"), integer(columns, "columns"))
        super().__init__(CramPart(board, board.without(map(board.cell, collect(gone, "gone")))))


def restored_cram(rows: int, columns: int, holes: list[Cell], dominoes: list[list[Cell]]) -> Cram:
    """What a pickle calls, so that the picture still tells dominoes from holes."""
    position = Cram(rows, columns, holes)
    for domino in dominoes:
        position = position.play(*domino)
    return position


class Board(Graph):
    """The cells row by row, with an edge for each place of a domino."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        what = f"a board of {quote(rows)} × {quote(columns)}"
        Task(what).afford(max(rows, 1) * max(columns, 1) * _BYTES_PER_CELL)
        cells = list(itertools.product(range(1, rows + 1), range(1, columns + 1)))
        dominoes = (
            ((row, column), other)
            for row, column in cells
            for other in [(row, column + 1), (row + 1, column)]
            if other[0] <= rows and other[1] <= columns
        )
        super().__init__(cells, dominoes, {})

    def cell(self, given: Any) -> Cell:
        """A cell that a user gave, checked."""
        if not isinstance(given, tuple | list | np.ndarray):
            found = quote_with_type(given)
            raise TypeError(f"a cell must be a pair (row, column), such as (1, 2), not {found}")
        if len(given) != 2:
            raise ValueError(f"a cell is a pair (row, column), such as (1, 2), not {quote(given)}")
        cell = integer(given[0], "a row", None), integer(given[1], "a column", None)
        if cell not in self.vertex_numbers:
            raise ValueError(
                f"there is no cell {quote(cell)}: the board is {self.rows} × {self.columns}, "
                "and rows and columns count from 1"
            )
        return cell


class CramPart(EdgesPart):
    name = "Cram"
    rule = "a move covers two free cells that share a side"
    graph: Board
    # The moves that led here. Only the picture uses them, to tell dominoes from holes.
    played: tuple[int, ...] = ()

    def after(self, choice: Choice) -> "CramPart":
        move = self.move_of(choice)
        part = self.with_only(self.left.difference(self.taken(move)))
        part.played = (*self.played, move)
        return part

    def find_conflicts(self, task: Task) -> Conflicts:
        ends = map(self.graph.named, self.graph.edges)
        dominoes = [(row - 1, column - 1, other[0] > row) for (row, column), other in ends]
        return Conflicts(len(dominoes), self.graph.edges_at, dominoes, task)

    def describe(self, choice: Choice) -> str:
        return "cover {} and {}".format(*self.cells(choice))

    def checked(self, cells: Sequence[Any]) -> Choice:
        if len(cells) != 2:
            raise ValueError(
                f"a domino covers 2 cells, not {len(cells)}; give both, as in play((1, 1), (1, 2))"
            )
        first, second = map(self.graph.cell, cells)
        for cell in (first, second):
            if self.graph.vertex_numbers[cell] not in self.left:
                raise ValueError(f"the cell {cell} is not free")
        if frozenset((first, second)) not in self.graph.edge_numbers:
            raise ValueError(f"{first} and {second} do not share a side, so no domino covers them")
        return frozenset((first, second))

    def choices_picking(self, cells: Sequence[Any]) -> Iterator[Choice]:
        if len(cells) != 1:
            return iter([self.checked(cells)])
        choices = self.choices_at(self.graph.number_of(cells[0]))
        return self.those_fitting(choices, cells, f"no domino fits on {cells[0]}")

    def mirror_in_words(self, answers: dict[int, int]) -> str | None:
        top, left, bottom, right = _frame(set().union(*self.choices()))
        for words, symmetry in _SYMMETRIES.items():

            def image(move: int, symmetry: Callable[..., Cell] = symmetry) -> Choice:
                cells = self.graph.named(self.picked(move))
                moved = (symmetry(r - top, c - left, bottom - top, right - left) for r, c in cells)
                return frozenset((row + top, column + left) for row, column in moved)

            if all(image(move) == self.choice_for(answer) for move, answer in answers.items()):
                if (top, left, bottom, right) == (1, 1, self.graph.rows, self.graph.columns):
                    return f"{words} of the board"
                return f"{words} of the rectangle from {top, left} to {bottom, right}"
        return None

    def label(self) -> str:
        """The rows of the board, with . for a free cell and # for another."""
        marks = "".join(".#"[at not in self.left] for at in range(len(self.graph.vertices)))
        width = max(self.graph.columns, 1)
        return shorten("/".join(marks[at : at + width] for at in range(0, len(marks), width)))

    def piece_names(self) -> list[str]:
        return [
            f"{len(piece.left):,} cells from {first}" if piece.has_move() else f"the cell {first}"
            for piece in self.find_pieces()
            for first in [self.graph.vertices[min(piece.left)]]
        ]

    def _dominoes(self) -> list[tuple[Cell, ...]]:
        return [self.graph.named(self.picked(move)) for move in self.played]

    def _holes(self) -> list[Cell]:
        covered = set().union(*self._dominoes())
        return [cell for cell in self.gone() if cell not in covered]

    def scene(self, history: History) -> Scene:
        size = self.graph.rows, self.graph.columns
        return cram_picture.scene(size, set(self._holes()), self._dominoes())

    def recipe(self) -> Recipe:
        return restored_cram, (self.graph.rows, self.graph.columns, self._holes(), self._dominoes())

    def __repr__(self) -> str:
        gone = self.gone()
        return f"Cram({self.graph.rows}, {self.graph.columns}{f', gone={gone}' if gone else ''})"


def _frame(cells: Iterable[Any]) -> tuple[int, int, int, int]:
    """The top, left, bottom and right of the least rectangle around some cells."""
    rows, columns = zip(*cells, strict=True)
    return min(rows), min(columns), max(rows), max(columns)
