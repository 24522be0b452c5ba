"""The rule systems, their rulings and their catalogues."""

import dataclasses
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from typing import Any

from starkeel.core.catalog import Row, columns
from starkeel.core.dice import Dice
from starkeel.core.rulebook.rules import Rules
from starkeel.core.rulebook.rulings import Ruling
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Block, Bullets, Document, Grid, Heading, Paragraph
from starkeel.core.text.words import as_words, format_value, join_words
from starkeel.files.loading import Loader
from starkeel.reports.ships.sheets import number_data

SUPPLIED = "*"
HOUSE = "†"
NARROW = 4  # columns of figures


def systems_report(rulesets: Sequence[Ruleset]) -> Document:
    return [
        Grid(
            ["Rule system", "Name", "What it is"],
            [[each.id, each.title, each.summary] for each in rulesets],
        ),
        Paragraph("For one system's rulings and examples: starkeel rules RULESET", "quiet"),
    ]


def system_data(ruleset: Ruleset) -> dict[str, Any]:
    facts = {
        key: getattr(ruleset, key)
        for key in ("id", "title", "summary", "credit", "version", "budget")
    }
    return facts | {"examples": list(ruleset.examples)}


def describe_value(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{as_words(key)} {describe_value(item)}" for key, item in value.items())
    if isinstance(value, tuple):
        return ", ".join(map(describe_value, value))
    return as_words(value.name or "") if isinstance(value, Enum) else format_value(value)


def _setting(value: Any) -> str:
    """As a house-rules file would spell it."""
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {describe_value(item)}" for key, item in value.items())
    return str(value).lower() if isinstance(value, bool) else describe_value(value)


def _alternatives(ruling: Ruling, value: Any) -> str:
    others = [option for option in (ruling.default, *ruling.alternatives) if option != value]
    span = [f"{ruling.bounds[0]:,} to {ruling.bounds[1]:,}"] if ruling.bounds else []
    return join_words([*map(_setting, others), *span], "or") or "–"


def _ruling_row(rules: Rules, ruling: Ruling) -> list[str]:
    value = rules.ruling(ruling.name)
    in_force = _setting(value) + (HOUSE if value != ruling.default else "")
    return [ruling.name, in_force, _alternatives(ruling, value), ruling.reason]


def _ruling_in_words(rules: Rules, ruling: Ruling) -> list[str]:
    name, in_force, alternatives, _ = _ruling_row(rules, ruling)
    settings = map(_setting_in_words, (in_force, alternatives))
    return [_capitalized(as_words(name)), *settings, reason_in_words(ruling)]


def reason_in_words(ruling: Ruling) -> str:
    """A reason may name an alternative as a file spells it."""
    return ruling.reason.replace("_", " ")


def _setting_in_words(setting: str) -> str:
    words = {"true": "yes", "false": "no"}
    return re.sub(r"\b(true|false)\b", lambda found: words[found[0]], setting).replace("_", " ")


def rulings_tables(rules: Rules, *, in_words: bool = False) -> Document:
    """Names and values are as a file spells them, or `in_words` as a form shows them."""
    row_of = _ruling_in_words if in_words else _ruling_row
    blocks: list[Block] = []
    headers = [
        "Ruling",
        "In force" if "rulings" in rules.house else "Default",
        "Alternatives",
        "Reason",
    ]
    for standing, title in (
        ("reading", "Readings: the source is ambiguous"),
        ("supplied", "Supplied: the source is silent"),
    ):
        rows = [
            row_of(rules, ruling)
            for ruling in rules.rulings.values()
            if ruling.standing == standing
        ]
        if rows:
            blocks += [Heading(title, 3), Grid(headers, rows)]
    return [
        *blocks,
        Paragraph(f"{HOUSE} Set by house rules." if "rulings" in rules.house else "", "quiet"),
    ]


def rules_report(rules: Rules) -> Document:
    ruleset = rules.ruleset
    return [
        Heading(f"{ruleset.title} ({ruleset.id})", 1),
        Paragraph(f"{ruleset.summary} {ruleset.credit}"),
        *rulings_tables(rules),
        Heading("Examples", 3),
        examples_table(rules),
    ]


def examples_table(rules: Rules) -> Grid:
    loader = Loader(usual=rules)
    rows = []
    for name, file in rules.ruleset.examples.items():
        side = loader.side(file)
        about = f"A fleet of {len(side.berths)}." if isinstance(side, Fleet) else side["notes"]
        rows.append([f"{rules.ruleset.id}:{name}", format_value(side.price), about])
    return Grid(["Example", "Price", "What it is"], rows)


def rules_data(rules: Rules) -> dict[str, Any]:
    rulings = [
        ruling._asdict() | {"value": rules.ruling(name)} for name, ruling in rules.rulings.items()
    ]
    return system_data(rules.ruleset) | {"rulings": rulings}


def catalog_rows(rules: Rules) -> list[Row]:
    return [row for kind in rules.ruleset.sections for row in rules.rows(kind)]


def _listed(rows: Sequence[Row]) -> list[str]:
    kind = type(rows[0])
    hidden = {
        field.name for field in dataclasses.fields(kind) if not field.metadata.get("listed", True)
    }
    return [
        key for key in columns(kind) if key not in hidden and any(key in row.stated for row in rows)
    ]


def _label(row: Row, key: str) -> str:
    return row.__dataclass_fields__[key].metadata.get("label") or as_words(key)


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_constant(rows: Sequence[Row], key: str) -> bool:
    """Is it a table of amounts that is the same at every level, and so is best said once?"""
    return isinstance(getattr(rows[0], key), Mapping) and len(
        {_cell(row, key) for row in rows}
    ) == 1 < len(rows)


def _cell(row: Row, key: str) -> str:
    mark = HOUSE if key in row.changed else (SUPPLIED if key in row.supplied else "")
    words = row.__dataclass_fields__[key].metadata.get("words") or describe_value
    return words(getattr(row, key)) + mark if key in row.stated else ""


def _tables(rows: Sequence[Row]) -> Iterator[Block]:
    """A table for each part that has levels. The rest come first, or they would seem to be under
    its heading.
    """
    if without_levels := [row for row in rows if not row.level]:
        yield from _table_of_names(without_levels)
    for _, levels in itertools.groupby((row for row in rows if row.level), lambda row: row.name):
        yield from _table_of_levels(list(levels))


def _table_of_levels(rows: Sequence[Row]) -> Document:
    constant = [key for key in _listed(rows) if _is_constant(rows, key)]
    return [
        Heading(rows[0].name, 3),
        Paragraph(_capitalized(_notes(rows[0], constant))),
        _grid("Level", [str(row.level) for row in rows], rows, constant),
    ]


def _table_of_names(rows: Sequence[Row]) -> Document:
    """In a wide table, the columns that most rows leave empty become notes below it."""
    keys = _listed(rows)
    rare = [
        key
        for key in keys
        if len(keys) > NARROW and 2 * sum(key in row.stated for row in rows) <= len(rows)
    ]
    return [
        _grid("Name", [row.name + (HOUSE if row.like else "") for row in rows], rows, rare),
        Bullets([f"{row.name}: {notes}" for row in rows if (notes := _notes(row, rare))]),
    ]


def _grid(
    heading: str, labels: Sequence[str], rows: Sequence[Row], left_out: Sequence[str]
) -> Grid:
    keys = [key for key in _listed(rows) if key not in left_out]
    lines = [
        [label, *(_cell(row, key) for key in keys)] for label, row in zip(labels, rows, strict=True)
    ]
    return Grid([heading, *(_capitalized(_label(rows[0], key)) for key in keys)], lines)


def _figures(row: Row, keys: Sequence[str]) -> str:
    stated = [key for key in keys if key in row.stated]
    return ", ".join(f"{_label(row, key)} {_cell(row, key)}".removesuffix(" yes") for key in stated)


def _notes(row: Row, keys: Sequence[str]) -> str:
    """The figures that few rows have, and the description."""
    figures = _figures(row, keys)
    return ". ".join(filter(None, [figures, row.about.removesuffix(".")])) + (
        "." if figures or row.about else ""
    )


def row_summary(rules: Rules, row: Row) -> str:
    """A row's figures and description in a line. With levels: those of the first, and the last
    one's dice.
    """
    levels = [rules.row(type(row), row.name, level) for level in rules.levels(type(row), row.name)]
    if not levels:
        return _notes(row, _listed([row]))
    first = levels[0]
    last = levels[-1]
    keys = [key for key in _listed([first]) if not isinstance(getattr(first, key), Mapping)]
    sentences = [f"Level {first.level}: {_figures(first, keys)}."]
    dice = [key for key in keys if isinstance(getattr(last, key), Dice)]
    if dice and last is not first:
        sentences.append(f"Level {last.level}: {_figures(last, dice)}.")
    return " ".join([*sentences, row.about]).strip()


def parts_report(rows: Sequence[Row]) -> Document:
    groups: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        groups.setdefault((row.section, row.group), []).append(row)
    blocks: list[Block] = []
    for (section, group), members in groups.items():
        blocks += [Heading(_capitalized(group or as_words(section))), *_tables(members)]
    key = []
    if any(row.supplied for row in rows):
        key.append(f"{SUPPLIED} Supplied by Starkeel, where the source gives no figure.")
    if any(row.changed or row.like for row in rows):
        key.append(f"{HOUSE} House rules.")
    return [*blocks, Paragraph(" ".join(key), "quiet")]


def row_data(row: Row) -> dict[str, Any]:
    def data(value: Any) -> Any:
        if isinstance(value, Mapping | tuple):
            return dict(value) if isinstance(value, Mapping) else list(value)
        return describe_value(value) if isinstance(value, Enum) else number_data(value)

    figures = {key: data(getattr(row, key)) for key in columns(type(row)) if key in row.stated}
    place = {"section": row.section, "group": row.group, "name": row.name} | (
        {"level": row.level} if row.level else {}
    )
    return place | {
        "figures": figures,
        "supplied": sorted(row.supplied),
        "house": sorted(row.changed),
    }
