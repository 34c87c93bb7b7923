"""Misère quotients, and huge positions that use them."""

from benchmarks.measure import duration, header, in_new_process, row

WORK = {
    "0.07 to heap 33": "nb.DAWSONS_KAYLES.quotient(33).order",
    "all of 0.644": "nb.Octal('0.644').quotient().order",
    "all of Kayles": "nb.KAYLES.quotient().order",
    "a winning move in `KAYLES(10**18, 10**9 + 7).misere()`": (
        "bool(nb.KAYLES(10**18, 10**9 + 7).misere().best_move())"
    ),
}


def run() -> None:
    header("quotient", "time", "peak memory")
    for name, work in WORK.items():
        best = min((in_new_process(work) for _ in range(3)), key=lambda run: run.seconds)
        row(name, duration(best.seconds), f"{best.peak_mib:.0f} MiB")
