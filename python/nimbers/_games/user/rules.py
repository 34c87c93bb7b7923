"""The rules that a user's function gives. Their heaps are its states."""

import itertools
import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimbers._analysis.counting.spectrum import HasNoTable
from nimbers._base.functions.pickling import identity_of, portable
from nimbers._base.functions.reads import Reads
from nimbers._base.functions.watch import Watch
from nimbers._base.graphs import Successors
from nimbers._base.runtime.task import Task
from nimbers._base.states import MISERE_WINS, VALUE, WINS
from nimbers._base.text import quote, quote_with_type
from nimbers._core import Split
from nimbers._families.family import Game
from nimbers._games.user.compiled import CompiledStore
from nimbers._games.user.graph import Graph
from nimbers._games.user.native import length_accepted, plain
from nimbers._games.user.store import LegalFunction, MovesFunction
from nimbers._model import lost
from nimbers._model.lost import Lost
from nimbers._model.rules import Option, Shape
from nimbers._model.sum import nim_sum
from nimbers._pictures.grid import Grid

PictureFunction = Callable[[Any], str]
_MAX_PICTURE = 10**6
# A tuple in a list, and each of its entries.
_BYTES_PER_TUPLE, _BYTES_PER_ENTRY = 56, 8


class UserRules(HasNoTable):
    def __init__(
        self,
        moves: MovesFunction | Successors,
        name: str,
        picture: PictureFunction | None = None,
        token: str | None = None,
        pos: dict[Any, complex] | None = None,
        legal: LegalFunction | None = None,
        compile: bool | None = None,
        sources: dict[str, str] | None = None,
    ) -> None:
        if sources:
            from nimbers._families.reader.source import receive

            receive(sources)
        self.moves = Graph(moves, pos) if isinstance(moves, dict) else moves
        self._name = name
        self._picture = picture
        self.has_picture = picture is not None
        self._identity = identity_of(moves, token, legal)
        self.legal = legal
        self.compile = False if isinstance(self.moves, Graph) else compile
        self._takes_any_state = not (legal or compile or isinstance(self.moves, Graph))
        # A graph is a copy, so it cannot change.
        self.functions = [legal] if isinstance(self.moves, Graph) else [self.moves, legal]
        self.watch: Watch[CompiledStore] = Watch(self.functions, self.make_store, self.options)

    def make_store(self) -> CompiledStore:
        return CompiledStore(self.moves, self.legal, self._name, self.watch, self.compile)

    @property
    def graph(self) -> CompiledStore:
        return self.watch.store()

    def arguments(self) -> dict[str, Any]:
        """What builds these rules again. Pickles hold these keys."""
        pos = self.moves.pos if isinstance(self.moves, Graph) else None
        return {
            "moves": self.moves.successors
            if isinstance(self.moves, Graph)
            else portable(self.moves),
            "name": self._name,
            "picture": self._picture,
            "token": self._identity.token,
            **({"pos": pos} if pos else {}),
            **({"legal": portable(self.legal)} if self.legal else {}),
            **(
                {}
                if self.compile is None or isinstance(self.moves, Graph)
                else {"compile": self.compile}
            ),
        }

    def sources(self) -> dict[str, str]:
        """What the reader needs in a process that has the functions, but not their source."""
        from nimbers._families.reader.source import texts_to_send

        return {} if self.compile is False else texts_to_send(Reads(self.functions).own_functions)

    def grid(self, state: Any) -> Grid | None:
        if self._picture is None:
            return None
        about = f"the picture function of {self!r}, for the state {quote(state)},"
        try:
            text = self._picture(state)
        except Exception as error:
            raise ValueError(f"{about} failed with {type(error).__name__}: {error}") from error
        if not isinstance(text, str):
            raise TypeError(
                f"{about} returned {quote_with_type(text)}. It must return one string, with a "
                'line for each row, as "\\n".join(rows) gives'
            )
        if len(text) > _MAX_PICTURE:
            raise ValueError(
                f"{about} returned {len(text):,} characters; a picture may have {_MAX_PICTURE:,}"
            )
        return Grid.of_text(text)

    def key(self) -> Hashable:
        return self._identity.token

    def heaps(self, given: tuple[Any, ...]) -> tuple[Any, ...]:
        states = Split(*given).parts
        if len(states) != 1 or type(states[0]) not in (int, str):
            states = tuple(map(plain, states))
        if self.watch.has_costly:
            self.watch.pace.hear(states)
        if self._takes_any_state:
            try:
                hash(states)
                return states
            except TypeError:
                pass  # The loop below says which state it is.
        store = self.graph
        for state in states:
            store.check(state)
            if isinstance(self.moves, Graph):
                self.moves.check(state)
            store.check_exists(state)
            if self.compile:
                store.check_readable(state)
        return states

    def lone(self, entry: int | Shape) -> tuple[Any, ...] | None:
        return (entry,) if self.legal is None or self.graph.exist([entry])[0] else None

    def values_for(self, states: Sequence[Any], task: Task) -> NDArray[np.int32]:
        return np.array(self.graph.table(states, task), np.int32)

    def for_each(
        self, states: Sequence[Any], find: Callable[[Sequence[Any]], Any]
    ) -> NDArray[np.int32]:
        """The numbers that `find` gives for the states that exist, and -1 for the others."""
        exists = None if self.legal is None else self.graph.exist(states)
        if exists is not None:
            states = list(itertools.compress(states, exists))
        if isinstance(self.moves, Graph):
            # A graph would give the value 0 to a state that it does not have.
            for state in states:
                self.moves.check(state)
        found = np.asarray(find(states), np.int32)
        if exists is None:
            return found
        numbers = np.full(len(exists), -1, np.int32)
        numbers[exists] = found
        return numbers

    def in_the_core(self, question: int, shape: int | Shape, task: Task) -> NDArray[Any] | None:
        self.watch.pace.hear(shape)
        return self.graph.box(question, shape, task)

    def table(self, count: int, task: Task) -> NDArray[np.int32]:
        if (values := self.in_the_core(VALUE, count, task)) is not None:
            return values
        return self.for_each(range(count), lambda states: self.values_for(states, task))

    def lost(self, count: int, task: Task) -> Lost:
        if (flags := self.in_the_core(WINS, count, task)) is not None:
            return lost.places(flags == 1, task)
        task.afford(5 * count)
        return lost.places(self.for_each(range(count), self.finite_values_of(task)) == 0, task)

    def box_lost(self, shape: Shape, task: Task) -> Lost:
        if (flags := self.in_the_core(WINS, shape, task)) is not None:
            return lost.states(flags == 1, task)
        values = self.for_each(self.states_in(shape, task), self.finite_values_of(task))
        return lost.states(values.reshape(shape) == 0, task)

    def finite_values_of(self, task: Task) -> Callable[[Sequence[Any]], Any]:
        """What gives the values of states, with -1 for one that has no finite value."""
        return lambda states: self.values_for(states, task)

    def misere_lost(self, shape: int | Shape, task: Task) -> Lost | None:
        if (flags := self.in_the_core(MISERE_WINS, shape, task)) is None:
            return None
        return (lost.places if isinstance(shape, int) else lost.states)(flags == 1, task)

    def families(self, length: int) -> Game | str:
        if self.compile is False:
            return "the ruleset has compile=False"
        native = self.graph.native
        is_read = native.solver(length, patiently=True)
        return (
            native.games[length]
            if is_read
            else f"the rules cannot be read: {native.refusals[length]}"
        )

    def length_of_states(self, given: int | None) -> int:
        if isinstance(self.moves, Graph):
            raise TypeError("a pattern is about states of every size, and a graph has only its own")
        self.watch.pace.hear(given)
        with self.graph.watch:
            length = length_accepted(self.moves, self._name) if given is None else given
        if self.compile:
            self.graph.check_readable((0,) * length or 0)
        return length

    def options_with_value(self, heap: Any, value: int) -> Iterator[Option]:
        return self.graph.options_to(
            VALUE, heap, value, lambda left: nim_sum(self.values(left)) == value
        )

    def check_box(self, shape: Shape) -> None:
        """Only the user's function knows how long its tuples are."""

    def box_table(self, shape: Shape, task: Task) -> NDArray[np.int32]:
        if (values := self.in_the_core(VALUE, shape, task)) is not None:
            return values
        states = self.states_in(shape, task)
        return self.for_each(states, lambda states: self.values_for(states, task)).reshape(shape)

    def states_in(self, shape: Shape, task: Task) -> Sequence[Any]:
        task.afford((_BYTES_PER_TUPLE + _BYTES_PER_ENTRY * len(shape)) * math.prod(shape))
        return list(itertools.product(*map(range, shape)))

    def finite_values(self, sizes: Sequence[int], task: Task) -> NDArray[Any]:
        self.watch.pace.hear(len(sizes))
        values = self.for_each(sizes, self.finite_values_of(task))
        return values[values >= 0]

    def options(self, heap: Any) -> Iterator[Option]:
        return self.graph.options(heap)

    def __repr__(self) -> str:
        return self._name
