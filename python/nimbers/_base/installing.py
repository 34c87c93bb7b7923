"""The command that installs packages into the Python that is running."""

import importlib.util
import shlex
import shutil
import subprocess
import sys


def install_command(*packages: str) -> str:
    """For a terminal. It names this Python, since the `pip` on the path may be another's."""
    python, names = _for_shell(sys.executable), " ".join(packages)
    if importlib.util.find_spec("pip"):
        return f"{python} -m pip install {names}"
    # The environments that uv makes have no pip.
    if shutil.which("uv"):
        return f"uv pip install --python {python} {names}"
    return f"{python} -m ensurepip && {python} -m pip install {names}"


def install_advice(package: str) -> str:
    """For wherever the user is: a terminal, a notebook, or a notebook in the browser."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if sys.platform == "emscripten" or (
        hasattr(shell, "kernel") and importlib.util.find_spec("pip")
    ):
        return (
            f"To install it, run this in a cell, and then reload the page: %pip install {package}"
        )
    return f"To install it, run this in a terminal: {install_command(package)}"


def _for_shell(path: str) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
