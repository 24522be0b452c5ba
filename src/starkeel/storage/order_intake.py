"""Taking in orders: whose they are, for when, and what they replace.

Orders begin with a heading that names their sender and round. Its key is known only to that sender.

New orders replace all of the sender's earlier ones. A sender who can see what waits says which
orders they saw, and is stopped if others have arrived since. Where the sender can see nothing, as
with an order code, the referee is told what was lost.
"""

import hashlib
import hmac
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from starkeel.core.errors import Refused, Remedy, Unusable, under_key
from starkeel.core.fields import Field, Text, Values, Whole, read_field
from starkeel.files.toml.source import Source
from starkeel.storage.order_messages import Message, read_messages
from starkeel.storage.order_words import describe_losses
from starkeel.storage.saved_game import SavedGame
from starkeel.storage.store import Notes


class UnseenOrders(Refused):
    """Other orders have arrived since the sender last looked. They are still `stored`."""

    def __init__(self, whose: str, stored: Values) -> None:
        super().__init__(f"other orders have arrived for {whose}, so these have not been sent")
        self.stored = stored


class ReplacedOrders(NamedTuple):
    """Earlier orders that gave way to new ones. `lost` has a line for each that no longer holds."""

    whose: str
    lost: Sequence[str]


class Received(NamedTuple):
    """What came of some messages."""

    senders: list[int]
    replaced: list[ReplacedOrders]
    passed_over: list[str]  # sentences that name the lines that were not read


def fingerprint(orders: Values | None) -> str:
    """A short name for some orders, or for none, by which a sender says what they have seen."""
    return hashlib.sha256(json.dumps(orders, sort_keys=True).encode()).hexdigest()[:16]


class OrderIntake(ABC):
    """Takes in the orders for the round that is `due`. A sender is a position in `names`.

    A kind of game says what it calls a sender and a round, and fills in the abstract methods.
    """

    SENDER: ClassVar[str]  # such as "side"
    PERIOD: ClassVar[str]  # such as "round"
    ORDERS_UNDER: ClassVar[tuple[str, ...]] = ()  # the key that a file's orders are under, if any

    def __init__(self, saved: SavedGame, names: Sequence[str], due: int) -> None:
        self.saved = saved
        self.names = names
        self.due = due

    @abstractmethod
    def check_open(self) -> None:
        """Raise Refused if no orders can be taken now."""

    @abstractmethod
    def sender_named(self, name: str) -> int:
        """The sender that a heading names."""

    @abstractmethod
    def orders_in(self, data: Values) -> Any:
        """The orders in a file or code, as they were typed and without the heading."""

    @abstractmethod
    def understand(self, sender: int, typed: Any) -> Values:
        """The orders as they would be stored. Raises Unusable if they cannot be given."""

    @abstractmethod
    def stored(self, sender: int) -> Values | None:
        """The sender's orders that wait, if there are any."""

    @abstractmethod
    def as_notes(self, orders: Mapping[int, Values]) -> Notes:
        """The notes in which these senders' orders are to wait."""

    @classmethod
    def heading_fields(cls) -> tuple[Field, Field, Field]:
        return (
            Text(cls.SENDER, default=None),
            Whole(cls.PERIOD, default=None),
            Text("key", default=None),
        )

    def heading(self, sender: int) -> dict[str, Any]:
        """What a code or file of this sender's orders begins with."""
        key = self._key(sender, self.due)
        return {self.SENDER: self.names[sender], self.PERIOD: self.due, "key": key}

    def receive(
        self, messages: Sequence[Message], sender: int | None = None, *, preview: bool = False
    ) -> Received:
        """Take all or none of the orders in some messages. With `preview`, nothing is saved."""
        self.check_open()
        contents = read_messages(messages)
        orders = self.read(contents.sources, sender)
        replaced = self.keep(orders, preview=preview)
        return Received(list(orders), replaced, contents.notices)

    def read(self, sources: Sequence[Source], sender: int | None = None) -> dict[int, Values]:
        """Each sender's orders in some files or codes, as understood.

        `sender` is who the referee says they came from. Without one, each needs its key.
        """
        self.check_open()
        orders = {}
        for source in sources:
            with source.located():
                typed = self.orders_in(source.data)
                whose = self._check_heading(source.data, sender)
                if whose in orders:
                    raise Unusable(
                        f"there are two sets of orders from {self.names[whose]}: "
                        "give only the one meant"
                    )
                with under_key(*self.ORDERS_UNDER):
                    orders[whose] = self.understand(whose, typed)
        return orders

    def keep(
        self, orders: Mapping[int, Values], *, seen: str | None = None, preview: bool = False
    ) -> list[ReplacedOrders]:
        """Save understood orders in place of their senders' last, and return what is lost.

        `seen` is the `fingerprint` of the orders that the sender knew of. If others have arrived
        since, this raises `UnseenOrders`. The same orders sent twice are no conflict.
        """
        replaced = []
        for sender, sent in orders.items():
            earlier = self.stored(sender)
            if earlier is None or earlier == sent:
                continue
            if seen is not None and seen != fingerprint(earlier):
                raise UnseenOrders(self.names[sender], earlier)
            if lost := list(describe_losses(earlier, sent)):
                replaced.append(ReplacedOrders(self.names[sender], lost))
        if not preview:
            self.saved.replace_notes(self.as_notes(orders))
        return replaced

    def _key(self, sender: int, period: int) -> str:
        return self.saved.log.secret.digest("orders", sender, period)[:8].hex()

    def _check_heading(self, data: Values, sender: int | None) -> int:
        """Whose these orders are, if their heading is true and is for the round that is due."""
        name_field, period_field, key_field = self.heading_fields()
        name = read_field(name_field, data)
        period = read_field(period_field, data)
        key = read_field(key_field, data)
        say_who = Remedy("To say who sent them", {self.SENDER: None})

        # Whose do they say they are?
        with under_key(self.SENDER):
            claimed = sender if name is None else self.sender_named(name)
        if claimed is None:
            raise Unusable(f"these orders name no {self.SENDER}", remedy=say_who)
        if sender is not None and sender != claimed:
            raise Refused(
                f"these orders came from {self.names[sender]}, and say that they are from "
                f"{self.names[claimed]}"
            )

        # Does their key, or else the referee, bear that out?
        if period is None:
            period = self.due
        if key is None and sender is None:
            raise Unusable("these orders have no key to show whose they are", remedy=say_who)
        true_key = self._key(claimed, period)
        if key is not None and not hmac.compare_digest(key.lower().encode(), true_key.encode()):
            raise Refused(
                f"these orders do not bear their {self.SENDER}'s key: they are from another game, "
                "or have been altered"
            )

        # Are they on time?
        if period != self.due:
            raise Refused(
                f"these orders are for {self.PERIOD} {period}, and the game is waiting for "
                f"{self.PERIOD} {self.due}"
            )
        return claimed
