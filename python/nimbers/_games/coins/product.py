"""The product of two coin games, on a grid. A choice is the rows and the columns that it turns."""

import functools
import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from nimbers._analysis.explain import verdict
from nimbers._base import nim_field
from nimbers._base.checks import integer
from nimbers._base.runtime.task import Task
from nimbers._base.states import StateGraph
from nimbers._base.text import counted, labels, quote, quote_with_type
from nimbers._games.coins.layout import Layout
from nimbers._games.coins.pictures import grid_scene
from nimbers._games.coins.row import allowed, named
from nimbers._games.coins.rules import CoinRules, Places, TurningRules, distinct
from nimbers._model.blocks import Block, xor_table
from nimbers._model.clues import Clue, Ends, NoMove
from nimbers._model.part import Choice
from nimbers._model.picture import History, picture_of
from nimbers._model.rules import Shape
from nimbers._model.sum import Sum
from nimbers._pictures.shapes import Scene

Pair = tuple[int, int]
Tartan = tuple[Places, Places]
# A larger grid is not spelt out in H and T.
_MAX_SPELT = 20


def pair(given: Any) -> Pair:
    if not isinstance(given, (tuple, list, np.ndarray)) or len(given) != 2:
        raise TypeError(
            "a coin on a grid is a pair (row, column), and each is an argument of its own, as in "
            f"((1, 3), (4, 4)); not {quote_with_type(given)}"
        )
    return integer(given[0], "the row of a coin", 1), integer(given[1], "the column of a coin", 1)


class ProductRules(TurningRules):
    def __init__(self, down: CoinRules, across: CoinRules) -> None:
        self.down, self.across = down, across
        self._stores: tuple[StateGraph, ...] = ()

    @property
    def graph(self) -> StateGraph:
        factors = self.down.graph, self.across.graph
        if factors != self._stores[1:]:
            self._stores = StateGraph(self.layouts_after, quote(self)), *factors
        return self._stores[0]

    def key(self) -> Hashable:
        return self.down, self.across

    def heaps(self, given: tuple[Any, ...]) -> tuple[Pair, ...]:
        return distinct(list(map(pair, given)))

    def tartans(self, head: Pair) -> Iterator[Tartan]:
        if self.across.has_move(head[1]):
            for rows in self.down.turned_with(head[0]):
                yield from ((rows, columns) for columns in self.across.turned_with(head[1]))

    def turned_with(self, head: Pair) -> Iterator[tuple[Pair, ...]]:
        return (tuple(itertools.product(*tartan)) for tartan in self.tartans(head))

    def factors(self, heads: Sequence[Pair]) -> list[Pair]:
        """For each head, the values of its row and of its column."""
        down = self.down.values([row for row, _ in heads])
        return list(zip(down, self.across.values([column for _, column in heads]), strict=True))

    def values(self, heaps: Sequence[Pair]) -> list[int]:
        return list(itertools.starmap(nim_field.product, self.factors(heaps)))

    def table(self, count: int, task: Task) -> NDArray[np.int32]:
        limit = quote(count - 1)
        raise TypeError(f"{self!r} is played on a grid, so give two limits: ({limit}, {limit})")

    def period_for(self, count: int) -> NoReturn:
        raise self._has_no_heaps()

    def lone(self, entry: int | Shape) -> tuple[Shape, ...]:
        if not isinstance(entry, tuple):
            raise self._has_no_heaps()
        # Row 0 and column 0 of a table stand for no head.
        return (entry,) if all(entry) else ()

    def _has_no_heaps(self) -> TypeError:
        return TypeError(
            f"{self!r} is played on a grid, so its heads are pairs and not whole numbers. "
            "Give two limits, as in table((7, 7)) or lost((7, 7))"
        )

    def check_box(self, shape: Shape) -> None:
        if len(shape) != 2:
            raise TypeError(f"{self!r} is played on a grid, so give two limits, not {len(shape)}")

    def box_table(self, shape: Shape, task: Task) -> NDArray[np.int32]:
        rows, columns = shape
        task.afford(8 * rows * columns)
        down, across = self.down.table(rows, task), self.across.table(columns, task)
        values, places = np.unique(across, return_inverse=True)
        table = np.zeros((rows, columns), np.int32)
        # The product is linear, so each bit of a row's value adds one line of products.
        for bit in range(int(down.max()).bit_length()):
            line = np.array([nim_field.product(1 << bit, v) for v in values.tolist()], np.int32)
            table[down >> bit & 1 == 1] ^= line[places]
        return table

    def __repr__(self) -> str:
        return f"({self.down!r} * {self.across!r})"


class CoinGrid(Layout):
    rules: ProductRules

    def choices(self) -> Iterator[Tartan]:
        return (tartan for head in self.heads for tartan in self.rules.tartans(head))

    def choices_to(self, value: int) -> Iterator[Tartan]:
        """A move changes the value by the nim product of what its two sides change in a row."""
        wanted, down, across = self.value ^ value, self.rules.down, self.rules.across

        @functools.cache
        def partners(row: int) -> dict[int, int]:
            """For each change across that can be completed, the change down that does it."""
            changes = down.changes(row)
            return {nim_field.product(wanted, nim_field.inverse(u)): u for u in changes}

        changes_across = functools.cache(across.changes)

        for row, column in self.heads_to_try(wanted) if wanted else ():
            for v in sorted(partners(row).keys() & changes_across(column)):
                u = partners(row)[v]
                yield from itertools.product(
                    down.moves_changing(row, u), across.moves_changing(column, v)
                )

    def describe(self, choice: Tartan) -> str:
        noun = "coin" if len(choice[0]) == len(choice[1]) == 1 else "coins"
        return f"turn the {noun} in {named('row', choice[0])}, {named('column', choice[1])}"

    def cells(self, choice: Tartan) -> tuple[Pair, ...]:
        return tuple(itertools.product(*choice))

    def checked_coin(self, given: Any) -> Pair:
        return pair(given)

    def choice_turning(self, coins: list[Pair]) -> Tartan:
        rows, columns = _sides(coins)
        if len(coins) < len(rows) * len(columns):
            given = set(coins)
            missing = next(coin for coin in itertools.product(rows, columns) if coin not in given)
            raise NoMove(
                f"a move turns every coin where its rows and columns cross, so also {missing}"
            )
        return allowed(self.rules.down, "row", rows), allowed(self.rules.across, "column", columns)

    def read(self, clue: Clue) -> Iterable[Choice] | None:
        return [] if isinstance(clue, Ends) and not self._may_end_at_once() else super().read(clue)

    def _may_end_at_once(self) -> bool:
        """One move must turn every head that has a move."""
        down, across = self.rules.down, self.rules.across
        live = [head for head in self.heads if down.has_move(head[0]) and across.has_move(head[1])]
        return bool(live) and all(
            any(map(set(side).issubset, rules.turned_with(side[-1])))
            for rules, side in zip((down, across), _sides(live), strict=True)
        )

    def label(self) -> str:
        if len(self.heads) > _MAX_SPELT:
            return f"{counted(len(self.heads), 'head')}: {labels(self.heads)}"
        return labels(self.heads) or "all tails"

    def scene(self, history: History) -> Scene:
        turned = self.cells(history.last) if history.last else ()
        return grid_scene(repr(self.rules)[1:-1], self.heads, self.extent, turned)

    def explanation(self, game: Sum) -> list[Block]:
        working = zip(self.lone_heads(), self.rules.factors(self.heads), strict=True)
        blocks: list[Block] = [
            picture_of(self, self._spelt()),
            "By the Tartan theorem, a lone head has the nim product (⊗) of two values: that of\n"
            f"its row in {self.rules.down!r}, and that of its column in {self.rules.across!r}.\n"
            "The value of the grid is the XOR of the values of its heads.",
            xor_table(
                [(f"{name}: {a} ⊗ {b}", value) for (name, value), (a, b) in working],
                self.marked_heads(),
            ),
        ]
        if self.value:
            rows, columns = next(self.choices_to(0))
            a = functools.reduce(int.__xor__, self.rules.down.values(rows))
            b = functools.reduce(int.__xor__, self.rules.across.values(columns))
            blocks.append(
                f"The XOR of the values is {a} for {named('row', rows)}, and {b} for "
                f"{named('column', columns)}.\n"
                f"So turning the coins where they cross changes the value by {a} ⊗ {b} = "
                f"{self.value}."
            )
        return [*blocks, verdict(game)]

    def _spelt(self) -> str:
        if max(self.extent) > _MAX_SPELT:
            return quote(self)
        rows, columns = (range(1, count + 1) for count in self.extent)
        return "\n".join(" ".join("TH"[(x, y) in self.heads] for y in columns) for x in rows)


def _sides(coins: list[Pair]) -> Tartan:
    return tuple(sorted({row for row, _ in coins})), tuple(sorted({column for _, column in coins}))
