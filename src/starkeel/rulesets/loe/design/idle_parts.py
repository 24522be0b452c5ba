"""Warnings of parts that can do nothing as they are fitted."""

from collections.abc import Sequence
from dataclasses import replace

from starkeel.kit import Design, Evaluation, Rules, join_words, memoized
from starkeel.rulesets.loe.catalog import Part, Slot, Weight
from starkeel.rulesets.loe.design.fields import LOWEST_MILIEU
from starkeel.rulesets.loe.design.parts import FittedPart, hull_of
from starkeel.rulesets.loe.design.saves import D10, save_number
from starkeel.rulesets.loe.design.stats import (
    is_crowded,
    limit_counts,
    planes_by_level,
    resistances_of,
)


def check_idle_parts(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    check_saves(design.rules, parts, verdict)
    check_evasion(design, parts, verdict)
    check_mounts(design, parts, verdict)
    check_hangars(design.rules, parts, verdict)


@memoized
def can_ever_save(rules: Rules, armor: int, resistances: tuple[int, ...]) -> bool:
    """Can this armor save against the weakest gun of the lowest milieu that builds ships?"""
    modifier = max(weight.armor for weight in rules.rows(Weight))
    obsolete = range(1, LOWEST_MILIEU)
    guns = [part for part in rules.rows(Part) if part.is_weapon and part.level not in obsolete]
    penetration = min(max(0, gun.level - resistances[gun.type]) for gun in guns)
    return save_number(armor, modifier, penetration) <= D10


def check_saves(rules: Rules, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    armor = verdict["armor"]
    if armor and not can_ever_save(rules, armor, resistances_of(parts)):
        titles = [fitted.title for fitted in parts if fitted.part.armor or fitted.part.is_plate]
        why = (
            f"armor {armor:,} is too little to save against any gun "
            f"of level {LOWEST_MILIEU} or more"
        )
        verdict.warn_idle(
            join_words(dict.fromkeys(titles)), why, "Add an armor plate, or remove it."
        )


def check_evasion(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    """A part may cost the very point of evasion that it gives."""
    hull = hull_of(design)
    used = verdict["slots_used"]
    if not is_crowded(hull, used):
        return
    for fitted in parts:
        part = fitted.part
        gives_only_one = part.evasion == 1 and not part.armor and not part.barrier
        if gives_only_one and not is_crowded(hull, used - fitted.size):
            why = "it takes the ship past half full, which costs the 1 evasion that it gives"
            verdict.warn_idle(f"One {fitted.title}", why, "Remove it, or free other slots.")


def check_mounts(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    for fitted in parts:
        if not fitted.part.raises_limit:
            continue
        if verdict["limit"] == "none":
            why = f"the {design['hull']} has no limit to raise"
            verdict.warn_idle(fitted.title, why, "Remove it.")
            continue
        weapons = limit_counts(design.rules, parts, Slot.WEAPON)
        options = limit_counts(design.rules, parts, Slot.OPTION)
        needed = max([*weapons.values(), *options.values()], default=0)
        spare = min(fitted.copies, (verdict["limit"] - needed) // fitted.part.raises_limit)
        if spare > 0:
            why = "the weapons and options are within the limit without it"
            verdict.warn_idle(f"One {fitted.title}", why, f"Remove {spare:,}.")


def check_hangars(rules: Rules, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    planes = planes_by_level(rules, parts)
    if not planes:
        return
    needed = rules.ruling("plane")["deck_points"]
    for level, count in planes.items():
        if not count:
            problem = (
                f"The level {level} hangars hold no plane, since one takes {needed} deck points."
            )
            verdict.warn("empty-hangars", problem, "Add more, or remove them.")
    for fitted in parts:
        if fitted.part.deck_points and planes[fitted.part.level or LOWEST_MILIEU]:
            others = [other for other in parts if other is not fitted]
            one_fewer = replace(fitted, copies=fitted.copies - 1)
            if planes_by_level(rules, [*others, one_fewer]) == planes:
                why = f"its deck points are left over, since a plane takes {needed}"
                verdict.warn_idle(f"One {fitted.title}", why, "Add another, or remove it.")
