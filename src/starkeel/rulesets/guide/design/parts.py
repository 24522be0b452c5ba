"""The parts that a design has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from starkeel.kit import Design, Fitted, Rules, Term, count_copies, memoized
from starkeel.rulesets.guide.catalog import Part, Role
from starkeel.rulesets.guide.design.crew import Rounding, divide

NUMERALS = {1: "I", 2: "II", 3: "III"}


@dataclass(frozen=True)
class FittedPart(Fitted[Part]):
    """Some copies of one part, of one level and type."""

    type: str

    @cached_property
    def name(self) -> str:
        """Such as "Ram 2" or "Bomber II"."""
        part = self.part
        if part.role == Role.FIGHTER:
            return f"{part.name} {NUMERALS.get(part.level, part.level)}"
        return f"{part.name} {part.level}"

    @cached_property
    def title(self) -> str:
        return f"{self.name} ({self.type})" if self.type else self.name

    @cached_property
    def terms(self) -> dict[str, Term]:
        """What they add to a stat, by column of the catalogue."""
        return {column: (self.amount(column), f"for {self.label}") for column in self.part.figures}


@memoized
def fitted_parts(design: Design) -> list[FittedPart]:
    """The parts in the catalogue's order, and the highest levels first."""
    parts = []
    for name, options, count, _ in design.parts:
        part = design.rules.row(Part, name, options["level"])
        kind = options.get("type", "")
        # A search meets the same parts over and over, so they are kept with their terms
        key = ("fitted", name, part.level, kind, count)
        parts.append(design.rules.memo.recall(key, FittedPart, part, count, kind))
    places = {entry.part: place for place, entry in enumerate(design.parts)}
    return sorted(parts, key=lambda line: (places[line.part.name], -line.part.level))


def part_terms(parts: Sequence[FittedPart], column: str) -> list[Term]:
    """What each part adds to a stat from one column, such as 6 "for 2 × Ram 2"."""
    return [line.terms[column] for line in parts if column in line.terms]


def in_role(parts: Sequence[FittedPart], role: Role) -> list[FittedPart]:
    return [line for line in parts if line.part.role == role]


def stealth_systems(parts: Sequence[FittedPart]) -> list[FittedPart]:
    """The parts that give stealth, the best first."""
    systems = [line for line in parts if line.part.stealth]
    return sorted(systems, key=lambda line: -line.part.stealth)


def has_several_ais(parts: Sequence[FittedPart]) -> bool:
    return count_copies(in_role(parts, Role.AI)) > 1


def rounding(rules: Rules) -> Rounding:
    return Rounding[rules.ruling("rounding").upper()]


def row_at_level(rules: Rules, part: Part, level: int, *, halved: bool = False) -> Part | None:
    """The row of a part that works at this level, or at half of it: the best that is no higher."""
    if halved:
        level = divide(level, 2, rounding(rules))
    reached = [each for each in rules.levels(Part, part.name) if each <= level]
    return rules.row(Part, part.name, max(reached)) if reached else None
