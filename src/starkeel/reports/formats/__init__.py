"""Write a document for a terminal, a forum, a wiki or a browser. In each, what players typed stays
text.
"""

from typing import Literal, get_args

from starkeel.core.text.document import Document
from starkeel.reports.formats import forums, markdown, terminal, web, wiki
from starkeel.reports.formats.cleaning import printable
from starkeel.reports.formats.web import STYLE, fragment, page

__all__ = ["FORMATS", "STYLE", "Format", "fragment", "page", "posts", "printable", "render"]

Format = Literal["text", "markdown", "discord", "bbcode", "rpol", "wiki", "html"]
FORMATS: tuple[Format, ...] = get_args(Format)


def posts(
    document: Document, format: Format, *, width: int = 100, color: bool = False
) -> list[str]:
    """The document as posts that each fit the forum. A format with no limit gives one."""
    match format:
        case "text":
            return [terminal.write(document, width, color)]
        case "markdown":
            return [markdown.write(document)]
        case "wiki":
            return [wiki.write(document)]
        case "html":
            return [web.write(document)]
        case "discord" | "bbcode" | "rpol":
            return forums.FORUMS[format].posts(document)
    raise ValueError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")


def render(
    document: Document, format: Format = "text", *, width: int = 100, color: bool = False
) -> str:
    """The posts, with a line to cut at between them. `width` and `color` apply to text only."""
    parts = posts(document, format, width=width, color=color)
    for index in range(1, len(parts)):
        parts[index] = f"----- cut here: post {index + 1} of {len(parts)} -----\n\n{parts[index]}"
    return "\n\n".join(parts) + "\n"
