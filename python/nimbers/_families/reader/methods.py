"""The methods of lists, tuples, sets, dicts and integers that a run on symbols knows."""

from typing import Any

from nimbers._families.expressions import Expression, Integer, all_of, apply, less, select
from nimbers._families.reader.flow import Flow
from nimbers._families.reader.library import (
    Binary,
    all_at_once,
    collected,
    each,
    in_sorted_order,
    total,
)
from nimbers._families.reader.operators import compare, dict_item
from nimbers._families.reader.sequences import fixed
from nimbers._families.reader.values import (
    Item,
    Items,
    Unreadable,
    integer,
    is_integer,
    kind_of,
    merged,
)


def has_known_methods(value: Any) -> bool:
    return type(value) in (int, bool, Expression, Items, Binary, tuple, list, set, dict)


def call_method(
    run: Flow, name: str, arguments: list[Any], named: dict[str, Any], owner: Any
) -> Any:
    kind = kind_of(owner)
    match name, arguments:
        case "sort", [] if kind is list:
            return _replace_items(run, owner, fixed(run, in_sorted_order(run, owner, **named)))
        case _ if named:
            pass
        case "reverse", [] if kind is list:
            return _replace_items(run, owner, fixed(run, owner)[::-1])
        case "append" | "add", [value] if hasattr(kind, name):
            return run.append(run.about_to_change(owner), value)
        case "extend" | "update", [source] if hasattr(kind, name):
            for value in each(run, source):
                run.append(run.about_to_change(owner), value)
            return None
        case "copy", [] if kind in (list, set):
            return collected(kind, run, owner)
        case "count", [value] if kind in (list, tuple):
            items = all_at_once(run, owner)
            equal = (all_of([*one.guard, compare(run, "==", one.value, value)]) for one in items)
            return total(run, tuple(equal))
        case "count", ["1"] if isinstance(owner, Binary):
            return apply("bit_count", owner.integer)
        case "index", [value] if kind in (list, tuple):
            found: Integer = -1
            for index, item in reversed(list(enumerate(fixed(run, owner)))):
                found = select(compare(run, "==", item, value), index, found)
            run.fail_if(less(found, 0))
            return found
        case "bit_length" | "bit_count", [] if is_integer(owner):
            return apply(name, integer(owner))
        case "get", [key, *default] if kind is dict and len(default) < 2:
            return merged(*dict_item(run, owner, key), *default or [None])
        case "items" | "keys" | "values", [] if kind is dict:
            return getattr(owner, name)()
    raise Unreadable(f"it calls the method {name}, which may have a side effect or is not known")


def _replace_items(run: Flow, owner: Any, values: list[Any]) -> None:
    for index, value in enumerate(values):
        set_item(run, owner, index, value)


def set_item(run: Flow, owner: Any, index: Integer, value: Any) -> None:
    old = fixed(run, made := run.about_to_change(owner))
    if made.loops != run.loops:
        raise Unreadable("a turn of a loop changes a list for the later turns. Copy it in the loop")
    guard = run.since(made.guard)
    made.items = [
        Item((), (), merged(all_of([*guard, apply("==", index, place)]), value, item))
        for place, item in enumerate(old)
    ]
