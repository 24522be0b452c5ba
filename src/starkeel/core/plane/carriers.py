"""Craft that ride in a carrier, launch from it and share its fate.

Each rule system says for itself what fits aboard.
"""

from collections.abc import Sequence

from starkeel.core.battle.state import Destroyed, Left, Status
from starkeel.core.dice import Table
from starkeel.core.fields import Flag, Text
from starkeel.core.plane.events import Docked, Launched
from starkeel.core.plane.movement import remove_ship
from starkeel.core.plane.state import PlaneBattle, ShipType
from starkeel.core.text.words import match_name

ABOARD = Text("aboard", "the name of the ship that carries it at the start", default="")
LAUNCH = Flag("launch", "leave the carrier at the end of the round", default=None)


def find_carrier(name: str, craft: ShipType, ships: Sequence[ShipType]) -> ShipType:
    """The ship of its own fleet that a craft's `aboard` names."""
    friends = {ship.name: ship for ship in ships if ship.side == craft.side and ship is not craft}
    return friends[match_name(name, friends, f"carrier for {craft.name}:")]


def follow_carrier(table: Table, craft: ShipType, carrier: ShipType) -> None:
    """A stowed craft goes where its carrier goes, and is destroyed or leaves with it."""
    craft.x = carrier.x
    craft.y = carrier.y
    if carrier.status == Status.DESTROYED:
        craft.status = Status.DESTROYED
        table.tell(Destroyed(craft))
    elif carrier.status == Status.LEFT:
        craft.status = Status.LEFT
        table.tell(Left(craft))


def take_off(
    table: Table, battle: PlaneBattle[ShipType], craft: ShipType, carrier: ShipType
) -> None:
    """Put a stowed craft on the plane, where its carrier is."""
    craft.status = Status.FIGHTING
    craft.x = carrier.x
    craft.y = carrier.y
    battle.positions_changed = True
    table.tell(Launched(craft, carrier))


def land(table: Table, battle: PlaneBattle[ShipType], craft: ShipType, carrier: ShipType) -> None:
    """Take a craft off the plane, and stow it aboard a carrier."""
    craft.carrier = carrier
    remove_ship(battle, craft, Status.STOWED)
    table.tell(Docked(craft, carrier))
