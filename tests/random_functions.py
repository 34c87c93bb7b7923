"""Seeded random functions on integers: from the reader's subset, and from just outside it."""

import itertools
import linecache

import nimbers as nb
import numpy as np

PRELUDE = """
import itertools, math
from math import gcd
K = 3
AMOUNTS = [1, 4, 2]
SQUARES = [k * k for k in range(100)]
ODD = {k for k in range(1, 30, 2)}
STEPS = {0: (1, 2), 1: (3,), 2: ()}
ARRAY = np.arange(12) % 5
SEEN = []

def clamp(x, least=0):
    if x < least:
        return least
    return x

def downs(x):
    for k in AMOUNTS:
        if k > x:
            break
        yield x - k
"""
_numbers = itertools.count()


def some(text):
    return text.split(";")


def defined(source):
    """The names that a cell of a notebook with this source defines."""
    name = f"<cell {next(_numbers)}>"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    names = {"nb": nb, "np": np, "__name__": "__main__"}
    exec(compile(source, name, "exec"), names)
    return names


class Grammar:
    """`near_misses` is the share of statements that the reader may well have to refuse."""

    def __init__(self, rng, length, near_misses):
        self.rng, self.length, self.near_misses = rng, length, near_misses
        self.fresh = (f"v{number}" for number in itertools.count())

    def fill(self, templates, names, depth):
        """Each E is a number, C a condition, S a state, R a sequence, and N a name."""
        makers = {"E": self.number, "C": self.condition, "S": self.state, "R": self.sequence}
        pieces = self.rng.choice(templates).split("$")
        text = pieces[0]
        for piece in pieces[1:]:
            is_name = piece[0] == "N"
            text += self.rng.choice(names) if is_name else makers[piece[0]](names, depth - 1)
            text += piece[1:]
        return text

    def number(self, names, depth):
        if depth <= 0 or self.rng.random() < 0.3:
            return self.rng.choice([*names, *names, "K", "0", "1", "2", "(-3)"])
        templates = [
            *(f"($E {sign} $E)" for sign in some("+;-;+;-;*;&;|;^")),
            *some("($E // $E);($E % $E);($E // 2);($E % 3);($E // -3);($E >> 1)"),
            "($E << $N % 5)",
            *some("(-$E);(~$E);abs($E);min($E, $E);max($E, $E, $E);gcd($E, $E);($E ** 2)"),
            *some("math.isqrt(abs($E));clamp($E);($E if $C else $E);($E or $E);($E and $E)"),
            *some("int($C);AMOUNTS[$E % 3];SQUARES[$E];($E, $E, $E)[$N];divmod($E, 4)[1]"),
            *some("sorted([$E, $E, $E])[1];sum(x * $N for x in AMOUNTS if x > $N)"),
            *some("len({$E, $E, $E});($E).bit_length();int(ARRAY[$E % 12]);[$E, $E].count($E)"),
            *some("max(($E, $E), ($E, $E))[1];min([$E, $E], key=lambda x: x % 2)"),
            "len(range($E, $E))",
            *some("{1: 5, 2: 7}.get($E, $E);min((x for x in ($E, $E) if x > 1), default=$E)"),
        ]  # fmt: skip
        return self.fill(templates, names, depth)

    def condition(self, names, depth):
        templates = [f"($E {sign} $E)" for sign in some("<;<=;==;!=;>;>=")]
        if depth > 0:
            templates += [
                *some("($C and $C);($C or $C);(not $C);($E <= $E < $E);($E in ODD);($E % 2 == 0)"),
                *some("($E not in ($E, 2));($E in SQUARES);(($E, $E) < ($E, $E));bool($E)"),
                *some("($E in range($E, $E, 2));any(x == $N for x in AMOUNTS);all([$C, $C])"),
            ]  # fmt: skip
        return self.fill(templates, names, depth)

    def sequence(self, names, depth):
        templates = [
            *some("range($N % 6);range(1, $N % 7 + 1);range($N % 5, 7, 2);range($N % 6, -1, -1)"),
            *some("AMOUNTS;($E, $E);[$E, 1] + AMOUNTS[:1];STEPS[$E % 3];downs($E);{$E, 2}"),
            *some("reversed(range($N % 5));range(0, 5, $N % 3);([$E] if $C else [$E, $E])"),
        ]  # fmt: skip
        if depth > 0:
            templates += [
                *some("(x + $N for x in $R if x != $N);sorted($R);list($R) + list($R)"),
                "map(abs, $R)",
                *some("[x - y for x, y in itertools.product($R, $R)];itertools.chain($R, $R)"),
                "[x * y for x, y in itertools.combinations(range($N % 6), 2)]",
                "[x + y for x, y in zip(range($N % 6), AMOUNTS)]",
                "[i * x for i, x in enumerate(range(2, $N % 7), 1)]",
                "[y for x in $R if (y := x - $N) > 0]",
            ]  # fmt: skip
        return self.fill(templates, names, depth)

    def state(self, names, depth):
        one = {0: ["$E"], 2: ["($E, $E)", "s[:1] + ($E,)", "tuple(sorted(($E, $E)))", "s[::-1]"]}
        templates = one[self.length] * 4 + [
            f"nb.Split({one[self.length][0]}, {one[self.length][0]})"
        ]
        return self.fill(templates, names, depth + 1)

    def block(self, names, depth, gives, in_loop):
        names, lines = list(names), []
        for _ in range(self.rng.randint(1, 3)):
            new = next(self.fresh)
            templates = [gives] * 3 + [f"{new} = $E", f"{new}, _ = $E, $E"]
            templates += [f"if $C: {'continue' if in_loop else self.leaving}"]
            templates += [f"t = [$E, $E]; t[$N % 2] -= $E; {new} = t[0] - t[1]"]
            templates += ["if $C:", "if $C:", f"for {new} in $R:", f"for {new} in $R:"] * (
                depth > 0
            )
            if self.rng.random() < self.near_misses:
                templates = [
                    *some("$N += $E;$N = $E;kept[$N % 2] += $E;kept.append($E);SEEN.append($N)"),
                    *(f"{new} = {text}" for text in some("kept[0];len(kept);sum($R);int($E / 2)")),
                    *(f"{new} = {text}" for text in some("max(later, default=0);$E ** 30;late()")),
                    f"if $C: {self.leaving}",
                    f"if $C: {'break' if in_loop else 'raise KeyError'}",
                    "later = (x + $N for x in range(2))",
                    "late = lambda: $N",
                    "alias = kept; alias += [$E]",
                ]  # fmt: skip
            lines.append(line := self.fill(templates, names, 2))
            if line.endswith(":"):
                is_loop = line.startswith("for")
                inner = self.block(names + [new] * is_loop, depth - 1, gives, in_loop or is_loop)
                lines += [f"    {line}" for line in inner]
                if not is_loop and self.rng.random() < 0.4:
                    other = self.block(names, depth - 1, gives, in_loop)
                    lines += ["else:", *(f"    {line}" for line in other)]
            elif f"{new} =" in line or f"{new}, _" in line:
                names.append(new)
        return lines

    def function(self):
        yields = self.rng.random() < 0.5
        self.leaving = "return" if yields else "return found"
        gives = "yield $S" if yields else "found.append($S)"
        names = ["a", "b"] if self.length else ["a"]
        lines = [
            f"{', '.join(names)} = s",
            "found, kept, later, late = [], [1, 2], (), lambda: 0",
            *self.block(names, 3, gives, False),
            self.fill([gives], names, 2),
            self.leaving,
        ]
        return PRELUDE + "\ndef moves(s):\n" + "".join(f"    {line}\n" for line in lines)
