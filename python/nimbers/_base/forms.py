"""The misère solver of the core names each reduced game tree by a number, which is its *form*."""

import weakref
from collections.abc import Iterable
from typing import Any

from nimbers._base.runtime.task import Task
from nimbers._base.states import StateGraph
from nimbers._core import Known, MisereSolver


class Forms:
    """The solver, and the forms that it has given to the states of each graph."""

    def __init__(self) -> None:
        self.solver = MisereSolver()
        # By the graph itself, as two graphs of one function may differ. An entry goes with it.
        self._known: weakref.WeakKeyDictionary[StateGraph, Known]
        self._known = weakref.WeakKeyDictionary()

    def bytes(self) -> int:
        return self.solver.bytes()

    def of_states(self, graph: StateGraph, states: Iterable[Any], task: Task) -> list[int]:
        known = self._known.setdefault(graph, Known())
        return graph.forms(states, self.solver, known, task)
