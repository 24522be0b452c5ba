"""Warnings of parts and upgrades that can do nothing as they are fitted."""

import itertools
from collections.abc import Iterable, Sequence

from starkeel.kit import Design, Evaluation, Rules, memoized
from starkeel.rulesets.sphere.catalog import Role
from starkeel.rulesets.sphere.design.parts import FittedPart, count_by_part, upgrades_in
from starkeel.rulesets.sphere.design.weapons import WeaponStats, finished_weapon

MORE_IS_BETTER = ("firepower", "range", "accuracy", "damage")
LESS_IS_BETTER = ("agility_penalty", "space", "power", "pip", "cip", "dust")


def check_upgrades(design: Design, verdict: Evaluation) -> None:
    for line in design.parts:
        upgrades = upgrades_in(line.options)
        if not upgrades:
            continue
        for name in idle_upgrades(design.rules, line.part, line.options["format"], upgrades):
            why = "none of the weapon's figures is any better for it"
            verdict.warn_idle(f"The {name} upgrade of {line.part}", why, "Remove the upgrade.")


@memoized
def idle_upgrades(rules: Rules, weapon: str, format: str, upgrades: tuple[str, ...]) -> list[str]:
    """The upgrades that add nothing, such as Mega on a weapon that already does 2 damage."""

    def stats_without(left_out: str | None) -> WeaponStats:
        kept = tuple(name for name in upgrades if name != left_out)
        return finished_weapon(rules, weapon, format, kept)

    with_all = stats_without(None)
    return [name for name in upgrades if not is_better_in_any_way(with_all, stats_without(name))]


def is_better_in_any_way(one: WeaponStats, other: WeaponStats) -> bool:
    gains = any(getattr(one, key) > getattr(other, key) for key in MORE_IS_BETTER)
    saves = any(getattr(one, key) < getattr(other, key) for key in LESS_IS_BETTER)
    return gains or saves


def check_power_plants(loadouts: Iterable[Sequence[FittedPart]], verdict: Evaluation) -> None:
    """A plant is of use if any of the loadouts needs power."""
    parts = list(itertools.chain.from_iterable(loadouts))
    if not any(fitted.amounts["power"] for fitted in parts):
        for plant in count_by_part(parts, Role.POWER_PLANT):
            verdict.warn_idle(plant.name, "no part uses power", "Remove it.")


def check_boosters(parts: Sequence[FittedPart], verdict: Evaluation) -> None:
    """Every unit moves at least 1, and an interceptor uses its speed only if that beats agility."""
    speed = verdict["speed"]
    if speed > 1 or speed > verdict["agility"]:
        return
    for thruster in count_by_part(parts, Role.THRUSTER):
        if thruster.speed and not thruster.agility:
            why = f"speed is still {speed:,}, and every unit moves at least 1"
            verdict.warn_idle(f"The set of {thruster.name}", why, "Add more, or remove it.")
