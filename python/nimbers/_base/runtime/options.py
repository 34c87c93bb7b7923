"""The settings that every call obeys."""

import contextlib
import dataclasses
import functools
import math
import os
import sys
import time
import warnings
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Literal, SupportsIndex

from nimbers._base.checks import integer
from nimbers._base.runtime import container
from nimbers._base.text import quote
from nimbers._core import available_cores

_MOST_THREADS = 1024


@dataclasses.dataclass
class Settings:
    max_memory: int
    threads: int
    progress: bool
    # The absolute path of the folder for long tables.
    cache: str | None = None
    # The time, on the monotonic clock, at which work stops with `OutOfTime`.
    deadline: float = math.inf


def _default_settings() -> Settings:
    budget = 4 * 2**30
    return Settings(
        max_memory=min(budget, container.safe_budget() or budget),
        threads=available_cores(),
        progress=True,
    )


DEFAULTS = _default_settings()
_in_block: ContextVar[Settings] = ContextVar("nimbers.options")


@functools.cache
def _everywhere() -> Settings:
    """The environment is read at first use, so that a bad variable does not break the import."""
    return dataclasses.replace(
        DEFAULTS,
        max_memory=min(_number_in("NIMBERS_MAX_MEMORY") or DEFAULTS.max_memory, sys.maxsize),
        threads=min(_number_in("NIMBERS_THREADS") or DEFAULTS.threads, _MOST_THREADS),
        cache=_folder(os.environ.get("NIMBERS_CACHE") or False, "NIMBERS_CACHE"),
    )


def _folder(cache: object, name: str) -> str | None:
    if cache is False:
        return None
    if not isinstance(cache, str | os.PathLike):
        raise TypeError(f"{name} must be the path of a folder, or False, not {quote(cache)}")
    path = os.fsdecode(cache)
    if not path.strip() or "\0" in path:
        raise ValueError(f"{name} must name a folder, such as 'tables', not {quote(path)}")
    # The folder stays the same when the process changes its directory.
    return os.path.abspath(os.path.expanduser(path))


def _number_in(variable: str) -> int | None:
    text = os.environ.get(variable, "").strip()
    if not text:
        return None
    with contextlib.suppress(ValueError):
        if (number := int(text)) >= 1:
            return number
    raise ValueError(
        f"the environment variable {variable} must be a whole number of at least 1, "
        f"written in digits, not {quote(text)}"
    )


def current() -> Settings:
    return _in_block.get(None) or _everywhere()


def set_options(
    *,
    max_memory: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: bool | None = None,
    cache: str | os.PathLike[str] | Literal[False] | None = None,
) -> None:
    """Change the settings of this process from now on. One that is left out stays as it is.

    This does not reach the workers of joblib or Dask. The environment variables
    `NIMBERS_MAX_MEMORY`, `NIMBERS_THREADS` and `NIMBERS_CACHE` do, as they give the settings their
    first values. To change a setting for a while only, use `options`.

    Args:
        max_memory: The budget of one computation, in bytes. Work that needs more raises
            `LimitError`. It starts at 4 GiB, or lower in a container that allows less. With a
            Python of 32 bits, as in a browser, it is 2 GiB at most.
        threads: The most threads that a call may use. It starts at the number of cores, or lower in
            a container that allows fewer.
        progress: Whether work that takes over two seconds shows a bar, in a terminal or a notebook.
            It starts as True.
        cache: A folder in which long tables of the built-in heap games are kept as they grow, so
            that another process can go on from them. It starts as False, which keeps none.

    >>> import nimbers as nb
    >>> nb.set_options(progress=False)  # no more bars
    >>> nb.set_options(progress=True)  # and bars again
    """
    settings = current()
    budget = settings.max_memory if max_memory is None else integer(max_memory, "max_memory", 1)
    workers = settings.threads if threads is None else integer(threads, "threads", 1)
    if progress not in (None, True, False):
        raise TypeError(f"progress must be True or False, not {quote(progress)}")
    folder = settings.cache if cache is None else _folder(cache, "cache")
    if container.HAS_32_BITS and budget > 2**31:
        warnings.warn("this Python has 32 bits, so the budget is 2 GiB at most", stacklevel=2)
    settings.max_memory = min(budget, sys.maxsize)
    settings.threads = min(workers, _MOST_THREADS)
    settings.progress = settings.progress if progress is None else bool(progress)
    settings.cache = folder


@contextlib.contextmanager
def options(
    *,
    max_memory: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    progress: bool | None = None,
    cache: str | os.PathLike[str] | Literal[False] | None = None,
) -> Iterator[None]:
    """Change the settings for one `with` block, in this thread only.

    A setting that is left out stays as it is. `set_options` says more about each of them.

    Args:
        max_memory: The budget of one computation, in bytes.
        threads: The most threads that a call may use.
        progress: Whether long work shows a bar.
        cache: A folder in which to keep long tables, or False to keep none.

    >>> import nimbers as nb
    >>> with nb.options(max_memory=2**30, threads=1):
    ...     nb.word_game("impartial")
    1
    """
    token = _in_block.set(dataclasses.replace(current()))
    try:
        set_options(max_memory=max_memory, threads=threads, progress=progress, cache=cache)
        yield
    finally:
        _in_block.reset(token)


class OutOfTime(BaseException):
    """The deadline of `within` has passed. As after Ctrl-C, finished work is kept."""


@contextlib.contextmanager
def within(seconds: float) -> Iterator[None]:
    """Stops long work in the block after about this long, and shows no bar for it."""
    with options(progress=False):
        current().deadline = time.monotonic() + seconds
        yield
