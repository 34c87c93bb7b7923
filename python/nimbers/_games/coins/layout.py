"""What a row and a grid of coins have in common, as a part."""

import abc
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from nimbers._analysis.explain import ExplainsItself
from nimbers._api.ruleset import Ruleset, rules_of
from nimbers._base.pickling import Recipe
from nimbers._base.states import StateGraph
from nimbers._base.text import code, labels, quote
from nimbers._games.coins.rules import TurningRules
from nimbers._model.cells import HasCells
from nimbers._model.clues import Clue, Leaves, NoMove, Picks
from nimbers._model.part import Choice
from nimbers._model.picture import HasPicture
from nimbers._model.sum import nim_sum


class Layout(HasCells, ExplainsItself, HasPicture):
    """`heads` are in order. `extent` is how many coins are drawn: the rest are tails too."""

    def __init__(self, ruleset: Ruleset, heads: tuple[Any, ...], extent: Any) -> None:
        self.ruleset = ruleset
        self.rules: TurningRules = rules_of(ruleset)
        self.heads = heads
        self.extent = extent

    @abc.abstractmethod
    def choice_turning(self, coins: list[Any]) -> Choice:
        """The choice for these sorted coins, which end with a head. Else `NoMove`."""

    @abc.abstractmethod
    def checked_coin(self, given: Any) -> Any:
        """A coin as a user gave it, or an error."""

    def key(self) -> Hashable:
        return self.rules, self.heads

    def after(self, choice: Choice) -> "Layout":
        heads = set(self.heads).symmetric_difference(self.cells(choice))
        return type(self)(self.ruleset, tuple(sorted(heads)), self.extent)

    def find_value(self) -> int:
        return nim_sum(self.rules.values(self.heads))

    def lone_heads(self) -> list[tuple[str, int]]:
        values = zip(self.heads, self.rules.values(self.heads), strict=True)
        return [(f"head at {head}", value) for head, value in values]

    def marked_heads(self) -> list[int]:
        """The index of the head that the winning move turns last, if there is such a move."""
        return [self.heads.index(self.cells(next(self.choices_to(0)))[-1])] if self.value else []

    def heads_to_try(self, change: int) -> list[Any]:
        """First come those whose value the change lowers. The mex rule gives each a move."""
        values = dict(zip(self.heads, self.rules.values(self.heads), strict=True))
        return sorted(self.heads, key=lambda head: values[head] ^ change > values[head])

    def size(self) -> int:
        return len(self.heads)

    def searched(self) -> tuple[StateGraph, Sequence[Any]]:
        return self.rules.graph, [frozenset(self.heads)]

    def read(self, clue: Clue) -> Iterable[Choice] | None:
        match clue:
            case Picks(cells):
                return [self._turning(cells)]
            case Leaves(pieces):
                layouts = [part.heads for part in pieces if isinstance(part, Layout) and part.heads]
                if len(layouts) > 1:
                    raise NoMove("a move leaves the coins as one part, not as a sum")
                return [self._turning(list(set(self.heads).symmetric_difference(*layouts or [()])))]
        return None

    def _turning(self, cells: Sequence[Any]) -> Choice:
        cells = sorted(map(self.checked_coin, cells))
        if not cells:
            raise NoMove("a move turns at least one coin; name every coin that it turns")
        if len(set(cells)) < len(cells):
            raise NoMove(f"a move turns each coin at most once, not {labels(cells)}")
        if cells[-1] not in self.heads:
            raise NoMove(
                f"the last coin that a move turns must be a head, but {quote(cells[-1])} is not"
            )
        return self.choice_turning(cells)

    def name_in_a_sum(self) -> str:
        return f"the coins {self.label()}"

    def recipe(self) -> Recipe:
        return self.ruleset, self.heads

    def __repr__(self) -> str:
        return f"{self.rules!r}({', '.join(map(code, self.heads))})"
