"""Read a user's iterable, which may be huge or endless."""

import sys
from collections.abc import Iterable, Iterator, Sized
from typing import Any, TypeVar

import numpy as np

from nimbers._base.runtime.task import Task
from nimbers._base.text import quote, quote_with_type

T = TypeVar("T")
_BYTES_PER_ITEM = 64
_MAX_ITEMS = 10**6


def collect(items: Iterable[T], name: str) -> list[T]:
    """The items as a list. An iterator that goes on and on is taken to be endless."""
    try:
        iterator = iter(items)
    except TypeError:
        found = quote_with_type(items)
        raise TypeError(f"{name} must be a list, a set or another iterable, not {found}") from None
    if isinstance(items, Sized):
        with Task(name) as task:
            task.afford(_length(items) * _BYTES_PER_ITEM)
            return list(iterator)
    collected: list[T] = []
    size = 0
    for item in iterator:
        collected.append(item)
        # An endless run of ever larger numbers fills the memory long before it has many items.
        size += sys.getsizeof(item) if isinstance(item, int) else 0
        if len(collected) > _MAX_ITEMS or size > _MAX_ITEMS * _BYTES_PER_ITEM:
            raise ValueError(
                f"{name} must be finite, but {quote(items)} is still going after "
                f"{len(collected):,} items. If it does end, pass it as a list"
            )
    return collected


def collect_plain(items: Iterable[Any], name: str) -> list[Any]:
    """The items as `collect` lists them, with NumPy's scalars turned into Python's."""
    return [item.item() if isinstance(item, np.generic) else item for item in collect(items, name)]


def _length(items: Sized) -> int:
    try:
        return len(items)
    except OverflowError:
        return sys.maxsize


def distinct(items: Iterable[T]) -> Iterator[T]:
    """The items, lazily, without those that came before."""
    seen = set()
    for item in items:
        if item not in seen:
            seen.add(item)
            yield item
