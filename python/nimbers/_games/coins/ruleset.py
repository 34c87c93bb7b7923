"""`Coins`, and the product of two of them."""

import functools
import operator
import re
from typing import Any, SupportsIndex

from nimbers._api.position import Position
from nimbers._api.ruleset import Ruleset, rules_of
from nimbers._base.functions.bytecode import takes_one_argument
from nimbers._base.functions.hashing import joblib_is_hashing, recipe_to_hash
from nimbers._base.functions.pickling import pickles_by_name, portable
from nimbers._base.pickling import Recipe
from nimbers._base.text import quote, quote_with_type
from nimbers._games.coins.product import CoinGrid, ProductRules
from nimbers._games.coins.row import CoinRow
from nimbers._games.coins.rules import CoinRules, Rule

_TWO_FACTORS = "a product of coin games is played on a grid, so it has two factors and not more"


class Coins(Ruleset):
    """A coin-turning game, made from a function that says which coins may turn together.

    Coins lie in a row, at places 1, 2, 3 and so on. A move turns a head to a tail, and with it some
    coins at lower places, whichever way up they are. Whoever cannot move loses.

    Use it as `@Coins`, or as a plain call. Entry n of its `table` is the value of a lone head at
    place n. `a * b` is the product of two such games, which is played on a grid.

    Args:
        rule: A function that takes the place n of the head, and yields each collection of lower
            places that may turn with it. It yields `[]` to let the head turn alone. A run of places
            is quickest as a `range`.

    Raises:
        ValueError: Once the rule is used, if it turns a place that is not lower, names a place
            twice, or never ends.

    >>> import nimbers as nb
    >>> @nb.Coins
    ... def ruler(n):
    ...     return (range(first, n) for first in range(1, n + 1))
    >>> ruler.table(8).tolist(), ruler.row("THTTH").best_move()
    ([0, 1, 2, 1, 4, 1, 2, 1, 8], <Move: turn coins 1 and 2>)
    """

    def __init__(self, rule: Rule) -> None:
        if isinstance(rule, Coins):
            rule = rules_of(rule).rule
        _check_function(rule)
        self._adopt(CoinRules(rule))

    def _adopt(self, rules: CoinRules) -> None:
        taken = ("__module__", "__name__", "__qualname__", "__doc__")
        functools.update_wrapper(self, rules.rule, taken, ())
        super().__init__(rules)

    def __call__(self, *heads: SupportsIndex) -> Position:  # type: ignore[override]
        """The row of coins that has heads at these places, and tails elsewhere.

        Args:
            *heads: The places of the heads, from 1. A place that is given twice is a `ValueError`.

        Returns:
            A `Position`. Its `play` takes the places of all the coins that a move turns.

        >>> import nimbers as nb
        >>> twins = nb.Coins(lambda n: ([other] for other in range(1, n)))
        >>> twins(2, 5).play(3, 5) == twins(2, 3)
        True
        """
        places = rules_of(self).heaps(heads)
        return Position(CoinRow(self, places, max(places, default=0)))

    def row(self, cells: str) -> Position:
        """The row of coins that is spelt in H for a head and T for a tail.

        Args:
            cells: The coins as a string, from place 1. Spaces and letter case are ignored. Tails
                after the last head are drawn, but make no other difference.

        Returns:
            A `Position`. Its `play` takes the places of all the coins that a move turns.

        >>> import nimbers as nb
        >>> twins = nb.Coins(lambda n: ([other] for other in range(1, n)))
        >>> twins.row("THTTH") == twins(2, 5)
        True
        """
        if not isinstance(cells, str):
            raise TypeError(
                f'a row of coins is a string such as "THTTH", not {quote_with_type(cells)}'
            )
        faces = _faces(cells)
        heads = tuple(place for place, face in enumerate(faces, 1) if face == "H")
        return Position(CoinRow(self, heads, len(faces)))

    def __mul__(self, other: "Coins") -> "CoinProduct":
        """The product `a * b` of two coin games, which is played on a grid.

        A move picks rows by the rule of `a` and columns by the rule of `b`, and turns every coin
        where they cross. The coin in the last of those rows and columns must be a head.

        Args:
            other: The game `b`. A product has two factors, and cannot have more.

        Returns:
            A `Ruleset`. Call it with the heads, as pairs (row, column) from 1, to get a position.
            Its `table` and `plot` take a pair of limits, and give the values of lone heads. Row 0
            and column 0 of the table are 0.

        >>> import nimbers as nb
        >>> twins = nb.Coins(lambda n: ([other] for other in range(1, n)))
        >>> corners = twins * twins
        >>> corners((2, 4), (4, 3), (5, 5)).best_move().cells
        ((4, 4), (4, 5), (5, 4), (5, 5))
        """
        return CoinProduct(self, other) if isinstance(other, Coins) else NotImplemented

    def __reduce__(self) -> Recipe | str:
        rules = rules_of(self)
        if joblib_is_hashing():
            return recipe_to_hash([rules.rule], "Coins")
        if pickles_by_name(self):
            return self.__qualname__  # type: ignore[attr-defined, no-any-return]
        return restored_coins, (portable(rules.rule), rules.identity.token)


def restored_coins(rule: Rule, token: str) -> Coins:
    """Pickles call this. The function may be half built as yet, so it is not checked."""
    coins = object.__new__(Coins)
    coins._adopt(CoinRules(rule, token))
    return coins


class CoinProduct(Ruleset):
    """The product `a * b` of two `Coins` games, which is played on a grid.

    A move picks rows by the rule of `a` and columns by the rule of `b`, and turns every coin where
    they cross. The coin in the last of those rows and columns must be a head. `table` and `plot`
    take a pair of limits, and give the values of lone heads.

    >>> import nimbers as nb
    >>> twins = nb.Coins(lambda n: ([other] for other in range(1, n)))
    >>> (twins * twins).table((3, 3))[1:, 1:].tolist()
    [[0, 0, 0], [0, 1, 2], [0, 2, 3]]
    """

    def __init__(self, down: Coins, across: Coins) -> None:
        super().__init__(ProductRules(rules_of(down), rules_of(across)))
        self._factors = down, across

    def __call__(self, *heads: tuple[int, int]) -> Position:  # type: ignore[override]
        """The grid of coins that has heads at these places, and tails elsewhere.

        Args:
            *heads: The places of the heads, as pairs (row, column) from 1.

        >>> import nimbers as nb
        >>> twins = nb.Coins(lambda n: ([other] for other in range(1, n)))
        >>> (twins * twins)((2, 4), (4, 3), (5, 5)).value
        4
        """
        pairs = rules_of(self).heaps(heads)
        extent = tuple(max((head[axis] for head in pairs), default=1) for axis in (0, 1))
        return Position(CoinGrid(self, pairs, extent))

    def __mul__(self, other: Ruleset) -> Ruleset:
        if isinstance(other, (Coins, CoinProduct)):
            raise TypeError(_TWO_FACTORS)
        return NotImplemented

    __rmul__ = __mul__

    def __reduce__(self) -> Recipe:
        return operator.mul, self._factors


def _faces(text: str) -> str:
    if stranger := re.search(r"[^HTht\s]", text):
        raise ValueError(f"{quote(text)} has {stranger[0]!r}; a row of coins has only H and T")
    return "".join(text.split()).upper()


def _check_function(rule: Any) -> None:
    wanted = "Coins needs a function of one argument, the place of the head"
    if isinstance(rule, Ruleset) or not callable(rule):
        raise TypeError(f"{wanted}, not {quote_with_type(rule)}")
    if not takes_one_argument(rule):
        raise TypeError(f"{wanted}, and {quote(rule)} cannot be called so")
