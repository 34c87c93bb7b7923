"""The model that every game shares: a position is a sum of parts, and a move is a choice in one."""

import abc
import collections
import functools
import operator
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from nimbers._base.checks import integer
from nimbers._base.task import Task
from nimbers._base.text import counted, joined, quote
from nimbers._model.move import Move, Moves
from nimbers._model.pictured import Pictured

if TYPE_CHECKING:
    from nimbers._analysis.explain import Explanation
    from nimbers._analysis.tree import Tree
    from nimbers._model.part import Part

# The index of a part, and a choice in that part's own terms.
Turn = tuple[int, Any]


def multiset(items: Iterable[Hashable]) -> Hashable:
    return frozenset(collections.Counter(items).items())


def nim_sum(values: Iterable[int]) -> int:
    return functools.reduce(operator.xor, values, 0)


class Position(Pictured):
    """Something to play. It is immutable, hashable and picklable."""

    _known_value: int | None = None
    _part_count = 1
    _is_misere = False

    @property
    @abc.abstractmethod
    def _parts(self) -> tuple["Part", ...]: ...

    @abc.abstractmethod
    def _key(self) -> Hashable:
        """What equal positions of one class have in common."""

    @property
    def parts(self) -> tuple["Position", ...]:
        """The terms of a sum. Any other position is its own only part."""
        return self._parts

    @property
    def value(self) -> int:
        """The Sprague–Grundy value."""
        if self._known_value is None:
            self._known_value = self._value()
        return self._known_value

    @property
    def is_winning(self) -> bool:
        """Whether the player to move wins."""
        alone = self._only_live_part()
        return self.value != 0 if alone is None else self._parts[alone]._wins_alone()

    @property
    def is_over(self) -> bool:
        """Whether there is no move."""
        return not any(part._has_move() for part in self._parts)

    def moves(self) -> Moves:
        """Every legal move, lazily."""
        return Moves(self, winning=False)

    def winning_moves(self) -> Moves:
        """Every move that leaves the opponent a lost position, lazily."""
        return Moves(self, winning=True)

    def best_move(self) -> Move | None:
        """A winning move; else a move that keeps the game going; else None."""
        turn = self._best_turn() if self.is_winning else None
        turn = turn or self._stalling_turn()
        return None if turn is None else Move(self, *turn)

    def play(self, *cells: SupportsIndex | Move, part: SupportsIndex = 0) -> "Position":
        """The position after picking these cells, numbered from 1, or after a `Move`."""
        if len(cells) == 1 and isinstance(move := cells[0], Move):
            if move._position != self:
                raise ValueError(
                    f"{move!r} is a move of {quote(move._position)}, not {quote(self)}"
                )
            return move.result
        index = integer(part, "part")
        if index >= len(self._parts):
            raise ValueError(
                f"there is no part {quote(index)}: {quote(self)} has "
                f"{counted(len(self._parts), 'part')}, counted from 0"
            )
        if len(self._parts) > 1 and not self._parts[index]._has_move():
            raise ValueError(f"part {index} has no move; choose another with part=…")
        picked = sorted(integer(cell, "a cell", None) for cell in cells)  # type: ignore[arg-type]
        return self._after_move(index, self._parts[index]._choice_of(picked))

    def misere(self) -> "Position":
        """The same position, where the last move loses."""
        from nimbers._analysis.misere import Misere

        return Misere(self)

    def explain(self) -> "Explanation":
        """Why the value, or the outcome, is what it is."""
        from nimbers._analysis.explain import Explanation

        return Explanation(self)

    def tree(self) -> "Tree":
        """The game graph, with equal positions merged. A large one is shortened."""
        from nimbers._analysis.tree import Tree

        return Tree(self)

    def _repr_svg_(self) -> str:
        from nimbers.display import _position

        return _position.svg(self)

    def _alt_text(self) -> str:
        return quote(self)

    def _label(self) -> str:
        """A few characters that tell the positions of one game apart."""
        return joined((part._label() for part in self._parts), " | ")

    def _shape(self) -> Hashable:
        """What stays the same when pieces or parts change places."""
        return multiset(part._shape() for part in self._parts)

    def _value(self) -> int:
        return nim_sum(part.value for part in self._parts)

    def _turns(self) -> Iterator[Turn]:
        for index, part in enumerate(self._parts):
            for choice in part._choices():
                yield index, choice

    def _winning_turns(self) -> Iterator[Turn]:
        if not self.is_winning:
            return
        if (alone := self._only_live_part()) is not None:
            yield from ((alone, choice) for choice in self._parts[alone]._choices_to(0))
            return
        for index, part in enumerate(self._parts):
            yield from ((index, choice) for choice in part._choices_to(part.value ^ self.value))

    def _best_turn(self) -> Turn | None:
        if (alone := self._only_live_part()) is not None:
            return alone, self._parts[alone]._winning_choice()
        # A part whose value must fall is sure to have the move, by the mex rule.
        for index, part in enumerate(self._parts):
            if (target := part.value ^ self.value) < part.value:
                return index, next(part._choices_to(target))
        return None

    def _stalling_turn(self) -> Turn | None:
        live = [index for index, part in enumerate(self._parts) if part._has_move()]
        if not live:
            return None
        index = max(live, key=lambda index: self._parts[index]._size())
        return index, self._parts[index]._stalling_choice()

    def _only_live_part(self) -> int | None:
        """A part that plays alone needs only its outcome, which can be cheaper than its value."""
        if len(self._parts) == 1:
            return 0
        if not any(part._outcome_is_cheaper() for part in self._parts):
            return None
        live = (index for index, part in enumerate(self._parts) if part._has_move())
        first = next(live, None)
        return first if next(live, None) is None else None

    def _after_move(self, index: int, choice: Any) -> "Position":
        parts = self._parts
        return sum_of((*parts[:index], parts[index]._after(choice), *parts[index + 1 :]))

    def __add__(self, other: "Position") -> "Position":
        if not isinstance(other, Position):
            return NotImplemented
        if self._is_misere != other._is_misere:
            raise TypeError(
                "a misère position and a normal one cannot be added: a sum has only one last move, "
                "which either wins or loses. Add the normal positions first: (a + b).misere()"
            )
        return self._plus(other)

    def _plus(self, other: "Position") -> "Position":
        return Sum((self, other))

    def __radd__(self, other: Literal[0]) -> "Position":
        # `sum()` starts from 0.
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return type(self) is type(other) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())


class Sum(Position):
    """Several parts, of which a move changes exactly one."""

    def __init__(self, terms: tuple[Position, ...], flat: bool = False) -> None:
        # Terms are flattened on first use, so that `sum()` takes linear time.
        self._terms: tuple[Any, ...] = terms
        self._flat = flat
        self._part_count = len(terms) if flat else sum(term._part_count for term in terms)

    @property
    def _parts(self) -> tuple["Part", ...]:
        if not self._flat:
            Task(f"a sum of {counted(self._part_count, 'part')}").afford(16 * self._part_count)
            parts, pending = [], list(self._terms)
            while pending:
                term = pending.pop()
                if isinstance(term, Sum):
                    pending += term._terms
                else:
                    parts.append(term)
            self._terms = tuple(reversed(parts))
            self._flat = True
        return self._terms

    def _key(self) -> Hashable:
        return self._parts

    def __repr__(self) -> str:
        # Python cannot compile a very long chain of additions.
        if len(self._parts) > 50:
            return f"sum({list(self._parts)!r})"
        return " + ".join(map(repr, self._parts))

    def __reduce__(self) -> tuple[Any, ...]:
        return sum, (self._parts,)


def sum_of(parts: tuple["Part", ...]) -> Position:
    return parts[0] if len(parts) == 1 else Sum(parts, flat=True)
