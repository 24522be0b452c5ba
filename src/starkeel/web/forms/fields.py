"""Kinds of Field that only forms need."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starkeel.core import limits
from starkeel.core.fields import (
    REQUIRED,
    Choice,
    Either,
    Field,
    Flag,
    Group,
    Ratio,
    Several,
    Text,
    Values,
    Whole,
)
from starkeel.core.ships.sampling import usual_values


@dataclass(frozen=True, kw_only=True)
class Reference(Field):
    """A file or example, picked from `options` by its label.

    It may also hold a share code or a table that came with the form.
    """

    options: Mapping[str, str] = dataclasses.field(default_factory=dict)
    unset: str = "None"

    @property
    def accepts(self) -> str:
        return "a choice from the list"

    def read(self, raw: object) -> Any:
        return (
            raw if isinstance(raw, Mapping) else Text(self.key, longest=limits.FILE_BYTES).read(raw)
        )


@dataclass(frozen=True, kw_only=True)
class Linked(Group):
    """A table that is written out, or is the name of one of the files on offer."""

    options: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class LineField(Field):
    """A table whose value for `head` is settled when it is added.

    `describe` gives the title and the other fields that go with that value.
    """

    head: str
    describe: Callable[[Any], tuple[str, Sequence[Field]]]
    # How many controls show before it is opened, if not the usual number
    in_view: int | None = None


class Carried(Field):
    """A value that the form holds out of sight."""


@dataclass(frozen=True, kw_only=True)
class Spread(Group):
    """A table whose boxes stand among those of the table that holds it."""


@dataclass(frozen=True, kw_only=True)
class Drawer(Field):
    """Some fields of a table, under a heading that opens. Its key is only that heading."""

    fields: Sequence[Field]


@dataclass(frozen=True, kw_only=True)
class Summarized(Group):
    """A table that has its own words for what it holds, to show while it is closed."""

    summarize: Callable[[Values], str]


@dataclass(frozen=True, kw_only=True)
class NamedRows(Several):
    """A list of tables, each of which opens under its `name`."""

    noun: str  # for one of them
    new_row: Values


def keys_in(fields: Sequence[Field]) -> set[str]:
    """The keys that these fields describe, with those in drawers."""
    keys = set()
    for field in fields:
        keys |= keys_in(field.fields) if isinstance(field, Drawer) else {field.key}
    return keys


def first_value(field: Field) -> Any:
    """Plain data to start a new entry with: the least that the field needs."""
    match field:
        case Whole():
            return next(iter(usual_values(field)), field.low)
        case Ratio():
            return field.low
        case Choice():
            return next(iter(field.options), "")
        case Reference():
            return next(iter(field.options), "")
        case Flag():
            return False
        case Either():
            return first_value(field.kinds[0])
        case Several():
            return [first_value(field.each)]
        case Group():
            return first_values(field.fields)
    return ""


def first_values(fields: Sequence[Field]) -> dict[str, Any]:
    return {field.key: first_value(field) for field in fields if field.default is REQUIRED}
