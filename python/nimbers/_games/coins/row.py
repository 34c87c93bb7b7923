"""A row of coins. A choice is the places that it turns."""

from collections.abc import Iterator

from nimbers._analysis.explain import verdict
from nimbers._base.checks import integer
from nimbers._base.text import joined, label, labels, listing, plural, shorten
from nimbers._games.coins.layout import Layout
from nimbers._games.coins.pictures import row_scene
from nimbers._games.coins.rules import CoinRules, Places
from nimbers._model.blocks import Block, xor_table
from nimbers._model.clues import NoMove
from nimbers._model.picture import History, picture_of
from nimbers._model.sum import Sum
from nimbers._pictures.shapes import Scene

# A longer row is not spelt out in H and T.
_MAX_SPELT = 40


class CoinRow(Layout):
    rules: CoinRules

    def choices(self) -> Iterator[Places]:
        return (places for head in self.heads for places in self.rules.turned_with(head))

    def choices_to(self, value: int) -> Iterator[Places]:
        wanted = self.value ^ value
        for head in self.heads_to_try(wanted) if wanted else ():
            yield from self.rules.moves_changing(head, wanted)

    def describe(self, choice: Places) -> str:
        return f"turn {named('coin', choice)}"

    def cells(self, choice: Places) -> Places:
        return choice

    def checked_coin(self, given: int) -> int:
        return integer(given, "the place of a coin", 1)

    def choice_turning(self, coins: list[int]) -> Places:
        return allowed(self.rules, "coin", tuple(coins))

    def label(self) -> str:
        if self.extent > _MAX_SPELT:
            return f"heads at {labels(self.heads)}" if self.heads else "all tails"
        return "".join("TH"[place in self.heads] for place in range(1, self.extent + 1)) or "none"

    def scene(self, history: History) -> Scene:
        return row_scene(repr(self.rules), self.heads, self.extent, history.last or ())

    def explanation(self, game: Sum) -> list[Block]:
        blocks: list[Block] = [picture_of(self, self.label())]
        if len(self.heads) > 1:
            return [
                *blocks,
                "Each head plays as a game of its own, since two heads on one place would cancel.\n"
                "So the value of a row is the XOR of the values of its heads alone.",
                xor_table(self.lone_heads(), self.marked_heads()),
                verdict(game),
            ]
        options = sorted({change ^ self.value for change in self.rules.changes(self.heads[0])})
        return [
            *blocks,
            "A move leaves heads on the lower places that it turns, and their values add by XOR.\n"
            f"The options have the {plural('value', len(options))} {listing(options, 'and', 20)}.\n"
            f"The least that is missing, their mex, is {self.value}. That is the value.",
            verdict(game),
        ]


def named(noun: str, places: Places) -> str:
    """ "coin 3", "coins 1, 2 and 5", or for a run "coins 4 to 9"."""
    if len(places) > 2 and places[-1] - places[0] == len(places) - 1:
        return f"{noun}s {label(places[0])} to {label(places[-1])}"
    return f"{plural(noun, len(places))} {labels(places)}"


def allowed(rules: CoinRules, noun: str, places: Places) -> Places:
    """The places, if the rule lets them turn together."""
    if rules.allows(places):
        return places
    moves = joined((shorten(named(noun, move)) for move in rules.turned_with(places[-1])), "; ", 4)
    last = named(noun, places[-1:])
    advice = f"With {last} last, a move may turn: {moves}" if moves else f"No move ends at {last}"
    raise NoMove(f"the rule does not allow turning just {named(noun, places)}. {advice}")
