"""Where a ship on the plane is, for those who can see it."""

from starkeel.core.battle.state import Status
from starkeel.core.plane.state import Mover


def position(ship: Mover) -> tuple[int, int]:
    """Where it is, or where its carrier is while it is aboard."""
    holder = ship.carrier if ship.status == Status.STOWED and ship.carrier else ship
    return holder.x, holder.y


def whereabouts(ship: Mover) -> dict[str, str]:
    """The facts of a ship that is aboard another, or on its way out."""
    if ship.status == Status.STOWED and ship.carrier:
        return {"aboard": ship.carrier.name}
    return {"rounds of retreat": str(ship.fled)} if ship.fled and ship.fighting else {}
