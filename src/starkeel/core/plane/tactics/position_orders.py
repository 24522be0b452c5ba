"""The standing orders that say where a ship is to be: waypoints, escorts, screens and leashes."""

from starkeel.core.battle.standing_orders import NO_LEASH, NO_NAME, find_ward
from starkeel.core.plane.geometry import root_rounded_down, step
from starkeel.core.plane.movement import head_for
from starkeel.core.plane.state import PlaneBattle, ShipType


def has_station(ship: ShipType) -> bool:
    """Do its standing orders name a friend, a route or a leash, or did they until now?"""
    orders = ship.standing_orders
    has_route = orders.route_key != 0 or ship.route_key != 0
    return has_route or orders.ward != NO_NAME or ship.ward is not None


def update_station(battle: PlaneBattle[ShipType], ship: ShipType) -> None:
    """Find its ward, and tick off the waypoints that it has reached."""
    orders = ship.standing_orders
    ward = ship.ward
    if ward is None or not ward.fighting or not ward.identity.is_called(orders.ward):
        ship.ward = None if orders.ward == NO_NAME else find_ward(battle.ships, ship, orders.ward)

    # Its post is where it was given its orders, and then each waypoint that it reaches.
    if ship.route_key != orders.route_key:
        ship.route_key = orders.route_key
        ship.waypoints_reached = 0
        ship.post_x = ship.x
        ship.post_y = ship.y
    while is_on_route(ship):
        point = orders.waypoints[ship.waypoints_reached]
        if point.x != ship.x or point.y != ship.y:
            break
        ship.waypoints_reached += 1
        ship.post_x = ship.x
        ship.post_y = ship.y


def is_on_route(ship: ShipType) -> bool:
    return ship.waypoints_reached < len(ship.standing_orders.waypoints)


def follow_route(ship: ShipType) -> None:
    point = ship.standing_orders.waypoints[ship.waypoints_reached]
    head_for(ship, point.x, point.y)


def keep_station(battle: PlaneBattle[ShipType], ship: ShipType) -> None:
    """Bend the move that it has planned, so as to screen its ward or stay on its leash."""
    orders = ship.standing_orders
    ward = ship.ward
    if ward is None:
        if orders.leash != NO_LEASH:
            stay_within(ship, ship.post_x, ship.post_y, orders.leash)
        return

    # A ward that has not planned its move yet is taken to repeat its last.
    x = ward.x + ward.dx
    y = ward.y + ward.dy
    beside = max(1, battle.battlefield.spacing)
    enemy = ward.nearest_enemy
    if orders.screen == NO_NAME or enemy is None or not ward.has_enemy_within(ward.sight):
        stay_within(ship, x, y, beside if orders.leash == NO_LEASH else orders.leash)
        return

    # A screen stands between its ward and the nearest enemy, and no further out than half way.
    ahead = max(beside, ship.longest_range) if orders.leash == NO_LEASH else orders.leash
    ahead = min(ahead, root_rounded_down(ward.nearest_squared) // 2)
    dx, dy = step(enemy.x - ward.x, enemy.y - ward.y, ahead)
    head_for(ship, x + dx, y + dy)


def stay_within(ship: ShipType, x: int, y: int, distance: int) -> None:
    """If its move would end further than this from (x, y), it heads for the edge instead."""
    dx = ship.x + ship.dx - x
    dy = ship.y + ship.dy - y
    if dx * dx + dy * dy > distance * distance:
        dx, dy = step(dx, dy, distance)
        head_for(ship, x + dx, y + dy)
