"""The stats that follow from a hull and its parts."""

from collections import defaultdict
from collections.abc import Sequence

from starkeel.kit import (
    Design,
    Evaluation,
    Number,
    Rules,
    Term,
    as_words,
    column_terms,
    column_total,
    count_copies,
    join_first,
)
from starkeel.rulesets.loe.catalog import DamageType, Hull, Slot
from starkeel.rulesets.loe.design.fields import LOWEST_MILIEU
from starkeel.rulesets.loe.design.parts import FittedPart, hull_of

NO_RESISTANCES = (0,) * len(DamageType)
SLOT_STATS = {slot: f"{as_words(slot.name)}_slots" for slot in Slot}


def add_stats(design: Design, parts: Sequence[FittedPart], stats: Evaluation) -> None:
    rules = design.rules
    hull = hull_of(design)
    stealth_cut = max((fitted.part.cut_per_cent for fitted in parts), default=0)
    stats.set("hull", hull.name)
    stats.set("milieu", design["milieu"])

    # Defences.
    stealth = (-mdp_lost(rules, hull.mdp, stealth_cut), f"for a stealth hull's {stealth_cut}%")
    stats.add("mdp", [(hull.mdp, hull.name), stealth], floor=1, label="MDP")
    stats.add("barrier", column_terms(parts, "barrier"))
    stats.set("evasion", hull.evasion, note="a d10 and the bonus must reach it")
    stats.add("evasion_bonus", evasion_terms(rules, hull, parts))
    stats.add("armor", [*plate_terms(rules, parts), *column_terms(parts, "armor")])

    # Engines and hangars.
    stats.set(
        "move", hull.move, note=f"{hull.engine_slots} engine slots, {rules.ruling('engines')}"
    )
    stats.add("deck_points", column_terms(parts, "deck_points"))
    planes = planes_by_level(rules, parts)
    stats.add("planes", [(count, f"at level {level}") for level, count in planes.items()])

    # Room for parts.
    add_slots(hull, parts, stealth_cut, stats)
    limit = limit_of(hull, parts)
    stats.set("limit", "none" if limit is None else limit, label="Weapon/option limit")


def add_slots(hull: Hull, parts: Sequence[FittedPart], stealth_cut: int, stats: Evaluation) -> None:
    rooms = dict(hull.slots)
    for slot in (Slot.WEAPON, Slot.ARMOR):
        rooms[slot] = rooms[slot] * (100 - stealth_cut) // 100
    terms = [fitted.term(fitted.size) for fitted in parts]
    used: dict[Slot, list[Term]] = {slot: [] for slot in rooms}
    for fitted, term in zip(parts, terms, strict=True):
        used[fitted.slot].append(term)
    stats.add("slots_used", terms, room=sum(rooms.values()))
    for slot, room in rooms.items():
        uncut = hull.slots[slot]
        note = f"a stealth hull takes {stealth_cut}% of {uncut:,}" if room < uncut else ""
        stats.add(SLOT_STATS[slot], used[slot], room=room, note=note)


def mdp_lost(rules: Rules, mdp: int, stealth_cut: int) -> int:
    if stealth_cut and rules.chose("stealth_rounding", "loss"):
        return mdp * stealth_cut // 100
    return mdp - mdp * (100 - stealth_cut) // 100


def evasion_terms(rules: Rules, hull: Hull, parts: Sequence[FittedPart]) -> list[Term]:
    terms = column_terms(parts, "evasion")
    terms.append((-wasted_stealth(rules, parts), "past the limit on stealth devices"))
    if is_crowded(hull, sum(fitted.size * fitted.copies for fitted in parts)):
        terms.append((-1, f"for filling more than half of {sum(hull.slots.values()):,} slots"))
    return terms


def is_crowded(hull: Hull, slots_used: Number) -> bool:
    """Does it lose 1 evasion for filling more than half of its slots?"""
    return 2 * slots_used > sum(hull.slots.values())


def wasted_stealth(rules: Rules, parts: Sequence[FittedPart]) -> int:
    """The evasion that stealth devices would give past their limit."""
    devices = [fitted for fitted in parts if fitted.part.stacks_to]
    each_has_own_limit = len(devices) > 1 and rules.chose("stealth_cap", "each")
    stacks: dict[str, list[FittedPart]] = {}
    for device in devices:
        name = device.part.like or device.part.name
        stacks.setdefault(name if each_has_own_limit else "all", []).append(device)

    wasted = 0
    for stack in stacks.values():
        limit = max(device.part.stacks_to for device in stack)
        wasted += max(0, column_total(stack, "evasion") - limit)
    return wasted


def plate_terms(rules: Rules, parts: Sequence[FittedPart]) -> list[Term]:
    plates = count_copies(fitted for fitted in parts if fitted.part.is_plate)
    if not plates:
        return []
    plate = rules.ruling("armor_plate")
    return [
        (plate["first"], "for the first plate"),
        (plate["further"] * (plates - 1), f"{plates - 1:,} more"),
    ]


def resistances_of(parts: Sequence[FittedPart]) -> tuple[int, ...]:
    """The best resistance that any part gives to each `DamageType`."""
    each_part = [fitted.part.resistances for fitted in parts]
    return tuple(map(max, zip(NO_RESISTANCES, *each_part, strict=True)))


def planes_by_level(rules: Rules, parts: Sequence[FittedPart]) -> dict[int, int]:
    """How many planes of each level the hangars hold."""
    deck_points: defaultdict[int, int] = defaultdict(int)
    for fitted in parts:
        if fitted.part.deck_points and fitted.copies:
            deck_points[fitted.part.level or LOWEST_MILIEU] += fitted.amount("deck_points")
    return {
        level: points // rules.ruling("plane")["deck_points"]
        for level, points in sorted(deck_points.items())
    }


def limit_of(hull: Hull, parts: Sequence[FittedPart]) -> int | None:
    """The weapon/option limit, if the hull has one."""
    if hull.limit is None:
        return None
    return hull.limit + column_total(parts, "raises_limit")


def limited_parts(parts: Sequence[FittedPart], slot: Slot) -> list[FittedPart]:
    """The parts in these slots that count against the weapon/option limit."""
    return [fitted for fitted in parts if fitted.slot == slot and not fitted.part.raises_limit]


def limit_counts(rules: Rules, parts: Sequence[FittedPart], slot: Slot) -> dict[str, int]:
    """The numbers that must keep within the limit, each under the words for what it counts."""
    kinds = limited_parts(parts, slot)
    if rules.chose("kind_limit", "copies"):
        return {fitted.label: fitted.copies for fitted in kinds}
    names = join_first((fitted.title for fitted in kinds), 6)
    return {f"{len(kinds)} kinds of {as_words(slot.name)} ({names})": len(kinds)}
