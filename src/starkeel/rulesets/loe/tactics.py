"""What a ship does where its orders are silent."""

from starkeel.kit import Priority, Table
from starkeel.kit.plane import choose_prey, nearest_where, steer, target_in_range, wants_out
from starkeel.rulesets.loe.gunnery import can_damage
from starkeel.rulesets.loe.state import Battery, Battle, Ship

# Guns for each point of a target's MDP and barrier; at best about one shot in four does damage
ENOUGH = 4


def plan(table: Table, battle: Battle, ship: Ship) -> None:
    choose_prey(table, battle, ship, is_worth_chasing)
    steer(table, ship, wants_out(ship))


def is_worth_chasing(ship: Ship, enemy: Ship) -> bool:
    """Ships come before planes, since a carrier's planes go with it."""
    if enemy.auxiliary and ship.doctrine.priority != Priority.SMALLEST:
        return False
    return enemy.build.least_roll > 1 or can_harm(ship, enemy)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    able = False
    for battery in ship.batteries:
        able = able or can_damage(battery, enemy)
    return able


def target_for(battle: Battle, ship: Ship, battery: Battery) -> Ship | None:
    """The foe, or else the nearest enemy. Guns that are weak against armor shoot at planes
    first.
    """
    if not battery.independent:
        target = target_in_range(ship, ship.build.longest)
        return target if target is not None and ship.is_within(battery.range, target) else None
    if battle.rulings.has_planes and battery.armor > 0 and picks_freely(ship):
        flight = nearest_where(battle, ship, battery.range, is_flight, ship)
        if flight is not None:
            return flight
    return target_in_range(ship, battery.range)


def picks_freely(ship: Ship) -> bool:
    return ship.quarry is None and ship.doctrine.priority == Priority.NEAREST


def is_flight(ship: Ship, enemy: Ship) -> bool:
    return enemy.auxiliary


def next_target(battle: Battle, ship: Ship, battery: Battery, covered: Ship) -> Ship | None:
    """Whom a battery turns to once a target has enough of its guns."""
    if not battery.independent or covered is ship.quarry or len(battle.ships) == 2:
        return None
    covered.covered = battle.attacks
    return nearest_where(battle, ship, battery.range, is_uncovered, battle)


def is_uncovered(battle: Battle, enemy: Ship) -> bool:
    return enemy.covered != battle.attacks
