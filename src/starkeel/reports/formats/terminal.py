"""Plain text for a terminal."""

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
from starkeel.reports.formats.cleaning import clean_blocks
from starkeel.reports.formats.layout import table, wrap

_ANSI = {"good": 32, "warning": 33, "bad": 31, "quiet": 2, "strong": 1}
_UNDERLINES = {1: "═", 2: "─", 3: "┄"}


def write(document: Document, width: int, color: bool) -> str:
    blocks = (
        "\n".join(
            _paint(text, style) if color else text for text, style in _spans(block, width) if text
        )
        for block in clean_blocks(document)
    )
    return "\n\n".join(filter(None, blocks))


def _paint(text: str, style: str) -> str:
    """Each line is coloured on its own, so that a pager or `head` leaves no colour switched on."""
    if style not in _ANSI:
        return text
    return "\n".join(line and f"\x1b[{_ANSI[style]}m{line}\x1b[0m" for line in text.split("\n"))


def _spans(block: WordedBlock, width: int) -> list[tuple[str, str]]:
    """The block as runs of whole lines, each with its style."""
    match block:
        case Heading(text, level):
            lines = wrap(text, width)
            return [
                ("\n".join(lines), "strong"),
                (_UNDERLINES[level] * max(map(cell_len, lines)), "quiet"),
            ]
        case Paragraph(text, tone):
            return [("\n".join(wrap(text, width)), tone)]
        case Bullets(items, tone):
            return [
                ("• " + "\n  ".join(filter(None, wrap(item, width - 2))), tone) for item in items
            ]
        case Grid():
            header, rows = table(block, width, "─")
            labels, _, rule = header.rpartition("\n")
            return [(labels, "strong"), (rule, "quiet"), ("\n".join(rows), "plain")]
        case Drawing(text) | Code(text):
            return [(text, "plain")]
        case Picture(_, caption):
            return _spans(Paragraph(caption, "quiet"), width)
