"""The pattern of a table, or the news that none was found."""

import dataclasses
import functools
import zlib
from typing import TYPE_CHECKING, Annotated, Any, Literal, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from nimbers._base.cached import cached
from nimbers._base.checks import integer
from nimbers._base.text import counted, listing, quote
from nimbers._model.who_wins import pattern_before, who_wins
from nimbers._pictures import folded_table
from nimbers._pictures.canvas import Canvas
from nimbers._pictures.pictured import Pictured

# A private attribute is an argument of the constructor but no field, so that `asdict` and pandas
# leave it out. It needs a default, or `dataclasses.replace` would not carry it over.
if TYPE_CHECKING:
    _T = TypeVar("_T")
    _Private = Annotated[_T, "private"]
else:
    _Private = dataclasses.InitVar
_NO_VALUES = np.empty(0, np.int32)


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Period(Pictured):
    """The pattern in which a game's values repeat, whether proven or guessed.

    A ruleset's `period` and `guess_period` return this. It prints who wins in words, and in a
    notebook it draws the values in rows of one period.

    Attributes:
        length: The values repeat every `length` heaps.
        preperiod: The heap from which they repeat.
        saltus: What each round adds to the values. It is 0 for a plain period, and 1 for Nim.
        proven: Whether a theorem says that the pattern goes on for ever. If not, it is a guess.
        start: The first heap that it covers. That is 0, unless a guess's data starts elsewhere.

    >>> import nimbers as nb
    >>> period = nb.KAYLES.period()
    >>> period.length, period.preperiod, period.saltus, period.proven, period.start
    (12, 71, 0, True, 0)
    """

    length: int
    preperiod: int
    saltus: int
    proven: bool
    # The values from `start` to the end of the first round, and how many the proof or guess read.
    _values: _Private[NDArray[Any]] = _NO_VALUES
    _evidence: _Private[int] = 0
    start: int = 0
    # How a guess has fared, and on a line of its own, how its data was read.
    _record: _Private[str] = ""

    def __post_init__(self, *private: Any) -> None:
        vars(self).update(zip(("_values", "_evidence", "_record"), private, strict=True))

    def value(self, n: SupportsIndex) -> Any:
        """The value of a heap of any size, by this pattern. Of a guess, it is a guess too.

        Args:
            n: The size of the heap, which must be at least `start`.

        >>> import nimbers as nb
        >>> nb.DAWSONS_CHESS.period().value(10**30 + 1)
        3
        """
        return value_at(self, integer(n, "n", self.start))

    @cached
    def exceptions(self) -> tuple[int, ...]:
        """The heaps before `preperiod` whose values differ from the pattern, as a tuple.

        >>> import nimbers as nb
        >>> nb.DAWSONS_CHESS.period().exceptions
        (0, 14, 16, 17, 31, 34, 51)
        """
        return tuple(place + self.start for place in self._exceptions.tolist())

    @cached
    def _exceptions(self) -> NDArray[np.intp]:
        """Their places in `_values`."""
        expected = pattern_before(self._values, self.length, self.saltus)
        return np.flatnonzero(self._values[: _lead(self)] != expected)

    def __str__(self) -> str:
        heaps = self.exceptions if self.start else self._exceptions
        exceptions = f"exceptions at {listing(heaps)}" if len(heaps) else "no exceptions"
        return f"{headline(self)}, with {exceptions}.\n{conclusion(self)}\n{self._record}".rstrip()

    def _repr_svg_(self) -> str:
        canvas = Canvas()
        canvas.paragraph(headline(self), "ink" if self.proven else "amber", bold=True)
        folded_table.fold(canvas, as_sequence(self), conclusion(self))
        for line in self._record.splitlines():
            canvas.paragraph(line, "soft", gap=4)
        return canvas.svg(str(self))

    def __repr__(self) -> str:
        return f"<{headline(self)}, with {counted(len(self._exceptions), 'exception')}>"

    def _numbers(self) -> tuple[int, int, int, bool]:
        return self.length, self.preperiod, self.saltus, self.proven

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Period):
            return NotImplemented
        alike = self._numbers() == other._numbers() and self.start == other.start
        return alike and np.array_equal(self._values, other._values)

    def __hash__(self) -> int:
        return hash(self._numbers())

    def __getstate__(self) -> tuple[Any, ...]:
        # Plain types only, so that a pickle does not depend on the version of NumPy.
        rest = self._evidence, self.start, self._record
        if self._values.dtype == np.int32:
            packed = zlib.compress(self._values.astype("<i4").tobytes(), 1)
            return *self._numbers(), packed, *rest
        return *self._numbers(), self._values.tolist(), *rest

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        length, preperiod, saltus, proven, stored, *rest = state
        if isinstance(stored, bytes):
            values = np.frombuffer(zlib.decompress(stored), "<i4").astype(np.int32)
        else:
            values = np.fromiter(stored, object)
        # The state of release 0.1.0 ends with the evidence. Later arguments have their defaults.
        Period.__init__(self, length, preperiod, saltus, proven, values, *rest)


def value_at(period: Period, n: int) -> Any:
    """`period.value`, for an `n` that is checked already."""
    if n < period.preperiod:
        return period._values.item(n - period.start)
    rounds, step = divmod(n - period.preperiod, period.length)
    value = period._values.item(_lead(period) + step)
    return value + rounds * period.saltus if period.saltus else value


def first_values(period: Period) -> NDArray[Any]:
    """The values from `start` to the end of the first round."""
    return period._values


def evidence(period: Period) -> int:
    """How many heaps the proof, or the guess, read."""
    return period._evidence


def _lead(period: Period) -> int:
    """How many values stand before the first round."""
    return period.preperiod - period.start


@functools.singledispatch
def is_lost_value(value: object) -> bool:
    """Whether a heap with this value is lost. The classes of a quotient add their own test."""
    # False may mean won or lost.
    return value is not False and bool(value == 0)


def as_sequence(period: Period) -> folded_table.Sequence:
    """What the picture needs to know."""
    first = period._values.item(0)
    has_winner = not isinstance(first, bool) and not _only_rises(period)

    def entry(heap: int) -> folded_table.Entry:
        value, place = value_at(period, heap), heap - period.start
        index = np.searchsorted(period._exceptions, place)
        is_exception = index < len(period._exceptions) and period._exceptions[index] == place
        is_lost = has_winner and is_lost_value(value)
        return folded_table.Entry(quote(value), bool(is_lost), bool(is_exception))

    numbers = period.start, period.preperiod, period.length, period.saltus, period.proven
    lost_text = "0" if isinstance(first, int | str) else ""
    return folded_table.Sequence(entry, *numbers, lost_text if has_winner else None)


def headline(period: Period) -> str:
    rise = f", with saltus {quote(period.saltus)}" if period.saltus else ""
    status = "proven" if period.proven else f"a guess from {counted(period._evidence, 'value')}"
    return f"Period {period.length} from heap {period.preperiod}{rise}, {status}"


def _only_rises(period: Period) -> bool:
    """Whether a guess's data may be a list of heaps, in which 0 says nothing of who wins."""
    if period.proven or period.saltus <= 0:
        return False
    values = period._values
    next_value = value_at(period, period.start + len(values))
    return bool((values[1:] > values[:-1]).all()) and next_value > values.item(-1)


def conclusion(period: Period) -> str:
    if _only_rises(period):
        return (
            f"If it holds, each round of {counted(period.length, 'value')} adds "
            f"{quote(period.saltus)}. The values only rise, so they may be a list of heaps."
        )
    # Nothing is known of the heaps before the data.
    scope = f" from n = {period.start} on" if period.start > 0 else ""
    rule = who_wins(period._values, period.start, period.length, period.saltus)
    return f"{'So' if period.proven else f'If it holds{scope},'} {rule}."


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class NoPeriod(Pictured):
    """The news that no period was found. There may still be one further on.

    A ruleset's `period` and `guess_period` return this in place of a `Period`. It is falsy, so
    `if period:` tells the two apart. It prints why none was found, and what to try next.

    Attributes:
        limit: How many heaps or values were read. It is 0 if no theorem covers the ruleset, as for
            Grundy's game.

    >>> import nimbers as nb
    >>> period = nb.OFFICERS.period(1000)
    >>> bool(period), period.limit
    (False, 1000)
    >>> print(period)
    No period can be proven from the first 1,000 heaps. A higher limit may find one.
    """

    limit: int
    _cause: _Private[Literal["no proof", "no pattern", "no theorem", "too hard"]] = "no proof"
    _record: _Private[str] = ""

    def __post_init__(self, *private: Any) -> None:
        vars(self).update(zip(("_cause", "_record"), private, strict=True))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NoPeriod):
            return NotImplemented
        return (self.limit, self._cause) == (other.limit, other._cause)

    def __hash__(self) -> int:
        return hash((self.limit, self._cause))

    def __bool__(self) -> Literal[False]:
        return False

    def __str__(self) -> str:
        if self._cause == "no theorem":
            return (
                "No period is proven, as no theorem covers this ruleset. "
                "To look for a pattern, call guess_period on its table."
            )
        if self._cause == "too hard":
            return (
                f"The first {counted(self.limit, 'heap')} show a pattern, but its proof is too "
                "much work. To see the pattern, call guess_period on the table."
            )
        if self._cause == "no pattern":
            finding = f"No period shows in these {counted(self.limit, 'value')}"
            return f"{finding}. More may show one.\n{self._record}".rstrip()
        return (
            f"No period can be proven from the first {counted(self.limit, 'heap')}. "
            "A higher limit may find one."
        )

    def __repr__(self) -> str:
        return f"<{str(self).partition('. ')[0]}>"

    def _repr_svg_(self) -> str:
        canvas = Canvas()
        finding, _, advice = str(self).partition(". ")
        canvas.paragraph(finding, bold=True)
        canvas.paragraph(advice.replace("\n", " "), "soft", gap=4)
        return canvas.svg(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return NoPeriod, (self.limit, self._cause, self._record)
