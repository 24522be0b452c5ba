"""The parts that are fitted to a design, with their options."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from starkeel.kit import Design, Fitted, Rules, Values, as_words, memoized
from starkeel.rulesets.starships.catalog import Part, PartKind


@dataclass(frozen=True)
class FittedPart(Fitted[Part]):
    options: Values
    name: str  # with its level or rating
    notes: tuple[str, ...]  # the options that were taken, in words

    @cached_property
    def title(self) -> str:
        if self.notes:
            return f"{self.name} ({', '.join(self.notes)})"
        return self.name


@memoized
def fit_part(
    rules: Rules, part_name: str, copies: int, chosen: tuple[tuple[str, Any], ...]
) -> FittedPart:
    options = dict(chosen)
    part = rules.row(Part, part_name, options.get("level", 0))
    detail = options.get("rating") or part.level
    name = f"{part.name} {detail}" if detail else part.name

    notes = []
    if "mount" in options:
        notes.append(options["mount"])
    notes += [as_words(key) for key, value in options.items() if value is True]
    if options.get("fire_control"):
        notes.append(f"fire control +{options['fire_control']}")
    return FittedPart(part, copies, options, name, tuple(notes))


@memoized
def fitted_parts(design: Design) -> Sequence[FittedPart]:
    return [
        fit_part(design.rules, line.part, line.count, tuple(line.options.items()))
        for line in design.parts
    ]


def of_kind(parts: Sequence[FittedPart], kind: PartKind) -> list[FittedPart]:
    return [fitted for fitted in parts if fitted.part.kind == kind]


def weapons_of(design: Design) -> list[FittedPart]:
    return of_kind(fitted_parts(design), PartKind.WEAPON)


def highest(parts: Sequence[FittedPart], kind: PartKind, column: str = "bonus") -> int:
    """The best figure among the parts of a kind of which only one counts."""
    return max((getattr(fitted.part, column) for fitted in of_kind(parts, kind)), default=0)


def linked_sets(design: Design, weapons: FittedPart) -> list[tuple[int, int]]:
    """How like weapons are mounted, as (weapons in a set, number of such sets)."""
    largest = design.rules.ruling("largest_link") if weapons.options["fire_linked"] else 1
    full_sets, left_over = divmod(weapons.copies, largest)
    sets = []
    if full_sets:
        sets.append((largest, full_sets))
    if left_over:
        sets.append((left_over, 1))
    return sets


@memoized
def mount_counts(design: Design) -> dict[str, int]:
    """How many weapons or sets face front, and how many are in turrets."""
    counts = {"front": 0, "turret": 0}
    for weapons in weapons_of(design):
        for _, count in linked_sets(design, weapons):
            counts[weapons.options["mount"]] += count
    return counts


def parse_rating(rating: str) -> Fraction:
    """A hyperdrive's rating, such as "x3/4", as a number."""
    return Fraction(rating.removeprefix("x"))
