"""Warnings of modules that can do nothing as they are fitted, beyond adding their levels to the
hull.

A second weapon, defense or drive draws none: a ship chooses among those each time that it uses one.
"""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation
from starkeel.rulesets.guide.catalog import Part, Role
from starkeel.rulesets.guide.crew import divided
from starkeel.rulesets.guide.design import Fitted, has_several_minds, in_role, rounding, working_as

PRICES = {"slots", "crew", "cost"}
NEEDS_A_GUN = {"attack_bonus", "damage_d6", "double_attack"}
NEEDS_A_DEFENSE = {"defense_bonus", "defense_d6"}
ONLY_THE_BEST_COUNTS = {"damage_d6", "double_attack", "defense_d6", "cloak", "decoy", "rating"}


def check_idle_parts(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    modules = [line for line in parts if line.part.role == Role.MODULE]
    unusable = unusable_effects(modules)
    check_partners(modules, unusable, verdict)
    check_outdone(design, modules, unusable, verdict)
    check_halved(design, parts, verdict)


def effects(part: Part) -> set[str]:
    """The columns in which it gives something."""
    dice = {"dice"} if part.attack or part.defense else set()
    return (part.figures.keys() - PRICES) | dice


def unusable_effects(modules: Sequence[Fitted]) -> set[str]:
    """The bonuses to rolls that this ship never makes."""
    unusable = set()
    if not any(line.part.attack for line in modules):
        unusable |= NEEDS_A_GUN
    if not any(line.part.defense for line in modules):
        unusable |= NEEDS_A_DEFENSE
    return unusable


def check_partners(modules: Sequence[Fitted], unusable: set[str], verdict: Evaluation) -> None:
    """Some modules only work with another part."""
    for line in modules:
        gives = effects(line.part)
        if not gives:
            continue
        if gives <= unusable & NEEDS_A_GUN:
            why = "the ship has no Standard Weapon or AA Battery for it to aim"
            verdict.warn_idle(line.title, why, "Fit one, or remove it.")
        elif gives <= unusable & NEEDS_A_DEFENSE:
            verdict.warn_idle(
                line.title, "the ship has no defense for it to add to", "Fit one, or remove it."
            )
        elif gives == {"ram"} and not verdict["speed"]:
            verdict.warn_idle(
                line.title, "a ship with no drive cannot ram", "Fit an FTL engine, or remove it."
            )
        elif gives == {"fighters"} and not verdict["fighters"]:
            verdict.warn_idle(line.title, "the ship has no fighters", "Buy some, or remove it.")


def check_outdone(
    design: Design, modules: Sequence[Fitted], unusable: set[str], verdict: Evaluation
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
            verdict.warn_idle(line.title, why, "Choose a higher level, or remove it.")
        elif rivals:
            why = f"it adds nothing to {rivals[0].title} unless that is damaged"
            verdict.warn_idle(line.title, why, "Remove it, or keep it as a spare.")
        elif line.copies > 1:
            why = "only one counts unless that is damaged"
            verdict.warn_idle(f"A second {line.title}", why, "Remove it, or keep it as a spare.")


def is_as_good(rival: Part, part: Part, columns: set[str]) -> bool:
    """Scanners are no rival, since they are blind in the ship's own square."""
    return not rival.far_only and all(getattr(rival, key) >= getattr(part, key) for key in columns)


def check_halved(design: Design, parts: Sequence[Fitted], verdict: Evaluation) -> None:
    """Several AI Cores, and further Stealth Systems, work at half their level, which may be 0."""
    rules = design.rules
    remedy = "Choose a higher level, or remove it."
    if has_several_minds(parts):
        for line in in_role(parts, Role.AI):
            if working_as(rules, line.part, line.part.level, halved=True) is None:
                verdict.warn_idle(
                    line.title, "each of several works at half its level, which is 0", remedy
                )
    systems = sorted(
        (line for line in parts if line.part.stealth), key=lambda line: -line.part.stealth
    )
    for line in systems:
        is_further = line is not systems[0] or line.copies > 1
        if is_further and divided(line.part.stealth, 2, rounding(rules)) == 0:
            verdict.warn_idle(
                f"A further {line.title}", "it counts as half its level, which is 0", remedy
            )
