"""The referee's table of payments."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from starkeel.campaign.records.base import (
    EMPIRE,
    RecordTable,
    read_row,
    sort_by_column,
)
from starkeel.core import limits
from starkeel.core.campaign.records import (
    Empire,
    Payment,
)
from starkeel.core.errors import Unusable
from starkeel.core.fields import (
    Choice,
    Field,
    Text,
    Values,
    Whole,
)
from starkeel.core.text.words import quoted
from starkeel.files.spreadsheets.rows import Cell, SpreadsheetRow

ENTRY = Whole(
    "entry", "its number in that empire's ledger; blank for a new one", low=1, default=None
)


class LedgerTable(RecordTable):
    """Lines are only ever added. One that a sheet has brought already is not paid again."""

    KEYS = ("empire", "currency", "amount")
    NAME_COLUMN = ""
    NOUN = "ledger"

    @cached_property
    def fields(self) -> Sequence[Field]:
        return [
            EMPIRE,
            ENTRY,
            Whole("year", "the one that is due, if blank", default=self.world.year),
            Choice("currency", options=self.world.campaign_rules.CURRENCIES),
            Whole("amount", "below 0 for a charge", low=-limits.COUNT, high=limits.COUNT),
            Text("reason", "that of the edit, if blank", default="", longest=limits.TEXT_LENGTH),
        ]

    def rows(self) -> Iterator[dict[str, Cell]]:
        for empire in self.world.empires.values():
            for entry, payment in enumerate(empire.ledger, 1):
                yield {"empire": empire.name, "entry": entry, **payment._asdict()}

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        # The lines that the ledgers have already, by empire, currency and amount.
        self.earlier: dict[tuple[str, str, int], list[Payment]] = {}
        for empire in self.world.empires.values():
            for payment in empire.ledger:
                key = (empire.name, payment.currency, payment.amount)
                self.earlier.setdefault(key, []).append(payment)
        super().put_all(sort_by_column(rows, ENTRY))

    def put(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        values = read_row(self.fields, row)
        reason = values["reason"] or self.reason
        payment = Payment(values["year"], values["currency"], values["amount"], reason)

        # A row that gives the number of an old line must be that line.
        number = values["entry"]
        if number is not None and number <= len(empire.ledger):
            if empire.ledger[number - 1] != payment:
                raise Unusable(
                    f"entry {number} of {empire.name} has changed. To correct one, add a new line."
                )
            self.repeated.append(row)
            return

        # A spreadsheet may have been imported before. A single edit is always meant.
        if row.line:
            alike = self.earlier.get((empire.name, payment.currency, payment.amount), [])
            if payment in alike:
                alike.remove(payment)
                self.repeated.append(row)
                return
            stated = {key: values[key] for key in ("year", "reason") if row.cells.get(key)}
            _refuse_possible_repeat(empire, alike, stated)

        empire.ledger.append(payment)
        self.touch(empire.name, "your ledger")


def _refuse_possible_repeat(empire: Empire, alike: Sequence[Payment], stated: Values) -> None:
    """Refuse a line if nothing that it states tells it from an earlier one of the same amount."""
    for payment in reversed(alike):
        if all(getattr(payment, key) == value for key, value in stated.items()):
            raise Unusable(
                f"{empire.name} has had {payment.amount:,} {payment.currency} in year "
                f"{payment.year}, for {quoted(payment.reason)}. "
                "Give this line a year and a reason, to show if it is new."
            )
