"""The rules of moving: speed, backing away, and leaving the battle."""

from starkeel.core.battle.state import Destroyed, Left, SightChanged, Status
from starkeel.core.dice import Table
from starkeel.core.plane.geometry import EDGE, step
from starkeel.core.plane.state import M, Moved, Plane
from starkeel.core.plane.survey import survey


def head(ship: M, dx: int, dy: int, distance: int) -> None:
    """Plan to go `distance` along (dx, dy), or as far as the ship's speed allows."""
    ship.dx, ship.dy = step(dx, dy, min(distance, ship.speed))


def head_for(ship: M, x: int, y: int) -> None:
    dx = x - ship.x
    dy = y - ship.y
    if dx * dx + dy * dy <= ship.speed * ship.speed:
        ship.dx = dx
        ship.dy = dy
    else:
        head(ship, dx, dy, ship.speed)


def is_backing(ship: M) -> bool:
    """Does its move lead away from its nearest enemy, while it keeps the right to fire?"""
    enemy = ship.nearest
    if enemy is None or ship.retreating:
        return False
    return ship.gap == 0 or ship.dx * (enemy.x - ship.x) + ship.dy * (enemy.y - ship.y) < 0


def backing_speed(battle: Plane[M], ship: M) -> int:
    return ship.speed * battle.ground.backing_speed // 100


def move_all(table: Table, battle: Plane[M]) -> None:
    """Everybody makes their planned move at once."""
    for ship in battle.afloat:
        ship.backed = False
        if ship.moved:
            battle.stirred = True
            if is_backing(ship):
                ship.backed, allowed = True, backing_speed(battle, ship)
                if ship.dx * ship.dx + ship.dy * ship.dy > allowed * allowed:
                    ship.dx, ship.dy = step(ship.dx, ship.dy, allowed)
    if not battle.stirred:
        return
    for ship in battle.afloat:
        ship.x = max(-EDGE, min(EDGE, ship.x + ship.dx))
        ship.y = max(-EDGE, min(EDGE, ship.y + ship.dy))
    survey(battle)
    table.tell(SightChanged(battle.round))
    for ship in battle.afloat:
        if ship.moved:
            table.tell(Moved(ship))


def count_loss(table: Table, battle: Plane[M], ship: M) -> None:
    """At the round's end a ship with no hull is destroyed, and one that has outrun or outlasted a
    chase has left.
    """
    ground = battle.ground
    ship.fled = ship.fled + 1 if ship.retreating else 0
    if ship.hull <= 0:
        remove(battle, ship, Status.DESTROYED)
        table.tell(Destroyed(ship))
    elif ship.retreating and (
        ship.gap > ground.escape * ground.escape or ship.fled >= ground.chase
    ):
        remove(battle, ship, Status.LEFT)
        table.tell(Left(ship))


def remove(battle: Plane[M], ship: M, status: Status) -> None:
    """Take a ship off the plane."""
    ship.status = status
    ship.dx = 0
    ship.dy = 0
    ship.backed = False
    battle.thinned = True


def release(battle: Plane[M], ship: M, carrier: M) -> None:
    """Put a carried craft on the plane, where its carrier is."""
    ship.status = Status.FIGHTING
    ship.x = carrier.x
    ship.y = carrier.y
    battle.stirred = True
