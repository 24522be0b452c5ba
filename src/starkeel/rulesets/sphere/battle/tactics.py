"""Whom a unit goes for and where it moves, where its orders are silent."""

import math

from starkeel.kit import Answer, Table
from starkeel.kit.plane import (
    assess_battle,
    backing_speed,
    choose_enemy,
    has_preference,
    hold_position,
    is_beaten,
    is_free_to_move,
    nearest_enemy_where,
    steer,
    wants_to_retreat,
)
from starkeel.rulesets.sphere.battle.estimates import damage_at, toughness_of
from starkeel.rulesets.sphere.battle.gunnery import has_a_chance
from starkeel.rulesets.sphere.battle.state import Battle, Ship
from starkeel.rulesets.sphere.catalog import Hunts


def make_first_plans(table: Table, battle: Battle) -> None:
    """Choose targets and ranges before the first turn, so that many battles can share the work."""
    assess_battle(battle, damage_at, toughness_of)
    for ship in battle.fighting_ships:
        choose_enemy(table, battle, ship, damage_allowing_for_run)
        steer(table, battle, ship, False, damage_at)
        hold_position(ship)


def plan_round(table: Table, battle: Battle, ship: Ship) -> None:
    choose_enemy(table, battle, ship, damage_allowing_for_run)
    if ship.build.hunts != Hunts.ANYTHING:
        follow_mission(battle, ship)
    steer(table, battle, ship, wants_to_retreat(ship) or is_beaten(battle, ship), damage_at)
    target = ship.target
    is_sniper = ship.build.sniping_range >= 0
    if is_sniper and target is not None and should_keep_still(battle, ship, target):
        hold_position(ship)


def damage_allowing_for_run(battle: Battle, ship: Ship, enemy: Ship, distance: int) -> int:
    """What a unit can expect, with its gain at point-blank shared over the turns of the run in."""
    closest = damage_at(battle, ship, enemy, distance)
    if not (enemy.build.warship and closest > 0) or ship.build.warship:
        return closest
    from_afar = damage_at(battle, ship, enemy, battle.rulings.point_blank + 1)
    run = min(ship.standoff_range, int(math.sqrt(ship.squared_distance_to(enemy))))
    turns = run // max(1, ship.speed)
    return max(1, from_afar, closest // (1 + turns))


def is_diving(battle: Battle, ship: Ship, target: Ship) -> bool:
    """Is it on its way to point-blank, and fast enough to get there?"""
    wanted = ship.best_range if is_free_to_move(ship) else ship.standing_orders.range
    if not ship.advanced or not 0 <= wanted <= battle.rulings.point_blank:
        return False
    return ship.speed > backing_speed(battle, target)


def follow_mission(battle: Battle, ship: Ship) -> None:
    """Prefer an armed enemy of the kind that the mission hunts, unless orders name another."""
    target = ship.target
    if target is None or target is ship.ordered_target:
        return
    if has_preference(ship) or suits_mission(ship, target):
        return
    better = nearest_enemy_where(battle, ship, ship.sight, suits_mission, ship)
    if better is not None and (better.threat > 0 or target.threat == 0):
        ship.target = better


def suits_mission(ship: Ship, enemy: Ship) -> bool:
    hunts_warships = ship.build.hunts == Hunts.SHIPS
    return enemy.build.warship == hunts_warships and can_harm(ship, enemy)


def should_keep_still(battle: Battle, ship: Ship, target: Ship) -> bool:
    """A sniper keeps still while it has a shot, unless moving keeps it out of the enemy's range."""
    if ship.keep_still == Answer.NO or not is_free_to_move(ship):
        return False
    if not ship.is_within(ship.build.sniping_range, target):
        return False
    if ship.keep_still == Answer.YES:
        return True
    if ship.best_range <= battle.rulings.point_blank:
        return False
    return not can_slip_away(battle, ship, target)


def can_slip_away(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Is the enemy about to come into its own range, and slow enough to be kept out of it?"""
    if backing_speed(battle, ship) < enemy.speed:
        return False
    return ship.is_within(enemy.longest_range + enemy.speed, enemy)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    """Has any weapon a chance with everything in its favour: at point-blank, and keeping still?"""
    for gun in ship.weapons:
        if gun.shots and gun.weapon.damage and has_a_chance(gun.weapon, enemy.build, True, True):
            return True
    return False


def wants_to_launch(craft: Ship, carrier: Ship) -> bool:
    orders = craft.orders
    if orders is not None:
        return orders.launch
    return craft.longest_range > 0 and carrier.has_enemy_within(craft.launch_range)
