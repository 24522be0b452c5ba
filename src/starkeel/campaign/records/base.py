"""The referee's records, as tables. An edit is one row and an import is many: each adds a thing or
changes it.

A column that is left out stays as it was, and a blank cell goes back to its default.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from starkeel.campaign.orders.forms import X, Y
from starkeel.campaign.state.designs import code_of, design_named, register
from starkeel.campaign.state.renaming import check_name_is_free, current_name, names_of, rename
from starkeel.core import limits
from starkeel.core.campaign.world import (
    ALLIED,
    HOSTILE,
    MOST_EMPIRES,
    MOST_SYSTEMS,
    THE_REFEREE,
    Empire,
    Payment,
    StarSystem,
    World,
)
from starkeel.core.errors import Unusable
from starkeel.core.fields import (
    REQUIRED,
    Choice,
    Field,
    Flag,
    Group,
    Several,
    Text,
    Whole,
    read_table,
)
from starkeel.core.text.names import Names
from starkeel.core.text.words import count_of, fold, join_first, match_name, quoted
from starkeel.files.spreadsheets.rows import Cell, Columns, SpreadsheetRow, to_cell

NAME = Text("name")
EMPIRE = Text("empire", "whose it is")
NEW_NAME = Text("new_name", "to rename it", default="")
ENTRY = Whole(
    "entry", "its number in that empire's ledger; blank for a new one", low=1, default=None
)
DESIGN = Text("design", "a file, an example or a share code", longest=limits.TEXT_LENGTH)


def read_row(
    fields: Sequence[Field], row: SpreadsheetRow, before: Mapping[str, Cell] | None = None
) -> dict[str, Any]:
    """Clean values, from the row's cells over those that the thing had before."""
    merged = row._replace(
        cells={key: str(each) for key, each in (before or {}).items()} | dict(row.cells)
    )
    for field in fields:
        if field.default is REQUIRED and not merged.cells.get(field.key):
            raise Unusable(f"{field.key} is missing" + (f" ({field.help})" if field.help else ""))
    return read_table(
        fields, {field.key: merged.raw(field) for field in fields if merged.cells.get(field.key)}
    )


def in_order(rows: Sequence[SpreadsheetRow], column: Whole) -> list[SpreadsheetRow]:
    """Sorted by a column of numbers, with blanks last."""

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
    def rows(self) -> Iterator[dict[str, Cell]]: ...

    def all_rows(self) -> Iterator[dict[str, Cell]]:
        """With those that a sheet leaves out, as having nothing to say."""
        return self.rows()

    @abstractmethod
    def put(self, row: SpreadsheetRow) -> None: ...

    def remove(self, row: SpreadsheetRow) -> None:
        raise Unusable("nothing is removed from this table: change it, or undo what added it")

    def adds(self, row: SpreadsheetRow) -> bool:
        """Is the row of something new?"""
        if not self.NAME_COLUMN:
            return False
        return row.cells.get(self.NAME_COLUMN, "") not in Names(
            names_of(self.world, self.NOUN, self._owner(row))
        )

    def _owner(self, row: SpreadsheetRow) -> Empire | None:
        return self.empire(row) if "empire" in self.KEYS else None

    def take(self, rows: Sequence[SpreadsheetRow]) -> None:
        """New names are given last, so the rows speak of each other by the old ones."""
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
            for name in [owner.name] if owner else self.world.empires:
                self.world.tell(name, THE_REFEREE, f"renamed the {self.NOUN} {old} to {new}")

    def _refuse_overtyped_names(self, rows: Sequence[SpreadsheetRow]) -> None:
        """In a sheet of the whole table, a new row just like a missing one was typed over it."""
        if self.NAME_COLUMN != "name" or not any(row.line for row in rows):
            return
        known = {self._key(cells): cells for cells in self.rows()}
        missing = known.keys() - {self._key(row.cells) for row in rows}
        has_all_columns = rows[0].cells.keys() >= set(self.layout.columns) - {NEW_NAME.key}
        is_whole_table = len(rows) >= len(known) and (
            has_all_columns or len(missing) <= len(known) // 2
        )
        if not missing or not is_whole_table:
            return

        for row in rows:
            columns = [column for column in row.cells if column not in self.KEYS]
            if self._key(row.cells) in known or not any(row.cells[column] for column in columns):
                continue
            for key in sorted(missing):
                if all(row.cells[column] == str(known[key].get(column, "")) for column in columns):
                    with row.located():
                        raise Unusable(self._overtyped(row, known[key]))

    def _key(self, cells: Mapping[str, Cell]) -> tuple[str, ...]:
        return tuple(fold(str(cells.get(key, ""))) for key in self.KEYS)

    def _overtyped(self, row: SpreadsheetRow, was: Mapping[str, Cell]) -> str:
        if self.NOUN == "ship" and fold(row.cells["name"]) == fold(str(was["name"])):
            advice = f'To hand it over, keep its row as it was and put {row.cells["empire"]} under "taken by".'
        else:
            advice = f'To rename it, keep its row as it was and put {row.cells["name"]} under "new name".'
        return f"this would add a second {self.NOUN} just like {was['name']}. {advice} To have both, list both."

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        seen = set()
        for row in rows:
            with row.located():
                if (key := self._key(row.cells)) in seen and "name" in self.KEYS:
                    raise Unusable(f"{row.cells['name']} has two rows")
                seen.add(key)
                self.put(row)

    def empire(self, row: SpreadsheetRow) -> Empire:
        name = current_name(self.world, read_row([EMPIRE], row)["empire"])
        return self.world.empires[match_name(name, self.world.empires, "empire")]

    def touch(self, empire: str, name: str) -> None:
        self.touched.setdefault(empire, []).append(name)

    def tell_owners(self) -> None:
        """Of what has been touched."""
        for empire, names in self.touched.items():
            self.world.tell(
                empire, THE_REFEREE, f"changed {join_first(dict.fromkeys(names), 6)}. {self.reason}"
            )


class Empires(RecordTable):
    """The groups of the rules' record, such as traits, are spread over columns of their own."""

    NOUN = "empire"

    @property
    def fields(self) -> Sequence[Field]:
        campaign_rules = self.world.campaign_rules
        names = Choice("empire", options=list(self.world.empires))
        return [
            NAME,
            *(
                Several(key, f"the empires that it is {key} to", each=names, default=())
                for key in (ALLIED, HOSTILE)
            ),
            *(
                Whole(f"income_{c.lower()}", f"{c} paid each year", low=-limits.FIGURE, default=0)
                for c in campaign_rules.CURRENCIES
            ),
            *(
                replace(leaf, default=None)
                for field in campaign_rules.RECORD.fields
                for leaf in _leaves(field)
            ),
            NEW_NAME,
        ]

    def rows(self) -> Iterator[dict[str, Cell]]:
        return map(self._row, self.world.empires.values())

    def _row(self, empire: Empire) -> dict[str, Cell]:
        row: dict[str, Any] = {"name": empire.name}
        row |= {
            key: [name for name, own in empire.stances.items() if own == key]
            for key in (ALLIED, HOSTILE)
        }
        row |= {
            f"income_{c.lower()}": empire.income.get(c, 0)
            for c in self.world.campaign_rules.CURRENCIES
        }
        for key, value in self.world.campaign_rules.RECORD.read(empire.record).items():
            if value:
                row |= value if isinstance(value, Mapping) else {key: value}
        return {key: to_cell(value) for key, value in row.items()}

    def _rename(self, row: SpreadsheetRow) -> None:
        names = list(self.world.empires)
        super()._rename(row)
        now = dict(zip(names, self.world.empires, strict=True))
        self.touched = {now[name]: touched for name, touched in self.touched.items()}

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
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
        campaign_rules = self.world.campaign_rules
        values = read_row(self.fields, row, before := self._row(empire))
        if both := set(values[ALLIED]) & set(values[HOSTILE]):
            raise Unusable(f"{empire.name} cannot be both allied and hostile to {min(both)}")
        empire.stances = {
            name: key for key in (ALLIED, HOSTILE) for name in values[key] if name != empire.name
        }
        empire.income = {
            currency: values[f"income_{currency.lower()}"] for currency in campaign_rules.CURRENCIES
        }
        record: dict[str, Any] = {}
        for field in campaign_rules.RECORD.fields:
            leaves = [leaf for leaf in _leaves(field) if values[leaf.key] is not None]
            given = {leaf.key: leaf.write(values[leaf.key]) for leaf in leaves}
            if given:
                record |= {field.key: given} if isinstance(field, Group) else given
        empire.record = campaign_rules.RECORD.write(campaign_rules.RECORD.read(record))
        if self._row(empire) != before:
            self.touch(empire.name, "your record")


def _leaves(field: Field) -> Sequence[Field]:
    return field.fields if isinstance(field, Group) else [field]


class Systems(RecordTable):
    NOUN = "system"

    @cached_property
    def fields(self) -> Sequence[Field]:
        return [
            *(NAME, X, Y),
            Flag("star", "a jump engine can recharge there", default=True),
            Flag("living", "it has a living planet", default=False),
            Flag("shipyard", default=False),
            Choice("owner", options=list(self.world.empires), default=""),
            Text("population", "what the best Bio-Sensors find there", default=""),
            NEW_NAME,
        ]

    def rows(self) -> Iterator[dict[str, Cell]]:
        return map(self._row, self.world.systems.values())

    def _row(self, system: StarSystem) -> dict[str, Cell]:
        row = {key: to_cell(value) for key, value in vars(system).items() if key != "place"}
        return row | {"x": system.place[0], "y": system.place[1]}

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        self.names = {fold(name): name for name in self.world.systems}
        limits.at_most(
            MOST_SYSTEMS,
            len(self.names.keys() | {fold(row.cells.get("name", "")) for row in rows}),
            "systems",
        )
        super().put_all(rows)
        self.world.forget()
        for system in self.world.systems.values():
            if (other := self.world.system_at(system.place)) and other is not system:
                raise Unusable(
                    f"{system.name} and {other.name} are both at {system.place}, and a square holds one"
                )

    def put(self, row: SpreadsheetRow) -> None:
        old = self.world.systems.get(self.names.get(fold(row.cells.get("name", "")), ""))
        values = read_row(self.fields, row, self._row(old) if old else None)
        values["name"] = old.name if old else values["name"]
        del values[NEW_NAME.key]
        system = StarSystem(place=(values.pop("x"), values.pop("y")), **values)
        self.world.systems[system.name] = system
        if system.owner:
            settlers = self.world.empires[system.owner].ashore.pop(system.name, 0)
            if settlers:
                self.world.tell(
                    system.owner,
                    system.name,
                    f"settled by your {count_of(settlers, 'passenger')} there",
                )

    def remove(self, row: SpreadsheetRow) -> None:
        name = self.world.system_named(read_row([NAME], row)["name"]).name
        del self.world.systems[name]
        self.world.forget()
        for empire in self.world.empires.values():
            empire.queue = [keel for keel in empire.queue if keel.system != name]
            empire.charts.pop(name, None)
            empire.ashore.pop(name, None)


class Classes(RecordTable):
    """The referee may give an empire any design. Only one that is legal for it can be built."""

    KEYS = ("empire", "name")
    NOUN = "class"

    @property
    def fields(self) -> Sequence[Field]:
        return [EMPIRE, NAME, DESIGN, NEW_NAME]

    def rows(self) -> Iterator[dict[str, Cell]]:
        for empire in self.world.empires.values():
            for name, number in empire.classes.items():
                yield {"empire": empire.name, "name": name, "design": code_of(self.world, number)}

    def put(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        old = empire.classes.get(Names(empire.classes).spelled(row.cells.get("name", "")))
        values = read_row(
            self.fields, row, None if old is None else {"design": code_of(self.world, old)}
        )
        if old is None or code_of(self.world, old) != values["design"]:
            register(
                self.world,
                empire,
                values["name"],
                design_named(self.world, values["design"], row.folder),
            )
            self.touch(empire.name, f"the class {values['name']}")

    def remove(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        del empire.classes[
            name := match_name(read_row([NAME], row)["name"], empire.classes, "class")
        ]
        empire.queue = [keel for keel in empire.queue if keel.kind != name]
        self.touch(empire.name, f"the class {name}")


class Ledger(RecordTable):
    """Lines are only ever added. One that a sheet has brought already is not paid again."""

    KEYS = ("empire", "currency", "amount")
    NAME_COLUMN = ""
    NOUN = "ledger"

    @cached_property
    def fields(self) -> Sequence[Field]:
        return [
            EMPIRE,
            ENTRY,
            Whole("year", "the one that is due, if blank", default=self.world.year),
            Choice("currency", options=self.world.campaign_rules.CURRENCIES),
            Whole("amount", "below 0 for a charge", low=-limits.COUNT, high=limits.COUNT),
            Text("reason", "that of the edit, if blank", default="", longest=limits.TEXT_LENGTH),
        ]

    def rows(self) -> Iterator[dict[str, Cell]]:
        for empire in self.world.empires.values():
            for entry, payment in enumerate(empire.ledger, 1):
                yield {"empire": empire.name, "entry": entry, **payment._asdict()}

    def put_all(self, rows: Sequence[SpreadsheetRow]) -> None:
        self.held = dict[tuple[str, str, int], list[Payment]]()
        for empire in self.world.empires.values():
            for payment in empire.ledger:
                self.held.setdefault((empire.name, payment.currency, payment.amount), []).append(
                    payment
                )
        super().put_all(in_order(rows, ENTRY))

    def put(self, row: SpreadsheetRow) -> None:
        empire = self.empire(row)
        values = read_row(self.fields, row)
        payment = Payment(
            values["year"], values["currency"], values["amount"], values["reason"] or self.reason
        )
        alike = (
            self.held.get((empire.name, payment.currency, payment.amount), []) if row.line else []
        )
        given = [key for key in ("year", "reason") if row.cells.get(key)]
        if values["entry"] is not None and values["entry"] <= len(empire.ledger):
            if empire.ledger[values["entry"] - 1] != payment:
                raise Unusable(
                    f"entry {values['entry']} of {empire.name} has changed. To correct one, add a new line."
                )
            self.repeated.append(row)
        elif payment in alike:
            alike.remove(payment)
            self.repeated.append(row)
        elif twins := [
            each for each in alike if all(getattr(each, key) == values[key] for key in given)
        ]:
            had = f"{payment.amount:,} {payment.currency} in year {twins[-1].year}, for {quoted(twins[-1].reason)}"
            raise Unusable(
                f"{empire.name} has had {had}. Give this line a year and a reason, to show if it is new."
            )
        else:
            empire.ledger.append(payment)
            self.touch(empire.name, "your ledger")
