"""What makes a design illegal or unwise, and how to mend it."""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, as_words, count_copies, count_of, join_words
from starkeel.rulesets.loe.catalog import Slot
from starkeel.rulesets.loe.design.idle_parts import check_idle_parts
from starkeel.rulesets.loe.design.parts import FittedPart, fitted_parts, hull_of
from starkeel.rulesets.loe.design.stats import (
    SLOT_STATS,
    add_stats,
    limit_counts,
    limit_of,
    limited_parts,
    wasted_stealth,
)


def evaluate(design: Design) -> Evaluation:
    verdict = Evaluation()
    parts = fitted_parts(design)
    add_stats(design, parts, verdict)
    check_milieu(design, parts, verdict)
    for slot in SLOT_STATS:
        check_slots(design, slot, verdict)
    for slot in (Slot.WEAPON, Slot.OPTION):
        check_limit(design, parts, slot, verdict)
    check_armor(design, parts, verdict)
    check_stealth(design, parts, verdict)
    check_idle_parts(design, parts, verdict)
    return verdict


def check_milieu(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    milieu = design["milieu"]

    def check(name: str, needed: int, remedy: str) -> None:
        if needed > milieu:
            problem = f"{name} needs milieu {needed}, and the design's is {milieu}."
            verdict.error("above-milieu", problem, f"Raise the milieu, or {remedy}.")

    hull = hull_of(design)
    check(hull.name, hull.milieu, "choose another hull")
    for fitted in parts:
        remedy = f"give it level {milieu}" if fitted.part.milieu <= milieu else "remove it"
        check(fitted.title, max(fitted.part.level, fitted.part.milieu), remedy)


def check_slots(design: Design, slot: Slot, verdict: Evaluation) -> None:
    stat = verdict.stats[SLOT_STATS[slot]]
    excess = stat.value - stat.room
    if excess > 0:
        word = as_words(slot.name)
        taken = count_of(stat.value, f"{word} slot")
        why = f" ({stat.note})" if stat.note else ""
        problem = f"The parts take {taken}, and the {design['hull']} has {stat.room:,}{why}."
        verdict.error(f"{word}-slots", problem, f"Free {excess:,}, or choose another hull.")


def check_limit(
    design: Design, parts: Sequence[FittedPart], slot: Slot, verdict: Evaluation
) -> None:
    limit = limit_of(hull_of(design), parts)
    if limit is None or count_copies(limited_parts(parts, slot)) <= limit:
        return  # it is within the limit, however that is read
    for what, count in limit_counts(design.rules, parts, slot).items():
        excess = count - limit
        if excess > 0:
            problem = f"{what}: the limit is {limit:,}."
            remedy = f"Remove {excess:,}, or add {count_of(excess, 'Extra Mount')}."
            verdict.error(f"{as_words(slot.name)}-limit", problem, remedy)


def check_armor(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    plates = [fitted.title for fitted in parts if fitted.part.is_plate]
    if len(plates) > 1:
        problem = f"The ship has {join_words(plates)}."
        verdict.error("mixed-armor", problem, "Keep to one type and level of plate.")
    for fitted in parts:
        if fitted.slot != fitted.part.slot and design.rules.chose("shield_slots", "option"):
            problem = f"{fitted.title} cannot sit in armor slots."
            verdict.error("shield-slot", problem, "Leave out its slot.")


def check_stealth(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    hulls = [fitted for fitted in parts if fitted.part.stealth_hull]
    if count_copies(hulls) > 1:
        problem = f"The ship has {join_words(fitted.label for fitted in hulls)}."
        verdict.error("stealth-hulls", problem, "Keep only one.")
    wasted = wasted_stealth(design.rules, parts)
    if wasted:
        problem = (
            f"The stealth devices are past their limit, so {wasted:,} of their evasion is wasted."
        )
        verdict.warn("stealth-cap", problem, "Fit fewer.")
