"""What a unit does where its orders are silent."""

from starkeel.kit import SIDES, Priority, Table
from starkeel.kit.plane import (
    backing_speed,
    chase,
    choose_ship_target,
    hold_position,
    is_free_to_move,
    nearest_enemy_where,
    plan_move,
    wants_to_retreat,
)
from starkeel.rulesets.sphere.battle.gunnery import has_a_chance, is_point_blank
from starkeel.rulesets.sphere.battle.state import Battle, Gun, Ship
from starkeel.rulesets.sphere.catalog import DamageType, Hunts

OVERKILL = 2  # this many times a unit's full HP is enough to aim at it in one volley


def plan_round(table: Table, battle: Battle, ship: Ship) -> None:
    choose_ship_target(table, battle, ship, can_harm)
    if ship.build.hunts != Hunts.ANYTHING:
        follow_mission(battle, ship)
    plan_move(table, ship, wants_to_retreat(ship) or should_retreat_unarmed(ship))
    target = ship.target
    if target is not None and ship.longest_range and is_free_to_move(ship):
        move_to_suit_guns(battle, ship, target)


def should_retreat_unarmed(ship: Ship) -> bool:
    """A unit with nothing left to fire retreats, unless it is a warship that never had any."""
    if ship.longest_range != 0 or (ship.build.warship and len(ship.weapons) == 0):
        return False
    return ship.move_order is None or not ship.move_order.no_retreat


def follow_mission(battle: Battle, ship: Ship) -> None:
    """Prefer the kind of enemy that the mission hunts, unless orders name another."""
    target = ship.target
    if target is None or target is ship.ordered_target:
        return
    if ship.standing_orders.priority != Priority.NEAREST or suits_mission(ship, target):
        return
    better = nearest_enemy_where(battle, ship, ship.sight, suits_mission, ship)
    if better is not None:
        ship.target = better


def suits_mission(ship: Ship, enemy: Ship) -> bool:
    hunts_warships = ship.build.hunts == Hunts.SHIPS
    return enemy.build.warship == hunts_warships and can_harm(ship, enemy)


def move_to_suit_guns(battle: Battle, ship: Ship, target: Ship) -> None:
    build = ship.build
    if (
        build.sniping_range >= 0
        and ship.is_within(build.sniping_range, target)
        and can_snipe(ship, target)
    ):
        # A sniper keeps still while it safely can.
        if not can_slip_away(battle, ship, target):
            hold_position(ship)
    elif build.gunslinger or (build.dive_bomber and target.build.warship):
        # Gunslingers, and vehicles that attack a warship, close to point-blank.
        hold_position(ship)
        chase(ship, target, 0 if target.build.warship else battle.rulings.point_blank)


def can_slip_away(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Is the enemy about to come into its own range, and slow enough to be kept out of it?"""
    if backing_speed(battle, ship) < enemy.speed:
        return False
    return ship.is_within(enemy.longest_range + enemy.speed, enemy)


def could_hurt(gun: Gun, enemy: Ship) -> bool:
    """Has the gun a chance with everything in its favour: at point-blank, and keeping still?"""
    return gun.hurts_all or has_a_chance(gun.weapon, enemy.build, True, True)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    for gun in ship.weapons:
        if gun.shots and gun.weapon.damage and could_hurt(gun, enemy):
            return True
    return False


def can_snipe(ship: Ship, enemy: Ship) -> bool:
    """Has a gun that is better when still a chance from beyond point-blank?"""
    for gun in ship.weapons:
        weapon = gun.weapon
        if gun.shots and weapon.still_accuracy and has_a_chance(weapon, enemy.build, False, True):
            return True
    return False


def should_save_shot(battle: Battle, ship: Ship, gun: Gun, enemy: Ship) -> bool:
    """A scarce shot is kept for the kind of enemy that the unit is after, and for a chance."""
    target = ship.target
    if (
        target is not None
        and target.build.warship != enemy.build.warship
        and could_hurt(gun, target)
    ):
        return True
    return not has_a_chance_now(battle, ship, gun, enemy)


def has_a_chance_now(battle: Battle, ship: Ship, gun: Gun, target: Ship) -> bool:
    """Has the gun a chance from where the unit is, and as it has moved this turn?"""
    point_blank = is_point_blank(battle, ship, target)
    return has_a_chance(gun.weapon, target.build, point_blank, not ship.moved)


def spread_fire(battle: Battle, ship: Ship, gun: Gun, target: Ship) -> Ship:
    """Turn to another enemy once the team has aimed enough at this one.

    Fire is simultaneous, so it goes by what has been aimed and not by what has hit.
    """
    volley = volley_number(battle, ship, gun)
    if is_covered(target, volley):
        other = nearest_enemy_where(battle, ship, gun.range, needs_covering, (gun, volley, target))
        if other is not None:
            target = other
    if target.volley != volley:
        target.volley = volley
        target.incoming = 0
    target.incoming += min(gun.weapon.damage, target.full_hull)
    return target


def volley_number(battle: Battle, ship: Ship, gun: Gun) -> int:
    """A number that differs for each turn and team, and between guns and missiles."""
    phase = 1 if gun.weapon.kind == DamageType.MISSILE else 0
    return (2 * battle.round + phase) * SIDES + ship.team


def is_covered(enemy: Ship, volley: int) -> bool:
    return enemy.volley == volley and enemy.incoming >= OVERKILL * enemy.full_hull


def needs_covering(shot: tuple[Gun, int, Ship], enemy: Ship) -> bool:
    """Is this enemy worth the shot? A scarce one goes only to an enemy like its first target."""
    gun, volley, first_target = shot
    if is_covered(enemy, volley):
        return False
    if gun.weapon.limited and enemy.build.warship != first_target.build.warship:
        return False
    return could_hurt(gun, enemy)


def wants_to_launch(craft: Ship) -> bool:
    orders = craft.orders
    return craft.longest_range > 0 if orders is None else orders.launch
