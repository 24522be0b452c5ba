"""CSV as spreadsheets save it, and the values of Fields as its cells."""

import contextlib
import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.core import limits
from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Field, Flag, Group, Several, Whole
from starkeel.core.words import fold, match, quoted, series

Cell = str | int
FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")  # a spreadsheet takes such a cell for text only after an apostrophe
TICKS = {"1": "yes", "y": "yes", "x": "yes", "0": "no", "n": "no"}
NOTES = "notes"  # a column whose name begins so is the referee's own
HEADER_WITHIN = 50  # rows
SHEET_BYTES = 20_000_000  # room for the export of the most ships, each with a design of its own


class Layout(NamedTuple):
    """A table's columns, and those of them that a sheet must have."""

    columns: Sequence[str]
    keys: Sequence[str]


class Row(NamedTuple):
    """Cells by column. `folder` is where the files that it names are, if it may name any."""

    cells: Mapping[str, str]
    label: str = ""
    line: int = 0
    folder: Path | None = None
    thousands: str = ","

    @contextlib.contextmanager
    def located(self) -> Iterator[None]:
        try:
            yield
        except StarkeelError as error:
            fault = Unusable(str(error))
            fault.file, fault.line = self.label, self.line
            raise fault from None

    def rank(self, column: str) -> tuple[bool, int, str]:
        """For sorting by a column of plain numbers, with blanks last."""
        text = self.cells.get(column, "")
        return not text, len(text), text

    def raw(self, field: Field) -> Any:
        """A cell that is not blank, as its field reads it."""
        text = self.cells[field.key]
        match field:
            case Whole():
                text = text.replace("\N{MINUS SIGN}", "-")
                found = re.fullmatch(rf"([+-]?\d{{1,3}}(?:[\s'{self.thousands}]\d{{3}})+|[+-]?\d+)(?:[.,]00?)?", text)
                return re.sub(r"[^\d+-]", "", found[1]) if found else text
            case Flag():
                return TICKS.get(text.lower(), text)
            case Several():
                return _items(text)
            case Group():
                pairs = [item.rpartition("=") for item in _items(text)]
                if len({key for key, _, _ in pairs if key}) < len(pairs):
                    raise Unusable(f"{field.key} must be pairs, each once, such as A=1, B=2, not {quoted(text)}")
                return {key.strip(): value for key, _, value in pairs}
        return text


def _items(text: str) -> list[str]:
    rows = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    return [item.strip() for row in rows for item in row if item.strip()]


def cell(value: Any) -> Cell:
    """A plain value, as `Row.raw` takes it back."""
    if isinstance(value, Mapping):
        return cell([f"{key}={each}" for key, each in value.items()])
    if isinstance(value, list | tuple):
        return ", ".join('"{}"'.format(item.replace('"', '""')) if set(item) & set(',"\n') else item for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int) else str(value or "")


def write_sheet(columns: Sequence[str], rows: Iterable[Mapping[str, Cell]]) -> str:
    """The byte-order mark is how Excel knows it for UTF-8."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(columns)
    for row in rows:
        cells = (row.get(column, "") for column in columns)
        writer.writerow(f"'{each}" if isinstance(each, str) and FORMULA.match(each) else each for each in cells)
    return "\ufeff" + file.getvalue()


def read_sheet(
    text: str, label: str, layouts: Mapping[str, Layout], folder: Path | None = None
) -> tuple[str, list[Row]]:
    """Which table it is, and its rows. The header is the line that names the most columns, with any separator."""
    limits.at_most(SHEET_BYTES, len(text), f"characters in {label}")
    text, headers = text.removeprefix("\ufeff"), []
    for separator in ",;\t|":
        for line, cells in itertools.islice(_lines(text, separator, label), HEADER_WITHIN):
            for table, layout in layouts.items():
                named = {fold(each) for each in cells} & {fold(column) for column in layout.columns}
                if named >= {fold(key) for key in layout.keys}:
                    headers.append(((len(named), table in label.lower(), -line), table, separator, line, cells))
    if not headers:
        needs = series([f"{series(layout.keys)} for {table}" for table, layout in layouts.items()], "or")
        raise Unusable(f"{label} has no header row. It needs the columns {needs}.")
    _, table, separator, first, header = max(headers, key=lambda found: found[0])
    with Row({}, label, first).located():
        columns = [_column(each, table, layouts[table]) for each in header]
        if repeated := [each for at, each in enumerate(columns) if each in columns[:at] and each not in ("", NOTES)]:
            raise Unusable(f"there are two columns of {repeated[0]}")
    rows = []
    for line, cells in _lines(text, separator, label):
        if line > first and any(cells) and cells != header:
            pairs = list(itertools.zip_longest(columns, cells, fillvalue=""))
            given = {column: each for column, each in pairs if column and column != NOTES}
            rows += [Row(given, label, line, folder, "," * (separator == ","))] * any(given.values())
            if stray := [each for column, each in pairs if each and not column]:
                with Row({}, label, line).located():
                    raise Unusable(f"{quoted(stray[0])} is under no column's name")
    return table, rows


def _column(typed: str, table: str, layout: Layout) -> str:
    try:
        return NOTES if fold(typed).startswith(NOTES) else typed and match(typed, layout.columns, f"column of {table}")
    except Unusable as error:
        raise Unusable(f'{error} To have it passed over, begin its name with "{NOTES}".') from None


def _lines(text: str, separator: str, label: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            bare = [each.strip() for each in cells]
            yield reader.line_num, [each.removeprefix("'") if FORMULA.match(each) else each for each in bare]
    except csv.Error as error:
        raise Unusable(f"{label}, line {reader.line_num}: this is not CSV: {error}") from None
