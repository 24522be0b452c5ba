"""Warnings of parts and options that can do nothing as they are fitted."""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, column_total, count_copies, count_of
from starkeel.rulesets.starships.catalog import POINT_DEFENSE_GAP, PartKind, Range, standard_rows
from starkeel.rulesets.starships.design.parts import FittedPart, linked_sets, of_kind
from starkeel.rulesets.starships.design.stats import size_of, sizes

USEFUL_DRIVES = 2  # one, and its backup
ATTACKS_A_PERSON = {"front": 2, "turret": 1}  # two move actions, or one standard action


def check_idle_parts(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    if not verdict["shields"]:
        for generator in of_kind(parts, PartKind.SHIELD_GENERATOR):
            why = "there are no shields for it to restore"
            verdict.warn_idle(generator.name, why, "Add Shield Projectors, or remove it.")
    check_automation(design, parts, verdict)
    check_drives(design, of_kind(parts, PartKind.HYPERDRIVE), verdict)
    for weapons in of_kind(parts, PartKind.WEAPON):
        check_gunners(design, weapons, verdict)
        is_point_defense = weapons.options["point_defense"] and not weapons.part.heavy
        if is_point_defense and not has_use_for_point_defense(design):
            why = "a ship this small can always fire all of its weapons"
            verdict.warn_idle(f"Point defense on {weapons.name}", why, "Leave the option out.")


def check_automation(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    automation = [fitted for fitted in parts if fitted.part.crew_saved]
    excess = column_total(automation, "crew_saved") - (size_of(design).crew - 1)
    for fitted in automation:
        spare = min(fitted.copies, excess // fitted.part.crew_saved)
        if spare > 0:
            why = "the crew is already down to the least, 1"
            verdict.warn_idle(f"One {fitted.name}", why, f"Remove {spare:,}.")
            excess -= spare * fitted.part.crew_saved


def check_drives(design: Design, drives: Sequence[FittedPart], verdict: Evaluation) -> None:
    spare = count_copies(drives) - USEFUL_DRIVES
    if design["ground"] != "no":
        for drive in drives:
            verdict.warn_idle(drive.name, "a ground target cannot jump", "Remove it.")
    elif spare > 0:
        why = "one backup is all that a ship can use"
        verdict.warn_idle("A third hyperdrive", why, f"Remove {spare:,}.")


def check_gunners(design: Design, weapons: FittedPart, verdict: Evaluation) -> None:
    """Warn of more like weapons than all aboard could fire."""
    mount = weapons.options["mount"]
    most = ATTACKS_A_PERSON[mount] * max(1, design["people"])
    if weapons.copies <= most:
        return

    # A weapon that runs out, or has a surprise to spring, gets its turn in the end.
    if weapons.part.ammunition or weapons.options["concealed"]:
        return
    if mount == "front" and design.rules.chose("forward_fire", "all"):
        return
    if sum(count for _, count in linked_sets(design, weapons)) > most:
        why = f"those aboard can make at most {count_of(most, 'such attack')} in a round"
        verdict.warn_idle(f"One {weapons.title}", why, "Raise people, or fit fewer.")


def has_use_for_point_defense(design: Design) -> bool:
    """Point defense fires where fire is limited, and at strafers that are far smaller."""
    rules = design.rules
    size = size_of(design)
    is_ever_limited = any(row.limits(size.ship_class) for row in standard_rows(rules, Range))
    dwarfs_a_strafer = sizes(rules).index(size) >= POINT_DEFENSE_GAP
    return is_ever_limited or dwarfs_a_strafer or rules.chose("range_modifier", "target")
