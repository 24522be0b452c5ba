"""Writing the referee's tables, or a battle's ships, as CSV or as a workbook."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from starkeel.campaign.records.ships import ShipTable
from starkeel.campaign.records.tables import TABLES, spreadsheet_columns
from starkeel.campaign.turns.battles import ships_present
from starkeel.core.campaign.records import CampaignBattle
from starkeel.core.campaign.world import World
from starkeel.files.saving import check_unused, make_folder, write_file
from starkeel.files.spreadsheets.csv_files import write_csv
from starkeel.files.spreadsheets.files import is_workbook
from starkeel.files.spreadsheets.rows import Cell

Rows = Iterable[Mapping[str, Cell]]


def write_tables(world: World, path: Path) -> list[Path]:
    """Write a workbook, or else a folder of CSV files. Nothing is overwritten."""
    if is_workbook(path):
        write_file(path, tables_as_workbook(world), overwrite=False)
        return [path]
    files = {path / f"{name}.csv": text for name, text in tables_as_csv(world, TABLES).items()}
    check_unused(files)
    make_folder(path)
    for file, text in files.items():
        write_file(file, text, overwrite=False)
    return list(files)


def tables_as_csv(world: World, names: Iterable[str]) -> dict[str, str]:
    tables = {name: TABLES[name](world) for name in names}
    return {name: write_csv(table.layout.columns, table.rows()) for name, table in tables.items()}


def tables_as_workbook(world: World) -> bytes:
    return _workbook(world, {name: table_type(world).rows() for name, table_type in TABLES.items()})


def battle_csv(world: World, battle: CampaignBattle) -> str:
    return write_csv(ShipTable(world).layout.columns, _battle_rows(world, battle))


def battle_workbook(world: World, battle: CampaignBattle) -> bytes:
    return _workbook(world, {"ships": _battle_rows(world, battle)})


def _battle_rows(world: World, battle: CampaignBattle) -> Rows:
    table = ShipTable(world)
    return [table.row(fleet, ship) for fleet, ship in ships_present(world, battle)]


def _workbook(world: World, tables: Mapping[str, Rows]) -> bytes:
    from starkeel.files.spreadsheets.workbooks import write_workbook

    layouts = spreadsheet_columns(world)
    return write_workbook({name: (layouts[name], rows) for name, rows in tables.items()})
