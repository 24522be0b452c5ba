"""What a unit adds to its weapons: here vehicles, warships and missiles come to differ."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from starkeel.kit import NEVER, Rules
from starkeel.kit.plane import MAX_DISTANCE
from starkeel.rulesets.sphere.battle.state import Duty, Weapon
from starkeel.rulesets.sphere.catalog import DamageType, Mission, Part
from starkeel.rulesets.sphere.design.parts import FittedPart
from starkeel.rulesets.sphere.design.weapons import WeaponStats


class LoadedWeapon(NamedTuple):
    weapon: Weapon
    shots: int


class Attacker(NamedTuple):
    """What a weapon takes from the unit that carries it."""

    stats: Mapping[str, int]
    warship: bool
    mission: Mission
    defend: str  # the standing order that says which guns fire on missiles


def load_weapons(
    rules: Rules, parts: Sequence[FittedPart], attacker: Attacker
) -> list[LoadedWeapon]:
    """Every single gun, with the best at defending first, and then every missile launcher."""
    loaded = []
    for fitted in parts:
        if fitted.weapon:
            weapon = make_weapon(rules, fitted, fitted.weapon, attacker)
            shots = fitted.weapon.shots or NEVER
            loaded += [LoadedWeapon(weapon, shots) for _ in range(fitted.copies)]
    loaded.sort(key=lambda each: (each.weapon.kind == DamageType.MISSILE, -each.weapon.defence))
    return loaded


def make_weapon(
    rules: Rules, fitted: FittedPart, figures: WeaponStats, attacker: Attacker
) -> Weapon:
    part = fitted.part
    is_missile = part.type == DamageType.MISSILE
    tracking = tracking_of(part, attacker)
    ship_accuracy = ship_accuracy_of(part, attacker)
    finds_weak_points = not is_missile and rules.ruling("weak_points", matters=False)
    return Weapon(
        name=part.name,
        variant=fitted.variant,
        kind=part.type,
        range=min(MAX_DISTANCE, figures.range),
        damage=figures.damage,
        penetration=figures.penetration,
        strength=figures.strength,
        accuracy=figures.accuracy,
        point_blank_accuracy=figures.point_blank_accuracy,
        still_accuracy=figures.still_accuracy,
        period=figures.period,
        limited=figures.shots > 0,
        tracking=tracking,
        ship_accuracy=ship_accuracy + attacker.mission.ship_accuracy,
        weak_points=max(0, ship_accuracy) if finds_weak_points else 0,
        jammable=rules.ruling("missile_jamming") if is_missile else attacker.warship,
        evasion=part.evasion,
        defence=figures.accuracy + tracking + attacker.mission.defensive_accuracy,
        duty=usual_duty(part, figures, attacker.defend),
    )


def tracking_of(part: Part, attacker: Attacker) -> int:
    """What an attack sets against a vehicle's agility."""
    if part.type == DamageType.MISSILE:
        return part.guidance
    if attacker.warship:
        return attacker.stats["sensors"]
    if attacker.mission.uses_speed:
        return max(attacker.stats["agility"], attacker.stats["speed"])
    return attacker.stats["agility"]


def ship_accuracy_of(part: Part, attacker: Attacker) -> int:
    """What an attack adds to its accuracy against a warship."""
    if part.type == DamageType.MISSILE:
        return part.guidance
    return 0 if attacker.warship else attacker.stats["agility"]


def usual_duty(part: Part, figures: WeaponStats, defend: str) -> Duty:
    if part.type == DamageType.MISSILE:
        return Duty.ATTACK
    is_handy = figures.accuracy >= 0 and figures.period == 1 and not figures.shots
    if defend == "all" or (defend == "handy" and is_handy):
        return Duty.EITHER
    return Duty.ATTACK
