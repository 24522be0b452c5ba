"""Tactics: choosing where to move, as orders say or else as a sensible player would."""

from typing import Any

from starkeel.core.dice import Table
from starkeel.core.plane.events import Retreats
from starkeel.core.plane.geometry import MAX_DISTANCE, root_rounded_up
from starkeel.core.plane.movement import head_along, head_for, hold_position
from starkeel.core.plane.state import ShipType


def wants_to_retreat(ship: ShipType) -> bool:
    """Do its orders, or failing those its standing orders, say to retreat?"""
    order = ship.move_order
    if order is not None and (order.retreat or order.no_retreat):
        return order.retreat
    return ship.retreating or ship.hull <= ship.standing_orders.retreat_hull


def plan_move(table: Table, ship: ShipType, retreat: bool) -> None:
    """Plan this round's move, which `move_all` then makes."""
    if retreat and not ship.retreating:
        table.tell(Retreats(ship))
    ship.retreating = retreat
    hold_position(ship)

    order = ship.move_order
    target = ship.target
    distance = ordered_range(ship)
    if order is not None and order.has_destination:
        head_for(ship, order.x, order.y)
    elif retreat:
        flee(ship)
    elif target is None:
        head_for(ship, 0, 0)
    elif distance >= 0:
        keep_between(ship, target, distance, distance)
    else:
        keep_best_range(ship, target)


def ordered_range(ship: ShipType) -> int:
    """The range that its orders or standing orders say to keep. It is negative if none does."""
    order = ship.move_order
    if order is not None and order.range >= 0:
        return order.range
    return ship.standing_orders.range


def is_free_to_move(ship: ShipType) -> bool:
    """Is its move left to tactics?"""
    order = ship.move_order
    if order is not None and order.has_destination:
        return False
    return ordered_range(ship) < 0 and not ship.retreating


def flee(ship: ShipType) -> None:
    """Run from the nearest enemy in sight, or else from the middle of the battlefield."""
    enemy = ship.nearest_enemy
    if enemy is not None and ship.has_enemy_within(ship.sight):
        back_away(ship, enemy, ship.speed)
    else:
        head_along(ship, ship.x, ship.y, ship.speed)


def keep_best_range(ship: ShipType, target: ShipType) -> None:
    if ship.longest_range == 0:
        # It is unarmed, so it stays out of reach.
        keep_between(ship, target, target.longest_range + target.speed + 1, ship.sight)
    elif ship.standoff_range > target.longest_range > 0:
        # It stands off where the target cannot answer.
        keep_between(ship, target, ship.standoff_range, ship.standoff_range)
    elif target.rounds_retreating or (
        target.backed_away and ship.shortest_range < target.speed // 2
    ):
        # The target is getting away.
        chase(ship, target, ship.shortest_range)
    elif (
        target.standoff_range > ship.longest_range
        or target.longest_range == 0
        or target.backed_away
    ):
        # The target is likely to back away, so it closes further to allow for that.
        keep_between(ship, target, 0, max(0, ship.shortest_range - target.speed // 2))
    else:
        # It closes until every weapon is in range.
        keep_between(ship, target, 0, ship.shortest_range)


def chase(ship: ShipType, target: ShipType, distance: int) -> None:
    """Come this near to where the target will be, if it goes on retreating or backing away."""
    if target.rounds_retreating > 0:
        distance -= target.speed
    elif target.backed_away:
        distance -= target.speed // 2

    # A negative distance is a point beyond where the target is now.
    if distance >= 0:
        keep_between(ship, target, 0, distance)
    elif ship.x == target.x and ship.y == target.y:
        head_along(ship, 1 if ship.team < target.team else -1, 0, -distance)
    else:
        apart = root_rounded_up(ship.squared_distance_to(target))
        head_along(ship, target.x - ship.x, target.y - ship.y, apart - distance)


def keep_between(ship: ShipType, target: ShipType, near: int, far: int) -> None:
    squared = ship.squared_distance_to(target)
    if squared > far * far:
        head_along(ship, target.x - ship.x, target.y - ship.y, root_rounded_up(squared) - far)
    elif squared < near * near:
        back_away(ship, target, near - root_rounded_up(squared))


def back_away(ship: ShipType, enemy: ShipType, distance: int) -> None:
    if ship.x == enemy.x and ship.y == enemy.y:
        head_along(ship, -1 if ship.team < enemy.team else 1, 0, distance)
    else:
        head_along(ship, ship.x - enemy.x, ship.y - enemy.y, distance)


def update_ranges(ship: ShipType, weapons: tuple[Any, ...]) -> None:
    """Set the ranges that a ship steers by.

    Each weapon has a `range`, and a `firepower` that is 0 once it can no longer fire.
    """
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
