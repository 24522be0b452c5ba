"""What happens to a document before any format sees it."""

import re
from collections.abc import Iterator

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
    in_plain_words,
    word_remedies,
)

# Controls but for tab and newline, Unicode's own line breaks, bidi overrides and lone surrogates.
_HARMFUL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_PICTURES = 0x2400
_CODE_LINE = 64


def printable(text: str) -> str:
    """The text with a visible sign, such as ␛, for each character that could steer a terminal or a
    page.
    """
    return _HARMFUL.sub(_sign, text.replace("\r\n", "\n"))


def _sign(match: re.Match[str]) -> str:
    return chr(_CONTROL_PICTURES + ord(match[0])) if match[0] < " " else "\N{REPLACEMENT CHARACTER}"


def _tidy(text: str) -> str:
    if not text.isprintable():
        text = "\n".join(line.rstrip() for line in printable(text).expandtabs(4).split("\n"))
    return text.rstrip().lstrip("\n")


def clean_blocks(document: Document) -> Iterator[WordedBlock]:
    """The blocks that have something to show: printable, with even rows, and codes broken into
    lines.
    """
    for block in map(_clean, word_remedies(document, in_plain_words)):
        if _has_content(block):
            yield block


def _has_content(block: WordedBlock) -> bool:
    if isinstance(block, Grid | Picture):
        return any(block)
    return bool(block.items if isinstance(block, Bullets) else block.text)


def _clean(block: WordedBlock) -> WordedBlock:
    match block:
        case Heading(text, level):
            return Heading(_tidy(text).replace("\n", " ").lstrip(), min(max(level, 1), 3))
        case Paragraph(text) | Drawing(text):
            return block._replace(text=_tidy(text))
        case Bullets(items, tone):
            return Bullets([item for item in map(_tidy, items) if item], tone)
        case Grid(headers, rows):
            columns = max(map(len, [headers, *rows]))
            top, *body = (
                [*map(_tidy, row), *[""] * (columns - len(row))] for row in [headers, *rows]
            )
            return block._replace(headers=top if any(top) else [], rows=body if columns else [])
        case Code(text):
            return Code("\n".join(re.findall(f".{{1,{_CODE_LINE}}}", _tidy(text))))
        case Picture(svg, caption):
            return Picture(svg, _tidy(caption))
