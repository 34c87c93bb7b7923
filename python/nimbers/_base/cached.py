"""A property that is computed once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached(Generic[T]):
    """Like `functools.cached_property`, which before Python 3.12 makes all threads take turns."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self._name = compute.__name__
        self.__doc__ = compute.__doc__

    def __get__(self, owner: object, kind: object = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        result = owner.__dict__[self._name] = self._compute(owner)
        return result
