"""Green Hackenbush: cut an edge, and all that no longer reaches the ground falls."""

import functools
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, SupportsIndex

from nimbers._analysis.explain import ExplainsItself, verdict
from nimbers._api.position import Position
from nimbers._base.cached import cached
from nimbers._base.checks import integer
from nimbers._base.iterables import collect
from nimbers._base.pickling import Recipe
from nimbers._base.runtime.task import Task
from nimbers._base.states import StateGraph
from nimbers._base.text import counted, listing, plural, quote, shorten
from nimbers._games.hackenbush import picture
from nimbers._games.hackenbush.account import branch_blocks, fusion_blocks
from nimbers._games.hackenbush.figure import Figure, figure_of
from nimbers._games.hackenbush.fusion import Fusion
from nimbers._games.hackenbush.shapes import SHAPES, shapes_of
from nimbers._model.blocks import Block
from nimbers._model.cells import HasCells, numbers
from nimbers._model.clues import Clue, Ends, Leaves, NoMove, Picks
from nimbers._model.part import Part
from nimbers._model.picture import HasPicture, History, picture_of
from nimbers._model.sum import Sum
from nimbers._pictures.shapes import Form, Scene


class Hackenbush(Position):
    """A figure in green Hackenbush, as a `Position`.

    A figure of edges stands on the ground. Either player may cut any one edge, and whatever no
    longer reaches the ground falls. Whoever cannot move loses.

    The edges are numbered from 1 as they are given, or as `graph.edges()` lists them, and keep
    their numbers during play. Loops and parallel edges count. In a mapping, an edge that is listed
    from both ends is one edge, numbered where it first appears.

    Args:
        edges: Pairs of hashable vertices, in a list, an array, or a pandas or polars frame of two
            columns. Or a mapping from each vertex to its neighbours, or a NetworkX `Graph` or
            `MultiGraph`.
        ground: The one vertex that stands for the whole ground.
        gone: The numbers of the edges that have been cut or have fallen.

    Raises:
        ValueError: If an edge does not reach the ground.

    >>> import nimbers as nb
    >>> tree = nb.Hackenbush([(0, "fork"), ("fork", "left"), ("fork", "right")])
    >>> tree.value, tree.best_move()
    (1, <Move: cut edge 1>)
    >>> tree.play(3).value
    2
    """

    def __init__(
        self, edges: Iterable[Any], ground: Hashable = 0, *, gone: Iterable[SupportsIndex] = ()
    ) -> None:
        figure = figure_of(edges, ground)
        missing = frozenset(integer(edge, "an edge in gone", 1) for edge in collect(gone, "gone"))
        if missing:
            _check_number(figure, max(missing))
            if floating := sorted(figure.fallen(missing) - missing):
                raise ValueError(
                    f"without the edges in gone, {_edges(floating)} would not reach the ground. "
                    "Put all that falls in gone too, or cut an edge with play()"
                )
        super().__init__(HackenbushPart(figure, missing))


class HackenbushPart(HasCells, ExplainsItself, HasPicture):
    """A choice is the number of an edge. Every edge that is not `gone` reaches the ground."""

    piece_noun = "figure"

    def __init__(self, figure: Figure, gone: frozenset[int]) -> None:
        self._figure, self._gone = figure, gone

    def key(self) -> Hashable:
        return self._figure, self._gone

    def choices(self) -> Iterator[int]:
        return (edge for edge in range(1, len(self._figure.ends) + 1) if edge not in self._gone)

    def after(self, choice: int) -> "HackenbushPart":
        return HackenbushPart(self._figure, self._figure.fallen(self._gone | {choice}))

    def describe(self, choice: int) -> str:
        return f"cut edge {choice}"

    @cached
    def _fusion(self) -> Fusion:
        return Fusion(self._figure, self._gone)

    def find_value(self) -> int:
        return self._fusion.value

    def choices_to(self, value: int) -> Iterator[int]:
        return iter(self._fusion.cuts_to(value))

    def size(self) -> int:
        return len(self._figure.ends) - len(self._gone)

    def has_move(self) -> bool:
        return self.size() > 0

    def stalling_choice(self) -> int:
        # Nothing rests on the highest edge.
        return next(reversed(self._figure.grounded(self._gone)))

    def searched(self) -> tuple[StateGraph, Sequence[Any]]:
        shapes = shapes_of(self._figure.ends[edge - 1] for edge in self.choices())
        # The search meets a shape of every smaller size, and keeps each of their edges.
        Task("the search of this figure").afford(32 * max(map(len, shapes), default=0) ** 2)
        return SHAPES, shapes

    def cells(self, choice: int) -> tuple[int, ...]:
        return (choice,)

    def read(self, clue: Clue) -> Iterable[int] | None:
        match clue:
            case Picks(cells):
                return [self._checked(numbers(cells))]
            case Leaves(pieces):
                if (cut := self._cut_to([part for part in pieces if part.has_move()])) is None:
                    raise NoMove(
                        "a move cuts one edge, and only what no longer reaches the ground falls "
                        "with it"
                    )
                return [cut]
            case Ends():
                feet = [edge for edge, _ in self._figure.links[0] if edge not in self._gone]
                return feet if len(feet) == 1 else []
        return None

    def _checked(self, cells: list[int]) -> int:
        if len(cells) != 1:
            raise ValueError(f"cut one edge, not {len(cells)}; give its number, counted from 1")
        _check_number(self._figure, cells[0])
        if cells[0] in self._gone:
            raise ValueError(f"edge {cells[0]} is already gone")
        return cells[0]

    def _cut_to(self, left: list[Part]) -> int | None:
        """The goal may keep this figure and its numbers, or list only the edges that stand."""
        ground = self._figure.ground
        goal = left[0] if left else HackenbushPart(Figure((), ground), frozenset())
        assert isinstance(goal, HackenbushPart)
        if len(left) > 1 or goal._figure.ground != ground:
            return None
        wanted = goal._standing()
        if goal._figure == self._figure:
            if not self._gone <= goal._gone:
                return None
            lost = sorted(goal._gone - self._gone)
        else:
            missing = self._standing() - wanted
            lost = [edge for edge in self.choices() if self._vertices(edge) in missing]
        # Of all that goes, only the edge that is cut touches what stays.
        staying = {ground}.union(*wanted)
        cut = next((edge for edge in lost if self._vertices(edge) & staying), None)
        return cut if cut is not None and self.after(cut)._standing() == wanted else None

    def _vertices(self, edge: int) -> frozenset[Hashable]:
        return frozenset(self._figure.pairs[edge - 1])

    def _standing(self) -> Counter[frozenset[Hashable]]:
        return Counter(map(self._vertices, self.choices()))

    def label(self) -> str:
        return shorten(f"{{{', '.join(map(str, self.choices()))}}}")

    @cached
    def _drawn(self) -> list[int]:
        """Edges that are gone keep their places, so that none moves as others fall."""
        return picture.drawn_edges(self._figure, frozenset())

    def scene(self, history: History) -> Scene:
        before = history.before
        just_gone = self._gone - before._gone if isinstance(before, HackenbushPart) else ()
        hidden = self.size() - len(set(self._drawn) - self._gone)
        return Scene(
            f"Hackenbush, {counted(self.size(), 'edge')}",
            picture.shapes(self._figure, self._drawn, self._gone, just_gone),
            how="Select an edge to cut. Whatever no longer reaches the ground falls.",
            ending="No edge is left.",
            omitted=f"{counted(hidden, 'more edge')}, not drawn" if hidden else "",
            most_picks=1,
            forms=[Form(("edge",))] if hidden else [],
        )

    def touched(self, choice: int) -> list[int]:
        falling = self.after(choice)._gone - self._gone
        return [edge for edge in self._drawn if edge in falling]

    def explanation(self, game: Sum) -> list[Block]:
        blocks = [picture_of(self, _edges(list(self.choices()))), *fusion_blocks(self._fusion)]
        if self._fusion.chords and (fused := self._fused()).has_move():
            left = picture_of(fused, _edges(list(fused.choices())))
            blocks += ["Without the pairs of loops, this is left:", left]
        return [*blocks, *branch_blocks(self._fusion), verdict(game)]

    def _fused(self) -> "HackenbushPart":
        """The figure after fusion, with at most one loop at each point."""
        # The edges that are gone stay in the list, so that the others keep their numbers.
        pairs = [(0, 0)] * len(self._figure.ends)
        for edge, lower, upper in self._fusion.fused_edges():
            pairs[edge - 1] = lower, upper
        paired = (loops[len(loops) % 2 :] for loops in self._fusion.loops().values())
        fused = HackenbushPart(Figure(pairs, 0), self._gone.union(*paired))
        fused._drawn = picture.drawn_edges(fused._figure, fused._gone)
        return fused

    def recipe(self) -> Recipe:
        build = functools.partial(Hackenbush, gone=sorted(self._gone))
        return build, (self._figure.pairs, self._figure.ground)

    def __repr__(self) -> str:
        arguments = [repr(list(self._figure.pairs))]
        if self._figure.ground != 0:
            arguments.append(f"ground={self._figure.ground!r}")
        if self._gone:
            arguments.append(f"gone={sorted(self._gone)}")
        return f"Hackenbush({', '.join(arguments)})"


def _check_number(figure: Figure, edge: int) -> None:
    if not 1 <= edge <= len(figure.ends):
        raise ValueError(
            f"there is no edge {quote(edge)}: the figure was given "
            f"{counted(len(figure.ends), 'edge')}, numbered from 1"
        )


def _edges(numbers: list[int]) -> str:
    return f"{plural('edge', len(numbers))} {listing(numbers, 'and')}"
