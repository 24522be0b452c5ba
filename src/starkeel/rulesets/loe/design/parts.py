"""The hull and the parts that a design has, looked up in the catalogue."""

from collections import Counter
from dataclasses import dataclass

from starkeel.kit import Design, Fitted
from starkeel.rulesets.loe.catalog import Hull, Part, Slot, Weight
from starkeel.rulesets.loe.design.fields import USUAL_WEIGHT


@dataclass(frozen=True)
class FittedPart(Fitted[Part]):
    """All the parts of one name, level and weight that sit in one sort of slot."""

    weight: Weight | None  # only a weapon has one
    slot: Slot
    size: int  # the slots that one of them takes

    @property
    def title(self) -> str:
        words = []
        if self.part.level:
            words.append(f"TL{self.part.level}")
        if self.weight and self.weight.name != USUAL_WEIGHT:
            words.append(self.weight.name)
        return " ".join([*words, self.part.name])


def hull_of(design: Design) -> Hull:
    return design.rules.row(Hull, design["hull"])


def fitted_parts(design: Design) -> list[FittedPart]:
    """The design's parts, in the catalogue's order."""
    # A line that leaves its level out is added to one that states the same level.
    counts: dict[str, Counter[tuple[int, str, str]]] = {}
    for line in design.parts:
        level = 0
        if "level" in line.options:
            level = line.options["level"] or design["milieu"]
        options = level, line.options.get("weight", ""), line.options.get("slot", "")
        counts.setdefault(line.part, Counter())[options] += line.count

    parts = []
    for name, by_options in counts.items():
        for (level, weight_name, slot_name), copies in sorted(by_options.items()):
            part = design.rules.row(Part, name, level)
            weight = design.rules.row(Weight, weight_name) if weight_name else None
            slot = Slot.ARMOR if slot_name == "armor" else part.slot
            parts.append(FittedPart(part, copies, weight, slot, size_of(design, part, weight)))
    return parts


def size_of(design: Design, part: Part, weight: Weight | None) -> int:
    size = part.size
    if part.size_per_x and design.rules.chose("evasion_coefficient", "bracketed"):
        size += part.size_per_x * hull_of(design).x
    if part.is_plate and "size" not in part.stated:
        size += design.rules.ruling("armor_plate")["slots"]
    if weight:
        size = max(1, size + weight.size)
    return size
