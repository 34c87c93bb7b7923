"""Assemble a Pyodide that has nimbers, and all that a notebook needs to start, as its own files."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)

CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
START = Path(__file__).with_name("start_pyodide.js")
# What Pyodide's list of packages lacks, and what each needs.
ADDED = {
    "nimbers": ["numpy", "tqdm", "anywidget"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "comm": [],
    "psygnal": [],
}
KERNEL = ["micropip", "ipython", "jedi", "comm"]
# PyPI has no build for the browser of the version that Pyodide lists.
NUMPY_VERSION = "2.6.0rc1"
# How the kernel starts Pyodide. IPython runs the file that PYTHONSTARTUP names.
OPTIONS = {
    "packages": ["nimbers", "kernel-plots"],
    "env": {"PYTHONSTARTUP": f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/kernel_start.py"},
}


def assemble(wheel: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    lock = _fetch_core(folder)
    shutil.copy(START, folder)
    # This tells Node that the scripts are modules.
    (folder / "package.json").write_text('{"type": "module"}', encoding="utf-8")
    packages = lock["packages"]
    packages["numpy"]["version"] = NUMPY_VERSION
    for name, needs in ADDED.items():
        # A widget's Python must match its JavaScript, which the site takes from this environment.
        release = wheel.name.split("-")[1] if name == "nimbers" else version(name)
        own = {"name": name, "version": release, "imports": [name], "depends": needs}
        packages[name] = packages["tqdm"] | own

    fetched = _with_needs(["nimbers", *KERNEL], packages) - {"nimbers"}
    pins = [f"{name}=={packages[name]['version']}" for name in sorted(fetched)]
    _fetch_wheels(pins, lock["info"], folder)
    shutil.copy(wheel, folder)
    _pack_kernel_plots(folder / "kernel_plots-1.zip")
    own = {"name": "kernel-plots", "version": "1", "imports": [], "depends": []}
    packages["kernel-plots"] = packages["tqdm"] | own

    # All else, such as Matplotlib, comes from Pyodide's own host when a cell needs it.
    for package in packages.values():
        package["file_name"] = f"{PYODIDE_CDN_URL}/{package['file_name']}"
    for file in [*folder.glob("*.whl"), folder / "kernel_plots-1.zip"]:
        digest = hashlib.sha256(file.read_bytes()).hexdigest()
        packages[_plain(file.name.split("-")[0])].update(file_name=file.name, sha256=digest)
    (folder / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")


def _pack_kernel_plots(path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        archive.write(Path(__file__).with_name("kernel_plots.py"), "kernel_plots.py")
        # This runs among the student's own names, and so binds none.
        archive.writestr("kernel_start.py", '__import__("kernel_plots")\n')


def _fetch_core(folder: Path) -> dict:
    """Gives Pyodide's list of packages."""
    with tempfile.TemporaryDirectory() as scratch:
        command = ["npm", "pack", "--loglevel=error", f"pyodide@{PYODIDE_VERSION}"]
        subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for name in CORE:
                content = archive.extractfile(f"package/{name}").read()
                (folder / name.replace(".mjs", ".js")).write_bytes(content)
            return json.load(archive.extractfile("package/pyodide-lock.json"))


def _fetch_wheels(pins: list[str], platform: dict, folder: Path) -> None:
    options = [
        *("--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"),
        f"--python-version={platform['python']}",
        f"--platform=pyemscripten_{platform['abi_version']}_wasm32",
        f"--dest={folder}",
    ]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, *pins], check=True)


def _with_needs(names: list[str], packages: dict) -> set[str]:
    found, pending = set(), list(names)
    while pending:
        name = _plain(pending.pop())
        if name not in found:
            found.add(name)
            pending += packages[name]["depends"]
    return found


def _plain(name: str) -> str:
    return name.lower().replace("_", "-")
