"""Finding orders in a message: codes from a player's page, or filled-in templates."""

import re
from collections.abc import Sequence

from starkeel.core.errors import Unusable
from starkeel.files.posts.messages import lines_of
from starkeel.files.posts.reading import MessageContents, check_size, files_and_codes
from starkeel.files.toml.source import parse

Message = tuple[str, str]  # what to call it in an error, and its text
PREFIX = "SKO1"  # of an order code
_HEADING_LINE = re.compile(r"\s*(side|empire|key)\s*=", re.IGNORECASE)
_FORM = re.compile("<(form|script)")


def read_messages(messages: Sequence[Message]) -> MessageContents:
    """The files and codes in some messages, and a notice of the lines that are neither."""
    sources = []
    notices = []
    for label, text in messages:
        contents = _read_message(label, text)
        sources += contents.sources
        notices += contents.notices
    return MessageContents(sources, notices)


def _read_message(label: str, text: str) -> MessageContents:
    check_size(text, label)

    # It may be one file and nothing else.
    try:
        return MessageContents([parse(text, label)], [])
    except Unusable as error:
        syntax_error = error

    # Or it may be several posts, with talk around the orders.
    if _is_order_page(text):
        raise Unusable(
            f"{label} is a page, which does not keep what is filled in: "
            "ask for the code at its foot"
        )
    contents = files_and_codes(lines_of(text), label, None, _HEADING_LINE, PREFIX)
    if contents.sources:
        return contents
    if "=" in text:
        raise syntax_error
    raise Unusable(
        f"{label} holds no orders: a code begins with {PREFIX}: and ends with a full stop"
    )


def _is_order_page(text: str) -> bool:
    """Is it a player's page, and not a template that was written as HTML?"""
    is_html = text.lstrip().lower().startswith("<!doctype html")
    return is_html and (bool(_FORM.search(text)) or "<pre>" not in text)
