"""Changing what a part costs, without being told which of its figures are its price."""

import copy
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from starkeel.core.catalog import columns
from starkeel.core.fields import Ratio, Values, Whole
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.files.toml.writing import to_toml, toml_key
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.variables import has_part, with_line
from starkeel.lab.search.space import Space, capacities

NOTES = "With changes suggested by Starkeel's study of the balance, which are not the author's."


class PriceChange(NamedTuple):
    """Multiply some of a part's columns by a factor."""

    part: str
    columns: Sequence[str]
    factor: Fraction
    measure: Literal["price", "size"] = "price"  # what those columns set


class ChangedFigure(NamedTuple):
    level: int  # 0 for a part that has no levels
    column: str
    old: Any
    new: Any


def numeric_columns(rules: Rules) -> list[str]:
    fields = columns(rules.ruleset.sections[0])
    return [key for key, field in fields.items() if isinstance(field, Whole | Ratio)]


def price_change(space: Space, part: str, factor: Fraction) -> PriceChange | None:
    """Change the columns that set a part's price or, if it is free, the room that it takes."""
    rules = space.rules
    host = next((example for example in space.examples if has_part(example, part)), None)
    if host is None:
        host = with_line(space.examples[0], Mutator(space, [], seed=0).new_line(part))

    # Double each column in turn, and see what that does to a design with the part.
    price_columns = []
    size_columns = []
    for key in numeric_columns(rules):
        doubling = PriceChange(part, [key], Fraction(2))
        if not changed_figures(rules, doubling):
            continue
        after = Design(apply_changes(rules, [doubling]), host.values)
        if after.price > host.price:
            price_columns.append(key)
        if _takes_more_room(host, after):
            size_columns.append(key)
    if price_columns:
        return PriceChange(part, price_columns, factor)
    return PriceChange(part, size_columns, factor, "size") if size_columns else None


def _takes_more_room(before: Design, after: Design) -> bool:
    stats = after.evaluation.stats
    used_before = capacities(before).items()
    return any(key in stats and stats[key].value > used for key, (used, _) in used_before)


def changed_figures(rules: Rules, change: PriceChange) -> list[ChangedFigure]:
    part_type = rules.ruleset.sections[0]
    figures = []
    for level in rules.levels(part_type, change.part) or [0]:
        row = rules.row(part_type, change.part, level)
        for key in change.columns:
            old = getattr(row, key) if key in row.stated else 0
            if not old:
                continue
            field: Any = columns(part_type)[key]
            new = old * change.factor
            if not isinstance(field, Ratio):
                new = math.ceil(new)
            new = max(field.low, min(field.high, new))
            if new != old:
                figures.append(ChangedFigure(level, key, old, new))
    return figures


def apply_changes(rules: Rules, changes: Sequence[PriceChange]) -> Rules:
    """The house rules in force, with these changes on top."""
    part_type = rules.ruleset.sections[0]
    house = copy.deepcopy(rules.house)
    for change in changes:
        for figure in changed_figures(rules, change):
            table = house.setdefault(part_type.section, {}).setdefault(change.part, {})
            if figure.level:
                table = table.setdefault("levels", {}).setdefault(str(figure.level), {})
            table[figure.column] = columns(part_type)[figure.column].write(figure.new)
    return Rules(rules.ruleset, house)


def house_rules_file(rules: Rules) -> str:
    tables = [to_toml({"ruleset": rules.ruleset.id, "notes": NOTES})]

    def add(table: Values, *path: str) -> None:
        if table:
            tables.append(f"[{'.'.join(map(toml_key, path))}]\n{to_toml(table)}")

    add(rules.house.get("rulings", {}), "rulings")
    for row_type in rules.ruleset.sections:
        section = row_type.section
        for name, row in rules.house.get(section, {}).items():
            add({key: value for key, value in row.items() if key != "levels"}, section, name)
            add(row.get("levels", {}), section, name, "levels")
    return "\n".join(tables)
