"""The same answers in plain Python, straight from the rules. Slow, and easy to believe."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import TypeVar

__all__ = ["sg_table", "udin_ucok", "wins", "word_game"]


def sg_table(limit: int) -> list[int]:
    """The Sprague–Grundy values of rows of 0 to `limit` stones."""
    if limit < 0:
        raise ValueError(f"the number of stones must be 0 or more, not {limit}")
    values: list[int] = []
    for n in range(limit + 1):
        # Picking a stone leaves one row to its left and one to its right.
        options = {
            values[max(stone - 2, 0)] ^ values[max(n - stone - 1, 0)] for stone in range(1, n + 1)
        }
        values.append(min(set(range(len(options) + 1)) - options))
    return values


def udin_ucok(n: int) -> str:
    """Who wins with `n` stones in a row, when Udin starts."""
    return "UDIN" if sg_table(n)[n] != 0 else "UCOK"


def word_game(s: str) -> int:
    """1 if the first player wins the word `s`, else 0."""

    def increasing(word: str) -> bool:
        return all(word[i] < word[i + 1] for i in range(len(word) - 1))

    @cache
    def won(word: str) -> bool:
        shorter = (word[:i] + word[i + 1 :] for i in range(len(word)))
        return any(increasing(left) or not won(left) for left in shorter)

    s = s.strip()
    if not (s.isascii() and s.isalpha()) or increasing(s.lower()):
        raise ValueError(f"{s!r} must be a word of the letters a-z that is not yet increasing")
    return int(won(s.lower()))


_State = TypeVar("_State", bound=Hashable)


def wins(start: _State, moves: Callable[[_State], Iterable[_State]], misere: bool = False) -> bool:
    """Whether the player to move wins, by a search of the whole game. It knows nothing of XOR."""

    @cache
    def won(state: _State) -> bool:
        options = list(moves(state))
        return any(not won(option) for option in options) if options else misere

    return won(start)
