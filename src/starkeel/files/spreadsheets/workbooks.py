"""Reading and writing .xlsx workbooks. Import this late: openpyxl is slow to load."""

import datetime
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter, range_boundaries

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.files.spreadsheets.cells import BLANK, NOT_TEXT, CellType, SavedCell, text_cell
from starkeel.files.spreadsheets.rows import Cell, Columns

UNPACKED_BYTES = 50_000_000
MOST_SHEETS = 100
MOST_CELLS = 2_000_000  # with the blank ones that come before others
CELL_LENGTH = 32_767  # the format's own limit
TEXT_FORMAT = "@"  # what is typed into a cell of this format stays text

# XML cannot hold these, so the format spells them _x001B_, and guards text that looks like that.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
# openpyxl has no error of its own for a damaged file: it passes on whatever it runs into.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    SyntaxError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    OverflowError,
)

Lines = list[tuple[int, list[SavedCell]]]


def write_workbook(tables: Mapping[str, tuple[Columns, Iterable[Mapping[str, Cell]]]]) -> bytes:
    """A sheet for each table."""
    # Check every cell first: openpyxl leaves temporary files behind if it is stopped halfway.
    grids = {
        name: [
            [_escape(row.get(column, ""), name, column) for column in layout.columns]
            for row in rows
        ]
        for name, (layout, rows) in tables.items()
    }
    book = openpyxl.Workbook(write_only=True)
    for name, (layout, _) in tables.items():
        _write_sheet(book.create_sheet(name), layout, grids[name])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _escape(value: Cell, table: str, column: str) -> Cell:
    if not isinstance(value, str):
        return value
    text = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    if len(text) > CELL_LENGTH:
        raise Unusable(
            f"a workbook's cell holds {CELL_LENGTH:,} characters, and one {column} of the {table} "
            f"has {len(text):,}. Export CSV files instead."
        )
    return text


def _write_sheet(sheet: Any, layout: Columns, rows: list[list[Cell]]) -> None:
    sheet.freeze_panes = "A2"
    header = []
    for index, column in enumerate(layout.columns):
        dimension = sheet.column_dimensions[get_column_letter(index + 1)]
        longest = max((len(str(row[index])) for row in rows), default=0)
        dimension.width = 3 + min(max(longest, len(column), 6), 40)
        if column not in layout.figures:
            dimension.number_format = TEXT_FORMAT
        header.append(_make_cell(sheet, column))
        header[-1].font = Font(name="Calibri", size=11, bold=True)
    sheet.append(header)
    for row in rows:
        sheet.append([_make_cell(sheet, value) for value in row])


def _make_cell(sheet: Any, value: Cell) -> Any:
    if value == "":
        return None
    cell = WriteOnlyCell(sheet, value)
    if isinstance(value, str):
        cell.data_type = "s"  # else openpyxl makes a formula of what begins with =
        cell.number_format = TEXT_FORMAT
        cell.quotePrefix = bool(NOT_TEXT.match(value))
    return cell


def sheets_in(raw: bytes, label: str) -> dict[str, Lines]:
    """The rows that are not empty, with their numbers, for each sheet's title."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive, warnings.catch_warnings():
            # zipfile reads no more of a part than the size that is declared for it.
            if sum(part.file_size for part in archive.infolist()) > UNPACKED_BYTES:
                megabytes = UNPACKED_BYTES // 1_000_000
                raise Unusable(f"{label} unpacks to more than the limit of {megabytes} MB")
            warnings.filterwarnings("ignore", module="openpyxl")  # of styles that it drops
            return _Reader(raw, label, archive).sheets()
    except _DAMAGE:
        raise Unusable(
            f"{label} cannot be read as a workbook. It may be damaged, locked with a password "
            "or of another kind: save it again as .xlsx."
        ) from None


class _Reader:
    """openpyxl gives either a workbook's formulas or their results, so this opens it for each."""

    def __init__(self, raw: bytes, label: str, archive: zipfile.ZipFile) -> None:
        self.label = label
        self.archive = archive
        self.cells_read = 0
        self.results = openpyxl.load_workbook(
            io.BytesIO(raw), read_only=True, data_only=True, keep_links=False
        )
        limits.at_most(MOST_SHEETS, len(self.results.sheetnames), f"sheets in {label}")
        self.formulas = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, keep_links=False)

    def sheets(self) -> dict[str, Lines]:
        return {sheet.title: self._lines(sheet) for sheet in self.results.worksheets}

    def _lines(self, sheet: Any) -> Lines:
        rows: dict[int, list[SavedCell]] = {}
        for number, cells in enumerate(_rows_of(sheet), 1):
            self._count(max(len(cells), 1))
            saved = [_read_cell(cell) for cell in cells]
            while saved and not saved[-1].text:
                saved.pop()
            if saved:
                rows[number] = saved

        # A sheet that is opened to be read row by row does not tell of formulas or merged cells.
        xml = self.archive.read(sheet._worksheet_path)
        if re.search(rb"<(?:\w+:)?f[ >]", xml):
            self._mark_formulas_without_results(sheet, rows)
        for area in _MERGED.findall(xml):
            self._fill_merged(rows, area.decode())
        return sorted(rows.items())

    def _mark_formulas_without_results(self, sheet: Any, rows: dict[int, list[SavedCell]]) -> None:
        for results, formulas in zip(
            _rows_of(sheet), _rows_of(self.formulas[sheet.title]), strict=True
        ):
            for result, formula in zip(results, formulas, strict=True):
                if formula.data_type == "f" and result.value is None and result.data_type == "n":
                    cell = SavedCell(
                        formula.value if isinstance(formula.value, str) else "=", CellType.FORMULA
                    )
                    _put(rows.setdefault(formula.row, []), formula.column - 1, cell)

    def _fill_merged(self, rows: dict[int, list[SavedCell]], area: str) -> None:
        """A cell that is merged over several rows speaks for each of them."""
        left, top, _, bottom = (edge or 1 for edge in range_boundaries(area))
        if len(rows.get(top, ())) < left:
            return
        cell = rows[top][left - 1]
        # One amount over two rows may be meant once
        if cell.kind in (CellType.DIGITS, CellType.NUMBER):
            cell = SavedCell(cell.text, CellType.MERGED)
        self._count(max(bottom - top, 0) * left)
        for number in range(top + 1, bottom + 1):
            if number in rows:
                _put(rows[number], left - 1, cell)

    def _count(self, cells: int) -> None:
        self.cells_read += cells
        if self.cells_read > MOST_CELLS:
            raise Unusable(f"{self.label} has more than the limit of {MOST_CELLS:,} cells")


def _rows_of(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs declare a size that leaves cells out
    yield from sheet.iter_rows()


def _put(row: list[SavedCell], index: int, cell: SavedCell) -> None:
    row.extend([BLANK] * (index + 1 - len(row)))
    row[index] = cell


def _read_cell(cell: Any) -> SavedCell:
    match cell.value:
        case None:
            return BLANK
        case str(text) if cell.data_type == "e":
            return SavedCell(text, CellType.ERROR)
        case str(text) if cell.style_array.quotePrefix:
            return SavedCell(_unescape(text), CellType.MARKED)
        case str(text):
            return text_cell(_unescape(text))
        case bool(flag):
            return SavedCell("TRUE" if flag else "FALSE", CellType.FLAG)
        case int(number) | float(number):
            return _number(number, cell.number_format)
        case datetime.datetime() as moment if moment.time() == datetime.time():
            return SavedCell(str(moment.date()), CellType.DATE)
        case moment:
            return SavedCell(str(moment), CellType.DATE)


def _unescape(text: str) -> str:
    """Only what has to be escaped: openpyxl drops the guards of a workbook that Excel saved."""
    return _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text).strip()


def _number(number: float, shown_as: str) -> SavedCell:
    """Spreadsheets keep 15 digits: any more are the noise of their arithmetic."""
    if shown_as.endswith("%"):
        return SavedCell(f"{number * 100:.15g}%", CellType.NUMBER)
    text = f"{number:.15g}"
    if not text.removeprefix("-").isdigit():
        return SavedCell(text, CellType.NUMBER)
    if shown_as in ("General", TEXT_FORMAT, "0"):
        return SavedCell(text, CellType.DIGITS)
    if re.fullmatch("0+", shown_as):
        return SavedCell(text.zfill(len(shown_as)))
    if shown_as == "#,##0":
        return SavedCell(f"{int(text):,}", CellType.DIGITS)
    return SavedCell(text, CellType.NUMBER)
