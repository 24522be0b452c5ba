"""Finding orders in a message: codes from a player's page, or filled-in templates."""

import hmac
import re
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.core.errors import Refused, Unusable
from starkeel.files.messages import lines_of
from starkeel.files.posts import MessageContents, check_size, files_and_codes
from starkeel.files.source import Source, parse
from starkeel.storage.secret import Secret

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


class OrderAddress(NamedTuple):
    """Whose orders a slip holds, and for when."""

    side: int
    round: int

    def key(self, secret: Secret) -> str:
        return secret.digest("orders", self.side, self.round)[:8].hex()


def find_orders(text: str, label: str) -> list[Source]:
    """The codes and files of orders in a message, which may be several posts."""
    return _read_message(label, text).sources


def passed_over(sent: Sequence[tuple[str, str]]) -> list[str]:
    """Words on the lines of some (label, text) that are not read as orders."""
    return [notice for label, text in sent for notice in _read_message(label, text).notices]


def check_address(
    secret: Secret,
    sides: Sequence[str],
    claimed: OrderAddress,
    key: str | None,
    round: int,
    sender: int | None,
    *,
    party: str = "side",
    period: str = "round",
) -> None:
    """`sender` is the side that the referee says the slip came from. Without one, the slip needs
    its key.
    """
    if sender is not None and sender != claimed.side:
        raise Refused(
            f"these orders came from {sides[sender]}, and say that they are from {sides[claimed.side]}"
        )
    if key is None and sender is None:
        raise Unusable(
            f"these orders have no key to show whose they are: say who sent them, with --{party}"
        )
    if key is not None and not hmac.compare_digest(
        key.lower().encode(), claimed.key(secret).encode()
    ):
        raise Refused(
            f"these orders do not bear their {party}'s key: they are from another game, or have been altered"
        )
    if claimed.round != round:
        raise Refused(
            f"these orders are for {period} {claimed.round}, and the game is waiting for {period} {round}"
        )
