"""What makes a design illegal or unwise, and how to mend it."""

import math
from collections import Counter
from collections.abc import Sequence

from starkeel.kit import (
    Design,
    Evaluation,
    as_words,
    count_of,
    fold,
    format_value,
    join_words,
    quoted,
)
from starkeel.rulesets.starships.catalog import Part, PartKind
from starkeel.rulesets.starships.design.idle_parts import check_idle_parts
from starkeel.rulesets.starships.design.parts import FittedPart, fitted_parts, of_kind
from starkeel.rulesets.starships.design.stats import add_stats, size_of

ONE_AT_MOST = (PartKind.LIFE_SUPPORT, PartKind.SHIELD_GENERATOR)
ONLY_BEST_COUNTS = (
    PartKind.ARMOR,
    PartKind.SENSORS,
    PartKind.COMMUNICATIONS,
    PartKind.MASK,
    PartKind.CLOAK,
)


def evaluate(design: Design) -> Evaluation:
    verdict = Evaluation()
    parts = fitted_parts(design)
    add_stats(design, parts, verdict)
    check_frame(design, verdict)
    check_crew(design, verdict)
    check_systems(design, parts, verdict)
    check_weapons(design, of_kind(parts, PartKind.WEAPON), verdict)
    check_idle_parts(design, parts, verdict)
    return verdict


def check_frame(design: Design, verdict: Evaluation) -> None:
    tonnage = design["tonnage"]
    most = size_of(design).max_tonnage
    if tonnage > most:
        verdict.error("too-large", f"No size holds {tonnage:,} tons.", f"Make it {most:,} at most.")
    used = verdict["tons_used"]
    if used > tonnage:
        weight = format_value(used)
        problem = f"The engines and parts weigh {weight} tons, and the tonnage is {tonnage:,}."
        verdict.error("overweight", problem, overweight_remedy(design, verdict))
    if verdict["hull"] < 1:
        verdict.error("no-hull", "It has no hull points.", "Add at least 1 Hull.")
    if design["ground"] != "no" and design["speed"]:
        problem = f"A ground target cannot have speed {design['speed']}."
        verdict.error("ground-moves", problem, "Give it speed = 0.")


def overweight_remedy(design: Design, verdict: Evaluation) -> str:
    tonnage = design["tonnage"]
    if verdict["engine_output"] >= tonnage * design.rules.ruling("engine")["output_per_ton"]:
        return "Lower the speed or the maneuverability: these engines alone would fill any tonnage."
    excess = math.ceil(verdict["tons_used"] - tonnage)
    return f"Remove {excess:,} tons, or raise the tonnage; the engines grow with it."


def check_crew(design: Design, verdict: Evaluation) -> None:
    people = design["people"]
    needed = verdict["crew"]
    if people < needed:
        problem = f"It needs a crew of {needed:,}, and has life support for {people:,}."
        remedy = f"Raise people to {needed:,}"
        if people:
            remedy += f", or add {count_of(needed - people, 'Automated Maintenance System')}"
        verdict.error("too-few-people", problem, f"{remedy}.")

    names = [person["name"] for person in design["crew"]]
    if people < len(names):
        problem = f"It names a crew of {len(names):,}, and has life support for {people:,}."
        verdict.error("too-many-named", problem, f"Raise people to {len(names):,}.")
    uses = Counter(map(fold, names))
    for name in names:
        if uses[fold(name)] > 1:
            verdict.warn("same-name", f"{quoted(name)} is named twice.", "Orders will number them.")


def check_systems(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    # Kinds of which a ship can use only one
    counts: Counter[PartKind] = Counter()
    for fitted in parts:
        counts[fitted.part.kind] += fitted.copies
    for kind, count in counts.items():
        if count > 1 and kind in ONE_AT_MOST:
            problem = f"{count:,} parts for {as_words(kind.name)}: the limit is 1."
            verdict.error("too-many", problem, f"Remove {count - 1:,}.")
        elif count > 1 and kind in ONLY_BEST_COUNTS:
            problem = f"{count:,} parts for {as_words(kind.name)}: only the best counts."
            verdict.warn("redundant", problem, f"Remove {count - 1:,}, or choose a higher level.")

    # Life support
    if not counts[PartKind.LIFE_SUPPORT]:
        names = [row.name for row in design.rules.rows(Part) if row.kind == PartKind.LIFE_SUPPORT]
        remedy = f"Add {join_words(names, 'or')}."
        verdict.error("no-life-support", "It has no life support.", remedy)

    # Shields
    shields = verdict["shields"]
    if shields:
        if not counts[PartKind.SHIELD_GENERATOR]:
            problem = "Shield Projectors need a Shield Generator."
            verdict.error("needs-part", problem, "Add one, or remove them.")
        cap = design.rules.ruling("shield_cap")
        if cap != "none" and shields > cap:
            problem = f"{shields:,} shield points: the limit is {cap:,}."
            verdict.error("too-many", problem, f"Remove {shields - cap:,}.")


def check_weapons(design: Design, weapons: Sequence[FittedPart], verdict: Evaluation) -> None:
    for weapon in weapons:
        if weapon.options["point_defense"] and weapon.part.heavy:
            problem = (
                f"{weapon.name} is too heavy for point defense, and fires as an ordinary weapon."
            )
            verdict.warn("too-heavy", problem, "Use a lighter weapon.")
        if weapon.options["fire_linked"] and weapon.copies == 1:
            problem = f"{weapon.name} has no like weapon to be linked to."
            verdict.warn("linked-alone", problem, "Raise its count.")
    has_turret = any(weapon.options["mount"] == "turret" for weapon in weapons)
    if has_turret and design["people"] == 1 and design["speed"]:
        problem = "The pilot cannot fly and fire a turret in one round."
        verdict.warn("no-gunner", problem, "Raise people to 2.")
