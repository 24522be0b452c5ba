"""Simpler tactics, for rule systems that do not estimate damage."""

from collections.abc import Callable
from typing import Any

from starkeel.core.battle.standing_orders import Priority, target_score
from starkeel.core.battle.state import TargetLost
from starkeel.core.dice import Table
from starkeel.core.plane.events import Redirected, Retreats
from starkeel.core.plane.movement import head_for, hold_position
from starkeel.core.plane.nearest import nearest_enemy_where
from starkeel.core.plane.state import PlaneBattle, ShipType
from starkeel.core.plane.tactics.steering import chase, flee, keep_between
from starkeel.core.plane.tactics.targeting import target_in_range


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


def choose_ship_target(
    table: Table,
    battle: PlaneBattle[ShipType],
    ship: ShipType,
    can_harm: Callable[[ShipType, ShipType], bool],
) -> None:
    """Set a ship's `target`. Unless ordered to attack it, it passes over one it cannot harm."""
    choose_by_orders(table, battle, ship)
    target = ship.target
    if target is None or target is ship.ordered_target:
        return
    if not can_harm(ship, target) and ship.longest_range:
        better = nearest_enemy_where(battle, ship, ship.sight, can_harm, ship)
        if better is not None:
            ship.target = better


def choose_by_orders(table: Table, battle: PlaneBattle[ShipType], ship: ShipType) -> None:
    """Take the ordered target, or else the enemy in sight that the standing orders prefer."""
    ordered_target = ship.ordered_target
    if ordered_target is not None:
        if ordered_target.fighting:
            ship.target = ordered_target
            return
        table.tell(TargetLost(ship))

    if not ship.has_enemy_within(ship.sight):
        ship.target = None
    elif ship.standing_orders.priority == Priority.NEAREST:
        ship.target = ship.nearest_enemy
    elif not can_keep_target(ship):
        ship.target = preferred_enemy(battle, ship)


def can_keep_target(ship: ShipType) -> bool:
    target = ship.target
    if target is None or not target.fighting:
        return False
    return ship.is_within(ship.longest_range, target) and can_see_details(ship, target)


def can_see_details(ship: ShipType, enemy: ShipType) -> bool:
    return ship.is_within(ship.sight * ship.detail_per_cent // 100, enemy)


def preferred_enemy(battle: PlaneBattle[ShipType], ship: ShipType) -> ShipType | None:
    """The best target by its priority, of those whose details it can see; or else the nearest."""
    best = None
    best_score = 0
    best_squared = 0
    for enemy in battle.fighting_ships:
        if enemy.team != ship.team and can_see_details(ship, enemy):
            score = target_score(ship.standing_orders.priority, enemy)
            squared = ship.squared_distance_to(enemy)
            if (
                best is None
                or score > best_score
                or (score == best_score and squared < best_squared)
            ):
                best = enemy
                best_score = score
                best_squared = squared
    return ship.nearest_enemy if best is None else best


def choose_gun_target(
    table: Table,
    battle: PlaneBattle[ShipType],
    ship: ShipType,
    gun: Any,
    ordered_target: ShipType | None,
    can_harm: Callable[[Any, ShipType], bool],
) -> ShipType | None:
    """Choose whom a gun, which has a `name` and a `range`, fires at."""
    # The gun's own orders come before the ship's.
    wanted = ship.ordered_target if ordered_target is None else ordered_target
    if wanted is not None:
        if wanted.fighting and ship.is_within(gun.range, wanted):
            return wanted
        table.tell(Redirected(ship, gun))

    # Otherwise it fires at the ship's target, or at the nearest enemy that it can harm.
    target = target_in_range(ship, gun.range)
    if target is None or can_harm(gun, target):
        return target
    return nearest_enemy_where(battle, ship, gun.range, can_harm, gun)
