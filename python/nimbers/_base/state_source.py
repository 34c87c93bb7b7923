"""The function that gives the moves of a search, and the errors that it can lead to."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from nimbers._base.runtime import iterator_size
from nimbers._base.text import counted, quote
from nimbers._core import CycleError, LimitError

NO_STATE = object()


class StateSource:
    """What the core walks: the function, and the words for what can go wrong with it."""

    def __init__(self, moves: Callable[[Any], Iterable[Any]], name: str) -> None:
        self.moves = moves
        self.name = name

    def iterate(self, options: Any, state: Any) -> Iterator[Any]:
        if isinstance(options, str) or not isinstance(options, Iterable):
            raise TypeError(
                f"{self.name} must yield the states one move from {quote(state)}, or return a "
                f"list of them, which is empty if there is no move; it returned {quote(options)}"
            )
        return iter(options)

    def check(self, state: Any, source: Any = NO_STATE) -> None:
        try:
            hash(state)
        except TypeError as error:
            origin = "" if source is NO_STATE else f", a move from {quote(source)},"
            raise TypeError(
                f"a state of {self.name} must be hashable, but {quote(state)}{origin} is not "
                f"({error}); use a tuple for a list, and a frozenset for a set"
            ) from None

    def cycle(self, line: list[Any], state: Any) -> CycleError:
        cycle = [*line[line.index(state) :], state]
        shown = arrows(cycle) if len(cycle) <= 12 else arrows(cycle[:8], cycle[-3:])
        description = f"{self.name} can repeat after {counted(len(cycle) - 1, 'move')}: {shown}"
        error = CycleError(
            f"{description}. If endless play is meant to be a draw, pass draws=True to ruleset"
        )
        error.cycle = description
        return error

    def inspect(self, line: list[Any]) -> None:
        """Sees a line of play that has grown heavy. An error stops the walk."""

    def endless(self, line: list[Any]) -> LimitError:
        return LimitError(
            f"one line of play in {self.name} has filled the memory budget after "
            f"{counted(len(line) - 1, 'move')}: {arrows(line[:3], line[-3:])}. If the line ends, "
            "ask first about positions nearer its end, since answers are remembered"
        )

    def held_bytes(self, options: Iterator[Any]) -> int:
        return iterator_size.held_bytes(options)


def arrows(*stretches: list[Any]) -> str:
    """A line of play such as "1 -> 2 -> … -> 9", with "…" between its stretches of states."""
    return " -> … -> ".join(" -> ".join(map(quote, states)) for states in stretches)
