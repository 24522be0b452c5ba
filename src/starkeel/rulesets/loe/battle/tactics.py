"""What a ship does where its orders are silent."""

from starkeel.kit import Priority, Table
from starkeel.kit.plane import (
    choose_ship_target,
    nearest_enemy_where,
    plan_move,
    target_in_range,
    update_ranges,
    wants_to_retreat,
)
from starkeel.rulesets.loe.battle.gunnery import can_damage, firepower_of
from starkeel.rulesets.loe.battle.state import Battery, Battle, Ship

# This many guns are enough for each point of a target's MDP and barrier, since at best about one
# shot in four does damage.
GUNS_PER_POINT = 4


def plan_round(table: Table, battle: Battle, ship: Ship) -> None:
    choose_ship_target(table, battle, ship, is_worth_chasing)
    plan_move(table, ship, wants_to_retreat(ship))


def is_worth_chasing(ship: Ship, enemy: Ship) -> bool:
    """Ships come before planes, since a carrier's planes go with it."""
    if enemy.auxiliary and ship.standing_orders.priority != Priority.SMALLEST:
        return False
    return enemy.build.least_roll > 1 or can_harm(ship, enemy)


def can_harm(ship: Ship, enemy: Ship) -> bool:
    for battery in ship.batteries:
        if can_damage(battery, enemy):
            return True
    return False


def choose_carrier_ranges(carrier: Ship) -> None:
    """While its planes outgun it, a carrier keeps its distance as an unarmed ship would."""
    plane_firepower = 0
    for flight in carrier.flights:
        if not flight.gone:
            plane_firepower += firepower_of(flight.hull, flight.batteries[0].attack)
    gun_firepower = 0
    for battery in carrier.batteries:
        gun_firepower += battery.firepower

    if plane_firepower > gun_firepower:
        carrier.longest_range = 0
        carrier.standoff_range = 0
        carrier.shortest_range = 0
    elif carrier.longest_range == 0:
        update_ranges(carrier, carrier.batteries)


def choose_battery_target(battle: Battle, ship: Ship, battery: Battery) -> Ship | None:
    """The ship's target, or else the nearest enemy."""
    # Guns that are not independent all share one target.
    if not battery.independent:
        target = target_in_range(ship, ship.build.longest_gun_range)
        return target if target is not None and ship.is_within(battery.range, target) else None

    # Guns that are weak against armor shoot at planes first.
    if battle.rulings.has_planes and battery.armor > 0 and is_free_to_choose(ship):
        flight = nearest_enemy_where(battle, ship, battery.range, is_flight, ship)
        if flight is not None:
            return flight
    return target_in_range(ship, battery.range)


def is_free_to_choose(ship: Ship) -> bool:
    return ship.ordered_target is None and ship.standing_orders.priority == Priority.NEAREST


def is_flight(ship: Ship, enemy: Ship) -> bool:
    return enemy.auxiliary


def choose_next_target(battle: Battle, ship: Ship, battery: Battery, target: Ship) -> Ship | None:
    """Whom a battery turns to once this target is covered by enough of its guns."""
    if not battery.independent or target is ship.ordered_target:
        return None
    target.covered_at = battle.attacks
    return nearest_enemy_where(battle, ship, battery.range, is_uncovered, battle)


def is_uncovered(battle: Battle, enemy: Ship) -> bool:
    return enemy.covered_at != battle.attacks
