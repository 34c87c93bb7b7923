"""Copy the lessons to a student's folder, and open them in JupyterLab."""

import importlib
import importlib.util
from collections.abc import Iterator
from pathlib import Path

from nimbers._base.installing import install_advice
from nimbers._base.text import counted

DEFAULT_FOLDER = "nimbers-lessons"
_SOURCE = Path(__file__).parent.parent / "_lessons"
_NEEDED = ("jupyterlab", "anywidget", "matplotlib")

# Raise this for a release in which lessons are renamed, or their exercises change.
_EDITION = 3
# This file, in a student's folder, holds the number. It outlasts any change to the lessons there.
_STAMP = ".nimbers-edition"
# The first edition had no stamp, so it is known by the names of its lessons.
_FIRST_EDITION = {
    "01-take-away-games.ipynb",
    "02-nim.ipynb",
    "03-graphs-mex-and-draws.ipynb",
    "04-udin-and-ucok.ipynb",
    "05-the-word-game.ipynb",
    "06-your-own-game.ipynb",
    "07-coins.ipynb",
    "08-hackenbush.ipynb",
    "09-misere-play.ipynb",
    "10-an-experiment.ipynb",
    "11-games-on-graphs.ipynb",
}


def folder_for_this_edition(folder: Path) -> Path:
    """The folder itself, or a subfolder if the lessons would be mixed with others there."""
    while _is_taken(folder):
        folder /= f"edition-{_EDITION}"
    return folder


def copy_lessons(folder: Path) -> Iterator[str]:
    """Adds the files that the folder lacks, and says what it did."""
    files = _lesson_files()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file; name a folder for the lessons")
    # The stamp goes first, so that a copy that is cut short is finished in the same place.
    _write_if_new(folder / _STAMP, f"{_EDITION}\n".encode())
    copied = sum(
        _write_if_new(folder / file.relative_to(_SOURCE), file.read_bytes()) for file in files
    )
    kept = len(files) - copied
    report = f"Copied {counted(copied, 'file')} to {folder.resolve()}"
    yield f"{report}, and left {kept} that it already had." if kept else report


def open_lessons(folder: Path) -> Iterator[str]:
    """Runs JupyterLab until it is shut down."""
    missing = [name for name in _NEEDED if not importlib.util.find_spec(name)]
    if "jupyterlab" in missing:
        raise ValueError(
            "JupyterLab is not installed. Install it, and ask for the lessons again.\n"
            f"{install_advice(*missing)}"
        )
    if missing:
        yield f"Some cells need {' and '.join(missing)}. {install_advice(*missing)}"
    # Run in this process, JupyterLab gets Ctrl-C as it expects, and its kernels use this Python.
    importlib.import_module("jupyterlab.labapp").main([str(folder.resolve())])


def _lesson_files() -> list[Path]:
    patterns = "[0-9][0-9]-*.ipynb", "README.md", "answers/*.md"
    return [file for pattern in patterns for file in sorted(_SOURCE.glob(pattern))]


def _is_taken(folder: Path) -> bool:
    """Whether the folder holds another edition, or other files with the names of this one."""
    if not folder.is_dir():
        return False
    if (folder / _STAMP).is_file():
        return (folder / _STAMP).read_bytes().strip() != str(_EDITION).encode()
    names = {path.name for path in folder.iterdir()}
    ours = {file.relative_to(_SOURCE).parts[0] for file in _lesson_files()}
    if names & (_FIRST_EDITION - ours) or any(folder.glob(f"edition-*/{_STAMP}")):
        return True
    # A copy made by hand may have lost its hidden stamp, but its newer lessons give it away.
    is_this_edition = any(name.endswith(".ipynb") for name in names & (ours - _FIRST_EDITION))
    return bool(names & ours) and not is_this_edition


def _write_if_new(target: Path, content: bytes) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        # The next run would take half a lesson for the student's work.
        target.unlink()
        raise
    return True
