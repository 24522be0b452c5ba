"""What a design says."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from starkeel.kit import Choice, Design, Field, Group, Rules, Several, Term, Text, Whole, with_count
from starkeel.rulesets.guide.catalog import Part, Role, Slot
from starkeel.rulesets.guide.crew import Rounding, divided
from starkeel.rulesets.guide.empire import EMPIRE, type_table

SLOTS = [slot.name.lower() for slot in Slot]
SLOT_ALIASES = {
    "miscellaneous": "misc",
    "weapons": "weapon",
    "sensors": "sensor",
    "defenses": "defense",
}
NUMERALS = {1: "I", 2: "II", 3: "III"}


def design_fields(rules: Rules) -> Sequence[Field]:
    conversion = [
        Choice("from", "the kind of slot given up", options=SLOTS, aliases=SLOT_ALIASES),
        Choice("to", "the kind of slot gained", options=SLOTS, aliases=SLOT_ALIASES),
        Whole("times", "how often it is applied", low=1, usual=range(1, 6), default=1),
    ]
    return [
        Text("role", "its place in the fleet, for the record sheet", default="", given=True),
        EMPIRE,
        Several(
            "conversions",
            "up to two trades of slots, with no kind of slot in common",
            each=Group("conversions", fields=conversion),
            default=(),
        ),
    ]


class Level(Choice):
    """A fighter's is shown in Roman numerals, and so may be typed in them."""

    def read(self, raw: object) -> Any:
        levels = {numeral: level for level, numeral in NUMERALS.items() if level in self.options}
        return super().read(levels.get(str(raw).strip().upper(), raw))


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    part = rules.row(Part, name)
    level = Level("level", "one that the part has", options=rules.levels(Part, name))
    if not part.types:
        return [level]
    return [
        level,
        rules.choice(type_table(part), "type", "of a weapon, fighter or primary defense"),
    ]


@dataclass(frozen=True)
class Fitted:
    """Like parts on one ship. A search meets the same ones over and over, so they keep what they
    work out.
    """

    part: Part
    type: str
    copies: int

    @cached_property
    def name(self) -> str:
        """Such as "Ram 2" or "Bomber II"."""
        part = self.part
        return f"{part.name} {NUMERALS.get(part.level, part.level) if part.role == Role.FIGHTER else part.level}"

    @cached_property
    def title(self) -> str:
        return f"{self.name} ({self.type})" if self.type else self.name

    @cached_property
    def counted(self) -> str:
        return with_count(self.copies, self.title)

    @cached_property
    def terms(self) -> dict[str, Term]:
        """What they add to a stat, by column."""
        return {
            key: (amount * self.copies, f"for {self.counted}")
            for key, amount in self.part.figures.items()
        }


def fitted(design: Design) -> list[Fitted]:
    """The parts in the catalogue's order, and the highest levels first."""
    rules = design.rules
    lines = []
    for name, options, count, _ in design.parts:
        part = rules.row(Part, name, options["level"])
        kind = options.get("type", "")
        lines.append(
            rules.memo.recall(("fitted", name, part.level, kind, count), Fitted, part, kind, count)
        )
    places = {entry.part: place for place, entry in enumerate(design.parts)}
    return sorted(lines, key=lambda line: (places[line.part.name], -line.part.level))


def in_role(parts: Sequence[Fitted], role: Role) -> list[Fitted]:
    return [line for line in parts if line.part.role == role]


def copies(parts: Sequence[Fitted]) -> int:
    return sum(line.copies for line in parts)


def rounding(rules: Rules) -> Rounding:
    return Rounding[rules.ruling("rounding").upper()]


def working_as(rules: Rules, part: Part, level: int, *, halved: bool = False) -> Part | None:
    """The row whose figures a part has when it works at this level, or at half of it: the best that
    is no higher.
    """
    level = divided(level, 2, rounding(rules)) if halved else level
    reached = [each for each in rules.levels(Part, part.name) if each <= level]
    return rules.row(Part, part.name, max(reached)) if reached else None


def has_several_minds(parts: Sequence[Fitted]) -> bool:
    return copies(in_role(parts, Role.AI)) > 1
