"""What all games on heaps of counters share: amounts to take, moves in words, and the picture."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nimbers._base.text import joined, label, labels, quote
from nimbers._games.heaps.heap_picture import MAX_COUNTERS, heap_shapes
from nimbers._model.clues import Clue, Ends, Leaves, NoMove, Numbers, Sizes
from nimbers._model.heaps import Choice, HeapsPart, heaps_in
from nimbers._model.picture import HasPicture, History
from nimbers._model.rules import Option, Rules
from nimbers._pictures import arrange
from nimbers._pictures.shapes import Form, Scene


class CounterRules(Rules):
    """Rules whose heaps are numbers of counters. The defaults try each option."""

    is_built_in = True
    # Whether a move may leave more than one heap.
    may_split = True

    def allows(self, heap: int, left: Option) -> bool:
        return left in self.options(heap)

    def options_taking(self, heap: int, amount: int) -> Iterator[Option]:
        return (left for left in self.options(heap) if heap - sum(left) == amount)

    def allowed(self, heap: int) -> str:
        """What a move may do, such as "you may take 1 or 3"."""
        lefts = joined((labels(left) or "nothing" for left in self.options(heap)), "; ")
        return f"a move leaves one of these: {lefts}" if lefts else "there is no move"

    def options_that_may_end(self, heap: int) -> Iterator[Option]:
        """Options among which is every one that leaves no move."""
        return self.options(heap)

    def last_option(self, heap: int) -> Option | None:
        """An option that leaves no move, if there is one."""
        for left in self.options_that_may_end(heap):
            if all(next(self.options(size), None) is None for size in left):
                return left
        return None


class CountersPart(HeapsPart, HasPicture):
    rules: CounterRules
    is_known_by_size = True

    def describe(self, choice: Choice) -> str:
        index, left = choice
        taken, name = self.heaps[index] - sum(left), self.name_of(index)
        if not left:
            return f"take the whole {name}"
        if not taken:
            return f"split the {name} into {labels(left)}"
        return f"take {label(taken)} from the {name}, leaving {labels(left)}"

    def read(self, clue: Clue) -> Iterable[Choice] | None:
        (heap,) = self.heaps
        match clue:
            case Leaves(pieces):
                return self.read(Sizes(tuple(sorted(heaps_in(pieces)))))
            case Sizes(sizes) if self.rules.allows(heap, sizes):
                return [(0, sizes)]
            case Sizes(sizes) if sum(sizes) > heap:
                raise NoMove(f"the {self.name_of(0)} grew to {labels(sizes)}")
            case Sizes(sizes):
                raise NoMove(f"the rules do not allow you to {self.describe((0, sizes))}")
            case Numbers([[taken]]) if self.rules.may_split:
                return ((0, left) for left in self.rules.options_taking(heap, taken))
            case Numbers([taken, *split_off]):
                if len(taken) > 1:
                    raise NoMove(f"give one amount to take, not {labels(taken)}")
                apart = [size for sizes in split_off for size in sizes]
                return [self._checked(0, [*apart, heap - sum(taken) - sum(apart)])]
            case Ends():
                left = self.rules.last_option(heap)
                return [] if left is None else [(0, left)]
        return None

    def scene(self, history: History) -> Scene:
        shown = arrange.some_of(len(self.heaps), arrange.MAX_ITEMS, 12)
        fields = ("Or take", "and split off") if self.rules.may_split else ("Or take",)
        forms = [Form(fields, self.name_of(at - 1), at - 1) for at in shown if isinstance(at, int)]
        how = "Select a counter, to take it and all after it."
        shapes = heap_shapes(self.heaps, shown, history)
        return Scene(quote(self.rules), shapes, how, "No heap has a move.", "", 1, forms)

    def picks(self, choice: Choice) -> tuple[tuple[int, int], ...]:
        index, left = choice
        return ((index, self.heaps[index] - sum(left) or left[0]),)

    def touched(self, choice: Choice) -> Iterator[tuple[int, int]]:
        ((index, amount),) = self.picks(choice)
        return ((index, place) for place in range(1, min(amount, MAX_COUNTERS) + 1))

    def choices_picking(self, cells: Sequence[Any]) -> Iterator[Choice]:
        index, amount = cells[-1]
        heap = self.heaps[index]
        if next(self.rules.options_taking(heap, amount), None) is not None:
            return ((index, left) for left in self.rules.options_taking(heap, amount))
        # Where the counters cannot be taken, they may yet be split off.
        return iter([self._checked(index, [amount, heap - amount])])

    def _checked(self, index: int, sizes: list[int]) -> Choice:
        """The choice that leaves these sizes of a heap, or an error that says what is allowed."""
        heap, left = self.heaps[index], tuple(sorted(filter(None, sizes)))
        if min(sizes) < 0 or not self.rules.allows(heap, left):
            raise NoMove(f"here {self.rules.allowed(heap)}")
        return index, left
