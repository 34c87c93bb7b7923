"""Notices early that a user's function runs on below zero, as it does without a base case."""

import dataclasses
import numbers
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from nimbers._base.state_source import StateSource, arrows
from nimbers._core import LimitError

# No memory budget of a usual size holds a line of this many moves.
_FAR = 2**25


class MayLackBaseCase(StateSource):
    def inspect(self, line: list[Any]) -> None:
        """Refuses a line that falls below zero, if there are still moves far further down."""
        stretch = max(len(line) // 8, 1)
        earlier, last = line[-1 - stretch], line[-1]
        if any(b < min(a, 0) for a, b in zip(_numbers(earlier), _numbers(last), strict=False)):
            # The factor is a multiple of many numbers, so remainders stay as they are.
            factor = 840 * (_FAR // (840 * stretch) + 1)
            if _has_move(self.moves, lambda: _further(earlier, last, factor)):
                raise LimitError(
                    f"play in {self.name} runs on below zero: {arrows(line[:3], line[-3:])}. The "
                    "function lacks a base case: it must give no move past the end of the game. "
                    "Or say which states exist, as in ruleset(moves, legal=lambda state: "
                    f"{_example(last)})"
                )


def _numbers(state: Any) -> list[Any]:
    """Those of its top two levels. A nest of tuples may be as deep as the line is long."""
    entries = [inner for entry in _entries(state) for inner in _entries(entry)]
    return [entry for entry in entries if isinstance(entry, numbers.Real)]


def _entries(state: Any) -> Sequence[Any]:
    if dataclasses.is_dataclass(state):
        return [getattr(state, field.name) for field in dataclasses.fields(state)]
    return state if isinstance(state, tuple) else [state]


def _further(earlier: Any, last: Any, factor: int) -> Any:
    """The state after `factor` more steps like that from `earlier` to `last`."""
    if isinstance(last, numbers.Real) and not isinstance(last, bool):
        return last + factor * (last - earlier)
    if isinstance(last, tuple):
        entries = [_further(a, b, factor) for a, b in zip(earlier, last, strict=True)]
        return tuple(entries) if type(last) is tuple else type(last)(*entries)
    if dataclasses.is_dataclass(last) and not isinstance(last, type):
        return type(last)(*_further(tuple(_entries(earlier)), tuple(_entries(last)), factor))
    return last


def _has_move(moves: Callable[[Any], Iterable[Any]], state: Callable[[], Any]) -> bool:
    try:
        return any(True for _ in moves(state()))
    except Exception:
        return False


def _example(state: Any) -> str:
    if isinstance(state, tuple) and all(isinstance(entry, numbers.Real) for entry in state):
        return "min(state) >= 0"
    return "state >= 0" if isinstance(state, numbers.Real) else "..."
