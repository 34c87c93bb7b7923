"""Hackenbush on large figures: the value, and the best move."""

import random

import nimbers as nb

from benchmarks.measure import duration, header, row, timed

Edges = list[tuple[int, int]]


def tree(size: int) -> Edges:
    rng = random.Random(size)
    return [(rng.randint(0, vertex), vertex + 1) for vertex in range(size)]


def path(size: int) -> Edges:
    return [(vertex, vertex + 1) for vertex in range(size)]


def cycle(size: int) -> Edges:
    return [*path(size - 1), (size - 1, 0)]


def cycle_with_twigs(size: int) -> Edges:
    rng, ring = random.Random(size), size // 2
    return cycle(ring) + [(rng.randrange(vertex), vertex) for vertex in range(ring, size)]


def many_cycles(size: int) -> Edges:
    rng, vertices = random.Random(size), size * 4 // 5
    extra = [(rng.randrange(vertices), rng.randrange(vertices)) for _ in range(size - vertices)]
    return tree(vertices) + extra


def measure(edges: Edges) -> list[float]:
    # A loop on the ground makes a lost figure won, so that there is a move to find.
    won = edges if nb.Hackenbush(edges).is_winning else [*edges, (0, 0)]
    figure, to_build = timed(nb.Hackenbush, won)
    _, to_value = timed(lambda: figure.value)
    move, to_move = timed(figure.best_move)
    assert move is not None
    assert move.result.value == 0
    return [to_build, to_value, to_move]


def run() -> None:
    header("Hackenbush", "edges", "reading the edges", "value", "then `best_move`")
    for build in tree, path, cycle, cycle_with_twigs, many_cycles:
        for size in 10**4, 10**5:
            best = map(min, zip(*(measure(build(size)) for _ in range(2)), strict=True))
            row(build.__name__.replace("_", " "), f"{size:,}", *map(duration, best))
