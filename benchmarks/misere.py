"""Single heaps of misère Dawson's Chess, beside a memoised search in plain Python."""

import functools
import subprocess
import sys

from benchmarks.measure import duration, header, in_new_process, row, timed, versus

_CLIMB = """
import itertools, nimbers as nb
for n in itertools.count():
    nb.Stones(n).misere().is_winning
    print(n, flush=True)
"""


def python_search(limit: int) -> list[bool]:
    """Positions are sorted tuples of heaps, and the search stops at the first winning move."""
    options = [
        {tuple(filter(None, (max(k - 1, 0), max(n - k - 2, 0)))) for k in range((n + 1) // 2)}
        for n in range(limit + 1)
    ]

    @functools.cache
    def wins(heaps: tuple[int, ...]) -> bool:
        for index, heap in enumerate(heaps):
            rest = heaps[:index] + heaps[index + 1 :]
            if heap not in heaps[:index]:
                for left in options[heap]:
                    if not wins(tuple(sorted(rest + left))):
                        return True
        return not heaps

    return [wins((n,) if n else ()) for n in range(limit + 1)]


def largest_in_a_minute() -> str:
    command = [sys.executable, "-c", _CLIMB]
    try:
        output = subprocess.run(command, capture_output=True, timeout=60).stdout
        cause = "then the default budget ends it"
    except subprocess.TimeoutExpired as stop:
        output, cause = stop.stdout or b"", "then the minute is up"
    return f"heap {int(output.split()[-1])}; {cause}"


def run() -> None:
    header("misère Dawson's Chess", "nimbers", "beside")
    work = "[nb.Stones(n).misere().is_winning for n in range({} + 1)]"
    expected, theirs = timed(python_search, 80)
    ours = min((in_new_process(work.format(80)) for _ in range(3)), key=lambda run: run.seconds)
    assert ours.answer == expected
    row("every heap to 80", versus(ours.seconds, theirs), f"Python search: {duration(theirs)}")
    ours = in_new_process(work.format(107))
    row("every heap to 107", duration(ours.seconds), f"peak memory {ours.peak_mib:.0f} MiB")
    ours = in_new_process("[str(nb.Stones(n).genus) for n in range(61)]")
    row("the genus of every heap to 60", duration(ours.seconds), "")
    ours = in_new_process("str((nb.NIM(10**18) + nb.Stones(40)).misere().winning_moves())")
    row("winning moves of heap 40 beside a Nim heap of 10^18", duration(ours.seconds), "")
    row("every heap, for one minute", largest_in_a_minute(), "")
