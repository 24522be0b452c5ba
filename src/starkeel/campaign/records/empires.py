"""The referee's table of empires."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from starkeel.campaign.records.base import (
    NAME,
    NEW_NAME,
    RecordTable,
    read_row,
)
from starkeel.campaign.state.renaming import check_name_is_free
from starkeel.core import limits
from starkeel.core.campaign.records import (
    ALLIED,
    HOSTILE,
    MOST_EMPIRES,
    Empire,
)
from starkeel.core.errors import Unusable
from starkeel.core.fields import (
    Choice,
    Field,
    Group,
    Several,
    Values,
    Whole,
)
from starkeel.core.text.names import Names
from starkeel.core.text.words import match_name
from starkeel.files.spreadsheets.rows import Cell, SpreadsheetRow, to_cell


class EmpireTable(RecordTable):
    """The groups of the rules' record, such as traits, are spread over columns of their own."""

    NOUN = "empire"

    @property
    def fields(self) -> Sequence[Field]:
        rules = self.world.campaign_rules
        empire = Choice("empire", options=list(self.world.empires))
        fields: list[Field] = [NAME]
        for stance in (ALLIED, HOSTILE):
            fields.append(
                Several(stance, f"the empires that it is {stance} to", each=empire, default=())
            )
        for currency in rules.CURRENCIES:
            help = f"{currency} paid each year"
            fields.append(Whole(_income_column(currency), help, low=-limits.FIGURE, default=0))
        for field in rules.RECORD.fields:
            fields += [replace(column, default=None) for column in _columns_of(field)]
        return [*fields, NEW_NAME]

    def rows(self) -> Iterator[dict[str, Cell]]:
        return map(self._row, self.world.empires.values())

    def _row(self, empire: Empire) -> dict[str, Cell]:
        rules = self.world.campaign_rules
        row: dict[str, Any] = {"name": empire.name}
        for stance in (ALLIED, HOSTILE):
            row[stance] = [name for name, own in empire.stances.items() if own == stance]
        for currency in rules.CURRENCIES:
            row[_income_column(currency)] = empire.income.get(currency, 0)
        for key, value in rules.RECORD.read(empire.record).items():
            if isinstance(value, Mapping):
                row.update(value)
            elif value:
                row[key] = value
        return {key: to_cell(value) for key, value in row.items()}

    def _rename(self, row: SpreadsheetRow) -> None:
        names = list(self.world.empires)
        super()._rename(row)
        now = dict(zip(names, self.world.empires, strict=True))
        self.touched = {now[name]: touched for name, touched in self.touched.items()}

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        """All the empires are founded first, as their stances may name one another."""
        for row in rows:
            with row.located():
                name = Names(self.world.empires).spelled(read_row([NAME], row)["name"])
                check_name_is_free(self.world, name)
                self.world.empires.setdefault(name, Empire(name))
                limits.at_most(MOST_EMPIRES, len(self.world.empires), "empires")
        super().put_all(rows)
        self.world.forget()

    def put(self, row: SpreadsheetRow) -> None:
        empire = self.world.empires[match_name(row.cells["name"], self.world.empires, "empire")]
        before = self._row(empire)
        values = read_row(self.fields, row, before)

        both = set(values[ALLIED]) & set(values[HOSTILE])
        if both:
            raise Unusable(f"{empire.name} cannot be both allied and hostile to {min(both)}")
        empire.stances = dict.fromkeys(values[ALLIED], ALLIED)
        empire.stances.update(dict.fromkeys(values[HOSTILE], HOSTILE))
        empire.stances.pop(empire.name, None)

        currencies = self.world.campaign_rules.CURRENCIES
        empire.income = {currency: values[_income_column(currency)] for currency in currencies}
        empire.record = self._record(values)
        if self._row(empire) != before:
            self.touch(empire.name, "your record")

    def _record(self, values: Values) -> Any:
        """Gather the columns of the record back into its groups."""
        record_field = self.world.campaign_rules.RECORD
        record: dict[str, Any] = {}
        for field in record_field.fields:
            filled = [column for column in _columns_of(field) if values[column.key] is not None]
            given = {column.key: column.write(values[column.key]) for column in filled}
            if given and isinstance(field, Group):
                record[field.key] = given
            else:
                record.update(given)
        return record_field.write(record_field.read(record))


def _columns_of(field: Field) -> Sequence[Field]:
    return field.fields if isinstance(field, Group) else [field]


def _income_column(currency: str) -> str:
    return f"income_{currency.lower()}"
