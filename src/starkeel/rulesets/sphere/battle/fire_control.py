"""When a shot is worth firing, and when a gun does better to fire on a missile."""

import math

from starkeel.kit import HUNDREDTHS, Answer
from starkeel.kit.plane import damage_needed, target_in_range
from starkeel.rulesets.sphere.battle.estimates import damage_now, shot_damage, stopping_faces
from starkeel.rulesets.sphere.battle.gunnery import D20
from starkeel.rulesets.sphere.battle.state import Battle, Gun, Ship
from starkeel.rulesets.sphere.battle.tactics import is_diving
from starkeel.rulesets.sphere.catalog import DamageType, Hunts

LEAST_WORTH = 0.5  # a scarce shot is fired for at least this share of what it could do later
SLIM_CHANCE = 10  # in a hundred


def salvo_damage(battle: Battle, ship: Ship, gun: Gun, enemy: Ship) -> int:
    """What a shot can expect if it is fired now, or 0 if it is better kept."""
    damage = damage_now(battle, ship, gun, enemy)
    if damage == 0:
        return 0
    if is_scarce(ship, gun) and should_save_shot(battle, ship, gun, enemy, damage):
        return 0
    if gun.weapon.kind == DamageType.MISSILE:
        return max(1, damage * passing_faces(battle, ship, gun, enemy) // D20)
    return damage


def is_scarce(ship: Ship, gun: Gun) -> bool:
    """Does firing use up a shot, a turn of batteries, or a slow gun's next turn?"""
    if gun.weapon.limited or gun.weapon.period > 1:
        return True
    return ship.build.on_batteries and not ship.fired


def should_save_shot(battle: Battle, ship: Ship, gun: Gun, enemy: Ship, damage: int) -> bool:
    """Would the shot do far more to the unit's own target, at the range that it is making for?"""
    target = ship.target
    if target is None or ship.save_shots == Answer.NO:
        return False
    if enemy.threat == 0 and target.threat > 0:
        return True
    if gun.weapon.limited and is_as_good_as_lost(battle, ship, enemy):
        return True

    # A slow gun soon fires again, and a target that the unit is not nearing may never come.
    runs_out = gun.weapon.limited or (ship.build.on_batteries and not ship.fired)
    if not runs_out or not (ship.moved or ship.is_within(gun.range, target)):
        return False

    later = shot_damage(gun.weapon, target, is_diving(battle, ship, target), False)
    if enemy.build.warship != target.build.warship and later > 0 and is_single_minded(ship, gun):
        return True
    return worth_of(enemy, damage) < LEAST_WORTH * worth_of(target, later)


def is_as_good_as_lost(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Has the team aimed ample fire at this enemy, with others still to be fought?"""
    if battle.formations[enemy.formation_index].count == 1:
        return False
    needed = damage_needed(battle, ship, enemy)
    if enemy.toughness == 1:
        return needed <= SLIM_CHANCE
    return 2 * needed <= -HUNDREDTHS * enemy.toughness


def is_single_minded(ship: Ship, gun: Gun) -> bool:
    """Do its standing orders or its mission keep this shot for one kind of enemy?"""
    if ship.save_shots == Answer.YES:
        return True
    return gun.weapon.limited and ship.build.hunts != Hunts.ANYTHING


def worth_of(ship: Ship, damage: float) -> float:
    """What this damage costs a unit's side, in a measure that serves for either side.

    By Lanchester's square law, a unit counts for the root of its firepower times its toughness.
    """
    return damage * math.sqrt(max(1, ship.threat) / max(1, ship.toughness))


def missiles_aimed(ship: Ship, enemy: Ship) -> int:
    """How many missiles the unit's team has fired at an enemy this turn."""
    return enemy.missiles_aimed if enemy.missiles_team == ship.team else 0


def passing_faces(battle: Battle, ship: Ship, missile: Gun, enemy: Ship) -> int:
    """On how many faces of a d20 a missile gets through, if every gun of the enemy defends."""
    guns_drawn = missiles_aimed(ship, enemy)
    if not battle.rulings.defensive_fire or guns_drawn >= len(enemy.guns):
        return D20
    return D20 - stopping_faces(enemy.guns[guns_drawn], missile)


def choose_defender(battle: Battle, ship: Ship, attacker: Ship, missile: Gun) -> None:
    """Go down the guns that have not been called on, until one does best to fire on a missile."""
    at_stake = worth_of(ship, damage_now(battle, attacker, missile, ship))
    for gun in ship.guns[ship.guns_called :]:
        if gun.order is None and gun.is_ready(battle.round):
            saved = at_stake * stopping_faces(gun, missile) / D20
            defends = saved > worth_of_attacking(battle, ship, gun)
            gun.defends = Answer.YES if defends else Answer.NO
            if defends:
                return


def worth_of_attacking(battle: Battle, ship: Ship, gun: Gun) -> float:
    """What a gun gives up by firing on a missile: this turn's attack, or a scarce one later."""
    target = target_in_range(ship, gun.range)
    if target is None and gun.weapon.limited:
        target = ship.target
    if target is None:
        return 0.0
    return worth_of(target, damage_now(battle, ship, gun, target))
