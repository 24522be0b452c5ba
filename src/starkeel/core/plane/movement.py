"""The rules of moving: speed, backing away, and leaving the battle."""

from starkeel.core.battle.state import Destroyed, Left, SightChanged, Status
from starkeel.core.dice import Table
from starkeel.core.plane.events import Moved
from starkeel.core.plane.geometry import MAX_DISTANCE, step
from starkeel.core.plane.nearest import find_nearest_enemies
from starkeel.core.plane.state import Battlefield, PlaneBattle, ShipType


def head_along(ship: ShipType, dx: int, dy: int, distance: int) -> None:
    """Plan to go `distance` along (dx, dy), or as far as the ship's speed allows."""
    ship.dx, ship.dy = step(dx, dy, min(distance, ship.speed))


def head_for(ship: ShipType, x: int, y: int) -> None:
    """Plan to go to (x, y), or as far towards it as the ship's speed allows."""
    dx = x - ship.x
    dy = y - ship.y
    if dx * dx + dy * dy <= ship.speed * ship.speed:
        ship.dx = dx
        ship.dy = dy
    else:
        head_along(ship, dx, dy, ship.speed)


def hold_position(ship: ShipType) -> None:
    """Plan to stay where it is."""
    ship.dx = 0
    ship.dy = 0


def is_backing_away(ship: ShipType) -> bool:
    """Does its move lead away from its nearest enemy, while it keeps the right to fire?"""
    enemy = ship.nearest_enemy
    if enemy is None or ship.retreating:
        return False
    if ship.nearest_squared == 0:
        return True
    return ship.dx * (enemy.x - ship.x) + ship.dy * (enemy.y - ship.y) < 0


def backing_speed(battle: PlaneBattle[ShipType], ship: ShipType) -> int:
    return ship.speed * battle.battlefield.backing_speed // 100


def move_all(table: Table, battle: PlaneBattle[ShipType]) -> None:
    """All the ships make their planned moves at once."""
    # A ship that backs away is slowed.
    for ship in battle.fighting_ships:
        ship.backed_away = False
        ship.advanced = False
        if ship.moved:
            battle.positions_changed = True
            if is_backing_away(ship):
                ship.backed_away = True
                allowed = backing_speed(battle, ship)
                if ship.dx * ship.dx + ship.dy * ship.dy > allowed * allowed:
                    ship.dx, ship.dy = step(ship.dx, ship.dy, allowed)
            else:
                ship.advanced = not ship.retreating
    if not battle.positions_changed:
        return

    # Move.
    for ship in battle.fighting_ships:
        ship.x = max(-MAX_DISTANCE, min(MAX_DISTANCE, ship.x + ship.dx))
        ship.y = max(-MAX_DISTANCE, min(MAX_DISTANCE, ship.y + ship.dy))
    find_nearest_enemies(battle)

    # Each side is told of the moves that it can see from its new positions.
    table.tell(SightChanged(battle.round))
    for ship in battle.fighting_ships:
        if ship.moved:
            table.tell(Moved(ship))


def remove_if_lost(table: Table, battle: PlaneBattle[ShipType], ship: ShipType) -> None:
    """At the round's end, a ship with no hull is destroyed and one that has escaped leaves."""
    ship.rounds_retreating = ship.rounds_retreating + 1 if ship.retreating else 0
    if ship.hull <= 0:
        remove_ship(battle, ship, Status.DESTROYED)
        table.tell(Destroyed(ship))
    elif ship.retreating and has_escaped(battle.battlefield, ship):
        leave_battle(table, battle, ship)


def has_escaped(battlefield: Battlefield, ship: ShipType) -> bool:
    """Has a retreating ship outrun the chase, or outlasted it?"""
    if not ship.has_enemy_within(battlefield.escape_distance):
        return True
    return ship.rounds_retreating >= battlefield.chase_rounds


def leave_battle(table: Table, battle: PlaneBattle[ShipType], ship: ShipType) -> None:
    remove_ship(battle, ship, Status.LEFT)
    table.tell(Left(ship))


def remove_ship(battle: PlaneBattle[ShipType], ship: ShipType, status: Status) -> None:
    """Take a ship off the plane."""
    ship.status = status
    hold_position(ship)
    ship.backed_away = False
    ship.is_assessed = False
    battle.ships_removed = True
