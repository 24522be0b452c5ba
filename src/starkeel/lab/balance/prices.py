"""Changing what a part costs, without being told which of its figures those are."""

import copy
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from starkeel.core.catalog import columns
from starkeel.core.fields import Ratio, Values, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.files.writing import to_toml, toml_key
from starkeel.lab.balance.pools import has
from starkeel.lab.search.constraints import is_number
from starkeel.lab.search.mutator import Workshop
from starkeel.lab.search.space import Space
from starkeel.lab.search.variables import with_parts
from starkeel.lab.search.work import Work


class Change(NamedTuple):
    part: str
    columns: Sequence[str]
    factor: Fraction


class Figure(NamedTuple):
    level: int
    column: str
    old: Any
    new: Any


def numeric_columns(rules: Rules) -> list[str]:
    return [
        key
        for key, field in columns(rules.ruleset.sections[0]).items()
        if isinstance(field, Whole | Ratio)
    ]


def lever(space: Space, part: str, factor: Fraction) -> Change | None:
    """The figures that raise a design's price when they are doubled; for a free part, those that
    take up room.
    """
    rules = space.rules
    host = next((each for each in space.examples if has(each, part)), None)
    if host is None:
        line = Workshop(space, [], {}, 0, Work()).line(part)
        host = with_parts(space.examples[0], [*space.examples[0]["parts"], line])
    dearer = []
    larger = []
    for key in numeric_columns(rules):
        doubled = Change(part, [key], Fraction(2))
        if any(figures(rules, doubled)):
            after = Design(changed(rules, [doubled]), host.values)
            if after.price > host.price:
                dearer.append(key)
            if _takes_more_room(host, after):
                larger.append(key)
    return Change(part, dearer or larger, factor) if dearer or larger else None


def _takes_more_room(before: Design, after: Design) -> bool:
    gauges = {
        key: s
        for key, s in before.evaluation.stats.items()
        if s.room is not None and is_number(s.value)
    }
    return any(
        after.evaluation.stats.get(key, stat).value > stat.value for key, stat in gauges.items()
    )


def figures(rules: Rules, change: Change) -> Iterator[Figure]:
    kind = rules.ruleset.sections[0]
    for level in rules.levels(kind, change.part) or [0]:
        row = rules.row(kind, change.part, level)
        for key in change.columns:
            field: Any = columns(kind)[key]
            if key in row.stated and (old := getattr(row, key)):
                new = old * change.factor
                new = new if isinstance(field, Ratio) else math.ceil(new)
                if (new := max(field.low, min(field.high, new))) != old:
                    yield Figure(level, key, old, new)


def changed(rules: Rules, changes: Sequence[Change]) -> Rules:
    """The house rules in force, with these changes on top."""
    kind = rules.ruleset.sections[0]
    house = copy.deepcopy(rules.house)
    for change in changes:
        for level, key, _, new in figures(rules, change):
            row = house.setdefault(kind.section, {}).setdefault(change.part, {})
            table = row.setdefault("levels", {}).setdefault(str(level), {}) if level else row
            table[key] = columns(kind)[key].write(new)
    return Rules(rules.ruleset, house)


def house_file(rules: Rules) -> str:
    notes = "With changes suggested by starkeel balance, which are not the author's."
    tables = [to_toml({"ruleset": rules.ruleset.id, "notes": notes})]

    def add(table: Values, *path: str) -> None:
        if table:
            tables.append(f"[{'.'.join(map(toml_key, path))}]\n{to_toml(table)}")

    add(rules.house.get("rulings", {}), "rulings")
    for kind in rules.ruleset.sections:
        for name, row in rules.house.get(kind.section, {}).items():
            add({key: value for key, value in row.items() if key != "levels"}, kind.section, name)
            add(row.get("levels", {}), kind.section, name, "levels")
    return "\n".join(tables)
