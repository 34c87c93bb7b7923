"""Writes SVG. A picture brings its own background, so it is readable in any theme."""

import contextlib
import html
import re
import textwrap
import urllib.parse
from collections.abc import Iterator

MARGIN = 16
LINE = 20

_COLOURS = {
    "paper": ("#fff", "#1b1e24"),
    "ink": ("#1c2330", "#e9ecf1"),
    "soft": ("#596273", "#a9b1bf"),
    "rule": ("#9aa4b4", "#737e91"),
    "blue": ("#2b569a", "#9cc1ff"),
    "green": ("#1d7a3e", "#6fd394"),
    "wash": ("#edf1f8", "#272d38"),
    "amber": ("#a34a00", "#ffb866"),
    "sand": ("#fdeecb", "#4a3a1a"),
}
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", text))


def text_width(text: str, size: float) -> float:
    """Enough for a monospaced font, in which East Asian characters are wide."""
    return sum(1.0 if character >= "\u2e80" else 0.61 for character in text) * size


def as_image(svg: str) -> str:
    """HTML for a picture. Jupyter shows this even in a notebook that it does not trust.

    A wide picture scrolls. Notebooks shrink an image to the width of its parent, so the image has a
    parent of its own width. Spans may stand inside a paragraph.
    """
    source = urllib.parse.quote(svg.replace('"', "'"), safe=" '=/:;,.()-{}@")
    escaped_title = svg.partition("<title>")[2].partition("</title>")[0]
    width = svg.partition(' width="')[2].partition('"')[0]
    return (
        '<span style="display:block;overflow-x:auto">'
        f'<span style="display:block;width:{width}px">'
        f'<img alt="{escaped_title}" src="data:image/svg+xml,{source}"/></span></span>'
    )


def stand_alone(svg: str) -> str:
    """The picture with its light colours as attributes, since slide tools ignore style sheets."""

    def painted(classes: re.Match[str]) -> str:
        named = re.findall(r"nb-(fill|stroke)-(\w+)", classes[0])
        return classes[0] + "".join(f' {use}="{_COLOURS[name][0]}"' for use, name in named)

    # Text is escaped, so neither this pattern nor the next can match in it.
    return re.sub(' class="[^"]*"', painted, without_style(svg))


def without_style(svg: str) -> str:
    """The picture for a page that gives the colours itself."""
    return re.sub("<style>.*?</style>", "", svg)


class Canvas:
    """It grows to hold what is drawn. Colours are named, and change with the theme."""

    def __init__(self) -> None:
        self.right = self.bottom = 0.0
        self._elements: list[str] = []
        self._classes: set[str] = set()

    def _add(
        self, tag: str, fill: str, stroke: str, content: str = "", **attributes: object
    ) -> None:
        classes = [f"nb-{use}-{name}" for use, name in (("fill", fill), ("stroke", stroke)) if name]
        self._classes.update(classes)
        written = "".join(
            f' {name.replace("_", "-")}="{f"{value:.5g}" if isinstance(value, float) else value}"'
            for name, value in attributes.items()
            if value is not None
        )
        end = f">{content}</{tag}>" if content else "/>"
        self._elements.append(f'<{tag} class="{" ".join(classes)}"{written}{end}')

    def cover(self, right: float, bottom: float) -> None:
        self.right, self.bottom = max(self.right, right), max(self.bottom, bottom)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        stroke: str = "",
        *,
        radius: float = 4,
        dashed: bool = False,
    ) -> None:
        dashes = "4 3" if dashed else None
        self._add(
            "rect",
            fill,
            stroke,
            x=x,
            y=y,
            width=width,
            height=height,
            rx=radius,
            stroke_dasharray=dashes,
        )
        self.cover(x + width, y + height)

    def path(
        self, steps: str, stroke: str, *, width: float | None = None, dashed: bool = False
    ) -> None:
        dashes = "4 3" if dashed else None
        self._add("path", "", stroke, d=steps, stroke_width=width, stroke_dasharray=dashes)

    @contextlib.contextmanager
    def group(self, attributes: str) -> Iterator[None]:
        self._elements.append(f"<g {attributes}>")
        yield
        self._elements.append("</g>")

    def text(
        self,
        x: float,
        y: float,
        text: str,
        fill: str = "ink",
        *,
        size: float = 14,
        anchor: str = "middle",
        bold: bool = False,
        prose: bool = False,
    ) -> None:
        """`y` is the middle of the line."""
        self._add(
            "text",
            fill,
            "",
            escape(text),
            x=x,
            y=y + 0.35 * size,
            font_size=None if size == 14 else size,
            text_anchor=None if anchor == "middle" else anchor,
            font_weight="bold" if bold else None,
            font_family="system-ui,sans-serif" if prose else None,
        )
        width = text_width(text, size) * (0.92 if prose and not bold else 1.0)
        self.cover(x + width * {"start": 1.0, "middle": 0.5, "end": 0.0}[anchor], y + size / 2)

    def legend_label(self, x: float, y: float, text: str) -> None:
        self.text(x, y, text, "soft", size=13, anchor="start", prose=True)

    def paragraph(
        self, text: str, fill: str = "ink", *, bold: bool = False, gap: float = 8
    ) -> None:
        """Prose below all that is drawn."""
        y = self.bottom + (gap if self._elements else 0) + LINE / 2
        for line in textwrap.wrap(text, max(64, int(self.right / 8.6))):
            self.text(0, y, line, fill, anchor="start", bold=bold, prose=True)
            y += LINE

    def svg(self, description: str) -> str:
        def rules(theme: int) -> str:
            named = (name.split("-") for name in sorted(self._classes | {"nb-fill-paper"}))
            return "".join(
                f".nb-{kind}-{colour}{{{kind}:{_COLOURS[colour][theme]}}}"
                for _, kind, colour in named
            )

        width, height = round(self.right) + 2 * MARGIN, round(self.bottom) + 2 * MARGIN
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}"><title>{escape(description)}</title>'
            f"<style>{rules(0)}@media(prefers-color-scheme:dark){{{rules(1)}}}</style>"
            f'<rect class="nb-fill-paper" width="{width}" height="{height}" rx="8"/>'
            f'<g transform="translate({MARGIN} {MARGIN})" fill="none" stroke-width="1.5" '
            'font-size="14" font-family="Menlo,Consolas,DejaVu Sans Mono,monospace" '
            f'text-anchor="middle">{"".join(self._elements)}</g></svg>'
        )
