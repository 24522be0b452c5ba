"""Warnings of parts that can do little or nothing as they are fitted."""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, Rules, fold
from starkeel.rulesets.proposed.catalog import DamageType, Part
from starkeel.rulesets.proposed.design.hit_rating import SURE_MISS, fixed_hit_rating, fixed_rounding
from starkeel.rulesets.proposed.design.parts import FittedPart


def check_idle_parts(design: Design, parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    for fitted in parts:
        if fitted.fixed:
            check_fixed_weapon(design.rules, fitted.part, verdict)
    check_power_core(parts, verdict)


def check_fixed_weapon(rules: Rules, part: Part, verdict: Evaluation) -> None:
    maneuverability = verdict["maneuverability"]
    rating = fixed_hit_rating(maneuverability, fixed_rounding(rules))
    may_use_turret = verdict["length"] >= part.fixed_under
    if rating - rules.ruling("base_maneuverability")["least"] <= SURE_MISS:
        why = f"with hit rating {rating} it can hit no ship at all"
        remedy = "Use a turret." if may_use_turret else "Make the ship more maneuverable."
        verdict.warn_idle(f"The fixed {part.name}", why, remedy)
    elif rating - maneuverability <= SURE_MISS:
        problem = (
            f"The fixed {part.name} has hit rating {rating}, so it cannot hit a ship "
            f"as maneuverable as this one ({maneuverability})."
        )
        alternative = ", or use a turret" if may_use_turret else ""
        verdict.warn("cannot-hit-twin", problem, f"Keep it for larger targets{alternative}.")


def check_power_core(parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    rows = [fitted.part for fitted in parts]
    has_energy_weapon = any(part.is_weapon and part.type == DamageType.ENERGY for part in rows)
    has_shield = verdict["kinetic_shield"] > 0 or verdict["energy_shield"] > 0
    needed = {fold(part.needs) for part in rows if part.needs}
    for core in rows:
        if not core.energy_damage and not core.shield_bonus:
            continue
        boosts = (core.energy_damage and has_energy_weapon) or (core.shield_bonus and has_shield)
        if not boosts and needed.isdisjoint({fold(core.name), fold(core.like)}):
            why = "there is no energy weapon, shield or drive for it to power"
            verdict.warn_idle(core.name, why, "Fit one of those, or remove it.")
