"""The one misère solver of the core, which remembers its work between calls."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from nimbers._base.forms import Forms
from nimbers._base.runtime.fork_safe import ForkSafe
from nimbers._base.runtime.learning import ask_with_room
from nimbers._base.runtime.task import Task
from nimbers._core import LimitError, MisereSolver
from nimbers._model.part import Part

T = TypeVar("T")

_WHAT = "this misère position"

_memory = ForkSafe(Forms)


def _forms_of(parts: Sequence[Part], forms: Forms, task: Task) -> list[int]:
    return [form for part in parts for form in part.misere_forms(forms, task)]


def _least_bytes(parts: Sequence[Part]) -> int:
    return max((part.misere_bytes() for part in parts), default=0)


def wins(parts: Sequence[Part]) -> bool:
    """Whether the player to move wins the sum of these parts, when the last move loses."""
    return ask(parts, MisereSolver.wins)


def ask(
    parts: Sequence[Part], question: Callable[[MisereSolver, list[int], Task], T], what: str = _WHAT
) -> T:
    """The solver's answer to a question about the forms of these parts."""
    Task(what).afford(_least_bytes(parts))

    def answer(forms: Forms, task: Task) -> T:
        return question(forms.solver, _forms_of(parts, forms, task), task)

    return ask_with_room(_memory, what, answer)


def wins_within(parts: Sequence[Part], room: int) -> bool | None:
    """As `wins`, or None if the search needs more new memory than this. Its work is kept."""
    with Task(_WHAT, "positions") as task, _memory.use() as forms:
        task.max_memory = min(task.max_memory, forms.solver.bytes() + room)
        try:
            task.afford(_least_bytes(parts))
            return forms.solver.wins(_forms_of(parts, forms, task), task)
        except LimitError:
            return None


def known_to_lose(parts: Sequence[Part]) -> bool:
    """Whether the solver already knows that the player to move loses."""
    live = [part for part in parts if part.has_move()]
    with Task(_WHAT, "positions") as task, _memory.use() as forms:
        return forms.solver.known(_forms_of(live, forms, task)) is False
