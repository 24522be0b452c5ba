"""Adding, changing or removing one row of the records, and saying what was done."""

from starkeel.campaign.records.base import RecordTable
from starkeel.campaign.records.tables import TABLES
from starkeel.core.campaign.world import World
from starkeel.core.text.words import as_words, match_name
from starkeel.files import codes
from starkeel.files.spreadsheets.rows import SpreadsheetRow

LONGEST_SAID = 60  # characters of one cell


def take_edit(world: World, table: str, typed: SpreadsheetRow, reason: str, *, remove: bool) -> str:
    """Returns what was done, as the log will have it."""
    table = match_name(table, TABLES, "table")
    records = TABLES[table](world, reason)
    cells = {
        match_name(key, records.layout.columns, "column"): text.strip()
        for key, text in typed.cells.items()
    }
    row = typed._replace(cells=cells)

    if remove:
        records.remove(row)
        done = "the removal of"
    else:
        done = "the addition of" if records.adds(row) else "a change to"
        records.take([row])
    records.tell_owners()
    return f"{done} {_described(records, row)}"


def _described(records: RecordTable, row: SpreadsheetRow) -> str:
    """Such as "the ship Resolve of Terran Union (hull lost: 3)"."""
    cells = dict(row.cells)
    subject = (
        f"the {records.NOUN} {cells.pop(records.NAME_COLUMN)}"
        if records.NAME_COLUMN
        else f"the {records.NOUN}"
    )
    if "empire" in cells:
        subject += f" of {cells.pop('empire')}"
    details = "; ".join(f"{as_words(key)}: {_briefly(text)}" for key, text in cells.items())
    return f"{subject} ({details})" if details else subject


def _briefly(text: str) -> str:
    if codes.holds_code(text):
        return "a share code"
    return text[:LONGEST_SAID] or "blank"
