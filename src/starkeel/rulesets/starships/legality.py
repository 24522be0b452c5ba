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
from starkeel.rulesets.starships.catalog import Kind, Part
from starkeel.rulesets.starships.design import Fitted, add_stats, fitted, of_kind, size_of
from starkeel.rulesets.starships.idle_parts import check_idle_parts

ONE_AT_MOST = (Kind.LIFE_SUPPORT, Kind.SHIELD_GENERATOR)
BEST_COUNTS = (Kind.ARMOR, Kind.SENSORS, Kind.COMMUNICATIONS, Kind.MASK, Kind.CLOAK)


def evaluate(design: Design) -> Evaluation:
    verdict = Evaluation()
    parts = fitted(design)
    add_stats(design, parts, verdict)
    check_frame(design, verdict)
    check_crew(design, verdict)
    check_systems(design, parts, verdict)
    check_weapons(design, of_kind(parts, Kind.WEAPON), verdict)
    check_idle_parts(design, parts, verdict)
    return verdict


def check_frame(design: Design, verdict: Evaluation) -> None:
    tonnage = design["tonnage"]
    used = verdict["tons_used"]
    most = size_of(design).max_tonnage
    if tonnage > most:
        verdict.error("too-large", f"No size holds {tonnage:,} tons.", f"Make it {most:,} at most.")
    if used > tonnage:
        remedy = f"Remove {math.ceil(used - tonnage):,} tons, or raise the tonnage; the engines grow with it."
        if verdict["engine_output"] >= tonnage * design.rules.ruling("engine")["output_per_ton"]:
            remedy = "Lower the speed or the maneuverability: these engines alone would fill any tonnage."
        problem = f"The engines and parts weigh {format_value(used)} tons, and the tonnage is {tonnage:,}."
        verdict.error("overweight", problem, remedy)
    if verdict["hull"] < 1:
        verdict.error("no-hull", "It has no hull points.", "Add at least 1 Hull.")
    if design["ground"] != "no" and design["speed"]:
        verdict.error(
            "ground-moves",
            f"A ground target cannot have speed {design['speed']}.",
            "Give it speed = 0.",
        )


def check_crew(design: Design, verdict: Evaluation) -> None:
    people = design["people"]
    needed = verdict["crew"]
    named = len(design["crew"])
    if people < needed:
        automate = (
            f", or add {count_of(needed - people, 'Automated Maintenance System')}"
            if people
            else ""
        )
        problem = f"It needs a crew of {needed:,}, and has life support for {people:,}."
        verdict.error("too-few-people", problem, f"Raise people to {needed:,}{automate}.")
    if people < named:
        problem = f"It names a crew of {named:,}, and has life support for {people:,}."
        verdict.error("too-many-named", problem, f"Raise people to {named:,}.")
    names = Counter(fold(person["name"]) for person in design["crew"])
    for person in design["crew"]:
        if names[fold(person["name"])] > 1:
            verdict.warn(
                "same-name", f"{quoted(person['name'])} is named twice.", "Orders will number them."
            )


def check_systems(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    counts = Counter[Kind]()
    for line in parts:
        counts[line.part.kind] += line.copies
    for kind, count in counts.items():
        if count > 1 and kind in ONE_AT_MOST:
            problem = f"{count:,} parts for {as_words(kind.name)}: the limit is 1."
            verdict.error("too-many", problem, f"Remove {count - 1:,}.")
        elif count > 1 and kind in BEST_COUNTS:
            problem = f"{count:,} parts for {as_words(kind.name)}: only the best counts."
            verdict.warn("redundant", problem, f"Remove {count - 1:,}, or choose a higher level.")
    if not counts[Kind.LIFE_SUPPORT]:
        choices = join_words(
            (row.name for row in design.rules.rows(Part) if row.kind == Kind.LIFE_SUPPORT), "or"
        )
        verdict.error("no-life-support", "It has no life support.", f"Add {choices}.")
    if shields := verdict["shields"]:
        if not counts[Kind.SHIELD_GENERATOR]:
            verdict.error(
                "needs-part",
                "Shield Projectors need a Shield Generator.",
                "Add one, or remove them.",
            )
        if (cap := design.rules.ruling("shield_cap")) != "none" and shields > cap:
            verdict.error(
                "too-many",
                f"{shields:,} shield points: the limit is {cap:,}.",
                f"Remove {shields - cap:,}.",
            )


def check_weapons(design: Design, weapons: Sequence[Fitted], verdict: Evaluation) -> None:
    for line in weapons:
        if line.options["point_defense"] and line.part.heavy:
            problem = (
                f"{line.name} is too heavy for point defense, and fires as an ordinary weapon."
            )
            verdict.warn("too-heavy", problem, "Use a lighter weapon.")
        if line.options["fire_linked"] and line.copies == 1:
            verdict.warn(
                "linked-alone",
                f"{line.name} has no like weapon to be linked to.",
                "Raise its count.",
            )
    if (
        design["people"] == 1
        and any(line.options["mount"] == "turret" for line in weapons)
        and design["speed"]
    ):
        verdict.warn(
            "no-gunner",
            "The pilot cannot fly and fire a turret in one round.",
            "Raise people to 2.",
        )
