"""The kinds of field that a game's description needs, and the limits on a stranger's rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from starkeel import kit

MOST_DICE = 20
HIGHEST_ROLL = 200  # of one handful of dice, before anything is added
HIGHEST_FIGURE = 10_000
MOST_SHOTS = 20
MOST_ROUNDS = 1_000
MOST_BANDS = 8
LONGEST_NAME = 60

# What other games call the keys of hulls and parts
OTHER_WORDS = {
    "name": ("part", "item", "class", "component", "weapon", "ship"),
    "cost": ("price", "points", "pts"),
    "about": ("description",),
    "group": ("category",),
    "limit": ("max",),
    "hull": ("hull points", "hit points", "hp"),
    "armor": ("armour",),
    "shields": ("shield",),
    "evasion": ("agility", "dodge"),
    "recharge": ("regen",),
    "point_defense": ("point defence", "pd"),
    "damage": ("dmg",),
    "piercing": ("ap", "armor piercing", "armour piercing", "penetration"),
    "cooldown": ("reload",),
    "ammo": ("ammunition",),
    "missile": ("missile?",),
}


class FewDice(kit.DiceField):
    """Dice that are few enough for exact odds."""

    @property
    def accepts(self) -> str:
        return 'a number, or dice such as "2d6+1"'

    def read(self, raw: object) -> kit.Dice:
        dice = super().read(raw)
        if dice.count > MOST_DICE or dice.count * dice.sides > HIGHEST_ROLL:
            raise kit.Unusable(
                f"{dice} is too much to roll: "
                f"use at most {MOST_DICE} dice, which add up to {HIGHEST_ROLL} at most"
            )
        if abs(dice.plus) > HIGHEST_FIGURE:
            raise kit.Unusable(f"{dice} is too large: add {HIGHEST_FIGURE:,} at most")
        return dice if dice.count else kit.Dice(plus=dice.plus)


class Needed(kit.Whole):
    """What a roll must reach, which rulebooks write as 7+."""

    def read(self, raw: object) -> int:
        return super().read(raw.strip().removesuffix("+") if isinstance(raw, str) else raw)


class DieSides(kit.Whole):
    """One die, as 6 or as d6."""

    def read(self, raw: object) -> int:
        return super().read(re.sub(r"^\s*1?[dD]", "", raw) if isinstance(raw, str) else raw)


@dataclass(frozen=True, kw_only=True)
class Advised(kit.Whole):
    """A number that is often mistaken for something else. `advice` follows a refusal."""

    advice: str

    def refuse(self, raw: object) -> kit.Unusable:
        return kit.Unusable(f"{super().refuse(raw).message}. {self.advice}")


@dataclass(frozen=True, kw_only=True)
class ByBand(kit.Several):
    """One figure, or one for each range band from the nearest."""

    bands: int

    def read(self, raw: object) -> tuple[Any, ...]:
        figures = super().read(raw)
        if len(figures) > max(1, self.bands):
            raise kit.Unusable(
                f"{self.key} has {len(figures)} figures, and the game has "
                f"{kit.count_of(self.bands, 'range band')}. Give one figure, or add bands."
            )
        return figures

    def write(self, value: Sequence[Any]) -> Any:
        figures = [self.each.write(figure) for figure in value]
        return figures[0] if len(figures) == 1 else figures


@dataclass(frozen=True, kw_only=True)
class Declared(kit.Choice):
    """A name that the game declares elsewhere. `remedy` says how to declare another."""

    section: str = ""  # the list whose names these are
    remedy: str

    def read(self, raw: object) -> Any:
        if not self.options:
            raise kit.Unusable(
                f"{self.key} must name one of the game's {kit.as_words(self.section)}, "
                f"and it has none. {self.remedy}"
            )
        try:
            return super().read(raw)
        except kit.Unusable as error:
            raise kit.Unusable(f"{error.message} {self.remedy}") from None


@dataclass(frozen=True, kw_only=True)
class Amounts(kit.Group):
    """A number for each of the names that the game declares under `section`."""

    section: str

    @property
    def accepts(self) -> str:
        example = self.fields[0].key if self.fields else "name"
        return f'names with numbers, such as {{ "{example}" = 2 }}'

    def read(self, raw: object) -> dict[str, Any]:
        try:
            return super().read(raw)
        except kit.Unusable as error:
            if error.message.startswith("unknown key"):
                error.message += (
                    f" To use a new name, add it to the game's {kit.as_words(self.section)}."
                )
            raise


class Name(kit.Text):
    def read(self, raw: object) -> str:
        name = super().read(raw)
        # Some emoji are made of several, with joiners between them
        if not kit.fold(name) or not name.replace("\N{ZERO WIDTH JOINER}", "").isprintable():
            raise kit.Unusable(f"{self.key} must be a word or a few words, on one line")
        return name


class ListedTable(kit.Group):
    """One table of a list. A key under another game's word for it is told the word to use."""

    def read(self, raw: object) -> dict[str, Any]:
        try:
            return super().read(raw)
        except kit.Unusable as error:
            typed = str(error.path[0]) if error.path else ""
            for field in self.fields:
                if kit.fold(typed) in map(kit.fold, OTHER_WORDS.get(field.key, ())):
                    error.message = f'unknown key "{typed}". Did you mean "{field.key}"?'
            raise


@dataclass(frozen=True, kw_only=True)
class Rows(kit.Several):
    """A list of tables, each with a name of its own."""

    most: int

    @property
    def accepts(self) -> str:
        return f'a line [[{self.key}]] for each one, with name = "..." below it'

    def read(self, raw: object) -> tuple[Any, ...]:
        if not isinstance(raw, list | tuple):
            raise kit.Unusable(f"write {self.accepts}. Mind the double brackets.")
        kit.limits.at_most(self.most, len(raw), kit.as_words(self.key))
        rows = super().read(raw)
        taken = set()
        for index, row in enumerate(rows):
            if kit.fold(row["name"]) in taken:
                raise kit.Unusable(
                    f"two {kit.as_words(self.key)} are called {row['name']}: rename one of them",
                    index,
                    "name",
                )
            taken.add(kit.fold(row["name"]))
        return rows


class ExamplePart(kit.Group):
    """A part and its count, or its name alone, or both as in "2 x Laser"."""

    def read(self, raw: object) -> dict[str, Any]:
        if not isinstance(raw, str):
            return super().read(raw)
        try:
            return super().read({"part": raw})
        except kit.Unusable:
            counted = re.fullmatch(r"\s*(\d+)(?: ?[x×] | ?×| )(.+)", raw)
            if not counted:
                raise
        return super().read({"part": counted[2], "count": counted[1]})


def table_in(raw: kit.Values, key: str) -> kit.Values:
    """A table as it was typed, or an empty one if something else is there."""
    table = raw.get(kit.typed_key(raw, key) or key)
    return table if isinstance(table, Mapping) else {}


def names_in(raw: kit.Values, section: str, key: str = "name") -> list[str]:
    """The names that a section's rows give. Mistakes are left for the section's own field."""
    rows = raw.get(kit.typed_key(raw, section) or section)
    names: dict[str, str] = {}
    for row in rows[: kit.limits.LINES] if isinstance(rows, list | tuple) else ():
        if isinstance(row, Mapping):
            name = read_or_default(Name(key, default=""), row)
            names.setdefault(kit.fold(name), name)
    return [name for name in names.values() if name]


def read_or_default(field: kit.Field, raw: kit.Values) -> Any:
    """A value that other fields depend on. A mistake in it is reported when its turn comes."""
    try:
        return kit.read_field(field, raw)
    except kit.Unusable:
        return field.default
