"""Node-Kayles beside a plain compiled search, and Cram beside igsolve, run as a black box."""

import itertools
import random
import re
import statistics
import subprocess
from collections.abc import Callable, Iterable
from typing import TypeVar

from benchmarks.measure import Run, duration, header, in_new_process, row, versus
from benchmarks.peers import example, installed, output_and_peak

Vertex = TypeVar("Vertex")
# Each vertex, numbered from 0, with its later neighbours.
Graph = dict[int, list[int]]

CRAM_BOARDS = [(4, 9), (5, 7), (5, 8), (3, 14), (3, 17)]
THREADS = ("one thread", "all threads")
SECONDS_IN = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1}


def graph_of(vertices: Iterable[Vertex], joined: Callable[[Vertex, Vertex], bool]) -> Graph:
    listed = list(vertices)
    return {
        i: [j for j in range(i + 1, len(listed)) if joined(vertex, listed[j])]
        for i, vertex in enumerate(listed)
    }


def board(rows: int, columns: int, joined: Callable[[int, int], bool]) -> Graph:
    """`joined` is told how many rows and how many columns two cells are apart."""
    cells = itertools.product(range(rows), range(columns))
    return graph_of(cells, lambda a, b: joined(abs(a[0] - b[0]), abs(a[1] - b[1])))


def grid(rows: int, columns: int) -> Graph:
    return board(rows, columns, lambda down, across: down + across == 1)


def queens(side: int) -> Graph:
    return board(side, side, lambda down, across: down == across or 0 in (down, across))


def petersen(n: int) -> Graph:
    """P(n, 2): an outer ring with steps of 1, an inner one with steps of 2, and spokes."""

    def joined(a: tuple[int, int], b: tuple[int, int]) -> bool:
        (step, i), (other_step, j) = a, b
        return j - i in (step, n - step) if step == other_step else i == j

    return graph_of(itertools.product((1, 2), range(n)), joined)


def random_graph(vertices: int, chance: float) -> Graph:
    rng = random.Random(0)
    return graph_of(range(vertices), lambda _a, _b: rng.random() < chance)


def regular_graph(vertices: int, degree: int) -> Graph:
    """The ends of the edges are paired at random, until no edge is a loop or a repeat."""
    rng, ends = random.Random(0), list(range(vertices)) * degree
    edges: set[tuple[int, int]] = set()
    while 2 * len(edges) < len(ends):
        rng.shuffle(ends)
        pairs = zip(ends[::2], ends[1::2], strict=True)
        edges = {(min(a, b), max(a, b)) for a, b in pairs if a != b}
    return graph_of(range(vertices), lambda a, b: (a, b) in edges)


def plain_search(graph: Graph, *arguments: str) -> Run:
    text = " ".join([str(len(graph)), *(f"{a} {b}" for a in graph for b in graph[a])])
    output, peak = output_and_peak([example("node_kayles_search"), *arguments], text)
    value, seconds = output.split()
    return Run(int(value), float(seconds), peak)


def igsolve(rows: int, columns: int) -> Run:
    """The time is the program's own figure, which leaves out its start and exit, as ours does."""
    arguments = f"-m br-asp-set --tt hash-map cram -r {rows} -c {columns}".split()
    output, peak = output_and_peak([installed("igsolve", "0.1.2"), *arguments])
    found = re.search(r"initial position: (\d+)\s+Calculation time: ([\d.]+)(\w+)", output)
    assert found is not None, output
    return Run(int(found[1]), float(found[2]) * SECONDS_IN[found[3]], peak)


def node_kayles(graph: Graph) -> str:
    return f"nb.NodeKayles({graph})"


def solve(position: str) -> tuple[Run, Run]:
    """The value with one thread and with all, each in a new process with the default budget."""
    one = in_new_process(f"nb.set_options(threads=1) or {position}.value")
    several = in_new_process(f"{position}.value")
    assert one.answer == several.answer
    return one, several


def memory(run: Run) -> str:
    return f"{run.peak_mib:,.0f} MiB"


def compare(title: str, position: str, theirs: Run) -> list[float]:
    """Print a row, and return our two speed-ups."""
    ours = solve(position)
    assert ours[0].answer == theirs.answer, title
    cells = (f"{versus(run.seconds, theirs.seconds)}, {memory(run)}" for run in ours)
    row(title, theirs.answer, f"{duration(theirs.seconds)}, {memory(theirs)}", *cells)
    return [theirs.seconds / run.seconds for run in ours]


def geometric_mean(speed_ups: list[list[float]]) -> None:
    means = map(statistics.geometric_mean, zip(*speed_ups, strict=True))
    row("geometric mean", "", "", *(f"{mean:.1f}×" for mean in means))


def beside_plain_search(graphs: dict[str, Graph]) -> None:
    header("Node-Kayles", "value", "plain search", *THREADS)
    geometric_mean(
        [compare(title, node_kayles(graph), plain_search(graph)) for title, graph in graphs.items()]
    )


def beside_igsolve(boards: list[tuple[int, int]]) -> None:
    header("Cram", "value", "igsolve", *THREADS)
    geometric_mean([compare(f"{r} × {c}", f"nb.Cram({r}, {c})", igsolve(r, c)) for r, c in boards])


def reach(positions: dict[str, str]) -> None:
    header("in the default budget", "value", *THREADS)
    for title, position in positions.items():
        try:
            runs = solve(position)
        except subprocess.CalledProcessError:  # The process has printed its error.
            row(title, "not solved", "", "")
        else:
            row(title, runs[0].answer, *(f"{duration(r.seconds)}, {memory(r)}" for r in runs))


def run() -> None:
    beside_plain_search(
        {
            "grid 3 × 20": grid(3, 20),
            "grid 5 × 9": grid(5, 9),
            "grid 7 × 7": grid(7, 7),
            "P(23, 2)": petersen(23),
            "queens 10 × 10": queens(10),
            "47 vertices, each edge with chance 0.1": random_graph(47, 0.1),
        }
    )
    beside_plain_search(
        {
            "52 vertices, each edge with chance 0.2": random_graph(52, 0.2),
            "60 vertices, each edge with chance 0.3": random_graph(60, 0.3),
            "44 vertices, regular of degree 4": regular_graph(44, 4),
        }
    )
    beside_igsolve(CRAM_BOARDS)
    reach(
        {
            "grid 3 × 28": node_kayles(grid(3, 28)),
            "P(31, 2)": node_kayles(petersen(31)),
            "queens 12 × 12": node_kayles(queens(12)),
        }
    )


def run_long() -> None:
    reach({"queens 13 × 13": node_kayles(queens(13)), "Cram 6 × 7": "nb.Cram(6, 7)"})


def run_terms() -> None:
    """The terms past the published ones, as far as the second method reaches."""
    graphs = {f"grid 3 × {n}": grid(3, n) for n in range(17, 31)}
    graphs |= {f"P({n}, 2)": petersen(n) for n in (27, 29, 31, 33)}
    header("Node-Kayles", "value", "second method", *THREADS)
    for title, graph in graphs.items():
        compare(title, node_kayles(graph), plain_search(graph, "ask"))
