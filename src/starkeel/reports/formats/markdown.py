"""CommonMark with GitHub's tables, written so that old Reddit reads it the same way."""

import re
import textwrap
from collections.abc import Iterable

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

# Each pattern matches one character, and only where it could act as markup here or on Discord.
INLINE = re.compile(
    r"""(?=[\\`|*_~<&(:#])
    (?: [`|]
      | \\(?![a-zA-Z0-9])                # not in a Windows path
      | (?<![ ])\* | \*(?![ ])           # not in 3 * 4
      | (?<![^\W_])_ | _(?![a-zA-Z0-9])  # not in snake_case
      | (?<=\S)~ | ~(?=~)
      | <(?![ ]) | &(?=\#?\w+;)
      | (?<=\])[(:]                      # a link, or its definition
      | (?<![^ ])\#(?=\#*$)              # the end of a heading
    )""",
    re.VERBOSE,
)
_OPENER = re.compile(r"\d+(?=[.)](?:\s|$))|(?=>|#+\s|[-+](?:\s|$)|-#|[-=][-=:\s]*$|\[[ xX]\]|\[!)")
_OLD_REDDIT = r"""
    \^                         # superscript
  | (?<=>)!                    # a spoiler
  | (?<=\b[ru])/               # a link to a subreddit, or a call to a user
  | (?<=\][ ])\( | (?<=[ ][ ])\( | ^\(  # a link's address may follow any amount of space
  | ^\# | \#$                  # a heading's marks need no space
"""
_ESCAPED = re.compile(f"{INLINE.pattern}|{_OLD_REDDIT}", re.VERBOSE)
# Old Reddit does not always heed a backslash before these.
_ENTITIES = {"<": "&lt;", "&": "&amp;", "|": "&#124;", "_": "&#95;", "#": "&#35;"}
_SPACER = "&#8203;"  # an invisible paragraph


def no_opener(line: str) -> str:
    """The line, kept from opening a list, quotation, heading or rule."""
    opener = _OPENER.match(line)
    return f"{opener[0]}\\{line[opener.end() :]}" if opener else line


def write(document: Document) -> str:
    parts = []
    previous = None
    for block in clean_blocks(document):
        if isinstance(block, Drawing) and isinstance(previous, Bullets | Drawing):
            parts.append(_SPACER)  # or the indented lines would join the block above
        parts.append(_block(block))
        previous = block
    return "\n\n".join(filter(None, parts))


def _inline(line: str) -> str:
    return _ESCAPED.sub(lambda match: _ENTITIES.get(match[0], "\\" + match[0]), line.strip())


def _lines(text: str, indent: str = "") -> str:
    lines = (no_opener(_inline(line)) for line in text.split("\n"))
    # Reddit has no \=
    return f"  \n{indent}".join(re.sub(r"^\\=", "&#61;", line) for line in lines)


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join("<br>".join(map(_inline, cell.split("\n"))) for cell in cells) + " |"


def _block(block: WordedBlock) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {_inline(text)}"
        case Paragraph(text) | Picture(_, text):
            return _lines(text)
        case Bullets(items):
            return "\n".join(f"- {_lines(item, '  ')}" for item in items)
        case Grid(headers, rows):
            rules = ["---:" if right else "---" for right in numeric_columns(block)]
            return "\n".join(map(_row, [headers or [""] * len(rules), rules, *rows]))
        case Drawing(text):  # old Reddit has no fences, and would run the lines together
            return textwrap.indent(text, "    ")
        case Code(text):
            fence = "`" + max(["``", *re.findall("`+", text)], key=len)
            return f"{fence}\n{text}\n{fence}"
