"""The reader, against calling the function that it reads."""

import itertools
import random

import nimbers as nb
import numpy as np
import pytest
from nimbers._families.plan import TooLarge, solver_for
from nimbers._families.reader import Unreadable, read_game
from random_functions import Grammar, defined


def called(moves, state):
    try:
        return {tuple(np.ravel(nb.Split(option).parts).tolist()) for option in moves(state)}
    except Exception:
        return None


def share_answered(moves, length, states, about=""):
    """Holds the families against the function. They may be unsure, but never wrong."""
    solver = solver_for(read_game(moves, None, length))
    answered = possible = 0
    for state in states:
        read, expected = solver.options(np.ravel(state).tolist(), 10**7), called(moves, state)
        assert read is None or set(map(tuple, read)) == expected, f"at {state}:\n{about}"
        answered, possible = answered + (read is not None), possible + (expected is not None)
    return answered / possible if possible else 1


@pytest.mark.parametrize("near_misses", [0, 0.25])
@pytest.mark.parametrize("seed", range(4))
def test_random_functions(seed, near_misses):
    rng, shares = random.Random(f"{seed} {near_misses}"), []
    for _ in range(60):
        length = rng.choice([0, 2])
        source = Grammar(rng, length, near_misses).function()
        numbers = [rng.randint(-4, 12) for _ in range(30)]
        states = list(itertools.pairwise(numbers)) if length else numbers
        try:
            shares.append(share_answered(defined(source)["moves"], length, states, source))
        except (Unreadable, TooLarge):
            shares.append(0)
    assert np.mean(shares) > (0.3 if near_misses else 0.85)


def function(body, length=0):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    prelude = """
import functools, itertools, math, operator, types
PRIMES = [p for p in range(2, 2000) if all(p % d for d in range(2, p))]
PAIRS = [(k, k // 2) for k in range(100)]
ROWS = [list(range(k // 2, k)) for k in range(100)]
GRID, IS_ODD = np.arange(400).reshape(20, 20) % 7, np.arange(50) % 2 == 1
LOG, settings = [], types.SimpleNamespace(most=3, mode="all")
class Rules:
    most = 2
    @property
    def least(self): return self.most - 1
    def takes(self, n): return range(self.least, min(n, self.most) + 1)
rules = Rules()
@functools.cache
def is_odd(k): return k % 2 == 1
def half(n, *, up=False): return (n + up) // 2
def ones(n): return 0 if n == 0 else n % 2 + ones(n // 2)
"""
    return defined(f"{prelude}\ndef moves({'s' if length else 'n'}):\n{lines}")["moves"]


READ = [
    "return [n - p for p in PRIMES if p <= n]",
    "for p in PRIMES:\n    if p > n: break\n    yield n - p",
    "return [n - k for k in range(1, n + 1) if k in PRIMES]",
    "return [n - k * k for k in range(1, math.isqrt(n) + 1)]",
    "return (n - (1 << k) for k in range(n.bit_length()))",
    "if n == 0: return []\nreturn (n - d for d in range(1, n) if n % d == 0)",
    "return [] if n == 0 else [n - 1] if n % 2 else [n - 1, n // 2]",
    "return ROWS[n]",
    "ms = [k for k in range(1, n)]\nreturn [n - a - b for a in ms for b in ms if a + b <= n]",
    "best = 0\nfor k in range(1, 200):\n    if k * k <= n: best = k\nreturn [best]",
    "from math import inf, isqrt\nreturn [isqrt(n), int(GRID[n, 3]), b'ab'[n % 2], n < inf]",
    "return [a + b for a, b in PAIRS if a < n] + [PAIRS[n][1]]",
    "return [k for k in range(n) if IS_ODD[k] and GRID[k, n] > 2]",
    "return {n - k for k in range(1, settings.most + 1) if settings.mode == 'all'}",
    "return [n - k for k in rules.takes(n) if is_odd(k)] + [half(n, up=True), ones(5)]",
    "return sorted(set(range(n)) | {n // 2}, reverse=True)",
    "return [nb.Split(*(size for size in (a, n - 1 - a) if size)) for a in range(n)]",
    "return [nb.Split(a, n - a) if a % 2 else a for a in range(n)]",
    "found = []\nfound += range(n // 2)\nfound.extend([1] * 2)\nreturn found or [0]",
    "def down(k): return n - k\nreturn filter(lambda m: m >= 0, map(down, (1, 3)))",
    "assert n != 5\nreturn [n & ~(3 << i) for i in range(6) if n >> i & 3 == 3]",
    "return [bin(n).count('1'), functools.reduce(operator.xor, (n, 5, 9))]",
    *(f"if n % 31 == {k}: n += {k}\n" * 30 + "return [n]" for k in [7]),
]
READ_ON_THREE = [
    "return [min(s[i:] + s[:i] for i in range(3))]",
    "t = list(s)\nt[s.index(max(s))] -= 1\nt.sort()\nreturn [tuple(t)]",
    "for i, j in itertools.permutations(range(3), 2):\n    yield (s[i], s[j], 0)",
    "first, *rest = s\nreturn [(*rest, k) for k in range(first)]",
    "for t in itertools.product(*(range(x + 1) for x in s)):\n    if t != s: yield t",
    "return [tuple(x - (i in some) for i, x in enumerate(s))"
    " for r in (1, 2) for some in itertools.combinations(range(3), r)]",
]


@pytest.mark.parametrize("body", READ)
def test_what_people_write_on_a_number(body):
    assert share_answered(function(body), 0, range(19)) == 1


@pytest.mark.parametrize("body", READ_ON_THREE)
def test_what_people_write_on_a_tuple(body):
    assert share_answered(function(body, 3), 3, itertools.product(range(4), repeat=3)) == 1


@pytest.mark.parametrize(
    ("body", "reason", "line"),
    [
        ("k = 1\nwhile k <= n:\n    yield n - k\n    k *= 2", "`while`", "while k <= n:"),
        ("t = 0\nfor k in range(n):\n    t += k\n    yield t", "`t` carries", "t += k"),
        ("for k in range(n):\n    pass\nyield k", "`k` carries", "yield k"),
        ("for k in range(n):\n    if k > 3: break\n    yield k", "leaves a loop", "if k > 3"),
        (
            "a = []\nfor k in range(n):\n    if not a: a.append(k)\nreturn a",
            "earlier turn",
            "if not a",
        ),
        ("a = [0]\nfor k in range(n):\n    a[0] = k\nreturn a", "later turns", "a[0] = k"),
        ("g = (n - k for k in (1, 2))\nn = 5\nreturn g", "yet to read", "return g"),
        ("g = (n - k for k in (1, 2))\nreturn [*g, *g]", "more than once", "return"),
        ("return [sum(x for x in {n, 2})]", "size of a set", "return"),
        ("return [sum(range(n))]", "whole sequence", "return"),
        ("LOG.append(n)\nreturn []", "side effect", "LOG.append(n)"),
        ("print(n)\nreturn []", "calls print", "print(n)"),
        ("return [int(n**0.5)]", "math.isqrt", "return"),
        ("return [ones(n)]", "calls itself", "def ones"),
        ("return [IS_ODD[n] + IS_ODD[n]]", "number of NumPy's", "return"),
        ("return [(GRID[n, 0] > 1) + (GRID[n, 1] > 1)]", "number of NumPy's", "return"),
        ("r = [1]\nx = [r for _ in range(n + 1)][0]\nr[0] = 2\nreturn x", "handed on", "r[0] = 2"),
        ("return [pow(n, 2, 3)]", "this use of pow", "return"),
        ("for k in range(10**9):\n    if k > n: break\n    yield k", "too long", "for k"),
        ("yield (n, 1)", "leads to a value of type tuple", "yield"),
        ("if n: return [0]", "NoneType", "if n"),
        ("return [n % 2**70]", "over 64 bits", ""),
    ],
)
def test_a_refusal_quotes_the_line_and_says_why(body, reason, line):
    with pytest.raises(ValueError, match="moves cannot be compiled") as caught:
        nb.ruleset(function(body), compile=True)(3)
    why, _, place = str(caught.value).partition("\n")
    assert reason in why
    assert line in place


def test_two_lambdas_on_one_line_are_told_apart():
    games = defined("games = [lambda n: [n - 1], lambda n: [n - 2], lambda m: [m - 2]]")["games"]
    assert [share_answered(moves, 0, range(5)) for moves in games] == [1, 1, 1]


def test_a_file_that_was_edited_is_not_believed(tmp_path):
    source, names = "def moves(n):\n    return range(n)\n", {}
    (file := tmp_path / "game.py").write_text(source.replace("(n)\n", "(1, n)\n"))
    exec(compile(source, str(file), "exec"), names)
    assert nb.ruleset(names["moves"]).table(3000)[-1] == 3000
    with pytest.raises(ValueError, match="has changed since it ran"):
        nb.ruleset(names["moves"], compile=True).table(5)
