"""One model for everything that Starkeel prints. A document is a sequence of blocks.

Every string here is plain text, and much of it was typed by players: the formats escape it.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Tone = Literal["plain", "good", "warning", "bad", "quiet"]


class Heading(NamedTuple):
    """Level 1 titles a document; 2 and 3 divide it."""

    text: str
    level: int = 2


class Paragraph(NamedTuple):
    """Running text. Its line breaks are kept."""

    text: str
    tone: Tone = "plain"


class Bullets(NamedTuple):
    items: Sequence[str]
    tone: Tone = "plain"


class Grid(NamedTuple):
    """A table. With no `headers` it is a list of labels and their values. Columns of numbers align right."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


class Drawing(NamedTuple):
    """Fixed-width text whose spacing matters: a record sheet, a map, a file to fill in."""

    text: str


class Code(NamedTuple):
    """One long word of letters, digits and `-_.:` to be copied back into Starkeel. It may be broken over lines."""

    text: str


class Picture(NamedTuple):
    """A plot as SVG of our own making. Formats without pictures show the caption only."""

    svg: str
    caption: str


Block = Heading | Paragraph | Bullets | Grid | Drawing | Code | Picture
Document = Sequence[Block]


def condition_section(facts: Mapping[str, str]) -> Document:
    """The end of the record sheet of a ship that is in a battle."""
    return [Heading("Condition", 3), Grid([], list(facts.items()))]
