"""The one misère solver, which remembers its work between calls."""

from collections.abc import Sequence
from typing import Any

from nimbers import _core
from nimbers._base.guarded import Guarded
from nimbers._base.task import Task
from nimbers._core import LimitError
from nimbers._games.rows import Row
from nimbers._games.tabled import Tabled
from nimbers._games.user_rules import UserRuleset
from nimbers._games.word import Word
from nimbers._model.heaps import Heaps
from nimbers._model.part import Part

_WHAT = "this misère position"


class _Memory:
    def __init__(self) -> None:
        self.solver = _core.MisereSolver()
        self.states: dict[UserRuleset, _core.Known] = {}

    def forms(self, parts: Sequence[Part], task: Task) -> list[int]:
        """The solver's names for the independent games in these parts."""
        forms: list[int] = []
        for part in parts:
            if isinstance(part, Word):
                forms.append(self.solver.word(part._ranks, task))
                continue
            rules, heaps = _heaps_of(part)
            if isinstance(rules, UserRuleset):
                known = self.states.setdefault(rules, _core.Known())
                forms += self.solver.states(rules, known, heaps, task)
            else:
                core_rules = rules._core_rules if isinstance(rules, Tabled) else None
                forms += self.solver.heaps(core_rules, heaps, task)
        return forms


_memory = Guarded(_Memory)


def _heaps_of(part: Part) -> tuple[Any, Sequence[Any]]:
    if isinstance(part, Row):
        return part._rules, [size for _, size in part._runs]
    assert isinstance(part, Heaps)
    return part._rules, part.heaps


def _least_bytes(part: Part) -> int:
    """Every smaller heap needs an entry, and in Nim a list of all its options."""
    if isinstance(part, Word):
        return 0
    rules, heaps = _heaps_of(part)
    if isinstance(rules, UserRuleset):
        return 0
    largest: int = max(heaps, default=0)
    return 8 * largest if isinstance(rules, Tabled) else largest**2


def wins(parts: Sequence[Part]) -> bool:
    """Whether the player to move wins the sum of these parts, when the last move loses."""
    with Task(_WHAT, "positions") as task, _memory.use() as memory:
        task.afford(max(map(_least_bytes, parts)))
        inherited = memory.solver.bytes()
        try:
            return memory.solver.wins(memory.forms(parts, task), task)
        except LimitError:
            # A full memory would refuse every later question too.
            _memory.clear()
            if inherited < max(task.max_memory // 8, 2**12):
                raise
    del memory
    return wins(parts)


def known_to_lose(parts: Sequence[Part]) -> bool:
    """Whether the solver already knows that the player to move loses."""
    with Task(_WHAT, "positions") as task, _memory.use() as memory:
        return memory.solver.known(memory.forms(parts, task)) is False
