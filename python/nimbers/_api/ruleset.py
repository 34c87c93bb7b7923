"""`Ruleset`: what users see of the rules of a game."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nimbers._analysis.counting import spectrum
from nimbers._analysis.counting.choices import count_choices
from nimbers._analysis.counting.sizes import how_many, read_sizes
from nimbers._api.position import Heaps
from nimbers._api.shell import sum_of
from nimbers._base.checks import flag, integer
from nimbers._base.functions.bytecode import takes_one_argument
from nimbers._base.pickling import Exported, Recipe, by_name
from nimbers._base.runtime.task import Task
from nimbers._base.states import MISERE_WINS, VALUE, WINS
from nimbers._base.text import quote
from nimbers._core import LimitError
from nimbers._misere.quotient.quotient import Quotient
from nimbers._misere.quotient.store import quotient_of
from nimbers._misere.sum import lost_heaps, lost_states
from nimbers._model.heaps import HeapsPart
from nimbers._model.part import Part
from nimbers._model.period import NoPeriod, Period
from nimbers._model.rules import Rules, Shape
from nimbers._patterns.results import NoPattern, Pattern, Verdict
from nimbers._pictures.plot import plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from nimbers._patterns.questions import Inquiry

Limit = SupportsIndex | tuple[SupportsIndex, ...]
# The most axes that an array has in every supported NumPy.
_MAX_AXES = 32
# The automata of a pattern have a transition for each column of digits.
_MAX_LENGTH = 12


class Ruleset(Exported):
    """The rules of a game, which say how one may move. Call it with heaps to get a position.

    This class is the base of `NIM`, `Octal`, `Subtraction` and all the others, and is for
    annotations and `isinstance`. To make a ruleset of your own, use `@ruleset`.

    A ruleset keeps the table of values that it has computed and extends it, also after Ctrl-C.
    Threads may share it. It pickles without its table, so it is cheap to send to another process.

    >>> import nimbers as nb
    >>> rules = nb.Subtraction({1, 2, 3})
    >>> rules(10).is_winning, rules.table(8).tolist()
    (True, [0, 1, 2, 3, 0, 1, 2, 3, 0])
    >>> isinstance(rules, nb.Ruleset)
    True
    """

    def __init__(self, rules: Rules, part_class: type[HeapsPart] = HeapsPart) -> None:
        if not isinstance(rules, Rules):
            raise TypeError("Ruleset is for annotations and isinstance. To make one, use @ruleset")
        self._rules = rules
        self._part_class = part_class

    def __call__(self, *heaps: Any) -> Heaps:
        """The position that has these heaps. Each turn is a move in one of them.

        Args:
            *heaps: The size of each heap. In a game of your own, or one with vectors, each is a
                state: `rules(2, 1)` is a sum of two states, and `rules((2, 1))` is one state.

        Returns:
            A `Position`, which also lists its `heaps`.

        >>> import nimbers as nb
        >>> nb.KAYLES(5, 7).value
        6
        """
        return Heaps(self._part_class(self, self._rules, self._rules.heaps(heaps)))

    def table(self, limit: Limit) -> NDArray[np.int32]:
        """The Sprague–Grundy values of the heaps from 0 to `limit`, both included.

        In a game of your own, the states are the integers from 0 to `limit`, and one that `legal`
        rules out has -1. For `Coins`, entry n is the value of a lone head at place n, and entry 0
        is 0.

        Args:
            limit: The largest heap. Where states are tuples, give a tuple of limits: entry
                `[a, b]` of `table((7, 7))` is the value of the state `(a, b)`.

        Returns:
            A new NumPy array of `int32`, with an axis for each limit.

        Raises:
            LimitError: If the table would pass the memory budget.
            CycleError: If play can repeat, and some state has no finite value.

        >>> import nimbers as nb
        >>> nb.KAYLES.table(10).tolist()
        [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2]
        >>> nb.Subtraction({(1, 0), (0, 1)}).table((1, 2)).tolist()
        [[0, 1, 0], [1, 0, 1]]
        """
        if isinstance(limit, tuple):
            shape = self._box(limit)
            with Task(f"{quote(self)}.table({quote(limit)})", "states") as task:
                task.afford(4 * math.prod(shape))
                return self._rules.box_table(shape, task)
        count = integer(limit, "limit") + 1
        with Task(f"{quote(self)}.table({quote(count - 1)})", "heaps") as task:
            task.afford(4 * count)
            return self._rules.table(count, task)

    def _box(self, limits: tuple[SupportsIndex, ...]) -> Shape:
        shape = tuple(integer(limit, "a limit") + 1 for limit in limits)
        self._rules.check_box(shape)
        if not 1 <= len(shape) <= _MAX_AXES:
            raise ValueError(f"give from 1 to {_MAX_AXES} limits, not {quote(limits)}")
        return shape

    def period(self, limit: SupportsIndex | None = None) -> Period | NoPeriod:
        """The least period of the values, with a proof that it goes on for ever.

        Once a period is proven, the ruleset answers for heaps of any size at once. A huge heap
        starts a short search for one by itself. If that ends in a `LimitError`, call this with a
        higher limit on the same ruleset object, and then ask again.

        No theorem covers Grundy's game, coins, vectors or a game of your own. For those, try
        `pattern`, or `guess_period` on the table.

        Args:
            limit: How many heaps the proof may use. The default is `2**20`. It is `2**13` for
                codes that repeat or may leave three heaps, whose tables are slower. A subtraction
                game with `all_but` always has a period, so by default it has no limit.

        Returns:
            A `Period`, or a falsy `NoPeriod` if those heaps prove none.

        >>> import nimbers as nb
        >>> print(nb.DAWSONS_CHESS.period())
        Period 34 from heap 52, proven, with exceptions at 0, 14, 16, 17, 31, 34, 51.
        So the second player wins when n mod 34 is 4, 8, 20, 24 or 28, and at n = 0, 14, 34.
        >>> nb.OFFICERS.period(10_000)
        <No period can be proven from the first 10,000 heaps>
        """
        rules = self._rules
        return rules.period(rules.period_limit if limit is None else integer(limit, "limit"))

    def pattern(
        self, length: SupportsIndex | None = None, *, misere: bool = False, values: bool = False
    ) -> Pattern | NoPattern:
        """Find which states are lost, or their values, for states of every size, and prove it.

        A state is a whole number from 0, or a tuple of them. The pattern is guessed from a table,
        and proven from the rules. That needs rules that are linear; for
        others it stays a guess, and says so. Positions use a proven pattern by themselves.

        Args:
            length: How many entries a state has. By default, it is what the rules accept. For
                `NIM` and a `Subtraction` of amounts, it is the number of heaps.
            misere: Whether the last move loses.
            values: Whether to find the Sprague–Grundy values, and not only the lost states.

        Returns:
            A `Pattern`. Or, after some seconds of work, a falsy `NoPattern`. A larger memory
            budget allows more work.

        >>> import nimbers as nb
        >>> nb.ruleset(lambda n: range((n + 1) // 2, n)).pattern()
        Proven: the player to move loses at n just when n & (n + 1) == 0.
        """
        with self._inquiry("pattern", length, misere, flag(values, "values")) as inquiry:
            return inquiry.pattern()

    def check(
        self,
        *,
        lost: Callable[[Any], object] | None = None,
        value: Callable[[Any], object] | None = None,
        length: SupportsIndex | None = None,
        misere: bool = False,
    ) -> Verdict:
        """Prove a claim about every state, or find a state at which it is false.

        The claim is read as a user's rules are. What cannot be decided is tested on
        as many states as a few seconds allow.

        Args:
            lost: A function of a state that claims whether the player to move loses.
            value: A function of a state that claims its value. Give this or `lost`.
            length: How many entries a state has, as for `pattern`.
            misere: Whether the last move loses.

        Returns:
            A `Verdict`, which is truthy unless the claim is false.

        >>> import nimbers as nb
        >>> nb.NIM.check(lost=lambda heaps: heaps[0] == heaps[1], length=2)
        Proven: the claim holds for every state.
        >>> nb.NIM.check(lost=lambda heaps: heaps[0] == heaps[1], length=2, misere=True)
        False: the claim calls (0, 0) lost, but it is not.
        """
        if (lost is None) == (value is None):
            raise TypeError("give one claim: check(lost=...) or check(value=...)")
        claim = value if lost is None else lost
        if not callable(claim) or not takes_one_argument(claim):
            raise TypeError(
                "a claim is a function of one argument, the state, as in lost=lambda n: n < 4; "
                f"not {quote(claim)}. A state of several numbers comes as one tuple"
            )
        with self._inquiry("check", length, misere, lost is None) as inquiry:
            return inquiry.check(claim)

    @contextlib.contextmanager
    def _inquiry(
        self, name: str, length: SupportsIndex | None, misere: bool, has_values: bool
    ) -> Iterator["Inquiry"]:
        # A program that needs no pattern never imports the code for them.
        from nimbers._patterns.questions import Inquiry

        if flag(misere, "misere") and has_values:
            raise ValueError("misère play has no such values. Ask which states are lost")
        given = None if length is None else integer(length, "length", 1)
        if given and given > _MAX_LENGTH:
            raise LimitError(
                f"a pattern is about at most {_MAX_LENGTH} numbers, not {quote(given)}"
            )
        question = VALUE if has_values else MISERE_WINS if misere else WINS
        with Task(f"{quote(self)}.{name}()", "states") as task:
            task.runs_user_code = not self._rules.is_built_in
            inquiry = Inquiry(
                self, self._rules, self._rules.length_of_states(given), question, task
            )
            try:
                yield inquiry
            finally:
                inquiry.finish()

    def lost(self, limit: Limit, misere: bool = False) -> NDArray[np.int64]:
        """The heaps from 0 to `limit` from which the player to move loses.

        A drawn heap is not lost. If no move splits a heap, this is often much faster than `table`.

        Args:
            limit: The largest heap. Where states are tuples, give a tuple of limits.
            misere: Whether the last move loses.

        Returns:
            A new NumPy array of `int64`, in ascending order. Where states are tuples, it has one
            row for each lost state.

        >>> import nimbers as nb
        >>> nb.Subtraction({1, 2, 3}).lost(12).tolist()
        [0, 4, 8, 12]
        >>> nb.KAYLES.lost(30, misere=True).tolist()
        [1, 4, 9, 12, 20]
        """
        if isinstance(limit, tuple):
            shape = self._box(limit)
            with Task(f"{quote(self)}.lost({quote(limit)})", "steps") as task:
                task.runs_user_code = not self._rules.is_built_in
                if not flag(misere, "misere"):
                    return self._rules.box_lost(shape, task)
                found = self._rules.misere_lost(shape, task)
                return lost_states(self._lone, shape, task) if found is None else found
        count = integer(limit, "limit") + 1
        with Task(f"{quote(self)}.lost({quote(count - 1)})", "heaps") as task:
            task.runs_user_code = not self._rules.is_built_in
            if not flag(misere, "misere"):
                return self._rules.lost(count, task)
            found = self._rules.misere_lost(count, task)
            return lost_heaps(self._lone, count, task) if found is None else found

    def _lone(self, entry: int | Shape) -> Part | None:
        heaps = self._rules.lone(entry)
        return None if heaps is None else sum_of(self(*heaps)).parts[0]

    def count_lost(
        self,
        heaps: Iterable[SupportsIndex],
        k: SupportsIndex,
        ordered: bool = True,
        mod: SupportsIndex | None = None,
    ) -> int:
        """How many positions of `k` heaps the player to move loses, in normal play.

        Args:
            heaps: The sizes that a heap may have, as a range, a list or any other iterable. A
                position may use a size many times. Each entry counts, so a size that is listed
                twice is two choices. A mapping, such as a `Counter`, gives how often each comes.
            k: The number of heaps in each position.
            ordered: Whether positions that differ only in the order of their heaps count apart.
            mod: If it is given, the result is the remainder of the count on division by this
                positive integer, which need not be prime.

        Returns:
            The exact count, or its remainder.

        Raises:
            LimitError: If the count has over five million digits and there is no `mod`, or if the
                sizes or their values are too many for the memory budget. With `mod`, an ordered
                count allows any `k`, and an unordered one allows `k` up to `10**7` at least.

        >>> import nimbers as nb
        >>> nb.NIM.count_lost([1, 2, 3], 3), nb.NIM.count_lost([1, 2, 3], 3, ordered=False)
        (6, 1)
        >>> nb.NIM.count_lost([1, 1, 2], 2), nb.NIM.count_lost({1: 2, 2: 1}, 2)
        (5, 5)
        >>> nb.NIM.count_lost(range(8), 10**12, mod=1000)
        672
        """
        k, ordered = integer(k, "k"), flag(ordered, "ordered")
        mod = None if mod is None else integer(mod, "mod", 1)
        with Task(f"the count of lost choices of {quote(k)} in {quote(self)}") as task:
            sizes, weights = read_sizes(heaps)
            found = {0: 1}
            if how_many(sizes):
                found = spectrum.of_heaps(self._rules, sizes, task, weights)
            return count_choices(found, k, ordered, mod, task)

    def quotient(self, limit: SupportsIndex = 2**14) -> Quotient:
        """The misère quotient, which tells who wins any sum of heaps when the last move loses.

        It is for octal and hexadecimal codes that do not repeat, subtraction games with a list of
        amounts, and Grundy's game.

        Args:
            limit: The largest heap to verify. The work stops sooner if the quotient is proven for
                heaps of every size.

        Returns:
            A verified `Quotient`.

        Raises:
            LimitError: Some quotients are infinite, and the search cannot tell. So it gives up
                after a fixed number of steps, which take up to about half a minute, or at over
                16,384 classes, or at the memory budget. The message names the largest heap that was
                verified, and the ruleset keeps the quotient up to that heap.

        >>> import nimbers as nb
        >>> nb.Octal("0.75").quotient()
        <Misère quotient of Octal('0.75'): order 8, for all heaps>
        """
        return quotient_of(self._rules, integer(limit, "limit"))

    def plot(self, limit: Limit, ax: "Axes | None" = None) -> "Axes":
        """Plot the values of the heaps from 0 to `limit`.

        It needs Matplotlib, from the extra `notebook`. Over 20,000 heaps, it shows a density.

        Args:
            limit: The largest heap. Where states are pairs, give a pair of limits, for a grid with
                the lost pairs marked. A large grid averages its cells, and its legend gives the
                share of pairs that are lost. Longer tuples have no plot.
            ax: The Matplotlib `Axes` to draw on. By default, it makes a new figure.

        Returns:
            The `Axes`, which you can go on to label or save.

        >>> import nimbers as nb
        >>> ax = nb.KAYLES.plot(100)
        >>> title = ax.set_title("The values of Kayles")
        """
        if isinstance(limit, tuple) and len(limit) > 2:
            raise ValueError(
                f"a plot shows one heap or a pair, and {quote(limit)} has {len(limit)} limits. "
                "Draw a slice of the table instead, as in plt.imshow(rules.table(limits)[0])"
            )
        return plot(lambda: self.table(limit), quote(self), ax)

    def __eq__(self, other: object) -> bool:
        return self._rules == other._rules if isinstance(other, Ruleset) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._rules)

    def __repr__(self) -> str:
        return repr(self._rules)

    def __reduce__(self) -> Recipe | str:
        # Right for a constant of the package. A ruleset with arguments overrides it.
        return by_name(repr(self))


def rules_of(ruleset: Ruleset) -> Any:
    return ruleset._rules
