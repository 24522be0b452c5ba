"""What a ship does where its orders are silent."""

from starkeel.kit import Table
from starkeel.kit.plane import (
    choose_enemy,
    choose_fire_target,
    commit_damage,
    damage_needed,
    hold_position,
    is_beaten,
    is_free_to_move,
    keep_between,
    steer,
    target_in_range,
    wants_to_retreat,
)
from starkeel.rulesets.loe.battle.estimates import (
    damage_at,
    gun_damage,
    hundredths,
    thousandths_per_gun,
)
from starkeel.rulesets.loe.battle.state import Battery, Battle, Ship


def plan_round(table: Table, battle: Battle, ship: Ship) -> None:
    choose_enemy(table, battle, ship, damage_at)
    steer(table, battle, ship, wants_to_retreat(ship) or is_beaten(battle, ship), damage_at)
    target = ship.target
    relies_on_planes = 2 * ship.support_threat > ship.threat > 0
    if relies_on_planes and target is not None and is_free_to_move(ship):
        keep_carrier_safe(ship, target)


def keep_carrier_safe(carrier: Ship, enemy: Ship) -> None:
    """While it relies on its planes, which would leave with it, a carrier keeps out of range."""
    if enemy.threat > 0:
        safe_range = enemy.longest_range + 2 * enemy.speed
        hold_position(carrier)
        keep_between(carrier, enemy, safe_range, max(safe_range, carrier.longest_range))


def wants_to_launch(carrier: Ship, flight: Ship) -> bool:
    if flight.orders is not None and flight.orders.stay_aboard:
        return False
    if flight.orders is not None and flight.orders.launch:
        return True
    return carrier.has_enemy_within(carrier.launch_range)


def weigh_planes(battle: Battle, carrier: Ship) -> None:
    """Its planes make a carrier a greater threat, if they cannot fight on without it."""
    carrier.support_threat = 0
    enemy = carrier.nearest_enemy
    if enemy is not None and battle.rulings.stranded_leave:
        for flight in carrier.flights:
            if flight.fighting:
                carrier.support_threat += flight.threat
            elif not flight.gone:
                carrier.support_threat += damage_at(battle, flight, enemy, 0)


def choose_battery_target(battle: Battle, ship: Ship, battery: Battery) -> Ship | None:
    """Whom the next of a battery's guns fires at."""
    # Guns that are not independent all share one target.
    if not battery.independent:
        target = target_in_range(ship, ship.build.longest_gun_range)
        return target if target is not None and ship.is_within(battery.range, target) else None

    target = ship.ordered_target
    if target is not None and target.fighting and ship.is_within(battery.range, target):
        return target
    return choose_fire_target(battle, ship, battery, gun_damage)


def share_for(battle: Battle, ship: Ship, battery: Battery, guns: int, target: Ship) -> int:
    """How many of these guns to aim at a target before choosing again."""
    damage = thousandths_per_gun(battle, battery, target)
    is_free = battery.independent and target is not ship.ordered_target
    if damage == 0 or battle.fighting_count == 2 or not is_free:
        return guns

    # Any gun may be the one that finishes a target with one point left.
    needed = 10 * damage_needed(battle, ship, target)
    if target.toughness == 1 or needed <= 0:
        return 1
    return guns if guns * damage <= needed else (needed + damage - 1) // damage


def note_aim(battle: Battle, ship: Ship, battery: Battery, guns: int, target: Ship) -> None:
    """Let the rest of the team allow for these guns."""
    damage = hundredths(guns * thousandths_per_gun(battle, battery, target))
    commit_damage(battle, ship, target, damage)
