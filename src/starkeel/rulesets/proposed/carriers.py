"""Craft in the bays of a carrier. They launch and dock at the end of a round."""

from starkeel.core.battle import Destroyed, Left, Status
from starkeel.core.dice import Table
from starkeel.core.plane.movement import release, remove
from starkeel.rulesets.proposed.events import BaysShut, Docked, Launched
from starkeel.rulesets.proposed.state import Battle, Ship
from starkeel.rulesets.proposed.tactics import berth_sought, wants_to_launch


def work_bays(table: Table, battle: Battle) -> None:
    for craft in battle.ships:
        carrier = craft.carrier
        if craft.status == Status.STOWED and carrier is not None:
            ride(table, battle, craft, carrier)
        elif craft.fighting:
            carrier = berth_sought(craft)
            if carrier is not None and craft.is_within(battle.rulings.docking_range, carrier):
                dock(table, battle, craft, carrier)


def ride(table: Table, battle: Battle, craft: Ship, carrier: Ship) -> None:
    """A stowed craft shares its carrier's fate, unless it launches."""
    craft.x, craft.y = carrier.x, carrier.y
    if carrier.status == Status.DESTROYED:
        craft.status = Status.DESTROYED
        table.tell(Destroyed(craft))
    elif carrier.status == Status.LEFT:
        craft.status = Status.LEFT
        table.tell(Left(craft))
    elif wants_to_launch(craft, carrier):
        if carrier.bays_work:
            carrier.bays_used -= craft.size
            release(battle, craft, carrier)
            table.tell(Launched(craft, carrier))
        elif craft.orders is not None:
            table.tell(BaysShut(craft, carrier))


def dock(table: Table, battle: Battle, craft: Ship, carrier: Ship) -> None:
    if carrier.has_room_for(craft):
        carrier.bays_used += craft.size
        craft.carrier = carrier
        remove(battle, craft, Status.STOWED)
        table.tell(Docked(craft, carrier))
    else:
        table.tell(BaysShut(craft, carrier))
