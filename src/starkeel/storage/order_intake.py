"""Sending orders where others may wait already, in a battle or a campaign.

New orders replace all of the sender's earlier ones. A sender who can see what waits says which
orders they saw, and is stopped if others have arrived since. Where the sender can see nothing, as
with an order code, the referee is told what was lost.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from starkeel.core.errors import Refused
from starkeel.core.fields import Values
from starkeel.referee.orders.ship_orders import describe_orders
from starkeel.storage.log import Log
from starkeel.storage.sqlite_store import SqliteStore


class UnseenOrders(Refused):
    """Other orders have arrived since the sender last looked. They are still `stored`."""

    def __init__(self, whose: str, stored: Values) -> None:
        super().__init__(f"other orders have arrived for {whose}, so these have not been sent")
        self.stored = stored


class ReplacedOrders(NamedTuple):
    """Earlier orders that gave way to new ones. `lost` has a line for each that no longer holds."""

    whose: str
    lost: Sequence[str]


def fingerprint(orders: Values | None) -> str:
    """A short name for some orders, or for none, by which a sender says what they have seen."""
    return hashlib.sha256(json.dumps(orders, sort_keys=True).encode()).hexdigest()[:16]


def check_seen(whose: str, stored: Values | None, sent: Values, seen: str | None) -> None:
    """Refuse to replace orders other than those whose fingerprint is `seen`, if one is given.

    `stored` and `sent` are both as understood, so the same orders sent twice are no conflict.
    """
    if seen is None or stored is None or stored == sent:
        return
    if seen != fingerprint(stored):
        raise UnseenOrders(whose, stored)


def save_orders(
    store: SqliteStore, log: Log, read: Mapping[str, Any], sent: Mapping[str, Any]
) -> None:
    """Write the notes that are `sent`, unless somebody has changed them since they were `read`."""
    length = len(log.entries)
    try:
        store.write(log, length, sent, {key: read.get(key) for key in sent})
    except Refused:
        # All is well if that somebody sent the very same orders. If not, this is refused too.
        store.write(log, length, {}, sent)


def replaced(whose: str, earlier: Values | None, sent: Values) -> ReplacedOrders | None:
    """What is lost when `sent` takes the place of `earlier`, if anything is."""
    lost = list(_lost(earlier or {}, sent, ()))
    return ReplacedOrders(whose, lost) if lost else None


def _lost(earlier: Values, sent: object, above: Sequence[str]) -> Iterator[str]:
    for key, value in earlier.items():
        now = sent.get(key) if isinstance(sent, Mapping) else None
        if value == now:
            continue
        if isinstance(value, Mapping) and value:
            yield from _lost(value, now, (*above, key))
        else:
            yield ", ".join([*above, *describe_orders({key: value})])
