"""The `nimbers` command beside a few lines of plain Python, as whole processes with start-up."""

import hashlib
import os
import random
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import Run, duration, header, row, versus

CASES = 10**6
REPEAT = 3

_PLAIN_STONES = """
import sys
cases = map(int, sys.stdin.buffer.read().split()[1:])
print("\\n".join(
    f"Case #{i}: {'UCOK' if n in (0, 14, 34) or n % 34 in (4, 8, 20, 24, 28) else 'UDIN'}"
    for i, n in enumerate(cases, 1)
))
"""
_PLAIN_WORDS = """
import sys, nimbers
print("\\n".join([str(nimbers.word_game(word)) for word in sys.stdin.read().split()]))
"""
_COMMAND = "from nimbers._cli import main; main()"
# A child's own peak. The figure from wait4 would include this process, from before the exec.
_PEAK = """
import sys
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr)
"""


def _process(code: str, command: str, file: Path, unbuffered: bool) -> Run:
    environment = os.environ | {
        "PYTHONUNBUFFERED": "1" if unbuffered else "",
        # The first run leaves bytecode, as an install by pip does.
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(file.parent),
    }
    arguments = [sys.executable, "-c", code + _PEAK, command]
    with file.open("rb") as stdin, tempfile.TemporaryFile() as stdout:
        start = time.perf_counter()
        done = subprocess.run(
            arguments,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=environment,
            check=True,
        )
        seconds = time.perf_counter() - start
        stdout.seek(0)
        return Run(hashlib.sha256(stdout.read()).digest(), seconds, int(done.stderr) / 1024)


def _compare(work: str, command: str, plain: str, text: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "input.txt")).write_text(text)
        for unbuffered in False, True:
            runs = [
                _process(code, command, file, unbuffered) for code in [_COMMAND, plain] * REPEAT
            ]
            assert len({run.answer for run in runs}) == 1
            ours, theirs = (min(runs[side::2], key=lambda run: run.seconds) for side in (0, 1))
            row(
                f"`nimbers {command}`, {work}{', unbuffered' if unbuffered else ''}",
                versus(ours.seconds, theirs.seconds),
                f"{ours.peak_mib:.0f} MiB",
                duration(theirs.seconds),
                f"{theirs.peak_mib:.0f} MiB",
            )


def run() -> None:
    chance = random.Random(1)
    header("work", "nimbers", "peak", "plain Python", "peak")
    for power in 3, 18:
        cases = "".join(f"{chance.randrange(10**power)}\n" for _ in range(CASES))
        _compare(f"10^6 cases under 10^{power}", "udin-ucok", _PLAIN_STONES, f"{CASES}\n{cases}")
    words = ("".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(CASES))
    playable = (word for word in words if list(word) != sorted(set(word)))
    _compare("10^6 words of 8 letters", "word", _PLAIN_WORDS, "\n".join(playable))
