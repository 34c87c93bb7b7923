"""What each kind of game must supply to take part in positions and sums."""

import abc
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from nimbers._model.position import Position


class Piece(NamedTuple):
    """One of the independent games in a part: a heap, a run of counters, or a word."""

    name: str
    value: int


class Part(Position):
    """A position of one game. Each kind has its own form of *choice*, which names a move."""

    @property
    def _parts(self) -> tuple["Part", ...]:
        return (self,)

    @abc.abstractmethod
    def _value(self) -> int: ...

    @abc.abstractmethod
    def _choices(self) -> Iterator[Any]: ...

    @abc.abstractmethod
    def _choices_to(self, value: int) -> Iterator[Any]:
        """The choices that leave this value."""

    @abc.abstractmethod
    def _choice_of(self, cells: list[int]) -> Any:
        """The choice that picks these sorted cells, or a `ValueError` that says why none does."""

    @abc.abstractmethod
    def _after(self, choice: Any) -> "Part": ...

    @abc.abstractmethod
    def _describe(self, choice: Any) -> str: ...

    @abc.abstractmethod
    def _size(self) -> int:
        """Roughly how much play it has in it."""

    @abc.abstractmethod
    def _stalling_choice(self) -> Any:
        """A choice that keeps the game going. There must be a move."""

    @abc.abstractmethod
    def _label(self) -> str: ...

    @abc.abstractmethod
    def _shape(self) -> Hashable: ...

    @abc.abstractmethod
    def _pieces(self) -> list[Piece]: ...

    @abc.abstractmethod
    def _piece_of(self, choice: Any) -> int:
        """The index of the piece that a choice changes."""

    def _cells(self, choice: Any) -> tuple[int, ...]:
        return tuple(choice)

    def _has_move(self) -> bool:
        return next(self._choices(), None) is not None

    def _outcome_is_cheaper(self) -> bool:
        return False

    def _wins_alone(self) -> bool:
        return self.value != 0

    def _winning_choice(self) -> Any:
        return next(self._choices_to(0))
