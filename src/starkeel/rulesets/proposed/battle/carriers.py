"""Craft in the bays of a carrier. They launch and dock at the end of a round."""

from starkeel.kit import Status, Table
from starkeel.kit.plane import follow_carrier, land, take_off
from starkeel.rulesets.proposed.battle.events import BaysShut
from starkeel.rulesets.proposed.battle.state import Battle, Ship
from starkeel.rulesets.proposed.battle.tactics import carrier_to_dock_with, wants_to_launch


def launch_and_dock(table: Table, battle: Battle) -> None:
    for craft in battle.ships:
        carrier = craft.carrier
        if craft.status == Status.STOWED and carrier is not None:
            follow_carrier(table, craft, carrier)
            if not craft.gone and wants_to_launch(craft, carrier):
                try_to_launch(table, battle, craft, carrier)
        elif craft.fighting:
            carrier = carrier_to_dock_with(craft)
            if carrier is not None and craft.is_within(battle.rulings.docking_range, carrier):
                try_to_dock(table, battle, craft, carrier)


def try_to_launch(table: Table, battle: Battle, craft: Ship, carrier: Ship) -> None:
    if carrier.bays_work:
        carrier.bays_used -= craft.size
        take_off(table, battle, craft, carrier)
    elif craft.orders is not None:
        table.tell(BaysShut(craft, carrier))


def try_to_dock(table: Table, battle: Battle, craft: Ship, carrier: Ship) -> None:
    if carrier.has_room_for(craft):
        carrier.bays_used += craft.size
        land(table, battle, craft, carrier)
    else:
        table.tell(BaysShut(craft, carrier))


def is_trapped(ship: Ship) -> bool:
    """Is it aboard a carrier whose bays are destroyed?"""
    return ship.status == Status.STOWED and ship.carrier is not None and not ship.carrier.bays_work
