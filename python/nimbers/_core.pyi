"""The Rust solver. Its callers check their input first."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, Protocol, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from nimbers._base.functions.reads import Place
from nimbers._base.runtime.task import Task

__all__ = [
    "Automata",
    "Automaton",
    "CodeTable",
    "Conflicts",
    "CycleError",
    "FamilySolver",
    "GraphSolver",
    "Known",
    "LimitError",
    "LoopyValues",
    "LostStates",
    "MisereSolver",
    "OutOfSteps",
    "QuotientBuilder",
    "Remoteness",
    "Rules",
    "Split",
    "Table",
    "__version__",
    "available_cores",
    "case_lines",
    "changed_places",
    "fill_vector_values",
    "folded_cases",
    "guess_repeat",
    "misere_nim_wins",
    "nim_product",
    "options_with_value",
    "prove_pattern",
    "short_word_game",
    "sieve_heaps",
    "state_bytes",
    "state_values",
    "state_wins",
    "unroll",
    "walsh_transform",
    "word_is_over",
    "word_options",
    "word_shortcut_move",
    "word_stalling_move",
    "word_verdict",
]

__version__: str

class LimitError(ValueError):
    """The work needs more memory, or more steps, than it is allowed.

    It is a `ValueError`. Its message says what was too large, and what to try. The causes are:

    - Memory. The work would pass the budget `max_memory` of `set_options`, or the system refuses
      the memory. Where the size is known beforehand, the error comes before the work starts.
    - Steps. Some searches might never end, so they stop after a fixed number of steps, whatever
      the speed of the machine. They are the searches for a misère quotient, for the period that a
      huge heap needs, and for misère play beside large Nim heaps.
    - Size. A result of `count_lost` has too many digits, or a misère quotient too many classes.
      Or a table, a graph or a word is larger than the solver handles with any budget.
    - A game of your own seems never to end, or to reach endlessly many states.

    Example:
        >>> import nimbers as nb
        >>> with nb.options(max_memory=2**20):
        ...     nb.sg_table(10**6)
        Traceback (most recent call last):
        nimbers.LimitError: sg_table(1000000) needs at least ... and the budget is 1 MiB. ...
    """

class CycleError(ValueError):
    """Play can come back to a position that it has left, so the question has no answer.

    It is a `ValueError`. A search raises it when it meets a cycle, and the message shows it.
    To count endless play as a draw, make the game with `ruleset(..., draws=True)`. Even then it is
    raised for a `value` that is not finite, for the `genus` of a game that can repeat, and for a
    `Split` with a part that can lead back to it.

    Example:
        >>> import nimbers as nb
        >>> arrows = {"a": ["b"], "b": ["a"]}
        >>> nb.ruleset(arrows)("a").outcome
        Traceback (most recent call last):
        nimbers.CycleError: ...'a'...'b'...'a'...
        >>> nb.ruleset(arrows, draws=True)("a").outcome
        'D'
    """

    cycle: str
    """Set when a search raises the error: the sentence that shows the cycle, with no advice."""

def short_word_game(text: object, /) -> int | None:
    """The answer for a valid lower-case word of up to 15 letters; None for anything else."""

def word_is_over(ranks: Sequence[int]) -> bool:
    """Whether the word is strictly increasing."""

def word_verdict(
    ranks: Sequence[int], task: Task
) -> tuple[bool, int | None, tuple[list[int], int] | None]:
    """Whether the player to move wins the word whose letters have these ranks.

    Where the lemma decides, also the index of a winning deletion, and the proof: the indexes of
    the letters that it keeps, and the length of their subwords.
    """

def word_options(ranks: Sequence[int], cap: int | None, task: Task) -> list[int]:
    """For each deletion, the value left, up to `cap`. With no cap, its misère outcome."""

def word_shortcut_move(ranks: Sequence[int]) -> int | None:
    """The index of a winning deletion, if a shortcut gives one."""

def word_stalling_move(ranks: Sequence[int]) -> int | None:
    """The index of a deletion that leaves the word far from increasing."""

def sieve_heaps(rules: Rules, count: int, misere: bool, task: Task) -> NDArray[np.uint8]:
    """For each of the first `count` heaps of a game with no splits, 1 if it is won, else 0."""

def walsh_transform(entries: NDArray[np.int64], task: Task) -> None:
    """Transforms the entries in place. Their number is a power of two."""

def folded_cases(text: str, preperiod: int, length: int) -> bytes | None:
    """The numbers after their count, each folded into the first round of this short period.

    None if the text is anything else, or has white space that is not ASCII's.
    """

def case_lines(first: int, cases: bytes, answers: Sequence[str]) -> str:
    """Lines of `Case #1: answer`, numbered from `first`. Each case is an index of `answers`."""

@final
class Rules:
    """The moves of a heap game."""

    @staticmethod
    def code(prefix: bytes, cycle: bytes) -> Rules:
        """From the digits of the amounts from 0 on, and then the digits that repeat for ever."""

    @staticmethod
    def all_but(barred: Sequence[int]) -> Rules: ...
    @staticmethod
    def subtraction(amounts: Sequence[int]) -> Rules: ...
    @staticmethod
    def grundy() -> Rules: ...
    def reach(self) -> int:
        """The most that one move takes, if no digits repeat."""

    def amounts(self, parts: int) -> list[int]:
        """What a move may take to leave so many heaps, to the end of the first round of digits."""

    def cycle(self) -> tuple[int, int]:
        """The first amount whose digit repeats for ever, and the end of that round."""

    def splits_unequally(self) -> bool: ...
    def heaps_needed(self, preperiod: int, length: int) -> int | None:
        """How many heaps prove this period of the values, or None if no theorem says."""

@final
class Table:
    """The values of one heap game, as far as they are computed. One thread at a time may use it."""

    def __new__(cls, rules: Rules) -> Table: ...
    def __len__(self) -> int: ...
    def value(self, heap: int) -> int:
        """The value of a heap that is in the table."""

    def between(self, first: int, end: int) -> NDArray[np.int32]:
        """A copy of a stretch of the table."""

    def take_up(self, next: NDArray[np.uint32], task: Task) -> None:
        """Append the values of the next heaps, which were computed earlier."""

    def adopt(self, rules: Rules) -> None:
        """Go on by other rules, which give the same moves to the heaps that are in the table."""

    def cost(self, heap: int) -> float:
        """Roughly the cycles that this heap, a little past the table, takes."""

    def bytes_per_heap(self) -> int: ...
    def afford(self, count: int, task: Task) -> None:
        """Refuse a table of `count` heaps, if it is too large."""

    def extend(self, count: int, goal: int, task: Task) -> None:
        """Compute until there are `count` heaps. The progress bar ends at `goal`."""

    def search(self, task: Task) -> tuple[int, tuple[int, int] | None]:
        """The fewest heaps that a proof may read, and the preperiod and length if there is one.

        A proof cuts the table to the end of the first round.
        """

    def values(self, count: int, task: Task) -> NDArray[np.int32]:
        """A copy of the first values, which must be in the table."""

@final
class CodeTable:
    """The values of a code, or of an all-but game. One thread at a time may use it."""

    def __new__(cls, rules: Rules) -> CodeTable: ...
    def __len__(self) -> int: ...
    def value(self, heap: int) -> int:
        """The value of a heap that is in the table."""

    def between(self, first: int, end: int) -> NDArray[np.int32]:
        """A copy of a stretch of the table."""

    def take_up(self, next: NDArray[np.uint32], task: Task) -> None:
        """Append the values of the next heaps, which were computed earlier."""

    def values(self, count: int, task: Task) -> NDArray[np.int32]:
        """A copy of the first values, which must be in the table."""

    def adopt(self, rules: Rules) -> None:
        """Go on by other rules, which give the same moves to the heaps that are in the table."""

    def extend(self, count: int, task: Task) -> None: ...

# The values to the end of the first round, its length or 0 if there is none, and the saltus.
_Pattern = tuple[NDArray[np.int32], int, int]

def prove_pattern(rules: Rules, pattern: _Pattern, steps: int, task: Task) -> bool | None:
    """Whether the pattern holds for ever, or None if the steps run out."""

def options_with_value(
    rules: Rules,
    pattern: _Pattern,
    base: int,
    bits: Sequence[tuple[bool, bool]],
    most: int,
    task: Task,
) -> list[list[tuple[int, list[bool]]]]:
    """The first moves that leave a value. `src/codes/moves.rs` explains the bits."""

def unroll(
    first: NDArray[np.int32], length: int, saltus: int, count: int, task: Task
) -> NDArray[np.int32]:
    """The first `count` values of a period, from those to the end of its first round."""

@final
class QuotientBuilder:
    """A verified misère quotient that grows. One thread at a time may use it."""

    def __new__(cls, rules: Rules) -> QuotientBuilder: ...
    def extend(self, limit: int, steps: int, task: Task) -> bool:
        """Whether it gets to this heap, or is complete, within so many steps in all."""

    def last_growth(self) -> int:
        """The last heap that changed the monoid."""

    def proven(self) -> tuple[int, int, int] | None:
        """The preperiod, the length and the heaps that the proof reads, once it is complete."""

    def heaps(self) -> NDArray[np.int32]:
        """The class of each verified heap."""

    def products(self, factor: int) -> list[int]: ...
    def lost(self) -> list[int]: ...

def guess_repeat(labels: NDArray[np.uint32], task: Task) -> tuple[int, int] | None:
    """The preperiod and length of the pattern that best explains the labels."""

@final
class Split:
    """The result of a move that leaves several independent parts, in a game made with `ruleset`.

    Yield it in place of a state. Each later move is made in just one of the parts, so their values
    combine by XOR, and the search is far shorter than with one state that holds them all.

    Args:
        *parts: The states that the move leaves.

    Example:
        >>> import nimbers as nb
        >>> @nb.ruleset
        ... def break_in_two(n):
        ...     return [nb.Split(left, n - left) for left in range(1, n)]
        >>> break_in_two(4).value
        1
    """

    def __new__(cls, *parts: Hashable) -> Split: ...
    @property
    def parts(self) -> tuple[Any, ...]:
        """The states that the move leaves, as a tuple. A `Split` among them gives its own parts.

        Example:
            >>> import nimbers as nb
            >>> nb.Split(1, nb.Split(2, 3)).parts
            (1, 2, 3)
        """

    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Known:
    """The numbers found for a user's states."""

    @property
    def states(self) -> dict[Any, int]: ...

@type_check_only
class StateSource(Protocol):
    """All that a walk over a user's states asks of Python, apart from its task."""

    @property
    def moves(self) -> Callable[[Any], Iterable[Any]]: ...
    def iterate(self, options: Any, state: Any) -> Iterator[Any]:
        """An iterator over what `moves(state)` returned, or a TypeError."""

    def check(self, state: Any, source: Any = ...) -> None:
        """Raise TypeError if the state, which is a move from `source`, is not hashable."""

    def cycle(self, line: list[Any], state: Any) -> CycleError:
        """The error for a line of play with a move back to `state`."""

    def inspect(self, line: list[Any]) -> None:
        """Sees a line of play that has grown heavy. An error stops the walk."""

    def endless(self, line: list[Any]) -> LimitError:
        """The error for a line of play that fills the budget."""

    def held_bytes(self, options: Iterator[Any]) -> int:
        """The memory that a half-read iterator keeps alive."""

class OutOfSteps(Exception):
    """The work has used up the steps that it was given. What it had finished is kept."""

@final
class FamilySolver:
    """Solves the game of some move families. `_families/plan.py` makes the arguments.

    A question is 0 for the value, 1 for who wins, and 2 for who wins in misère play. A result of
    None means that the user's own function must be asked: it may raise an error, pass 64
    bits or repeat, or the state is not of the kind that was read.
    """

    def __new__(
        cls,
        length: int,
        nodes: Sequence[tuple[str, Sequence[int], Sequence[int]]],
        exists: int,
        families: Sequence[Any],
    ) -> FamilySolver: ...
    def known(self, question: int, state: Any) -> int | None: ...
    def quickly(self, question: int, state: Any, max_memory: int) -> int | None:
        """The answer, if it takes so little work that it needs no task."""

    def ask(
        self, question: int, states: Iterable[Any], steps: int, task: Task
    ) -> list[int] | None: ...
    def values(
        self, shape: Sequence[int], out: NDArray[np.int32], steps: int, task: Task
    ) -> int | None:
        """Writes the values of a box, with -1 where there is no state. Gives the steps taken."""

    def lost(
        self, misere: bool, shape: Sequence[int], out: NDArray[np.int8], steps: int, task: Task
    ) -> int | None:
        """Writes 1 for each lost state of a box, 0 for a won one, and -1 for the others."""

    def options(self, entries: Sequence[int], steps: int) -> list[list[int]] | None:
        """The options of a state, each as the entries of all its parts."""

@final
class Automaton:
    """A set of tuples of whole numbers. `src/automata/mod.rs` says how it reads them."""

    @property
    def tracks(self) -> list[int]: ...
    def least(self) -> list[int] | None:
        """The letters of the shortest word that it accepts."""

    def is_empty(self) -> bool: ...
    def table(self) -> tuple[NDArray[np.uint32], NDArray[np.bool_]]:
        """Where each letter leads from each state in turn, and which states accept."""

@final
class Automata:
    """Makes automata in one kind of numerals. It raises `OutOfSteps` past its steps."""

    def __new__(cls, m: int, e: int, steps: int, task: Task) -> Automata: ...
    @property
    def steps_left(self) -> int: ...
    def linear(
        self, terms: Sequence[tuple[int, int]], sign: str, constant: int, modulus: int
    ) -> Automaton:
        """The terms are tracks in order, with factors. A modulus above 0 makes == a congruence."""

    def of_table(
        self, tracks: Sequence[int], next: NDArray[np.uint32], accepts: NDArray[np.bool_]
    ) -> Automaton: ...
    def combine(self, a: Automaton, b: Automaton, truth_table: int) -> Automaton: ...
    def exists(self, a: Automaton, track: int) -> Automaton: ...
    def renamed(self, a: Automaton, names: Sequence[int]) -> Automaton: ...

def changed_places(places: list[Place], missing: object) -> list[Place]:
    """The places that hold something else now. One that cannot be read holds `missing`."""

def available_cores() -> int:
    """The cores that this process may use, within a container's quota."""

def state_bytes(state: object) -> int:
    """Roughly the memory of a user's state."""

def state_values(
    source: StateSource, values: Known, states: Iterable[Any], task: Task
) -> list[int]:
    """The values of the states. Every value found on the way is added to `values`."""

def state_wins(
    source: StateSource, values: Known, outcomes: Known, state: Any, misere: bool, task: Task
) -> bool | None:
    """Whether the player to move wins; None if misère play meets a sum.

    `outcomes` holds 1 for won and 0 for lost, and serves only one kind of play.
    """

@final
class LoopyValues:
    """The values of numbered vertices, in a game that may repeat. For one thread at a time."""

    def get(self, vertex: int) -> tuple[int | None, list[int], int]:
        """Its value, or None and its options' finite values; and its rank."""

    def meets_cycle(self, vertex: int) -> bool: ...
    def truncate(self, count: int) -> None: ...
    def extend(
        self, ends: NDArray[np.uint32], targets: NDArray[np.uint32], is_sum: bytes, task: Task
    ) -> int | None:
        """Solve more vertices. If one that is a sum lies on a cycle, add none, and return that."""

@final
class Remoteness:
    """How long best play lasts from numbered vertices. For one thread at a time."""

    def get(self, vertex: int, misere: bool) -> int | None:
        """The number of moves, or None for a draw."""

    def extend(
        self, first: int, ends: NDArray[np.uint32], targets: NDArray[np.uint32], task: Task
    ) -> None:
        """Solve more vertices, in both conventions. They replace those from `first` on."""

def misere_nim_wins(has_nim_sum: bool, has_large_heap: bool) -> bool:
    """Bouton's rule, from whether the XOR of the heaps is not 0, and whether one is over 1."""

@final
class MisereSolver:
    """Names games by their reduced trees, called forms. One thread at a time may use it."""

    def bytes(self) -> int: ...
    def heaps(self, rules: Rules | None, heaps: Sequence[int], task: Task) -> list[int]:
        """The forms of these heaps. With no rules, they are heaps of Nim."""

    def word(self, ranks: Sequence[int], task: Task) -> int: ...
    def states(
        self, source: StateSource, known: Known, states: Iterable[Any], task: Task
    ) -> list[int]: ...
    def wins(self, parts: Sequence[int], task: Task) -> bool:
        """Whether the player to move wins the sum of these forms."""

    def genus(self, parts: Sequence[int], task: Task) -> tuple[int, list[int]]:
        """The normal value of the sum of these forms, and the superscript of its genus."""

    def beside(
        self, parts: Sequence[int], width: int, largest: int, task: Task
    ) -> tuple[list[int], int, bool]:
        """Rows of digits beside each Nim heap; their period, or 0; whether each row is whole."""

    def height(self, parts: Sequence[int]) -> int:
        """The moves in the longest line of play of the reduced sum."""

    def known(self, parts: Sequence[int]) -> bool | None:
        """What `wins` would say, if it takes no search."""

def nim_product(a: int, b: int) -> int:
    """For numbers of up to 64 bits."""

@final
class Conflicts:
    """A game whose moves, numbered from 0, only exclude each other."""

    def __new__(
        cls,
        count: int,
        cliques: Sequence[Sequence[int]],
        dominoes: Sequence[tuple[int, int, bool]] | None,
        task: Task,
    ) -> Conflicts:
        """The moves in one clique exclude each other.

        For Cram, `dominoes` has each move's first row and column, and whether it is vertical.
        """

    def mirror(self, moves: Sequence[int], task: Task) -> list[int] | None:
        """The answer to each of these moves, if bounded effort finds a mirror strategy."""

@final
class GraphSolver:
    """Solves the position in which `moves` are left. One thread at a time may use it."""

    def bytes(self) -> int: ...
    def value(self, conflicts: Conflicts, moves: Sequence[int], task: Task) -> int: ...
    def has_value(self, conflicts: Conflicts, moves: Sequence[int], value: int, task: Task) -> bool:
        """This costs far less than the value."""

    def winning_move(self, conflicts: Conflicts, moves: Sequence[int], task: Task) -> int | None:
        """The same one whatever the threads, and one that leaves a mirror if such is found."""

def fill_vector_values(
    game: tuple[Sequence[int], Sequence[Sequence[int]], Sequence[Sequence[int]]],
    table: NDArray[np.int32],
    task: Task,
) -> None:
    """Writes the values of a box of states, in lexicographic order.

    `game` is the shape of the box, the vectors that a move subtracts, and those of which it
    subtracts any multiple. Each vector is a state of the box, and is not zero.
    """

@final
class LostStates:
    """The lost states of a box, as bits. `game` is as for `fill_vector_values`."""

    def __new__(
        cls,
        game: tuple[Sequence[int], Sequence[Sequence[int]], Sequence[Sequence[int]]],
        misere: bool,
        task: Task,
    ) -> LostStates: ...
    def count(self) -> int: ...
    def contains(self, state: Sequence[int]) -> bool: ...
    def write(self, heaps: NDArray[np.int64], task: Task) -> None:
        """Writes the heaps of each lost state in turn, to an array of just that length."""
