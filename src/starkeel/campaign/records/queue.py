"""The referee's table of build queues."""

from collections.abc import Iterator, Sequence

from starkeel.campaign.records.base import EMPIRE, RecordTable, read_row, sort_by_column
from starkeel.core import limits
from starkeel.core.campaign.records import BuildOrder
from starkeel.core.errors import Unusable
from starkeel.core.fields import Field, Text, Whole
from starkeel.core.text.words import match_name
from starkeel.files.spreadsheets.rows import Cell, SpreadsheetRow

POSITION = Whole("position", "1 is built first", low=1, high=limits.LINES)


class QueueTable(RecordTable):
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
            for position, order in enumerate(empire.queue, 1):
                yield {"empire": empire.name, "position": position, **_cells(order)}

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        super().put_all(sort_by_column(rows, POSITION))

    def put(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        index = read_row([POSITION], row)["position"] - 1
        length = len(empire.queue)
        if index > length:
            raise Unusable(f"the next position in the queue of {empire.name} is {length + 1}")
        old = empire.queue[index] if index < length else None

        values = read_row(self.fields, row, _cells(old) if old else None)
        class_name = match_name(values["class"], empire.classes, f"class of {empire.name}")
        order = BuildOrder(class_name, self.world.system_named(values["at"]).name, values["ship"])
        if order == old:
            return
        if old:
            empire.queue[index] = order
        else:
            empire.queue.append(order)
        self.touch(empire.name, "your build queue")

    def remove(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        position = read_row([POSITION], row)["position"]
        if position > len(empire.queue):
            raise Unusable(f"the queue of {empire.name} has nothing at position {position}")
        del empire.queue[position - 1]
        self.touch(empire.name, "your build queue")


def _cells(order: BuildOrder) -> dict[str, Cell]:
    return {"class": order.kind, "at": order.system, "ship": order.name}
