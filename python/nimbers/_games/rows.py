"""An octal game on numbered cells, where a move removes adjacent counters."""

import bisect
import functools
import itertools
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

from nimbers._base.checks import integer
from nimbers._base.iterables import collect
from nimbers._base.text import code, counted, joined, listing, quote
from nimbers._model.part import Part, Piece
from nimbers._model.position import multiset, nim_sum

if TYPE_CHECKING:
    from nimbers._games.octal import Octal

# The first cell and the length of a stretch of counters with no gap.
Run = tuple[int, int]
Cells = tuple[int, ...]


def runs_of(
    cells: SupportsIndex | str, counter: str, gone: Iterable[SupportsIndex]
) -> tuple[int, tuple[Run, ...]]:
    """The number of cells and the runs, from the arguments of `row`."""
    empty = {integer(cell, "a cell", None) for cell in collect(gone, "gone")}
    if isinstance(cells, str):
        if not isinstance(counter, str) or len(counter) != 1:
            error = ValueError if isinstance(counter, str) else TypeError
            raise error(f"counter must be one character, such as 'I', not {quote(counter)}")
        if counter not in cells and len(set(cells)) > 1:
            raise ValueError(f"{quote(cells)} has no {counter!r}; say counter=… for its counters")
        empty.update(cell for cell, mark in enumerate(cells, 1) if mark != counter)
    length = len(cells) if isinstance(cells, str) else integer(cells, "the number of cells")
    if outside := [cell for cell in empty if not 1 <= cell <= length]:
        raise ValueError(f"gone has {quote(outside[0])}, but the cells are 1 to {quote(length)}")
    gaps = itertools.pairwise([0, *sorted(empty), length + 1])
    return length, tuple((left + 1, right - left - 1) for left, right in gaps if right > left + 1)


class Row(Part):
    _noun = "counter"

    def __init__(self, rules: "Octal", length: int, runs: tuple[Run, ...]) -> None:
        self._rules = rules
        self._length = length
        self._runs = runs

    def _value(self) -> int:
        return nim_sum(self._rules._value(size) for _, size in self._runs)

    def _choices(self) -> Iterator[Cells]:
        for run in self._runs:
            yield from self._choices_in(run, None)

    def _choices_to(self, value: int) -> Iterator[Cells]:
        for run in self._runs:
            yield from self._choices_in(run, self._rules._value(run[1]) ^ self.value ^ value)

    def _choices_in(self, run: Run, value: int | None) -> Iterator[Cells]:
        """The choices in one run that leave it this value, or any value."""
        first, size = run
        for taken, left, digit in self._rules._takes(size):
            at_end = digit & (2 if left else 1) and self._fits(value, left)
            inside = self._cuts(left, value) if digit & 4 else ()
            offsets = itertools.chain([0] * bool(at_end), inside, [left] * bool(at_end and left))
            yield from (tuple(range(first + offset, first + offset + taken)) for offset in offsets)

    def _fits(self, value: int | None, *sizes: int) -> bool:
        return value is None or nim_sum(self._rules._values(sizes)) == value

    def _cuts(self, left: int, value: int | None) -> Iterable[int]:
        return range(1, left) if value is None else self._rules._splits(left, value)

    def _run_index(self, cell: int) -> int:
        """Which run has the cell, which must hold a counter."""
        if not 1 <= cell <= self._length:
            known = (
                f"they are numbered 1 to {quote(self._length)}" if self._length else "it is empty"
            )
            raise ValueError(f"{quote(self)} has no {self._noun} {quote(cell)}; {known}")
        if not self._holds(cell):
            raise ValueError(f"{self._noun} {quote(cell)} is already gone")
        return self._last_run_from(cell)

    def _last_run_from(self, cell: int) -> int:
        return bisect.bisect_right(self._runs, cell, key=lambda run: run[0]) - 1

    def _holds(self, cell: int) -> bool:
        index = self._last_run_from(cell)
        return index >= 0 and cell < sum(self._runs[index])

    def _choice_of(self, cells: list[int]) -> Cells:
        if not cells:
            raise ValueError("pick the counters to remove, as in play(2, 3)")
        first, size = self._runs[min(map(self._run_index, cells))]
        if len(set(cells)) < len(cells):
            raise ValueError(f"the pick {listing(cells)} has a counter twice")
        if cells[-1] - cells[0] >= len(cells):
            raise ValueError(f"counters {listing(cells, 'and')} are not adjacent")
        digits, taken = self._rules._digits, counted(len(cells), "counter")
        if len(cells) >= len(digits) or not digits[len(cells)]:
            amounts = listing([amount for amount, digit in enumerate(digits) if digit], "or")
            raise ValueError(
                f"{self._rules!r} cannot remove {taken}; a move takes {amounts or 'none'}"
            )
        pieces = (cells[0] > first) + (cells[-1] < first + size - 1)
        if not digits[len(cells)] >> pieces & 1:
            places = ["as a whole run", "from the end of a longer run", "from inside a run"]
            allowed = [place for bit, place in enumerate(places) if digits[len(cells)] >> bit & 1]
            only = listing(allowed, "or")
            raise ValueError(f"{self._rules!r} cannot remove {taken} {places[pieces]}, only {only}")
        return tuple(cells)

    def _removed(self, choice: Cells) -> Cells:
        return choice

    def _after(self, choice: Cells) -> "Row":
        index, removed = self._run_index(choice[0]), self._removed(choice)
        first, size = self._runs[index]
        pieces = (first, removed[0] - first), (removed[-1] + 1, first + size - removed[-1] - 1)
        runs = (*self._runs[:index], *(run for run in pieces if run[1]), *self._runs[index + 1 :])
        after = object.__new__(type(self))
        Row.__init__(after, self._rules, self._length, runs)
        return after

    def _describe(self, choice: Cells) -> str:
        return f"remove counter{'s' * (len(choice) > 1)} {listing(list(map(quote, choice)), 'and')}"

    def _size(self) -> int:
        return sum(size for _, size in self._runs)

    def _stalling_choice(self) -> Cells:
        longest_first = sorted(self._runs, key=lambda run: -run[1])
        return next(choice for run in longest_first for choice in self._choices_in(run, None))

    def _gone(self) -> list[int]:
        edges = itertools.pairwise([(1, 0), *self._runs, (self._length + 1, 0)])
        return [cell for before, after in edges for cell in range(sum(before), after[0])]

    def _arguments(self) -> str:
        gone = ", ".join(map(code, self._gone()))
        return code(self._length) + (f", gone=[{gone}]" if gone else "")

    def _label(self) -> str:
        return joined((quote(size) for _, size in self._runs), " + ") or "none"

    def _shape(self) -> Hashable:
        return self._rules, multiset(size for _, size in self._runs)

    def _pieces(self) -> list[Piece]:
        def name(first: int, size: int) -> str:
            if size == 1:
                return f"{self._noun} {quote(first)}"
            return f"{self._noun}s {quote(first)} to {quote(first + size - 1)}"

        return [Piece(name(*run), self._rules._value(run[1])) for run in self._runs]

    def _piece_of(self, choice: Cells) -> int:
        return self._run_index(choice[0])

    def _key(self) -> Hashable:
        return self._rules, self._length, self._runs

    def __repr__(self) -> str:
        return f"{self._rules!r}.row({self._arguments()})"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(self._rules.row, gone=self._gone()), (self._length,)
