"""The commands that change the referee's records, export them, and take steps back."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from starkeel.campaign import undoing
from starkeel.campaign.records import answers, edits, exporting, importing
from starkeel.campaign.records.reapplying import describe_entry
from starkeel.campaign.records.tables import TABLES
from starkeel.campaign.reports import contents
from starkeel.campaign.state.campaign_file import CampaignFile
from starkeel.campaign.turns.decisions import waiting_decision
from starkeel.core.fields import Values
from starkeel.files.spreadsheets.files import (
    Spreadsheet,
)
from starkeel.storage.log import Entry
from starkeel.storage.saved_game import Location

AnyPath = str | os.PathLike[str]


class EditableCampaign(CampaignFile):
    """The part of `Campaign` that plays no year."""

    def __init__(self, path: Location) -> None:
        super().__init__(path)
        self.passed_over: list[str] = []  # what was not read of the last sheets or posts
        self.redone: list[str] = []  # the dropped edits that were last applied again
        self.not_redone: list[str] = []  # the ones that failed, and why

    # The referee's records

    def edit(
        self,
        table: str,
        cells: Values,
        reason: str,
        *,
        remove: bool = False,
        folder: Path | None = None,
        since: int | None = None,
    ) -> str:
        """Add, change or remove one row, and return what was done.

        Its design may be a file in `folder`. With `since`, a length that the log had, the same
        edit is not logged a second time after that.
        """
        world = self.world()
        reason = edits.read_reason(reason)
        text = edits.apply_edit(world, table, cells, reason, remove=remove, folder=folder)
        if since is not None and edits.is_logged(self.log, text, reason, since):
            return f"The log has {text} already, so it was not made a second time."
        return edits.save_edit(self, world, text, reason)

    def answer(
        self,
        number: int,
        answer: str = "",
        table: str = "",
        cells: Values | None = None,
        *,
        reason: str = "",
        remove: bool = False,
        folder: Path | None = None,
    ) -> str:
        """Settle a decision, with an edit if there is a `table`, and return what was done.

        Only its own empire is told the `answer`. Any whose records change is told the `reason`.
        """
        world = self.world()
        decision = waiting_decision(world, number)
        reason = edits.read_reason(reason or answers.USUAL_REASON)
        edit = ""
        if table or cells:
            edit = edits.apply_edit(world, table, cells or {}, reason, remove=remove, folder=folder)
        return edits.save_edit(self, world, answers.settle(world, decision, answer, edit), reason)

    def take(self, sheets: Sequence[Spreadsheet | AnyPath], reason: str) -> str:
        """Import all or none of some spreadsheets. Returns what was done and passed over."""
        world = self.world()
        reason = edits.read_reason(reason)
        sources = [each if isinstance(each, Spreadsheet) else Path(each) for each in sheets]
        imported = importing.import_sheets(world, sources, reason)
        done = edits.save_edit(self, world, f"the import of {imported.read}", reason)
        self.passed_over = imported.passed_over
        return " ".join([done, *self.passed_over])

    def export(self, names: Iterable[str] = TABLES) -> dict[str, str]:
        """Each table as CSV, or only these."""
        return exporting.tables_as_csv(self.world(), names)

    def export_workbook(self) -> bytes:
        """Every table, as the contents of one .xlsx file."""
        return exporting.tables_as_workbook(self.world())

    def export_to(self, path: AnyPath) -> list[Path]:
        """Write a new .xlsx file, or else a folder of CSV files. Returns the files."""
        return exporting.write_tables(self.world(), Path(path))

    def not_exported(self) -> str:
        """A sentence that says what an export leaves out."""
        return contents.not_exported(self)

    # Undoing

    def undo(self, *, year: bool = False, keep_edits: bool = False) -> str:
        """Take back the last year, battle or edit; with `year`, the last year and all since.

        A year's orders come back with it. `keep_edits` implies `year`, and applies the dropped
        edits again.
        """
        year = year or keep_edits
        text = self.undo_preview(year=year)
        entry = undoing.undo(self, year=year)
        if keep_edits:
            dropped = [edit for edit in undoing.edits_on_offer(self) if edit.undo is entry]
            self.redone, self.not_redone = undoing.redo(self, dropped)
        return text

    def undo_preview(self, *, year: bool = False) -> str:
        """What `undo` would take back, such as "year 3"."""
        return undoing.describe_undo(self.log, year=year)

    def to_undo(self, *, year: bool = False) -> list[Entry]:
        """The entries that `undo` would take back, in their order."""
        return undoing.entries_to_undo(self.log, year=year)

    def undo_drops(self) -> list[str]:
        """The edits and battles that would go with the last year."""
        return [describe_entry(entry) for entry in self.to_undo(year=True) if entry.kind != "turn"]

    def dropped_edits(self) -> list[str]:
        """The edits that went when a year or battle was undone, and can be applied again."""
        return [describe_entry(edit.entry) for edit in undoing.edits_on_offer(self)]

    def redo_edits(self) -> list[str]:
        """Apply the dropped edits again. Returns those that were; `not_redone` has the rest."""
        self.redone, self.not_redone = undoing.redo(self, undoing.edits_on_offer(self))
        return self.redone

    def forget_edits(self) -> None:
        """Stop offering the edits that have been dropped so far."""
        undoing.forget_edits(self)
