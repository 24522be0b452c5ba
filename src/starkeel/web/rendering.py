"""The templates, and the functions that they may call."""

from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from starkeel.core import limits
from starkeel.core.text.document import Document, Picture, word_remedies
from starkeel.core.text.words import format_value, percent
from starkeel.reports.formats import FORMATS, Format, fragment, posts
from starkeel.reports.rulebook import describe_value
from starkeel.reports.ships import sheets
from starkeel.web.hosting_news import hosting_status, public_name
from starkeel.web.wording import caption, in_controls, message_text

SPELLINGS = {"bbcode": "BBCode", "rpol": "RPoL", "html": "HTML"}
FORMAT_NAMES = {name: SPELLINGS.get(name, caption(name)) for name in FORMATS}


def link(path: str, **query: Any) -> str:
    """An address, without the parameters that are empty."""
    given = {key: value for key, value in query.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def to_html(document: Document) -> Markup:
    return Markup(fragment(word_remedies(document, in_controls)))


def to_posts(document: Document, format: Format) -> list[str]:
    """The document for a forum or a chat. Only HTML can hold its pictures."""
    if format != "html":
        document = [block for block in document if not isinstance(block, Picture)]
    return posts(document, format)


templates = Environment(
    loader=PackageLoader("starkeel.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(
    html=to_html, message=message_text, figure=format_value, caption=caption, plain=describe_value
)
templates.filters["percent"] = percent
templates.globals.update(hosting_status=hosting_status, public_name=public_name)
templates.globals.update(
    link=link, limits=limits, sheets=sheets, posts=to_posts, formats=FORMAT_NAMES
)
