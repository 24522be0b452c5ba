"""Adding, changing or removing one row of the records, and saying what was done."""

from pathlib import Path

from starkeel.campaign.records.base import RecordTable
from starkeel.campaign.records.tables import open_table
from starkeel.campaign.state.campaign_file import CampaignFile
from starkeel.campaign.state.stored import world_to_data
from starkeel.core import limits
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.fields import Text, Values
from starkeel.core.text.words import as_words, match_name
from starkeel.files import codes
from starkeel.files.spreadsheets.rows import SpreadsheetRow, to_cell
from starkeel.storage.log import Log

LONGEST_CELL_SHOWN = 60  # characters of one cell


def read_reason(typed: str) -> str:
    reason = Text("the reason", longest=limits.TEXT_LENGTH).read(typed)
    if not reason:
        raise Unusable("give a reason, for the log")
    return reason


def is_logged(log: Log, text: str, reason: str, since: int) -> bool:
    """Has this very edit been made since the log had that many entries?"""
    recent = [entry for entry in log.in_force("edit") if entry.number >= since]
    return any(entry["text"] == text and entry["reason"] == reason for entry in recent)


def save_edit(file: CampaignFile, world: World, text: str, reason: str) -> str:
    """Log an edited world, if anything in it has changed, and say which."""
    if world_to_data(world) == world_to_data(file.world()):
        return "Nothing has changed."
    file.save_step("edit", text, world, {"reason": reason})
    return f"Logged {text}."


def apply_edit(
    world: World, table: str, typed: Values, reason: str, *, remove: bool, folder: Path | None
) -> str:
    """Make an edit in the world, and return what the log will say of it."""
    records = open_table(world, table, reason)
    cells = {}
    for key, value in typed.items():
        column = match_name(key, records.layout.columns, "column")
        cells[column] = str(to_cell(value)).strip()
    row = SpreadsheetRow(cells, folder=folder)

    if remove:
        records.remove(row)
        done = "the removal of"
    else:
        done = "the addition of" if records.adds(row) else "a change to"
        records.take([row])
    records.tell_owners()
    return f"{done} {_describe_row(records, row)}"


def _describe_row(records: RecordTable, row: SpreadsheetRow) -> str:
    """Such as "the ship Resolve of Terran Union (hull lost: 3)"."""
    cells = dict(row.cells)
    subject = f"the {records.NOUN}"
    if records.NAME_COLUMN:
        subject += f" {cells.pop(records.NAME_COLUMN)}"
    if "empire" in cells:
        subject += f" of {cells.pop('empire')}"
    details = "; ".join(f"{as_words(key)}: {_shorten(text)}" for key, text in cells.items())
    return f"{subject} ({details})" if details else subject


def _shorten(text: str) -> str:
    if codes.holds_code(text):
        return "a share code"
    return text[:LONGEST_CELL_SHOWN] or "blank"
