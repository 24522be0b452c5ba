"""What a design says, and the stats that follow from it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from starkeel.kit import (
    Choice,
    Design,
    Evaluation,
    Field,
    Number,
    Rules,
    Term,
    as_words,
    join_first,
    with_count,
)
from starkeel.rulesets.loe.catalog import Hull, Part, Slot, Type, Weight

MILIEUS = (3, 4, 5)
USUAL_WEIGHT = "medium"


def design_fields(rules: Rules) -> Sequence[Field]:
    return [
        rules.choice(Hull, "hull", "the type of ship"),
        Choice(
            "milieu", "the builder's tech level", options=MILIEUS, default=MILIEUS[0], given=True
        ),
    ]


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    part = rules.row(Part, name)
    options: list[Field] = []
    if part.is_weapon:
        options.append(
            rules.choice(
                Weight, "weight", "heavier guns reach further and pierce more", USUAL_WEIGHT
            )
        )
    if levels := rules.levels(Part, name):
        options.append(
            Choice("level", "its milieu; the design's, unless given", options=levels, default=None)
        )
    if part.shield and part.slot == Slot.OPTION:
        options.append(
            Choice("slot", "where it sits", options=["option", "armor"], default="option")
        )
    return options


class Fitted(NamedTuple):
    """All the parts of one kind in one sort of slot."""

    part: Part
    weight: Weight | None
    slot: Slot
    size: int  # of one
    copies: int

    @property
    def name(self) -> str:
        weight = self.weight.name if self.weight and self.weight.name != USUAL_WEIGHT else ""
        return " ".join(
            filter(
                None, [f"TL{self.part.level}" if self.part.level else "", weight, self.part.name]
            )
        )

    @property
    def title(self) -> str:
        return with_count(self.copies, self.name)


def hull_of(design: Design) -> Hull:
    return design.rules.row(Hull, design["hull"])


def fitted(design: Design) -> list[Fitted]:
    rules = design.rules
    counts = Counter[tuple[str, int, str, str]]()
    for entry in design.parts:
        level = (entry.options["level"] or design["milieu"]) if "level" in entry.options else 0
        counts[
            entry.part, level, entry.options.get("weight", ""), entry.options.get("slot", "")
        ] += entry.count
    lines = []
    names = list(dict.fromkeys(entry.part for entry in design.parts))
    for key in sorted(counts, key=lambda key: (names.index(key[0]), key)):
        name, level, weight_name, slot = key
        part = rules.row(Part, name, level)
        weight = rules.row(Weight, weight_name) if weight_name else None
        size = size_of(design, part, weight)
        lines.append(
            Fitted(part, weight, Slot.ARMOR if slot == "armor" else part.slot, size, counts[key])
        )
    return lines


def size_of(design: Design, part: Part, weight: Weight | None) -> int:
    size = part.size
    if part.size_per_x and design.rules.chose("evasion_coefficient", "bracketed"):
        size += part.size_per_x * hull_of(design).x
    if part.is_plate and "size" not in part.stated:
        size += design.rules.ruling("armor_plate")["slots"]
    return max(1, size + weight.size) if weight else size


def terms(parts: Iterable[Fitted], figure: str) -> list[Term]:
    return [(getattr(line.part, figure) * line.copies, line.title) for line in parts]


def sizes(parts: Iterable[Fitted]) -> list[Term]:
    return [(line.size * line.copies, line.title) for line in parts]


def limited(parts: Sequence[Fitted], slot: Slot) -> list[Fitted]:
    """The kinds in these slots that count against the weapon/option limit."""
    return [line for line in parts if line.slot == slot and not line.part.raises_limit]


def limit_counts(rules: Rules, parts: Sequence[Fitted], slot: Slot) -> dict[str, int]:
    """The numbers that must keep within the limit, each under the words for what it counts."""
    kinds = limited(parts, slot)
    if rules.chose("kind_limit", "copies"):
        return {line.title: line.copies for line in kinds}
    names = join_first((line.name for line in kinds), 6)
    return {f"{len(kinds)} kinds of {as_words(slot.name)} ({names})": len(kinds)}


def limit_of(hull: Hull, parts: Sequence[Fitted]) -> int | None:
    return (
        None
        if hull.limit is None
        else hull.limit + sum(line.part.raises_limit * line.copies for line in parts)
    )


def planes_in(rules: Rules, parts: Sequence[Fitted]) -> dict[int, int]:
    """How many planes of each level the hangars hold."""
    decks = Counter[int]()
    for line in parts:
        decks[line.part.level or MILIEUS[0]] += line.part.deck_points * line.copies
    return {
        level: points // rules.ruling("plane")["deck_points"]
        for level, points in sorted(decks.items())
        if points
    }


def wasted_stealth(rules: Rules, parts: Sequence[Fitted]) -> int:
    """The evasion that stealth devices would give past their limit."""
    devices = [line for line in parts if line.part.stacks_to]
    apart = len(devices) > 1 and rules.chose("stealth_cap", "each")
    stacks: dict[str, list[Fitted]] = {}
    for line in devices:
        stacks.setdefault((line.part.like or line.part.name) * apart, []).append(line)
    return sum(
        max(
            0,
            sum(line.part.evasion * line.copies for line in stack)
            - max(line.part.stacks_to for line in stack),
        )
        for stack in stacks.values()
    )


def mdp_lost(rules: Rules, mdp: int, cut: int) -> int:
    if cut and rules.chose("stealth_rounding", "loss"):
        return mdp * cut // 100
    return mdp - mdp * (100 - cut) // 100


def plate_terms(rules: Rules, parts: Sequence[Fitted]) -> list[Term]:
    plates = sum(line.copies for line in parts if line.part.is_plate)
    if not plates:
        return []
    plate = rules.ruling("armor_plate")
    return [
        (plate["first"], "for the first plate"),
        (plate["further"] * (plates - 1), f"{plates - 1:,} more"),
    ]


def resistances_of(parts: Sequence[Fitted]) -> tuple[int, ...]:
    return tuple(max((line.part.resistances[type] for line in parts), default=0) for type in Type)


def is_crowded(hull: Hull, slots_used: Number) -> bool:
    """Does it lose 1 evasion for filling more than half of its slots?"""
    return 2 * slots_used > sum(hull.slots.values())


def add_stats(design: Design, parts: Sequence[Fitted], stats: Evaluation) -> None:
    rules = design.rules
    hull = hull_of(design)
    cut = max((line.part.cut_per_cent for line in parts), default=0)
    used = sum(amount for amount, _ in sizes(parts))
    listed = sum(hull.slots.values())
    stats.set("hull", hull.name)
    stats.set("milieu", design["milieu"])
    stealth = (-mdp_lost(rules, hull.mdp, cut), f"for a stealth hull's {cut}%")
    stats.add("mdp", [(hull.mdp, hull.name), stealth], floor=1, label="MDP")
    stats.add("barrier", terms(parts, "barrier"))
    stats.set("evasion", hull.evasion, note="a d10 and the bonus must reach it")
    penalties = [
        (-wasted_stealth(rules, parts), "past the limit on stealth devices"),
        (-1 if is_crowded(hull, used) else 0, f"for filling more than half of {listed:,} slots"),
    ]
    stats.add("evasion_bonus", [*terms(parts, "evasion"), *penalties])
    stats.add("armor", [*plate_terms(rules, parts), *terms(parts, "armor")])
    stats.set(
        "move", hull.move, note=f"{hull.engine_slots} engine slots, {rules.ruling('engines')}"
    )
    stats.add("deck_points", terms(parts, "deck_points"))
    stats.add(
        "planes", [(count, f"at level {level}") for level, count in planes_in(rules, parts).items()]
    )
    rooms = hull.slots | {
        slot: hull.slots[slot] * (100 - cut) // 100 for slot in (Slot.WEAPON, Slot.ARMOR)
    }
    stats.add("slots_used", sizes(parts), room=sum(rooms.values()))
    for slot, room in rooms.items():
        note = (
            f"a stealth hull takes {cut}% of {hull.slots[slot]:,}"
            if room < hull.slots[slot]
            else ""
        )
        inside = sizes(line for line in parts if line.slot == slot)
        stats.add(f"{as_words(slot.name)}_slots", inside, room=room, note=note)
    limit = limit_of(hull, parts)
    stats.set("limit", "none" if limit is None else limit, label="Weapon/option limit")
