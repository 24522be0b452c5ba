"""Orders as they arrive: a code from a player's page, or a filled-in template.

A slip names its side and round, and bears a key that only that side's page or template for that round holds.
"""

import hmac
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Refused, Unusable
from starkeel.core.fields import Values
from starkeel.files import codes
from starkeel.files.source import Source, parse
from starkeel.referee.secret import Secret

PREFIX = "SKO1"
FENCE = re.compile(r"^ *(```(toml|text)?|\[code\])|(```|\[/code\])(?= *\r?$)", re.IGNORECASE | re.MULTILINE)


class Address(NamedTuple):
    """Whose orders a slip holds, and for when."""

    side: int
    round: int

    def key(self, secret: Secret) -> str:
        return secret.digest("orders", self.side, self.round)[:8].hex()


def order_code(heading: Values, **body: Any) -> str:
    """What a player's page makes."""
    return codes.encode({**heading, **body}, PREFIX)


def slips_in(text: str, label: str) -> list[Source]:
    """The codes in a message, or else the text as a file of orders, which may be in a forum's code block."""
    limits.at_most(limits.FILE_BYTES, len(text), f"characters in {label}")
    if codes.holds_code(text, PREFIX) and not re.search(r"^[ \t]*\[\s*ships", text, re.IGNORECASE | re.MULTILINE):
        return [Source(label, "", data) for data in codes.decode_all(text, PREFIX)]
    if not text.strip():
        raise Unusable(f"{label} is empty")
    return [parse(FENCE.sub("", text), label)]


def check_address(
    secret: Secret,
    sides: Sequence[str],
    claimed: Address,
    key: str | None,
    round: int,
    sender: int | None,
    *,
    party: str = "side",
    period: str = "round",
) -> None:
    """`sender` is the side that the referee says the slip came from. Without one, the slip needs its key."""
    if sender is not None and sender != claimed.side:
        raise Refused(f"these orders came from {sides[sender]}, and say that they are from {sides[claimed.side]}")
    if key is None and sender is None:
        raise Unusable(f"these orders have no key to show whose they are: say who sent them, with --{party}")
    if key is not None and not hmac.compare_digest(key.lower().encode(), claimed.key(secret).encode()):
        raise Refused(f"these orders do not bear their {party}'s key: they are from another game, or have been altered")
    if claimed.round != round:
        raise Refused(f"these orders are for {period} {claimed.round}, and the game is waiting for {period} {round}")
