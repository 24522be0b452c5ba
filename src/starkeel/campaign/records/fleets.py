"""The referee's table of the fleets' lasting orders."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from starkeel.campaign.orders.forms import COURSE, read_course, write_duties
from starkeel.campaign.records.base import EMPIRE, NEW_NAME, RecordTable, read_row
from starkeel.core.campaign.records import CampaignFleet
from starkeel.core.fields import Field, Text
from starkeel.core.text.words import fold, match_name
from starkeel.files.spreadsheets.rows import Cell, SpreadsheetRow, to_cell
from starkeel.referee.orders.ship_orders import STANDING_ORDERS, standing_orders_field

FLEET = Text("fleet")


class FleetTable(RecordTable):
    """Only fleets with orders are listed. The table of ships says which there are, and where."""

    KEYS = ("empire", "fleet")
    NAME_COLUMN = "fleet"
    NOUN = "fleet"

    @cached_property
    def fields(self) -> Sequence[Field]:
        duties = (replace(duty, default=None) for duty in self.world.campaign_rules.DUTIES)
        in_force = replace(
            standing_orders_field(self.world.rules.ruleset),
            help="such as target=weakest, retreat at=30",
        )
        return [EMPIRE, FLEET, COURSE, *duties, in_force, NEW_NAME]

    def rows(self) -> Iterator[dict[str, Cell]]:
        for fleet in self.world.fleets:
            if fleet.course or fleet.duties or fleet.orders:
                yield self._row(fleet)

    def all_rows(self) -> Iterator[dict[str, Cell]]:
        return map(self._row, self.world.fleets)

    def _row(self, fleet: CampaignFleet) -> dict[str, Cell]:
        course = [self.world.square_name(place) for place in fleet.course]
        row = {
            "empire": fleet.owner,
            "fleet": fleet.name,
            "course": course,
            **fleet.duties,
            STANDING_ORDERS: fleet.orders,
        }
        return {key: to_cell(value) for key, value in row.items()}

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        self.known = {(fleet.owner, fold(fleet.name)): fleet for fleet in self.world.fleets}
        super().put_all(rows)

    def put(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        name = read_row([FLEET], row)["fleet"]
        if (empire.name, fold(name)) not in self.known:
            name = match_name(name, (fleet.name for fleet in empire.fleets), "fleet")
        fleet = self.known[empire.name, fold(name)]

        values = read_row(self.fields, row, self._row(fleet))
        before = (fleet.course, fleet.duties, fleet.orders)
        fleet.course = read_course(self.world, values["course"])
        fleet.duties = write_duties(self.world, values)
        standing_orders = standing_orders_field(self.world.rules.ruleset)
        fleet.orders = standing_orders.write(values[STANDING_ORDERS] or {})
        if (fleet.course, fleet.duties, fleet.orders) != before:
            self.touch(fleet.owner, f"the orders of {fleet.name}")
