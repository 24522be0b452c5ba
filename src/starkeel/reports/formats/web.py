"""HTML, as blocks for a larger page or as a page that needs nothing else."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path

from rich.cells import cell_len

from starkeel.core.text.document import (
    Bullets,
    Code,
    Document,
    Drawing,
    Grid,
    Heading,
    Paragraph,
    Picture,
    WordedBlock,
)
from starkeel.reports.formats.cleaning import clean_blocks, printable
from starkeel.reports.formats.layout import numeric_columns

STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
PHONE_COLUMNS = 40  # characters of a table that fit across a small phone
CELL_PADDING = 2
MOST_LINES = 3
SHORT = 10  # characters
DRAWING_WIDTHS = (40, 48, 56, 64, 72, 80)  # each has a class in the style sheet


def write(document: Document) -> str:
    title = next((block.text for block in document if isinstance(block, Heading)), "Starkeel")
    return page(title, fragment(document))


def page(title: str, body_html: str) -> str:
    """A whole page around `body_html`, which is trusted. The title is plain text."""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(printable(title))}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
{body_html}
</main>
</body>
</html>"""


def fragment(document: Document) -> str:
    """The blocks alone. They are styled by class, and pictures need `img-src data:` in a security
    policy.
    """
    return "\n".join(map(_block, clean_blocks(document)))


def _text(text: str) -> str:
    return escape(text, quote=False).replace("\n", "<br>")


def _class(name: str) -> str:
    return "" if name == "plain" else f' class="{name}"'


def _row(cells: Sequence[str], attributes: list[str], tag: str, first: str) -> str:
    tags = [first, *[tag] * (len(cells) - 1)]
    parts = zip(tags, attributes, map(_text, cells), strict=True)
    return (
        "<tr>" + "".join(f"<{name}{kind}>{text}</{name}>" for name, kind, text in parts) + "</tr>\n"
    )


def _table(grid: Grid) -> str:
    """On a phone, one that is too wide shows each row as a paragraph, with a label on each cell."""
    classes = _column_classes(grid)
    attributes = list(map(_class, classes))
    head = f"<thead>{_row(grid.headers, attributes, 'th', 'th')}</thead>\n" if grid.headers else ""
    kind = "grid"
    labelled = list(attributes)
    if _least_width(grid, classes) > PHONE_COLUMNS:
        kind = "grid stacked" if grid.headers else "grid pairs"
        for column, header in enumerate(grid.headers):
            labelled[column] += f' data-label="{escape(header)}"'

    first = "td" if grid.headers else "th"
    body = ""
    for index, row in enumerate(grid.rows):
        body += _row(row, labelled if any(grid.labels(index)) else attributes, "td", first)
    return f'<div class="{kind}"><table>\n{head}<tbody>\n{body}</tbody></table></div>'


def _column_classes(grid: Grid) -> list[str]:
    """Figures stay on one line, and so do short values with spaces in them, such as (3, 4)."""
    classes = []
    for column, is_numeric in enumerate(numeric_columns(grid)):
        cells = [row[column] for row in grid.rows]
        if is_numeric:
            classes.append("number")
        elif all(len(cell) <= SHORT for cell in cells) and any(" " in cell for cell in cells):
            classes.append("short")
        else:
            classes.append("plain")
    return classes


def _least_width(grid: Grid, classes: list[str]) -> int:
    """In characters, with no word or figure broken, and no text wrapped onto more than a few
    lines.
    """
    total = 0
    for column, kind in enumerate(classes):
        cells = {row[column] for row in grid.rows}
        header = grid.headers[column] if grid.headers else ""
        unbroken = [*header.split(), *(" ".join(cells).split() if kind == "plain" else cells)]
        longest_word = max(map(cell_len, unbroken), default=0)
        longest_text = max(map(len, cells), default=0)
        total += max(longest_word, longest_text // MOST_LINES) + CELL_PADDING
    return total


def _drawing(text: str) -> str:
    """Its class tells the style sheet how small a type will fit its lines on the screen."""
    longest = max(map(cell_len, text.split("\n")))
    width = next((each for each in DRAWING_WIDTHS if each >= longest), DRAWING_WIDTHS[-1])
    return f'<div class="sketch columns-{width}"><pre>{escape(text, quote=False)}</pre></div>'


def _block(block: WordedBlock) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{_text(text)}</h{level}>"
        case Paragraph(text, tone):
            return f"<p{_class(tone)}>{_text(text)}</p>"
        case Bullets(items, tone):
            return "\n".join(
                [f"<ul{_class(tone)}>", *(f"<li>{_text(item)}</li>" for item in items), "</ul>"]
            )
        case Grid():
            return _table(block)
        case Drawing(text):
            return _drawing(text)
        case Code(text):
            return f'<pre class="code">{escape(text, quote=False)}</pre>'
        case Picture(svg, caption):
            source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
            image = f'<img src="{source}" alt="{escape(caption)}">'
            return f"<figure>{image}<figcaption>{_text(caption)}</figcaption></figure>"
