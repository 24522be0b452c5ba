"""Choosing where to move."""

from starkeel.core.battle.standing_orders import Answer
from starkeel.core.dice import Table
from starkeel.core.plane.events import Retreats
from starkeel.core.plane.geometry import root_rounded_up, step
from starkeel.core.plane.movement import (
    backing_speed,
    head_along,
    head_for,
    hold_position,
    is_backing_away,
)
from starkeel.core.plane.state import PlaneBattle, ShipType
from starkeel.core.plane.tactics.assessment import DamageAt, threat_of
from starkeel.core.plane.tactics.position_orders import (
    follow_route,
    has_station,
    is_on_route,
    keep_station,
    update_station,
)
from starkeel.core.plane.tactics.ranges import plan_range
from starkeel.core.plane.tactics.targeting import flight_speed


def wants_to_retreat(ship: ShipType) -> bool:
    """Do its orders, or failing those its standing orders, say to retreat?"""
    order = ship.move_order
    if order is not None and (order.retreat or order.no_retreat):
        return order.retreat
    return ship.retreating or ship.hull <= ship.standing_orders.retreat_hull


def is_beaten(battle: PlaneBattle[ShipType], ship: ShipType) -> bool:
    """Is it only keeping away, with nothing left on its side to fight and no order to stay?"""
    if battle.idle_rounds == 0:
        return False
    if battle.formations[ship.formation_index].is_armed or threat_of(ship) > 0:
        return False
    enemy = ship.target
    if enemy is None or threat_of(enemy) == 0 or not ship.can_see_details(enemy):
        return False
    order = ship.move_order
    if order is not None and order.no_retreat:
        return False
    return is_free_to_move(ship) and not ship.standing_orders.has_retreat_order


def steer(
    table: Table, battle: PlaneBattle[ShipType], ship: ShipType, retreat: bool, damage_at: DamageAt
) -> None:
    """Plan this round's move, which `move_all` then makes."""
    if retreat and not ship.retreating:
        table.tell(Retreats(ship))
    ship.retreating = retreat
    hold_position(ship)
    is_stationed = has_station(ship)
    if is_stationed:
        update_station(battle, ship)

    # This round's orders come first, and then a retreat.
    order = ship.move_order
    if order is not None and order.has_destination:
        head_for(ship, order.x, order.y)
    elif retreat:
        flee(ship)
    elif order is not None and order.range >= 0:
        engage(battle, ship, order.range, damage_at)

    # Then come the standing orders.
    elif is_stationed and is_on_route(ship):
        follow_route(ship)
        keep_pace(battle, ship)
    elif not ship.standing_orders.hold:
        engage(battle, ship, ship.standing_orders.range, damage_at)
        keep_pace(battle, ship)
        if is_stationed:
            keep_station(battle, ship)


def is_free_to_move(ship: ShipType) -> bool:
    """Is its move left to tactics?"""
    order = ship.move_order
    if order is not None and (order.has_destination or order.range >= 0):
        return False
    orders = ship.standing_orders
    if orders.hold or orders.range >= 0 or orders.leash >= 0 or orders.keep_together == Answer.YES:
        return False
    return not ship.retreating and ship.ward is None and not is_on_route(ship)


def flee(ship: ShipType) -> None:
    """Run from the nearest enemy in sight, or else from the middle of the battlefield."""
    enemy = ship.nearest_enemy
    if enemy is not None and ship.has_enemy_within(ship.sight):
        back_away(ship, enemy, ship.speed)
    else:
        head_along(ship, ship.x, ship.y, ship.speed)


def engage(
    battle: PlaneBattle[ShipType], ship: ShipType, ordered_range: int, damage_at: DamageAt
) -> None:
    """Keep the ordered range from the target or, if that is negative, the best one."""
    target = ship.target
    if target is None:
        head_for(ship, 0, 0)
    elif ordered_range >= 0:
        keep_between(ship, target, ordered_range, ordered_range)
    elif not ship.can_see_details(target):
        # It cannot tell what the target carries. If it is armed, it goes to find out.
        if ship.longest_range > 0:
            chase(ship, target, ship.shortest_range)
    else:
        plan_range(battle, ship, target, damage_at)
        keep_best_range(battle, ship, target)


def keep_best_range(battle: PlaneBattle[ShipType], ship: ShipType, target: ShipType) -> None:
    """Both ships move at once, so it allows for what the target is likely to do."""
    if ship.best_range < 0:
        # It can do no harm, so it stays out of reach.
        keep_between(ship, target, target.longest_range + target.speed + 1, ship.sight)
    elif target.rounds_retreating > 0:
        chase(ship, target, min(ship.best_range, ship.shortest_range))
    elif ship.safe_range > 0:
        stand_off(battle, ship, target)
    elif target.backed_away:
        chase(ship, target, ship.best_range)
    elif ship.enemy_best_range > ship.best_range or ship.enemy_best_range < 0:
        # The target is likely to back away, and there is no harm in coming nearer.
        keep_between(ship, target, 0, max(0, ship.best_range - backing_speed(battle, target)))
    elif not ship.is_within(ship.best_range, target):
        # It comes well inside its range, so that a small move does not leave it short.
        keep_between(ship, target, 0, ship.best_range - ship.best_range // 5)


def stand_off(battle: PlaneBattle[ShipType], ship: ShipType, target: ShipType) -> None:
    """Stay at the far edge of the best range, since the target would hurt more nearer in."""
    distance = root_rounded_up(ship.squared_distance_to(target))
    wanted = ship.best_range - flight_speed(battle, target)

    # It gives ground to a target that is coming on, or at least lets that close the gap.
    advance = min(target.speed, distance - max(0, ship.enemy_best_range))
    if advance > 0 and (target.advanced or (battle.round == 1 and ship.enemy_best_range >= 0)):
        if target.nearest_enemy is ship:
            wanted += advance
        else:
            wanted = max(wanted, ship.safe_range + advance)
        if distance > ship.best_range and target.speed <= backing_speed(battle, ship):
            wanted = min(wanted, distance)
    keep_between(ship, target, max(0, wanted), max(0, wanted))


def keep_pace(battle: PlaneBattle[ShipType], ship: ShipType) -> None:
    """Until it is in action a ship goes at its formation's pace, so as not to arrive alone."""
    pace = battle.formations[ship.formation_index].pace
    if ship.speed <= pace or not keeps_together(ship):
        return
    if ship.has_enemy_within(ship.longest_range + ship.speed):
        return
    if ship.dx * ship.dx + ship.dy * ship.dy > pace * pace and not is_backing_away(ship):
        ship.dx, ship.dy = step(ship.dx, ship.dy, pace)


def keeps_together(ship: ShipType) -> bool:
    """Left to itself it does, unless it is under fire, on its way or giving chase."""
    if ship.standing_orders.keep_together != Answer.NOT_GIVEN:
        return ship.standing_orders.keep_together == Answer.YES
    target = ship.target
    if target is not None and (target.backed_away or target.rounds_retreating > 0):
        return False
    nearest = ship.nearest_enemy
    if nearest is not None and ship.has_enemy_within(nearest.longest_range):
        return False
    return not is_on_route(ship) and ship.standing_orders.range < 0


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
