"""What a team may know of a ship: everything, since stealth only helps it to evade."""

from starkeel.kit import Contact, Status
from starkeel.kit.plane import movement_facts, position
from starkeel.rulesets.loe.battle.state import Battle, Ship


def observe(battle: Battle, ship: Ship, team: int) -> Contact:
    facts = {"class": ship.build.hull_name, **condition_facts(ship)}
    return Contact(True, facts, position(ship))


def condition_facts(ship: Ship) -> dict[str, str]:
    facts = {"hull": f"{max(0, ship.hull):,} of {ship.full_hull:,}"}
    if ship.build.full_barrier:
        facts["barrier"] = f"{ship.barrier:,} of {ship.build.full_barrier:,}"
    if ship.flights or ship.plane_kinds:
        left = sum(flight.hull for flight in ship.flights if flight.status != Status.DESTROYED)
        full = sum(flight.full_hull for flight in ship.flights)
        facts["planes"] = f"{left:,} of {full:,}"
    facts.update(movement_facts(ship))
    return facts
