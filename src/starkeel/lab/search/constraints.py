"""What a player requires of a design: `speed >= 7`, `hull = Escort`, or the name of a part."""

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
LARGEST_AMOUNT = 10**11


def is_number(value: object) -> bool:
    return isinstance(value, int | Fraction)


def read_amount(key: str, typed: object, low: int = -LARGEST_AMOUNT) -> Fraction:
    """Read a number as typed, with or without commas between its thousands."""
    digits = re.sub(r"(?<=\d)[,_](?=\d{3}\b)", "", str(typed))
    return Ratio(key, low=low, high=LARGEST_AMOUNT).read(digits)


class FixedValue(NamedTuple):
    """A field or standing order that the search must leave at one value."""

    key: str
    value: Any


class Constraint(NamedTuple):
    """A comparison that must hold for a stat, a field, or the number of a part."""

    source: Literal["stat", "field", "part"]
    key: str
    sign: str
    wanted: Fraction | str

    @classmethod
    def having(cls, part: str) -> "Constraint":
        return cls("part", part, ">=", Fraction(1))

    def __str__(self) -> str:
        return f"{self.key} {self.sign} {format_value(self.wanted)}"

    def value_in(self, design: Design) -> Any:
        if self.source == "part":
            return sum(line.count for line in design.parts if line.part == self.key)
        if self.source == "field":
            return design[self.key]
        return design.evaluation[self.key] if self.key in design.evaluation.stats else None

    def violation(self, design: Design) -> float:
        """Give 0 if the design meets the constraint, or else up to 1, by how far off it is."""
        value = self.value_in(design)
        if isinstance(self.wanted, str):
            return 0 if fold(format_value(value)) == fold(self.wanted) else 1
        if not is_number(value):
            return 1
        if SIGNS[self.sign](value, self.wanted):
            return 0
        gap = abs(value - self.wanted)
        return 0.25 + 0.75 * float(gap / (gap + abs(self.wanted) + 1))

    def excess(self, design: Design) -> float | None:
        """How far the design is on the wrong side of the bound, if there is one."""
        value = self.value_in(design)
        if self.sign == "=" or not is_number(value):
            return None
        return float(value - self.wanted if "<" in self.sign else self.wanted - value)


def read_requirement(
    text: str, fields: Sequence[Field], stats: Mapping[str, Any], parts: Choice
) -> Constraint | FixedValue:
    """Read what the player typed. `stats` has a sample value of each stat."""
    limits.at_most(limits.NAME_LENGTH, len(text), "characters in a requirement")
    pieces = [piece.strip() for piece in re.split(r"(>=|<=|==|[≥≤<>=])", text, maxsplit=1)]
    if len(pieces) == 1:
        return Constraint.having(parts.read(pieces[0]))

    name, sign, typed = pieces
    sign = SPELLINGS.get(sign, sign)
    typed = typed.strip("\"'")
    fields_by_key = {field.key: field for field in fields}
    known = [*fields_by_key, *stats, *map(str, parts.options)]
    key = match_name(name, known, "stat, field or part", parts.aliases)
    field = fields_by_key.get(key)

    # Anything can be equal to a value.
    if sign == "=":
        if field is not None:
            return FixedValue(key, field.read(typed))
        if key in stats and (isinstance(stats[key], bool) or not is_number(stats[key])):
            return Constraint("stat", key, sign, typed)

    # Only a number can be more or less.
    if is_number(stats.get(key)):
        return Constraint("stat", key, sign, read_amount(key, typed))
    if key in parts.options:
        return Constraint("part", key, sign, read_amount(key, typed))
    is_numeric_choice = isinstance(field, Choice) and all(map(is_number, field.options))
    if isinstance(field, Whole) or is_numeric_choice:
        return Constraint("field", key, sign, read_amount(key, typed))
    raise Unusable(f"{key} is not a number that can be compared: in {quoted(text)}, use =")
