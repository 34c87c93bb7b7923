"""Prepares move families for the core's solver.

Conditions that only bound a loop's turn become its bounds. If the innermost loop's options then
lie evenly spaced, they become one *run*, which the solver scans without computing each.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from nimbers._core import FamilySolver
from nimbers._families.expressions import (
    Expression,
    Integer,
    all_of,
    apply,
    in_order,
    is_a,
    is_truth,
    negation,
    select,
    substituted,
    turn,
    turns_of,
)
from nimbers._families.family import Family, Game, Loop

# Each node takes a column of 2 KiB.
_MAX_NODES = 30_000


class TooLarge(Exception):
    """The solver cannot hold these families. The text says why."""


def solver_for(game: Game) -> FamilySolver:
    # A position may be older than the rules that say that it does not exist.
    absent = Family((), (negation(apply("==", game.exists, 1)),), None)
    families = sorted([absent, *game.families], key=lambda family: family.parts is not None)
    plans = [_plan(_clipped(family)) for family in families if 0 not in family.guard]
    depth = max((len(counts) for counts, _, _ in plans), default=0)
    roots = [*game.entries, *map(turn, range(depth)), game.exists, *_leaves(plans)]
    numbers: dict[Integer, int] = {}
    nodes: list[tuple[str, list[int], list[int]]] = []

    def number_of(integer: Integer) -> int:
        if integer not in numbers:
            assert isinstance(integer, int)
            numbers[integer] = len(nodes)
            nodes.append(("constant", [], [integer]))
        return numbers[integer]

    for node in in_order(roots):
        name, operands = _cheaper(node)
        about = [] if node.about is None else getattr(node.about, "items", [node.about])
        nodes.append((name, list(map(number_of, operands)), about))
        numbers[node] = len(nodes) - 1

    def numbered(plan: Any) -> Any:
        if isinstance(plan, tuple | list):
            return tuple(map(numbered, plan))
        return None if plan is None else number_of(plan)

    exists, numbered_plans = numbered((game.exists, plans))
    if len(nodes) > _MAX_NODES:
        raise TooLarge(f"it has over {_MAX_NODES:,} operations, once its loops are written out")
    try:
        return FamilySolver(game.length, nodes, exists, numbered_plans)
    except OverflowError:
        raise TooLarge("it has a number that needs over 64 bits") from None


def _leaves(plan: Any) -> Iterator[Integer]:
    if isinstance(plan, tuple | list):
        for item in plan:
            yield from _leaves(item)
    elif plan is not None:
        yield plan


def _cheaper(node: Expression) -> tuple[str, tuple[Integer, ...]]:
    """Division by a power of two is a shift."""
    if node.name in ("//", "%"):
        a, b = node.operands
        if isinstance(b, int) and b > 0 and b.bit_count() == 1:
            return (">>", (a, b.bit_length() - 1)) if node.name == "//" else ("&", (a, b - 1))
    return node.name, node.operands


def _plan(family: Family) -> tuple[list[Integer], Integer, Any]:
    """The count of each loop, the length of a run, and its first entries, steps and last ones."""
    loops, parts = list(family.loops), family.parts or ()
    length: Integer = 1
    firsts, steps = parts, [[0] * len(part) for part in parts]
    if loops and not any(loops[-1].turn.about in turns_of(c) for c in family.guard):
        slopes: Any = [[_slope(entry, loops[-1].turn) for entry in part] for part in parts]
        if not any(slope is None for part in slopes for slope in part):
            last_turn, length = loops.pop()
            firsts, steps = family.substituted({last_turn: 0}).parts or (), slopes

    def guarded(count: Integer, depth: int) -> Integer:
        """It is 0 unless the conditions hold that first can be tested inside this many loops."""
        return select(all_of(c for c in family.guard if _depth(c) == depth), count, 0)

    def run(first: tuple[Integer, ...], step: list[int]) -> Any:
        spans = (apply("*", apply("-", length, 1), one) for one in step)
        return first, step, [apply("+", *pair) for pair in zip(first, spans, strict=True)]

    counts = [guarded(loop.count, depth) for depth, loop in enumerate(loops)]
    runs = None if family.parts is None else list(map(run, firsts, steps))
    return counts, guarded(length, len(loops)), runs


def _depth(integer: Integer) -> int:
    return max(turns_of(integer), default=-1) + 1


def _clipped(family: Family) -> Family:
    """The same moves, with narrower loops, each of whose turns has its depth as its number."""
    family = family._replace(guard=tuple(dict.fromkeys(_conjuncts(family.guard))))
    depth = 0
    while depth < len(family.loops):
        old, end = family.loops[depth]
        inner = {loop.turn.about for loop in family.loops[depth + 1 :]}
        start: Integer = 0
        guard = []
        for condition in family.guard:
            sides = is_a(condition, "<=") if inner.isdisjoint(turns_of(condition)) else ()
            margin = apply("-", *reversed(sides)) if sides else 0
            slope = _slope(margin, old)
            if not isinstance(slope, int) or slope == 0:
                guard.append(condition)
                continue
            room = apply("//", substituted(margin, {old: 0}), abs(slope))
            if slope > 0:
                start = apply("max", start, apply("-", 0, room))
            else:
                end = apply("min", end, apply("+", room, 1))
        count = apply("-", end, start)
        own = () if count == 1 else (Loop(turn(depth), count),)
        loops = (*family.loops[:depth], *own, *family.loops[depth + 1 :])
        new = apply("+", start, turn(depth)) if own else start
        family = Family(loops, tuple(guard), family.parts).substituted({old: new})
        depth += len(own)
    return family


def _conjuncts(conditions: Iterable[Integer]) -> Iterator[Integer]:
    """The same conditions, with those that may bound a loop as inequalities of their own."""
    for condition in conditions:
        waiting = [condition]
        # A condition that depends on no turn stays whole, since families may share it.
        while waiting and turns_of(condition):
            one = waiting.pop()
            denied = negation(one)
            if (both := is_a(one, "&")) and all(map(is_truth, both)):
                waiting += both
            elif either := is_a(denied, "|"):
                waiting += map(negation, either)
            elif sides := is_a(denied, "<="):
                yield apply("<=", apply("+", sides[1], 1), sides[0])
            else:
                yield one
        yield from waiting


def _slope(root: Integer, of: Expression) -> Integer | None:
    """How much the expression grows in each turn of a loop, or None if that varies."""
    slopes: dict[Integer, Any] = {of: 1}
    for node in in_order([root], lambda node: of.about in node.turns and node is not of):
        inner = [slopes.get(operand, 0) for operand in node.operands]
        is_fixed = [operand not in slopes for operand in node.operands]
        if node.name in ("+", "-"):
            slopes[node] = apply(node.name, *inner)
        elif node.name == "*" and any(is_fixed):
            fixed = is_fixed.index(True)
            slopes[node] = apply("*", node.operands[fixed], inner[1 - fixed])
        elif node.name == "select" and is_fixed[0]:
            slopes[node] = select(node.operands[0], *inner[1:])
        else:
            return None
    found: Integer = slopes.get(root, 0)
    return found
