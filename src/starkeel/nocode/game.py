"""The game that some rules are for, and its hulls and parts as house rules leave them."""

import dataclasses
from typing import Any, TypeVar

from starkeel import kit
from starkeel.nocode.catalog import Component, Hull, Part
from starkeel.nocode.checking import check_row, read_game
from starkeel.nocode.fields import hull_fields, part_fields
from starkeel.nocode.unused_keys import unused_keys

C = TypeVar("C", bound=Component)


@kit.memoized
def game_of(rules: kit.Rules) -> kit.Values:
    """The clean values of the game's description."""
    return read_game(rules.book["game"])


@kit.memoized
def component(rules: kit.Rules, kind: type[C], name: str) -> C:
    """A hull or a part. What house rules change in it is checked as the author's figures are."""
    row = rules.row(kind, name)
    if not row.changed:
        return row
    try:
        return dataclasses.replace(row, **_checked_changes(rules, row))
    except kit.Unusable as error:
        raise kit.Unusable(f"in the house rules for {name}, {error.message}") from None


def _checked_changes(rules: kit.Rules, row: Component) -> dict[str, Any]:
    """The changed columns, with the names in them spelled as the game spells them."""
    written = dict(rules.book["game"])
    for kind in (Hull, Part):
        written[kind.section] = [{"name": name} for name in rules.names(kind)]
    fields = hull_fields(written) if isinstance(row, Hull) else part_fields(written)
    unused = unused_keys(written)
    by_key = {field.key: field for field in fields}

    changes = {}
    for key in sorted(row.changed):
        if key not in by_key or f"{row.section}.{key}" in unused:
            raise kit.Unusable(f"{key} would do nothing in this game")
        field = by_key[key]
        plain = field.write(field.read(getattr(row, key)))
        changes[key] = kit.columns(type(row)).get(key, field).read(plain)
    stated = {key: getattr(row, key) for key in row.stated}
    check_row(game_of(rules), {**stated, **changes, "name": row.name})
    return changes


def hull_of(design: kit.Design) -> Hull:
    return component(design.rules, Hull, design["hull"])


def parts_of(design: kit.Design) -> list[kit.Fitted[Part]]:
    return [
        kit.Fitted(component(design.rules, Part, line.part), line.count) for line in design.parts
    ]


def components_of(design: kit.Design) -> list[kit.Fitted[Any]]:
    """The hull, and then the parts."""
    return [kit.Fitted(hull_of(design), 1), *parts_of(design)]
