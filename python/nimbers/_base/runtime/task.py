"""One piece of long work: its memory budget and its progress bar."""

import contextlib
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

from nimbers._base.runtime import container, options, shutdown
from nimbers._base.runtime.notebook import in_notebook
from nimbers._base.text import quote
from nimbers._core import LimitError

QUIET_SECONDS = 2.0
# The memory of a large server. No error advises a higher budget.
_LARGEST_ADVICE = 2**38


class Task:
    """A `with` block around work. The core reads its limits and calls its methods.

    `what` is the subject of an error such as "… needs more memory". It also heads the progress
    bar, unless a `title` is given.
    """

    runs_user_code = False
    _listener: Callable[[int], None] | None = None
    _bar: Any = None
    _set_aside = 0

    def __init__(self, what: str, unit: str = "steps", *, title: str = "") -> None:
        settings = options.current()
        self.max_memory = settings.max_memory
        self.threads = settings.threads
        self.what = what
        self._title = title
        self._unit = unit
        self._show_from = time.monotonic() + QUIET_SECONDS if settings.progress else math.inf
        self._deadline = settings.deadline

    def __enter__(self) -> "Task":
        if self._deadline != math.inf:
            self._mind_the_deadline()
        self._guard = shutdown.guard_thread()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            if self._bar is not None:
                self._bar.close()
        finally:
            if self._guard is not None:
                self._guard.release()
        if isinstance(error, MemoryError) and not self.runs_user_code:
            raise self.out_of_memory() from None

    def report(self, done: int, total: int = 0) -> None:
        """Show how far the work is. A total of 0 is an unknown one."""
        if self._listener:
            self._listener(done)
        self._mind_the_deadline()
        if self._bar is not None:
            self._bar.total = total or None
            self._bar.update(done - self._bar.n)
        elif time.monotonic() >= self._show_from:
            self._show_from = math.inf
            self._bar = _open_bar(self._title or self.what, self._unit, done, total)

    @contextlib.contextmanager
    def pausing_after(self, seconds: float) -> Iterator[None]:
        """Leaves the block quietly once this task has worked in it for about this long."""
        deadline = self._deadline
        self._deadline = min(deadline, time.monotonic() + seconds)
        try:
            yield
        except options.OutOfTime:
            if time.monotonic() > deadline:
                raise
        finally:
            self._deadline = deadline

    @contextlib.contextmanager
    def heard_by(self, listener: Callable[[int], None]) -> Iterator[None]:
        """In the block, it hears how much is done at each report, and may stop the work."""
        self._listener = listener
        try:
            yield
        finally:
            self._listener = None

    @contextlib.contextmanager
    def setting_aside(self, size: int) -> Iterator[None]:
        """Leaves the work in the block only the budget that these bytes do not take."""
        self.max_memory -= size
        self._set_aside += size
        try:
            yield
        finally:
            self.max_memory += size
            self._set_aside -= size

    def _mind_the_deadline(self) -> None:
        if self._deadline != math.inf and time.monotonic() > self._deadline:
            raise options.OutOfTime

    def afford(self, size: int) -> None:
        """Refuse work that needs more bytes than the budget."""
        if size > self.max_memory:
            raise self.over_budget(size)

    def over_budget(self, size: float) -> LimitError:
        size += self._set_aside
        budget = f"the budget is {in_units(self.max_memory + self._set_aside)}"
        if size > _LARGEST_ADVICE:
            need = "more than 1024 TiB" if size >= 2**50 else f"at least {in_units(size)}"
            return LimitError(
                f"{self.what} needs {need} of memory, and {budget}. Hardly any machine has "
                "that much, so raising max_memory will not help: ask for less"
            )
        need = f"{self.what} needs at least {in_units(size)} of memory, and {budget}"
        if container.allows(size):
            raised = container.budget_for(size)
            return LimitError(f"{need}. To raise it, call nimbers.set_options(max_memory={raised})")
        if container.HAS_32_BITS and size > container.MOST_WITH_32_BITS:
            return LimitError(
                f"{need}. This Python has 32 bits, as it does in a browser, so no budget passes "
                "2 GiB: ask for less, or install nimbers in a Python of 64 bits"
            )
        return LimitError(
            f"{need}. This process may use only {in_units(container.memory_limit() or size)} in "
            "all, so a budget that high could get it killed: ask for less, or use a larger machine"
        )

    def too_large(self, limit: str) -> LimitError:
        return LimitError(
            f"{self.what} is too large, as the solver handles {limit}. So raising max_memory "
            "will not help: ask for less"
        )

    def out_of_memory(self) -> LimitError:
        return LimitError(
            f"{self.what} needs more memory than the system would give, though max_memory="
            f"{quote(self.max_memory)} allows it. Free some memory, or ask for less"
        )


def in_units(size: float) -> str:
    if size == 1:
        return "1 byte"
    power = min(int(math.log2(size)) // 10, 4)
    return f"{size / 1024**power:.4g} {('bytes', 'KiB', 'MiB', 'GiB', 'TiB')[power]}"


def _open_bar(title: str, unit: str, done: int, total: int) -> Any:
    """A bar, or None where no person is watching."""
    if not (in_notebook() or (sys.stderr is not None and sys.stderr.isatty())):
        return None
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # The monitor is a thread that would outlive the call.

    # tqdm's own lock is one of multiprocessing, and making that fixes the start method.
    Bar.set_lock(threading.RLock())
    # The text bar works in a notebook too, and needs no widget package.
    return Bar(
        desc=title,
        initial=done,
        total=total or None,
        unit=f" {unit}",
        unit_scale=True,
        leave=False,
        miniters=0,
        file=sys.stdout if in_notebook() else sys.stderr,
    )
