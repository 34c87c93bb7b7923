"""An octal game on numbered cells, where a move removes adjacent counters."""

import bisect
import functools
import itertools
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, SupportsIndex

from nimbers._api.ruleset import Ruleset, rules_of
from nimbers._base.checks import integer
from nimbers._base.iterables import collect
from nimbers._base.multiset import Multiset
from nimbers._base.pickling import Recipe
from nimbers._base.states import StateGraph
from nimbers._base.text import code, counted, joined, label, labels, listing, plural, quote, shorten
from nimbers._games.heaps.goals import ANY, Goal
from nimbers._games.heaps.take_and_break import NONE, ONE, TWO, InHeaps, ValueGoal
from nimbers._model.cells import HasCells, numbers
from nimbers._model.clues import Clue, Ends, Leaves, NoMove, Picks, Sizes
from nimbers._model.part import Part
from nimbers._model.picture import HasPicture, History
from nimbers._model.sum import nim_sum
from nimbers._pictures import arrange
from nimbers._pictures.shapes import Box, Form, Role, Scene, Shape, label_width

# The first cell and the length of a stretch of counters with no gap.
Run = tuple[int, int]
Cells = tuple[int, ...]
_EMPTY_MARKS = "Xx0.-_ "


def runs_of(
    cells: SupportsIndex | str, counter: str | None, gone: Iterable[SupportsIndex]
) -> tuple[int, tuple[Run, ...]]:
    """The number of cells and the runs, from the arguments of `row`."""
    empty = {integer(cell, "a cell", None) for cell in collect(gone, "gone")}
    if isinstance(cells, str):
        # A row of one mark is empty only if the mark, or the caller, says so.
        may_be_empty = len(set(cells)) <= 1 and (counter is not None or cells[:1] in _EMPTY_MARKS)
        counter = "I" if counter is None else counter
        if not isinstance(counter, str) or len(counter) != 1:
            error = ValueError if isinstance(counter, str) else TypeError
            raise error(f"counter must be one character, such as 'I', not {quote(counter)}")
        if counter not in cells and not may_be_empty:
            raise ValueError(f"{quote(cells)} has no {counter!r}; say counter=… for its counters")
        empty.update(cell for cell, mark in enumerate(cells, 1) if mark != counter)
    length = len(cells) if isinstance(cells, str) else integer(cells, "the number of cells")
    if outside := [cell for cell in empty if not 1 <= cell <= length]:
        raise ValueError(f"gone has {quote(outside[0])}, but the cells are 1 to {quote(length)}")
    gaps = itertools.pairwise([0, *sorted(empty), length + 1])
    return length, tuple((left + 1, right - left - 1) for left, right in gaps if right > left + 1)


class RowPart(InHeaps, HasCells, HasPicture):
    is_known_by_size = True
    piece_noun = "run"
    noun = "counter"
    # The radius of a counter's corners, in the picture.
    rounding = 9

    def __init__(self, ruleset: Ruleset, length: int, runs: tuple[Run, ...]) -> None:
        self.ruleset = ruleset
        self.rules = rules_of(ruleset)
        self.length = length
        self.runs = runs

    def key(self) -> Hashable:
        return self.rules, self.length, self.runs

    def choices(self) -> Iterator[Cells]:
        for run in self.runs:
            yield from self.choices_in_run(run, ANY)

    def after(self, choice: Cells) -> "RowPart":
        index, removed = self.run_index(choice[0]), self.removed(choice)
        first, size = self.runs[index]
        pieces = (first, removed[0] - first), (removed[-1] + 1, first + size - removed[-1] - 1)
        runs = (*self.runs[:index], *(run for run in pieces if run[1]), *self.runs[index + 1 :])
        return type(self)(self.ruleset, self.length, runs)

    def describe(self, choice: Cells) -> str:
        return f"remove {plural('counter', len(choice))} {labels(choice)}"

    def removed(self, choice: Cells) -> Cells:
        return choice

    def sizes(self) -> list[int]:
        return [size for _, size in self.runs]

    def searched(self) -> tuple[StateGraph, Sequence[Any]]:
        return self.rules.graph, self.sizes()

    def find_value(self) -> int:
        return nim_sum(self.rules.values(self.sizes()))

    def choices_to(self, value: int) -> Iterator[Cells]:
        for run in self.runs:
            wanted = self.rules.value(run[1]) ^ self.value ^ value
            yield from self.choices_in_run(run, ValueGoal(self.rules, wanted))

    def choices_fitting(self, index: int, goal: Goal) -> Iterator[Cells]:
        return self.choices_in_run(self.runs[index], goal)

    def choices_in_run(self, run: Run, goal: Goal) -> Iterator[Cells]:
        """From left to right, the choices in one run whose remains fit the goal."""
        first, size = run
        for taken, digit in self.rules.takes(size):
            left = size - taken
            at_ends = digit & (ONE if left else NONE) and goal.fits(left)
            if at_ends:
                yield tuple(range(first, first + taken))
            if digit & TWO:
                for before in goal.cuts(left):
                    yield tuple(range(first + before, first + before + taken))
            if at_ends and left:
                yield tuple(range(first + left, first + size))

    def size(self) -> int:
        return sum(self.sizes())

    def stalling_choice(self) -> Cells:
        longest_first = sorted(self.runs, key=lambda run: -run[1])
        return next(choice for run in longest_first for choice in self.choices_in_run(run, ANY))

    def run_index(self, cell: int) -> int:
        """Which run has the cell, which must hold a counter."""
        if not 1 <= cell <= self.length:
            known = f"they are numbered 1 to {quote(self.length)}" if self.length else "it is empty"
            raise ValueError(f"{quote(self)} has no {self.noun} {quote(cell)}; {known}")
        if not self._holds(cell):
            raise ValueError(f"{self.noun} {quote(cell)} is already gone")
        return self._last_run_from(cell)

    def _last_run_from(self, cell: int) -> int:
        return bisect.bisect_right(self.runs, cell, key=lambda run: run[0]) - 1

    def _holds(self, cell: int) -> bool:
        index = self._last_run_from(cell)
        return index >= 0 and cell < sum(self.runs[index])

    def cells(self, choice: Cells) -> Cells:
        return choice

    def read(self, clue: Clue) -> Iterable[Cells] | None:
        match clue:
            case Picks(cells):
                return [self.checked(numbers(cells))]
            case Leaves(pieces):
                return [self._leaving_runs(pieces)]
            case Sizes(sizes):
                return [self._leaving_sizes(sizes)]
            case Ends():
                left = self.rules.last_option(self.size())
                return [] if left is None else [self._leaving_sizes(left)]
        return None

    def checked(self, cells: list[int]) -> Cells:
        if not cells:
            raise ValueError("pick the counters to remove, as in play(2, 3)")
        first, size = self.runs[min(map(self.run_index, cells))]
        if len(set(cells)) < len(cells):
            raise ValueError(f"the pick {listing(cells)} has a counter twice")
        if cells[-1] - cells[0] >= len(cells):
            raise ValueError(f"counters {listing(cells, 'and')} are not adjacent")
        digit, taken = self.rules.digit(len(cells)), counted(len(cells), "counter")
        if not digit:
            amounts = listing(
                [amount for amount, bits in self.rules.takes(max(size, self.rules.reach)) if bits],
                "or",
            )
            raise ValueError(
                f"{self.rules!r} cannot remove {taken}; a move takes {amounts or 'none'}"
            )
        pieces = (cells[0] > first) + (cells[-1] < first + size - 1)
        if not digit >> pieces & 1:
            places = ["as a whole run", "from the end of a longer run", "from inside a run"]
            only = listing([place for bit, place in enumerate(places) if digit >> bit & 1], "or")
            raise ValueError(f"{self.rules!r} cannot remove {taken} {places[pieces]}, only {only}")
        return tuple(cells)

    def find_pieces(self) -> list[Part]:
        # Empty cells after a run make no difference, so each piece ends with its run.
        return [type(self)(self.ruleset, sum(run) - 1, (run,)) for run in self.runs]

    def piece_names(self) -> list[str]:
        return list(map(self._name_of, self.runs))

    def _leaving_runs(self, left: Sequence[Part]) -> Cells:
        runs = tuple(sorted(run for part in left if isinstance(part, RowPart) for run in part.runs))
        if any(sum(run) >= following[0] for run, following in itertools.pairwise(runs)):
            raise NoMove("a row stays one row. Write it with the cells that are empty, as gone=[…]")
        if added := _without(runs, self.runs):
            raise NoMove(f"{self.noun} {label(added[0][0])} was not there before")
        gone = _without(self.runs, runs)
        if len(gone) == 1 and (choice := self.choice_removing(gone[0])):
            return choice
        names = joined(map(self._name_of, gone), " and ")
        raise NoMove(f"the rules do not allow you to remove just {names}")

    def choice_removing(self, gone: Run) -> Cells | None:
        """The choice that removes just these counters, which are all there."""
        start, taken = gone
        first, size = self.runs[self.run_index(start)]
        pieces = (start > first) + (start + taken < first + size)
        return tuple(range(start, start + taken)) if self.rules.digit(taken) >> pieces & 1 else None

    def _leaving_sizes(self, sizes: tuple[int, ...]) -> Cells:
        ((first, size),) = self.runs
        taken, before = size - sum(sizes), sizes[0] if len(sizes) == 2 else 0
        if taken > 0 and len(sizes) <= 2 and (cut := self.choice_removing((first + before, taken))):
            return cut
        left = labels(sizes) or "nothing"
        raise NoMove(f"the rules do not allow you to leave {left} of a row of {label(size)}")

    def name_in_a_sum(self) -> str:
        return f"the {plural('row', len(self.runs))} of {labels(self.sizes()) or 0}"

    def _name_of(self, run: Run) -> str:
        first, size = run
        if size == 1:
            return f"{self.noun} {label(first)}"
        return f"{self.noun}s {label(first)} to {label(first + size - 1)}"

    def label(self) -> str:
        return shorten(" + ".join(map(label, self.sizes()))) or "none"

    def shape(self) -> Hashable:
        return self.rules, Multiset(tuple(self.sizes()))

    def scene(self, history: History) -> Scene:
        def item(cell: int) -> list[Shape]:
            text = label(cell)
            role: Role = "counter" if self._holds(cell) else "gone"
            width = label_width(text, 34) if len(text) > 3 else 34
            name = f"{self.noun} {text}"
            return [Box(0j, width, 34, text, self.rounding, role=role, cell=cell, name=name)]

        # Of a long row, the last move and the ends of the runs are shown first.
        ends = (
            end + step
            for first, size in self.runs
            for end in (first, first + size)
            for step in (-1, 0)
        )
        wanted = itertools.chain((history.last or ())[:3], ends)
        shown = arrange.some_of(
            self.length, arrange.MAX_ITEMS, 12 + 4 * min(len(self.runs), 10), wanted
        )
        ending = f"No {self.noun} can be removed." if self.runs else f"No {self.noun} is left."
        forms = [Form(("Or pick by number",))] if self.length > arrange.MAX_ITEMS else []
        how, shapes = "Select adjacent counters to remove.", arrange.row(shown, item, "place")
        return Scene(quote(self.rules), shapes, how, ending, forms=forms)

    def touched(self, choice: Cells) -> Cells:
        return self.removed(choice)

    def gone(self) -> list[int]:
        edges = itertools.pairwise([(1, 0), *self.runs, (self.length + 1, 0)])
        return [cell for before, after in edges for cell in range(sum(before), after[0])]

    def arguments(self) -> str:
        gone = ", ".join(map(code, self.gone()))
        return code(self.length) + (f", gone=[{gone}]" if gone else "")

    def recipe(self) -> Recipe:
        row = self.ruleset.row  # type: ignore[attr-defined]
        return functools.partial(row, gone=self.gone()), (self.length,)

    def __repr__(self) -> str:
        return f"{self.rules!r}.row({self.arguments()})"


def _without(runs: tuple[Run, ...], others: tuple[Run, ...]) -> list[Run]:
    """The cells that are in `runs` but not in `others`."""
    steps: Counter[int] = Counter()
    for sign, some in (1, runs), (-1, others):
        for first, size in some:
            steps[first] += sign
            steps[first + size] -= sign
    found, level = [], 0
    for edge, following in itertools.pairwise(sorted(cell for cell in steps if steps[cell])):
        level += steps[edge]
        if level > 0:
            found.append((edge, following - edge))
    return found
