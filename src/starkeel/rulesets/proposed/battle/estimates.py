"""What tactics can tell of a ship from outside. Its reinforcement and power core do not show."""

from starkeel.kit import HUNDREDTHS, NEVER
from starkeel.rulesets.proposed.battle.state import QUARTERS, Battle, Gun, Ship
from starkeel.rulesets.proposed.catalog import DamageType
from starkeel.rulesets.proposed.design.hit_rating import SURE_HIT, SURE_MISS

CHANCES = (0, 17, 33, 50, 67, 83, 100)  # per cent, by the faces of a d6 that hit


def presumed_hull(ship: Ship) -> int:
    return ship.build.bare_hull if ship.reputation is None else ship.reputation.hull


def apparent_hull(ship: Ship) -> int:
    """The quarters that it seems to have left."""
    left = presumed_hull(ship) - (ship.full_hull - ship.hull)
    return left if left > 0 else ship.hull


def learn_hull(ship: Ship) -> None:
    """A ship that outlasts its presumed hull shows its reinforcement, and its like are suspect."""
    reputation = ship.reputation
    if reputation is not None and ship.hull > 0 and ship.full_hull - ship.hull >= reputation.hull:
        reputation.hull = ship.full_hull


def toughness_of(ship: Ship) -> int:
    kinetic_shield = max(0, ship.kinetic_shield - ship.kinetic_shield_boost)
    energy_shield = max(0, ship.energy_shield - ship.energy_shield_boost)
    return (apparent_hull(ship) + QUARTERS - 1) // QUARTERS + kinetic_shield + energy_shield


def apparent_damage(ship: Ship, gun: Gun) -> int:
    return gun.damage - (ship.energy_boost if gun.kind == DamageType.ENERGY else 0)


def shot_damage(gun: Gun, damage: int, enemy: Ship) -> int:
    """The hundredths that one shot can expect to do."""
    margin = max(SURE_MISS, min(SURE_HIT, gun.hit_rating - enemy.maneuverability))
    return min(damage, enemy.toughness) * CHANCES[margin - SURE_MISS]


def damage_at(battle: Battle, ship: Ship, enemy: Ship, distance: int) -> int:
    total = 0
    for gun in ship.guns:
        if gun.firepower > 0 and gun.range >= distance:
            salvo = gun.usual_rate.shots * shot_damage(gun, apparent_damage(ship, gun), enemy)
            total += (salvo + gun.usual_rate.period - 1) // gun.usual_rate.period
    return total


def weight_of(ship: Ship, gun: Gun) -> int:
    """How much of a danger a gun is: its damage in a round, and more if it reaches further."""
    rate = gun.usual_rate
    return HUNDREDTHS * apparent_damage(ship, gun) * rate.shots * (gun.range + 10) // rate.period


def find_weak_spot(ship: Ship) -> None:
    """Note which weapon is best aimed at, and how much hull the ship must have for that to pay.

    Its other weapons go on firing for longer, as the hull takes only a quarter of an aimed shot.
    """
    total = 0
    for gun in ship.guns:
        if gun.firepower > 0:
            total += weight_of(ship, gun)

    ship.weak_spot_pays_from = NEVER
    for external in ship.externals:
        weapon = external.gun
        if weapon is not None and weapon.firepower > 0:
            share = float(max(1, weight_of(ship, weapon))) / float(max(1, total))
            hull = int(external.health / share) + external.health // 3
            if hull < ship.weak_spot_pays_from:
                ship.weak_spot_pays_from = hull
                ship.weak_spot = external.spec.aim


def is_worth_disarming(ship: Ship) -> bool:
    """Does it do less harm if a weapon is shot away before its hull?"""
    hull = apparent_hull(ship)
    if presumed_hull(ship) == ship.build.bare_hull:
        hull += ship.build.bare_hull // 2  # it is as likely as not to be reinforced
    return hull > ship.weak_spot_pays_from
