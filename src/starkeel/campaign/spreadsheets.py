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
MONTHS = "january february march april may june july august september october november december"
MONTH = "|".join(f"{month}|{month[:3]}" for month in MONTHS.split())
NOT_TEXT = re.compile(  # a spreadsheet keeps such a cell as it is only after an apostrophe
    rf"""'*\s*(
        [=+\-@＝＋－＠]  # a formula
        | (?![1-9]\d{{0,10}}\Z) [.($€£]?\d[\d\s.,:/%()e+-]*([ap]m)?\Z  # 007, 1E5 or 3/4; a plain number is safe
        | ({MONTH})[\s/-]*\d+\Z | \d+[\s/-]*({MONTH})\Z  # a date
    )""",
    re.IGNORECASE | re.VERBOSE,
)
TICKS = {"1": "yes", "y": "yes", "x": "yes", "0": "no", "n": "no"}
NOTES = "notes"
OWN_COLUMNS = ("note", "remark", "comment")  # a column whose name begins so is the referee's own
TOTALS = re.compile(r"((grand|sub) ?)?totals?:?|sum:?", re.IGNORECASE)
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

    def raw(self, field: Field) -> Any:
        """A cell that is not blank, as its field reads it."""
        text = self.cells[field.key]
        match field:
            case Whole():
                return _whole(text, self.thousands)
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


def _whole(text: str, thousands: str) -> int | str:
    """Such as 1 200, 3.00 or an accountant's (59). Anything else is left for its field to refuse."""
    plain = re.sub(r"^\((.*)\)$", r"-\1", text).replace("\N{MINUS SIGN}", "-")
    grouped = rf"\d{{1,3}}(?:[\s'’{thousands}]\d{{3}}){{1,6}}"
    found = re.fullmatch(rf"([+-]?(?:{grouped}|\d{{1,20}}))(?:[.,]00?)?", plain)
    return int(re.sub(r"[^\d-]", "", found[1])) if found else text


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
        writer.writerow(f"'{each}" if isinstance(each, str) and NOT_TEXT.match(each) else each for each in cells)
    return "\ufeff" + file.getvalue()


class Header(NamedTuple):
    table: str
    separator: str
    line: int
    cells: list[str]


def read_sheet(
    text: str, label: str, layouts: Mapping[str, Layout], folder: Path | None = None
) -> tuple[str, list[Row]]:
    """Which table it is, and its rows."""
    limits.at_most(SHEET_BYTES, len(text), f"characters in {label}")
    text = text.removeprefix("\ufeff")
    header = _find_header(text, label, layouts)
    with Row({}, label, header.line).located():
        columns = _columns(header, layouts[header.table])
    below = [(line, cells) for line, cells in _lines(text, header.separator, label) if line > header.line]
    below = [(line, cells) for line, cells in below if "".join(cells) not in ("", "```") and cells != header.cells]
    if len(below) > 1 and _is_totals(below[-1][1]):
        del below[-1]
    rows, thousands = [], "," if header.separator == "," else ""  # elsewhere a comma may be a decimal point
    for line, cells in below:
        pairs = list(itertools.zip_longest(columns, cells, fillvalue=""))
        given = {column: each for column, each in pairs if column not in ("", NOTES)}
        row = Row(given, label, line, folder, thousands)
        if stray := [each for column, each in pairs if each and not column]:
            with row.located():
                raise Unusable(f"{quoted(stray[0])} is under no column's name")
        if any(given.values()):
            rows.append(row)
    return header.table, rows


def _find_header(text: str, label: str, layouts: Mapping[str, Layout]) -> Header:
    """The line that names the most columns, with any separator. A tie goes by the file's name, then to the first."""
    ranked = []
    for separator in ",;\t|":
        for line, cells in itertools.islice(_lines(text, separator, label), HEADER_WITHIN):
            for table, layout in layouts.items():
                if named := {fold(each) for each in cells} & {fold(column) for column in layout.columns}:
                    lacking = [key for key in layout.keys if fold(key) not in named]
                    rank = len(named), not lacking, table in label.lower(), -line
                    ranked.append((rank, Header(table, separator, line, cells), lacking))
    if not ranked:
        needs = "; ".join(f"for {table}, {series(layout.keys)}" for table, layout in layouts.items())
        raise Unusable(f"{label} has no header row. It needs at least these columns: {needs}.")
    _, header, lacking = max(ranked, key=lambda each: each[0])
    if lacking:
        raise Unusable(f"{label}, line {header.line}: a sheet of {header.table} needs a column for {series(lacking)}")
    return header


def _columns(header: Header, layout: Layout) -> list[str]:
    """Each one's proper name; NOTES for the referee's own, and "" where it has none."""
    columns: list[str] = []
    for typed in header.cells:
        if not typed or fold(typed).startswith(OWN_COLUMNS):
            columns.append(NOTES if typed else "")
            continue
        try:
            column = match(typed, layout.columns, f"column of {header.table}")
        except Unusable as error:
            raise Unusable(f'{error} To have it passed over, begin its name with "{NOTES}".') from None
        if column in columns:
            raise Unusable(f"there are two columns of {column}")
        columns.append(column)
    return columns


def _is_totals(cells: Sequence[str]) -> bool:
    """A word such as Total, and then only figures."""
    first, *rest = filter(None, cells)
    return bool(TOTALS.fullmatch(first)) and not any(map(str.isalpha, "".join(rest)))


def _lines(text: str, separator: str, label: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            bare = [each.strip() for each in cells]
            yield reader.line_num, [each.removeprefix("'") if NOT_TEXT.match(each) else each for each in bare]
    except csv.Error as error:
        raise Unusable(f"{label}, line {reader.line_num}: this is not CSV: {error}") from None
