"""A position in which the last move loses."""

from collections.abc import Hashable, Iterator
from typing import Any, NoReturn

from nimbers import _core
from nimbers._analysis import misere_solver as _misere_solver
from nimbers._games import nim as _bouton
from nimbers._games.subtraction import NIM
from nimbers._games.word import Word
from nimbers._model.heaps import Heaps
from nimbers._model.part import Part
from nimbers._model.position import Position, Sum, Turn


class Misere(Position):
    _is_misere = True

    def __init__(self, normal: Position) -> None:
        self._normal = normal
        self._won: bool | None = None
        self._word_options: list[int] = []

    @property
    def _parts(self) -> tuple[Part, ...]:
        return self._normal._parts

    @property
    def parts(self) -> tuple[Position, ...]:
        return tuple(map(Misere, self._parts))

    @property
    def heaps(self) -> tuple[Any, ...]:
        """The heaps or states, where the normal position has them."""
        return self._normal.heaps  # type: ignore[attr-defined, no-any-return]

    @property
    def value(self) -> NoReturn:
        raise TypeError(
            "a misère position has no value: when the last move loses, no number for each part "
            "tells by XOR who wins a sum. Ask for is_winning or winning_moves()"
        )

    @property
    def is_winning(self) -> bool:
        if self._won is None:
            if (nim := self._nim_parts()) is not None:
                self._won = _bouton.wins(nim)
            elif self._lone_word() is not None:
                self._won = next(self._winning_turns(), None) is not None
            else:
                self._won = _misere_solver.wins(self._parts)
        return self._won

    def misere(self) -> Position:
        return self

    def _nim_parts(self) -> list[Heaps] | None:
        """The parts, with the finished ones as empty Nim, if all that is left is Nim."""
        parts = []
        for part in self._parts:
            if isinstance(part, Heaps) and part._rules is NIM:
                parts.append(part)
            elif part._has_move():
                return None
            else:
                parts.append(NIM())
        return parts

    def _lone_word(self) -> int | None:
        """The index of a word that plays alone, for which a sweep beats the search."""
        index = self._only_live_part()
        part = None if index is None else self._parts[index]
        return index if isinstance(part, Word) and part._has_move() else None

    def _winning_turns(self) -> Iterator[Turn]:
        if (nim := self._nim_parts()) is not None:
            yield from _bouton.winning_turns(nim)
        elif (index := self._lone_word()) is not None:
            word = self._parts[index]
            assert isinstance(word, Word)
            if not self._word_options:
                with word._task() as task:
                    self._word_options = _core.word_options(word._ranks, None, task)
            yield from ((index, (at,)) for at, won in enumerate(self._word_options, 1) if not won)
        elif self.is_winning:
            yield from (turn for turn in self._turns() if not self._after_move(*turn).is_winning)

    def _best_turn(self) -> Turn | None:
        # The search has found one winning move. Settling those before it could take far longer.
        if self._nim_parts() is None and self._lone_word() is None:
            for turn in self._turns():
                if _misere_solver.known_to_lose(self._after_move(*turn)._parts):
                    return turn
        return next(self._winning_turns(), None)

    def _after_move(self, index: int, choice: Any) -> Position:
        return Misere(self._normal._after_move(index, choice))

    def _plus(self, other: Position) -> Position:
        assert isinstance(other, Misere)
        return Misere(Sum((self._normal, other._normal)))

    def _key(self) -> Hashable:
        return self._normal

    def __repr__(self) -> str:
        normal = repr(self._normal)
        return f"({normal}).misere()" if isinstance(self._normal, Sum) else f"{normal}.misere()"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._normal.misere, ()
