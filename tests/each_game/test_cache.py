"""Long tables are kept in a folder, and no damage to it gives a wrong value."""

import base64
import errno
import hashlib
import shutil
import subprocess
import sys
import time
import warnings
import zlib
from pathlib import Path
from unittest import mock

import nimbers as nb
import numpy as np
import pytest
from helpers import run_python
from nimbers._base.runtime.options import OutOfTime, within
from nimbers._base.runtime.task import Task
from nimbers._games.heaps import cache
from nimbers._games.heaps.finite import FiniteRules

STORED = Path(__file__).parents[1] / "stored" / "cache-1"
GAMES = {
    "octal": lambda: nb.Octal("0.007"),
    "squares": lambda: nb.Subtraction({n * n for n in range(1, 60)}),
    "hexadecimal": lambda: nb.Hexadecimal("0.F6"),
    "repeating": lambda: nb.Octal("0.1[7]"),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A cache for which every table is long."""
    monkeypatch.setattr(cache, "SHORT_SECONDS", 0)
    monkeypatch.setattr(cache, "_HEAPS_PER_BLOCK", 100)
    with nb.options(cache=tmp_path):
        yield tmp_path


@pytest.fixture
def computed(monkeypatch):
    """The stretches of heaps that are computed, and not taken up."""
    stretches, compute = [], FiniteRules.compute

    def spy(rules, table, count, *others):
        if len(table) < count:
            stretches.append((len(table), count))
        return compute(rules, table, count, *others)

    monkeypatch.setattr(FiniteRules, "compute", spy)
    return stretches


def plain(ruleset, limit):
    with nb.options(cache=False):
        return ruleset.table(limit).tolist()


def read_by_the_manual(path):
    """The values in a file, by a reader that follows docs/reference/cache-format.md."""
    header, *lines = path.read_bytes().splitlines()
    assert path.stem == hashlib.sha256(header.split(b" ", 2)[2]).hexdigest()[:32]
    values = {}
    for line in lines:
        if line[-8:] == b"%08x" % zlib.crc32(header + line[:-9]):
            first, count, text, _ = line.split()
            data = base64.b64decode(text)
            block = np.frombuffer(data, f"<u{len(data) // int(count)}").tolist()
            values.update(enumerate(block, int(first)))
    return [values[heap] for heap in range(len(values))]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_new_ruleset_goes_on_from_the_file(folder, game):
    expected = plain(game(), 1500)
    for limit in 350, 20, 351, 1500, 777:
        assert game().table(limit).tolist() == expected[: limit + 1]
    (path,) = folder.iterdir()
    values = read_by_the_manual(path)
    assert values == plain(game(), len(values) - 1)


@pytest.mark.parametrize(
    "ask",
    [
        lambda game: game.table(900),
        lambda game: game.period(900),
        lambda game: game.lost(900),
        lambda game: game.plot(900),
        lambda game: game(900).value,
    ],
)
def test_every_question_gains(folder, computed, ask):
    nb.Octal("0.007").table(1000)
    computed.clear()
    ask(nb.Octal("0.007"))
    assert computed == []


def test_a_period_is_proven_again_from_the_file(folder):
    first = nb.Octal("0.156").period()
    (path,) = folder.iterdir()
    assert read_by_the_manual(path) == plain(nb.Octal("0.156"), first._evidence - 1)
    assert nb.Octal("0.156").period() == first
    assert not nb.Octal("0.156").period(first._evidence - 1)


def test_the_stored_file_is_still_read(folder, computed):
    shutil.copytree(STORED, folder, dirs_exist_ok=True)
    values = nb.Octal("0.6").table(299).tolist()
    assert computed == []
    assert values == plain(nb.Octal("0.6"), 299)


def test_short_tables_write_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: 0.0)
    with nb.options(cache=tmp_path / "tables"):
        nb.Octal("0.007").table(1000)
    assert list(tmp_path.iterdir()) == []


def test_no_torn_end_or_changed_byte_gives_a_wrong_value(folder):
    expected = nb.Octal("0.007").table(249).tolist()
    (path,) = folder.iterdir()
    sound = path.read_bytes()
    for place, byte in enumerate(sound):
        changes = [sound[:place] + bytes([new]) + sound[place + 1 :] for new in (byte ^ 1, 10)]
        for damaged in sound[:place], *changes:
            path.write_bytes(damaged)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                assert nb.Octal("0.007").table(249).tolist() == expected


@pytest.mark.parametrize("is_torn", [True, False])
def test_only_the_damaged_block_is_computed_again(folder, computed, is_torn):
    expected = nb.Octal("0.007").table(299).tolist()
    (path,) = folder.iterdir()
    sound = path.read_bytes()
    path.write_bytes(sound[:-20] if is_torn else sound.replace(b"\n100 100 ", b"\n101 100 "))
    computed.clear()
    with pytest.warns(UserWarning, match="is damaged") as caught:
        assert nb.Octal("0.007").table(299).tolist() == expected
    assert len(caught) == 1
    # The file is whole again, so this neither warns nor computes.
    assert nb.Octal("0.007").table(299).tolist() == expected
    assert computed == [(200, 300) if is_torn else (100, 200)]


def test_the_file_of_other_rules_gives_no_value(folder):
    nb.Octal("0.007").table(299)
    (path,) = folder.iterdir()
    shutil.copy(next(STORED.iterdir()), path)
    with pytest.warns(UserWarning, match="is damaged"):
        assert nb.Octal("0.007").table(299).tolist() == plain(nb.Octal("0.007"), 299)


def test_a_later_format_is_left_alone(folder, computed):
    nb.Octal("0.007").table(299)
    (path,) = folder.iterdir()
    path.write_bytes(later := path.read_bytes().replace(b"table 1", b"table 2"))
    with pytest.warns(UserWarning, match="has format 2"):
        nb.Octal("0.007").table(500)
    assert computed[-1] == (1, 501)
    assert path.read_bytes() == later


@pytest.mark.parametrize("is_full", [True, False])
def test_a_folder_that_cannot_be_written_warns_once(folder, monkeypatch, is_full):
    def fail(file, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    if is_full:
        monkeypatch.setattr(cache, "_append", fail)
    else:
        (folder / "file").touch()
        nb.set_options(cache=folder / "file")
    with pytest.warns(UserWarning, match="The work goes on") as caught:
        tables = [game().table(300).tolist() for game in GAMES.values()]
    assert len(caught) == 1
    assert tables == [plain(game(), 300) for game in GAMES.values()]


def test_ctrl_c_writes_what_is_finished(folder):
    def report(task, done, total=0):
        if done > 1000:
            raise KeyboardInterrupt

    with mock.patch.object(Task, "report", report), pytest.raises(KeyboardInterrupt):
        nb.Octal("0.007").table(10**7)
    values = read_by_the_manual(next(folder.iterdir()))
    assert len(values) > 1000
    assert values == plain(nb.Octal("0.007"), len(values) - 1)


def test_pauses_change_no_value_and_hide_no_deadline(folder, monkeypatch):
    monkeypatch.setattr(cache, "SECONDS_PER_WRITE", 1e-6)
    assert nb.Octal("0.6").table(400_000).tolist() == plain(nb.Octal("0.6"), 400_000)
    with pytest.raises(OutOfTime), within(0.05):
        nb.Octal("0.007").table(10**7)


def test_the_budget_holds(folder):
    nb.Octal("0.007").table(5000)
    with nb.options(max_memory=30_000), pytest.raises(nb.LimitError):
        nb.Octal("0.007").table(5000)


@pytest.mark.parametrize(("bad", "error"), [(True, TypeError), (3, TypeError), ("", ValueError)])
def test_a_bad_folder_is_refused(bad, error):
    with pytest.raises(error, match="cache must"):
        nb.set_options(cache=bad)


def test_the_command_line(folder, command, computed):
    first = command("table", "0.007", 999, "--cache", folder / "more")
    computed.clear()
    assert command("table", "0.007", 999, "--cache", folder / "more") == first
    assert command("period", "0.007", "--limit", 999, "--cache", folder / "more")[0] == 0
    assert computed == []
    assert [path.name for path in folder.iterdir()] == ["more"]


def test_going_on_after_a_kill(tmp_path, monkeypatch, computed):
    monkeypatch.setenv("NIMBERS_CACHE", str(tmp_path))
    script = (
        "import nimbers as nb; from nimbers._games.heaps import cache\n"
        "cache.SHORT_SECONDS = cache.SECONDS_PER_WRITE = 0.05\n"
        "nb.Octal('0.007').table(10**8)"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as process:
        try:
            while not any(path.read_bytes().count(b"\n") > 2 for path in tmp_path.iterdir()):
                assert process.poll() is None
                time.sleep(0.02)
        finally:
            process.kill()
    known = len(read_by_the_manual(next(tmp_path.iterdir())))
    with nb.options(cache=tmp_path), warnings.catch_warnings():
        # The kill may have torn the last line.
        warnings.simplefilter("ignore")
        values = nb.Octal("0.007").table(known + 999).tolist()
    assert computed == [(known, known + 1000)]
    assert values == plain(nb.Octal("0.007"), known + 999)


def test_dask_workers_share_one_game_and_one_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("NIMBERS_CACHE", str(tmp_path / "tables"))
    monkeypatch.setenv("NIMBERS_THREADS", "1")
    output = run_python(f"""
    import os, pathlib, signal
    from dask.distributed import Client, LocalCluster

    def work(number):
        from nimbers._games.heaps import cache
        cache.SHORT_SECONDS = 0
        game, mark = nb.Octal("0.007"), pathlib.Path({str(tmp_path / "killed")!r})
        for limit in range(1000, 30_001, 1000):
            values = game.table(limit)
            if number == 0 and limit == 9000 and not mark.exists():
                mark.touch()
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return values.tolist()

    places = dict(host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with LocalCluster(n_workers=2, threads_per_worker=1, **places) as cluster:
        with Client(cluster) as client:
            tables = client.gather(client.map(work, range(4)))
    nb.set_options(cache=False)
    print(tables == [nb.Octal("0.007").table(30_000).tolist()] * 4)
    """)
    assert output == "True\n"
    assert (tmp_path / "killed").exists()
    (path,) = (tmp_path / "tables").iterdir()
    assert read_by_the_manual(path)[:30_001] == plain(nb.Octal("0.007"), 30_000)
