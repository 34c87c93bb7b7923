"""`nimbers lessons`, and the advice on what to install."""

import errno
import importlib.util
import json
import os
import shlex
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest
from nimbers._base.installing import install_advice, install_command

DOCS = Path(__file__).parents[2] / "python" / "nimbers" / "_lessons"


def files_in(folder):
    """What a student sees in the folder and below it."""
    files = {file.relative_to(folder).as_posix(): file for file in folder.rglob("*")}
    return {
        name: file.read_bytes()
        for name, file in files.items()
        if file.is_file() and "/." not in f"/{name}"
    }


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def course_in(subfolder):
    return {f"{subfolder}/{name}": content for name, content in files_in(DOCS).items()}


def installed(monkeypatch, *names):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name in names or None)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("named", [[], ["my course/théorie"], ["."]])
def test_every_lesson_is_copied(command, named):
    folder = Path(*named or ["nimbers-lessons"]).resolve()
    report = f"Copied {len(files_in(DOCS))} files to {folder}\n"
    assert command("lessons", *named, "--no-open") == (0, report, "")
    assert (folder / "answers" / "02-nim.md").is_file()
    assert files_in(folder) == files_in(DOCS)


def test_work_is_kept_and_a_deleted_lesson_comes_back(command, tmp_path):
    command("lessons", ".", "--no-open")
    work = {"02-nim.ipynb": b"my answers", "README.md": b"", "notes.txt": b"mine"}
    write(tmp_path, work)
    Path("10-coins.ipynb").unlink()
    status, output, _ = command("lessons", ".", "--no-open")
    assert (status, output.startswith("Copied 1 file ")) == (0, True)
    assert f"left {len(files_in(DOCS)) - 1} " in output
    assert files_in(tmp_path) == files_in(DOCS) | work


@pytest.mark.parametrize(
    "names",
    [
        ["01-take-away-games.ipynb", "02-nim.ipynb", "04-udin-and-ucok.ipynb", "README.md"],
        ["02-nim.ipynb"],
        ["07-coins.ipynb"],
        ["07-coins.ipynb", "04-sums.ipynb"],
        ["README.md"],
        ["answers/02-nim.md"],
    ],
    ids=" ".join,
)
def test_beside_an_old_edition_the_course_gets_a_subfolder(command, tmp_path, names):
    old = dict.fromkeys(names, b"my old work")
    write(tmp_path, old)
    status, output, _ = command("lessons", ".", "--no-open")
    assert (status, "another edition" in output, "subfolder edition-3" in output) == (0, True, True)
    assert files_in(tmp_path) == old | course_in("edition-3")

    new = {"edition-3/02-nim.ipynb": b"my new work"}
    write(tmp_path, new)
    for folder in ".", "edition-3":
        assert "Copied 0 files" in command("lessons", folder, "--no-open")[1]
        assert files_in(tmp_path) == old | course_in("edition-3") | new


def test_the_subfolder_is_still_used_when_the_old_edition_has_gone(command, tmp_path):
    write(tmp_path, {"07-coins.ipynb": b""})
    command("lessons", ".", "--no-open")
    Path("07-coins.ipynb").unlink()
    command("lessons", ".", "--no-open")
    assert files_in(tmp_path) == course_in("edition-3")


def test_a_later_edition_with_the_same_names_gets_a_subfolder(command, tmp_path, monkeypatch):
    command("lessons", ".", "--no-open")
    monkeypatch.setattr("nimbers._cli.lessons._EDITION", 4)
    command("lessons", ".", "--no-open")
    assert files_in(tmp_path) == files_in(DOCS) | course_in("edition-4")


@pytest.mark.parametrize("work", [{"04-sums.ipynb": b"", "02-nim.ipynb": b""}, {"01-a.ipynb": b""}])
def test_a_copy_made_by_hand_and_unrelated_files_need_no_subfolder(command, tmp_path, work):
    write(tmp_path, work)
    command("lessons", ".", "--no-open")
    assert files_in(tmp_path) == files_in(DOCS) | work


def test_jupyterlab_opens_on_this_edition(command, monkeypatch, tmp_path):
    installed(monkeypatch, "jupyterlab")
    monkeypatch.setitem(sys.modules, "jupyterlab.labapp", lab := mock.Mock())
    write(tmp_path, {"07-coins.ipynb": b""})
    command("lessons", ".")
    lab.main.assert_called_once_with([str(Path("edition-3").resolve())])


def test_a_file_in_the_way_is_kept(command):
    Path("notes").write_text("mine")
    for folder in "notes", "notes/inner":
        status, _, message = command("lessons", folder)
        assert (status, message.startswith("nimbers: notes")) == (1, True)
    assert Path("notes").read_text() == "mine"


def test_a_full_disk_leaves_no_half_lesson(command, tmp_path):
    def open_on_full_disk(path, mode="r", *_, **__):
        if mode != "xb" or path.suffix != ".ipynb":
            return open(path, mode)
        path.touch()
        full = OSError(errno.ENOSPC, "No space left on device")
        return mock.MagicMock(**{"write.side_effect": full})

    with mock.patch.object(Path, "open", open_on_full_disk):
        status, _, message = command("lessons", ".", "--no-open")
    assert (status, "No space" in message, files_in(tmp_path)) == (1, True, {})


def test_without_jupyterlab_it_copies_and_says_what_to_install(command, monkeypatch):
    installed(monkeypatch, "matplotlib")
    status, _, message = command("lessons")
    assert (status, files_in(Path("nimbers-lessons"))) == (1, files_in(DOCS))
    assert sys.executable in message
    assert message.endswith(" -m pip install jupyterlab anywidget\n")


def test_without_the_extras_it_says_so_and_opens(command, monkeypatch):
    installed(monkeypatch, "jupyterlab")
    monkeypatch.setitem(sys.modules, "jupyterlab.labapp", lab := mock.Mock())
    status, output, _ = command("lessons")
    assert (status, output.endswith("pip install anywidget matplotlib\n")) == (0, True)
    lab.main.assert_called_once_with([str(Path("nimbers-lessons").resolve())])


@pytest.mark.skipif(not importlib.util.find_spec("jupyterlab"), reason="needs JupyterLab")
def test_jupyterlab_serves_the_copies(tmp_path):
    server = {"allow_root": True, "ip": "127.0.0.1", "open_browser": False}
    settings = {"ServerApp": server, "LabApp": {"open_browser": False}}
    Path("jupyter_server_config.json").write_text(json.dumps(settings))
    folders = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], str(tmp_path))
    start = [sys.executable, "-m", "nimbers", "lessons"]
    with subprocess.Popen(start, env=os.environ | folders) as process:
        try:
            # The server writes this page once it has written its address.
            deadline = time.monotonic() + 120
            while not list(tmp_path.glob("jpserver-*-open.html")):
                assert process.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.1)
            address = json.loads(next(tmp_path.glob("jpserver-*.json")).read_text())
            url = "{url}api/contents?token={token}".format(**address)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(url, timeout=60) as reply:
                served = {file["name"] for file in json.load(reply)["content"]}
            assert served == {name.split("/")[0] for name in files_in(DOCS)}
        finally:
            process.terminate()


@pytest.mark.skipif(sys.platform == "win32", reason="its shells quote in another way")
def test_the_install_command_names_this_python(monkeypatch):
    monkeypatch.setattr(sys, "executable", python := "/my course/python")
    assert shlex.split(install_command("a", "b")) == [python, "-m", "pip", "install", "a", "b"]
    assert install_advice("a").endswith(f"in a terminal: {install_command('a')}")
    assert "`uv pip install a`" in install_advice("a")


@pytest.mark.parametrize(("platform", "reloads"), [("linux", True), ("emscripten", False)])
def test_in_a_notebook_the_advice_is_a_cell(monkeypatch, platform, reloads):
    ipython = SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=None))
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    with mock.patch.object(sys, "platform", platform):
        advice = install_advice("anywidget")
    assert advice.endswith(": %pip install anywidget")
    assert ("reload" in advice) == reloads
