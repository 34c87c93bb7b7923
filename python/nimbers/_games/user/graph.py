"""A game that is given as a graph: a token moves from a vertex to one of its successors."""

from collections.abc import Iterable, Mapping
from typing import Any

from nimbers._base.cached import cached
from nimbers._base.iterables import collect
from nimbers._base.text import joined, quote
from nimbers._core import Split

Successors = dict[Any, tuple[Any, ...]]


class Graph:
    """A token moves from a vertex to one of its successors. Call it with the tokens' vertices."""

    def __init__(self, successors: Successors) -> None:
        self.successors = successors

    def __call__(self, vertex: Any) -> tuple[Any, ...]:
        return self.successors.get(vertex, ())

    def check(self, vertex: Any) -> None:
        if vertex not in self.successors and vertex not in self._targets:
            known = joined(map(quote, self.successors), ", ")
            raise ValueError(f"the graph has no vertex {quote(vertex)}; it has {known or 'none'}")

    @cached
    def _targets(self) -> set[Any]:
        options = (option for options in self.successors.values() for option in options)
        return {part for option in options for part in Split(option).parts}


def is_graph(thing: object) -> bool:
    """A mapping, or a graph of NetworkX, which is known by its interface."""
    return isinstance(thing, Mapping) or (hasattr(thing, "adj") and hasattr(thing, "is_directed"))


def copy_of(graph: Any) -> Successors:
    if not isinstance(graph, Mapping):
        if not graph.is_directed():
            raise TypeError(
                f"moves have a direction, and {graph} has none. To allow each edge both ways, "
                "pass graph.to_directed(), with draws=True"
            )
        return {vertex: tuple(options) for vertex, options in graph.adjacency()}
    return {
        vertex: tuple(options) if type(options) is list else _checked(vertex, options)
        for vertex, options in graph.items()
    }


def _checked(vertex: Any, options: Any) -> tuple[Any, ...]:
    if type(options) in (tuple, set):
        return tuple(options)
    if isinstance(options, str | bytes) or not isinstance(options, Iterable):
        raise TypeError(
            f"the successors of {quote(vertex)} must be a list, which is empty if there is no "
            f"move, not {quote(options)}"
        )
    return tuple(collect(options, f"the successors of {quote(vertex)}"))
