"""CommonMark, with GitHub's tables."""

import re
from collections.abc import Iterable

from starkeel.core.document import Block, Bullets, Code, Document, Drawing, Grid, Heading, Paragraph, Picture
from starkeel.reports.formats.cleaning import cleaned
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
_ENTITIES = {"<": "&lt;", "&": "&amp;"}  # older Markdown knows no backslash before these


def no_opener(line: str) -> str:
    """The line, kept from opening a list, quotation, heading or rule."""
    opener = _OPENER.match(line)
    return f"{opener[0]}\\{line[opener.end() :]}" if opener else line


def write(document: Document) -> str:
    return "\n\n".join(filter(None, map(_block, cleaned(document))))


def _inline(line: str) -> str:
    return INLINE.sub(lambda match: _ENTITIES.get(match[0], "\\" + match[0]), line.strip())


def _lines(text: str, indent: str = "") -> str:
    return f"  \n{indent}".join(no_opener(_inline(line)) for line in text.split("\n"))


def _row(cells: Iterable[str]) -> str:
    return "| " + " | ".join("<br>".join(map(_inline, cell.split("\n"))) for cell in cells) + " |"


def _block(block: Block) -> str:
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
        case Drawing(text) | Code(text):
            fence = "`" + max(["``", *re.findall("`+", text)], key=len)
            return f"{fence}\n{text}\n{fence}"
