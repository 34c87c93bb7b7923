"""The three front-door functions, beside a compiled search and the plain reference."""

import os
import random
import string
import subprocess

import nimbers as nb

from benchmarks.measure import ROOT, best_time, duration, header, in_new_process, row, timed, versus


def random_words(count: int, length: int) -> list[str]:
    rng = random.Random(length)
    return ["".join(rng.choices(string.ascii_lowercase, k=length)) for _ in range(count)]


def solve_all(words: list[str]) -> list[int]:
    return list(map(nb.word_game, words))


def memo_search(words: list[str]) -> tuple[list[int], float]:
    command = ["cargo", "run", "--quiet", "--release", "--example", "memo_search"]
    native = {"RUSTFLAGS": "-C target-cpu=native", "CARGO_TARGET_DIR": "target/peers"}
    answers, seconds = subprocess.check_output(
        command, input="\n".join(words), text=True, cwd=ROOT, env=os.environ | native
    ).split()
    return list(map(int, answers)), float(seconds)


def beside_compiled_search() -> None:
    header("`word_game`, per word", "memoised search", "one thread", "all threads")
    for count, length in [(20_000, 15), (20, 28)]:
        words = random_words(count, length)
        expected, theirs = memo_search(words)
        assert solve_all(words) == expected
        with nb.options(threads=1):
            single = best_time(solve_all, words)
        several = best_time(solve_all, words)
        ours = [versus(seconds / count, theirs / count) for seconds in (single, several)]
        row(f"{count:,} random words of {length} letters", duration(theirs / count), *ours)


def size() -> None:
    header("work", "time", "beside")
    call = 'word_game("supercalifragilisticexpialidocious")'
    long_word = in_new_process(f"nb.{call}")
    row(f"`{call}`", duration(long_word.seconds), f"peak memory {long_word.peak_mib:.0f} MiB")
    table, zeros = (
        min(in_new_process(f"len(kept := {work})").seconds for _ in range(5))
        for work in ("nb.sg_table(10**7)", "[0] * 10**7")
    )
    row("`sg_table(10**7)`", duration(table), f"{table / zeros:.2f} times `[0] * 10**7`")


def beside_reference() -> None:
    header("work", "`reference`", "nimbers")
    for name in ("udin_ucok", "sg_table"):
        expected, theirs = timed(getattr(nb.reference, name), 2000)
        ours = in_new_process(f"nb.{name}(2000)")
        assert ours.answer == expected
        row(f"`{name}(2000)`, with the proof", duration(theirs), versus(ours.seconds, theirs))
    words = random_words(200, 15)
    expected, theirs = timed(list, map(nb.reference.word_game, words))
    answers, seconds = timed(solve_all, words)
    assert answers == expected
    row("`word_game`, 200 words of 15 letters", duration(theirs), versus(seconds, theirs))


def run() -> None:
    beside_compiled_search()
    size()
    beside_reference()
