"""What the three games share: the vertices that are left, and the questions to the search.

Each game is Node-Kayles on a graph of *conflicts*. Its vertices are the moves, which are numbered
from 0, and two moves are joined if either rules out the other.
"""

import abc
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from nimbers._analysis.by_xor import by_xor
from nimbers._analysis.explain import ExplainsItself, by_mex
from nimbers._base.cached import cached
from nimbers._base.runtime.fork_safe import ForkSafe
from nimbers._base.runtime.learning import ask_with_room
from nimbers._base.runtime.task import Task
from nimbers._base.text import counted, label, listing, shorten
from nimbers._core import Conflicts, GraphSolver
from nimbers._games.graphs.graph import Graph
from nimbers._model.blocks import MAX_ROWS, Block, Table
from nimbers._model.cells import HasCells
from nimbers._model.clues import Clue, Leaves, NoMove, Picks
from nimbers._model.part import Part
from nimbers._model.picture import HasPicture, picture_of
from nimbers._model.sum import Sum, nim_sum

T = TypeVar("T")
P = TypeVar("P", bound="GraphPart")
# The vertices that the player picks. Unlike a number, it means the same in all equal positions.
Choice = frozenset[Hashable]

_solver = ForkSafe(GraphSolver)


class GraphPart(HasCells, ExplainsItself, HasPicture):
    """`left` has the numbers of the vertices still in play.

    Two parts are equal if the same vertices and edges are left, whatever has gone.
    """

    piece_noun = "piece"
    # What a player calls the game, and the rule of a move.
    name: str
    rule: str

    def __init__(self, graph: Graph, left: frozenset[int]) -> None:
        self.graph, self.left = graph, left

    # What tells the games apart

    @abc.abstractmethod
    def find_moves(self) -> list[int]:
        """The legal moves, in order."""

    @abc.abstractmethod
    def picked(self, move: int) -> tuple[int, ...]:
        """The vertices that the player picks for a move."""

    @abc.abstractmethod
    def taken(self, move: int) -> Iterable[int]:
        """The vertices that a move removes, unless they are gone already."""

    @abc.abstractmethod
    def move_of(self, choice: Choice) -> int: ...

    @abc.abstractmethod
    def checked(self, cells: Sequence[Any]) -> Choice:
        """The choice that picks these vertices, or an error that says why none does."""

    @abc.abstractmethod
    def find_conflicts(self, task: Task) -> Conflicts:
        """The conflicts among all the moves of the starting graph."""

    def mirror_in_words(self, answers: dict[int, int]) -> str | None:
        """How a player finds the answer to any move, if that can be said without a table."""
        return None

    # Moves and pieces

    @cached
    def moves(self) -> list[int]:
        return self.find_moves()

    @cached
    def _key(self) -> Hashable:
        edges = map(self.graph.edge_sets.__getitem__, self.graph.edges_among(self.left))
        return frozenset(self.graph.named(self.left)), frozenset(edges)

    def key(self) -> Hashable:
        return self._key

    def choice_for(self, move: int) -> Choice:
        return frozenset(self.graph.named(self.picked(move)))

    def choices(self) -> Iterator[Choice]:
        return map(self.choice_for, self.moves)

    def cells(self, choice: Choice) -> tuple[Any, ...]:
        return self.graph.named(self.picked(self.move_of(choice)))

    def with_only(self: P, left: frozenset[int]) -> P:
        """The same game on these vertices."""
        return type(self)(self.graph, left)

    def after(self, choice: Choice) -> "GraphPart":
        return self.with_only(self.left.difference(self.taken(self.move_of(choice))))

    def gone(self) -> list[Any]:
        return [vertex for at, vertex in enumerate(self.graph.vertices) if at not in self.left]

    def size(self) -> int:
        return len(self.moves)

    @cached
    def _pieces(self) -> list["GraphPart"] | None:
        """None for a part that is one piece, which must not hold itself."""
        found = self.graph.components(self.left)
        return None if len(found) == 1 else [self.with_only(frozenset(own)) for own in found]

    def find_pieces(self) -> Sequence["GraphPart"]:
        return [self] if self._pieces is None else self._pieces

    def read(self, clue: Clue) -> Iterable[Choice] | None:
        match clue:
            case Picks(cells):
                return [self.checked(cells)]
            case Leaves(pieces):
                return [self._choice_leaving(pieces)]
        return None

    def _choice_leaving(self, left: Sequence[Part]) -> Choice:
        """A goal that is written as a new graph may leave out the vertices that are in no move."""
        pieces = [piece for piece in left if isinstance(piece, GraphPart)]
        staying = set().union(*(piece.graph.named(piece.left) for piece in pieces))
        is_new = any(piece.graph.vertices != self.graph.vertices for piece in pieces)
        # A choice that takes more vertices leaves fewer of them to be left out.
        for choice in sorted(filter(staying.isdisjoint, self.choices()), key=len, reverse=True):
            rest = set(self.after(choice).find_pieces())
            may_go = (is_new and not piece.has_move() for piece in rest.difference(pieces))
            if rest.issuperset(pieces) and all(may_go):
                return choice
        raise NoMove(self.rule)

    # Normal play

    def _conflicts(self, task: Task) -> Conflicts:
        if self.graph.conflicts is None:
            self.graph.conflicts = self.find_conflicts(task)
        return self.graph.conflicts

    def _ask(self, question: Callable[..., T], *details: int) -> T:
        """The answer of a method of the solver, about the legal moves."""

        def answer(solver: GraphSolver, task: Task) -> T:
            return question(solver, self._conflicts(task), self.moves, *details, task)

        return ask_with_room(_solver, f"this position of {self.name}", answer)

    def find_value(self) -> int:
        return self._ask(GraphSolver.value)

    def has_value(self, value: int) -> bool:
        # No value is more than the number of moves.
        return value <= len(self.moves) and self._ask(GraphSolver.has_value, value)

    def outcome_is_cheaper(self) -> bool:
        return True

    @cached
    def _wins(self) -> bool:
        return not self.has_value(0)

    def wins(self) -> bool:
        return self._wins

    @cached
    def _winning_choice(self) -> Choice:
        move = self._ask(GraphSolver.winning_move)
        assert move is not None
        return self.choice_for(move)

    def winning_choice(self) -> Choice:
        return self._winning_choice

    def winning_choices(self) -> Iterator[Choice]:
        # A mirror may give one at once, where each of the others needs a long search.
        yield (first := self.winning_choice())
        yield from (choice for choice in self.choices_to(0) if choice != first)

    def choices_to(self, value: int) -> Iterator[Choice]:
        if value >= len(self.moves):
            return
        # The largest piece goes first, as its own moves can be judged without its value.
        largest, *others = sorted(self.find_pieces(), key=lambda piece: -piece.size())
        rest = value ^ nim_sum(piece.value for piece in others)
        yield from largest._options_with(rest)
        for piece in others:
            yield from piece._options_with(rest ^ largest.value ^ piece.value)

    def _options_with(self, value: int) -> Iterator[Choice]:
        if value < len(self.moves):
            yield from (choice for choice in self.choices() if self.after(choice).has_value(value))

    def stalling_choice(self) -> Choice:
        def harm(move: int) -> int:
            return sum(len(self.graph.edges_at[vertex]) for vertex in self.picked(move))

        return self.choice_for(min(self.moves, key=harm))

    # Showing

    def label(self) -> str:
        return shorten(f"{{{', '.join(map(label, self.graph.named(sorted(self.left))))}}}")

    def piece_names(self) -> list[str]:
        def name(piece: GraphPart) -> str:
            return listing(list(map(label, self.graph.named(sorted(piece.left)))), most=4)

        return list(map(name, self.find_pieces()))

    def _summary(self) -> str:
        return f"{counted(len(self.moves), 'move')} in {counted(len(self.find_pieces()), 'piece')}"

    def explanation(self, game: Sum) -> list[Block]:
        picture = picture_of(self, self._summary())
        if mirror := self._mirror_blocks():
            return [picture, *mirror, "So the value is 0, and the player to move loses."]
        if self.wins():
            move, after = self.describe(self.winning_choice()), self.after(self.winning_choice())
            if mirror := after._mirror_blocks():
                return [
                    f"One move leaves a position with a mirror: {move}.",
                    picture_of(after, after._summary()),
                    *mirror,
                    f"So that position is lost, and the player to move wins: {move}.",
                ]
        return [picture, *(by_mex(game) if self._pieces is None else by_xor(game))]

    def _mirror_blocks(self) -> list[Block]:
        """The strategy of copying, or nothing if no mirror is found."""
        with Task(f"the mirror of this position of {self.name}") as task:
            found = self._conflicts(task).mirror(self.moves, task)
        if not found:
            return []
        answers = dict(zip(self.moves, found, strict=True))
        why = (
            "No move rules out its own answer, and each answer restores the mirror. "
            "Whoever answers can always move, and makes the last move."
        )
        if words := self.mirror_in_words(answers):
            return [f"The mirror is {words}: answer each move with its image.\n{why}"]
        pairs = [pair for pair in answers.items() if pair[0] < pair[1]]
        rows = [[self.describe(self.choice_for(m)) for m in pair] for pair in pairs[:MAX_ROWS]]
        cut = f"Only {len(rows)} of the {counted(len(pairs), 'pair')} are shown.\n"
        return [
            "A mirror pairs off the moves: answer either move of a pair with the other.",
            Table(["move", "answer"], rows, set(), range(0)),
            cut + why if len(pairs) > len(rows) else why,
        ]
