"""Games on long thin graphs: how their cost grows, and a family beside its own recurrence."""

import itertools

from benchmarks.measure import duration, header, in_new_process, row, timed, versus

PATH = "[(at, at + 1) for at in range({n} - 1)]"
SPIDER = (
    "[((leg, at - 1) if at else 0, (leg, at)) "
    "for leg, length in enumerate([1, 20, n]) for at in range(length)]"
)
# Each question, and the smaller of the two sizes at which it is asked.
GROWING = {
    "a path": (f"nb.NodeKayles({PATH}).value", 2000),
    "a star": ("nb.NodeKayles([(-1, at) for at in range({n})]).value", 10**4),
    "a cycle": (f"nb.NodeKayles({PATH} + [(0, {{n}} - 1)]).value", 500),
    "a hexagon with a tail": (f"nb.NodeKayles({PATH} + [(0, 5)]).value", 500),
    "the same in Arc-Kayles": (f"nb.ArcKayles({PATH} + [(0, 5)]).value", 500),
    "Cram, by its cells: `best_move()`": ("nb.Cram(60, {n} // 60 + 1).best_move().cells", 3600),
}


def mex(values: set[int]) -> int:
    return next(value for value in itertools.count() if value not in values)


def paths_with_a_leaf(most: int) -> list[int]:
    """The values of the paths of 3 to `most` vertices that have one more leaf at the second."""
    paths = {-1: 0, 0: 0}
    for n in range(1, most + 1):
        paths[n] = mex({paths[at - 1] ^ paths[n - at - 2] for at in range(n)})
    # A path of one vertex leaves two loose ones, and with two vertices it is a path of three.
    forked = {1: 0, 2: paths[3]}
    for n in range(3, most + 1):
        near = {1 ^ paths[n - 2], paths[n - 3]}
        forked[n] = mex(near | {forked[at - 1] ^ paths[n - at - 2] for at in range(2, n)})
    return [forked[n] for n in range(3, most + 1)]


def run() -> None:
    header("long graphs", "size", "time", "at ten times the size")
    for title, (question, size) in GROWING.items():
        small, large = (in_new_process(question.format(n=n)).seconds for n in (size, 10 * size))
        row(title, f"{size:,}", duration(small), f"{duration(large)} ({large / small:.0f} times)")
    header("a family, in one loop", "nimbers", "its recurrence in Python")
    values, theirs = timed(paths_with_a_leaf, 700)
    path = PATH.format(n="n")
    ours = in_new_process(f"[nb.NodeKayles({path} + [(1, -1)]).value for n in range(3, 701)]")
    assert ours.answer == values
    row("a path with one more leaf, to 700", duration(ours.seconds), versus(theirs, ours.seconds))
    spiders = in_new_process(f"[nb.ArcKayles({SPIDER}).value for n in range(1, 201)]")
    row("Arc-Kayles on spiders with legs 1, 20 and n, to 200", duration(spiders.seconds), "")
