"""Goes through the tuples, lists, ranges and tables of a run on symbols, and indexes them."""

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

import numpy as np

from nimbers._families.expressions import (
    Expression,
    Integer,
    all_of,
    apply,
    less,
    lookup,
    negation,
    select,
    turn,
)
from nimbers._families.family import Loop
from nimbers._families.reader.flow import Flow
from nimbers._families.reader.values import (
    Either,
    Item,
    Items,
    OnlyCompared,
    Unreadable,
    as_int,
    described,
    kind_of,
    merged,
    with_turns,
)

# A longer constant is gone through by a loop, and not item by item.
_SHORT = 128
_MAX_TABLE = 1 << 24
_VIEWS: tuple[type, ...] = (type({}.keys()), type({}.values()), type({}.items()))
CONTAINERS = (tuple, list, range, bytes, bytearray, set, frozenset, dict, np.ndarray, *_VIEWS)
# The length of a sequence, and what gives its item at an index that is in range.
Indexed = tuple[Integer, Callable[[Integer], Any]]


class _AnyOrder(Loop):
    """A loop of one turn around an item whose place is unknown, so that it may affect no other."""


class _MayRepeat(_AnyOrder):
    """The same around an item of a set, which holds it once however often it is listed here."""


def items_of(flow: Flow, value: Any) -> list[Item]:
    if isinstance(value, Either):
        arms = (value.condition, value.yes), (negation(value.condition), value.no)
        return [
            Item(item.loops, (condition, *item.guard), item.value)
            for condition, arm in arms
            for item in items_of(flow, arm)
        ]
    if isinstance(value, Items):
        unsure = _MayRepeat if value.kind in (set, frozenset) else _AnyOrder
        around = () if value.is_ordered else (unsure(turn(), 1),)
        return [item._replace(loops=(*around, *item.loops)) for item in flow.read(value)]
    listed = _listed(flow, value)
    if listed[_SHORT:][:1] and (long := _indexed_constant(flow, value, listed)):
        number = turn()
        return [Item((Loop(number, long[0]),), (), long[1](number))]
    flow.spend(len(listed) // 8)
    return [Item((), (), item) for item in listed]


def _listed(flow: Flow, value: Any) -> Sequence[Any]:
    if type(value) not in CONTAINERS:
        raise Unreadable(f"it goes through {described(value)}")
    if isinstance(value, np.ndarray) and (value.dtype.kind not in "biu" or value.ndim != 1):
        raise Unreadable("it goes through an array that is not one row of integers")
    if isinstance(value, tuple | list | range | bytes | bytearray):
        return value
    return flow.table(value, "listed", lambda: list(value)).items


def _indexed_constant(flow: Flow, owner: Any, listed: Sequence[Any]) -> Indexed | None:
    """For a range, or a list of integers, or of short tuples or any lists of integers."""
    if isinstance(listed, range):
        start, step = listed.start, listed.step
        count = max(-((start - listed.stop) // step), 0)
        return count, lambda index: apply("+", start, apply("*", index, step))
    if len(listed) > _MAX_TABLE:
        raise Unreadable(f"it has a table of over {_MAX_TABLE:,} items")
    kinds = set(map(type, listed))
    if kinds <= {int, bool}:
        table = flow.table(owner, "items", lambda: list(map(int, listed)))
        return len(listed), functools.partial(lookup, table)
    if kinds not in ({tuple}, {list}):
        return None
    flat = flow.table(owner, "flat", lambda: list(itertools.chain.from_iterable(listed)))
    if not (inner := _indexed_constant(flow, flat, flat.items)):
        return None
    if kinds == {tuple} and set(map(len, listed)) == {width := len(listed[0])} and width <= _SHORT:
        return len(listed), lambda index: tuple(
            inner[1](apply("+", apply("*", index, width), place)) for place in range(width)
        )
    starts = flow.table(owner, "starts", lambda: [0, *itertools.accumulate(map(len, listed))])

    def row(index: Integer) -> Items:
        start, end = lookup(starts, index), lookup(starts, apply("+", index, 1))
        made = looped(flow, type(listed[0]), (apply("-", end, start), inner[1]), start)
        made.is_frozen = True
        return made

    return len(listed), row


def looped(flow: Flow, kind: type | None, indexed: Indexed, start: Integer = 0) -> Items:
    """The sequence of all the items, made by a loop unless it is short."""
    count, item = indexed
    if isinstance(count, int) and count <= _SHORT:
        return flow.new(kind, (item(apply("+", start, index)) for index in range(count)))
    made, number = flow.new(kind), turn()
    made.items.append(Item((Loop(number, count),), (), item(apply("+", start, number))))
    return made


def without_loops(
    flow: Flow, items: list[Item], needs: Literal["order", "counts", "values"] = "order"
) -> Iterator[Item]:
    """The items, with the loops over constants written out. It refuses any other loop."""
    for item in items:
        flow.spend()
        if not item.loops:
            if 0 not in item.guard:
                yield item._replace(guard=tuple(c for c in item.guard if c != 1))
            continue
        loop, *inner = item.loops
        if isinstance(loop, {"order": _AnyOrder, "counts": _MayRepeat, "values": ()}[needs]):  # type: ignore[arg-type]
            raise Unreadable("it relies on the order or the size of a set, or of sorted moves")
        if isinstance(loop.count, Expression):
            raise Unreadable("it needs a whole sequence at once, whose length depends on the state")
        # Each turn takes several steps, so a loop that is too long is refused before it starts.
        flow.spend(4 * loop.count)
        for number in range(loop.count):
            one = Item(tuple(inner), item.guard, item.value)
            if not isinstance(loop, _AnyOrder):
                one = with_turns(one, {loop.turn: number})
            yield from without_loops(flow, [one], needs)


def fixed(flow: Flow, value: Any) -> list[Any]:
    """The values of a sequence whose length does not depend on the state."""
    if isinstance(value, Either):
        value = flow.in_each_case(value, lambda case: tuple(fixed(flow, case)))
    if type(value) is tuple:
        return list(value)
    items = list(without_loops(flow, items_of(flow, value)))
    if any(item.guard for item in items):
        raise Unreadable("the length of a tuple or a list depends on the state")
    return [item.value for item in items]


def indexed(flow: Flow, value: Any) -> Indexed:
    if not isinstance(value, Items | Either):
        listed = _listed(flow, value)
        if listed[4:][:1] and (found := _indexed_constant(flow, value, listed)):
            return found
    elif isinstance(value, Items) and value.is_ordered and len(value.items) == 1:
        loops, guard, item = value.items[0]
        if len(loops) == 1 and not guard and not isinstance(loops[0], _AnyOrder):
            flow.read(value)
            length = apply("max", loops[0].count, 0)
            return length, lambda index: with_turns(item, {loops[0].turn: index})
    values = fixed(flow, value)

    def pick(index: Integer) -> Any:
        if isinstance(index, int):
            return values[index] if 0 <= index < len(values) else 0
        flow.spend(len(values))
        found = values[-1] if values else 0
        for place, one in enumerate(values[:-1]):
            found = merged(apply("==", index, place), one, found)
        return found

    return len(values), pick


def checked_index(flow: Flow, index: Any, length: Integer) -> Integer:
    """The index from the front. Where it is out of range, Python raises an error."""
    given = as_int(index)
    place = select(less(given, 0), apply("+", given, length), given)
    flow.fail_if(negation(all_of([apply("<=", 0, place), less(place, length)])))
    return place


def item_at(flow: Flow, sequence: Any, index: Any) -> Any:
    if isinstance(sequence, np.ndarray):
        return _array_item(flow, sequence, index if type(index) is tuple else (index,))
    if kind_of(sequence) not in (tuple, list, range, bytes, bytearray):
        raise Unreadable(f"it indexes {described(sequence)}")
    if type(sequence) in (tuple, list) and type(index) is int:
        flow.fail_if(int(not -len(sequence) <= index < len(sequence)))
        return sequence[index] if -len(sequence) <= index < len(sequence) else 0
    length, item = indexed(flow, sequence)
    return item(checked_index(flow, index, length))


def _array_item(flow: Flow, array: Any, indexes: tuple[Any, ...]) -> Any:
    is_plain = type(array) is np.ndarray and array.dtype.kind in "biu" and array.size <= _MAX_TABLE
    if not is_plain or len(indexes) != array.ndim:
        raise Unreadable("of an array it can take only one integer at a time, as in table[a, b]")
    flat: Integer = 0
    for index, size in zip(indexes, array.shape, strict=True):
        flat = apply("+", apply("*", flat, size), checked_index(flow, index, size))
    return OnlyCompared(
        lookup(flow.table(array, "array", lambda: list(map(int, array.flat))), flat)
    )
