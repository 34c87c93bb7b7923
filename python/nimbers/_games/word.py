"""The word game as a position."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from nimbers import _core
from nimbers._analysis.explain import ExplainsItself, by_outcomes
from nimbers._api.position import Position
from nimbers._base.cached import cached
from nimbers._base.checks import letters
from nimbers._base.forms import Forms
from nimbers._base.iterables import collect_plain
from nimbers._base.pickling import Recipe
from nimbers._base.runtime.task import Task
from nimbers._base.text import counted, label, quote, shorten
from nimbers._model.blocks import Block
from nimbers._model.cells import HasCells, numbers
from nimbers._model.clues import Clue, Leaves, Picks
from nimbers._model.picture import HasPicture, History
from nimbers._model.sum import Sum
from nimbers._pictures import arrange
from nimbers._pictures.shapes import Box, Form, Scene, Shape, Text, label_width

# The place of the letter to delete, from 1.
Choice = tuple[int]
# Up to this length, a word's values cost next to nothing.
_SHORT = 15


class Word(Position):
    """A word in the word game, as a `Position`.

    A move deletes one letter, which it names by its place from 1, and the word closes up. Whoever
    leaves a strictly increasing word wins. So a word that is increasing already is a finished game.

    A word's `value`, and misère play, need a sweep of all its letters. They may therefore raise
    `LimitError` for a long word whose outcome can still be found.

    Args:
        items: A string of the letters a to z, or a sequence of any items that can be ordered.

    >>> import nimbers as nb
    >>> nb.Word("bad").play(1)
    Word('ad')
    >>> nb.Word("bad").is_winning, nb.Word([5, 3, 4]).is_winning
    (True, True)
    """

    def __init__(self, items: str | Iterable[Any]) -> None:
        super().__init__(WordPart(letters(items) if isinstance(items, str) else _as_tuple(items)))


class _Proof(NamedTuple):
    """The player to move wins every subword of `length` of the letters at the indexes `kept`.

    It decides each word in which that player has the turns to delete all the other letters first.
    """

    kept: frozenset[int]
    length: int

    def without(self, index: int) -> "_Proof":
        kept = (other - 1 if other > index else other for other in self.kept if other != index)
        return _Proof(frozenset(kept), self.length)

    def decides(self, letters: int) -> bool:
        turns = (letters - self.length) // 2
        return letters > self.length and letters - len(self.kept) <= turns


class WordPart(HasCells, ExplainsItself, HasPicture):
    def __init__(self, items: str | tuple[Any, ...], proof: _Proof | None = None) -> None:
        # Handed down the game, so that its winner never has to find one again.
        self._proof = proof if proof and proof.decides(len(items)) else None
        self._items = items
        self._ranks = _ranks(items)
        # A cap, and the value after each deletion, or the cap if that is less.
        self._sweep: tuple[int, list[int]] = (0, [])

    def key(self) -> Hashable:
        return self._items

    def choices(self) -> Iterator[Choice]:
        if self.has_move():
            yield from ((place,) for place in range(1, len(self._ranks) + 1))

    def after(self, choice: Choice) -> "WordPart":
        items: Any = self._items
        index = choice[0] - 1
        proof = self._proof.without(index) if self._proof else None
        return WordPart(items[:index] + items[index + 1 :], proof)

    def describe(self, choice: Choice) -> str:
        return f"delete {quote(self._items[choice[0] - 1])} at place {choice[0]}"

    def _task(self) -> Task:
        return Task(f"a word of {counted(len(self._ranks), 'letter')}", "blocks")

    def _option_values(self, cap: int) -> list[int]:
        """The value after each deletion: exact below `cap`, and else `cap` or more."""
        old_cap, values = self._sweep
        all_exact = bool(values) and old_cap not in values
        if old_cap < cap and not all_exact:
            with self._task() as task:
                values = _core.word_options(self._ranks, cap, task)
            self._sweep = cap, values
        return values

    def find_value(self) -> int:
        if not self.wins():
            return 0
        # Each value costs a plane of the sweep, and most words need few.
        cap = 1
        while True:
            cap += 1 + cap // 2
            options = set(self._option_values(cap))
            mex = min(set(range(len(options) + 1)) - options)
            if mex <= cap:
                return mex

    def choices_to(self, value: int) -> Iterator[Choice]:
        # No value exceeds the number of moves.
        if self.has_move() and value < len(self._ranks):
            options = self._option_values(value + 1)
            yield from ((place,) for place, found in enumerate(options, 1) if found == value)

    def outcome_is_cheaper(self) -> bool:
        return len(self._ranks) > _SHORT

    def explanation(self, game: Sum) -> list[Block] | None:
        # The values of a long word's options cost far more than their outcomes.
        return by_outcomes(game) if self.outcome_is_cheaper() else None

    def wins(self) -> bool:
        return self._verdict[0]

    @cached
    def _verdict(self) -> tuple[bool, int | None]:
        """Whether the mover wins, and the index of a winning deletion if one came with that."""
        if self._proof is not None:
            kept, length = self._proof
            left_out = (index for index in range(len(self._ranks)) if index not in kept)
            return len(self._ranks) % 2 == length % 2, next(left_out, 0)
        with self._task() as task:
            wins, index, proof = _core.word_verdict(self._ranks, task)
        if proof is not None:
            self._proof = _Proof(frozenset(proof[0]), proof[1])
        return wins, index

    def winning_choices(self) -> Iterator[Choice]:
        try:
            self._option_values(1)
        except _core.LimitError:
            # One sweep would settle all the deletions, but each alone needs a far smaller one.
            return (choice for choice in self.choices() if not self.after(choice).wins())
        return self.choices_to(0)

    def winning_choice(self) -> Choice:
        index = _core.word_shortcut_move(self._ranks)
        if index is None:
            index = self._verdict[1]
        return next(self.winning_choices()) if index is None else (index + 1,)

    def has_move(self) -> bool:
        return not _core.word_is_over(self._ranks)

    def size(self) -> int:
        return len(self._ranks)

    def stalling_choice(self) -> Choice:
        return ((_core.word_stalling_move(self._ranks) or 0) + 1,)

    def misere_forms(self, forms: Forms, task: Task) -> list[int]:
        return [forms.solver.word(self._ranks, task)]

    # For a word that plays alone, a sweep beats the search.

    def misere_wins(self) -> bool:
        return bool(self._misere_choices)

    def misere_winning_choices(self) -> Iterator[Choice]:
        return iter(self._misere_choices)

    @cached
    def _misere_choices(self) -> list[Choice]:
        with self._task() as task:
            outcomes = _core.word_options(self._ranks, None, task)
        return [(place,) for place, won in enumerate(outcomes, 1) if not won]

    def cells(self, choice: Choice) -> Choice:
        return choice

    def read(self, clue: Clue) -> Iterable[Choice] | None:
        match clue:
            case Picks(cells):
                return [self._checked(numbers(cells))]
            case Leaves([WordPart() as goal]):
                pairs = enumerate(zip(self._items, goal._items, strict=False), 1)
                place = next((place for place, (old, new) in pairs if old != new), len(self._items))
                return [(place,)] if self.after((place,)) == goal else []
            case Leaves():
                return []
        return None

    def _checked(self, cells: list[int]) -> Choice:
        if not self.has_move():
            raise ValueError(f"{quote(self)} is increasing, so the game is over")
        if len(cells) != 1:
            raise ValueError(f"pick one letter by its place, as in play(1), not {len(cells)}")
        if not 1 <= cells[0] <= len(self._ranks):
            places = f"its places are 1 to {len(self._ranks)}"
            raise ValueError(f"{quote(self)} has no letter {quote(cells[0])}; {places}")
        return (cells[0],)

    def piece_names(self) -> list[str]:
        return [self.name_in_a_sum()]

    def name_in_a_sum(self) -> str:
        return f"the word {self.label()}"

    def label(self) -> str:
        if isinstance(self._items, str):
            return shorten(self._items) or "none"
        return shorten(" ".join(map(label, self._items))) or "none"

    def scene(self, history: History) -> Scene:
        def tile(place: int) -> list[Shape]:
            text = self._text_at(place)
            name = f"letter {place}: {text}"
            box = Box(0j, label_width(text, 34), 34, text, role="tile", cell=place, name=name)
            return [box, Text(27j, str(place), role="note")]

        shown = arrange.some_of(len(self._items), arrange.MAX_ITEMS, 24, history.last or ())
        groups = [
            tile(at) if isinstance(at, int) else arrange.skipped(at, "letter") for at in shown
        ]
        # The places have closed up, so the deleted letter is drawn back in.
        if isinstance(history.before, WordPart):
            (place,) = history.last
            text = history.before._text_at(place)
            ghost = Box(0j, label_width(text, 22), 34, text, role="last")
            groups.insert(shown.index(place) if place in shown else len(shown), [ghost])
        how = "Select a letter to delete. The game ends when the rest are in increasing order."
        forms = [Form(("Or delete place",))] if len(shown) < len(self._items) else []
        return Scene("Word", arrange.in_lines(groups), how, "The word is increasing.", "", 1, forms)

    def _text_at(self, place: int) -> str:
        item = self._items[place - 1]
        return item if isinstance(self._items, str) else label(item)

    def recipe(self) -> Recipe:
        return Word, (self._items,)

    def __hash__(self) -> int:
        # Items need an order, but no hash.
        return hash(self._ranks)

    def __repr__(self) -> str:
        return f"Word({self._items if isinstance(self._items, str) else list(self._items)!r})"


def _as_tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    if isinstance(items, set | frozenset | dict):
        raise TypeError(f"a word must be a string or a sequence, not {quote(items)}")
    return tuple(collect_plain(items, "a word"))


def _ranks(items: str | tuple[Any, ...]) -> tuple[int, ...]:
    """How many different items are smaller than each."""
    ranks = [0] * len(items)
    try:
        order = sorted(range(len(items)), key=items.__getitem__)
        # Each item also meets itself, as NaN is not even equal to that.
        for before, place in zip(order[:1] + order, order, strict=False):
            a, b = items[before], items[place]
            if not (a < b or a == b):
                raise ValueError(
                    f"the items of a word must have an order, but {quote(a)} at place "
                    f"{before + 1} is neither less than, equal to nor more than {quote(b)}"
                )
            ranks[place] = ranks[before] + bool(a < b)
    except TypeError as error:
        raise TypeError(f"the items of {quote(items)} cannot be ordered: {error}") from None
    return tuple(ranks)
