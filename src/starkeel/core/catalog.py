"""The tables of a rule system: parts, hulls and whatever else it lists.

`catalog.toml` holds sections of named rows. A rule system declares each section's columns as a Row
dataclass:

    [parts."Laser"]
    points = 10
    supplied = ["points"]     # or true, for a row that is all ours
    aliases = ["Laser Cannon"]
    levels = { 1 = { damage = "1d6" }, 2 = { damage = "2d6" } }

Rule code goes by a row's columns, never by its name, so that a house rule's part `like` another
works as it does.
"""

import dataclasses
import types
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any, ClassVar, TypeVar

from starkeel.core.caching import cached
from starkeel.core.dice import Dice
from starkeel.core.errors import Unusable, under_key
from starkeel.core.fields import (
    DiceField,
    Field,
    Flag,
    Ratio,
    Several,
    Text,
    Values,
    Whole,
    choice_of,
    enum_member,
    read_table,
)
from starkeel.core.text.words import match_name


@dataclass(frozen=True, kw_only=True)
class Row:
    """One line of a table. Subclasses name their `section` and add columns, each with a default.

    A column is an int, Fraction, bool, str, Dice, enum, `tuple[str, ...]` or `Mapping[str, int]`,
    or one of these `| None`. Numbers run from 0 to a million unless `column` says otherwise.
    """

    section: ClassVar[str]
    name: str
    level: int = 0
    group: str = ""  # the heading that it is listed under
    about: str = ""
    like: str = ""  # for a row that a house rule adds, the row that it copies
    banned: bool = False  # by house rules, so that no design may have it
    # Columns that it gives, where the others are at their defaults
    stated: frozenset[str] = frozenset()
    supplied: frozenset[str] = frozenset()  # columns whose figures are ours, not the author's
    changed: frozenset[str] = frozenset()  # columns that house rules set


RowType = TypeVar("RowType", bound=Row)
_GROUP = Text("group", default=None)
_ABOUT = Text("about", default=None, longest=400)
BANNED = Flag("banned", "no design may have it", default=None)


def column(
    default: Any,
    *,
    listed: bool = True,
    label: str = "",
    words: Callable[[Any], str] | None = None,
    **bounds: int,
) -> Any:
    """A column with its own `low`, `high`, heading or `words` for a figure, or one that lists of
    parts leave out.
    """
    metadata = {"listed": listed, "label": label, "words": words, "bounds": bounds}
    return dataclasses.field(default=default, metadata=metadata)


@dataclass(frozen=True, kw_only=True)
class _Amounts(Field):
    each: Field

    def read(self, raw: object) -> dict[str, Any]:
        if not isinstance(raw, Mapping):
            raise Unusable(f"{self.key} must be a table of names and numbers")
        return read_table([dataclasses.replace(self.each, key=key) for key in raw], raw)


@cached
def _hints(kind: type[Row]) -> dict[str, Any]:
    hints = typing.get_type_hints(kind)
    for key, hint in hints.items():
        if isinstance(hint, types.UnionType):  # such as `int | None`
            hints[key] = typing.get_args(hint)[0]
    return hints


@cached
def columns(kind: type[Row]) -> dict[str, Field]:
    """The figures that a row of this kind holds."""
    own = dataclasses.fields(kind)[len(dataclasses.fields(Row)) :]
    return {
        f.name: _describe(f.name, _hints(kind)[f.name], f.metadata.get("bounds", {})) for f in own
    }


def _describe(key: str, hint: Any, bounds: dict[str, Any]) -> Field:
    if isinstance(hint, type) and issubclass(hint, Enum):
        return choice_of(hint, key)
    if typing.get_origin(hint) is tuple:
        return Several(key, each=_describe(key, typing.get_args(hint)[0], bounds), default=None)
    if typing.get_origin(hint) is Mapping:
        return _Amounts(key, each=Whole(key, **bounds), default=None)
    kinds: dict[type, type[Field]] = {
        int: Whole,
        Fraction: Ratio,
        bool: Flag,
        str: Text,
        Dice: DiceField,
    }
    return kinds[hint](key, default=None, **bounds)


def aliases_in(section: Values) -> dict[str, str]:
    """The other names of a section's rows, and the row that each means."""
    aliases = {}
    for name, row in section.items():
        for alias in row.get("aliases", ()):
            aliases[alias] = name
    return aliases


def read_figures(kind: type[Row], raw: Values) -> dict[str, Any]:
    """The clean value of each column that `raw` sets."""
    known = {"group": _GROUP, "about": _ABOUT, "banned": BANNED, **columns(kind)}
    fields = list(known.values())
    if raw.keys() <= known.keys():  # no key needs matching, so reading the others is wasted
        fields = [known[key] for key in known if key in raw]
    return {key: value for key, value in read_table(fields, raw).items() if value is not None}


def build_row(
    kind: type[RowType], name: str, level: int, written: Values, house: Values
) -> RowType:
    """A row from the catalogue's figures and the house's changes, each with those of its level on
    top.
    """
    plain = _at_level(written, level)
    changed = _at_level(house, level)
    supplied = plain.pop("supplied", ())
    like = changed.pop("like", "")
    for table in (plain, changed):
        table.pop("levels", None)
        table.pop("aliases", None)
    with under_key(kind.section, name):
        figures = read_figures(kind, plain | changed)
        ours = columns(kind).keys() & plain if supplied is True else supplied
        marked = frozenset(match_name(key, columns(kind), "column") for key in ours) - set(changed)
    for key, value in figures.items():
        hint = _hints(kind)[key]
        if isinstance(hint, type) and issubclass(hint, Enum):
            figures[key] = enum_member(hint, value)
    standing: dict[str, Any] = {
        "stated": frozenset(figures),
        "supplied": marked,
        "changed": frozenset(changed),
    }
    return kind(name=name, level=level, like=like, **standing, **figures)


def _at_level(row: Values, level: int) -> dict[str, Any]:
    """A row's figures, with those of one of its levels on top."""
    return {**row, **row.get("levels", {}).get(str(level), {})}
