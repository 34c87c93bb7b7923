"""A Sphinx extension that gathers the manual and the lessons into one folder of sources.

Sphinx reads a single folder, and the lessons are in the package. So both are copied into the
build's folder, and links that work in the repository are changed to work there.
"""

import json
import os
import re
import shutil
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1]
REPOSITORY = DOCS.parent
CHANGELOG = REPOSITORY / "CHANGELOG.md"
LESSONS = REPOSITORY / "python" / "nimbers" / "_lessons"
ANSWERS = LESSONS / "answers"
# The rest of the lessons' index is not for a browser.
INSTALLED_ONLY = "\n## On your own computer"
LESSON_ROW = re.compile(r"^\| \[\d+\. .*\]\((?P<name>[\w-]+)\.ipynb\)", re.MULTILINE)
# Code is matched too, so that what looks like a link inside it is left alone.
LINK = re.compile(
    r"^ *```.*?^ *```|`[^`\n]*`"
    r'|\[(?P<text>[^\[\]]*)\]\((?P<path>[\w./-]+)(?P<anchor>#[^\s)]*)?(?P<run> "Run")?\)',
    re.DOTALL | re.MULTILINE,
)


def setup(app):
    app.connect("config-inited", gather)
    return {"parallel_read_safe": True}


def gather(app, _config):
    folder = Path(app.doctreedir, "pages")
    shutil.rmtree(folder, ignore_errors=True)
    pages = {place(path): page(path) for path in [*DOCS.rglob("*.md"), CHANGELOG]} | course()
    shutil.copytree(DOCS, folder, ignore=shutil.ignore_patterns("_*", ".*", "*.py"))
    for name, text in pages.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    app.srcdir = folder


def course():
    """The sources of the lessons, their answers, and an index of each."""
    lessons, answers = sorted(LESSONS.glob("*.ipynb")), sorted(ANSWERS.glob("[0-9]*.md"))
    pages = {place(path): lesson(path) for path in lessons}
    contents = [path.stem for path in lessons]
    if answers:
        # A search for a lesson's topic must not quote the answer to its exercise.
        pages |= {place(path): "---\nno-search: true\n---\n" + page(path) for path in answers}
        listed = toctree(":titlesonly:", [path.stem for path in answers])
        pages[place(ANSWERS)] = f"# Answers to the exercises\n{listed}"
        contents.append("answers/index")
    pages[place(LESSONS)] = lessons_index() + toctree(":hidden:", contents)
    return pages


def lessons_index():
    def with_answers(row):
        link = answers_link(row["name"], "answers")
        return f"{row[0]} ({link})" if link else row[0]

    path = LESSONS / "README.md"
    text = path.read_text(encoding="utf-8").partition(INSTALLED_ONLY)[0]
    return relinked(LESSON_ROW.sub(with_answers, text), path)


def answers_link(name, text):
    """It is empty if the answers to that lesson are withheld."""
    return f"[{text}](answers/{name}.md)" if (ANSWERS / f"{name}.md").exists() else ""


def toctree(option, names):
    return "\n".join(["", "```{toctree}", option, "", *names, "```", ""])


def page(path):
    # Only doctest needs the blank line that ends an example.
    text = re.sub(r"(?ms)^( *```pycon\n.*?)\n*(\n *```)", r"\1\2", path.read_text("utf-8"))
    return relinked(text, path)


def lesson(path):
    notebook = json.loads(path.read_text(encoding="utf-8"))
    notebook["metadata"]["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    prose = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    title, _, rest = "".join(prose[0]["source"]).partition("\n")
    prose[0]["source"] = f'{title}\n\n[Run this lesson]({path.name} "Run")\n\n{rest}'
    exercises = f"## Exercises\n\n{answers_link(path.stem, 'Answers to these exercises')}\n"
    for cell in prose:
        text = re.sub("(?m)^## Exercises$", exercises, "".join(cell["source"]))
        cell["source"] = relinked(text, path)
    return json.dumps(notebook)


def place(path):
    """Where a file or folder of the repository is among the sources, or None if it is not."""
    if path == REPOSITORY / "README.md":
        return Path("index.md")
    if path == CHANGELOG:
        return Path("changelog.md")
    for origin, folder in ((DOCS, Path()), (LESSONS, Path("lessons"))):
        if path.is_relative_to(origin):
            inside = folder / path.relative_to(origin)
            if inside.name == "README.md":
                inside = inside.parent
            return inside if inside.suffix else inside / "index.md"
    return None


def relinked(text, source):
    def relative(path):
        return Path(os.path.relpath(path, place(source).parent)).as_posix()

    def change(link):
        if not link["path"]:
            return link[0]
        target = (source.parent / link["path"]).resolve()
        if target.is_relative_to(ANSWERS) and not any(ANSWERS.glob("*.md")):
            return link["text"]
        if not target.exists():
            return link[0]  # Sphinx will warn of it.
        if place(target) is None:
            return link["text"]  # The site does not hold the source code.
        if link["run"]:
            address = f"{relative('notebooks/index.html')}?path={target.name}"
            return f'<a class="run" href="{address}">{link["text"]}</a>'
        anchor = "" if target == REPOSITORY / "README.md" else link["anchor"] or ""
        return f"[{link['text']}]({relative(place(target))}{anchor})"

    return LINK.sub(change, text)
