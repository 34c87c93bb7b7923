"""`Position`: what users see of a sum of parts."""

import operator
from collections.abc import Hashable
from typing import Any, Literal, SupportsIndex, TypeVar

from nimbers._analysis.explain import Explanation
from nimbers._analysis.tree import Tree
from nimbers._api.mark import Mark, mark
from nimbers._api.move import Move, Moves, origin_of, turn_of
from nimbers._api.shell import Shell, sum_of
from nimbers._base.checks import integer
from nimbers._base.pickling import Recipe
from nimbers._base.text import counted, label, quote, quote_with_type
from nimbers._misere.genus import Genus, genus_of
from nimbers._misere.sum import MisereSum
from nimbers._model.clues import NoMove
from nimbers._model.heaps import HeapsPart
from nimbers._model.matcher import choice_picking, turn_to
from nimbers._model.part import Part, Turn
from nimbers._model.picture import svg_of
from nimbers._model.remoteness import remoteness
from nimbers._model.sum import Sum
from nimbers._pictures.canvas import stand_alone

P = TypeVar("P", bound="Position")


class Position(Shell):
    """A game at one moment, with a player about to move.

    Get one from a game, as in `Stones(7)`, or by calling a ruleset, as in `NIM(3, 5)`. This class
    is the base of them all, and is for annotations and `isinstance`. Whoever cannot move loses,
    unless you ask for `misere()`.

    `a + b` and `sum(positions)` make a sum, in which each turn is a move in exactly one of the
    parts. To a type checker, `sum(positions)` may be 0, so give it a start, as in
    `sum(positions, NIM())`.

    A position never changes: a move gives a new one. It can be hashed and pickled, its repr builds
    it again, and in a notebook it draws itself. A question that is too large for it raises
    `LimitError`.

    >>> import nimbers as nb
    >>> game = nb.Stones(7) + nb.NIM(3)
    >>> game.is_winning, isinstance(game, nb.Position)
    (True, True)
    >>> game.best_move().result.is_winning
    False
    """

    def __init__(self, part: Part) -> None:
        # This is `isinstance`, which is slow for an abstract class.
        if Part not in type(part).__mro__:
            raise TypeError(
                "Position is for annotations and isinstance. To get one, call a game or a "
                "ruleset; to add a game of your own, use @ruleset"
            )
        part.public_class = type(self)
        self._sum = Sum(((part,),))

    @property
    def parts(self) -> tuple["Position", ...]:
        """The positions that were added to make this sum, as a tuple.

        A position that is no sum is its own only part. So the heaps of `NIM(5, 7)` are one part.

        >>> import nimbers as nb
        >>> (nb.Stones(4) + nb.NIM(5, 7)).parts
        (Stones(4), NIM(5, 7))
        """
        game = sum_of(self)
        if len(game.parts) == 1:
            return (self,)
        # Kept, so that a loop over `parts[i]` takes linear time.
        if "_parts" not in self.__dict__:
            self._parts = tuple(position_of(game.alone(part)) for part in game.parts)
        return self._parts

    @property
    def value(self) -> int:
        """The Sprague–Grundy value, which is the size of the Nim heap that plays the same way.

        It is 0 just when the player to move loses. The value of a sum is the XOR of its parts'
        values. Once a ruleset's period is proven, a heap of any size has its value at once.

        Raises:
            TypeError: If the position is in misère play, which has no such values. See `genus`.
            CycleError: If play can repeat, and the position has no finite value.

        >>> import nimbers as nb
        >>> nb.Stones(5).value, nb.NIM(3, 5).value, nb.KAYLES(10**18).value
        (3, 6, 1)
        """
        return self._sum.value

    @property
    def genus(self) -> Genus:
        """Conway's `Genus`, which says how the position behaves in misère sums with Nim heaps.

        A position and its `misere()` have the same genus. Nim is immediate at any size. Any other
        game needs every position that it can reach, so the work grows exponentially.

        Raises:
            CycleError: If play can repeat.

        >>> import nimbers as nb
        >>> nb.KAYLES(5).genus
        4^146
        """
        return genus_of(sum_of(self))

    @property
    def is_winning(self) -> bool:
        """Whether the player to move wins, if both play their best.

        It is False for a draw, which `outcome` tells from a loss.

        >>> import nimbers as nb
        >>> nb.NIM(3, 5).is_winning, nb.NIM(5, 5).is_winning
        (True, False)
        """
        return self._sum.wins()

    @property
    def outcome(self) -> Literal["N", "P", "D"]:
        """Who wins if both play their best, as one of the letters `"N"`, `"P"` and `"D"`.

        `"N"` means the *next* player, who is about to move, and `"P"` means the *previous* player.
        `"D"` is a draw, which needs a game made with `ruleset(..., draws=True)`.

        >>> import nimbers as nb
        >>> nb.Stones(3).outcome, nb.Stones(4).outcome
        ('N', 'P')
        """
        return sum_of(self).outcome()

    @property
    def remoteness(self) -> int | None:
        """How many moves best play lasts, when the winner hurries and the loser delays.

        It is 0 if there is no move, and None for a draw. A winning move whose result has the least
        remoteness is the quickest win. Remoteness does not add over a sum, so every position that
        can be reached is searched, even in Nim. A position that is too large raises `LimitError`.

        >>> import nimbers as nb
        >>> nb.NIM(5).remoteness, nb.NIM(5, 5).remoteness, nb.NIM(5).misere().remoteness
        (1, 10, 2)
        """
        return remoteness(sum_of(self))

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, because there is no move.

        >>> import nimbers as nb
        >>> nb.Stones(3).is_over, nb.Stones(3).play(2).is_over
        (False, True)
        """
        return sum_of(self).is_over()

    def moves(self: P) -> Moves[P]:
        """Every legal move of the player to move.

        Returns:
            A `Moves`, which finds each `Move` only as you read it. For their number, make a `list`.

        >>> import nimbers as nb
        >>> nb.Stones(3).moves()
        <Moves: pick stone 1; pick stone 2; pick stone 3>
        >>> [move.result for move in nb.NIM(2).moves()]
        [NIM(1), NIM()]
        """
        return Moves(self, winning=False)

    def winning_moves(self: P) -> Moves[P]:
        """Every move that leaves the opponent a lost position.

        Where play can repeat, playing just any of them may go round for ever. `best_move` does not.

        Returns:
            A `Moves`, which finds each `Move` only as you read it. It is falsy if no move wins.

        >>> import nimbers as nb
        >>> nb.Stones(7).winning_moves()
        <Moves: pick stone 2; pick stone 4; pick stone 6>
        >>> bool(nb.Stones(4).winning_moves())
        False
        """
        return Moves(self, winning=True)

    def best_move(self: P) -> Move[P] | None:
        """A move that a perfect player could make here, or None if there is no move.

        If a move wins, it is a winning move. In a drawn position it keeps the draw, and in a lost
        one it keeps the game going if it can. So test `is_winning` to know whether it wins.

        The win is one that is quick to find, and need not be the quickest to play: for that, see
        `remoteness`. Even where play can repeat, these moves win in the end against any defence.

        Returns:
            A `Move`, or None.

        >>> import nimbers as nb
        >>> move = nb.NIM(3, 5).best_move()
        >>> print(move)
        take 2 from the heap of 5, leaving 3
        >>> move.result
        NIM(3, 3)
        """
        turn = sum_of(self).best_turn()
        return None if turn is None else Move(self, *turn)

    def move_to(self: P, other: "Position") -> Move[P]:
        """The move that leads from this position to another.

        Args:
            other: The position after the move. Its heaps and parts may be in any order, and empty
                heaps and finished parts may be left out. Stones and counters keep their numbers.
                A graph or a Hackenbush figure may be written with `gone`, or as just what is left.

        Returns:
            The `Move`.

        Raises:
            ValueError: If no move leads there. The message says why.

        >>> import nimbers as nb
        >>> nb.NIM(3, 5).move_to(nb.NIM(3, 1))
        <Move: take 4 from the heap of 5, leaving 1>
        """
        if not isinstance(other, Position):
            raise TypeError(
                f"move_to needs the position after the move, not {quote_with_type(other)}. "
                f"Write it as you wrote {quote(self)}"
            )
        try:
            return Move(self, *turn_to(sum_of(self), sum_of(other)))
        except NoMove as reason:
            message = f"no move leads from {quote(self)} to {quote(other)}: {reason}"
            raise ValueError(message) from None

    def mark(self, answer: object) -> Mark:
        """Mark an answer to the question "which move is best?".

        A right answer is a winning move. In a drawn position it is a move that keeps the draw.
        Wherever no move wins, `"none"` is right. `None` is a blank, and is never right.

        Args:
            answer: A `Move`, a move in words, its cells as a tuple, or the position that is left.
                It may also be what is left as one writes it on paper: a word, or the sizes of the
                heaps or rows in any order, such as `[1, 4, 5]`, `"1 4 5"` or `"2 + 2"`. Text is
                never evaluated, and an answer that cannot be read is a wrong one.

        Returns:
            A mark, which is truthy if the answer is right. It prints why or why not, and does not
            give the right answer away. Its `move` is the `Move` that was meant, or None. Its
            `legal` is False if the answer is no legal move, and its `readable` is False if the
            answer was not understood.

        >>> import nimbers as nb
        >>> nb.NIM(3, 4, 5).mark("1 4 5")
        Right: "take 2 from the heap of 3, leaving 1" wins.
        >>> wrong = nb.NIM(3, 4, 5).mark([3, 4, 7])
        >>> bool(wrong), wrong.legal, wrong.move
        (False, False, None)
        """
        return mark(self, answer)

    def play(self: P, *cells: Hashable | Move, part: SupportsIndex = 0) -> P:
        """The position after a move. This position does not change.

        Args:
            *cells: A `Move` of this position, or else what the player picks: a stone, the place of
                a letter, an edge of a Hackenbush figure, or all the counters or coins of the move.
                These are numbered from 1. On a graph they are vertices, and on a grid they are
                pairs (row, column). A heap has nothing to pick, so it needs a `Move`.
            part: In a sum, the index in `parts` of the part in which to pick them, from 0.

        Returns:
            The whole position after the move.

        Raises:
            ValueError: If the move is not legal. The message says why.

        >>> import nimbers as nb
        >>> nb.Stones(7).play(4)
        Stones(7, gone=[3, 4, 5])
        >>> (nb.NIM(2) + nb.Word("bad")).play(1, part=1)
        NIM(2) + Word('ad')
        >>> nb.NIM(3, 5).play(nb.NIM(3, 5).best_move())
        NIM(3, 3)
        """
        if len(cells) == 1 and isinstance(move := cells[0], Move):
            origin = origin_of(move)
            if origin is not self and origin != self:
                raise ValueError(f"{move!r} is a move of {label(origin)}, not {label(self)}")
            turn = turn_of(move)
        else:
            turn = self._turn_of(cells, integer(part, "part"))
        after: P = position_of(sum_of(self).after(turn))
        return after

    def _turn_of(self, cells: tuple[Any, ...], index: int) -> Turn:
        parts = sum_of(self).parts
        if index >= len(parts):
            raise ValueError(
                f"there is no part {quote(index)}: {quote(self)} has "
                f"{counted(len(parts), 'part')}, counted from 0"
            )
        if len(parts) > 1 and not parts[index].has_move():
            raise ValueError(f"part {index} has no move; choose another with part=…")
        return index, choice_picking(parts[index], cells)

    def misere(self) -> "Misere":
        """The same position in misère play, where whoever makes the last move loses.

        With no move left, the player to move has won. A sum is one game, in which only the very
        last move loses. Nim is immediate at any size, and so are games with a complete `Quotient`.
        One or two Nim heaps of any size may stand beside other games. All else is an exact search,
        whose work grows exponentially, and whose results are remembered between calls.

        Returns:
            A position with all the usual members but `value`, which is a `TypeError`. So is adding
            it to a position in normal play.

        >>> import nimbers as nb
        >>> nb.NIM(1, 1).is_winning, nb.NIM(1, 1).misere().is_winning
        (False, True)
        >>> nb.Stones(10).misere().winning_moves()
        <Moves: pick stone 2; pick stone 9>
        """
        misere: Misere = position_of(MisereSum(sum_of(self).chunks))
        return misere

    def explain(self) -> Explanation:
        """The working that shows why this position has its value, or its outcome.

        For one heap or piece, it shows the options and their mex. For a sum, it shows the XOR in
        binary, and a move in each heap that has a winning one. In misère play it shows which
        options are won and lost, or Bouton's rule for Nim, or the product of a quotient's classes.

        Returns:
            An `Explanation`, which prints as text and shows as a table in a notebook.

        >>> import nimbers as nb
        >>> nb.NIM(3, 5).explain()
        NIM(3, 5)
        ...
        The XOR is 6, not 0, so the player to move wins by making it 0.
        Change the marked value from 5 to 5 XOR 6 = 3: take 2 from the heap of 5, leaving 3.
        """
        return Explanation(sum_of(self))

    def tree(self, show: Literal["outcomes", "values"] | None = "outcomes") -> Tree:
        """The graph of all the positions that can be reached from this one, and their moves.

        Positions that differ only in the order of their pieces are merged. A graph of more than 48
        positions is shortened, and says so. Where play can repeat, the graph shows the cycles.

        Args:
            show: What to mark. `"outcomes"` marks the won and the lost positions, and the winning
                moves. `"values"` gives the value of each position too. None marks nothing and
                solves nothing, so that you can set the graph as a question.

        Returns:
            A `Tree`, which prints as text and draws itself in a notebook.

        Raises:
            TypeError: For `show="values"` in misère play, which has no values.

        >>> import nimbers as nb
        >>> nb.NIM(2).tree(show="values")
        NIM(2)
          value 2  2 -> 1; none
          value 1  1 -> none
          value 0  none
        """
        return Tree(sum_of(self), show)

    def svg(self, *, captions: bool = True) -> str:
        """The picture that a notebook shows, as the text of an SVG file.

        The file needs no style sheet, and is light whatever the viewer's theme. To save it, call
        `pathlib.Path("picture.svg").write_text(text, encoding="utf-8")`.

        Args:
            captions: Whether to name each part's game under it, and to say if play is misère.
                `False` gives the picture alone, for slides. A picture that had to be shortened
                still says so.

        >>> import nimbers as nb
        >>> game = nb.Stones(7).misere()
        >>> "Misère" in game.svg(), "Misère" in game.svg(captions=False)
        (True, False)
        """
        return stand_alone(svg_of(sum_of(self), captions))

    def _repr_svg_(self) -> str:
        return svg_of(sum_of(self))

    def __add__(self, other: "Position") -> "Position":
        if not isinstance(other, Position):
            return NotImplemented
        mine, theirs = sum_of(self), sum_of(other)
        if mine.is_misere != theirs.is_misere:
            raise TypeError(
                "a misère position and a normal one cannot be added: a sum has only one last move, "
                "which either wins or loses. Add the normal positions first: (a + b).misere()"
            )
        total: Position = position_of(mine.plus(theirs))
        return total

    def __radd__(self, other: int) -> "Position":
        # `sum()` starts from 0.
        return self if isinstance(other, int) and other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        return sum_of(self) == sum_of(other) if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(sum_of(self))

    def __repr__(self) -> str:
        return repr(sum_of(self))

    def __reduce__(self) -> Recipe:
        parts = sum_of(self).parts
        if len(parts) > 1:
            return sum, (self.parts,)
        build, arguments = parts[0].recipe()
        # The default recipe trusts the key, and a pickle must never open as another game.
        if type(parts[0]).recipe is Part.recipe and build(*arguments) != self:
            raise TypeError(
                f"{quote(self)} cannot be stored, as its key does not build it again. Let key() "
                "return the arguments of the public class, or override recipe()"
            )
        return build, arguments


class Heaps(Position):
    """A position that a ruleset made of some heaps or states. It is a `Position` with `heaps`.

    >>> import nimbers as nb
    >>> nb.KAYLES(5, 7).heaps
    (5, 7)
    """

    @property
    def heaps(self) -> tuple[Any, ...]:
        """The sizes of the heaps that are not empty, as a tuple.

        In a game of your own, or one with vectors, it holds the states.

        >>> import nimbers as nb
        >>> nb.NIM(3, 0, 5).heaps
        (3, 5)
        >>> nb.NIM(3, 5).best_move().result.heaps
        (3, 3)
        """
        (part,) = sum_of(self).parts
        assert isinstance(part, HeapsPart)
        return part.heaps


class Misere(Position):
    """A position in which whoever makes the last move loses. `position.misere()` makes it.

    It has every member of `Position` but `value`, which is a `TypeError`.

    >>> import nimbers as nb
    >>> nb.NIM(1).misere().is_winning
    False
    """

    @property
    def heaps(self) -> tuple[Any, ...]:
        """The sizes of the heaps, or the states, if the same position in normal play has `heaps`.

        >>> import nimbers as nb
        >>> nb.NIM(3, 5).misere().heaps
        (3, 5)
        """
        heaps: tuple[Any, ...] = self._normal().heaps
        return heaps

    def misere(self) -> "Misere":
        return self

    def _normal(self) -> Any:
        return position_of(Sum(sum_of(self).chunks))

    def __reduce__(self) -> Recipe:
        return operator.methodcaller("misere"), (self._normal(),)


def position_of(game: Sum) -> Any:
    """A sum as users see it. A lone part keeps its own class."""
    public_class: type[Position]
    if game.is_misere:
        public_class = Misere
    elif len(game.chunks) == 1 and len(game.parts) == 1:
        public_class = game.parts[0].public_class
    else:
        public_class = Position
    position = object.__new__(public_class)
    Shell.__init__(position, game)
    return position
