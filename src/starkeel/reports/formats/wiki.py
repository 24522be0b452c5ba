"""MediaWiki markup."""

import re
from collections.abc import Sequence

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
from starkeel.reports.formats.layout import numeric_columns

# Tags, entities, templates, signatures and language conversion. The rest means nothing inside
# <pre>.
_ANYWHERE = r"<(?! )|&(?=#?\w+;)|\{(?=\{)|\}(?=\})|~(?=~)|-(?=\{)"
_INLINE = rf"{_ANYWHERE}|\||\[(?=\[|//|[a-zA-Z]+:[^ ])|\](?=\])|'(?=')|_(?=_)|!(?=!)"
_IN_PRE = re.compile(_ANYWHERE)
_IN_LINE = re.compile(_INLINE)
_IN_PARAGRAPH = re.compile(rf"^[*#:;=! ]|^-(?=---)|{_INLINE}")


def write(document: Document) -> str:
    return "\n\n".join(filter(None, map(_block, clean_blocks(document))))


def _entity(match: re.Match[str]) -> str:
    return {"<": "&lt;", "&": "&amp;"}.get(match[0]) or f"&#{ord(match[0])};"


def _line(text: str, markup: re.Pattern[str] = _IN_LINE) -> str:
    return markup.sub(_entity, text).replace("\n", "<br>")


def _row(mark: str, cells: Sequence[str], styles: list[str]) -> str:
    """The space after each mark keeps a cell such as -1 or +2 from opening a row or a caption."""
    lines = (
        f"{mark} {style}{_line(cell)}".rstrip() for style, cell in zip(styles, cells, strict=True)
    )
    return "\n".join(["|-", *lines])


def _block(block: WordedBlock) -> str:
    match block:
        case Heading(text, level):
            return f"{'=' * level} {_line(text)} {'=' * level}"
        case Paragraph(text) | Picture(_, text):
            return _line(text, _IN_PARAGRAPH)
        case Bullets(items):
            return "\n".join(f"* {_line(item)}" for item in items)
        case Grid(headers, rows):
            styles = [
                'style="text-align:right" | ' if right else "" for right in numeric_columns(block)
            ]
            top = [_row("!", headers, styles)] if headers else []
            return "\n".join(
                ['{| class="wikitable"', *top, *(_row("|", row, styles) for row in rows), "|}"]
            )
        case Drawing(text) | Code(text):
            return f"<pre>\n{_IN_PRE.sub(_entity, text)}\n</pre>"
