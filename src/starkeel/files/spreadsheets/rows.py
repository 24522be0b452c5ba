"""The rows of a table, and the values of Fields as their cells."""

import contextlib
import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from pathlib import Path
from typing import Any, NamedTuple

from starkeel.core.errors import StarkeelError, Unusable
from starkeel.core.fields import Field, Flag, Group, Several, Whole
from starkeel.core.text.words import quoted
from starkeel.files.spreadsheets.cells import KnownNames

Cell = str | int
TICKS = {"1": "yes", "y": "yes", "x": "yes", "0": "no", "n": "no"}


@dataclass(frozen=True)
class Columns:
    """A table's columns."""

    columns: Sequence[str]
    keys: Sequence[str]  # those that a sheet must have
    figures: Collection[str] = ()  # those that hold numbers or flags; the rest hold text
    aliases: Mapping[str, str] = dataclass_field(default_factory=dict)  # other headers for them
    names: Mapping[str, KnownNames] = dataclass_field(default_factory=dict)  # for those that name


class SpreadsheetRow(NamedTuple):
    """Cells by column. `folder` is where the files that it names are, if it may name any."""

    cells: Mapping[str, str]
    label: str = ""
    line: int = 0
    folder: Path | None = None
    thousands: str = ","
    unit: str = "line"  # a workbook has rows instead

    @contextlib.contextmanager
    def located(self) -> Iterator[None]:
        """Give any error that the block raises this row's file and line."""
        try:
            yield
        except StarkeelError as error:
            fault = Unusable(error.problem, remedy=error.remedy)
            if self.unit == "line":
                fault.file = self.label
                fault.line = self.line
            else:
                fault.file = f"{self.label}, {self.unit} {self.line}"
            raise fault from None

    def raw(self, field: Field) -> Any:
        """A cell that is not blank, as its field reads it."""
        text = self.cells[field.key]
        match field:
            case Whole() if re.fullmatch(r"-?\d([.,]\d+)?E\+\d+", text):
                raise Unusable(
                    f"{field.key} must be a whole number in plain digits, not {quoted(text)}, "
                    "which a spreadsheet may have rounded. Format the column as a number."
                )
            case Whole():
                return whole_number(text, self.thousands)
            case Flag():
                return TICKS.get(text.lower(), text)
            case Several():
                return _items(text)
            case Group():
                pairs = [item.rpartition("=") for item in _items(text)]
                if len({key for key, _, _ in pairs if key}) < len(pairs):
                    raise Unusable(
                        f"{field.key} must be pairs, each once, such as A=1, B=2, "
                        f"not {quoted(text)}"
                    )
                return {key.strip(): value for key, _, value in pairs}
        return text


def whole_number(text: str, thousands: str) -> int | str:
    """Such as 1 200, 3.00 or an accountant's (59). Its field will refuse anything else."""
    plain = re.sub(r"^\((.*)\)$", r"-\1", text).replace("\N{MINUS SIGN}", "-")
    grouped = rf"\d{{1,3}}(?:[\s'’{thousands}]\d{{3}}){{1,6}}"
    found = re.fullmatch(rf"([+-]?(?:{grouped}|\d{{1,20}}))(?:[.,]00?)?", plain)
    return int(re.sub(r"[^\d-]", "", found[1])) if found else text


def _items(text: str) -> list[str]:
    rows = csv.reader(io.StringIO(text, newline=""), skipinitialspace=True)
    return [item.strip() for row in rows for item in row if item.strip()]


def to_cell(value: Any) -> Cell:
    """A plain value as a cell, which `SpreadsheetRow.raw` reads back."""
    if isinstance(value, Mapping):
        return to_cell([f"{key}={each}" for key, each in value.items()])
    if isinstance(value, list | tuple):
        return ", ".join(map(_quote_item, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int) else str(value or "")


def _quote_item(item: str) -> str:
    """Quote an item of a list as CSV would, if it needs that."""
    if set(item) & set(',"\n'):
        return '"' + item.replace('"', '""') + '"'
    return item
