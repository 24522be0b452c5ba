"""The templates, and the functions that they may call."""

import re
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from starkeel.core import limits
from starkeel.core.text.document import Document, Paragraph, Picture
from starkeel.core.text.words import as_words, format_value
from starkeel.reports.formats import FORMATS, Format, fragment, posts, printable
from starkeel.reports.rulebook import describe_value
from starkeel.reports.ships import sheets
from starkeel.web.forms.controls import caption

# Messages name the command line's options. Here they have controls. A test holds each pattern to
# its message.
REWORDED = {
    r"Use --allow-illegal": "Tick “Allow illegal”",
    r"Choose with --house-rules": "Give them all the same house rules, or leave one out",
    r"(with|drop) --mix": r"\1 the public value",
    r"or --fight it": "or fight it by standing orders",
    r"[Pp]lay (it|the year) with --pause": "press “Pause at battles”",
    r"with --sheet": "as CSV",
    r"stop it with starkeel battle end": "press “End” at its table",
    r": say who sent them, with --(side|empire)": r": add a line that names the \1",
    r" with fewer --workers": "",
    r"more --seconds": "more seconds",
    r"--empire FILE": "an empire",
    r"with --from": "as the start",
    r" and --output keeps": " and the workspace keeps",
    r"To save these as house rules, add --output FILE\.": "They can be kept in the workspace as house rules.",
    r"^--fleet is for a search --against other ships": "a fleet needs enemies to beat",
    r"To repeat this run: --seed (\d+) --steps \d+": r"Its seed was \1.",
    r"--(seed|trial) (?=\d)": r"\1 ",
}
FORMAT_NAMES = {name: caption(name) for name in FORMATS} | {
    "bbcode": "BBCode",
    "rpol": "RPoL",
    "html": "HTML",
}


def link(path: str, **query: Any) -> str:
    given = {key: value for key, value in query.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def reworded(message: object) -> str:
    text = printable(str(message))
    for pattern, words in REWORDED.items():
        text = re.sub(pattern, words, text)
    # A form labels its boxes in words. A message about a file starts with the file, and keeps its
    # keys.
    return re.sub(
        r"^[a-z]+(_[a-z0-9]+)+(?= must | is (missing|needed))", lambda key: as_words(key[0]), text
    )


def _for_the_web(document: Document) -> Document:
    return [
        each._replace(text=reworded(each.text)) if isinstance(each, Paragraph) else each
        for each in document
    ]


def html(document: Document) -> Markup:
    return Markup(fragment(_for_the_web(document)))


def to_post(document: Document, format: Format) -> list[str]:
    blocks = [block for block in document if format == "html" or not isinstance(block, Picture)]
    return posts(_for_the_web(blocks), format)


templates = Environment(
    loader=PackageLoader("starkeel.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(
    html=html, reworded=reworded, figure=format_value, caption=caption, plain=describe_value
)
templates.globals.update(
    link=link, limits=limits, sheets=sheets, posts=to_post, formats=FORMAT_NAMES
)
