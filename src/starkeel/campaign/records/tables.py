"""The tables together, as they come from spreadsheets and go to them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from starkeel.campaign.records.base import Classes, Empires, Ledger, RecordTable, Systems
from starkeel.campaign.records.fleets import Fleets, Queue
from starkeel.campaign.records.ships import Ships
from starkeel.core.campaign.world import ALLIED, HOSTILE, World
from starkeel.core.errors import Unusable
from starkeel.core.fields import Flag, Whole
from starkeel.core.text.words import count_of, join_words
from starkeel.files.spreadsheets.cells import KnownNames
from starkeel.files.spreadsheets.files import (
    Spreadsheet,
    is_workbook,
    sheets_in_path,
    tables_in,
)
from starkeel.files.spreadsheets.passed_over import PassedOver
from starkeel.files.spreadsheets.rows import Cell, Columns, SpreadsheetRow

TABLES: dict[str, type[RecordTable]] = {  # in the order in which they depend on each other
    "empires": Empires,
    "systems": Systems,
    "classes": Classes,
    "ships": Ships,
    "fleets": Fleets,
    "queue": Queue,
    "ledger": Ledger,
}
OTHER_HEADERS = {  # by which people call a column
    "empires": {"empire": "name", "empire name": "name"},
    "systems": {"system": "name", "system name": "name", "empire": "owner"},
    "classes": {"class": "name", "class name": "name", "owner": "empire"},
    "ships": {"ship": "name", "ship name": "name", "owner": "empire"},
    "fleets": {"name": "fleet", "fleet name": "fleet", "owner": "empire"},
    "queue": {"system": "at", "ship name": "ship", "owner": "empire"},
    "ledger": {},
}
NAMING_COLUMNS = {  # the columns that refer to each table's things
    "empires": ("empire", "owner", "taken_by", ALLIED, HOSTILE),
    "systems": ("system", "at", "course"),
    "classes": ("class",),
    "ships": ("aboard", "ship"),
    "fleets": ("fleet",),
}


class Imported(NamedTuple):
    read: str  # such as "3 rows of ships and 1 row of ledger"
    passed_over: list[str]  # whole sentences


def import_sheets(world: World, sheets: Sequence[Spreadsheet | Path], reason: str) -> Imported:
    """Take in CSV files, workbooks and folders of them.

    A first ledger that has paid upkeep moves the campaign on to the year after.
    """
    unplayed = (world.year, world.moved) == (1, False) and not any(
        each.ledger for each in world.empires.values()
    )
    passed_over = PassedOver()
    layouts = _layouts(world)
    tables = []
    for given in sheets:
        for sheet in sheets_in_path(given, passed_over) if isinstance(given, Path) else [given]:
            tables += tables_in(sheet, layouts, passed_over)

    counts = []
    for name, kind in TABLES.items():
        if rows := [row for table in tables if table.name == name for row in table.rows]:
            records = kind(world, reason)
            records.take(rows)
            records.tell_owners()
            repeated = _repeated(records, rows)
            for row in repeated:
                passed_over.add_row(row, "already in the ledger, and not paid again")
            if len(rows) > len(repeated):
                counts.append(f"{count_of(len(rows) - len(repeated), 'row')} of {name}")

    if unplayed:
        paid = [
            line.year
            for each in world.empires.values()
            for line in each.ledger
            if line.reason == world.campaign_rules.UPKEEP
        ]
        world.year = 1 + max(paid, default=0)
    return Imported(join_words(counts), passed_over.sentences())


def _repeated(records: RecordTable, rows: Sequence[SpreadsheetRow]) -> Sequence[SpreadsheetRow]:
    """The ledger's lines that were not paid. An untouched export of it asked for no payment."""
    repeated = records.repeated
    is_export = len(repeated) == len(rows) and all(row.cells.get("entry") for row in rows)
    if is_export and len(rows) == len(list(records.rows())):
        return []
    return repeated


def ships_in(world: World, sheet: Spreadsheet) -> tuple[list[SpreadsheetRow], list[str]]:
    """The rows of a battle's result, and what was passed over."""
    passed_over = PassedOver()
    layouts = _layouts(world)
    if not is_workbook(sheet.label):
        layouts = {"ships": layouts["ships"]}
    tables = tables_in(sheet, layouts, passed_over)
    if not any(table.name == "ships" for table in tables):
        raise Unusable(f'{sheet.label} has no sheet of ships. If one holds them, name it "ships".')
    rows = []
    for table in tables:
        if table.name == "ships":
            rows += table.rows
        else:
            passed_over.add(table.label, "a battle's result is only its ships")
    return rows, passed_over.sentences()


def as_workbook(world: World) -> bytes:
    """Every table, each on a sheet of its own."""
    from starkeel.files.spreadsheets.workbooks import write_workbook

    layouts = _layouts(world)
    return write_workbook(
        {name: (layouts[name], kind(world).rows()) for name, kind in TABLES.items()}
    )


def ships_as_workbook(world: World, rows: Iterable[Mapping[str, Cell]]) -> bytes:
    from starkeel.files.spreadsheets.workbooks import write_workbook

    return write_workbook({"ships": (_layouts(world)["ships"], rows)})


def _layouts(world: World) -> dict[str, Columns]:
    """Each table's columns, with all that is needed to read them from a spreadsheet."""
    names = {
        "empires": list(world.empires),
        "systems": list(world.systems),
        "classes": [name for empire in world.empires.values() for name in empire.classes],
        "ships": [ship.name for fleet in world.fleets for ship in fleet.ships],
        "fleets": [fleet.name for fleet in world.fleets],
    }
    references = {
        column: KnownNames(names[table], may_add=column in ("ship", "fleet"))
        for table, columns in NAMING_COLUMNS.items()
        for column in columns
    }
    layouts = {}
    for table, kind in TABLES.items():
        records = kind(world)
        own = {"name": KnownNames(names.get(table, ()), may_add=True), "new_name": KnownNames(())}
        figures = {field.key for field in records.fields if isinstance(field, Whole | Flag)}
        layouts[table] = replace(
            records.layout, figures=figures, aliases=OTHER_HEADERS[table], names=references | own
        )
    return layouts
