"""An explanation as HTML. It takes its colours from the page, and needs no style sheet."""

from nimbers._analysis.explain import Explanation, contents
from nimbers._model.account import Table
from nimbers.display._canvas import escape


def html(explanation: Explanation) -> str:
    title, blocks = contents(explanation)
    body = "".join(
        _table(block)
        if isinstance(block, Table)
        else f"<p>{'<br>'.join(map(escape, block.splitlines()))}</p>"
        for block in blocks
    )
    # The classes keep MathJax away from any dollar signs in a user's text.
    heading = f"<p><b><code>{escape(title)}</code></b></p>"
    return f'<div class="tex2jax_ignore mathjax_ignore">{heading}{body}</div>'


def _table(table: Table) -> str:
    def layout(column: int) -> str:
        starts_binary = table.has_total and column == 2
        align = "right" if column in table.numeric else "left"
        return f"text-align:{align}" + (";border-left:1px solid" if starts_binary else "")

    def cells(tag: str, row: list[str], style: str = "") -> str:
        return "".join(
            f'<{tag} style="{layout(column)}{style}">{escape(cell)}</{tag}>'
            for column, cell in enumerate(row)
        )

    rows = []
    for index, row in enumerate(table.rows):
        if index in table.marked:
            rows.append(
                cells(
                    "td",
                    [*row[:-1], f"◀ {row[-1]}"],
                    ";font-weight:bold;background-color:rgba(255,170,40,0.25)",
                )
            )
        elif table.has_total and index == len(table.rows) - 1:
            rows.append(cells("td", row, ";font-weight:bold;border-top:2px solid"))
        else:
            rows.append(cells("td", row))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        '<table style="margin-left:0;font-size:100%">'
        f"<thead><tr>{cells('th', table.header)}</tr></thead><tbody>{body}</tbody></table>"
    )
