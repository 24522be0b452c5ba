"""Warnings of parts that can do nothing as they are fitted."""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, Rules, join_words, memoized
from starkeel.rulesets.loe.catalog import Part, Slot, Weight
from starkeel.rulesets.loe.design import (
    MILIEUS,
    Fitted,
    hull_of,
    is_crowded,
    limit_counts,
    planes_in,
    resistances_of,
)
from starkeel.rulesets.loe.gunnery import DIE, save_number


def check_idle_parts(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    check_saves(design.rules, parts, verdict)
    check_evasion(design, parts, verdict)
    check_mounts(design, parts, verdict)
    check_hangars(design.rules, parts, verdict)


@memoized
def can_ever_save(rules: Rules, armor: int, resistances: tuple[int, ...]) -> bool:
    """Against the feeblest gun of the lowest milieu that builds ships."""
    modifier = max(weight.armor for weight in rules.rows(Weight))
    guns = [
        part
        for part in rules.rows(Part)
        if part.is_weapon and part.level not in range(1, MILIEUS[0])
    ]
    penetration = min(max(0, gun.level - resistances[gun.type]) for gun in guns)
    return save_number(armor, modifier, penetration) <= DIE


def check_saves(rules: Rules, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    armor = verdict["armor"]
    if armor and not can_ever_save(rules, armor, resistances_of(parts)):
        names = join_words(
            dict.fromkeys(line.name for line in parts if line.part.armor or line.part.is_plate)
        )
        why = f"armor {armor:,} is too little to save against any gun of level {MILIEUS[0]} or more"
        verdict.warn_idle(names, why, "Add an armor plate, or remove it.")


def check_evasion(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    """A part may cost the very point of evasion that it gives."""
    hull = hull_of(design)
    used = verdict["slots_used"]
    if not is_crowded(hull, used):
        return
    for line in parts:
        gives_only_one = line.part.evasion == 1 and not line.part.armor and not line.part.barrier
        if gives_only_one and not is_crowded(hull, used - line.size):
            why = "it takes the ship past half full, which costs the 1 evasion that it gives"
            verdict.warn_idle(f"One {line.name}", why, "Remove it, or free other slots.")


def check_mounts(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    for line in parts:
        if not line.part.raises_limit:
            continue
        if verdict["limit"] == "none":
            verdict.warn_idle(
                line.name, f"the {design['hull']} has no limit to raise", "Remove it."
            )
            continue
        counts = [
            n
            for slot in (Slot.WEAPON, Slot.OPTION)
            for n in limit_counts(design.rules, parts, slot).values()
        ]
        spare = min(
            line.copies, (verdict["limit"] - max(counts, default=0)) // line.part.raises_limit
        )
        if spare > 0:
            why = "the weapons and options are within the limit without it"
            verdict.warn_idle(f"One {line.name}", why, f"Remove {spare:,}.")


def check_hangars(rules: Rules, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    held = planes_in(rules, parts)
    if not held:
        return
    needed = rules.ruling("plane")["deck_points"]
    for level, planes in held.items():
        if not planes:
            problem = (
                f"The level {level} hangars hold no plane, since one takes {needed} deck points."
            )
            verdict.warn("empty-hangars", problem, "Add more, or remove them.")
    for line in parts:
        if line.part.deck_points and held[line.part.level or MILIEUS[0]]:
            one_fewer = [
                each._replace(copies=each.copies - 1) if each is line else each for each in parts
            ]
            if planes_in(rules, one_fewer) == held:
                why = f"its deck points are left over, since a plane takes {needed}"
                verdict.warn_idle(f"One {line.name}", why, "Add another, or remove it.")
