"""The referee's table of the classes of ship that each empire can build."""

from collections.abc import Iterator, Sequence

from starkeel.campaign.records.base import (
    DESIGN,
    EMPIRE,
    NAME,
    NEW_NAME,
    RecordTable,
    read_row,
)
from starkeel.campaign.state.designs import code_of, design_named, register_class
from starkeel.core.fields import (
    Field,
)
from starkeel.core.text.names import Names
from starkeel.core.text.words import match_name
from starkeel.files.spreadsheets.rows import Cell, SpreadsheetRow


class ClassTable(RecordTable):
    """The referee may give an empire any design. Only one that is legal for it can be built."""

    KEYS = ("empire", "name")
    NOUN = "class"

    @property
    def fields(self) -> Sequence[Field]:
        return [EMPIRE, NAME, DESIGN, NEW_NAME]

    def rows(self) -> Iterator[dict[str, Cell]]:
        for empire in self.world.empires.values():
            for name, number in empire.classes.items():
                yield {"empire": empire.name, "name": name, "design": code_of(self.world, number)}

    def put(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        name = Names(empire.classes).spelled(row.cells.get("name", ""))
        before = {}
        if name in empire.classes:
            before["design"] = code_of(self.world, empire.classes[name])
        values = read_row(self.fields, row, before)
        if values["design"] != before.get("design"):
            design = design_named(self.world, values["design"], row.folder)
            register_class(self.world, empire, values["name"], design)
            self.touch(empire.name, f"the class {values['name']}")

    def remove(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        name = match_name(read_row([NAME], row)["name"], empire.classes, "class")
        del empire.classes[name]
        empire.queue = [order for order in empire.queue if order.kind != name]
        self.touch(empire.name, f"the class {name}")
