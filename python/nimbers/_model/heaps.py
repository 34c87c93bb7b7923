"""The position that a ruleset makes: heaps, or a user's states."""

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING, Any

from nimbers._base.text import code, joined, quote
from nimbers._model.part import Part, Piece
from nimbers._model.position import multiset, nim_sum

if TYPE_CHECKING:
    from nimbers._model.ruleset import Ruleset

# The heaps that a move leaves in place of one.
Option = tuple[Any, ...]
# The index of a heap, and one of its options.
Choice = tuple[int, Option]


class Heaps(Part):
    def __init__(self, rules: "Ruleset", heaps: tuple[Any, ...]) -> None:
        self._rules = rules
        self._heaps = heaps

    @property
    def heaps(self) -> tuple[Any, ...]:
        """The sizes of the heaps that are not empty, or the user's states."""
        return self._heaps

    def _value(self) -> int:
        return nim_sum(self._rules._values(self._heaps))

    def _choices(self) -> Iterator[Choice]:
        for index, heap in enumerate(self._heaps):
            yield from ((index, left) for left in self._rules._options(heap))

    def _choices_to(self, value: int) -> Iterator[Choice]:
        change, values = self.value ^ value, self._rules._values(self._heaps)
        for index, heap in enumerate(self._heaps):
            options = self._rules._options_with_value(heap, values[index] ^ change)
            yield from ((index, left) for left in options)

    def _choice_of(self, cells: list[int]) -> Choice:
        raise ValueError(f"{quote(self)} has no cells to pick; pass play() one of its moves()")

    def _after(self, choice: Choice) -> "Heaps":
        index, left = choice
        return Heaps(self._rules, self._heaps[:index] + left + self._heaps[index + 1 :])

    def _cells(self, choice: Choice) -> tuple[int, ...]:
        return ()

    def _describe(self, choice: Choice) -> str:
        return self._rules._describe(self._heaps[choice[0]], choice[1])

    def _size(self) -> int:
        return sum(map(self._rules._size, self._heaps))

    def _stalling_choice(self) -> Choice:
        sizes = list(map(self._rules._size, self._heaps))
        largest_first = sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True)
        options = ((i, self._rules._stalling_option(self._heaps[i])) for i in largest_first)
        return next((index, left) for index, left in options if left is not None)

    def _label(self) -> str:
        return joined(map(quote, self._heaps), " + ") or "none"

    def _shape(self) -> Hashable:
        return self._rules, multiset(self._heaps)

    def _pieces(self) -> list[Piece]:
        names = map(self._rules._name_of, self._heaps)
        return list(map(Piece, names, self._rules._values(self._heaps)))

    def _piece_of(self, choice: Choice) -> int:
        return choice[0]

    def _key(self) -> Hashable:
        return self._rules, self._heaps

    def __repr__(self) -> str:
        return f"{self._rules!r}({', '.join(map(code, self._heaps))})"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._rules, self._heaps
