"""Carriers and their flights."""

from starkeel.kit import Left, Status, Table
from starkeel.kit.plane import learn_ranges, remove, rides_on, take_off
from starkeel.rulesets.loe.gunnery import NO_CHANCE
from starkeel.rulesets.loe.state import Battle, Ship


def launch_flights(table: Table, battle: Battle) -> None:
    """As a round begins, every flight takes off that has not been told to wait."""
    for carrier in battle.ships:
        if carrier.fighting and carrier.flights:
            for flight in carrier.flights:
                if flight.status == Status.STOWED and (
                    flight.orders is None or not flight.orders.wait
                ):
                    take_off(table, battle, flight, carrier)
            choose_stance(battle, carrier)


def follow_carriers(table: Table, battle: Battle) -> None:
    """Planes aboard a carrier share its fate, and once it is gone those in the air have nowhere to
    land.
    """
    for carrier in battle.ships:
        for flight in carrier.flights:
            if flight.status == Status.STOWED:
                rides_on(table, flight, carrier)
            elif flight.fighting and carrier.gone and battle.rulings.stranded_leave:
                remove(battle, flight, Status.LEFT)
                table.tell(Left(flight))


def choose_stance(battle: Battle, carrier: Ship) -> None:
    """While its planes outgun it, a carrier keeps its distance as an unarmed ship would."""
    lead = 0
    before = carrier.reach
    for flight in carrier.flights:
        if not flight.gone:
            lead += flight.hull * (NO_CHANCE - flight.batteries[0].attack)
    for battery in carrier.batteries:
        lead -= battery.firepower
    if lead > 0:
        carrier.reach = carrier.standoff = carrier.close = 0
    elif before == 0:
        learn_ranges(carrier, carrier.batteries)
    battle.stirred = battle.stirred or carrier.reach != before
