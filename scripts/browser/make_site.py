"""Add JupyterLite and the lessons to the manual: `make_site.py WHEEL MANUAL FOLDER`.

WHEEL is the wheel for Pyodide, and MANUAL is the folder of pages that Sphinx has made.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import runtime

LESSONS = Path(__file__).parents[2] / "python" / "nimbers" / "_lessons"
# The rest of the lessons' index is not for a browser.
INSTALLED_ONLY = "\n## On your own computer"
NOTICE = Path(__file__).with_name("notice.html")
AUTOSAVE = Path(__file__).with_name("autosave.js")
RUNTIME = "static/pyodide"
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
# The site links to `notebooks`, which fits a phone. Its menus lead to the others.
APPS = ["notebooks", "lab", "tree", "edit", "consoles"]
CONFIG = {
    "appName": "nimbers",
    # autosave.js and the site's test reach the notebooks through this.
    "exposeAppInBrowser": True,
    "litePluginSettings": {
        "@jupyterlite/pyodide-kernel-extension:kernel": {
            "pyodideUrl": f"./{RUNTIME}/{runtime.START.name}",
            "loadPyodideOptions": runtime.OPTIONS,
        }
    },
}
SETTINGS = {
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},
    "@jupyterlab/docmanager-extension:plugin": {
        "autosave": False,
        "defaultViewers": {"markdown": "Markdown Preview"},
    },
}


def write(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, indent=1), encoding="utf-8")


def copy_lessons(folder: Path) -> None:
    folder.mkdir()
    index = (LESSONS / "README.md").read_text(encoding="utf-8")
    (folder / "README.md").write_text(index.partition(INSTALLED_ONLY)[0], encoding="utf-8")
    for path in LESSONS.glob("*.ipynb"):
        lesson = json.loads(path.read_text(encoding="utf-8"))
        lesson["metadata"]["kernelspec"] = KERNEL
        write(folder / path.name, lesson)


def add_to_page(path: Path, html: str) -> None:
    page = re.sub("<body[^>]*>", lambda tag: tag[0] + html, path.read_text(encoding="utf-8"))
    path.write_text(page, encoding="utf-8")


def build(wheel: Path, scratch: Path) -> Path:
    copy_lessons(scratch / "files")
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": CONFIG}
    write(scratch / "jupyter-lite.json", config)
    write(scratch / "overrides.json", SETTINGS)
    options = ["--no-sourcemaps", "--no-unused-shared-packages", "--output-dir=site"]
    options += [f"--apps={app}" for app in APPS]
    command = [sys.executable, "-m", "jupyterlite_core", "build", *options]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}site: JupyterLite could not build the site")
    site = scratch / "site"
    runtime.assemble(wheel, site / RUNTIME)
    for app in ("notebooks", "lab"):
        add_to_page(site / app / "index.html", NOTICE.read_text(encoding="utf-8"))
    autosave = f"<script>{{\n{AUTOSAVE.read_text(encoding='utf-8')}}}</script>"
    for app in APPS:
        add_to_page(site / app / "index.html", autosave)
    # Without this, GitHub Pages leaves out some files.
    (site / ".nojekyll").touch()
    return site


wheel, manual, folder = map(Path, sys.argv[1:])
with tempfile.TemporaryDirectory() as scratch:
    site = build(wheel, Path(scratch))
    # An earlier site may have gained files of its owner's, so only its answers are deleted: they
    # may since have been withheld.
    answers = folder / "lessons" / "answers"
    for page in [*answers.glob("[0-9][0-9]-*.html"), answers / "index.html"]:
        page.unlink(missing_ok=True)
    # JupyterLite stays at the root, since a browser files its saved work under that address.
    shutil.copytree(site, folder, dirs_exist_ok=True)
    shutil.copytree(manual, folder, dirs_exist_ok=True)
print(f"The site is in {folder}. To try it, run this and open http://127.0.0.1:8000")
print(f"    python3 -m http.server --bind 127.0.0.1 --directory '{folder}'")
