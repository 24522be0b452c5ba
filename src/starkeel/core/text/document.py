"""One model for everything that Starkeel prints. A document is a sequence of blocks.

Every string here is plain text, and much of it was typed by players: the formats escape it.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from starkeel.core.errors import Remedy

POST_WIDTH = 42  # the columns of fixed-width text that a phone shows in a post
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
    """A table. With no `headers` it is a list of labels and their values. Columns of numbers align
    right.
    """

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    has_footer: bool = False  # the last row is of another kind than the headers describe

    def labels(self, position: int) -> Sequence[str]:
        """What to call each cell of a row, where there is no room for columns."""
        is_footer = self.has_footer and position == len(self.rows) - 1
        return self.headers if self.headers and not is_footer else [""] * len(self.rows[position])


class Drawing(NamedTuple):
    """Fixed-width text whose spacing matters: a record sheet, a map, a file to fill in."""

    text: str


class Code(NamedTuple):
    """One long word of letters, digits and `-_.:` to be copied back into Starkeel. It may be broken
    over lines.
    """

    text: str


class Picture(NamedTuple):
    """A plot as SVG of our own making. Formats without pictures show the caption only."""

    svg: str
    caption: str


WordedBlock = Heading | Paragraph | Bullets | Grid | Drawing | Code | Picture
Block = WordedBlock | Remedy
Document = Sequence[Block]


def word_remedies(document: Document, wording: Callable[[Remedy], str]) -> list[WordedBlock]:
    """The document with each remedy put into a face's words."""
    return [
        Paragraph(wording(block), "quiet") if isinstance(block, Remedy) else block
        for block in document
    ]


def in_plain_words(remedy: Remedy) -> str:
    """A remedy for a post. Its reader has no controls, so only values such as a seed are kept."""
    values = []
    for name, value in remedy.inputs.items():
        if value is not None and not isinstance(value, bool):
            values.append(f"{name.replace('_', ' ')} {value}")
    if remedy.command or not values:
        return ""
    return f"{remedy.purpose}: {', '.join(values)}."


def condition_section(facts: Mapping[str, str]) -> Document:
    """The end of the record sheet of a ship that is in a battle."""
    return [Heading("Condition", 3), Grid([], list(facts.items()))]
