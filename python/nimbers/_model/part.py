"""What every game supplies: its position, as one *part* of a sum.

A game may also take on optional capabilities. Each is a small subclass of `Part` that stands beside
the code that uses it, and `docs/contributing/adding-a-game.md` lists them.
"""

import abc
import inspect
import weakref
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from nimbers._base.forms import Forms
from nimbers._base.pickling import Recipe
from nimbers._base.runtime.task import Task
from nimbers._base.states import StateGraph
from nimbers._base.text import code, label, quote
from nimbers._model.clues import Clue
from nimbers._model.part_search import PartSearch, states_of

# A move in a part's own terms: anything that can be hashed and pickled, but None.
Choice = Any
# The index of a part in a sum, and a choice in that part.
Turn = tuple[int, Choice]


class Part(abc.ABC):
    """An immutable position of one game.

    A game supplies the first four methods. Each of the others has a default that is right for any
    game, and that a game overrides where it knows better.
    """

    # Where one class serves many games, as for the octal codes, this tells them apart.
    rules: Any = None

    @abc.abstractmethod
    def key(self) -> Hashable:
        """What equal parts have in common: by default, the arguments of the public class."""

    @abc.abstractmethod
    def choices(self) -> Iterator[Choice]:
        """Every legal move, lazily and always in the same order."""

    @abc.abstractmethod
    def after(self, choice: Choice) -> "Part":
        """The part that a legal choice leaves."""

    @abc.abstractmethod
    def describe(self, choice: Choice) -> str:
        """The choice in the player's words. No two choices of a part may read alike."""

    # Pieces: the independent games inside a part, such as its heaps

    piece_noun = "part"

    def find_pieces(self) -> Sequence["Part"]:
        """Its pieces, each as a part of the same game. A move changes exactly one of them."""
        return [self]

    def piece_names(self) -> list[str]:
        """What an explanation calls each piece."""
        return [piece.label() for piece in self.pieces()]

    def lift(self, index: int, choice: Choice) -> Choice:
        """A choice of the piece with this index, as a choice of the whole part."""
        return choice

    # Reading a move

    # Whether its pieces are written by their `size` alone, as heaps are. They must read `Sizes`.
    is_known_by_size = False

    def read(self, clue: Clue) -> Iterable[Choice] | None:
        """The choices that fit the clue, or None to have each choice tried.

        If none fits, a `NoMove` may say why. For `Picks`, that may be any `ValueError`.
        """
        return None

    # The search behind the defaults

    def searched(self) -> tuple[StateGraph, Sequence[Any]]:
        """The store of what is known about the game, and the state of each piece in it.

        A part that has `rules` overrides this, with a store that its rules hold.
        """
        return self._own_search(), states_of(self.find_pieces())

    def has_theorem(self) -> bool:
        """Whether its value comes without the search."""
        return type(self).find_value is not Part.find_value

    # Normal play

    def find_value(self) -> int:
        graph, states = self.searched()
        total = 0
        for value in graph.values(states):
            total ^= value
        return total

    def choices_to(self, value: int) -> Iterator[Choice]:
        """The choices that leave this value."""
        return (choice for choice in self.choices() if self.play(choice).value == value)

    def outcome_is_cheaper(self) -> bool:
        """Whether who wins may cost far less than the value, when it plays alone."""
        if self.has_theorem():
            return False
        graph, states = self.searched()
        return len(states) == 1 and not graph.has_value(states[0])

    def wins(self) -> bool:
        """Whether the player to move wins, when it plays alone."""
        if not self.has_theorem():
            graph, states = self.searched()
            if len(states) == 1:
                return graph.wins(states[0])
        return self.value != 0

    def winning_choices(self) -> Iterator[Choice]:
        if not self.outcome_is_cheaper():
            return self.choices_to(0)
        return (choice for choice in self.choices() if not self.play(choice).wins())

    def winning_choice(self) -> Choice:
        """The winning choice that is quickest to find. There must be one."""
        return next(self.winning_choices())

    def has_move(self) -> bool:
        return next(self.choices(), None) is not None

    def size(self) -> int:
        """Roughly how much play it has in it. A losing computer moves in the largest part."""
        return 1

    def stalling_choice(self) -> Choice:
        """A choice that keeps the game going. There must be a move."""
        return next(self.choices())

    # Misère play

    def misere_wins(self) -> bool | None:
        """Whether the player to move wins when it plays alone, or None if that needs its forms."""
        graph, states = self.searched()
        return graph.misere_wins(states[0]) if len(states) == 1 else None

    def misere_winning_choices(self) -> Iterator[Choice] | None:
        """The winning choices where `misere_wins` answers, or None to have each tried."""
        return None

    def misere_forms(self, forms: Forms, task: Task) -> list[int]:
        """The forms of its independent games."""
        return forms.of_states(*self.searched(), task)

    def misere_bytes(self) -> int:
        """Memory that its forms are sure to need, so that a hopeless search is refused at once."""
        return 0

    # Showing and storing

    def label(self) -> str:
        """A few characters that tell the positions of this game apart."""
        return label(self.key())

    def name_in_a_sum(self) -> str:
        """What a mark calls it, such as "the row of 5"."""
        return quote(self)

    def shape(self) -> Hashable:
        """What it shares with the parts that are the same game in another arrangement."""
        return type(self), self.key()

    def recipe(self) -> Recipe:
        """A public callable and its arguments, which build the position again."""
        key = self.key()
        has_several = self.public_class and len(inspect.signature(self.public_class).parameters) > 1
        return self.public_class, key if has_several and isinstance(key, tuple) else (key,)

    def __repr__(self) -> str:
        name = getattr(self.public_class, "__name__", "Position")
        return f"{name}({', '.join(map(code, Part.recipe(self)[1]))})"

    # What the model builds from the above. No game overrides these.

    # The class that users see this part as. `Position` sets it.
    public_class: Any = None
    __value_and_stamp: tuple[int, object] | None = None
    __search: StateGraph | None = None

    def is_built_in(self) -> bool:
        """Whether its moves come from the package's own code, and so can never change."""
        return self.rules is None or bool(self.rules.is_built_in)

    def stamp(self) -> object:
        """An answer that is kept outside the game's store is good while this stays equal."""
        return None if self.is_built_in() else weakref.ref(self.rules.graph)

    @property
    def value(self) -> int:
        kept, stamp = self.__value_and_stamp, self.stamp()
        if kept is None or kept[1] != stamp:
            kept = self.__value_and_stamp = self.find_value(), stamp
        return kept[0]

    def play(self, choice: Choice) -> "Part":
        return self._handed_on(self.after(choice))

    def pieces(self) -> list["Part"]:
        return list(map(self._handed_on, self.find_pieces()))

    def _own_search(self) -> StateGraph:
        if self.__search is None:
            self.__search = PartSearch((self.public_class or type(self)).__name__)
        return self.__search

    def _handed_on(self, part: "Part") -> "Part":
        """The other part, with this one's public class and store."""
        part.public_class = self.public_class
        if self.rules is None:
            part.__search = self._own_search()
        return part

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Part):
            return NotImplemented
        return type(self) is type(other) and self.key() == other.key()

    def __hash__(self) -> int:
        return hash(self.key())
