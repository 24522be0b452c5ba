"""Choosing the range to fight at, by what both ships can do at each."""

from typing import Any

from starkeel.core.battle.threat import HUNDREDTHS
from starkeel.core.plane.geometry import MAX_DISTANCE, root_rounded_up
from starkeel.core.plane.movement import backing_speed
from starkeel.core.plane.state import PlaneBattle, ShipType
from starkeel.core.plane.tactics.assessment import DamageAt

NO_RANGE = -1  # it can do no harm at any
NOT_CAUGHT = 4 * MAX_DISTANCE  # further than any two ships can be apart
PATIENCE = 150  # it does not stand off where a kill would take more rounds than this


def plan_range(
    battle: PlaneBattle[ShipType], ship: ShipType, target: ShipType, damage_at: DamageAt
) -> None:
    """Bring its plan for fighting this target up to date. It serves for others like it too."""
    if ship.planned_for != target.likeness or not ship.is_within(ship.caught_at, target):
        ship.planned_for = target.likeness
        ship.caught_at = NOT_CAUGHT
        ship.enemy_best_range = best_range(battle, target, ship, NOT_CAUGHT, 0, damage_at)
        choose_range(battle, ship, target, damage_at)

    # Once a faster enemy has come inside that range, it makes the best of those that are left.
    wants_closer = 0 <= ship.enemy_best_range < ship.safe_range
    is_inside = wants_closer and ship.is_within(ship.safe_range - 1, target)
    if is_inside and is_outrun(battle, ship, target):
        ship.caught_at = root_rounded_up(ship.squared_distance_to(target))
        choose_range(battle, ship, target, damage_at)


def is_outrun(battle: PlaneBattle[ShipType], ship: ShipType, enemy: ShipType) -> bool:
    """Can the enemy keep up, however the ship backs away?"""
    return enemy.speed >= backing_speed(battle, ship)


def choose_range(
    battle: PlaneBattle[ShipType], ship: ShipType, target: ShipType, damage_at: DamageAt
) -> None:
    # If a friend must go in closer, the enemy has something to fire at wherever this ship stands.
    has_closer_friend = battle.formations[ship.formation_index].least_reach < ship.longest_range
    taken_by_friends = target.threat if has_closer_friend else 0
    ship.best_range = best_range(battle, ship, target, ship.caught_at, taken_by_friends, damage_at)

    ship.safe_range = 0
    if ship.best_range > 0:
        taken = damage_at(battle, target, ship, ship.best_range)
        worse = furthest_with_more(battle, target, ship, taken, ship.best_range, damage_at)
        ship.safe_range = worse + 1


def best_range(
    battle: PlaneBattle[ShipType],
    ship: ShipType,
    enemy: ShipType,
    furthest: int,
    taken_by_friends: int,
    damage_at: DamageAt,
) -> int:
    """The range at which the ship does the most damage for what its side takes.

    Only the far edge of each step in its own damage can be best, so it goes from edge to edge.
    """
    most = damage_at(battle, ship, enemy, 0)
    best = NO_RANGE
    best_ratio = 0.0
    furthest = min(furthest, ship.longest_range)
    distance = furthest_with_more(battle, ship, enemy, 0, furthest + 1, damage_at)
    while distance >= 0 and ship.longest_range > 0:
        dealt = damage_at(battle, ship, enemy, distance)
        taken = damage_at(battle, enemy, ship, distance) + taken_by_friends
        ratio = float(dealt) / max(0.01, float(taken))
        is_too_slow = dealt < most and dealt * PATIENCE < HUNDREDTHS * enemy.toughness
        if ratio >= best_ratio and not is_too_slow:
            best = distance
            best_ratio = ratio
        distance = furthest_with_more(battle, ship, enemy, dealt, distance, damage_at)
    return best


def furthest_with_more(
    battle: PlaneBattle[ShipType],
    ship: ShipType,
    enemy: ShipType,
    damage: int,
    below: int,
    damage_at: DamageAt,
) -> int:
    """The furthest distance `below` another at which the ship does more than this damage."""
    if below <= 0 or damage_at(battle, ship, enemy, 0) <= damage:
        return NO_RANGE
    low = 0
    high = below - 1
    if damage_at(battle, ship, enemy, high) > damage:
        return high
    while low < high:
        middle = (low + high + 1) // 2
        if damage_at(battle, ship, enemy, middle) > damage:
            low = middle
        else:
            high = middle - 1
    return low


def update_ranges(ship: ShipType, weapons: tuple[Any, ...]) -> None:
    """Set the ranges that a ship steers by.

    Each weapon has a `range`, and a `firepower` that is 0 once it can no longer fire.
    """
    ship.is_assessed = False
    longest = 0
    shortest = MAX_DISTANCE
    total = 0
    for weapon in weapons:
        if weapon.firepower > 0:
            longest = max(longest, weapon.range)
            shortest = min(shortest, weapon.range)
            total += weapon.firepower
    ship.longest_range = longest
    ship.shortest_range = min(shortest, longest)

    # A binary search finds the longest range that half of the firepower reaches.
    low = ship.shortest_range
    high = longest
    while low < high:
        middle = (low + high + 1) // 2
        if 2 * firepower_at(weapons, middle) >= total:
            low = middle
        else:
            high = middle - 1
    ship.standoff_range = low


def firepower_at(weapons: tuple[Any, ...], distance: int) -> int:
    total = 0
    for weapon in weapons:
        if weapon.range >= distance:
            total += weapon.firepower
    return total
