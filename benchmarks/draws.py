"""A graph of a million moves, beside the backward search that people write by hand."""

import collections
import random

import nimbers as nb

from benchmarks.measure import best_time, duration, header, row, versus

Graph = dict[int, list[int]]


def by_hand(graph: Graph, asked: range) -> list[str]:
    sources: Graph = {vertex: [] for vertex in graph}
    for vertex, options in graph.items():
        for option in options:
            sources[option].append(vertex)
    doubts = {vertex: len(options) for vertex, options in graph.items()}
    outcomes = {vertex: "P" for vertex, options in graph.items() if not options}
    queue = collections.deque(outcomes)
    while queue:
        vertex = queue.popleft()
        is_lost = outcomes[vertex] == "P"
        for source in sources[vertex]:
            if source not in outcomes:
                doubts[source] -= 1
                if is_lost or not doubts[source]:
                    outcomes[source] = "N" if is_lost else "P"
                    queue.append(source)
    return [outcomes.get(vertex, "D") for vertex in asked]


def with_ruleset(graph: Graph, asked: range) -> list[str]:
    rules = nb.ruleset(graph, draws=True)
    return [rules(vertex).outcome for vertex in asked]


def run() -> None:
    header("a random graph of a million moves", "by hand", "`ruleset(graph, draws=True)`")
    for degree in (2, 4, 20):
        rng, count, asked = random.Random(degree), 10**6 // degree, range(100)
        graph = {v: rng.choices(range(count), k=rng.randint(0, 2 * degree)) for v in range(count)}
        assert with_ruleset(graph, asked) == by_hand(graph, asked)
        theirs, ours = (best_time(work, graph, asked, repeat=3) for work in (by_hand, with_ruleset))
        row(f"{count:,} vertices", duration(theirs), versus(ours, theirs))
