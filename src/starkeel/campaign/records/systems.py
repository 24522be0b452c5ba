"""The referee's table of star systems."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from starkeel.campaign.orders.forms import X, Y
from starkeel.campaign.records.base import (
    NAME,
    NEW_NAME,
    RecordTable,
    read_row,
)
from starkeel.core import limits
from starkeel.core.campaign.records import (
    MOST_SYSTEMS,
    StarSystem,
)
from starkeel.core.errors import Unusable
from starkeel.core.fields import (
    Choice,
    Field,
    Flag,
    Text,
)
from starkeel.core.text.words import count_of, fold
from starkeel.files.spreadsheets.rows import Cell, SpreadsheetRow, to_cell


class SystemTable(RecordTable):
    NOUN = "system"

    @cached_property
    def fields(self) -> Sequence[Field]:
        return [
            NAME,
            X,
            Y,
            Flag("star", "a jump engine can recharge there", default=True),
            Flag("living", "it has a living planet", default=False),
            Flag("shipyard", default=False),
            Choice("owner", options=list(self.world.empires), default=""),
            Text("population", "what the best Bio-Sensors find there", default=""),
            NEW_NAME,
        ]

    def rows(self) -> Iterator[dict[str, Cell]]:
        return map(self._row, self.world.systems.values())

    def _row(self, system: StarSystem) -> dict[str, Cell]:
        row = {key: to_cell(value) for key, value in vars(system).items() if key != "place"}
        row["x"], row["y"] = system.place
        return row

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        self.by_name = {fold(name): system for name, system in self.world.systems.items()}
        names = self.by_name.keys() | {fold(row.cells.get("name", "")) for row in rows}
        limits.at_most(MOST_SYSTEMS, len(names), "systems")
        super().put_all(rows)
        self.world.forget()

        for system in self.world.systems.values():
            other = self.world.system_at(system.place)
            if other and other is not system:
                raise Unusable(
                    f"{system.name} and {other.name} are both at {system.place}, "
                    "and a square holds one"
                )

    def put(self, row: SpreadsheetRow) -> None:
        old = self.by_name.get(fold(row.cells.get("name", "")))
        values = read_row(self.fields, row, self._row(old) if old else None)
        if old:
            values["name"] = old.name
        del values[NEW_NAME.key]
        place = (values.pop("x"), values.pop("y"))
        system = StarSystem(place=place, **values)
        self.world.systems[system.name] = system

        # The passengers whom its owner has put ashore there settle it.
        if system.owner:
            settlers = self.world.empires[system.owner].ashore.pop(system.name, 0)
            if settlers:
                news = f"settled by your {count_of(settlers, 'passenger')} there"
                self.world.tell(system.owner, system.name, news)

    def remove(self, row: SpreadsheetRow) -> None:
        name = self.world.system_named(read_row([NAME], row)["name"]).name
        del self.world.systems[name]
        self.world.forget()
        for empire in self.world.empires.values():
            empire.queue = [order for order in empire.queue if order.system != name]
            empire.charts.pop(name, None)
            empire.ashore.pop(name, None)
