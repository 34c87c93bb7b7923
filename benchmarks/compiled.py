"""A user's rules as they are compiled, beside the function itself and loops written in Rust."""

import functools
import statistics
import subprocess
from typing import Any

import nimbers as nb

from benchmarks import own_games
from benchmarks.measure import best_time, duration, header, in_new_process, row, timed, versus
from benchmarks.peers import example

# The name of each game and of its function, its limit, and the length of its states.
GAMES = [
    ("i-Mark", "i_mark", 2_000_000, 0),
    ("Fibonacci Nim", "fibonacci_nim", 400, 2),
    ("Chomp on four rows", "chomp", 32, 4),
    ("circular Nim (5, 2)", "circular_nim", 7, 5),
    ("Lasker's Nim", "lasker", 7000, 0),
    ("Wythoff's game", "wythoff", 300, 2),
    ("Euclid", "euclid", 800, 2),
]


def rules_for(name: str, compile: bool | None) -> nb.Ruleset:
    legal = own_games.is_chomp_bar if name == "chomp" else None
    return nb.ruleset(getattr(own_games, name), legal=legal, compile=compile)


def table(name: str, limit: Any, compile: bool | None) -> int:
    return int(rules_for(name, compile).table(limit).clip(0).sum())


def lost(name: str, limit: Any) -> None:
    rules_for(name, None).lost(limit)


def tables() -> None:
    header("game", "limit", "`compile=False`", "`table`", "`lost`", "by hand in Rust", "behind it")
    ratios = []
    for title, name, size, length in GAMES:
        limit = (size,) * length or size
        total, plain = timed(table, name, limit, False)
        command = [example("own_games"), name, str(size)]
        runs = [subprocess.check_output(command, text=True).split() for _ in range(5)]
        assert table(name, limit, None) == total == int(runs[0][0])
        ours, by_hand = best_time(table, name, limit, None), min(float(run[1]) for run in runs)
        times = duration(plain), versus(ours, plain), versus(best_time(lost, name, limit), plain)
        row(title, f"{size:,}", *times, duration(by_hand), f"{ours / by_hand:.1f}×")
        ratios.append(plain / ours)
    row("geometric mean", "", "", f"{statistics.geometric_mean(ratios):.0f}×", "", "", "")


def growth() -> None:
    header("i-Mark to", "time", "peak memory")
    for limit in "10**7", "10**8":
        rules = "nb.ruleset(__import__('benchmarks.own_games').own_games.i_mark)"
        run = in_new_process(f"int({rules}.table({limit})[-1])")
        row(f"`{limit}`", duration(run.seconds), f"{run.peak_mib:.0f} MiB")


def one_at_a_time() -> None:
    def by_hand() -> list[int]:
        @functools.cache
        def value(n: int) -> int:
            options = {value(option) for option in own_games.i_mark(n)}
            return min(set(range(4)) - options)

        return list(map(value, range(10**5)))

    def asked(compile: bool | None) -> list[int]:
        rules = rules_for("i_mark", compile)
        return [rules(n).value for n in range(10**5)]

    assert asked(None) == by_hand()
    header("10⁵ heaps of i-Mark, one at a time", "`functools.cache`", "compiled", "`compile=False`")
    theirs = best_time(by_hand)
    row("", duration(theirs), *(versus(best_time(asked, way), theirs) for way in (None, False)))


def run() -> None:
    tables()
    growth()
    one_at_a_time()
