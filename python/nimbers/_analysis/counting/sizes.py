"""Read the sizes that heaps may have, as an ascending range or array, and how often each comes."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from nimbers._base.checks import integer
from nimbers._base.iterables import collect
from nimbers._base.runtime.task import Task
from nimbers._base.text import quote

Sizes = range | NDArray[Any]
# How often each size counts, or None if each counts once.
Weights = NDArray[Any] | None
# A size, its value, and the copies that sorting and indexing make.
_BYTES_PER_SIZE = 32
BYTES_PER_OBJECT = 100


def read_sizes(heaps: Iterable[SupportsIndex]) -> tuple[Sizes, Weights]:
    if isinstance(heaps, range):
        ascending = heaps if heaps.step > 0 else heaps[::-1]
        if ascending:
            integer(ascending[0], "a heap")
        return ascending, None
    if isinstance(heaps, (int, np.integer)):
        raise TypeError(
            f"heaps must be the sizes to choose from, not the one number {quote(int(heaps))}; "
            f"for 1 to that size, write range(1, {quote(int(heaps) + 1)})"
        )
    if isinstance(heaps, Mapping):
        return _of_mapping(heaps)
    if hasattr(heaps, "value_counts") and getattr(heaps, "name", None) == "count":
        raise TypeError(
            "heaps is a Series named 'count', as value_counts() makes. If it says how often each "
            "size comes, pass heaps.to_dict(). If it lists the sizes, pass heaps.to_list()"
        )
    sizes = np.asarray(heaps) if hasattr(heaps, "__array__") else None
    if sizes is None or sizes.ndim != 1 or sizes.dtype.kind != "i" or np.ma.is_masked(heaps):
        given: list[Any] = collect(heaps, "heaps")
        if set(map(type, given)) != {int}:
            given = [integer(heap, "a heap") for heap in given]
        sizes = whole_array(given)
    if not len(sizes):
        return range(0), None
    sizes = np.sort(sizes if sizes.dtype == object else sizes.astype(np.int64, copy=False))
    integer(int(sizes[0]), "a heap")
    is_new = np.append(True, sizes[1:] != sizes[:-1])
    if is_new.all():
        return sizes, None
    return sizes[is_new], np.diff(np.flatnonzero(is_new), append=len(sizes))


def _of_mapping(heaps: Mapping[Any, Any]) -> tuple[Sizes, Weights]:
    pairs = sorted(
        (integer(heap, "a heap"), integer(heaps[heap], f"the count of heap {quote(heap)}"))
        for heap in collect(heaps, "heaps")
    )
    sizes = [heap for heap, times in pairs if times]
    return whole_array(sizes), whole_array([times for _, times in pairs if times])


def whole_array(numbers: list[int]) -> NDArray[Any]:
    """An array of int64 if they all fit, and else of Python's integers."""
    try:
        return np.array(numbers, np.int64)
    except OverflowError:
        return np.array(numbers, object)


def how_many(sizes: Sizes) -> int:
    """`len`, which itself fails on a huge range."""
    if isinstance(sizes, range):
        return (sizes[-1] - sizes[0]) // sizes.step + 1 if sizes else 0
    return len(sizes)


def as_array(sizes: Sizes, task: Task) -> NDArray[Any]:
    task.afford(_BYTES_PER_SIZE * how_many(sizes))
    if not isinstance(sizes, range):
        return sizes
    if max(abs(sizes.start), abs(sizes.stop), sizes.step) < 2**62:
        return np.arange(len(sizes), dtype=np.int64) * sizes.step + sizes.start
    return whole_array(as_list(sizes, task))


def as_list(sizes: Sizes, task: Task) -> list[int]:
    task.afford(BYTES_PER_OBJECT * how_many(sizes))
    return list(sizes) if isinstance(sizes, range) else sizes.tolist()
