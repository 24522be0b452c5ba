"""From a CSV file or a workbook to the rows of its tables."""

import itertools
import re
import string
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.text.words import fold, quoted
from starkeel.files.spreadsheets.cells import BLANK, TOTALS, CellType, SavedCell, figure_in, text_in
from starkeel.files.spreadsheets.csv_files import SEPARATORS, csv_lines
from starkeel.files.spreadsheets.headers import (
    NOTES,
    Header,
    columns_of,
    is_notes,
    no_header,
    possible_headers,
)
from starkeel.files.spreadsheets.passed_over import PassedOver
from starkeel.files.spreadsheets.rows import Columns, SpreadsheetRow, whole_number

SHEET_BYTES = 20_000_000  # room for the export of the most ships, each with a design of its own
Lines = Sequence[tuple[int, Sequence[SavedCell]]]  # each row's number and cells


class SpreadsheetTable(NamedTuple):
    """What one CSV file, or one sheet of a workbook, holds."""

    name: str
    rows: list[SpreadsheetRow]
    label: str


def read_csv(
    text: str,
    label: str,
    layouts: Mapping[str, Columns],
    passed_over: PassedOver,
    folder: Path | None = None,
) -> SpreadsheetTable:
    limits.at_most(SHEET_BYTES, len(text), f"characters in {label}")
    text = text.lstrip("\ufeff")

    # The header is the line that names the most columns, with any separator.
    found: list[tuple[Header, str]] = []
    for separator in SEPARATORS:
        early = csv_lines(text, separator, label, check_quotes=False)
        found += [
            (each, separator) for each in possible_headers(early, PurePath(label).name, layouts)
        ]
    if not found:
        raise no_header(label, layouts)
    header, separator = max(found, key=lambda each: each[0].fit)

    thousands = "," if separator == "," else ""  # elsewhere a comma may be a decimal point
    lines = list(csv_lines(text, separator, label))
    place = SpreadsheetRow({}, label, header.line, folder, thousands)
    return _table(lines, header, layouts[header.table], place, passed_over)


def read_workbook(
    raw: bytes,
    label: str,
    layouts: Mapping[str, Columns],
    passed_over: PassedOver,
    folder: Path | None = None,
) -> list[SpreadsheetTable]:
    """A sheet is the table that it is named for, or else the one that its header shows."""
    from starkeel.files.spreadsheets.workbooks import sheets_in

    sheets = {title: lines for title, lines in sheets_in(raw, label).items() if lines}
    tables = []
    for title, lines in sheets.items():
        where = f"{label}, sheet {quoted(title)}"
        named = {table: layout for table, layout in layouts.items() if fold(title) == table}
        header = max(
            possible_headers(lines, title, named or layouts),
            default=None,
            key=lambda each: each.fit,
        )
        must_be_table = bool(named) or len(sheets) == 1
        if must_be_table and header is None:
            raise no_header(where, named or layouts)
        if header and (must_be_table or _is_likely(header, title)):
            place = SpreadsheetRow({}, where, header.line, folder, unit="row")
            tables.append(_table(lines, header, layouts[header.table], place, passed_over))
        else:
            passed_over.add(where, "not a table of the campaign")
    if not tables:
        raise no_header(label, layouts)
    return tables


def _is_likely(header: Header, title: str) -> bool:
    """Is this a table, and not a sheet of the referee's own that shares a word or two with one?"""
    if is_notes(title):
        return False
    width = sum(1 for text in header.cells if text and not is_notes(text))
    mostly_known = header.fit.columns > max(1, width / 2)
    return mostly_known or (header.fit.named_so and header.fit.has_keys)


def _table(
    lines: Lines, header: Header, layout: Columns, place: SpreadsheetRow, passed_over: PassedOver
) -> SpreadsheetTable:
    """`place` is the header's, and each row is a copy of it."""
    with place.located():
        columns = columns_of(header, layout)

    # Set aside what is not a row of the table.
    body = []
    for line, cells in lines:
        texts = [cell.text for cell in cells]
        if line == header.line or re.fullmatch(r"|```\w*|sep=.?", "".join(texts)):
            continue
        if line < header.line:
            passed_over.add_row(place._replace(line=line), "above the header")
        elif texts == header.cells:
            passed_over.add_row(place._replace(line=line), "the header again")
        else:
            body.append((line, [*cells, *[BLANK] * (len(columns) - len(cells))]))
    if len(body) > 1:
        last = place._replace(line=body[-1][0])
        with last.located():
            if _ends_in_totals(body, columns, layout, place.thousands):
                passed_over.add_row(last, "a row of totals")
                del body[-1]
    for index, column in enumerate(columns):
        if column == NOTES and any(cells[index].text for _, cells in body):
            heading = quoted(header.cells[index])
            passed_over.add(f"the column {heading} of {place.label}", "your own notes")

    rows = []
    for line, cells in body:
        row = place._replace(line=line)
        with row.located():
            typed = _read_cells(cells, columns, layout, line)
        if any(typed.values()):
            rows.append(row._replace(cells=typed))
    return SpreadsheetTable(header.table, rows, place.label)


def _read_cells(
    cells: Sequence[SavedCell], columns: Sequence[str], layout: Columns, line: int
) -> dict[str, str]:
    """What was typed in each column of one row."""
    typed = {}
    for index, cell in enumerate(cells):
        column = columns[index] if index < len(columns) else ""
        if cell.text and not column:
            raise Unusable(f"{quoted(cell.text)} is under no column's name")
        try:
            if column in layout.figures:
                typed[column] = figure_in(cell)
            elif column not in ("", NOTES):
                typed[column] = text_in(cell, layout.names.get(column))
        except Unusable as error:
            raise Unusable(f"cell {_letters(index)}{line} ({column}) {error}") from None
    return typed


def _letters(index: int) -> str:
    """A spreadsheet's name for a column: A for 0, and AA for 26."""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + string.ascii_uppercase[last]


def _ends_in_totals(body: Lines, columns: Sequence[str], layout: Columns, thousands: str) -> bool:
    """Is the last row a word such as Total and then only figures, and not a thing of that name?"""
    *above, last = [cells for _, cells in body]
    filled = [(index, cell) for index, cell in enumerate(last) if cell.text]
    _, word = filled[0]
    rest = filled[1:]
    if word.kind is CellType.MARKED or not re.fullmatch(TOTALS, word.text, re.IGNORECASE):
        return False
    if any(cell.kind is CellType.FORMULA for _, cell in rest):
        return True
    if any(letter.isalpha() for _, cell in rest for letter in cell.text):
        return False
    if not all(last[columns.index(key)].text for key in layout.keys):
        return True

    # It could be a row like any other, so its figures decide.
    sums = [0] * len(last)
    for cells in above:
        for index, cell in enumerate(itertools.islice(cells, len(last))):
            number = whole_number(cell.text, thousands)
            sums[index] += number if isinstance(number, int) else 0
    adds_up = all(whole_number(cell.text, thousands) == sums[index] for index, cell in rest)
    if fold(word.text) == "sum":
        return adds_up and bool(rest)
    if not adds_up:
        raise Unusable(
            f"{quoted(word.text)} looks like a row of totals, but its figures do not add up. "
            f"Remove the row or, if it is a name, put an apostrophe before it: '{word.text}"
        )
    return True
