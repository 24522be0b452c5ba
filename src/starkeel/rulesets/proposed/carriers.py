"""Craft in the bays of a carrier. They launch and dock at the end of a round."""

from starkeel.kit import Status, Table
from starkeel.kit.plane import land, rides_on, take_off
from starkeel.rulesets.proposed.events import BaysShut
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
    if rides_on(table, craft, carrier) and wants_to_launch(craft, carrier):
        if carrier.bays_work:
            carrier.bays_used -= craft.size
            take_off(table, battle, craft, carrier)
        elif craft.orders is not None:
            table.tell(BaysShut(craft, carrier))


def dock(table: Table, battle: Battle, craft: Ship, carrier: Ship) -> None:
    if carrier.has_room_for(craft):
        carrier.bays_used += craft.size
        land(table, battle, craft, carrier)
    else:
        table.tell(BaysShut(craft, carrier))
