"""How long patterns and claims take to prove, and how many games of a suite get a proof."""

import collections
import sys

import nimbers as nb

from benchmarks.measure import ROOT, duration, header, row, timed
from benchmarks.pattern_suite import variants

sys.path.append(str(ROOT / "tests"))
games = __import__("pattern_games")

PATTERNS = [
    ("Nim on 3 heaps", games.nim, 3, False),
    ("staircase Nim on 5 steps", games.staircase, 5, False),
    ("take at most half", games.half, None, False),
    ("Delete Nim", games.delete_nim, None, False),
    ("Yama Nim", games.yama, None, False),
    ("circular Nim (4, 2)", games.circular(2), 4, False),
    ("Wythoff's game", games.wythoff, None, False),
    ("Wythoff's game, in misère play", games.wythoff, None, True),
    ("Fibonacci Nim", games.fibonacci_nim, None, False),
    ("take 2, or divide by 3", games.two_or_third, None, False),
    ("2-Wythoff", games.two_wythoff, None, False),
    ("slow Nim on 3 heaps, 2 at a time", games.slow_nim, 3, False),
    ("circular Nim (5, 2)", games.circular(2), 5, False),
]
CLAIMS = [
    ("circular Nim (5, 2)", games.circular(2), {"lost": games.lost_5_2, "length": 5}),
    ("circular Nim (5, 3)", games.circular(3), {"lost": games.lost_5_3, "length": 5}),
    ("circular Nim (6, 3)", games.circular(3), {"lost": games.lost_6_3, "length": 6}),
    ("circular Nim (7, 4)", games.circular(4), {"lost": games.lost_7_4, "length": 7}),
    ("the values of Lasker's Nim", games.lasker, {"value": games.lasker_value}),
]


def run() -> None:
    header("`pattern()` of", "result", "time")
    for title, moves, length, misere in PATTERNS:
        found, seconds = timed(nb.ruleset(moves).pattern, length, misere=misere)
        result = "none" if not found else "proven" if found.proven else "a guess"
        formula = f": `{found.formula}`".replace("|", "\\|") if found and found.formula else ""
        row(title, result + formula, duration(seconds))
    header("`check` of", "result", "time")
    for title, moves, claim in CLAIMS:
        verdict, seconds = timed(nb.ruleset(moves).check, **claim)
        row(title, "proven" if verdict.proven else "only tested", duration(seconds))


def run_suite() -> None:
    results = collections.defaultdict(list)
    for family, _, length, moves, legal in variants():
        found, seconds = timed(nb.ruleset(moves, legal=legal).pattern, length)
        for name in family, "all":
            results[name].append((bool(found and found.proven), seconds))
    results["all"] = results.pop("all")
    header("variants of", "games", "proven", "longest time")
    for name, some in results.items():
        proven, times = zip(*some, strict=True)
        row(name, len(some), sum(proven), duration(max(times)))
