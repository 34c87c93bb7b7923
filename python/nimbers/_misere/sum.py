"""A sum in which the last move loses. Its method answers every question about it."""

import math
from collections.abc import Callable, Iterator
from typing import NoReturn

import numpy as np

from nimbers._base.runtime.task import Task
from nimbers._misere import bouton, by_classes
from nimbers._misere.choose import choose
from nimbers._misere.method import Live, Method
from nimbers._model.blocks import Block
from nimbers._model.loopy_value import Outcome
from nimbers._model.lost import Lost, places, states
from nimbers._model.part import Part, Turn
from nimbers._model.rules import Shape
from nimbers._model.sum import Sum


class MisereSum(Sum):
    is_misere = True
    _method: Method | None = None
    _method_stamp: object = None

    @property
    def value(self) -> NoReturn:
        raise TypeError(
            "a misère position has no value: when the last move loses, no number for each part "
            "tells by XOR who wins a sum. Ask for is_winning or winning_moves()"
        )

    def live(self) -> Live:
        return {index: part for index, part in enumerate(self.parts) if part.has_move()}

    def method(self) -> Method:
        stamp = self.stamp()
        if self._method is None or self._method_stamp != stamp:
            self._method, self._method_stamp = choose(self, self.live()), stamp
        return self._method

    def outcome(self) -> Outcome:
        return self.method().outcome()

    def wins(self) -> bool:
        return self.outcome() == "N"

    def winning_turns(self) -> Iterator[Turn]:
        return self.method().winning_turns() if self.wins() else iter(())

    def winning_turn(self) -> Turn | None:
        return self.method().best_turn()

    def draw_keeping_turn(self) -> Turn | None:
        return self.method().best_turn()

    def explanation(self) -> list[Block] | None:
        # A quotient may explain a sum whose outcome did not need it.
        if by_classes.study_for_an_explanation(self, self.live()):
            self._method = None
        return self.method().explanation()

    def after(self, turn: Turn) -> Sum:
        after = super().after(turn)
        assert isinstance(after, MisereSum)
        after._method = self._method and self._method.handed_on(after)
        after._method_stamp = self._method_stamp
        return after

    def __repr__(self) -> str:
        normal = super().__repr__()
        return f"({normal}).misere()" if len(self.parts) > 1 else f"{normal}.misere()"


def lost_heaps(lone: Callable[[int], Part | None], count: int, task: Task) -> Lost:
    """The heaps below `count` that are lost in misère play. `lone` makes the part of one heap."""
    largest = lone(count - 1)
    # A built-in game's method for its largest heap often knows all the smaller ones. A user's
    # game is asked from the bottom up, which keeps its searches shallow.
    if isinstance(largest, by_classes.HasClasses | bouton.NimHeaps):
        found = choose(MisereSum(((largest,),)), {0: largest}).lost_heaps(count, task)
        if found is not None:
            return found
    task.afford(8 * count)
    is_lost = np.zeros(count, np.bool_)
    for heap in range(count):
        is_lost[heap] = _is_lost(lone(heap))
        task.report(heap, count)
    return places(is_lost, task)


def lost_states(lone: Callable[[Shape], Part | None], shape: Shape, task: Task) -> Lost:
    """The tuples of a box that are lost in misère play. `lone` makes the part of one tuple."""
    count = math.prod(shape)
    task.afford(8 * count)
    is_lost = np.zeros(shape, np.bool_)
    for done, state in enumerate(np.ndindex(shape)):
        is_lost[state] = _is_lost(lone(state))
        task.report(done, count)
    return states(is_lost, task)


def _is_lost(part: Part | None) -> bool:
    return part is not None and MisereSum(((part,),)).outcome() == "P"
