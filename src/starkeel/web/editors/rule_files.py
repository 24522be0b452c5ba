"""Editing house rules, and tables that designs link to, such as an empire."""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any

from starkeel.core.catalog import BANNED, Row, columns
from starkeel.core.errors import Unusable
from starkeel.core.fields import (
    Choice,
    Field,
    Group,
    Several,
    Text,
    Values,
    read_field,
    read_table,
    typed_key,
    write_table,
)
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import NOTES, linked_groups
from starkeel.core.text.words import quoted
from starkeel.reports.part_search import search_words
from starkeel.reports.rulebook import reason_in_words, row_summary
from starkeel.web.editors.base import CatalogItem, Editor
from starkeel.web.forms.fields import LineField
from starkeel.web.forms.reading import change

NAME = Text("name", default="")
ROW = "row"
COPY = "copy_as"
LEVEL = "at_level"
NOT_FIGURES = (ROW, COPY, LEVEL, "levels")


class LinkedEditor(Editor):
    def fields(self, typed: Values) -> Sequence[Field]:
        fields = [NAME, *linked_groups(Rules.as_written(self.system))[self.kind].fields, NOTES]
        return list({field.key: field for field in fields}.values())

    def read(self, typed: Values) -> dict[str, Any]:
        ruleset_key = typed_key(typed, "ruleset")
        figures = {key: value for key, value in typed.items() if key != ruleset_key}
        return read_table(self.fields(typed), figures)

    def data(self, typed: Values) -> dict[str, Any]:
        data = write_table(self.fields(typed), self.read(typed))
        if not data.keys() - {"name", "notes"}:
            raise Unusable("give at least one figure before saving")
        return {"ruleset": self.system.id, **data}


class HouseEditor(Editor):
    """A file has a table for each changed row.

    The form has a line for each of those, and another for each of its changed levels.
    """

    catalogue = "for what to change"

    def fields(self, typed: Values) -> Sequence[Field]:
        rulings = [
            dataclasses.replace(each.field, help=reason_in_words(each))
            for each in Rules.as_written(self.system).rulings.values()
        ]
        sections = [
            Several(
                kind.section,
                each=LineField("", head=ROW, describe=functools.partial(self._line, kind)),
                default=(),
            )
            for kind in self.system.sections
        ]
        return [NAME, *sections, Group("rulings", fields=rulings, default={}), NOTES]

    def read(self, typed: Values) -> Rules:
        house = dict(typed)
        for kind in self.system.sections:
            if kind.section in typed:
                house[kind.section] = _lines_to_rows(typed[kind.section])
        return Rules(self.system, house)

    def data(self, typed: Values) -> dict[str, Any]:
        return {
            **self.heading,
            **_labels(typed),
            "rulings": {},
            **self.read(typed).house,
        }

    def form_data(self, data: Values) -> dict[str, Any]:
        typed = _labels(data)
        for key, table in Rules(self.system, data).house.items():
            typed[key] = table if key == "rulings" else _rows_to_lines(table)
        return typed

    def offers(self, typed: Values) -> Sequence[CatalogItem]:
        rules = Rules.as_written(self.system)
        rows = []
        for kind in self.system.sections:
            rows += [rules.row(kind, name) for name in rules.names(kind)]
        return [
            CatalogItem(
                row.group or row.section,
                row.name,
                row_summary(rules, row),
                change("add", (row.section,), {ROW: row.name}),
                search_words(rules, row),
            )
            for row in rows
        ]

    def _line(self, kind: type[Row], named: object) -> tuple[str, Sequence[Field]]:
        rules = Rules.as_written(self.system)
        name = rules.choice(kind, ROW).read(named)
        row = rules.row(kind, name)
        levels = rules.levels(kind, name)

        # The figures that the row has come first, and show their values.
        stated = row.stated.union(*(rules.row(kind, name, level).stated for level in levels))
        figures = []
        for key, field in sorted(columns(kind).items(), key=lambda pair: pair[0] not in stated):
            default = getattr(row, key) if key in row.stated else None
            figures.append(dataclasses.replace(field, default=default))

        about_copy = "a name, to add a new one and leave this as it is"
        fields: list[Field] = [BANNED, Text(COPY, about_copy, default="")]
        if levels:
            fields.append(Choice(LEVEL, "left out, every level", options=levels, default=None))
        return name, [*fields, *figures, Text("group", default=""), Text("about", default="")]


def _labels(table: Values) -> dict[str, Any]:
    """The name and the notes, unless they are blank."""
    labels = {field.key: read_field(field, table) for field in (NAME, NOTES)}
    return {key: text for key, text in labels.items() if text}


def _lines_to_rows(lines: object) -> dict[str, Any]:
    rows: dict[str, Any] = {}
    for line in lines if isinstance(lines, list) else [lines]:
        if not isinstance(line, Mapping):
            raise Unusable(f"{quoted(line)} is not a line of changes")
        figures = {key: value for key, value in line.items() if key not in NOT_FIGURES}

        # Find the table that the line changes: a row, a copy of one, or a level of either.
        name = str(line.get(COPY, line.get(ROW)))
        row = rows.setdefault(name, {"like": line.get(ROW)} if COPY in line else {})
        table = row
        if LEVEL in line:
            table = row.setdefault("levels", {}).setdefault(str(line[LEVEL]), {})

        if table.keys() & figures.keys() or row.get("like", name) != line.get(ROW):
            raise Unusable(f"{quoted(name)} is changed twice: give each figure on one line")
        table.update(figures)
    return rows


def _rows_to_lines(rows: Values) -> list[dict[str, Any]]:
    lines = []
    for name, row in rows.items():
        head = {ROW: row["like"], COPY: name} if "like" in row else {ROW: name}
        figures = {key: value for key, value in row.items() if key not in ("like", "levels")}
        if figures or "levels" not in row:
            lines.append(head | figures)
        for level, changes in row.get("levels", {}).items():
            lines.append({**head, LEVEL: level, **changes})
    return lines
