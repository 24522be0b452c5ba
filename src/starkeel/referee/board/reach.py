"""Where a ship on the plane can get to in one round, found by asking the rules of movement."""

import math
from typing import Any, NamedTuple

from starkeel.core.battle.scene import Scene
from starkeel.core.battle.state import Status
from starkeel.core.plane.movement import backing_speed, head_along, is_backing_away
from starkeel.core.plane.nearest import find_nearest_enemies
from starkeel.core.plane.state import DIRECTION_SCALE, MoveOrder, PlaneBattle, PlaneShip
from starkeel.core.plane.tactics.steering import wants_to_retreat

ANGLES = [math.radians(degrees) for degrees in range(0, 360, 5)]  # anticlockwise from east
DIRECTIONS = [
    (round(DIRECTION_SCALE * math.cos(angle)), round(DIRECTION_SCALE * math.sin(angle)))
    for angle in ANGLES
]
# By what the ship's `retreat` order says, as JSON writes it
RETREAT_ORDERS = {
    "null": None,
    "true": MoveOrder(retreat=True),
    "false": MoveOrder(no_retreat=True),
}


class FurthestMove(NamedTuple):
    """The longest move in one direction. Any place that way within `speed` is reached exactly."""

    dx: int
    dy: int
    speed: int


def forget_the_unseen(scene: Scene) -> None:
    """Leave only the ships in sight in the scene's copy of the battle.

    A ship is slowed by backing away from its nearest enemy, and must not betray a hidden one.
    """
    battle = scene.battle
    for ship in battle.ships:
        if not scene.sees(ship):
            ship.status = Status.LEFT
    battle.positions_changed = True
    find_nearest_enemies(battle)


def reach_of(battle: PlaneBattle[Any], ship: PlaneShip) -> dict[str, list[FurthestMove]]:
    """Its furthest moves in all `DIRECTIONS`, under each of the `RETREAT_ORDERS`."""
    retreats = {}
    for key, order in RETREAT_ORDERS.items():
        ship.move_order = order
        retreats[key] = wants_to_retreat(ship)
    moves = {}
    for is_retreating in (False, True):
        ship.retreating = is_retreating
        moves[is_retreating] = [_furthest_move(battle, ship, *way) for way in DIRECTIONS]
    return {key: moves[is_retreating] for key, is_retreating in retreats.items()}


def _furthest_move(battle: PlaneBattle[Any], ship: PlaneShip, dx: int, dy: int) -> FurthestMove:
    ship.dx = dx
    ship.dy = dy
    speed = backing_speed(battle, ship) if is_backing_away(ship) else ship.speed
    head_along(ship, dx, dy, speed)
    if is_backing_away(ship):  # rounding to whole units can turn it a little
        head_along(ship, dx, dy, backing_speed(battle, ship))
    return FurthestMove(ship.dx, ship.dy, speed)
