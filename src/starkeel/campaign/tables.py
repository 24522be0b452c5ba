"""The tables together: importing sheets, and making one edit."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from starkeel.campaign.plans import Fleets, Queue
from starkeel.campaign.records import Classes, Empires, Ledger, Records, Systems
from starkeel.campaign.roster import Ships
from starkeel.campaign.spreadsheets import SHEET_BYTES, Row, read_sheet
from starkeel.core.campaign import THE_REFEREE, World
from starkeel.core.errors import Unusable
from starkeel.core.words import counted, match, series, some
from starkeel.files.source import read_text

CSV = "*.[cC][sS][vV]"
TABLES: dict[str, type[Records]] = {  # in the order in which they depend on each other
    "empires": Empires,
    "systems": Systems,
    "classes": Classes,
    "ships": Ships,
    "fleets": Fleets,
    "queue": Queue,
    "ledger": Ledger,
}


class Sheet(NamedTuple):
    """CSV text. `folder` is where the designs that it names are, if it may name any files."""

    label: str
    text: str
    folder: Path | None = None


def sheet_in(file: Path) -> Sheet:
    return Sheet(str(file), read_text(file, SHEET_BYTES), file.parent)


def sheets_at(paths: Sequence[Path]) -> list[Sheet]:
    """Some files, and the CSV files of some folders."""
    sheets: list[Sheet] = []
    for path in paths:
        if not (files := sorted(path.glob(CSV)) if path.is_dir() else [path]):
            raise Unusable(f"there is no CSV file in {path}")
        sheets += map(sheet_in, files)
    return sheets


def take_sheets(world: World, sheets: Sequence[Sheet], reason: str) -> str:
    """Returns what was read. A first ledger that has paid upkeep moves the campaign on to the year after."""
    unplayed = (world.year, world.moved) == (1, False) and not any(each.ledger for each in world.empires.values())
    layouts = {name: kind(world).layout for name, kind in TABLES.items()}
    read = [read_sheet(sheet.text, sheet.label, layouts, sheet.folder) for sheet in sheets]
    for name, kind in TABLES.items():
        if given := [row for table, rows in read if table == name for row in rows]:
            records = kind(world, reason)
            records.take(given)
            _tell_of(records)
    if unplayed:
        paid = [line.year for each in world.empires.values() for line in each.ledger if line.reason == world.law.UPKEEP]
        world.year = 1 + max(paid, default=0)
    return series(f"{counted(len(rows), 'row')} of {table}" for table, rows in read)


def take_edit(world: World, table: str, typed: Row, reason: str, *, remove: bool) -> str:
    table = match(table, TABLES, "table")
    records = TABLES[table](world, reason)
    row = typed._replace(cells={match(k, records.layout.columns, "column"): v.strip() for k, v in typed.cells.items()})
    if remove:
        records.remove(row)
    else:
        records.take([row])
    _tell_of(records)
    said = ", ".join(f"{key}={text[:60]}" for key, text in row.cells.items())
    return f"{'a removal from' if remove else 'an edit of'} {table} ({said})"


def _tell_of(records: Records) -> None:
    for empire, names in records.touched.items():
        records.world.tell(empire, THE_REFEREE, f"changed {some(dict.fromkeys(names), 6)}. {records.reason}")
