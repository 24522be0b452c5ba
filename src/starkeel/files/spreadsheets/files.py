"""The files that a referee hands in: CSV files, workbooks, and folders of them."""

from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import NamedTuple

from starkeel.core.errors import Unusable
from starkeel.files.spreadsheets.passed_over import PassedOver
from starkeel.files.spreadsheets.reading import (
    SHEET_BYTES,
    SpreadsheetTable,
    read_csv,
    read_workbook,
)
from starkeel.files.spreadsheets.rows import Columns
from starkeel.files.toml.source import check_size, decode, read_bytes

WORKBOOK = ".xlsx"
OTHER_WORKBOOKS = (".xls", ".xlsb", ".xlsm", ".ods", ".numbers")


class Spreadsheet(NamedTuple):
    """A CSV file or a workbook, whichever the `label` ends as.

    `folder` is where the designs that it names are, if it may name any files.
    """

    label: str
    content: str | bytes
    folder: Path | None = None

    @property
    def text(self) -> str:
        """Of a CSV file."""
        if isinstance(self.content, str):
            return self.content
        return decode(self.content, self.label, SHEET_BYTES)


def _suffix(name: str | Path) -> str:
    return PurePath(name).suffix.lower()


def is_workbook(name: str | Path) -> bool:
    """Is it named as one? A kind of workbook that Starkeel does not know is refused."""
    if _suffix(name) in OTHER_WORKBOOKS:
        raise Unusable(f"{name}: a spreadsheet must be an .xlsx or a .csv file")
    return _suffix(name) == WORKBOOK


def is_spreadsheet(name: str | Path) -> bool:
    return _suffix(name) in (".csv", ".tsv", WORKBOOK, *OTHER_WORKBOOKS)


def read_spreadsheet(file: Path) -> Spreadsheet:
    return Spreadsheet(str(file), read_bytes(file, SHEET_BYTES), file.parent)


def sheets_in_path(path: Path, passed_over: PassedOver) -> list[Spreadsheet]:
    """A file; or a folder's CSV files or, if it has none, its workbooks."""
    if not path.is_dir():
        return [read_spreadsheet(path)]
    # Excel and macOS leave files of their own, named ~$... and ._..., beside the real ones.
    files = [
        file
        for file in sorted(path.glob("*"))
        if is_spreadsheet(file) and not file.name.startswith(("~$", "._"))
    ]
    csv_files = [file for file in files if _suffix(file) == ".csv"]
    chosen = csv_files or [file for file in files if _suffix(file) == WORKBOOK]
    if not chosen:
        raise Unusable(f"there is no CSV file or {WORKBOOK} workbook in {path}")
    for file in files:
        if file not in chosen:
            passed_over.add(str(file), f"only the folder's {_suffix(chosen[0])} files are read")
    return [read_spreadsheet(file) for file in chosen]


def tables_in(
    sheet: Spreadsheet, layouts: Mapping[str, Columns], passed_over: PassedOver
) -> list[SpreadsheetTable]:
    if is_workbook(sheet.label) and isinstance(sheet.content, bytes):
        check_size(sheet.content, sheet.label, SHEET_BYTES)
        return read_workbook(sheet.content, sheet.label, layouts, passed_over, sheet.folder)
    return [read_csv(sheet.text, sheet.label, layouts, passed_over, sheet.folder)]
