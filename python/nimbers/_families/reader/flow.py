"""Where a run on symbols is: inside which loops, under which conditions, and with which names.

Both arms of a test on the state are run, and what they assign is merged. A loop whose length
depends on the state is run once, for all its turns. That is right only if no turn affects another,
and most refusals here make sure of that.
"""

import abc
import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from nimbers._families.expressions import Integer, Table, all_of, any_of, negation, turn
from nimbers._families.family import Family, Loop
from nimbers._families.reader.values import (
    Either,
    Guard,
    Item,
    Items,
    Unknown,
    Unreadable,
    clock,
    described,
    merged,
    with_turns,
)

# A step takes some microseconds.
MAX_STEPS = 60_000
UNSET = Unknown("it may read a name before that has a value")
# A guard and the names, at the end of one way through some code.
End = tuple[Guard, dict[str, Any]]


class TooLong(Unreadable):
    """More steps might read it."""


class Scope:
    def __init__(self, own: Iterable[str], outer: "Scope | None") -> None:
        self.names: dict[str, Any] = dict.fromkeys(own, UNSET)
        self.outer = outer
        self.born = next(clock)


class Flow(abc.ABC):
    def __init__(self, steps: int) -> None:
        self.loops: tuple[Loop, ...] = ()
        self._entered_at: tuple[int, ...] = ()
        self.guard: Guard = ()
        # After a `return` or the like, no state is left to take this way.
        self.has_ended = False
        self.scope = Scope((), None)
        self.failures: list[Family] = []
        self.made: list[Items] = []
        # Each name and list that was read, with its value or its count of changes.
        self.trail: list[tuple[Any, ...]] = []
        self.tables: dict[Any, tuple[Any, Any]] = {}
        self._iterator_began = -1
        self._steps_left = steps

    @abc.abstractmethod
    def call(self, function: Any, arguments: list[Any], named: dict[str, Any]) -> Any:
        """The result of a call, which may have statements to run."""

    def spend(self, steps: int = 1) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooLong("it is too long, once its loops over constants are written out")

    def table(self, owner: Any, key: Any, items: Callable[[], Sequence[int]]) -> Table:
        """One table for each constant and key. The constant is kept, so that its id is too."""
        if (id(owner), key) not in self.tables:
            self.tables[id(owner), key] = owner, Table(items())
        table: Table = self.tables[id(owner), key][1]
        return table

    def fail_if(self, condition: Integer) -> None:
        """Notes where Python raises an error. The run goes on, as such states are never used."""
        if condition != 0:
            self.failures.append(Family(self.loops, (*self.guard, condition), None))

    # Conditions

    def since(self, earlier: Guard, guard: Guard | None = None) -> Guard:
        """The conditions of a guard that an earlier one lacks."""
        return tuple(c for c in (self.guard if guard is None else guard) if c not in earlier)

    def branch(self, condition: Integer, yes: Callable[[], Any], no: Callable[[], Any]) -> Any:
        if isinstance(condition, int):
            return yes() if condition else no()
        before, names = self.guard, self.scope.names
        results, ends = [], []
        for arm, own in (yes, condition), (no, negation(condition)):
            self.guard, self.scope.names, self.has_ended = (*before, own), dict(names), False
            results.append(arm())
            ends += self.leave()
        self.join(before, ends)
        if [guard[:-1] for guard, _ in ends] == [before, before]:
            self.guard = before
        return merged(condition, *results)

    def leave(self) -> list[End]:
        """Ends the present way, and gives its end unless it had ended before."""
        ends = [] if self.has_ended else [(self.guard, self.scope.names)]
        self.has_ended = True
        return ends

    def join(self, before: Guard, ends: list[End]) -> None:
        """Goes on from all these ends, which have no state in common."""
        self.has_ended = not ends
        if ends:
            conditions = [all_of(self.since(before, guard)) for guard, _ in ends]
            names = dict(ends[-1][1])
            for condition, (_, own) in zip(conditions[-2::-1], ends[-2::-1], strict=True):
                names = {name: merged(condition, own[name], names[name]) for name in names}
            rest = self.since(before, ends[0][0]) if len(ends) == 1 else (any_of(conditions),)
            # A long guard would make a loop of many `break`s take quadratic time.
            self.guard = (*before, *(rest if len(rest) < 8 else [all_of(rest)]))
            self.scope.names = names

    def in_each_case(self, value: Any, work: Callable[[Any], Any]) -> Any:
        if not isinstance(value, Either):
            return work(value)
        self.spend()
        return self.branch(
            value.condition,
            lambda: self.in_each_case(value.yes, work),
            lambda: self.in_each_case(value.no, work),
        )

    # Loops

    @contextlib.contextmanager
    def inside(self, item: Item) -> Iterator[Any]:
        """Enters the loops and the guard of an item, and gives its value."""
        self.spend()
        active = {loop.turn for loop in self.loops}
        if twice := {loop.turn: turn() for loop in item.loops if loop.turn in active}:
            item = with_turns(item, twice)
        before = self.loops, self.guard, self._entered_at
        self._entered_at += (next(clock),) * len(item.loops)
        self.loops, self.guard = (*self.loops, *item.loops), (*self.guard, *item.guard)
        yield item.value
        self.loops, self.guard, self._entered_at = before

    # Lists and iterators

    def new(self, kind: type | None, values: Iterable[Any] = ()) -> Items:
        items = [Item((), (), value) for value in values]
        self.made.append(Items(kind, items, self.loops, self.guard, kind not in (set, frozenset)))
        return self.made[-1]

    def read(self, made: Items) -> list[Item]:
        inner = self.loops[len(made.loops) :]
        if made.kind is None:
            if made.is_frozen or inner:
                raise Unreadable("it goes through an iterator more than once")
            made.is_frozen = True
            self.check_unchanged(made.reads)
        made.read_in.update(self._entered_at[len(made.loops) :])
        self._check_turns_apart(made)
        self.trail += [(made, made.changes), *made.reads]
        return list(made.items)

    def append(self, made: Items, value: Any) -> None:
        inner = self.loops[len(made.loops) :]
        made.items.append(Item(inner, self.since(made.guard), value))
        made.grown_in.update(self._entered_at[len(made.loops) :])
        self._check_turns_apart(made)

    def about_to_change(self, made: Any) -> Items:
        is_own = isinstance(made, Items) and made.born > self._iterator_began
        if not is_own or made.kind not in (list, set):
            raise Unreadable(f"changing {described(made)} that it did not make is a side effect")
        if made.is_frozen or made.loops != self.loops[: len(made.loops)]:
            raise Unreadable("it changes a list that it has handed on")
        made.changes += 1
        changing: Items = made
        return changing

    def _check_turns_apart(self, made: Items) -> None:
        if made.read_in & made.grown_in:
            raise Unreadable("one turn of a loop reads a list that an earlier turn has filled")

    @contextlib.contextmanager
    def iterator(self) -> Iterator[Items]:
        """Python would fill the iterator later. That is the same if nothing it reads changes."""
        made, first, outer = self.new(None), len(self.trail), self._iterator_began
        self._iterator_began = made.born
        yield made
        self._iterator_began = outer
        made.reads = self.trail[first:] = self.reads_since(first, made.born)

    def reads_since(self, first: int, born: int) -> list[Any]:
        """The reads from this place in the trail on, of things that were made before a time."""
        older = (read for read in self.trail[first:] if read[0].born < born)
        return list({tuple(map(id, read)): read for read in older}.values())

    def check_unchanged(self, reads: list[Any]) -> None:
        for owner, *what in reads:
            if isinstance(owner, Items):
                is_same = owner.changes == what[0]
            else:
                now, then = owner.names[what[0]], what[1]
                is_same = now is then or (type(now) is type(then) is int and now == then)
            if not is_same:
                raise Unreadable("it changes something that a loop or an iterator has yet to read")
