"""What makes a design illegal or unwise, and how to mend it."""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, as_words, count_of, join_words
from starkeel.rulesets.loe.catalog import Slot
from starkeel.rulesets.loe.design import (
    Fitted,
    add_stats,
    fitted,
    hull_of,
    limit_counts,
    limit_of,
    limited,
    wasted_stealth,
)
from starkeel.rulesets.loe.idle_parts import check_idle_parts


def evaluate(design: Design) -> Evaluation:
    verdict = Evaluation()
    parts = fitted(design)
    add_stats(design, parts, verdict)
    check_milieu(design, parts, verdict)
    for slot in Slot:
        check_room(design, slot, verdict)
    for slot in (Slot.WEAPON, Slot.OPTION):
        check_limit(design, parts, slot, verdict)
    check_armor(design, parts, verdict)
    check_stealth(design, parts, verdict)
    check_idle_parts(design, parts, verdict)
    return verdict


def check_milieu(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    hull = hull_of(design)
    milieu = design["milieu"]
    needs = [(hull.name, hull.milieu, "choose another hull")]
    for line in parts:
        remedy = f"give it level {milieu}" if line.part.milieu <= milieu else "remove it"
        needs.append((line.name, max(line.part.level, line.part.milieu), remedy))
    for name, needed, remedy in needs:
        if needed > milieu:
            problem = f"{name} needs milieu {needed}, and the design's is {milieu}."
            verdict.error("above-milieu", problem, f"Raise the milieu, or {remedy}.")


def check_room(design: Design, slot: Slot, verdict: Evaluation) -> None:
    word = as_words(slot.name)
    stat = verdict.stats[f"{word}_slots"]
    if (excess := stat.value - stat.room) > 0:
        why = f" ({stat.note})" if stat.note else ""
        verdict.error(
            f"{word}-slots",
            f"The parts take {count_of(stat.value, word + ' slot')}, and the {design['hull']} has {stat.room:,}{why}.",
            f"Free {excess:,}, or choose another hull.",
        )


def check_limit(design: Design, parts: Sequence[Fitted], slot: Slot, verdict: Evaluation) -> None:
    limit = limit_of(hull_of(design), parts)
    kinds = limited(parts, slot)
    word = as_words(slot.name)
    if limit is None or sum(line.copies for line in kinds) <= limit:
        return
    for what, count in limit_counts(design.rules, parts, slot).items():
        if count > limit:
            remedy = f"Remove {count - limit:,}, or add {count_of(count - limit, 'Extra Mount')}."
            verdict.error(f"{word}-limit", f"{what}: the limit is {limit:,}.", remedy)


def check_armor(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    plates = [line.name for line in parts if line.part.is_plate]
    if len(plates) > 1:
        verdict.error(
            "mixed-armor",
            f"The ship has {join_words(plates)}.",
            "Keep to one type and level of plate.",
        )
    for line in parts:
        if line.slot != line.part.slot and design.rules.chose("shield_slots", "option"):
            verdict.error(
                "shield-slot", f"{line.name} cannot sit in armor slots.", "Leave out its slot."
            )


def check_stealth(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    hulls = [line for line in parts if line.part.stealth_hull]
    if sum(line.copies for line in hulls) > 1:
        verdict.error(
            "stealth-hulls",
            f"The ship has {join_words(line.title for line in hulls)}.",
            "Keep only one.",
        )
    if wasted := wasted_stealth(design.rules, parts):
        problem = (
            f"The stealth devices are past their limit, so {wasted:,} of their evasion is wasted."
        )
        verdict.warn("stealth-cap", problem, "Fit fewer.")
