"""Octal games."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import SupportsIndex

from nimbers import _core
from nimbers._base.pickling import Recipe, by_name
from nimbers._base.text import quote, quote_with_type
from nimbers._games.rows import RowPart, runs_of
from nimbers._games.tabled import Tabled
from nimbers._games.taking import NONE, ONE, TWO
from nimbers._model.position import Position
from nimbers._model.ruleset import Ruleset


class Octal(Ruleset):
    """An octal game, such as `Octal("0.137")`.

    Digit k after the point says what taking k counters may leave of a heap: add 1 for nothing,
    2 for one heap, and 4 for two heaps. A 4 before the point allows a split that takes nothing.
    """

    def __init__(self, code: str) -> None:
        self._octal = OctalRules(_parse(code))
        super().__init__(self._octal)

    @property
    def code(self) -> str:
        """The code in its standard form."""
        return self._octal.code

    def row(
        self, cells: SupportsIndex | str, counter: str = "I", *, gone: Iterable[SupportsIndex] = ()
    ) -> Position:
        """The game on a row of numbered cells, where a move removes adjacent counters.

        `cells` is their number, or a string in which `counter` marks the full ones.
        The cells in `gone` are empty.
        """
        if self._octal.digits[0]:
            raise ValueError(
                f"{self!r} can split a heap without taking a counter, which a row cannot show; "
                f"play it on heaps, as in {self!r}(5)"
            )
        return Position(RowPart(self, *runs_of(cells, counter, gone)))

    def __reduce__(self) -> Recipe:
        return by_name(self._octal.name) if self._octal.name else (Octal, (self.code,))


class OctalRules(Tabled):
    def __init__(self, digits: tuple[int, ...]) -> None:
        self.digits = digits
        self.code = f"{digits[0]}.{''.join(map(str, digits[1:])) or 0}"
        self.may_split = any(digit & TWO for digit in digits)
        # Its name in the package, if it has one.
        self.name = ""
        amounts = (
            [taken for taken, digit in enumerate(digits) if digit & bit] for bit in (NONE, ONE, TWO)
        )
        super().__init__(_core.Rules.octal(*amounts))

    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        return enumerate(self.digits[: heap + 1])

    def key(self) -> Hashable:
        return self.digits

    def __repr__(self) -> str:
        return self.name or f"Octal({self.code!r})"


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


def _named(name: str, code: str) -> Octal:
    ruleset = Octal(code)
    ruleset._octal.name = name
    return ruleset


DAWSONS_CHESS = _named("DAWSONS_CHESS", "0.137")
DAWSONS_KAYLES = _named("DAWSONS_KAYLES", "0.07")
KAYLES = _named("KAYLES", "0.77")
OFFICERS = _named("OFFICERS", "0.6")
