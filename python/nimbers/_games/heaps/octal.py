"""Octal games."""

from collections.abc import Hashable, Iterable, Iterator
from typing import SupportsIndex

from nimbers import _core
from nimbers._api.position import Position
from nimbers._api.ruleset import Ruleset, rules_of
from nimbers._base.pickling import Recipe, by_name
from nimbers._base.text import quote
from nimbers._games.heaps.codes import notation
from nimbers._games.heaps.codes.all_but import AllButRules
from nimbers._games.heaps.codes.notation import Code
from nimbers._games.heaps.codes.rules import CodeRules
from nimbers._games.heaps.finite import FiniteRules
from nimbers._games.heaps.rows import RowPart, runs_of
from nimbers._games.heaps.take_and_break import (
    NONE,
    ONE,
    THREE,
    TWO,
    TakeAndBreak,
    TakeAndBreakPart,
)

# A move in a row lists its cells, and with a repeating code it may take nearly all of them.
_LONGEST_REPEATING_ROW = 10**6


class Octal(Ruleset):
    """A game on heaps whose rules are given by an octal code.

    Digit k after the point says what taking k counters may leave of a heap. Add 1 if it may leave
    nothing, 2 if it may leave one heap, and 4 if it may leave two heaps. A 4 before the point
    allows a split that takes nothing.

    Args:
        code: The code, as a string. Its point may be `.`, `·`, `⋅` or `•`. Digits in square or
            round brackets repeat for ever, as in `"0.1[7]"`, and so do overlined or dotted ones.
            `"0.1777..."` means the same, if its last digits go round twice in just one way.

    >>> import nimbers as nb
    >>> rules = nb.Octal("0.07")  # take two counters, and perhaps split what is left
    >>> rules.table(8).tolist()
    [0, 0, 1, 1, 2, 0, 3, 1, 1]
    >>> rules(6).best_move().result.heaps
    (2, 2)
    """

    def __init__(self, code: str) -> None:
        self._code = notation.octal(code)
        # Its name in the package, if it has one.
        self._name = ""
        super().__init__(rules_for(self._code, f"Octal({self.code!r})"), TakeAndBreakPart)

    @property
    def code(self) -> str:
        """The game's code in its standard form, as a string.

        >>> import nimbers as nb
        >>> nb.KAYLES.code, nb.Octal("0.1777...").code
        ('0.77', '0.1[7]')
        """
        return str(self._code)

    def row(
        self,
        cells: SupportsIndex | str,
        counter: str | None = None,
        *,
        gone: Iterable[SupportsIndex] = (),
    ) -> Position:
        """The game on a row of cells, where a move removes counters that stand side by side.

        Each unbroken run of counters is a heap. The cells are numbered from 1, and keep their
        numbers during play.

        Args:
            cells: The number of cells, or a string with one character for each cell.
            counter: The character that marks a full cell in that string. The default is `"I"`. A
                string with no `I` needs this argument, unless it repeats one of `Xx0.-_` or a
                space, and so is an empty row.
            gone: The numbers of cells that are empty.

        Returns:
            A `Position`. Its `play` takes the numbers of the counters to remove.

        Raises:
            ValueError: If the code starts with 4, since a row cannot split without losing a
                counter. Also if the code repeats and the row has over a million cells.

        >>> import nimbers as nb
        >>> pins = nb.KAYLES.row("IXIII")
        >>> pins == nb.KAYLES.row(5, gone=[2])
        True
        >>> pins.best_move().cells
        (3, 4)
        """
        if self._code.prefix[0]:
            raise ValueError(
                f"{self!r} can split a heap without taking a counter, which a row cannot show; "
                f"play it on heaps, as in {self!r}(5)"
            )
        length, runs = runs_of(cells, counter, gone)
        if self._code.cycle and length > _LONGEST_REPEATING_ROW:
            raise ValueError(
                f"a row of {self!r} may have {_LONGEST_REPEATING_ROW:,} cells, since a move lists "
                f"all that it removes; play it on heaps, as in {self!r}({quote(length)})"
            )
        return Position(RowPart(self, length, runs))

    def __reduce__(self) -> Recipe:
        return by_name(self._name) if self._name else (Octal, (self.code,))


def rules_for(code: Code, name: str) -> TakeAndBreak:
    """The quickest rules that serve this code."""
    if not code.cycle and not code.has(THREE):
        return OctalRules(code.prefix, name)
    if code.cycle == (NONE | ONE,) and code.prefix[0] == 0 and set(code.prefix) <= {0, NONE | ONE}:
        excluded = (taken for taken, digit in enumerate(code.prefix) if taken and not digit)
        return AllButRules(tuple(excluded), name, key=code)
    return CodeRules(code, name)


class OctalRules(FiniteRules):
    def __init__(self, digits: tuple[int, ...], name: str) -> None:
        self.digits, self.name = digits, name
        self.reach = len(digits) - 1
        self.may_split = any(digit & TWO for digit in digits)
        super().__init__(_core.Rules.code(bytes(digits), b""))

    def digit(self, taken: int) -> int:
        return self.digits[taken] if 0 <= taken <= self.reach else 0

    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        return enumerate(self.digits[: heap + 1])

    def key(self) -> Hashable:
        return self.digits

    def __repr__(self) -> str:
        return self.name


# Each named game has a class of its own, because `help()` and IPython show the class's docstring.
class DawsonsChess(Octal):
    """Dawson's Chess, the game of Udin and Ucok, played on heaps. Its octal code is 0.137.

    Think of a heap as a row of stones. A move picks a stone, and removes it with its neighbours. So
    it takes one stone that is a whole heap, or two from an end, or three from anywhere, which may
    split the heap in two. Whoever cannot move loses. To pick stones by number, use `Stones`.

    >>> import nimbers as nb
    >>> nb.DAWSONS_CHESS.table(10).tolist()
    [0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3]
    >>> nb.DAWSONS_CHESS(7).best_move().result
    DAWSONS_CHESS(4)
    """


class DawsonsKayles(Octal):
    """Dawson's Kayles, in which a move knocks down exactly two pins. Its octal code is 0.07.

    Think of a heap as a row of pins. The two pins must stand side by side, and the gap that they
    leave may split the row in two. Whoever cannot move loses.

    >>> import nimbers as nb
    >>> nb.DAWSONS_KAYLES.table(10).tolist()
    [0, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3]
    >>> nb.DAWSONS_KAYLES(6).best_move().result
    DAWSONS_KAYLES(2, 2)
    """


class Kayles(Octal):
    """Kayles, in which a move knocks down one pin or two. Its octal code is 0.77.

    Think of a heap as a row of pins. A move takes any one pin, or two that stand side by side, and
    the gap may split the row in two. Whoever cannot move loses. To pick pins by number, use `row`.

    >>> import nimbers as nb
    >>> nb.KAYLES.table(10).tolist()
    [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2]
    >>> nb.KAYLES(5).best_move().result
    KAYLES(2, 2)
    """


class Officers(Octal):
    """Officers, in which a move takes one counter and may split the rest. Its octal code is 0.6.

    The move must leave one heap or two, so a heap of one counter has no move. Whoever cannot move
    loses. No period of its values is known.

    >>> import nimbers as nb
    >>> nb.OFFICERS.table(10).tolist()
    [0, 0, 1, 2, 0, 1, 2, 3, 1, 2, 3]
    >>> nb.OFFICERS(3).best_move().result
    OFFICERS(1, 1)
    """


def _named(name: str, ruleset: Octal) -> Octal:
    ruleset._name = rules_of(ruleset).name = name
    return ruleset


DAWSONS_CHESS = _named("DAWSONS_CHESS", DawsonsChess("0.137"))
DAWSONS_KAYLES = _named("DAWSONS_KAYLES", DawsonsKayles("0.07"))
KAYLES = _named("KAYLES", Kayles("0.77"))
OFFICERS = _named("OFFICERS", Officers("0.6"))
