"""The referee's tables of what empires have under way: their fleets' lasting orders, and their
build queues.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from starkeel.campaign.orders.forms import COURSE, duties_in, place_named
from starkeel.campaign.records.base import EMPIRE, NEW_NAME, RecordTable, in_order, read_row
from starkeel.core import limits
from starkeel.core.campaign.world import BuildOrder, CampaignFleet
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Text, Whole
from starkeel.core.text.words import fold, match_name
from starkeel.files.spreadsheets.rows import Cell, SpreadsheetRow, to_cell
from starkeel.referee.orders.ship_orders import STANDING_ORDERS, standing_orders_field

FLEET = Text("fleet")
POSITION = Whole("position", "1 is built first", low=1, high=limits.LINES)


class Fleets(RecordTable):
    """Only those that have orders are listed. The table of ships says which fleets there are, and
    where.
    """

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
        return (
            self._row(fleet)
            for fleet in self.world.fleets
            if fleet.course or fleet.duties or fleet.orders
        )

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
        world = self.world
        empire = self.empire(row)
        name = read_row([FLEET], row)["fleet"]
        if (empire.name, fold(name)) not in self.known:
            name = match_name(name, (fleet.name for fleet in empire.fleets), "fleet")
        fleet = self.known[empire.name, fold(name)]
        values = read_row(self.fields, row, self._row(fleet))
        before = (fleet.course, fleet.duties, fleet.orders)
        fleet.course = [place_named(world, typed) for typed in values["course"] or ()]
        fleet.duties = duties_in(world, values)
        fleet.orders = standing_orders_field(world.rules.ruleset).write(
            values[STANDING_ORDERS] or {}
        )
        if (fleet.course, fleet.duties, fleet.orders) != before:
            self.touch(fleet.owner, f"the orders of {fleet.name}")


class Queue(RecordTable):
    KEYS = ("empire", "position")
    NAME_COLUMN = ""
    NOUN = "build queue"

    @property
    def fields(self) -> Sequence[Field]:
        return [
            EMPIRE,
            POSITION,
            Text("class"),
            Text("at", "a system"),
            Text("ship", "its name", default=""),
        ]

    def rows(self) -> Iterator[dict[str, Cell]]:
        for empire in self.world.empires.values():
            for position, keel in enumerate(empire.queue, 1):
                yield {"empire": empire.name, "position": position, **_cells(keel)}

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        super().put_all(in_order(rows, POSITION))

    def put(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        at = read_row([POSITION], row)["position"] - 1
        if at > len(empire.queue):
            raise Unusable(
                f"the next position in the queue of {empire.name} is {len(empire.queue) + 1}"
            )
        old = empire.queue[at : at + 1]
        values = read_row(self.fields, row, _cells(*old) if old else None)
        kind = match_name(values["class"], empire.classes, f"class of {empire.name}")
        if [
            keel := BuildOrder(kind, self.world.system_named(values["at"]).name, values["ship"])
        ] != old:
            empire.queue[at : at + 1] = [keel]
            self.touch(empire.name, "your build queue")

    def remove(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        position = read_row([POSITION], row)["position"]
        if position > len(empire.queue):
            raise Unusable(f"the queue of {empire.name} has nothing at position {position}")
        del empire.queue[position - 1]
        self.touch(empire.name, "your build queue")


def _cells(keel: BuildOrder) -> dict[str, Cell]:
    return {"class": keel.kind, "at": keel.system, "ship": keel.name}
