"""The Rust solver. Its callers check their input first."""

from collections.abc import Sequence

from nimbers._task import Task

__all__ = ["LimitError", "__version__", "octal_period", "short_word_game", "word_wins"]

__version__: str

class LimitError(ValueError):
    """The work is past the memory budget."""

def short_word_game(text: object, /) -> int | None:
    """The answer for a valid lower-case word of up to 15 letters; None for anything else."""

def word_wins(ranks: Sequence[int], task: Task) -> bool:
    """Whether the player to move wins the word whose letters have these ranks."""

def octal_period(
    digits: Sequence[int], count: int, task: Task
) -> tuple[list[int], list[int]] | None:
    """The values before the period and those of one period, if `count` heaps prove it."""
