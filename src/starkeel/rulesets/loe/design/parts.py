"""The hull and the parts that a design has, looked up in the catalogue."""

from dataclasses import dataclass
from functools import cached_property

from starkeel.kit import Design, Fitted, Rules, memoized
from starkeel.rulesets.loe.catalog import Hull, Part, Slot, Weight
from starkeel.rulesets.loe.design.fields import USUAL_WEIGHT


@dataclass(frozen=True)
class FittedPart(Fitted[Part]):
    """All the parts of one name, level and weight that sit in one sort of slot."""

    weight: Weight | None  # only a weapon has one
    slot: Slot
    size: int  # the slots that one of them takes

    @cached_property
    def title(self) -> str:
        words = []
        if self.part.level:
            words.append(f"TL{self.part.level}")
        if self.weight and self.weight.name != USUAL_WEIGHT:
            words.append(self.weight.name)
        return " ".join([*words, self.part.name])


def hull_of(design: Design) -> Hull:
    return design.rules.row(Hull, design["hull"])


@memoized
def fitted_parts(design: Design) -> list[FittedPart]:
    """The design's parts, in the catalogue's order."""
    # A line that leaves its level out is added to one that states the same level.
    counts: dict[str, dict[tuple[int, str, str], int]] = {}
    for line in design.parts:
        level = 0
        if "level" in line.options:
            level = line.options["level"] or design["milieu"]
        options = level, line.options.get("weight", ""), line.options.get("slot", "")
        by_options = counts.setdefault(line.part, {})
        by_options[options] = by_options.get(options, 0) + line.count

    parts = []
    for name, by_options in counts.items():
        for options, copies in sorted(by_options.items()):
            parts.append(fit_part(design.rules, design["hull"], name, copies, *options))
    return parts


@memoized
def fit_part(
    rules: Rules, hull: str, name: str, copies: int, level: int, weight_name: str, slot_name: str
) -> FittedPart:
    part = rules.row(Part, name, level)
    weight = rules.row(Weight, weight_name) if weight_name else None
    slot = Slot.ARMOR if slot_name == "armor" else part.slot
    size = size_of(rules, rules.row(Hull, hull), part, weight)
    return FittedPart(part, copies, weight, slot, size)


def size_of(rules: Rules, hull: Hull, part: Part, weight: Weight | None) -> int:
    size = part.size
    if part.size_per_x and rules.chose("evasion_coefficient", "bracketed"):
        size += part.size_per_x * hull.x
    if part.is_plate and "size" not in part.stated:
        size += rules.ruling("armor_plate")["slots"]
    if weight:
        size = max(1, size + weight.size)
    return size
