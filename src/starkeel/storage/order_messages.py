"""Orders as they arrive: a code from a player's page, or a filled-in template.

A slip names its side and round, and bears a key that only that side's page or template for that
round holds.
"""

import hmac
import re
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.core.errors import Refused, Unusable, under_key
from starkeel.core.fields import Field, Text, Whole, read_table
from starkeel.files.messages import lines_of
from starkeel.files.posts import MessageContents, check_size, files_and_codes
from starkeel.files.source import Source, parse
from starkeel.referee.history import GameHistory
from starkeel.storage.secret import Secret

PREFIX = "SKO1"
SLIP = (
    Text("side", default=None),
    Whole("round", default=None),
    Text("key", default=None),
    Field("ships", default={}),
)
_HEADING_LINE = re.compile(r"\s*(side|empire|key)\s*=", re.IGNORECASE)
_FORM = re.compile("<(form|script)")


class OrderAddress(NamedTuple):
    """Whose orders a slip holds, and for when."""

    side: int
    round: int

    def key(self, secret: Secret) -> str:
        return secret.digest("orders", self.side, self.round)[:8].hex()


def find_orders(text: str, label: str) -> list[Source]:
    """The codes and files of orders in a message, which may be several posts."""
    return _found_in(text, label).sources


def passed_over(sent: Sequence[tuple[str, str]]) -> list[str]:
    """Words on the lines of some (label, text) that are not read as orders."""
    return [notice for label, text in sent for notice in _found_in(text, label).notices]


def _found_in(text: str, label: str) -> MessageContents:
    check_size(text, label)
    try:
        return MessageContents([parse(text, label)], [])
    except Unusable as error:
        fault = error
    if text.lstrip().lower().startswith("<!doctype html") and (
        _FORM.search(text) or "<pre>" not in text
    ):
        raise Unusable(
            f"{label} is a page, which does not keep what is filled in: ask for the code at its foot"
        )
    found = files_and_codes(lines_of(text), label, None, _HEADING_LINE, PREFIX)
    if found.sources:
        return found
    if "=" in text:
        raise fault
    raise Unusable(
        f"{label} holds no orders: a code begins with {PREFIX}: and ends with a full stop"
    )


def read_slip(source: Source, history: GameHistory, sender: int | None) -> tuple[int, object]:
    """Whose a slip for the round that is due is, and its orders as they were typed."""
    slip = read_table(SLIP, source.data)
    due = history.round + 1
    with under_key("side"):
        side = sender if slip["side"] is None else history.setup.side(slip["side"])
    if side is None:
        raise Unusable("these orders name no side: say who sent them, with --side")
    claimed = OrderAddress(side, due if slip["round"] is None else slip["round"])
    check_address(history.log.secret, history.setup.sides, claimed, slip["key"], due, sender)
    return side, slip["ships"]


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
