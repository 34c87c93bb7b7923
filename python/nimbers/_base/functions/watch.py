"""Keeps what is known about a user's game only as long as its functions stay as they were."""

import itertools
import threading
import time
import weakref
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Sequence, Sized
from typing import Any, Generic, TypeVar

from nimbers._base.functions.pace import Pace
from nimbers._base.functions.reads import MISSING, Place, Reads
from nimbers._base.text import quote
from nimbers._core import changed_places

S = TypeVar("S")
T = TypeVar("T")
# The places that are compared before every question may take about this many nanoseconds.
_CHEAP = 3000
# The watches that have scratch, which two rulesets may share, and a clock that orders their events.
_with_scratch: "weakref.WeakSet[Watch[Any]]" = weakref.WeakSet()
_clock = itertools.count(1)
# These show which costly places are scratch, so they are compared whatever that takes.
_FIRST_BLOCKS = 4
_MAX_PROBES, _MAX_PROBED_MOVES = 16, 10_000


class Watch(Generic[S]):
    """Holds a store of answers, and makes a new one whenever some functions read something new.

    Call the functions only in a `with` block of the watch, just after `store()`. What they change
    there, such as a counter or a memo, is their *scratch*, and no change of the rules.

    Where the walk cannot see all that they read, a few states are remembered with their
    `options`, and are asked again.
    """

    def __init__(
        self,
        functions: Sequence[Any],
        make_store: Callable[[], S],
        options: Callable[[Any], Iterable[Hashable]],
    ) -> None:
        self._functions, self._make_store, self._options = functions, make_store, options
        self.pace = Pace()
        self._scratch: set[Hashable] = set()
        # For each thread in a `with` block: whether every place was compared as each block began.
        self._running: dict[int, list[bool]] = {}
        self._cheap: list[Place] = []
        self._costly: list[Place] = []
        self._ran_at = 0
        # After this many blocks, functions that have no scratch are calm, and need no block. If
        # they write after all, that counts as a change, and they are watched for longer.
        self._blocks_to_calm = 4
        # A function that is being unpickled is half built, so the walk waits for a question.
        self._has_changed = True
        self.is_partial = self.yields_and_returns = self.has_costly = self.is_calm = False

    def store(self) -> S:
        is_due = self._has_changed or (self.has_costly and self.pace.is_due())
        if not is_due and not changed_places(self._cheap, MISSING):
            return self._store
        # While a function asks about its own game, its scratch is not accepted yet.
        if not (self._running and threading.get_ident() in self._running):
            self._compare()
            if self._has_changed:
                self._start_again()
        return self._store

    def _start_again(self) -> None:
        self._probes: list[Place] = []
        self._unprobed: list[Any] = []
        self._calls = self._blocks = 0
        self._blocks_to_calm *= 4
        self.is_calm = False
        self._walk()
        self.pace.start_again()
        self._store: S = self._make_store()
        self._has_changed = False

    def _walk(self) -> None:
        reads = Reads(self._functions)
        self.is_partial, self.yields_and_returns = reads.is_partial, reads.yields_and_returns
        cheap, costly, spent = [], [], 0
        for place in reads.places:
            # A name is always compared, unless a flood of them comes before it.
            room = _CHEAP * (4 if place.cost <= 30 else 1) - spent
            if place.cost <= room and place.key not in self._scratch:
                cheap.append(place)
                spent += place.cost
            else:
                costly.append(place)
        self._cheap, self._costly, self._compared_at = cheap, costly, next(_clock)
        self.has_costly = bool(costly) or self.is_partial

    def _compare(self) -> bool:
        """Looks for a change, and tells whether it has looked everywhere."""
        if self._has_changed:
            return True
        if changed := changed_places(self._cheap, MISSING):
            # Scratch leads to a new walk, which would hide a change in a costly place.
            self._judge(changed + changed_places(self._costly, MISSING))
        if self.has_costly and not self._has_changed:
            if not self.pace.is_due():
                return False
            started = time.perf_counter()
            self._judge(changed_places(self._costly, MISSING))
            self._has_changed = self._has_changed or self._probes_differ()
            self.pace.charge(started, self._has_changed)
        return True

    def _judge(self, changed: list[Place]) -> None:
        """A place has changed the rules, unless it is scratch that may have been written since."""
        if changed:
            writers = (watch for watch in list(_with_scratch) if watch._ran_at > self._compared_at)
            scratch = set().union(*(watch._scratch for watch in writers))
            self._has_changed = any(place.key not in scratch for place in changed)
            if not self._has_changed:
                self._note_scratch(changed)

    def _note_scratch(self, changed: list[Place]) -> None:
        self._scratch.update(place.key for place in changed)
        _with_scratch.add(self)
        self._walk()

    def __enter__(self) -> None:
        thread = threading.get_ident()
        if thread in self._running:
            self._running[thread].append(False)
            return
        if self.has_costly and self._blocks < _FIRST_BLOCKS:
            self.pace.insist()
        self._running[thread] = [self.has_costly and self.pace.is_due() and self._compare()]

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        thread = threading.get_ident()
        blocks = self._running[thread]
        if len(blocks) > 1:
            blocks.pop()
            return
        try:
            if not self._has_changed:
                self._accept_own_changes(blocks[0])
        finally:
            del self._running[thread]

    def _accept_own_changes(self, everywhere: bool) -> None:
        if self._unprobed:
            self._add_probes()
        self._ran_at = next(_clock)
        changed = changed_places(self._cheap, MISSING)
        if changed or everywhere:
            started = time.perf_counter()
            costly = changed_places(self._costly, MISSING)
            written = {id(place.owner) for place in changed}
            if not everywhere and any(
                place.key not in self._scratch and id(place.owner) not in written
                for place in costly
            ):
                # The user may have changed it before the block began.
                self._has_changed = True
            elif changed or costly:
                self._note_scratch(changed + costly)
            self._compared_at = next(_clock)
            self.pace.charge(started)
        self._blocks += 1
        self.is_calm = self._blocks > self._blocks_to_calm and not (
            self._scratch or self.is_partial
        )

    def lazily(self, items: Iterator[T]) -> Iterator[T]:
        """The items of an iterator that calls the functions. The user may act between two."""
        size = 1
        while True:
            batch: list[T] = []
            try:
                self.store()
                with self:
                    batch.extend(itertools.islice(items, size))
            except Exception:
                yield from batch
                raise
            yield from batch
            if len(batch) < size:
                return
            size = min(2 * size, 64)

    def guarded(self, function: Callable[[Any], T], name: str) -> Callable[[Any], T]:
        """The function with the checks that the last walk calls for. Most need none."""
        if not (self.is_partial or self.yields_and_returns):
            return function

        def call(state: Any) -> Any:
            if self.is_partial:
                self._note_call(state)
            moves = function(state)
            return _losing_nothing(moves, name, state) if isinstance(moves, Generator) else moves

        return call

    def _note_call(self, state: Any) -> None:
        """Keeps ever fewer of the states, to ask about them again."""
        self._calls += 1
        if self._calls.bit_count() <= (2 if self._calls < 64 else 1):
            self._unprobed.append(state)

    def _add_probes(self) -> None:
        for state in self._unprobed[:]:
            self._probes.append(Place(self._probe, (state,), self._probe(state), None, "probe"))
        del self._probes[:-_MAX_PROBES], self._unprobed[:]

    def _probe(self, state: Any) -> int:
        calls = self._calls
        try:
            options = list(itertools.islice(self._options(state), _MAX_PROBED_MOVES))
        except Exception as error:
            return hash(type(error))
        finally:
            self._calls = calls
        # The order does not count, since a function may shuffle its moves.
        return hash(frozenset(options)) if len(options) < _MAX_PROBED_MOVES else 0

    def _probes_differ(self) -> bool:
        if not self._probes:
            return False
        self._running[threading.get_ident()] = [False]
        try:
            return bool(changed_places(self._probes, MISSING))
        finally:
            del self._running[threading.get_ident()], self._unprobed[:]
            self._ran_at = next(_clock)


def _losing_nothing(moves: Generator[T, None, Any], name: str, state: Any) -> Iterator[T]:
    returned = yield from moves
    if returned is not None and not (isinstance(returned, Sized) and len(returned) == 0):
        raise TypeError(
            f"{name} has a `yield`, and for {quote(state)} it also returns {quote(returned)}, "
            "which Python drops. Give those moves with `yield` or `yield from` too, and then "
            "write a bare `return`"
        )
