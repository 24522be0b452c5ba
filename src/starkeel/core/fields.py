"""Descriptions of what a player may write.

A rule system describes its designs, options and orders as Fields. Checking files, writing starters,
forms and the moves of a search are all made from them. `read` turns what was typed into a clean
value; `write` turns a clean value back into plain data.
"""

import dataclasses
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from starkeel.core import limits
from starkeel.core.dice import Dice, parse_dice
from starkeel.core.errors import Unusable, under_key
from starkeel.core.text.words import as_words, fold, join_first, join_words, match_name, quoted

Values = Mapping[str, Any]


class _Required(Enum):
    REQUIRED = 0


REQUIRED: Any = _Required.REQUIRED


@dataclass(frozen=True)
class Field:
    """`default` is REQUIRED, a clean value, or None for "not said"."""

    key: str
    help: str = ""
    _: KW_ONLY
    default: Any = REQUIRED
    given: bool = False  # free, but the player's own (tech, crew quality): searches leave it alone

    @property
    def accepts(self) -> str:
        return "anything"

    def read(self, raw: object) -> Any:
        return raw

    def write(self, value: Any) -> Any:
        return value

    def refuse(self, raw: object) -> Unusable:
        return Unusable(f"{self.key} must be {self.accepts}, not {quoted(raw)}")


@dataclass(frozen=True, kw_only=True)
class Whole(Field):
    """A whole number. `usual` is the values worth offering or searching, where the bounds are far
    wider.
    """

    low: int = 0
    high: int = limits.FIGURE
    usual: range | None = None

    @property
    def accepts(self) -> str:
        return f"a whole number from {self.low:,} to {self.high:,}"

    def read(self, raw: object) -> int:
        number = raw
        if (isinstance(raw, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,20}\s*", raw)) or (
            isinstance(raw, float) and raw.is_integer()
        ):
            number = int(raw)
        if (
            isinstance(number, bool)
            or not isinstance(number, int)
            or not self.low <= number <= self.high
        ):
            raise self.refuse(raw)
        return number


@dataclass(frozen=True, kw_only=True)
class Ratio(Field):
    """An exact number, typed as 3, 0.75 or "3/4"."""

    low: int = 0
    high: int = limits.FIGURE

    @property
    def accepts(self) -> str:
        return f'a number from {self.low:,} to {self.high:,}, such as 0.5 or "1/3"'

    def read(self, raw: object) -> Fraction:
        text = "".join(str(raw).split())
        if not re.fullmatch(r"[+-]?([0-9]{0,12}\.[0-9]{1,6}|[0-9]{1,12}(/[1-9][0-9]{0,6})?)", text):
            raise self.refuse(raw)
        if not self.low <= Fraction(text) <= self.high:
            raise self.refuse(raw)
        return Fraction(text)

    def write(self, value: Fraction) -> int | str:
        return int(value) if value.denominator == 1 else str(value)


class DiceField(Field):
    @property
    def accepts(self) -> str:
        return 'dice, such as "2d6+1"'

    def read(self, raw: object) -> Dice:
        return parse_dice(str(raw))

    def write(self, value: Dice) -> str:
        return str(value)


class Flag(Field):
    @property
    def accepts(self) -> str:
        return "true or false"

    def read(self, raw: object) -> bool:
        word = fold(str(raw))
        if word not in ("true", "yes", "on", "false", "no", "off"):
            raise self.refuse(raw)
        return word in ("true", "yes", "on")


@dataclass(frozen=True, kw_only=True)
class Text(Field):
    longest: int = limits.NAME_LENGTH

    @property
    def accepts(self) -> str:
        return "text in quotes"

    def read(self, raw: object) -> str:
        if isinstance(raw, bool) or not isinstance(raw, str | int):
            raise self.refuse(raw)
        limits.at_most(self.longest, len(str(raw)), f"characters in {self.key}")
        # How Python passes on an argument that it could not decode
        if re.search("[\ud800-\udfff]", str(raw)):
            raise Unusable(f"{self.key} is not UTF-8 text")
        plain = str(raw).replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ")
        return unicodedata.normalize("NFC", plain).strip()


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """One of some names or numbers."""

    options: Sequence[str | int]
    aliases: Mapping[str, str] = dataclasses.field(default_factory=dict)

    @property
    def accepts(self) -> str:
        shown = [quoted(option) for option in self.options]
        return join_words(shown, "or") if len(shown) <= 12 else "one of " + join_first(shown, 8)

    def read(self, raw: object) -> Any:
        if isinstance(raw, str) and raw in self.options:
            return raw
        names = [option for option in self.options if isinstance(option, str)]
        for option in self.options:
            if isinstance(option, int) and str(raw).strip().removeprefix("+").removesuffix(
                ".0"
            ) == str(option):
                return option
        if isinstance(raw, str | int) and (names or not self.options):
            return match_name(str(raw), names, as_words(self.key), self.aliases)
        raise self.refuse(raw)


@dataclass(frozen=True, kw_only=True)
class Either(Field):
    """Whichever of several kinds fits, such as a number or the word "none"."""

    kinds: Sequence[Field]

    @property
    def accepts(self) -> str:
        return ", or ".join(kind.accepts for kind in self.kinds)

    def read(self, raw: object) -> Any:
        for kind in self.kinds:
            try:
                return kind.read(raw)
            except Unusable:
                continue
        raise self.refuse(raw)


@dataclass(frozen=True, kw_only=True)
class Several(Field):
    """A list, read as a tuple. One value may stand alone. If `unordered`, the list is kept
    sorted.
    """

    each: Field
    unordered: bool = False

    @property
    def accepts(self) -> str:
        return f"{self.each.accepts}, or a list of them"

    def read(self, raw: object) -> tuple[Any, ...]:
        if not isinstance(raw, list | tuple):
            return (self.each.read(raw),)
        limits.at_most(limits.LINES, len(raw), f"entries in {self.key}")
        items = []
        for index, item in enumerate(raw):
            with under_key(index):
                items.append(self.each.read(item))
        return tuple(sorted(items) if self.unordered else items)

    def write(self, value: Sequence[Any]) -> Any:
        items = [self.each.write(item) for item in value]
        return items[0] if len(items) == 1 and isinstance(self.each, Whole) else items


@dataclass(frozen=True, kw_only=True)
class Group(Field):
    """A table of fields, read as a dict. If `linked`, a file may name another file that holds the
    table.
    """

    fields: Sequence[Field]
    linked: bool = False

    @property
    def accepts(self) -> str:
        return "a table, such as { key = value }"

    def read(self, raw: object) -> dict[str, Any]:
        if not isinstance(raw, Mapping):
            raise self.refuse(raw)
        return read_table(self.fields, raw)

    def write(self, value: Values) -> dict[str, Any]:
        return write_table(self.fields, value)


def optional_group(key: str, help: str, fields: Sequence[Field], *, given: bool = False) -> Group:
    """A Group that, left out, holds its fields' defaults."""
    return Group(key, help, fields=fields, default=read_table(fields, {}), given=given)


def choice_of(members: type[Enum], key: str, help: str = "", default: Enum | None = None) -> Choice:
    """A Choice among an enum's members, by name. `enum_member` turns the name back."""
    options = [as_words(name) for name in members.__members__]
    return Choice(
        key, help, options=options, default=None if default is None else as_words(default.name)
    )


def enum_member(members: type[Enum], name: str) -> Any:
    return members[name.upper().replace(" ", "_")]


def read_table(fields: Sequence[Field], raw: Values) -> dict[str, Any]:
    """Clean values for all of the fields. An unknown, repeated or missing key is an error."""
    by_key = {field.key: field for field in fields}
    values: dict[str, Any] = {}
    for typed, item in raw.items():
        try:
            key = typed if typed in by_key else match_name(typed, by_key, "key")
            if key in values:
                raise Unusable(f"{key} is given twice")
            values[key] = by_key[key].read(item)
        except Unusable as error:
            if _has_strayed(error, by_key):
                error.message += (
                    f" If it is not meant for {typed}, move it out: above any [table] line."
                )
            with under_key(typed):
                raise
    for field in fields:
        if field.key not in values and field.default is REQUIRED:
            raise Unusable(f"{field.key} is missing: give {field.accepts}")
    return {field.key: values.get(field.key, field.default) for field in fields}


def _has_strayed(error: Unusable, outer: Values) -> bool:
    """In TOML a key that is typed below [table] falls into that table, which surprises people."""
    if (
        not error.message.startswith("unknown key")
        or "move it out" in error.message
        or not error.path
    ):
        return False
    return typed_key(outer, str(error.path[-1])) is not None


def write_table(fields: Sequence[Field], values: Values) -> dict[str, Any]:
    """Plain data for the values that are not their field's default."""
    return {
        f.key: f.write(values[f.key]) for f in fields if values.get(f.key, f.default) != f.default
    }


def typed_key(raw: Values, key: str) -> str | None:
    """How `key` is spelled in this table, if it is there."""
    if key in raw:
        return key
    return next((typed for typed in raw if fold(typed) == fold(key)), None)


def read_field(field: Field, raw: Values) -> Any:
    """Read one field early, because the others depend on it."""
    typed = typed_key(raw, field.key)
    return read_table([field], {} if typed is None else {typed: raw[typed]})[field.key]
