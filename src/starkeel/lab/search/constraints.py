"""What a player asks of a design: `speed >= 7`, `hull = Escort`, or the name of a part."""

import operator
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.fields import Choice, Field, Ratio, Whole
from starkeel.core.ships.design import Design
from starkeel.core.text.words import fold, format_value, match_name, quoted

SIGNS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
SPELLINGS = {"==": "=", "≥": ">=", "≤": "<="}
LARGEST = 10**11


def is_number(value: object) -> bool:
    return isinstance(value, int | Fraction)


def amount(key: str, typed: object, low: int = -LARGEST) -> Fraction:
    """A number as typed, with or without commas between its thousands."""
    return Ratio(key, low=low, high=LARGEST).read(re.sub(r"(?<=\d)[,_](?=\d{3}\b)", "", str(typed)))


class Pin(NamedTuple):
    """A field or standing order that the search must leave at one value."""

    key: str
    value: Any


class Wish(NamedTuple):
    source: Literal["stat", "field", "part"]
    key: str
    sign: str
    wanted: Fraction | str

    def __str__(self) -> str:
        return f"{self.key} {self.sign} {format_value(self.wanted)}"

    def found_in(self, design: Design) -> Any:
        if self.source == "part":
            return sum(entry.count for entry in design.parts if entry.part == self.key)
        if self.source == "field":
            return design[self.key]
        return design.evaluation[self.key] if self.key in design.evaluation.stats else None

    def miss(self, design: Design) -> float:
        """0 if the design meets it; else up to 1, by how far off it is."""
        found = self.found_in(design)
        if isinstance(self.wanted, str):
            return float(fold(format_value(found)) != fold(self.wanted))
        if not is_number(found):
            return 1
        if SIGNS[self.sign](found, self.wanted):
            return 0
        gap = abs(found - self.wanted)
        return 0.25 + 0.75 * float(gap / (gap + abs(self.wanted) + 1))

    def excess(self, design: Design) -> float | None:
        """How far the design is on the wrong side of a bound."""
        found = self.found_in(design)
        if self.sign == "=" or not is_number(found):
            return None
        return float(found - self.wanted if "<" in self.sign else self.wanted - found)


def read_wish(
    text: str, fields: Sequence[Field], stats: Mapping[str, Any], parts: Choice
) -> Wish | Pin:
    """`stats` has a sample value of each stat."""
    limits.at_most(limits.NAME_LENGTH, len(text), "characters in a requirement")
    name, *rest = (piece.strip() for piece in re.split(r"(>=|<=|==|[≥≤<>=])", text, maxsplit=1))
    if not rest:
        return Wish("part", parts.read(name), ">=", Fraction(1))
    sign = SPELLINGS.get(rest[0], rest[0])
    typed = rest[1].strip("\"'")
    by_key = {field.key: field for field in fields}
    key = match_name(
        name, [*by_key, *stats, *map(str, parts.options)], "stat, field or part", parts.aliases
    )
    if key in by_key and sign == "=":
        return Pin(key, by_key[key].read(typed))
    if (
        key in stats
        and not (is_number(stats[key]) and not isinstance(stats[key], bool))
        and sign == "="
    ):
        return Wish("stat", key, sign, typed)
    if is_number(stats.get(key)):
        return Wish("stat", key, sign, amount(key, typed))
    if key in parts.options:
        return Wish("part", key, sign, amount(key, typed))
    field = by_key.get(key)
    if isinstance(field, Whole) or (
        isinstance(field, Choice) and all(map(is_number, field.options))
    ):
        return Wish("field", key, sign, amount(key, typed))
    raise Unusable(f"{key} is not a number that can be compared: in {quoted(text)}, use =")
