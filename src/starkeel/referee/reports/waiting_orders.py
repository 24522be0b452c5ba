"""The orders that wait for the next round: who has sent none, and how the rest were understood."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core.text.document import Block, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import join_words
from starkeel.referee.orders.lapses import Lapse
from starkeel.referee.orders.ship_orders import SideOrders
from starkeel.storage.order_intake import ReplacedOrders
from starkeel.storage.order_words import describe_orders


@dataclass(frozen=True)
class SentOrders:
    """One side's orders, if it has sent any. `ships` are those that could be given some."""

    side: str
    orders: SideOrders | None
    ships: Sequence[str]
    lapses: Sequence[Lapse]


@dataclass(frozen=True)
class OrdersReport:
    """The orders of the sides that were asked about or, with none, who is still `waiting`."""

    round: int
    locked: bool
    waiting: Sequence[str]
    shown: Sequence[SentOrders]
    replaced: Sequence[ReplacedOrders]
    passed_over: Sequence[str]

    @property
    def status(self) -> str:
        status = "All orders are in."
        if self.waiting:
            status = f"No orders yet for round {self.round} from {join_words(self.waiting)}."
        return f"{status} They are locked." if self.locked else status

    def data(self) -> dict[str, Any]:
        with_lapses = [sent for sent in self.shown if sent.lapses]
        return {
            "round": self.round,
            "locked": self.locked,
            "waiting": list(self.waiting),
            "orders": {sent.side: sent.orders for sent in self.shown},
            "lapsed": {sent.side: [lapse.text for lapse in sent.lapses] for sent in with_lapses},
            "replaced": dict(self.replaced),
            "passed_over": list(self.passed_over),
        }

    def document(self) -> Document:
        blocks: list[Block] = []
        for sent in self.shown:
            orders = sent.orders or {}
            blocks += orders_receipt(sent.side, self.round, orders, sent.ships, sent.lapses)
        return blocks or [Paragraph(self.status)]


def orders_receipt(
    side: str, round: int, given: SideOrders, ships: Sequence[str], lapses: Sequence[Lapse] = ()
) -> Document:
    """How a side's orders were understood. `ships` are those that could have been given some."""
    others = [name for name in ships if name not in given]
    return [
        Heading(f"Orders of {side} for round {round}", 2),
        Grid([], [[name, "\n".join(describe_orders(orders))] for name, orders in given.items()]),
        *(Paragraph(lapse.text, "warning") for lapse in lapses),
        Paragraph(f"On standing orders: {join_words(others)}." if others else "", "quiet"),
    ]
