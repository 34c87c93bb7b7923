"""A position of a subtraction game on several heaps: one state, or several that are independent."""

import itertools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from nimbers._base.text import counted, label, quote
from nimbers._games.vectors.picture import states_scene
from nimbers._games.vectors.reading import Vector
from nimbers._games.vectors.rules import VectorRules
from nimbers._model.clues import Clue, Leaves, NoMove, Numbers
from nimbers._model.heaps import Choice, HeapsPart, heaps_in
from nimbers._model.picture import HasPicture, History
from nimbers._pictures.shapes import Scene


class VectorsPart(HeapsPart, HasPicture):
    rules: VectorRules
    piece_noun = "state"

    def describe(self, choice: Choice) -> str:
        index, (left,) = choice
        rank = self.rank_of(index)
        return f"move from {rank and 'the '}{rank}{label(self.heaps[index])} to {label(left)}"

    def name_of(self, index: int) -> str:
        return f"{self.rank_of(index)}state {label(self.heaps[index])}"

    def size_of(self, heap: Vector) -> int:
        return sum(heap)

    def read(self, clue: Clue) -> Iterable[Choice] | None:
        match clue:
            case Leaves([VectorsPart() as goal]):
                return [self._choice_leaving(0, goal.heaps[0])]
            case Leaves(pieces):
                # A finished state may be left out.
                return () if pieces else (c for c in self.choices() if not self.after(c).has_move())
            case Numbers([state]) if len(state) == self.rules.dimensions:
                return [self._choice_leaving(0, tuple(state))]
            case Numbers():
                raise NoMove(f"give {counted(self.rules.dimensions, 'number')}, one for each heap")
        return None

    # A state that plays alone needs only the bits of the lost states.

    def outcome_is_cheaper(self) -> bool:
        return len(self.heaps) == 1 and not self.rules.kept_values.has(self.heaps[0])

    def wins(self) -> bool:
        if len(self.heaps) != 1:
            return self.value != 0
        return not self.rules.is_lost(self.heaps[0], misere=False)

    def winning_choices(self) -> Iterator[Choice]:
        return self._to_lost(misere=False) if len(self.heaps) == 1 else self.choices_to(0)

    def misere_wins(self) -> bool | None:
        return not self.rules.is_lost(self.heaps[0], misere=True) if len(self.heaps) == 1 else None

    def misere_winning_choices(self) -> Iterator[Choice]:
        return self._to_lost(misere=True)

    def _to_lost(self, misere: bool) -> Iterator[Choice]:
        return zip(itertools.repeat(0), self.rules.options_to_lost(self.heaps[0], misere))

    # A cell of the picture is the index of a state, and a state for it: its own, or one to move to.

    def scene(self, history: History) -> Scene:
        start = heaps_in([history.start])
        came_from = {}
        if history.before and history.last:
            came_from[history.last[0]] = heaps_in([history.before])[history.last[0]]
        return states_scene(quote(self.rules), self.heaps, start, came_from)

    def picks(self, choice: Choice) -> tuple[Hashable, ...]:
        index, (left,) = choice
        return ((index, left if len(left) == 2 else self.heaps[index]),)

    def choices_picking(self, cells: Sequence[Any]) -> Iterator[Choice]:
        if len(cells) != 1:
            raise ValueError("select one place")
        ((index, state),) = cells
        if state != self.heaps[index]:
            return iter([self._choice_leaving(index, state)])
        if not self.rules.has_move(state):
            raise ValueError(f"there is no move from {label(state)}")
        return self.choices_in(index)

    def _choice_leaving(self, index: int, state: Vector) -> Choice:
        if not self.rules.allows(self.heaps[index], state):
            move = f"from {label(self.heaps[index])} to {label(state)}"
            raise NoMove(f"the rules do not allow a move {move}")
        return index, (state,)
