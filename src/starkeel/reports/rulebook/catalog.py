"""A rule system's catalogue, as tables of parts."""

import dataclasses
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Self

from starkeel.core.catalog import Row, columns
from starkeel.core.dice import Dice
from starkeel.core.rulebook.rules import Rules
from starkeel.core.text.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, describe_value, join_words
from starkeel.reports.rulebook.values import (
    HOUSE_MARK,
    SUPPLIED_MARK,
    capitalize_first,
)
from starkeel.reports.ships.sheets import number_data

NARROW = 4  # the most columns of figures that a table keeps, however empty they are


def catalog_rows(rules: Rules) -> list[Row]:
    rows: list[Row] = []
    for row_type in rules.ruleset.sections:
        rows += rules.rows(row_type)
    return rows


@dataclass(frozen=True)
class PartsReport:
    rows: tuple[Row, ...]

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Self:
        return cls(tuple(rows))

    def data(self) -> list[dict[str, Any]]:
        return [row_data(row) for row in self.rows]

    def document(self) -> Document:
        return parts_report(self.rows)


def row_data(row: Row) -> dict[str, Any]:
    data: dict[str, Any] = {"section": row.section, "group": row.group, "name": row.name}
    if row.level:
        data["level"] = row.level
    stated = [key for key in columns(type(row)) if key in row.stated]
    data["figures"] = {key: _value_data(getattr(row, key)) for key in stated}
    data["supplied"] = sorted(row.supplied)
    data["house"] = sorted(row.changed)
    if row.banned:
        data["banned"] = True
    return data


def _value_data(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Enum):
        return describe_value(value)
    return number_data(value)


def parts_report(rows: Sequence[Row]) -> Document:
    """The rows as tables, under the headings of their groups."""
    groups: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        groups.setdefault((row.section, row.group), []).append(row)
    blocks: list[Block] = []
    for (section, group), members in groups.items():
        blocks.append(Heading(capitalize_first(group or as_words(section))))
        blocks += _tables(members)
        if banned := dict.fromkeys(row.name for row in members if row.banned):
            blocks.append(Paragraph(f"Banned by house rules: {join_words(banned)}.", "warning"))

    legend = []
    if any(row.supplied for row in rows):
        legend.append(f"{SUPPLIED_MARK} Supplied by Starkeel, where the source gives no figure.")
    if any(row.changed or row.like for row in rows):
        legend.append(f"{HOUSE_MARK} House rules.")
    return [*blocks, Paragraph(" ".join(legend), "quiet")]


def _tables(rows: Sequence[Row]) -> Document:
    """The parts without levels come first, or they would seem to be under another's heading."""
    without_levels = [row for row in rows if not row.level]
    with_levels = [row for row in rows if row.level]
    blocks: list[Block] = []
    if without_levels:
        blocks += _table_of_names(without_levels)
    for _, levels in itertools.groupby(with_levels, lambda row: row.name):
        blocks += _table_of_levels(list(levels))
    return blocks


def _table_of_levels(rows: Sequence[Row]) -> Document:
    constant = [key for key in _listed_columns(rows) if _is_constant(rows, key)]
    return [
        Heading(rows[0].name, 3),
        Paragraph(capitalize_first(_notes(rows[0], constant))),
        _grid("Level", [str(row.level) for row in rows], rows, constant),
    ]


def _is_constant(rows: Sequence[Row], key: str) -> bool:
    """Is this a table of amounts that is the same at every level, and so is best said once?"""
    if len(rows) == 1 or not isinstance(getattr(rows[0], key), Mapping):
        return False
    return len({_cell(row, key) for row in rows}) == 1


def _table_of_names(rows: Sequence[Row]) -> Document:
    """In a wide table, the columns that most rows leave empty become notes below it."""
    keys = _listed_columns(rows)
    rare = [key for key in keys if _is_rare(rows, key)] if len(keys) > NARROW else []
    names = []
    notes = []
    for row in rows:
        names.append(row.name + HOUSE_MARK if row.like else row.name)
        if text := _notes(row, rare):
            notes.append(f"{row.name}: {text}")
    return [_grid("Name", names, rows, rare), Bullets(notes)]


def _is_rare(rows: Sequence[Row], key: str) -> bool:
    return sum(key in row.stated for row in rows) <= len(rows) / 2


def _grid(
    heading: str, labels: Sequence[str], rows: Sequence[Row], left_out: Sequence[str]
) -> Grid:
    keys = [key for key in _listed_columns(rows) if key not in left_out]
    headers = [capitalize_first(_label(rows[0], key)) for key in keys]
    lines = []
    for label, row in zip(labels, rows, strict=True):
        lines.append([label, *(_cell(row, key) for key in keys)])
    return Grid([heading, *headers], lines)


def _listed_columns(rows: Sequence[Row]) -> list[str]:
    """The columns that are meant to be shown, and that at least one of the rows fills."""
    row_type = type(rows[0])
    fields = dataclasses.fields(row_type)
    listed = {field.name for field in fields if field.metadata.get("listed", True)}
    filled = set().union(*(row.stated for row in rows))
    return [key for key in columns(row_type) if key in listed and key in filled]


def _label(row: Row, key: str) -> str:
    return row.__dataclass_fields__[key].metadata.get("label") or as_words(key)


def _cell(row: Row, key: str) -> str:
    if key not in row.stated:
        return ""
    describe = row.__dataclass_fields__[key].metadata.get("words") or describe_value
    text: str = describe(getattr(row, key))
    if key in row.changed:
        return text + HOUSE_MARK
    if key in row.supplied:
        return text + SUPPLIED_MARK
    return text


def _figures(row: Row, keys: Sequence[str]) -> str:
    stated = [key for key in keys if key in row.stated]
    return ", ".join(f"{_label(row, key)} {_cell(row, key)}".removesuffix(" yes") for key in stated)


def _notes(row: Row, keys: Sequence[str]) -> str:
    """Some of a row's figures, and then its description."""
    sentences = [_figures(row, keys), row.about.removesuffix(".")]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def row_summary(rules: Rules, row: Row) -> str:
    """A part in one line. Of a part with levels, it gives the first level and the last's dice."""
    levels = rules.levels(type(row), row.name)
    if not levels:
        return _notes(row, _listed_columns([row]))
    first, *higher = [rules.row(type(row), row.name, level) for level in levels]
    keys = [key for key in _listed_columns([first]) if not isinstance(getattr(first, key), Mapping)]
    sentences = [f"Level {first.level}: {_figures(first, keys)}."]
    if higher:
        last = higher[-1]
        dice = [key for key in keys if isinstance(getattr(last, key), Dice)]
        if dice:
            sentences.append(f"Level {last.level}: {_figures(last, dice)}.")
    return " ".join([*sentences, row.about]).strip()
