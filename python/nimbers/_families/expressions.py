"""Expressions on integers. A constant is a plain `int`, and a truth value is 0 or 1.

Equal expressions are one object, so what is shared is computed once. Every operation gives some
integer for all operands: where Python raises an error, a family that fails says so.
"""

import functools
import itertools
import math
import operator
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from nimbers._base.runtime.fork_safe import ForkSafe


class Expression:
    """`about` is the index of an "entry", the number of a "turn", or the table of a "lookup"."""

    __slots__ = ("__weakref__", "about", "is_truth", "name", "operands", "turns")

    def __init__(self, name: str, operands: tuple["Integer", ...], about: Any) -> None:
        self.name, self.operands, self.about = name, operands, about
        arms = operands[1:] if name == "select" else operands
        keeps_truth = name in ("&", "|", "^", "min", "max", "select") and all(map(is_truth, arms))
        self.is_truth: bool = name in ("==", "<=") or keeps_truth
        # The numbers of the loops on whose turns it depends.
        self.turns: frozenset[int] = frozenset([about] if name == "turn" else ()).union(
            *map(turns_of, operands)
        )

    def __bool__(self) -> bool:
        raise TypeError("an expression has no truth value until the state is known")


class Table:
    """Constants to look up in. Tables are equal only if they are one object."""

    def __init__(self, items: Sequence[int]) -> None:
        self.items = items

    @functools.cached_property
    def indexes(self) -> dict[int, int]:
        return {item: index for index, item in enumerate(self.items)}


Integer = int | Expression
# No exponent or shift is folded past this, since the result could not be held.
_MAX_EXPONENT = 10_000
FUNCTIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": lambda a, b: a // (b or 1),
    "%": lambda a, b: a % (b or 1),
    "**": lambda a, b: a ** max(b, 0),
    "<<": lambda a, b: a << max(b, 0),
    ">>": lambda a, b: a >> max(b, 0),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "min": min,
    "max": max,
    "==": lambda a, b: int(a == b),
    "<=": lambda a, b: int(a <= b),
    "gcd": math.gcd,
    "isqrt": lambda a: math.isqrt(max(a, 0)),
    "bit_length": int.bit_length,
    "bit_count": int.bit_count,
}
_COMMUTATIVE = ("+", "*", "&", "|", "^", "min", "max", "==", "gcd")
# An operation with this second operand gives its first.
_NEUTRAL = {"+": 0, "*": 1, "//": 1, "**": 1, "<<": 0, ">>": 0, "|": 0, "^": 0}
_made: weakref.WeakValueDictionary[tuple[Any, ...], Expression] = weakref.WeakValueDictionary()
# Two threads must not each make their own object for one expression.
_making = ForkSafe(object)
_turn_numbers = itertools.count(1 << 10)


def _node(name: str, *operands: Integer, about: Any = None) -> Expression:
    found = _made.get(key := (name, about, *operands))
    if found is None:
        with _making.use():
            found = _made.setdefault(key, Expression(name, operands, about))
    return found


def entry(index: int) -> Expression:
    return _node("entry", about=index)


def turn(number: int | None = None) -> Expression:
    """How many turns a loop has had. With no number, the loop is a new one."""
    return _node("turn", about=next(_turn_numbers) if number is None else number)


def is_truth(a: Integer) -> bool:
    return a in (0, 1) if isinstance(a, int) else a.is_truth


def turns_of(a: Integer) -> frozenset[int]:
    return frozenset() if isinstance(a, int) else a.turns


def is_a(a: Integer, name: str) -> tuple[Integer, ...]:
    """Its operands if it has this name, and else none."""
    return a.operands if isinstance(a, Expression) and a.name == name else ()


def apply(name: str, a: Integer, b: Integer | None = None) -> Integer:
    if b is None:
        return FUNCTIONS[name](a) if isinstance(a, int) else _node(name, a)
    if isinstance(a, int) and isinstance(b, int):
        is_huge = name in ("**", "<<") and b > _MAX_EXPONENT
        return _node(name, a, b) if is_huge else int(FUNCTIONS[name](a, b))
    if isinstance(a, int) and name in _COMMUTATIVE:
        a, b = b, a
    if a is b and name in ("&", "|", "min", "max", "-", "^", "==", "<="):
        return {"-": 0, "^": 0, "==": 1, "<=": 1}.get(name, a)
    if name == "<=" and isinstance(a, int) and (both := is_a(b, "min")):
        return all_of(apply("<=", a, one) for one in both)
    return _with_constant(name, a, b) if isinstance(b, int) else _node(name, a, b)


def _with_constant(name: str, a: Integer, b: int) -> Integer:
    if name == "-":
        return apply("+", a, -b)
    if _NEUTRAL.get(name) == b or (b == 1 and name in ("&", "==") and is_truth(a)):
        return a
    if (b == 0 and name in ("*", "&")) or (b == 1 and name == "|" and is_truth(a)):
        return b
    if b == 0 and name == "==" and is_truth(a):
        return apply("^", a, 1)
    inner = is_a(a, name)
    if name in ("+", "^") and inner and isinstance(inner[1], int):
        return apply(name, inner[0], FUNCTIONS[name](inner[1], b))
    return _node(name, a, int(b))


def select(condition: Integer, yes: Integer, no: Integer) -> Integer:
    if isinstance(condition, int) or yes is no or yes == no:
        return no if condition == 0 else yes
    if is_truth(yes) and is_truth(no):
        if no == 0 or no is condition:
            return apply("&", condition, yes)
        if yes == 1 or yes is condition:
            return apply("|", condition, no)
    return _node("select", condition, yes, no)


def lookup(table: Table, index: Integer) -> Integer:
    if isinstance(index, int):
        return table.items[index] if 0 <= index < len(table.items) else 0
    return _node("lookup", index, about=table)


def find(table: Table, item: Integer) -> Integer:
    """The index of the item, or -1."""
    return (
        table.indexes.get(item, -1) if isinstance(item, int) else _node("find", item, about=table)
    )


def negation(a: Integer) -> Integer:
    return apply("==", a, 0)


def less(a: Integer, b: Integer) -> Integer:
    return negation(apply("<=", b, a))


def folded(name: str, operands: Iterable[Integer], start: Integer) -> Integer:
    for operand in operands:
        start = apply(name, start, operand)
    return start


def all_of(conditions: Iterable[Integer]) -> Integer:
    return folded("&", conditions, 1)


def any_of(conditions: Iterable[Integer]) -> Integer:
    return folded("|", conditions, 0)


def in_order(
    roots: Iterable[Integer], wanted: Callable[[Expression], object] = id
) -> Iterator[Expression]:
    """The wanted expressions within the roots, each once and after its operands."""
    seen: set[Expression] = set()
    stack: list[tuple[Integer, bool]] = [(root, False) for root in roots][::-1]
    while stack:
        node, is_ready = stack.pop()
        if isinstance(node, int):
            continue
        if is_ready:
            yield node
        elif node not in seen and wanted(node):
            seen.add(node)
            stack += [(node, True), *((operand, False) for operand in node.operands)]


def rebuilt(node: Expression, operands: Sequence[Integer]) -> Integer:
    if node.name == "select":
        return select(*operands)
    if node.name in ("lookup", "find"):
        return (lookup if node.name == "lookup" else find)(node.about, *operands)
    return apply(node.name, *operands) if operands else node


def substituted(root: Integer, new: Mapping[Expression, Integer]) -> Integer:
    """The expression, with others in place of some turns or entries."""
    numbers = {old.about for old in new if old.name == "turn"}
    has_entries = len(numbers) < len(new)
    done: dict[Integer, Integer] = {}
    for node in in_order([root], lambda node: has_entries or node.turns & numbers):
        operands = [done.get(operand, operand) for operand in node.operands]
        done[node] = new[node] if node in new else rebuilt(node, operands)
    return done.get(root, root)
