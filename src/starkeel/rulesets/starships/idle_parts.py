"""Warnings of parts and options that can do nothing as they are fitted."""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, count_of
from starkeel.rulesets.starships.catalog import Kind
from starkeel.rulesets.starships.crew import sets_of
from starkeel.rulesets.starships.design import Fitted, of_kind, size_of, sizes
from starkeel.rulesets.starships.gunnery import POINT_DEFENSE_GAP
from starkeel.rulesets.starships.tables import bands_of

USEFUL_DRIVES = 2  # one, and its backup
ATTACKS_A_PERSON = {"front": 2, "turret": 1}  # two move actions, or one standard action


def check_idle_parts(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    if not verdict["shields"]:
        for line in of_kind(parts, Kind.SHIELD_GENERATOR):
            verdict.warn_idle(
                line.name,
                "there are no shields for it to restore",
                "Add Shield Projectors, or remove it.",
            )
    check_automation(design, parts, verdict)
    check_drives(design, of_kind(parts, Kind.HYPERDRIVE), verdict)
    for line in of_kind(parts, Kind.WEAPON):
        check_gunners(design, line, verdict)
        if (
            line.options["point_defense"]
            and not line.part.heavy
            and not has_use_for_point_defense(design)
        ):
            why = "a ship this small can always fire all of its weapons"
            verdict.warn_idle(f"Point defense on {line.name}", why, "Leave the option out.")


def check_automation(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    savers = [line for line in parts if line.part.crew_saved]
    saved = sum(line.part.crew_saved * line.copies for line in savers)
    excess = saved - (size_of(design).crew - 1)
    for line in savers:
        spare = min(line.copies, excess // line.part.crew_saved)
        if spare > 0:
            verdict.warn_idle(
                f"One {line.name}", "the crew is already down to the least, 1", f"Remove {spare:,}."
            )
            excess -= spare * line.part.crew_saved


def check_drives(design: Design, drives: Sequence[Fitted], verdict: Evaluation) -> None:
    spare = sum(line.copies for line in drives) - USEFUL_DRIVES
    if design["ground"] != "no":
        for line in drives:
            verdict.warn_idle(line.name, "a ground target cannot jump", "Remove it.")
    elif spare > 0:
        verdict.warn_idle(
            "A third hyperdrive", "one backup is all that a ship can use", f"Remove {spare:,}."
        )


def check_gunners(design: Design, line: Fitted, verdict: Evaluation) -> None:
    """Like weapons past what all aboard could fire. One that is used up, or has a surprise to
    spring, has its turn.
    """
    mount = line.options["mount"]
    most = ATTACKS_A_PERSON[mount] * max(1, design["people"])
    if line.copies <= most or line.part.ammunition or line.options["concealed"]:
        return
    if mount == "front" and design.rules.chose("forward_fire", "all"):
        return
    if sum(count for _, count in sets_of(design, line)) > most:
        why = f"those aboard can make at most {count_of(most, 'such attack')} in a round"
        verdict.warn_idle(f"One {line.title}", why, "Raise people, or fit fewer.")


def has_use_for_point_defense(design: Design) -> bool:
    """It fires where fire is limited, and at strafers that are far smaller."""
    rules = design.rules
    size = size_of(design)
    is_ever_limited = any(band.limited for band in bands_of(rules, size.ship_class))
    dwarfs_a_strafer = sizes(rules).index(size) >= POINT_DEFENSE_GAP
    return is_ever_limited or dwarfs_a_strafer or rules.chose("range_modifier", "target")
