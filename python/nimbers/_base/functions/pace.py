"""When to compare the places that are too costly to compare before every question."""

import os
import sys
import time
from typing import Any

# Comparisons take this share of the time, after the first few.
_SHARE = 1 / 20
_FIRST_FEW = 12
# How many more there may be at likely moments, until one of them finds a change.
_AT_LIKELY_MOMENTS = 32
_FIRST_QUESTIONS = 4
_MAX_LINES = 1000
_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep


class Pace:
    """A program seldom changes its rules within a loop of questions, so those may go unchecked.

    A change is likely just before a loop starts, or starts again.
    """

    def __init__(self) -> None:
        self._has_found_change = False
        self.start_again()

    def start_again(self) -> None:
        self._not_before = -float("inf")
        self._is_likely = False
        self._likely_left = _AT_LIKELY_MOMENTS
        # For each line of the user's code that asks: its first question, and how many it has asked.
        self._lines: dict[tuple[int, int], list[Any]] = {}

    def hear(self, question: object) -> None:
        """Notes that the user asks about a state or a table."""
        try:
            # The frames between are those of the rules and of the ruleset.
            frame = sys._getframe(3)
        except ValueError:
            return
        line = self._lines.get(key := (id(frame.f_code), frame.f_lasti))
        while line is None and frame.f_code.co_filename.startswith(_PACKAGE) and frame.f_back:
            frame = frame.f_back
            line = self._lines.get(key := (id(frame.f_code), frame.f_lasti))
        if line is None:
            if len(self._lines) > _MAX_LINES:
                self._lines.clear()
            # The code is kept, so that no other gets its id.
            line = self._lines[key] = [question, 0, frame.f_code]
        line[1] += 1
        if line[1] <= _FIRST_QUESTIONS:
            self._is_likely = True
        elif line[0] == question and (self._likely_left or self._has_found_change):
            self._is_likely, self._likely_left = True, max(self._likely_left - 1, 0)

    def insist(self) -> None:
        """Makes the next comparison due."""
        self._is_likely = True

    def is_due(self) -> bool:
        return self._is_likely or time.perf_counter() >= self._not_before

    def charge(self, started: float, found_change: bool = False) -> None:
        now = time.perf_counter()
        wait = (now - started) / _SHARE
        if not self._is_likely:
            self._not_before = max(self._not_before, now - _FIRST_FEW * wait) + wait
        self._is_likely = False
        self._has_found_change |= found_change
