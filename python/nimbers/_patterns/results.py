"""What `pattern` and `check` give: `Pattern`, `NoPattern` and `Verdict`."""

import dataclasses
import zlib
from typing import Any, ClassVar, Literal

import numpy as np

from nimbers._base.checks import integer
from nimbers._base.pickling import Exported, Recipe
from nimbers._base.text import counted, quote
from nimbers._model.period import Period, value_at
from nimbers._patterns.numerals import Decider, Numerals
from nimbers._pictures.pictured import Pictured


class Pattern(Pictured):
    """Which states of a game are lost, or what their values are, for states of every size.

    A ruleset's `pattern` returns this. `state in pattern` tells whether the player to move loses.
    It prints what it says and whether that is proven. In a notebook it also draws the automaton
    that decides it, if that is small.

    >>> import nimbers as nb
    >>> pattern = nb.NIM.pattern(3)
    >>> print(pattern)
    Proven: the player to move loses at (a, b, c) just when a ^ b ^ c == 0.
    >>> (10**30, 1, 10**30 + 1) in pattern, pattern.proven
    (True, True)
    """

    def __init__(
        self,
        text: str,
        proven: bool,
        formula: str | None,
        length: int,
        has_values: bool,
        source: Decider | Period,
    ) -> None:
        # Stored pickles give the arguments in this order.
        self._text, self._proven, self._formula = text, proven, formula
        self._length, self._has_values, self._source = length, has_values, source

    @property
    def proven(self) -> bool:
        """Whether it is proven for every state, and play is proven to end. If not, it is a guess.

        >>> import nimbers as nb
        >>> nb.KAYLES.pattern().proven
        True
        """
        return self._proven

    @property
    def formula(self) -> str | None:
        """A short Python expression that is proven to say the same, or None if none was found.

        A state is `n`, or else its entries are `a`, `b`, `c` and so on. The expression tells
        whether the state is lost. After `values=True`, it gives the value.

        >>> import nimbers as nb
        >>> nb.Subtraction({1, 2, 3}).pattern().formula, nb.NIM.pattern(2, values=True).formula
        ('n % 4 == 0', 'a ^ b')
        """
        return self._formula

    def value(self, state: Any) -> int:
        """The Sprague–Grundy value of a state of any size. Of a guess, it is a guess too.

        Args:
            state: A whole number from 0, or a tuple of them.

        Raises:
            TypeError: If the pattern was not made with `values=True`.

        >>> import nimbers as nb
        >>> nb.NIM.pattern(2, values=True).value((2**70, 5)) - 2**70
        5
        """
        if not self._has_values:
            raise TypeError("this pattern has only the lost states. Call pattern(values=True)")
        entries, source = self._entries(state), self._source
        value = (
            source.last_number(entries)
            if isinstance(source, Decider)
            else value_at(source, *entries)
        )
        if value is None:
            raise ValueError(f"the pattern has no value for {quote(state)}, which is no state")
        return int(value)

    def __contains__(self, state: Any) -> bool:
        entries, source = self._entries(state), self._source
        if isinstance(source, Period):
            return bool(value_at(source, *entries) == 0)
        return source.has([*entries, *[0] * self._has_values])

    def _entries(self, state: Any) -> list[int]:
        if not self._length:
            return [integer(state, "a state")]
        is_sequence = isinstance(state, tuple | list | np.ndarray)
        if not is_sequence or len(state) != self._length:
            wanted = f"a tuple of {counted(self._length, 'number')}"
            error = ValueError if is_sequence else TypeError
            raise error(f"a state of this pattern is {wanted}, not {quote(state)}")
        return [integer(entry, "an entry of a state") for entry in state]

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str:
        from nimbers._patterns.picture import svg_of

        return svg_of(self._text, self._proven, self._source, self._length, self._has_values)

    def __eq__(self, other: object) -> bool:
        return self.__reduce__() == other.__reduce__() if type(other) is Pattern else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> Recipe:
        source: Any = self._source
        if isinstance(source, Decider):
            # Plain types only, so that a pickle does not depend on the version of NumPy.
            table = zlib.compress(source.next.astype("<u4").tobytes(), 1)
            source = tuple(source.numerals), table, source.accepts.tobytes()
        fields = self._text, self._proven, self._formula, self._length, self._has_values
        return restored_pattern, (*fields, source)


def restored_pattern(*fields: Any) -> Pattern:
    *fields_, source = fields
    if not isinstance(source, Period):
        accepts = np.frombuffer(source[2], np.bool_)
        table = np.frombuffer(zlib.decompress(source[1]), "<u4").astype(np.uint32)
        source = Decider(Numerals(*source[0]), table.reshape(len(accepts), -1), accepts)
    return Pattern(*fields_, source)  # type: ignore[call-arg]


@dataclasses.dataclass(frozen=True, repr=False)
class NoPattern(Exported):
    """The news that no pattern was found. There may still be one.

    A ruleset's `pattern` returns this in place of a `Pattern`. It is falsy, so `if pattern:` tells
    the two apart. It prints what was tried.

    Attributes:
        proven: Always False, so that `rules.pattern().proven` can be asked of any ruleset.
        formula: Always None.

    >>> import nimbers as nb
    >>> bool(nb.GRUNDYS_GAME.pattern(values=True))
    False
    """

    _text: str
    proven: ClassVar[bool] = False
    formula: ClassVar[None] = None

    def __bool__(self) -> Literal[False]:
        return False

    def __repr__(self) -> str:
        return self._text


@dataclasses.dataclass(frozen=True, repr=False)
class Verdict(Exported):
    """What a ruleset's `check` has found out about a claim. It is truthy unless the claim is false.

    It prints whether the claim is proven, is false, or has only passed some tests.

    Attributes:
        proven: Whether the claim is proven for every state.
        counterexample: A small state at which the claim and the game really differ, or None.

    >>> import nimbers as nb
    >>> verdict = nb.KAYLES.check(lost=lambda n: n % 5 == 0)
    >>> verdict
    False: the claim calls 5 lost, but it is not.
    >>> bool(verdict), verdict.proven, verdict.counterexample
    (False, False, 5)
    """

    proven: bool
    counterexample: Any
    _text: str

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __repr__(self) -> str:
        return self._text
