"""Carriers and their flights of planes."""

from starkeel.kit import Status, Table
from starkeel.kit.plane import follow_carrier, leave_battle, take_off
from starkeel.rulesets.loe.battle.state import Battle
from starkeel.rulesets.loe.battle.tactics import choose_carrier_ranges


def launch_flights(table: Table, battle: Battle) -> None:
    """As a round begins, every flight takes off that has not been told to stay aboard."""
    for carrier in battle.ships:
        if carrier.fighting and carrier.flights:
            for flight in carrier.flights:
                stays = flight.orders is not None and flight.orders.stay_aboard
                if flight.status == Status.STOWED and not stays:
                    take_off(table, battle, flight, carrier)
            choose_carrier_ranges(carrier)


def follow_carriers(table: Table, battle: Battle) -> None:
    """Planes aboard a carrier share its fate. Once it has gone, the others have nowhere to land."""
    for carrier in battle.ships:
        for flight in carrier.flights:
            if flight.status == Status.STOWED:
                follow_carrier(table, flight, carrier)
            elif flight.fighting and carrier.gone and battle.rulings.stranded_leave:
                leave_battle(table, battle, flight)
