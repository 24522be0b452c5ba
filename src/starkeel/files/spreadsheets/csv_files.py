"""CSV as spreadsheets save it and people type it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from starkeel.core.errors import Unusable
from starkeel.files.spreadsheets.cells import (
    ERRORS,
    MONTHS,
    NOT_TEXT,
    CellType,
    SavedCell,
    text_cell,
)
from starkeel.files.spreadsheets.rows import Cell

SEPARATORS = ",;\t|"
_MONTH = f"(?:{'|'.join(MONTHS)})"
_NOT_PLAIN = re.compile(  # each group is named for a CellType
    rf"""(?P<DIGITS> [1-9]\d* )
    | (?P<ERROR> {ERRORS} )
    | (?P<LIKE_DATE>  # as spreadsheets write one: 5-Sep, Sep-05, 9/5/2027 or 2027-09-05
        \d\d?-{_MONTH}(?:-\d\d)? | {_MONTH}-\d\d
        | \d\d?/\d\d?/(?:\d\d)?\d\d | \d\d\.\d\d\.\d{{4}} | \d{{4}}-\d\d-\d\d
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def write_csv(columns: Sequence[str], rows: Iterable[Mapping[str, Cell]]) -> str:
    """The byte-order mark is how Excel knows it for UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(columns)
    for row in rows:
        writer.writerow(_mark_as_text(row.get(column, "")) for column in columns)
    return "\ufeff" + file.getvalue()


def _mark_as_text(value: Cell) -> Cell:
    return f"'{value}" if isinstance(value, str) and NOT_TEXT.match(value) else value


def csv_lines(
    text: str, separator: str, label: str, *, check_quotes: bool = True
) -> Iterator[tuple[int, list[SavedCell]]]:
    """Each row's cells, with the line on which it begins."""
    # With an empty line added, even a quote left open in the last row runs over a line's end.
    lines = [*io.StringIO(text, newline=""), ""]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            spanned = lines[start : reader.line_num]
            if check_quotes and len(spanned) > 1 and _swallows_rows(spanned, len(cells), separator):
                raise _open_quote(label, start + 1)
            yield start + 1, [_read_cell(each.strip()) for each in cells]
            start = reader.line_num
    except csv.Error as error:
        if reader.line_num > start + 1:
            raise _open_quote(label, start + 1) from None
        raise Unusable(f"{label}, line {start + 1}: this is not CSV: {error}") from None


def _swallows_rows(lines: Sequence[str], width: int, separator: str) -> bool:
    """Are these lines rows that a stray quote has joined, not one row with a break in a cell?"""
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    # A second stray quote may have closed the first. Then each line is as wide as a whole row.
    return width > 3 and all(line.count(separator) == width - 1 for line in lines)


def _open_quote(label: str, line: int) -> Unusable:
    error = Unusable('a quote (") opens a cell here and is not closed. Close it, or take it out.')
    error.file = label
    error.line = line
    return error


def _read_cell(text: str) -> SavedCell:
    found = _NOT_PLAIN.fullmatch(text)
    return SavedCell(text, CellType[str(found.lastgroup)]) if found else text_cell(text)
