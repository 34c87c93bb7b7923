"""A sum of parts in normal play. Every position is one, most often of a single part."""

import functools
import itertools
import operator
from collections.abc import Hashable, Iterable, Iterator

from nimbers._base.multiset import Multiset
from nimbers._base.runtime.task import Task
from nimbers._base.text import counted, shorten
from nimbers._model import draws
from nimbers._model.loopy_value import Outcome
from nimbers._model.part import Part, Turn

# Stretches of parts. `sum()` adds one part at a time, and must not copy all the others each time.
Chunks = tuple[tuple[Part, ...], ...]
_MAX_CHUNKS = 64


def nim_sum(values: Iterable[int]) -> int:
    return functools.reduce(operator.xor, values, 0)


class Sum:
    """Several parts, of which a move changes exactly one."""

    is_misere = False
    _changing: list[Part] | None = None
    _value: tuple[object, int] | None = None

    def __init__(self, chunks: Chunks) -> None:
        self.chunks = chunks

    @property
    def parts(self) -> tuple[Part, ...]:
        if len(self.chunks) > 1:
            _afford(self.chunks)
            self.chunks = (tuple(itertools.chain.from_iterable(self.chunks)),)
        return self.chunks[0]

    def plus(self, other: "Sum") -> "Sum":
        chunks = self.chunks + other.chunks
        return type(self)(chunks if len(chunks) <= _MAX_CHUNKS else _merged(chunks))

    def alone(self, part: Part) -> "Sum":
        """One part, under the same convention."""
        return type(self)(((part,),))

    def after(self, turn: Turn) -> "Sum":
        index, choice = turn
        parts = list(self.parts)
        parts[index] = parts[index].play(choice)
        return type(self)((tuple(parts),))

    def turns(self) -> Iterator[Turn]:
        for index, part in enumerate(self.parts):
            for choice in part.choices():
                yield index, choice

    def is_over(self) -> bool:
        return not any(part.has_move() for part in self.parts)

    def stamp(self) -> object:
        """An answer that is kept outside the games' stores is good while this stays equal."""
        if self._changing is None:
            # One part speaks for all those of its ruleset.
            by_rules = {id(part.rules): part for part in self.parts}
            self._changing = [part for part in by_rules.values() if not part.is_built_in()]
        return self._changing and [part.stamp() for part in self._changing]

    @property
    def value(self) -> int:
        parts = self.chunks[0] if len(self.chunks) == 1 else self.parts
        if len(parts) == 1:
            return parts[0].value
        stamp = self.stamp()
        if self._value is None or self._value[0] != stamp:
            total = 0
            for part in parts:
                total ^= part.value
            self._value = stamp, total
        return self._value[1]

    def may_repeat(self) -> bool:
        parts = self.parts
        if len(parts) == 1:
            return isinstance(parts[0], draws.MayRepeat)
        return any(issubclass(kind, draws.MayRepeat) for kind in set(map(type, parts)))

    def wins(self) -> bool:
        parts = self.chunks[0] if len(self.chunks) == 1 else self.parts
        # This is `isinstance`, which is slow for an abstract class.
        if len(parts) == 1 and draws.MayRepeat not in type(parts[0]).__mro__:
            return parts[0].wins()
        if self.may_repeat():
            return self.outcome() == "N"
        alone = self._only_live_part()
        return self.value != 0 if alone is None else alone[1].wins()

    def outcome(self) -> Outcome:
        if self.may_repeat():
            return draws.loopy_value(self.parts).outcome
        return "N" if self.wins() else "P"

    def winning_turns(self) -> Iterator[Turn]:
        if not self.wins():
            return
        if self.may_repeat():
            yield from draws.winning_turns(self.parts)
            return
        if (alone := self._only_live_part()) is not None:
            yield from ((alone[0], choice) for choice in alone[1].winning_choices())
            return
        total = self.value
        for index, part in enumerate(self.parts):
            yield from ((index, choice) for choice in part.choices_to(part.value ^ total))

    def best_turn(self) -> Turn | None:
        """A winning turn; else one that keeps the draw, or keeps the game going; else None."""
        outcome = self.outcome()
        if outcome == "D":
            return self.draw_keeping_turn()
        turn = self.winning_turn() if outcome == "N" else None
        return turn or self._stalling_turn()

    def draw_keeping_turn(self) -> Turn | None:
        return draws.draw_keeping_turn(self.parts)

    def winning_turn(self) -> Turn | None:
        """The winning turn that is quickest to find, in a sum that is won."""
        if self.may_repeat():
            return draws.winning_turn(self.parts)
        if (alone := self._only_live_part()) is not None:
            return alone[0], alone[1].winning_choice()
        total = self.value
        # A part whose value must fall is sure to have the move, by the mex rule.
        for index, part in enumerate(self.parts):
            if (target := part.value ^ total) < part.value:
                return index, next(part.choices_to(target))
        return None

    def _stalling_turn(self) -> Turn | None:
        live = [index for index, part in enumerate(self.parts) if part.has_move()]
        if not live:
            return None
        index = max(live, key=lambda index: self.parts[index].size())
        return index, self.parts[index].stalling_choice()

    def _only_live_part(self) -> tuple[int, Part] | None:
        """The part that plays alone, and its index, unless the values serve as well."""
        parts, index = self.parts, 0
        if len(parts) > 1:
            if not any(part.outcome_is_cheaper() for part in parts):
                return None
            live = list(itertools.islice((i for i, p in enumerate(parts) if p.has_move()), 2))
            if len(live) != 1:
                return None
            index = live[0]
        return index, parts[index]

    def describe(self, turn: Turn) -> str:
        index, choice = turn
        action = self.parts[index].describe(choice)
        return f"in part {index}, {action}" if len(self.parts) > 1 else action

    def caption(self, index: int, text: str) -> str:
        """A text about one part, which says which it is if there are several."""
        return f"part {index}: {text}" if len(self.parts) > 1 else text

    def label(self) -> str:
        """A few characters that tell the positions of one game apart."""
        return shorten(" | ".join(part.label() for part in self.parts), 120)

    def shape(self) -> Hashable:
        """What stays the same when pieces or parts change places."""
        return Multiset(tuple(part.shape() for part in self.parts))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sum):
            return NotImplemented
        return self.is_misere == other.is_misere and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __repr__(self) -> str:
        # Python cannot compile a very long chain of additions.
        if len(self.parts) > 50:
            return f"sum({list(self.parts)!r})"
        return " + ".join(map(repr, self.parts))


def _merged(chunks: Chunks) -> Chunks:
    """Joins neighbours of about the same length, so a part is copied only log n times."""
    _afford(chunks)
    merged: list[tuple[Part, ...]] = []
    for chunk in chunks:
        while merged and len(merged[-1]) <= 2 * len(chunk) <= 4 * len(merged[-1]):
            chunk = merged.pop() + chunk
        merged.append(chunk)
    return tuple(merged)


def _afford(chunks: Chunks) -> None:
    count = sum(map(len, chunks))
    Task(f"a sum of {counted(count, 'part')}").afford(16 * count)
