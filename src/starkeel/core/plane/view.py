"""Where a ship on the plane is, for those who can see it."""

from starkeel.core.battle.state import Status
from starkeel.core.plane.state import PlaneShip


def position(ship: PlaneShip) -> tuple[int, int]:
    """Where the ship is, or where its carrier is while it is aboard."""
    if ship.status == Status.STOWED and ship.carrier:
        return ship.carrier.x, ship.carrier.y
    return ship.x, ship.y


def movement_facts(ship: PlaneShip) -> dict[str, str]:
    """What a report says of a ship that is aboard another, or is retreating."""
    if ship.status == Status.STOWED and ship.carrier:
        return {"aboard": ship.carrier.name}
    if ship.rounds_retreating and ship.fighting:
        return {"rounds of retreat": str(ship.rounds_retreating)}
    return {}
