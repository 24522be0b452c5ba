"""Carriers and their flights of planes."""

from starkeel.kit import Status, Table
from starkeel.kit.plane import find_nearest_enemies, follow_carrier, leave_battle, take_off
from starkeel.rulesets.loe.battle.estimates import hull_at_start
from starkeel.rulesets.loe.battle.state import Battle
from starkeel.rulesets.loe.battle.tactics import wants_to_launch


def launch_flights(table: Table, battle: Battle) -> None:
    """As a round begins, flights take off."""
    find_nearest_enemies(battle)
    for carrier in battle.fighting_ships:
        for flight in carrier.flights:
            if flight.status == Status.STOWED and wants_to_launch(carrier, flight):
                take_off(table, battle, flight, carrier)
            if flight.hull != hull_at_start(flight):
                flight.is_assessed = False  # it has lost planes, and so is less of a threat


def follow_carriers(table: Table, battle: Battle) -> None:
    """Planes aboard a carrier share its fate. Once it has gone, the others have nowhere to land."""
    for carrier in battle.ships:
        for flight in carrier.flights:
            if flight.status == Status.STOWED:
                follow_carrier(table, flight, carrier)
            elif flight.fighting and carrier.gone and battle.rulings.stranded_leave:
                leave_battle(table, battle, flight)
