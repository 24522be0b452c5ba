"""When a part, a budget or the like is renamed or removed, whatever names it follows.

The page carries each list's names as they were last drawn, and they are compared by position.
"""

import json
from collections.abc import Mapping
from typing import Any

from starkeel.core.errors import Unusable
from starkeel.core.fields import REQUIRED, Field, Group, Several, Text, Values
from starkeel.core.text.words import fold
from starkeel.nocode.field_kinds import Amounts, Declared, Name, read_or_default
from starkeel.nocode.fields import game_fields
from starkeel.web.forms.reading import DAMAGED
from starkeel.web.workshop.form import rows_in

SECTIONS = ("budgets", "stats", "bands", "damage_types", "hulls", "parts")
Names = dict[str, list[str]]  # by section
Changes = Mapping[tuple[str, str], str | None]  # by section and old name; None if it has gone


def read_names(text: str) -> Names:
    names = Several("names", each=Text("name"), default=())
    sections = Group("names", fields=[Field(section, default=[]) for section in SECTIONS])
    try:
        lists = sections.read(json.loads(text or "{}"))
        return {section: list(names.read(listed)) for section, listed in lists.items()}
    except (ValueError, RecursionError, Unusable):
        raise Unusable(DAMAGED) from None


def follow_names(typed: Values, drawn: Names) -> tuple[Values, Names]:
    """The form with its references brought up to date, and the names that they now go by."""
    changes: dict[tuple[str, str], str | None] = {}
    names = {}
    for section in SECTIONS:
        before = drawn.get(section, [])
        now = [read_or_default(Name("name", default=""), row) for row in rows_in(typed, section)]
        if len(now) < len(before):
            gone = [name for name in before if name not in now]
            if len(gone) == 1:
                changes[section, gone[0]] = None
        else:
            now = _settled(before, now)
            for old, new in zip(before, now, strict=False):
                if old and old != new:
                    changes[section, old] = new
        names[section] = now
    if changes:
        followed = _followed(Group("", fields=game_fields(typed)), typed, changes)
        typed = _without_stripped_examples(typed, followed)
    return typed, names


def _without_stripped_examples(before: Values, after: Values) -> Values:
    """An example goes with the last of its parts, as those of the game that was started from do."""
    fitted = [row.get("name") for row in rows_in(before, "examples") if row.get("parts")]
    examples = rows_in(after, "examples")
    kept = [row for row in examples if row.get("parts") or row.get("name") not in fitted]
    return after if kept == examples else {**after, "examples": kept}


def _settled(before: list[str], now: list[str]) -> list[str]:
    """A name that is half typed may be blank, or another row's. Its row keeps the old one."""
    settled = list(now)
    folded = [fold(name) for name in now]
    for index, old in enumerate(before):
        if not now[index] or folded.count(folded[index]) > 1:
            settled[index] = old
    return settled


def _followed(field: Field | None, value: Any, changes: Changes) -> Any:
    """The value under the new names, or None if it cannot do without one that has gone."""
    match field, value:
        case Declared(), str():
            return changes.get((field.section, value), value)
        case Amounts(), dict():
            renamed = {changes.get((field.section, key), key): item for key, item in value.items()}
            renamed.pop(None, None)
            return renamed
        case Several(), list():
            items = [_followed(field.each, item, changes) for item in value]
            return [item for item in items if item is not None]
        case Group(), dict():
            return _followed_table(field, value, changes)
    return value


def _followed_table(group: Group, table: Values, changes: Changes) -> Values | None:
    fields = {field.key: field for field in group.fields}
    followed = {}
    for key, value in table.items():
        new = _followed(fields.get(key), value, changes)
        if new is not None:
            followed[key] = new
        elif fields[key].default is REQUIRED:
            return None
    return followed
