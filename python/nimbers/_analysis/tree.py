"""The game graph of a small position, with equal positions merged."""

import itertools
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from nimbers._base.text import quote
from nimbers._model.pictured import Pictured
from nimbers._model.position import Position

_MAX_POSITIONS = 48
_MAX_MOVES = 200
# A graph that is too large is cut well down, to stay readable.
_CUT_POSITIONS = 13
_CUT_OPTIONS = 3


class Node(NamedTuple):
    label: str
    won: bool
    options: list[int]
    # Whether it has options that are left out.
    cut: bool


class Tree(Pictured):
    """It shows as plain text, or as a picture in a notebook. The first node is the start."""

    def __init__(self, position: Position) -> None:
        self._title = quote(position)
        graph = []
        for entry in _explore(position, _MAX_POSITIONS, _MAX_MOVES):
            graph.append(entry)
            if entry[2]:
                graph = list(_explore(position, _CUT_POSITIONS, _CUT_OPTIONS))
                break
        self._nodes = [Node(at._label(), at.is_winning, options, cut) for at, options, cut in graph]

    def __repr__(self) -> str:
        shortened = any(node.cut for node in self._nodes)
        lines = [self._title + ", shortened: some moves are left out" * shortened]
        for node in self._nodes:
            options = [self._nodes[option].label for option in node.options] + ["…"] * node.cut
            moves = f" -> {'; '.join(options)}" if options else ""
            lines.append(f"  {'won ' if node.won else 'lost'}  {node.label}{moves}")
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        from nimbers.display import _graph

        return _graph.svg(self._alt_text(), self._nodes)

    def _alt_text(self) -> str:
        return f"The game graph of {self._title}"


def _explore(
    start: Position, most_positions: int, most_moves: int
) -> Iterator[tuple[Position, list[int], bool]]:
    """Breadth first: each position, the indexes of its options, and whether some are left out."""
    positions = [start]
    indexes: dict[Hashable, int] = {start._shape(): 0}
    for position in positions:
        moves = list(itertools.islice(position.moves(), most_moves + 1))
        options: dict[int, None] = {}
        cut = len(moves) > most_moves
        for move in moves[:most_moves]:
            shape = move.result._shape()
            if shape not in indexes and len(positions) < most_positions:
                indexes[shape] = len(positions)
                positions.append(move.result)
            if shape in indexes:
                options[indexes[shape]] = None
            else:
                cut = True
                break
        yield position, list(options), cut
