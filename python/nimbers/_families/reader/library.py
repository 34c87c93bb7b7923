"""The functions of Python that a run on symbols knows.

Each takes the run and then Python's own arguments. Any other function that the user did not write
is refused.
"""

import dataclasses
import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any

from nimbers._core import Split
from nimbers._families.expressions import (
    Integer,
    all_of,
    any_of,
    apply,
    folded,
    less,
    negation,
    select,
)
from nimbers._families.reader.flow import Flow
from nimbers._families.reader.operators import binary, compare, truth
from nimbers._families.reader.sequences import fixed, indexed, items_of, looped, without_loops
from nimbers._families.reader.values import (
    Item,
    Items,
    Parts,
    Unreadable,
    as_int,
    constant,
    integer,
    is_integer,
    kind_of,
    merged,
)

_NO_DEFAULT = object()


@dataclasses.dataclass(frozen=True)
class Binary:
    """The result of `bin`, whose ones may be counted."""

    integer: Integer


def _range(run: Flow, *arguments: Any) -> Any:
    given = list(map(as_int, arguments))
    if all(isinstance(number, int) for number in given):
        return range(*given)  # type: ignore[arg-type]
    start, stop, step = {1: [0, *given, 1], 2: [*given, 1], 3: given}[len(given)]
    run.fail_if(apply("==", step, 0))
    count = apply("-", stop, start) if step == 1 else apply("-", start, stop)
    if step not in (1, -1):
        count = apply("-", 0, apply("//", count, step))
    made = looped(run, range, (count, lambda index: apply("+", start, apply("*", index, step))))
    made.bounds = start, stop, step
    return made


def collected(kind: type, run: Flow, source: Any = (), /) -> Any:
    made = run.new(kind)
    made.items += items_of(run, source)
    if kind is tuple and not any(item.loops or item.guard for item in made.items):
        return tuple(item.value for item in made.items)
    return made


def all_at_once(run: Flow, source: Any) -> list[Item]:
    """The items with no loops, in any order. A set has each value once."""
    is_set = isinstance(source, Items) and source.kind in (set, frozenset)
    items = list(without_loops(run, items_of(run, source), "values" if is_set else "counts"))
    if not is_set:
        return items
    distinct: list[Item] = []
    for item in items:
        run.spend(len(distinct))
        equal = (
            all_of([*old.guard, compare(run, "==", old.value, item.value)]) for old in distinct
        )
        distinct.append(item._replace(guard=(*item.guard, negation(any_of(equal)))))
    return distinct


def _len(run: Flow, source: Any, /) -> Any:
    if kind_of(source) is None:
        raise Unreadable("an iterator has no length")
    if not isinstance(source, Items):
        return len(source)
    if source.kind is range:
        return indexed(run, source)[0]
    return total(run, tuple(all_of(item.guard) for item in all_at_once(run, source)))


def _folded(sign: str, run: Flow, source: Any, /, start: Any) -> Any:
    for _, guard, value in all_at_once(run, source):
        start = merged(all_of(guard), binary(run, sign, start, integer(value)), start)
    return start


def total(run: Flow, source: Any, /, start: Any = 0) -> Any:
    return _folded("+", run, source, start)


def _any(run: Flow, source: Any, /) -> Integer:
    items = without_loops(run, items_of(run, source), "values")
    return any_of(all_of([*item.guard, truth(run, item.value)]) for item in items)


def _all(run: Flow, source: Any, /) -> Integer:
    items = without_loops(run, items_of(run, source), "values")
    return all_of(select(all_of(item.guard), truth(run, item.value), 1) for item in items)


def _extreme(name: str, run: Flow, *given: Any, key: Any = None, default: Any = _NO_DEFAULT) -> Any:
    source = given[0] if len(given) == 1 else given
    # With a key, the first of equals wins.
    items = without_loops(run, items_of(run, source), "values" if key is None else "order")
    has_any: Integer = 0
    best: Any = (0, 0)
    for item in items:
        with run.inside(item) as value:
            new = value, value if key is None else run.call(key, [value], {})
        if has_any == 0:
            best = new
        elif key is None and is_integer(value) and has_any == 1:
            best = (
                select(all_of(item.guard), apply(name, integer(best[0]), integer(value)), best[0]),
            ) * 2
        else:
            is_better = select(
                has_any, compare(run, "<" if name == "min" else ">", new[1], best[1]), 1
            )
            best = merged(all_of([*item.guard, is_better]), new, best)
        has_any = apply("|", has_any, all_of(item.guard))
    if default is _NO_DEFAULT:
        run.fail_if(negation(has_any))
        return best[0]
    return merged(has_any, best[0], default)


def in_sorted_order(run: Flow, source: Any, /, *, key: Any = None, reverse: Any = False) -> Items:
    items, sign = items_of(run, source), ">" if constant(reverse, "the order of sorting") else "<"
    if any(item.loops or item.guard for item in items):
        # The order of moves makes no difference, and any other use of it is refused.
        for item in items:
            with run.inside(item) as value:
                rank = value if key is None else run.call(key, [value], {})
                compare(run, "<", rank, rank)
        made = run.new(list)
        made.items, made.is_ordered = items, False
        return made
    pairs: list[Any] = []
    for _, _, value in items:
        pairs.append((value, value if key is None else run.call(key, [value], {})))
        run.spend(len(pairs))
        for at in reversed(range(len(pairs) - 1)):
            a, b = pairs[at : at + 2]
            if key is None and is_integer(value):
                ends = [apply(name, integer(a[0]), integer(b[0])) for name in ("min", "max")]
                pairs[at : at + 2] = [(end, end) for end in ends[:: 1 if sign == "<" else -1]]
            else:
                pairs[at : at + 2] = merged(compare(run, sign, b[1], a[1]), (b, a), (a, b))
    return run.new(list, (value for value, _ in pairs))


def each(run: Flow, source: Any) -> Iterator[Any]:
    """Gives each value while the run is inside its loops."""
    for item in items_of(run, source):
        with run.inside(item) as value:
            yield value


def _map(run: Flow, function: Any, *sources: Any) -> Items:
    with run.iterator() as made:
        for value in each(run, _zip(run, *sources) if sources[1:] else sources[0]):
            run.append(made, run.call(function, list(value) if sources[1:] else [value], {}))
    return made


def _filter(run: Flow, function: Any, source: Any, /) -> Items:
    with run.iterator() as made:
        for value in each(run, source):
            keeps = truth(run, value if function is None else run.call(function, [value], {}))
            with run.inside(Item((), (keeps,), None)):
                run.append(made, value)
    return made


def _chain(run: Flow, sources: Any, /) -> Items:
    with run.iterator() as made:
        for source in each(run, sources):
            for value in each(run, source):
                run.append(made, value)
    return made


def _zip(run: Flow, *sources: Any, strict: Any = False) -> Items:
    with run.iterator() as made:
        lengths, items = zip(*(indexed(run, source) for source in sources), strict=True)
        length = folded("min", lengths[1:], lengths[0])
        if constant(strict, "strict"):
            run.fail_if(negation(all_of(apply("==", one, length) for one in lengths)))
        made.items += looped(run, None, (length, lambda at: tuple(f(at) for f in items))).items
    return made


def _enumerate(run: Flow, source: Any, /, start: Any = 0) -> Items:
    with run.iterator() as made:
        length, item = indexed(run, source)
        pairs = length, lambda at: (apply("+", integer(start), at), item(at))
        made.items += looped(run, None, pairs).items
    return made


def _reversed(run: Flow, source: Any, /) -> Items:
    if kind_of(source) not in (tuple, list, range):
        raise Unreadable("only a tuple, a list or a range can be reversed")
    with run.iterator() as made:
        length, item = indexed(run, source)
        last = apply("-", length, 1)
        made.items += looped(run, None, (length, lambda at: item(apply("-", last, at)))).items
    return made


def _product(run: Flow, *sources: Any, repeat: Any = 1) -> Items:
    lists = [collected(list, run, source) for source in sources] * constant(repeat, "repeat")

    def extend(start: tuple[Any, ...]) -> None:
        if len(start) == len(lists):
            return run.append(made, start)
        for value in each(run, lists[len(start)]):
            extend((*start, value))

    with run.iterator() as made:
        extend(())
    return made


def _combinations(gap: int, run: Flow, source: Any, r: Any) -> Items:
    """Each index is at least `gap` above the one before it."""
    length, item = indexed(run, source)

    def extend(start: tuple[Any, ...], least: Integer) -> None:
        if len(start) == constant(r, "the size of a combination"):
            return run.append(made, start)
        for index in each(run, _range(run, least, length)):
            extend((*start, item(index)), apply("+", index, gap))

    with run.iterator() as made:
        extend((), 0)
    return made


def _rearranged(function: Any, run: Flow, source: Any, *sizes: Any) -> Items:
    """For a function that only rearranges its items, whatever they are."""
    given = function(fixed(run, source), *(constant(size, "a length") for size in sizes))
    return run.new(None, (run.spend() or value for value in given))  # type: ignore[func-returns-value]


def _reduce(run: Flow, function: Any, source: Any, *start: Any) -> Any:
    return functools.reduce(
        lambda *pair: run.call(function, [*pair], {}), fixed(run, source), *start
    )


def _isqrt(run: Flow, value: Any, /) -> Integer:
    run.fail_if(less(integer(value), 0))
    return apply("isqrt", integer(value))


def _int(run: Flow, value: Any = 0, /) -> Integer:
    if type(value) is float:
        return int(value)
    return as_int(value)


def _split(run: Flow, *parts: Any) -> Parts:
    return Parts(tuple(x for part in parts for x in getattr(part, "states", [part])))


def _operator(sign: str) -> Callable[..., Any]:
    return lambda run, a, b, /: binary(run, sign, a, b)


_SIGNS = {"add": "+", "sub": "-", "mul": "*", "xor": "^", "and_": "&", "or_": "|", "mod": "%"}
FUNCTIONS: dict[Any, Callable[..., Any]] = {
    **{kind: functools.partial(collected, kind) for kind in (tuple, list, set, frozenset)},
    **{getattr(operator, name): _operator(sign) for name, sign in _SIGNS.items()},
    int.__xor__: _operator("^"),
    abs: lambda run, a, /: apply("max", integer(a), apply("-", 0, integer(a))),
    all: _all,
    any: _any,
    bin: lambda run, a, /: Binary(integer(a)),
    bool: truth,
    divmod: lambda run, a, b, /: (binary(run, "//", a, b), binary(run, "%", a, b)),
    enumerate: _enumerate,
    filter: _filter,
    int: _int,
    len: lambda run, source, /: run.in_each_case(source, functools.partial(_len, run)),
    map: _map,
    max: functools.partial(_extreme, "max"),
    min: functools.partial(_extreme, "min"),
    pow: _operator("**"),
    range: _range,
    reversed: _reversed,
    sorted: in_sorted_order,
    sum: total,
    zip: _zip,
    math.gcd: lambda run, *given: folded("gcd", map(integer, given), 0),
    math.isqrt: _isqrt,
    math.prod: functools.partial(_folded, "*", start=1),
    functools.reduce: _reduce,
    itertools.chain: lambda run, *sources: _chain(run, sources),
    itertools.chain.from_iterable: _chain,
    itertools.combinations: functools.partial(_combinations, 1),
    itertools.combinations_with_replacement: functools.partial(_combinations, 0),
    itertools.pairwise: functools.partial(_rearranged, itertools.pairwise),
    itertools.permutations: functools.partial(_rearranged, itertools.permutations),
    itertools.product: _product,
    Split: _split,
}
