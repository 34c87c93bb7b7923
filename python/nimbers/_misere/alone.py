"""The method for a sum with one live part, if it can tell who wins without its forms."""

from collections.abc import Iterator

from nimbers._base.runtime.task import Task
from nimbers._misere.by_classes import HasClasses
from nimbers._misere.method import Live, Method
from nimbers._model.loopy_value import Outcome
from nimbers._model.lost import Lost
from nimbers._model.part import Part, Turn
from nimbers._model.sum import Sum


def if_one_part_knows(game: Sum, live: Live) -> Method | None:
    if len(live) == 1:
        ((index, part),) = live.items()
        if (wins := part.misere_wins()) is not None:
            return Alone(game, index, part, wins)
    return None


class Alone(Method):
    def __init__(self, game: Sum, index: int, part: Part, wins: bool) -> None:
        super().__init__(game, {index: part})
        self._index, self._part, self._wins = index, part, wins

    def outcome(self) -> Outcome:
        return "N" if self._wins else "P"

    def winning_turns(self) -> Iterator[Turn]:
        choices = self._part.misere_winning_choices()
        if choices is None:
            return super().winning_turns()
        return ((self._index, choice) for choice in choices)

    def lost_heaps(self, count: int, task: Task) -> Lost | None:
        part = self._part
        return part.misere_lost_heaps(count, task) if isinstance(part, HasClasses) else None
