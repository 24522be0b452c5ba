"""Checking a table's house rules against a rule system."""

from collections.abc import Mapping, Sequence
from typing import Any

from starkeel.core import limits
from starkeel.core.catalog import Row, aliases_in, columns, read_figures
from starkeel.core.errors import Remedy, Unusable, under_key
from starkeel.core.fields import Field, Text, Values, read_table, typed_key, write_table
from starkeel.core.rulebook.rulings import Ruling
from starkeel.core.text.words import fold, match_name, quoted

# For designs that meet, and are under different house rules
CHOOSE_HOUSE_RULES = Remedy("To put them under the same", {"house_rules": None})


def read_house_rules(
    raw: Values, rulings: Mapping[str, Ruling], sections: Sequence[type[Row]], catalog: Values
) -> dict[str, Any]:
    """The changes as plain data under their proper names, so that equal house rules compare
    equal.
    """
    kinds = {kind.section: kind for kind in sections}
    read_table(
        [Field(key, default=None) for key in ("ruleset", "name", "notes", "rulings", *kinds)], raw
    )
    house: dict[str, Any] = {}
    for key in ("rulings", *kinds):
        typed = typed_key(raw, key)
        if typed is None:
            continue
        with under_key(typed):
            table = _table(raw[typed], key)
            if key == "rulings":
                fields = [ruling.field for ruling in rulings.values()]
                changes = write_table(fields, read_table(fields, table))
            else:
                changes = _read_section(table, kinds[key], catalog[key])
        if changes:
            house[key] = changes
    return house


def _table(raw: object, what: str) -> Values:
    if not isinstance(raw, Mapping):
        raise Unusable(f"{what} must be a table of keys and values, not {quoted(raw)}")
    return raw


def _read_section(raw: Values, kind: type[Row], written: Values) -> dict[str, Any]:
    limits.at_most(limits.LINES, len(raw), f"{kind.section} changed")
    aliases = aliases_in(written)
    taken = {fold(name) for name in (*written, *aliases)}
    rows: dict[str, tuple[str, dict[str, Any]]] = {}
    for typed, item in raw.items():
        with under_key(typed):
            changes = _table(item, typed)
            like = _model(changes, kind, written, aliases)
            if like and fold(typed) in taken:
                raise Unusable(f"{quoted(typed)} already exists: leave out `like` to change it")
            name = Text("name").read(typed) if like else _existing(typed, kind, written, aliases)
            if not fold(name) or fold(name) in rows:
                raise Unusable(f"{quoted(name)} needs a name of its own")
            row = _read_row(changes, kind, written[like or name])
        rows[fold(name)] = name, row | ({"like": like} if like else {})
    return {name: row for _, (name, row) in sorted(rows.items()) if row}


def _model(raw: Values, kind: type[Row], written: Values, aliases: Mapping[str, str]) -> str:
    """The row that a new one is `like`, if it says."""
    key = typed_key(raw, "like")
    if key is None:
        return ""
    with under_key(key):
        return match_name(Text("like").read(raw[key]), written, f"name in {kind.section}", aliases)


def _existing(typed: str, kind: type[Row], written: Values, aliases: Mapping[str, str]) -> str:
    try:
        return match_name(typed, written, f"name in {kind.section}", aliases)
    except Unusable as error:
        raise Unusable(f"{error} To add a new one, say which it is `like`.") from None


def _read_row(raw: Values, kind: type[Row], written: Values) -> dict[str, Any]:
    levels = typed_key(raw, "levels")
    row = _plain(
        {key: raw[key] for key in raw if key not in (levels, typed_key(raw, "like"))}, kind
    )
    if levels is not None:
        with under_key(levels):
            for level, changes in _table(raw[levels], "levels").items():
                with under_key(level):
                    known = match_name(level, written.get("levels", ()), "level")
                    figures = _plain(_table(changes, f"level {level}"), kind)
                    if "banned" in figures:
                        raise Unusable("a ban covers every level, so it cannot be given for one")
                    row.setdefault("levels", {})[known] = figures
    return row


def _plain(raw: Values, kind: type[Row]) -> dict[str, Any]:
    fields = columns(kind)
    figures = read_figures(kind, raw)
    for key in figures.keys() & fields.keys():
        figures[key] = fields[key].write(figures[key])
    return figures
