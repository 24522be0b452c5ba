"""The hull that a design has, its loadouts, and the parts that it carries with each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from starkeel.kit import Design, Fitted, Rules, Values, fold, memoized, with_count
from starkeel.rulesets.sphere.catalog import Hull, Part, Role
from starkeel.rulesets.sphere.design.weapons import STANDARD, WeaponStats, finished_weapon


@dataclass(frozen=True)
class FittedPart(Fitted[Part]):
    """Like parts that are carried in one way. For armor, `copies` is the levels."""

    external: bool
    variant: str = ""  # a weapon's format and upgrades, in words
    weapon: WeaponStats | None = None

    @property
    def title(self) -> str:
        return f"{self.part.name} ({self.variant})" if self.variant else self.part.name

    @cached_property
    def label(self) -> str:
        if self.part.role == Role.ARMOR:
            return f"{self.title}, level {self.copies:,}"
        return with_count(self.copies, self.title)

    @property
    def carry(self) -> str:
        return "external" if self.external else "internal"

    def amount(self, column: str) -> int:
        """A weapon goes by its finished figures. Fractions are dropped from the sum."""
        source = self.weapon if self.weapon and column in self.weapon._fields else self.part
        total: int = math.floor(getattr(source, column, 0) * self.copies)
        if column == "pip":
            total += self.part.base_pip
        return total


class PartChoice(NamedTuple):
    """What the lines of a design must share to be fitted as one part, in sorting order."""

    format: str
    upgrades: tuple[str, ...]
    external: bool
    loadouts: tuple[str, ...]


def own_figures(design: Design) -> dict[str, Any]:
    """The figures that a ship sets for itself, in place of its hull's."""
    return {key: value for key, value in design["stats"].items() if value is not None}


@memoized
def hull_of(design: Design) -> Hull:
    hull = design.rules.row(Hull, design["hull"])
    figures = own_figures(design)
    return replace(hull, **figures) if figures else hull


@memoized
def loadout_names(design: Design) -> list[str]:
    """The names of its loadouts, the usual one first. A design with none has one named ""."""
    typed = []
    for line in design.parts:
        typed += [name for name in line.options["loadout"] if fold(name)]

    # Of several spellings of one name, the first in sorting order is kept.
    spellings: dict[str, str] = {}
    for name in sorted(typed):
        spellings.setdefault(fold(name), name)

    usual = fold(design["loadout"])
    order = sorted(spellings, key=lambda key: (key != usual, key))
    return [spellings[key] for key in order] or [""]


def loadouts_in(options: Values) -> tuple[str, ...]:
    """The loadouts that one line of a design is in, folded, each once and in order."""
    if not options["loadout"]:
        return ()
    return tuple(sorted({fold(name) for name in options["loadout"]} - {""}))


def upgrades_in(options: Values) -> tuple[str, ...]:
    """The upgrades of one line of a design, each once and in order."""
    return tuple(sorted(set(options.get("upgrades", ()))))


@memoized
def fitted_parts(design: Design, loadout: str | None) -> list[FittedPart]:
    """What it carries with this loadout; or, with None, all the gear of all of its loadouts."""
    counts: dict[str, dict[PartChoice, int]] = {}
    for line in design.parts:
        options = line.options
        loadouts = loadouts_in(options)
        if loadout is not None and loadouts and fold(loadout) not in loadouts:
            continue
        choice = PartChoice(
            format=options.get("format", ""),
            upgrades=upgrades_in(options),
            external=options["carry"] == "external" if options["carry"] else bool(loadouts),
            loadouts=loadouts if loadout is None else (),
        )
        by_choice = counts.setdefault(line.part, {})
        by_choice[choice] = by_choice.get(choice, 0) + line.count * options.get("level", 1)

    parts = []
    for name, by_choice in counts.items():
        for choice, copies in sorted(by_choice.items()):
            parts.append(fit_part(design.rules, name, copies, choice))
    return parts


@memoized
def fit_part(rules: Rules, name: str, copies: int, choice: PartChoice) -> FittedPart:
    part = rules.row(Part, name)
    if not part.is_weapon:
        return FittedPart(part, copies, choice.external)
    is_standard = choice.format in ("", STANDARD)
    words = choice.upgrades if is_standard else (choice.format, *choice.upgrades)
    weapon = finished_weapon(rules, name, choice.format, choice.upgrades)
    return FittedPart(part, copies, choice.external, ", ".join(words).lower(), weapon)


def count_by_part(parts: Sequence[FittedPart], role: Role) -> dict[Part, int]:
    """How many there are of each part in this role, however they are carried."""
    counts: dict[Part, int] = {}
    for fitted in parts:
        if fitted.part.role == role:
            counts[fitted.part] = counts.get(fitted.part, 0) + fitted.copies
    return counts
