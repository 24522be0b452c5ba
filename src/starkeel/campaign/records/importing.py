"""Taking the referee's tables, or a battle's result, in from spreadsheets."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from starkeel.campaign.records.base import RecordTable
from starkeel.campaign.records.ships import ShipTable
from starkeel.campaign.records.tables import TABLES, spreadsheet_columns
from starkeel.campaign.turns.battles import ships_present
from starkeel.campaign.turns.results import aftermath
from starkeel.core.campaign.records import CampaignBattle
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.text.words import count_of, fold, join_words
from starkeel.files.spreadsheets.files import Spreadsheet, is_workbook, sheets_in_path, tables_in
from starkeel.files.spreadsheets.passed_over import PassedOver
from starkeel.files.spreadsheets.rows import SpreadsheetRow
from starkeel.storage.secret import Secret


class ImportSummary(NamedTuple):
    read: str  # such as "3 rows of ships and 1 row of ledger"
    passed_over: list[str]  # whole sentences


def import_sheets(world: World, sheets: Sequence[Spreadsheet | Path], reason: str) -> ImportSummary:
    """Take in CSV files, workbooks and folders of them."""
    has_ledger = any(empire.ledger for empire in world.empires.values())
    is_unplayed = world.year == 1 and not world.moved and not has_ledger

    # Read every file before anything is changed.
    passed_over = PassedOver()
    layouts = spreadsheet_columns(world)
    rows_by_table: dict[str, list[SpreadsheetRow]] = {name: [] for name in TABLES}
    for given in sheets:
        files = sheets_in_path(given, passed_over) if isinstance(given, Path) else [given]
        for file in files:
            for table in tables_in(file, layouts, passed_over):
                rows_by_table[table.name] += table.rows

    counts = []
    for name, rows in rows_by_table.items():
        if not rows:
            continue
        records = TABLES[name](world, reason)
        records.take(rows)
        records.tell_owners()
        unpaid = _unpaid_rows(records, rows)
        for row in unpaid:
            passed_over.add_row(row, "already in the ledger, and not paid again")
        if len(rows) > len(unpaid):
            counts.append(f"{count_of(len(rows) - len(unpaid), 'row')} of {name}")

    # A first ledger that has paid upkeep moves the campaign on to the year after.
    if is_unplayed:
        world.year = _last_upkeep_year(world) + 1
    return ImportSummary(join_words(counts), passed_over.sentences())


def _last_upkeep_year(world: World) -> int:
    upkeep = world.campaign_rules.UPKEEP
    years = []
    for empire in world.empires.values():
        years += [payment.year for payment in empire.ledger if payment.reason == upkeep]
    return max(years, default=0)


def _unpaid_rows(records: RecordTable, rows: Sequence[SpreadsheetRow]) -> Sequence[SpreadsheetRow]:
    """The ledger's lines that were not paid. An untouched export of it asked for no payment."""
    is_export = len(records.repeated) == len(rows) and all(row.cells.get("entry") for row in rows)
    if is_export and len(rows) == len(list(records.rows())):
        return []
    return records.repeated


def import_result(
    world: World, battle: CampaignBattle, secret: Secret, sheet: Spreadsheet
) -> list[str]:
    """Settle a battle from rows of its ships, and return what was passed over."""
    passed_over = PassedOver()
    rows = _ship_rows(world, sheet, passed_over)
    table = ShipTable(world)
    present = {(fleet.owner, fold(ship.name)) for fleet, ship in ships_present(world, battle)}
    for row in rows:
        with row.located():
            if (table.empire(row).name, fold(row.cells["name"])) not in present:
                raise Unusable(f"{row.cells['name']} is not in this battle")

    with aftermath(world, battle, secret):
        table.take(rows)
    news = "the battle is over, and the referee has entered its result"
    for empire in battle.teams:
        world.tell(empire, world.square_name(battle.place), news)
    return passed_over.sentences()


def _ship_rows(world: World, sheet: Spreadsheet, passed_over: PassedOver) -> list[SpreadsheetRow]:
    layouts = spreadsheet_columns(world)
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
    return rows
