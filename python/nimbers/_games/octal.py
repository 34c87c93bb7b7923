"""Octal games."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex

from nimbers import _core
from nimbers._base.text import quote, quote_with_type
from nimbers._games.rows import Row, runs_of
from nimbers._games.tabled import Tabled
from nimbers._model.heaps import Option


class Octal(Tabled):
    """An octal game, such as `Octal("0.137")`.

    Digit k after the point says what taking k counters may leave of a heap: add 1 for nothing,
    2 for one heap, and 4 for two heaps. A 4 before the point allows a split that takes nothing.
    """

    __module__ = "nimbers"

    def __init__(self, code: str) -> None:
        self._digits = _parse(code)
        self._name = ""
        super().__init__(_core.Rules.octal(self._digits))

    @property
    def code(self) -> str:
        """The code in its standard form."""
        return f"{self._digits[0]}.{''.join(map(str, self._digits[1:])) or 0}"

    def row(
        self, cells: SupportsIndex | str, counter: str = "I", *, gone: Iterable[SupportsIndex] = ()
    ) -> Row:
        """The game on a row of numbered cells, where a move removes adjacent counters.

        `cells` is their number, or a string in which `counter` marks the full ones.
        The cells in `gone` are empty.
        """
        if self._digits[0]:
            raise ValueError(
                f"{self!r} can split a heap without taking a counter, which a row cannot show; "
                f"play it on heaps, as in {self!r}(5)"
            )
        return Row(self, *runs_of(cells, counter, gone))

    def _takes(self, heap: int) -> Iterator[tuple[int, int, int]]:
        """Each amount that the heap allows, what it leaves, and its digit."""
        for taken, digit in enumerate(self._digits[: heap + 1]):
            yield taken, heap - taken, digit

    def _options(self, heap: int) -> Iterator[Option]:
        for _, left, digit in self._takes(heap):
            if digit & (2 if left else 1):
                yield (left,) if left else ()
            if digit & 4:
                yield from ((a, left - a) for a in range(1, left // 2 + 1))

    def _options_with_value(self, heap: int, value: int) -> Iterator[Option]:
        for _, left, digit in self._takes(heap):
            if digit & (2 if left else 1) and self._value(left) == value:
                yield (left,) if left else ()
            if digit & 4:
                yield from self._splits_up_to(left // 2, left, value)

    def _allows(self, heap: int, left: Option) -> bool:
        taken = heap - sum(left)
        return 0 <= taken < len(self._digits) and bool(self._digits[taken] >> len(left) & 1)

    def __eq__(self, other: object) -> bool:
        return self._digits == other._digits if isinstance(other, Octal) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._digits)

    def __repr__(self) -> str:
        return self._name or f"Octal({self.code!r})"

    def __reduce__(self) -> str | tuple[Any, ...]:
        return self._name or (Octal, (self.code,))


def _parse(code: str) -> tuple[int, ...]:
    if not isinstance(code, str):
        example = repr(str(code)) if isinstance(code, float) else "'0.137'"
        found = quote_with_type(code)
        raise TypeError(f"an octal code must be a string, not {found}; write Octal({example})")
    first, _, rest = code.strip().replace("·", ".").partition(".")
    if not first + rest:
        raise ValueError(f"the code {quote(code)} is empty; write one such as '0.137'")
    if stranger := re.search("[^0-7]", first + rest):
        raise ValueError(
            f"the code {quote(code)} has {stranger[0]!r}; "
            "an octal code has one point and the digits 0 to 7, as in '0.137'"
        )
    if first not in ("", "0", "4"):
        raise ValueError(
            f"the code {quote(code)} has {quote(first)} before the point; that first digit "
            "must be 0, as in '0.137', or 4, which allows a split that takes nothing"
        )
    return tuple(map(int, (first or "0") + rest.rstrip("0")))
