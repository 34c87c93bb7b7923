"""Cells: what a player picks to make a move, such as a stone or the coins to turn."""

import abc
from collections.abc import Sequence
from typing import Any

from nimbers._base.checks import integer
from nimbers._model.part import Choice, Part


class HasCells(Part):
    """A part whose moves can be given as `play(*cells)`, and made by clicks."""

    @abc.abstractmethod
    def cells(self, choice: Choice) -> tuple[Any, ...]:
        """What the player picks. No two choices of a part have the same cells."""


def cells_of(part: Part, choice: Choice) -> tuple[Any, ...]:
    return part.cells(choice) if isinstance(part, HasCells) else ()


def numbers(cells: Sequence[Any]) -> list[int]:
    """Cells that must be integers, checked and sorted."""
    return sorted(integer(cell, "a cell", None) for cell in cells)
