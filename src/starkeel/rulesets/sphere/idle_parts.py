"""Warnings of parts and upgrades that can do nothing as they are fitted."""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, Rules, memoized
from starkeel.rulesets.sphere.catalog import Format, Part, Role, Upgrade
from starkeel.rulesets.sphere.design import Fitted
from starkeel.rulesets.sphere.stats import amount, sets
from starkeel.rulesets.sphere.weapons import Finished, finish

MORE_IS_BETTER = ("firepower", "range", "accuracy", "damage")
LESS_IS_BETTER = ("agility_penalty", "space", "power", "pip", "cip", "dust")


def check_upgrades(design: Design, verdict: Evaluation) -> None:
    for entry in design.parts:
        upgrades = tuple(sorted(set(entry.options.get("upgrades", ()))))
        if not upgrades:
            continue
        for name in idle_upgrades(design.rules, entry.part, entry.options["format"], upgrades):
            why = "none of the weapon's figures is any better for it"
            verdict.warn_idle(f"The {name} upgrade of {entry.part}", why, "Remove the upgrade.")


@memoized
def idle_upgrades(rules: Rules, weapon: str, format: str, upgrades: tuple[str, ...]) -> list[str]:
    """Those without which the weapon would be as good, such as Mega on one that already does 2
    damage.
    """

    def finished_without(left_out: str | None) -> Finished:
        kept = [rules.row(Upgrade, name) for name in upgrades if name != left_out]
        return finish(rules, rules.row(Part, weapon), rules.row(Format, format), kept)

    whole = finished_without(None)
    return [name for name in upgrades if not is_better_in_any_way(whole, finished_without(name))]


def is_better_in_any_way(one: Finished, other: Finished) -> bool:
    gains = any(getattr(one, key) > getattr(other, key) for key in MORE_IS_BETTER)
    saves = any(getattr(one, key) < getattr(other, key) for key in LESS_IS_BETTER)
    return gains or saves


def check_power_plants(loadouts: Sequence[Sequence[Fitted]], verdict: Evaluation) -> None:
    """A plant that only some of the loadouts need is of use."""
    lines = [line for parts in loadouts for line in parts]
    if not any(amount(line, "power") for line in lines):
        for plant in sets(lines, Role.POWER_PLANT):
            verdict.warn_idle(plant.name, "no part uses power", "Remove it.")


def check_boosters(parts: Sequence[Fitted], verdict: Evaluation) -> None:
    """Every unit moves at least 1, and an interceptor uses its speed only if that beats its
    agility.
    """
    speed = verdict["speed"]
    if speed > 1 or speed > verdict["agility"]:
        return
    for thruster in sets(parts, Role.THRUSTER):
        if thruster.speed and not thruster.agility:
            why = f"speed is still {speed:,}, and every unit moves at least 1"
            verdict.warn_idle(f"The set of {thruster.name}", why, "Add more, or remove it.")
