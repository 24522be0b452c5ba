"""What the referee's tables share.

An edit is one row and an import is many. Each row adds a thing or changes it. A column that is
left out stays as it was, and a blank cell goes back to its default.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from starkeel.campaign.state.renaming import current_name, names_of, rename
from starkeel.core import limits
from starkeel.core.campaign.records import (
    THE_REFEREE,
    Empire,
)
from starkeel.core.campaign.world import World
from starkeel.core.errors import Unusable
from starkeel.core.fields import (
    REQUIRED,
    Field,
    Text,
    Whole,
    read_table,
)
from starkeel.core.text.names import Names
from starkeel.core.text.words import fold, join_first, match_name
from starkeel.files.spreadsheets.rows import Cell, Columns, SpreadsheetRow

NAME = Text("name")
EMPIRE = Text("empire", "whose it is")
NEW_NAME = Text("new_name", "to rename it", default="")
DESIGN = Text("design", "a file, an example or a share code", longest=limits.TEXT_LENGTH)


def read_row(
    fields: Sequence[Field], row: SpreadsheetRow, before: Mapping[str, Cell] | None = None
) -> dict[str, Any]:
    """Read a row's cells, and for any that it lacks, those that the thing had `before`."""
    cells = {key: str(cell) for key, cell in (before or {}).items()}
    cells.update(row.cells)
    for field in fields:
        if field.default is REQUIRED and not cells.get(field.key):
            hint = f" ({field.help})" if field.help else ""
            raise Unusable(f"{field.key} is missing{hint}")
    merged = row._replace(cells=cells)
    filled = {field.key: merged.raw(field) for field in fields if cells.get(field.key)}
    return read_table(fields, filled)


def sort_by_column(rows: Sequence[SpreadsheetRow], column: Whole) -> list[SpreadsheetRow]:
    """Sort rows by a column of numbers, with the blanks last."""

    def rank(row: SpreadsheetRow) -> float:
        with row.located():
            return read_row([column], row)[column.key] or math.inf

    return sorted(rows, key=rank)


class RecordTable(ABC):
    """One table of a world, for one edit or import."""

    KEYS: ClassVar[Sequence[str]] = ("name",)  # the columns that say which thing a row is of
    NAME_COLUMN: ClassVar[str] = "name"  # blank, if its rows have no names
    NOUN: ClassVar[str]  # what a row is of

    def __init__(self, world: World, reason: str = "") -> None:
        self.world = world
        self.reason = reason
        self.touched: dict[str, list[str]] = {}  # what each empire is to be told of
        self.repeated: list[SpreadsheetRow] = []  # those that an earlier import has brought already

    @property
    @abstractmethod
    def fields(self) -> Sequence[Field]: ...

    @property
    def layout(self) -> Columns:
        return Columns([field.key for field in self.fields], self.KEYS)

    @abstractmethod
    def rows(self) -> Iterator[dict[str, Cell]]:
        """The rows that an export has."""

    def all_rows(self) -> Iterator[dict[str, Cell]]:
        """The rows, with any that an export leaves out as having nothing to say."""
        return self.rows()

    @abstractmethod
    def put(self, row: SpreadsheetRow) -> None:
        """Add or change the thing that a row is of."""

    def remove(self, row: SpreadsheetRow) -> None:
        raise Unusable("nothing is removed from this table: change it, or undo what added it")

    def adds(self, row: SpreadsheetRow) -> bool:
        """Is the row of something new?"""
        if not self.NAME_COLUMN:
            return False
        names = Names(names_of(self.world, self.NOUN, self._owner(row)))
        return row.cells.get(self.NAME_COLUMN, "") not in names

    def _owner(self, row: SpreadsheetRow) -> Empire | None:
        return self.empire(row) if "empire" in self.KEYS else None

    def take(self, rows: Sequence[SpreadsheetRow]) -> None:
        """Take in some rows. New names are given last, so the rows use the old ones."""
        renaming = [row for row in rows if row.cells.get(NEW_NAME.key)]
        for row in renaming:
            with row.located():
                name = read_row([Text(self.NAME_COLUMN)], row)[self.NAME_COLUMN]
                match_name(name, names_of(self.world, self.NOUN, self._owner(row)), self.NOUN)
        self._refuse_overtyped_names(rows)
        self.put_all(rows)
        for row in renaming:
            with row.located():
                self._rename(row)

    def _rename(self, row: SpreadsheetRow) -> None:
        owner = self._owner(row)
        old = row.cells[self.NAME_COLUMN]
        new = read_row([NEW_NAME], row)[NEW_NAME.key]
        rename(self.world, self.NOUN, owner, old, new)
        if new != old:
            told = [owner.name] if owner else list(self.world.empires)
            for name in told:
                self.world.tell(name, THE_REFEREE, f"renamed the {self.NOUN} {old} to {new}")

    def _refuse_overtyped_names(self, rows: Sequence[SpreadsheetRow]) -> None:
        """In a sheet of the whole table, a new row just like a missing one was typed over it."""
        if self.NAME_COLUMN != "name" or not any(row.line for row in rows):
            return
        known = {self._key(cells): cells for cells in self.rows()}
        missing = known.keys() - {self._key(row.cells) for row in rows}
        has_all_columns = rows[0].cells.keys() >= set(self.layout.columns) - {NEW_NAME.key}
        has_most_rows = len(missing) <= len(known) // 2
        is_whole_table = len(rows) >= len(known) and (has_all_columns or has_most_rows)
        if not missing or not is_whole_table:
            return

        for row in rows:
            columns = [column for column in row.cells if column not in self.KEYS]
            if self._key(row.cells) in known or not any(row.cells[column] for column in columns):
                continue
            for key in sorted(missing):
                if all(row.cells[column] == str(known[key].get(column, "")) for column in columns):
                    with row.located():
                        raise Unusable(self._overtyped_message(row, known[key]))

    def _key(self, cells: Mapping[str, Cell]) -> tuple[str, ...]:
        return tuple(fold(str(cells.get(key, ""))) for key in self.KEYS)

    def _overtyped_message(self, row: SpreadsheetRow, was: Mapping[str, Cell]) -> str:
        if self.NOUN == "ship" and fold(row.cells["name"]) == fold(str(was["name"])):
            purpose = "To hand it over"
            step = f'put {row.cells["empire"]} under "taken by"'
        else:
            purpose = "To rename it"
            step = f'put {row.cells["name"]} under "new name"'
        return (
            f"this would add a second {self.NOUN} just like {was['name']}. "
            f"{purpose}, keep its row as it was and {step}. To have both, list both."
        )

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        seen = set()
        for row in rows:
            with row.located():
                key = self._key(row.cells)
                if key in seen and "name" in self.KEYS:
                    raise Unusable(f"{row.cells['name']} has two rows")
                seen.add(key)
                self.put(row)

    def empire(self, row: SpreadsheetRow) -> Empire:
        name = current_name(self.world, read_row([EMPIRE], row)["empire"])
        return self.world.empires[match_name(name, self.world.empires, "empire")]

    def touch(self, empire: str, name: str) -> None:
        """Note something that its owner must be told has changed."""
        self.touched.setdefault(empire, []).append(name)

    def tell_owners(self) -> None:
        """Tell each empire what of its own has changed, and why."""
        for empire, names in self.touched.items():
            changed = join_first(dict.fromkeys(names), 6)
            self.world.tell(empire, THE_REFEREE, f"changed {changed}. {self.reason}")
