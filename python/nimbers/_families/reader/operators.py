"""Python's operators, on the values of a run on symbols."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from nimbers._families.expressions import (
    Expression,
    Integer,
    all_of,
    any_of,
    apply,
    find,
    less,
    negation,
    select,
)
from nimbers._families.reader.flow import Flow
from nimbers._families.reader.sequences import (
    CONTAINERS,
    fixed,
    indexed,
    item_at,
    items_of,
    without_loops,
)
from nimbers._families.reader.values import (
    Either,
    Item,
    Items,
    Parts,
    Unknown,
    Unreadable,
    as_int,
    constant,
    described,
    integer,
    is_from_numpy,
    is_integer,
    kind_of,
)

SCALARS = (int, bool, float, str, type(None))
_ON_CONSTANTS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": operator.pow,
}
_MAX_REPEATS = 1000


def truth(flow: Flow, value: Any) -> Integer:
    if is_integer(value) or is_from_numpy(value):
        return negation(negation(as_int(value)))
    if isinstance(value, Either):
        return integer(flow.in_each_case(value, lambda case: truth(flow, case)))
    if isinstance(value, Items) and value.kind is not None:
        return any_of(map(_is_there, flow.read(value)))
    if type(value) in (*SCALARS, tuple, list, set, frozenset, dict, range):
        return int(bool(value))
    raise Unreadable(f"it tests {described(value)}")


def _is_there(item: Item) -> Integer:
    conditions = [*item.guard, *(less(0, loop.count) for loop in item.loops)]
    turns = {loop.turn.about for loop in item.loops}
    if any(
        turns & condition.turns for condition in conditions if isinstance(condition, Expression)
    ):
        raise Unreadable("it asks whether a loop has found anything")
    return all_of(conditions)


def binary(flow: Flow, sign: str, a: Any, b: Any) -> Any:
    if isinstance(a, Either):
        return flow.in_each_case(a, lambda case: binary(flow, sign, case, b))
    if isinstance(b, Either):
        return flow.in_each_case(b, lambda case: binary(flow, sign, a, case))
    is_fraction = sign == "/" or float in (type(a), type(b))
    if is_fraction and type(a) in SCALARS and type(b) in SCALARS and sign in _ON_CONSTANTS:
        return _ON_CONSTANTS[sign](a, b)
    if is_fraction:
        raise Unreadable("it computes with fractions. Use // to divide, and math.isqrt for a root")
    if is_integer(a) and is_integer(b):
        return arithmetic(flow, sign, integer(a), integer(b))
    kinds = kind_of(a), kind_of(b)
    if sign == "+" and type(a) is type(b) is tuple:
        return a + b
    is_union = sign == "|" and kinds[0] in (set, frozenset) and kinds[1] in (set, frozenset)
    if is_union or (sign == "+" and kinds in ((list, list), (tuple, tuple))):
        made = flow.new(kinds[0])
        made.items += items_of(flow, a) + items_of(flow, b)
        return made
    if sign == "*" and (kinds[0] in (list, tuple) or kinds[1] in (list, tuple)):
        sequence, times = (b, a) if is_integer(a) else (a, b)
        values = fixed(flow, sequence) * min(constant(times, "a length"), _MAX_REPEATS + 1)
        flow.spend(len(values) if len(values) <= _MAX_REPEATS else 10**9)
        return of_kind(flow, kind_of(sequence), values)
    raise Unreadable(f"it has {sign} between {described(a)} and {described(b)}")


def of_kind(flow: Flow, kind: type | None, values: list[Any]) -> Any:
    return tuple(values) if kind is tuple else flow.new(kind, values)


def arithmetic(flow: Flow, sign: str, a: Integer, b: Integer) -> Integer:
    if sign in ("//", "%"):
        flow.fail_if(apply("==", b, 0))
    elif sign in ("**", "<<", ">>"):
        # A negative exponent gives a fraction, which only the function itself can handle.
        flow.fail_if(less(b, 0))
    return apply("*", a, a) if sign == "**" and b == 2 else apply(sign, a, b)


def compare(flow: Flow, sign: str, a: Any, b: Any) -> Integer:
    if sign in ("!=", "not in", "is not"):
        return negation(compare(flow, {"!=": "==", "not in": "in", "is not": "is"}[sign], a, b))
    if sign in (">", ">="):
        return compare(flow, sign.replace(">", "<"), b, a)
    if isinstance(a, Either):
        return integer(flow.in_each_case(a, lambda case: compare(flow, sign, case, b)))
    if isinstance(b, Either):
        return integer(flow.in_each_case(b, lambda case: compare(flow, sign, a, case)))
    if sign == "in":
        return _contains(flow, b, a)
    if isinstance(a, Unknown) or isinstance(b, Unknown):
        described(a), described(b)
    if (a is None or b is None) and sign in ("is", "=="):
        return int(a is b)
    if sign != "is" and all(is_integer(x) or is_from_numpy(x) for x in (a, b)):
        a, b = as_int(a), as_int(b)
        return less(a, b) if sign == "<" else apply(sign, a, b)
    if sign != "is" and any(type(x) is float and math.isinf(x) for x in (a, b)):
        # Every integer stands to infinity as 0 does.
        a, b = (0 if is_integer(x) else x for x in (a, b))
    if sign != "is" and type(a) in SCALARS and type(b) in SCALARS:
        return int({"==": operator.eq, "<": operator.lt, "<=": operator.le}[sign](a, b))
    kinds = [int if is_integer(x) else kind_of(x) for x in (a, b)]
    if sign == "==" and kinds[0] != kinds[1] and {*kinds} <= {int, tuple, list}:
        return 0
    if sign == "is" or kinds not in ([tuple, tuple], [list, list]):
        raise Unreadable(f"it compares {described(a)} with {described(b)} by {sign}")
    a, b = fixed(flow, a), fixed(flow, b)
    found = compare(flow, sign, len(a), len(b))
    for x, y in reversed(list(zip(a, b, strict=False))):
        differing = 0 if sign == "==" else compare(flow, "<", x, y)
        found = select(compare(flow, "==", x, y), found, differing)
    return found


def _contains(flow: Flow, container: Any, item: Any) -> Integer:
    if kind_of(container) is range and is_integer(item):
        start, stop, step = getattr(container, "bounds", None) or (
            container.start,
            container.stop,
            container.step,
        )
        item = integer(item)
        rising = all_of([apply("<=", start, item), less(item, stop)])
        falling = all_of([less(stop, item), apply("<=", item, start)])
        is_in_step = negation(apply("%", apply("-", item, start), step)) if step != 1 else 1
        return all_of([select(less(0, step), rising, falling), is_in_step])
    if type(container) in CONTAINERS and len(container) > 8:
        return apply("<=", 0, index_in(flow, container, item))
    items = without_loops(flow, items_of(flow, container), "values")
    return any_of(all_of([*one.guard, compare(flow, "==", one.value, item)]) for one in items)


def index_in(flow: Flow, container: Any, item: Any) -> Integer:
    """The index of some equal item, or -1."""
    is_flat = getattr(container, "ndim", 1) == 1 and type(container) in CONTAINERS
    listed: Any = getattr(container, "tolist", lambda: container)() if is_flat else [None]
    if is_integer(item) and all(isinstance(x, int | np.integer) for x in listed):
        return find(flow.table(container, "items", lambda: list(map(int, listed))), integer(item))
    found: Integer = -1
    for index, one in reversed(list(enumerate(fixed(flow, container)))):
        found = select(compare(flow, "==", one, item), index, found)
    return found


def subscript(flow: Flow, container: Any, key: Any) -> Any:
    if isinstance(container, Either):
        return flow.in_each_case(container, lambda case: subscript(flow, case, key))
    if type(container) is dict:
        is_there, value = dict_item(flow, container, key)
        flow.fail_if(negation(is_there))
        return value
    if not isinstance(key, slice):
        return item_at(flow, container, key)
    ends = (key.start, key.stop, key.step)
    cut = slice(*(end if end is None else constant(end, "a slice") for end in ends))
    if type(container) in (tuple, range) or (type(container) is list and len(container[cut]) > 64):
        return container[cut]
    if kind_of(container) not in (tuple, list):
        raise Unreadable(f"it takes a slice of {described(container)}")
    return of_kind(flow, kind_of(container), fixed(flow, container)[cut])


def dict_item(flow: Flow, table: dict[Any, Any], key: Any) -> tuple[Integer, Any]:
    """Whether the key is there, and its value if so."""
    if type(key) in SCALARS:
        return int(key in table), table.get(key, 0)
    if isinstance(key, Items | Parts):
        raise Unreadable(f"it looks up {described(key)}")
    index = index_in(flow, table, key)
    values = flow.table(table, "values", lambda: list(table.values())).items
    return apply("<=", 0, index), indexed(flow, values)[1](index)
