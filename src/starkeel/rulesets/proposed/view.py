"""What a team may know of a ship: it goes by the team's best-placed observer."""

from collections import Counter
from fractions import Fraction

from starkeel.core.battle import NEVER
from starkeel.core.plane.view import position, whereabouts
from starkeel.core.scene import Contact
from starkeel.core.words import figure, inventory
from starkeel.rulesets.proposed.gunnery import EXTERNALS_IN_SIGHT, is_in_sight
from starkeel.rulesets.proposed.state import QUARTERS, Battle, Ship

CLASS_IN_SIGHT = 100  # per cent of the observer's view range
NAME_IN_SIGHT = 90


def observe(battle: Battle, ship: Ship, team: int) -> Contact | None:
    place, facts = position(ship), {"class": ship.build.ship_class}
    if ship.team == team:
        return Contact(True, facts | outside(ship) | condition(ship), place)
    observers = [other for other in battle.ships if other.team == team and other.fighting]

    def within(per_cent: int) -> bool:
        return any(is_in_sight(observer, ship, per_cent) for observer in observers)

    if not ship.fighting or not within(CLASS_IN_SIGHT):
        return None
    return Contact(within(NAME_IN_SIGHT), facts | (outside(ship) if within(EXTERNALS_IN_SIGHT) else {}), place)


def points(quarters: int) -> str:
    return figure(Fraction(max(0, quarters), QUARTERS)) if quarters % QUARTERS else f"{max(0, quarters) // 4:,}"


def outside(ship: Ship) -> dict[str, str]:
    """Damage shows, but not what the hull can take: that would give away its reinforcement."""
    parts = Counter[str]()
    for feature in ship.features:
        fitting, notes = feature.fitting, ["fixed"] if feature.gun and feature.gun.fixed else []
        if feature.health < fitting.full_health:
            notes.append(f"{points(feature.health)} health left" if feature.working else "destroyed")
        parts[fitting.name + (f" ({', '.join(notes)})" if notes else "")] += 1
    return {
        "length": f"{ship.size:,} m",
        "damage": points(ship.full_hull - ship.hull),
        "externals": inventory(parts, "; "),
    }


def condition(ship: Ship) -> dict[str, str]:
    """What only its own team knows."""
    facts = {"hull": f"{points(ship.hull)} of {points(ship.full_hull)}"}
    if ship.full_kinetic:
        facts["kinetic shield"] = f"{ship.kinetic_shield} of {ship.full_kinetic}"
    if ship.full_energy:
        facts["energy shield"] = f"{ship.energy_shield} of {ship.full_energy}"
    if ship.build.internals:
        facts["internals"] = ship.build.internals
    if ship.build.bay_capacity:
        facts["bays"] = f"{ship.bays_used} of {ship.build.bay_capacity} m in use"
    facts |= whereabouts(ship)
    if ship.jumps != NEVER:
        facts["jumps"] = f"at the end of round {ship.jumps}"
    return facts
