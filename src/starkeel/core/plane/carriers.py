"""Craft that ride in a carrier, launch from it and share its fate. What fits aboard is each rule
system's affair.
"""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.core.battle.state import Destroyed, Left, Status
from starkeel.core.dice import Table
from starkeel.core.fields import Flag, Text
from starkeel.core.plane.movement import release, remove
from starkeel.core.plane.state import M, Mover, Plane
from starkeel.core.text.words import match_name

ABOARD = Text("aboard", "the name of the ship that carries it at the start", default="")
LAUNCH = Flag("launch", "leave the carrier at the end of the round", default=None)


class Launched(NamedTuple):
    ship: Mover
    carrier: Mover


class Docked(NamedTuple):
    ship: Mover
    carrier: Mover


def carrier_named(name: str, craft: M, ships: Sequence[M]) -> M:
    """The ship of its own fleet that a craft's `aboard` names."""
    friends = {
        other.name: other for other in ships if other.side == craft.side and other is not craft
    }
    return friends[match_name(name, friends, f"carrier for {craft.name}:")]


def rides_on(table: Table, craft: M, carrier: M) -> bool:
    """A stowed craft goes where its carrier goes, and is lost or leaves with it. Is it still
    aboard?
    """
    craft.x = carrier.x
    craft.y = carrier.y
    if carrier.status == Status.DESTROYED:
        craft.status = Status.DESTROYED
        table.tell(Destroyed(craft))
    elif carrier.status == Status.LEFT:
        craft.status = Status.LEFT
        table.tell(Left(craft))
    return craft.status == Status.STOWED


def take_off(table: Table, battle: Plane[M], craft: M, carrier: M) -> None:
    release(battle, craft, carrier)
    table.tell(Launched(craft, carrier))


def land(table: Table, battle: Plane[M], craft: M, carrier: M) -> None:
    craft.carrier = carrier
    remove(battle, craft, Status.STOWED)
    table.tell(Docked(craft, carrier))
