"""What a design says."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.core.design import Design
from starkeel.core.fields import Choice, Field, Group, Several, Text, Whole, member
from starkeel.core.rules import Rules
from starkeel.rulesets.guide.catalog import Part, Role, Slot
from starkeel.rulesets.guide.crew import Rounding, divided
from starkeel.rulesets.guide.empire import EMPIRE, type_table

SLOTS = [slot.name.lower() for slot in Slot]
SLOT_ALIASES = {"miscellaneous": "misc", "weapons": "weapon", "sensors": "sensor", "defenses": "defense"}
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


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    part, level = rules.row(Part, name), Choice("level", "one that the part has", options=rules.levels(Part, name))
    if not part.types:
        return [level]
    return [level, rules.choice(type_table(part), "type", "of a weapon, fighter or primary defense")]


class Fitted(NamedTuple):
    """Like parts on one ship."""

    part: Part
    type: str
    copies: int

    @property
    def name(self) -> str:
        """Such as "Ram 2" or "Bomber II"."""
        part = self.part
        return f"{part.name} {NUMERALS.get(part.level, part.level) if part.role == Role.FIGHTER else part.level}"

    @property
    def title(self) -> str:
        return self.name + f" ({self.type})" * bool(self.type)

    @property
    def counted(self) -> str:
        return f"{self.copies:,} × " * (self.copies > 1) + self.title


def fitted(design: Design) -> list[Fitted]:
    """The parts in the catalogue's order, and the highest levels first."""
    places = {entry.part: place for place, entry in enumerate(design.parts)}
    return [
        Fitted(design.rules.row(Part, entry.part, entry.options["level"]), entry.options.get("type", ""), entry.count)
        for entry in sorted(design.parts, key=lambda entry: (places[entry.part], -entry.options["level"]))
    ]


def in_role(parts: Sequence[Fitted], role: Role) -> list[Fitted]:
    return [line for line in parts if line.part.role == role]


def copies(parts: Sequence[Fitted]) -> int:
    return sum(line.copies for line in parts)


def rounding(rules: Rules, *, matters: bool = True) -> Rounding:
    chosen: Rounding = member(Rounding, rules.ruling("rounding", matters=matters))
    return chosen


def working_as(rules: Rules, part: Part, level: int, *, halved: bool = False) -> Part | None:
    """The row whose figures a part has when it works at this level, or at half of it: the best that is no higher."""
    level = divided(level, 2, rounding(rules)) if halved else level
    reached = [each for each in rules.levels(Part, part.name) if each <= level]
    return rules.row(Part, part.name, max(reached)) if reached else None


def has_several_minds(parts: Sequence[Fitted]) -> bool:
    return copies(in_role(parts, Role.AI)) > 1
