"""Warnings of modules that do nothing as they are fitted, beyond adding to the hull.

A second weapon, defense or drive draws none: a ship chooses among those each time that it uses one.
"""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation
from starkeel.rulesets.guide.catalog import Part, Role
from starkeel.rulesets.guide.design.crew import divide
from starkeel.rulesets.guide.design.parts import (
    FittedPart,
    has_several_ais,
    in_role,
    rounding,
    row_at_level,
    stealth_systems,
)

PRICES = {"slots", "crew", "cost"}
NEEDS_A_GUN = {"attack_bonus", "damage_d6", "double_attack"}
NEEDS_A_DEFENSE = {"defense_bonus", "defense_d6"}
ONLY_THE_BEST_COUNTS = {"damage_d6", "double_attack", "defense_d6", "cloak", "decoy", "rating"}


def check_idle_parts(design: Design, parts: Sequence[FittedPart], evaluation: Evaluation) -> None:
    modules = [line for line in parts if line.part.role == Role.MODULE]
    unusable = unusable_effects(modules)
    check_partners(modules, unusable, evaluation)
    check_outdone(design, modules, unusable, evaluation)
    check_halved(design, parts, evaluation)


def effects(part: Part) -> set[str]:
    """The columns in which it gives something."""
    dice = {"dice"} if part.attack or part.defense else set()
    return (part.figures.keys() - PRICES) | dice


def unusable_effects(modules: Sequence[FittedPart]) -> set[str]:
    """The bonuses to rolls that this ship never makes."""
    unusable = set()
    if not any(line.part.attack for line in modules):
        unusable |= NEEDS_A_GUN
    if not any(line.part.defense for line in modules):
        unusable |= NEEDS_A_DEFENSE
    return unusable


def check_partners(
    modules: Sequence[FittedPart], unusable: set[str], evaluation: Evaluation
) -> None:
    """Some modules only work with another part."""
    for line in modules:
        gives = effects(line.part)
        if not gives:
            continue
        if gives <= unusable & NEEDS_A_GUN:
            why = "the ship has no Standard Weapon or AA Battery for it to aim"
            evaluation.warn_idle(line.title, why, "Fit one, or remove it.")
        elif gives <= unusable & NEEDS_A_DEFENSE:
            why = "the ship has no defense for it to add to"
            evaluation.warn_idle(line.title, why, "Fit one, or remove it.")
        elif gives == {"ram"} and not evaluation["speed"]:
            why = "a ship with no drive cannot ram"
            evaluation.warn_idle(line.title, why, "Fit an FTL engine, or remove it.")
        elif gives == {"fighters"} and not evaluation["fighters"]:
            evaluation.warn_idle(line.title, "the ship has no fighters", "Buy some, or remove it.")


def check_outdone(
    design: Design, modules: Sequence[FittedPart], unusable: set[str], evaluation: Evaluation
) -> None:
    """Of some kinds only the best counts, so another is no more than a spare."""
    analytical = design["empire"]["traits"]["analytical"]
    for line in modules:
        gives = effects(line.part) - unusable
        if not gives or not gives <= ONLY_THE_BEST_COUNTS:
            continue
        rivals = [
            other
            for other in modules
            if other is not line and is_as_good(other.part, line.part, gives)
        ]
        if gives == {"rating"} and line.part.rating + analytical <= 1:
            why = "with no Analytical it gives a sensor rating of 1, which every ship has"
            evaluation.warn_idle(line.title, why, "Choose a higher level, or remove it.")
        elif rivals:
            why = f"it adds nothing to {rivals[0].title} unless that is damaged"
            evaluation.warn_idle(line.title, why, "Remove it, or keep it as a spare.")
        elif line.copies > 1:
            why = "only one counts unless that is damaged"
            evaluation.warn_idle(f"A second {line.title}", why, "Remove it, or keep it as a spare.")


def is_as_good(rival: Part, part: Part, columns: set[str]) -> bool:
    """Scanners are no rival, since they are blind in the ship's own square."""
    return not rival.far_only and all(getattr(rival, key) >= getattr(part, key) for key in columns)


def check_halved(design: Design, parts: Sequence[FittedPart], evaluation: Evaluation) -> None:
    """Several AI Cores, and further Stealth Systems, work at half their level, which may be 0."""
    rules = design.rules
    remedy = "Choose a higher level, or remove it."
    if has_several_ais(parts):
        for line in in_role(parts, Role.AI):
            if row_at_level(rules, line.part, line.part.level, halved=True) is None:
                why = "each of several works at half its level, which is 0"
                evaluation.warn_idle(line.title, why, remedy)
    systems = stealth_systems(parts)
    for line in systems:
        is_further = line is not systems[0] or line.copies > 1
        if is_further and divide(line.part.stealth, 2, rounding(rules)) == 0:
            why = "it counts as half its level, which is 0"
            evaluation.warn_idle(f"A further {line.title}", why, remedy)
