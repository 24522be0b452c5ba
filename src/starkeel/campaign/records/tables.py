"""The list of the referee's tables, and the columns that each has in a spreadsheet."""

from dataclasses import replace

from starkeel.campaign.records.base import RecordTable
from starkeel.campaign.records.classes import ClassTable
from starkeel.campaign.records.empires import EmpireTable
from starkeel.campaign.records.fleets import FleetTable
from starkeel.campaign.records.ledger import LedgerTable
from starkeel.campaign.records.queue import QueueTable
from starkeel.campaign.records.ships import ShipTable
from starkeel.campaign.records.systems import SystemTable
from starkeel.core.campaign.records import ALLIED, HOSTILE
from starkeel.core.campaign.world import World
from starkeel.core.fields import Flag, Whole
from starkeel.core.text.words import match_name
from starkeel.files.spreadsheets.cells import KnownNames
from starkeel.files.spreadsheets.rows import Columns

TABLES: dict[str, type[RecordTable]] = {  # in the order in which they depend on each other
    "empires": EmpireTable,
    "systems": SystemTable,
    "classes": ClassTable,
    "ships": ShipTable,
    "fleets": FleetTable,
    "queue": QueueTable,
    "ledger": LedgerTable,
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


def open_table(world: World, typed: str, reason: str = "") -> RecordTable:
    return TABLES[match_name(typed, TABLES, "table")](world, reason)


def spreadsheet_columns(world: World) -> dict[str, Columns]:
    """Each table's columns, with all that is needed to read them from a spreadsheet."""
    names = {
        "empires": list(world.empires),
        "systems": list(world.systems),
        "classes": [name for empire in world.empires.values() for name in empire.classes],
        "ships": [ship.name for fleet in world.fleets for ship in fleet.ships],
        "fleets": [fleet.name for fleet in world.fleets],
    }
    references = {}
    for table, columns in NAMING_COLUMNS.items():
        for column in columns:
            references[column] = KnownNames(names[table], may_add=column in ("ship", "fleet"))

    layouts = {}
    for table, table_type in TABLES.items():
        records = table_type(world)
        own_names = KnownNames(names.get(table, ()), may_add=True)
        layouts[table] = replace(
            records.layout,
            figures={field.key for field in records.fields if isinstance(field, Whole | Flag)},
            aliases=OTHER_HEADERS[table],
            names={**references, "name": own_names, "new_name": KnownNames(())},
        )
    return layouts
