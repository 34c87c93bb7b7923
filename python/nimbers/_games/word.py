"""The word game as a position."""

import itertools
from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from nimbers import _core
from nimbers._base.checks import letters
from nimbers._base.iterables import collect_plain
from nimbers._base.task import Task
from nimbers._base.text import counted, joined, quote
from nimbers._model.part import Part, Piece

Choice = tuple[int]


class Word(Part):
    """A string of the letters a-z, or any sequence of items that can be ordered.

    A move deletes one. The game is over when what is left is strictly increasing.
    """

    __module__ = "nimbers"

    def __init__(self, items: str | Iterable[Any]) -> None:
        self._items = letters(items) if isinstance(items, str) else _as_tuple(items)
        self._ranks = _ranks(self._items)
        self._won: bool | None = None
        # A cap, and the value after each deletion, or the cap if that is less.
        self._sweep: tuple[int, list[int]] = (0, [])

    def _task(self) -> Task:
        return Task(f"a word of {counted(len(self._ranks), 'letter')}", "blocks")

    def _option_values(self, cap: int) -> list[int]:
        """The value after each deletion: exact below `cap`, and else `cap` or more."""
        sweep = self._sweep
        if sweep[0] < cap and (not sweep[1] or sweep[0] in sweep[1]):
            with self._task() as task:
                sweep = self._sweep = cap, _core.word_options(self._ranks, cap, task)
        return sweep[1]

    def _value(self) -> int:
        if not self._wins_alone():
            return 0
        # Each value costs a plane of the sweep, and most words need few.
        cap = 1
        while True:
            cap += 1 + cap // 2
            options = set(self._option_values(cap))
            mex = min(set(range(len(options) + 1)) - options)
            if mex <= cap:
                return mex

    def _outcome_is_cheaper(self) -> bool:
        return len(self._ranks) > 15

    def _wins_alone(self) -> bool:
        if self._won is None:
            with self._task() as task:
                self._won = _core.word_wins(self._ranks, task)
        return self._won

    def _has_move(self) -> bool:
        return any(a >= b for a, b in itertools.pairwise(self._ranks))

    def _choices(self) -> Iterator[Choice]:
        return ((place + 1,) for place in range(len(self._ranks) if self._has_move() else 0))

    def _choices_to(self, value: int) -> Iterator[Choice]:
        # No value exceeds the number of moves.
        if self._has_move() and value < len(self._ranks):
            options = self._option_values(value + 1)
            yield from ((place,) for place, found in enumerate(options, 1) if found == value)

    def _winning_choice(self) -> Choice:
        index = _core.word_shortcut_move(self._ranks)
        return next(self._choices_to(0)) if index is None else (index + 1,)

    def _stalling_choice(self) -> Choice:
        return ((_core.word_stalling_move(self._ranks) or 0) + 1,)

    def _choice_of(self, cells: list[int]) -> Choice:
        if not self._has_move():
            raise ValueError(f"{quote(self)} is increasing, so the game is over")
        if len(cells) != 1:
            raise ValueError(f"pick one letter by its place, as in play(1), not {len(cells)}")
        if not 1 <= cells[0] <= len(self._ranks):
            places = f"its places are 1 to {len(self._ranks)}"
            raise ValueError(f"{quote(self)} has no letter {quote(cells[0])}; {places}")
        return (cells[0],)

    def _after(self, choice: Choice) -> "Word":
        items: Any = self._items
        return Word(items[: choice[0] - 1] + items[choice[0] :])

    def _describe(self, choice: Choice) -> str:
        return f"delete {quote(self._items[choice[0] - 1])} at place {choice[0]}"

    def _size(self) -> int:
        return len(self._ranks)

    def _label(self) -> str:
        if isinstance(self._items, str):
            return quote(self._items).strip("'") or "none"
        return joined(map(quote, self._items), " ", 12) or "none"

    def _shape(self) -> Hashable:
        return self

    def _pieces(self) -> list[Piece]:
        return [Piece(f"the word {self._label()}", self.value)]

    def _piece_of(self, choice: Choice) -> int:
        return 0

    def _key(self) -> Hashable:
        return self._items

    def __hash__(self) -> int:
        # Items need an order, but no hash.
        return hash(self._ranks)

    def __repr__(self) -> str:
        return f"Word({self._items if isinstance(self._items, str) else list(self._items)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Word, (self._items,)


def _as_tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    if isinstance(items, set | frozenset | dict):
        raise TypeError(f"a word must be a string or a sequence, not {quote(items)}")
    return tuple(collect_plain(items, "a word"))


def _ranks(items: str | tuple[Any, ...]) -> tuple[int, ...]:
    """How many different items are smaller than each."""
    ranks = [0] * len(items)
    try:
        order = sorted(range(len(items)), key=items.__getitem__)
        # Each item also meets itself, as NaN is not even equal to that.
        for before, place in zip(order[:1] + order, order, strict=False):
            a, b = items[before], items[place]
            if not (a < b or a == b):
                raise ValueError(
                    f"the items of a word must have an order, but {quote(a)} at place "
                    f"{before + 1} is neither less than, equal to nor more than {quote(b)}"
                )
            ranks[place] = ranks[before] + bool(a < b)
    except TypeError as error:
        raise TypeError(f"the items of {quote(items)} cannot be ordered: {error}") from None
    return tuple(ranks)
