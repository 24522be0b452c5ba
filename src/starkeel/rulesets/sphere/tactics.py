"""What a unit does where its orders are silent."""

from starkeel.kit import SIDES, Priority, Table
from starkeel.kit.plane import (
    backing_speed,
    chase,
    choose_prey,
    has_free_hand,
    nearest_where,
    steer,
    wants_out,
)
from starkeel.rulesets.sphere.catalog import Kind, Prey
from starkeel.rulesets.sphere.gunnery import has_a_chance, is_point_blank
from starkeel.rulesets.sphere.state import Battle, Gun, Ship

OVERKILL = 2  # times a unit's full HP that is enough to aim at it in one volley


def plan(table: Table, battle: Battle, ship: Ship) -> None:
    """Pick a foe and a move. A unit with nothing left to fire retreats, unless it is a ship that
    never had.
    """
    choose_prey(table, battle, ship, can_harm)
    if ship.build.hunts != Prey.ANYTHING:
        follow_mission(battle, ship)
    spent = ship.reach == 0 and (len(ship.weapons) > 0 or not ship.build.warship)
    steer(table, ship, wants_out(ship) or (spent and (ship.helm is None or not ship.helm.stand)))
    foe = ship.foe
    if foe is not None and ship.reach and has_free_hand(ship):
        use_guns_well(battle, ship, foe)


def follow_mission(battle: Battle, ship: Ship) -> None:
    """Prefer the kind of enemy that the mission hunts, unless orders name another."""
    foe = ship.foe
    if (
        foe is None
        or foe is ship.quarry
        or ship.doctrine.priority != Priority.NEAREST
        or is_prey(ship, foe)
    ):
        return
    prey = nearest_where(battle, ship, ship.sight, is_prey, ship)
    if prey is not None:
        ship.foe = prey


def use_guns_well(battle: Battle, ship: Ship, foe: Ship) -> None:
    """Snipers keep still while they safely can. Gunslingers, and vehicles that attack a ship, close
    to point-blank.
    """
    build = ship.build
    if (
        build.sniping_range >= 0
        and ship.is_within(build.sniping_range, foe)
        and can_harm_from_afar(ship, foe)
    ):
        if not can_slip_away(battle, ship, foe):
            ship.dx = 0
            ship.dy = 0
    elif build.gunslinger or (build.dive_bomber and foe.build.warship):
        ship.dx = 0
        ship.dy = 0
        chase(ship, foe, 0 if foe.build.warship else battle.rulings.point_blank)


def can_slip_away(battle: Battle, ship: Ship, foe: Ship) -> bool:
    """Is the foe about to come into its own range, and slow enough to be kept out of it?"""
    return backing_speed(battle, ship) >= foe.speed and ship.is_within(foe.reach + foe.speed, foe)


def is_prey(ship: Ship, enemy: Ship) -> bool:
    return enemy.build.warship == (ship.build.hunts == Prey.SHIPS) and can_harm(ship, enemy)


def could_hurt(gun: Gun, enemy: Ship) -> bool:
    """With everything in its favour."""
    return gun.hurts_all or has_a_chance(gun.weapon, enemy.build, True, True)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    for gun in ship.weapons:
        if gun.shots and gun.weapon.damage and could_hurt(gun, enemy):
            return True
    return False


def can_harm_from_afar(ship: Ship, enemy: Ship) -> bool:
    for gun in ship.weapons:
        if (
            gun.shots
            and gun.weapon.still_accuracy
            and has_a_chance(gun.weapon, enemy.build, False, True)
        ):
            return True
    return False


def saves_the_shot(battle: Battle, ship: Ship, gun: Gun, target: Ship) -> bool:
    """A scarce shot is kept for the kind of enemy that the unit is after, and until it has a
    chance.
    """
    foe = ship.foe
    if foe is not None and foe.build.warship != target.build.warship and could_hurt(gun, foe):
        return True
    return not has_a_chance_now(battle, ship, gun, target)


def has_a_chance_now(battle: Battle, ship: Ship, gun: Gun, target: Ship) -> bool:
    """From where the unit is, and as it has moved this turn."""
    return has_a_chance(
        gun.weapon, target.build, is_point_blank(battle, ship, target), not ship.moved
    )


def spread_fire(battle: Battle, ship: Ship, gun: Gun, target: Ship) -> Ship:
    """Turn to another enemy once the team has aimed enough at this one. Fire is simultaneous, so no
    roll counts.
    """
    volley = (2 * battle.round + (gun.weapon.kind == Kind.MISSILE)) * SIDES + ship.team
    if is_covered(target, volley):
        other = nearest_where(battle, ship, gun.range, needs_covering, (gun, volley, target))
        target = target if other is None else other
    target.incoming = target.incoming * (target.volley == volley) + min(
        gun.weapon.damage, target.full_hull
    )
    target.volley = volley
    return target


def is_covered(enemy: Ship, volley: int) -> bool:
    return enemy.volley == volley and enemy.incoming >= OVERKILL * enemy.full_hull


def needs_covering(shot: tuple[Gun, int, Ship], enemy: Ship) -> bool:
    gun, volley, first = shot
    alike = enemy.build.warship == first.build.warship
    return (
        not is_covered(enemy, volley)
        and (alike or not gun.weapon.limited)
        and could_hurt(gun, enemy)
    )


def wants_to_launch(craft: Ship) -> bool:
    orders = craft.orders
    return craft.reach > 0 if orders is None else orders.launch
