"""The pattern of a table, or the news that none was found."""

import dataclasses
import functools
import zlib
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nimbers._base.checks import integer
from nimbers._base.text import counted, listing, quote
from nimbers._model.pictured import Pictured


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Period(Pictured):
    """From heap `preperiod` on, values repeat every `length` heaps, rising by `saltus` each time.

    It is `proven` if a theorem says that this goes on for ever, and else a guess.
    `rules.period()` and `guess_period()` make these.
    """

    __module__ = "nimbers"

    length: int
    preperiod: int
    saltus: int
    proven: bool
    # The values up to the end of the first round, and the heaps that the proof or guess read.
    _values: NDArray[Any]
    _evidence: int

    def value(self, n: SupportsIndex) -> Any:
        """The value of heap `n`, however large."""
        return self._value(integer(n, "n"))

    def _value(self, n: int) -> Any:
        if n < self.preperiod:
            return self._values.item(n)
        rounds, step = divmod(n - self.preperiod, self.length)
        value = self._values.item(self.preperiod + step)
        return value + rounds * self.saltus if self.saltus else value

    @functools.cached_property
    def exceptions(self) -> tuple[int, ...]:
        """The heaps before `preperiod` whose values differ from the pattern."""
        return tuple(self._exceptions.tolist())

    @functools.cached_property
    def _exceptions(self) -> NDArray[np.intp]:
        return np.flatnonzero(self._values[: self.preperiod] != self._pattern_before())

    def _is_exception(self, heap: int) -> bool:
        index = np.searchsorted(self._exceptions, heap)
        return bool(index < len(self._exceptions) and self._exceptions[index] == heap)

    def _pattern_before(self) -> NDArray[Any]:
        """What the pattern would give the heaps before `preperiod`."""
        backwards = np.resize(self._values[self.preperiod :][::-1], self.preperiod)
        if self.saltus:
            rounds = np.arange(self.preperiod) // self.length + 1
            backwards = backwards - rounds.astype(object) * self.saltus
        return backwards[::-1]

    def _headline(self) -> str:
        rise = f", with saltus {quote(self.saltus)}" if self.saltus else ""
        status = "proven" if self.proven else f"a guess from {counted(self._evidence, 'value')}"
        return f"Period {self.length} from heap {self.preperiod}{rise}, {status}"

    def _rule(self) -> str:
        """Who wins, in words."""
        if not isinstance(self._values.item(0), int):
            return f"the pattern is {listing([quote(v) for v in self._values[self.preperiod :]])}"
        lost = self._values == 0
        if self.saltus:
            heaps = np.flatnonzero(lost[: self.preperiod]).tolist()
            for heap, value in enumerate(self._values[self.preperiod :].tolist(), self.preperiod):
                if value % self.saltus == 0 and value * self.saltus <= 0:
                    heaps.append(heap - value // self.saltus * self.length)
            return _only_at(sorted(heaps))
        residues = np.sort((np.flatnonzero(lost[self.preperiod :]) + self.preperiod) % self.length)
        expected = self._pattern_before() == 0
        extra = np.flatnonzero(lost[: self.preperiod] & ~expected).tolist()
        missing = np.flatnonzero(~lost[: self.preperiod] & expected).tolist()
        if len(residues) == 0:
            return _only_at(extra)
        when = f"when n mod {self.length} is {listing(residues.tolist(), 'or')}"
        rule = f"the second player wins {'for every n' if self.length == 1 else when}"
        rule += f", except at n = {listing(missing)}" if missing else ""
        also = "and also" if missing else "and"
        return rule + (f", {also} at n = {listing(extra)}" if extra else "")

    def __str__(self) -> str:
        heaps = self._exceptions
        exceptions = f"exceptions at {listing(heaps)}" if len(heaps) else "no exceptions"
        return f"{self._headline()}, with {exceptions}.\n{self._conclusion()}"

    def _conclusion(self) -> str:
        return f"{'So' if self.proven else 'If it holds,'} {self._rule()}."

    def _repr_svg_(self) -> str:
        from nimbers.display import _period

        return _period.svg(self)

    def __repr__(self) -> str:
        return f"<{self._headline()}, with {counted(len(self._exceptions), 'exception')}>"

    def _numbers(self) -> tuple[int, int, int, bool]:
        return self.length, self.preperiod, self.saltus, self.proven

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Period):
            return NotImplemented
        return self._numbers() == other._numbers() and np.array_equal(self._values, other._values)

    def __hash__(self) -> int:
        return hash(self._numbers())

    def __getstate__(self) -> tuple[Any, ...]:
        # Plain types only, so that a pickle does not depend on the version of NumPy.
        if self._values.dtype == np.int32:
            packed = zlib.compress(self._values.astype("<i4").tobytes(), 1)
            return *self._numbers(), packed, self._evidence
        return *self._numbers(), self._values.tolist(), self._evidence

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        *numbers, stored, evidence = state
        if isinstance(stored, bytes):
            values = np.frombuffer(zlib.decompress(stored), "<i4").astype(np.int32)
        else:
            values = np.fromiter(stored, object)
        names = [field.name for field in dataclasses.fields(self)]
        vars(self).update(zip(names, [*numbers, values, evidence], strict=True))


def _only_at(heaps: list[int]) -> str:
    if not heaps:
        return "the first player always wins"
    return f"the second player wins only at n = {listing(heaps)}"


@dataclasses.dataclass(frozen=True, repr=False)
class NoPeriod(Pictured):
    """A falsy result: `limit` heaps or values show no period. There may be one further on."""

    __module__ = "nimbers"

    limit: int
    _cause: Literal["no proof", "no pattern", "no theorem"]

    def __bool__(self) -> Literal[False]:
        return False

    def __str__(self) -> str:
        if self._cause == "no theorem":
            return (
                "No period is proven, as no theorem covers this ruleset. "
                "To look for a pattern, call guess_period on its table."
            )
        if self._cause == "no pattern":
            return f"No period shows in these {counted(self.limit, 'value')}. More may show one."
        return (
            f"No period can be proven from the first {counted(self.limit, 'heap')}. "
            "A higher limit may find one."
        )

    def __repr__(self) -> str:
        return f"<{str(self).partition('. ')[0]}>"

    def _repr_svg_(self) -> str:
        from nimbers.display import _period

        return _period.missing_svg(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return NoPeriod, (self.limit, self._cause)
