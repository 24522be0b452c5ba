"""A game's fields, arranged as a form that shows only what its mechanics need."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from starkeel.core.fields import Field, Group, Several, Values
from starkeel.core.text.words import fold
from starkeel.nocode.field_kinds import Amounts, Declared, Rows, names_in, table_in
from starkeel.nocode.fields import WEAPON_KEYS, game_fields
from starkeel.nocode.unused_keys import unused_keys
from starkeel.storage.order_words import describe_orders
from starkeel.web.forms.fields import Carried, Drawer, NamedRows, Spread, Summarized, first_values

# The keys in each step of the page, in order
STEPS = {
    "game": ("title", "currency", "summary", "credit"),
    "mechanics": (
        *("to_hit", "armor", "turns", "movement", "criticals", "missiles", "round_limit"),
        *("bands", "damage_types", "critical_hits"),
    ),
    "building": ("budgets", "stats"),
    "hulls": ("hulls",),
    "parts": ("parts",),
    "examples": ("examples",),
}

# The rarer figures of a hull or part, under their headings
DRAWERS = {
    "As a weapon": WEAPON_KEYS,
    "What it adds to the ship": (
        *("armor", "resists", "shields", "recharge", "evasion", "accuracy", "initiative"),
        *("speed", "point_defense", "stats"),
    ),
    "Costs that grow with the hull": ("cost_per_size", "uses_per_size", "uses_percent"),
    "Limits": ("max_cost", "limit", "needs", "excludes", "only_on", "needs_stats"),
}


def form_fields(typed: Values) -> list[Field]:
    """What the mechanics leave idle is carried unseen, so that it is there if they change back."""
    unused = {"no_code", "id", *unused_keys(typed), *_not_yet_needed(typed)}
    fields: list[Field] = []
    for field in game_fields(without_unused(typed)):
        if field.key in unused:
            fields.append(Carried(field.key))
        elif isinstance(field, Rows):
            fields.append(_named_rows(field, typed, unused))
        elif isinstance(field, Group):
            inner = _inner_fields(field, unused)
            summarize = functools.partial(_summary, inner)
            fields.append(
                Summarized(
                    field.key, field.help, fields=inner, default=field.default, summarize=summarize
                )
            )
        else:
            fields.append(field)
    return fields


def without_unused(typed: Values) -> dict[str, Any]:
    """The game that a form describes."""
    unused = unused_keys(typed)

    def used(section: str, value: object) -> object:
        if isinstance(value, list):
            return [used(section, row) for row in value]
        if isinstance(value, Mapping):
            return {key: item for key, item in value.items() if f"{section}.{key}" not in unused}
        return value

    return {key: used(key, value) for key, value in typed.items() if key not in unused}


def rows_in(typed: Values, section: str) -> list[dict[str, Any]]:
    """The rows of a list, or none if the form holds something else there."""
    rows = typed.get(section)
    is_sound = isinstance(rows, list) and all(isinstance(row, dict) for row in rows)
    return rows if rows and is_sound else []


def _not_yet_needed(typed: Values) -> list[str]:
    keys = []
    components = rows_in(typed, "hulls") + rows_in(typed, "parts")
    has_missiles = any("missile" in row or "point_defense" in row for row in components)
    if not has_missiles and not table_in(typed, "missiles"):
        keys.append("missiles")
    if not table_in(typed, "criticals") and not typed.get("critical_hits"):
        keys.append("critical_hits")
    return keys


def _inner_fields(table: Group, unused: set[str]) -> list[Field]:
    fields: list[Field] = []
    for field in table.fields:
        match field:
            case _ if f"{table.key}.{field.key}" in unused:
                fields.append(Carried(field.key))
            case Declared(options=[]) | Several(each=Declared(options=[])) if not field.default:
                pass  # there is nothing to choose from yet
            case Amounts():
                fields.append(Spread(field.key, field.help, fields=field.fields, default={}))
            case Several(each=Declared()):
                fields.append(replace(field, unordered=True))  # which is shown as ticks
            case _:
                fields.append(field)
    return fields


def _summary(fields: Sequence[Field], table: Values) -> str:
    untold = ["name", "about", *(field.key for field in fields if isinstance(field, Carried))]
    told = {key: value for key, value in table.items() if key not in untold and value != []}
    return "; ".join(describe_orders(told))


def _example_summary(ship: Values) -> str:
    parts = []
    for line in rows_in(ship, "parts"):
        count = f"{line['count']} × " if "count" in line else ""
        parts.append(f"{count}{line.get('part', '')}")
    return f"{ship.get('hull', 'No hull')} with {', '.join(parts) or 'no parts'}"


def _named_rows(rows: Rows, typed: Values, unused: set[str]) -> NamedRows:
    assert isinstance(rows.each, Group)
    fields = _inner_fields(rows.each, unused)
    summarize = _example_summary if rows.key == "examples" else functools.partial(_summary, fields)
    fields.sort(key=lambda field: field.key == "about")
    noun = rows.key.removesuffix("s").replace("_", " ")
    new_row = first_values(rows.each.fields) | {"name": _new_name(noun, names_in(typed, rows.key))}
    if rows.key in ("hulls", "parts"):
        fields = _with_drawers(fields)
    each = Summarized(rows.key, fields=fields, summarize=summarize)
    return NamedRows(rows.key, rows.help, each=each, default=(), noun=noun, new_row=new_row)


def _new_name(noun: str, names: Sequence[str]) -> str:
    taken = set(map(fold, names))
    numbered = (f"New {noun} {number}" for number in itertools.count(2))
    return next(
        name for name in itertools.chain([f"New {noun}"], numbered) if fold(name) not in taken
    )


def _with_drawers(fields: Sequence[Field]) -> list[Field]:
    drawers: list[Field] = []
    in_view = list(fields)
    for heading, keys in DRAWERS.items():
        inside = [field for field in fields if field.key in keys]
        if any(not isinstance(field, Carried) for field in inside):
            drawers.append(Drawer(heading, fields=inside))
            in_view = [field for field in in_view if field.key not in keys]
    return [*in_view, *drawers]
