"""What a team may know of a ship: it goes by the best-placed observer that can report."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from starkeel.kit import NEVER, Contact, as_words, format_value, inventory
from starkeel.kit.plane import position, whereabouts
from starkeel.rulesets.proposed.gunnery import EXTERNALS_IN_SIGHT, is_in_sight
from starkeel.rulesets.proposed.relays import observers
from starkeel.rulesets.proposed.state import QUARTERS, Battle, Gift, Ship

CLASS_IN_SIGHT = 100  # per cent of the observer's view range
NAME_IN_SIGHT = 90


def observe(battle: Battle, ship: Ship, team: int) -> Contact | None:
    place = position(ship)
    facts = {"class": ship.build.ship_class}
    if ship.team == team:
        return Contact(True, facts | outside(ship) | condition(ship), place)
    watching = observers(battle, team)

    def within(per_cent: int) -> bool:
        return any(is_in_sight(observer, ship, per_cent) for observer in watching)

    if not ship.fighting or not within(CLASS_IN_SIGHT):
        return None
    if within(EXTERNALS_IN_SIGHT):
        facts |= outside(ship)
        if battle.rulings.shields_in_sight:
            facts |= shield_facts(ship)
    return Contact(within(NAME_IN_SIGHT), facts, place)


def points(quarters: int) -> str:
    return (
        format_value(Fraction(max(0, quarters), QUARTERS))
        if quarters % QUARTERS
        else f"{max(0, quarters) // 4:,}"
    )


def outside(ship: Ship) -> dict[str, str]:
    """Damage shows, but not what the hull can take: that would give away its reinforcement."""
    parts = Counter[str]()
    for feature in ship.features:
        fitting = feature.fitting
        notes = ["fixed"] if feature.gun and feature.gun.fixed else []
        if feature.health < fitting.full_health:
            notes.append(
                f"{points(feature.health)} health left" if feature.working else "destroyed"
            )
        parts[fitting.name + (f" ({', '.join(notes)})" if notes else "")] += 1
    return {
        "length": f"{ship.size:,} m",
        "damage": points(ship.full_hull - ship.hull),
        "externals": inventory(parts, "; "),
    }


def from_externals(ship: Ship, gift: Gift) -> int:
    """How much of a figure comes from its working external parts."""
    return sum(feature.fitting.gifts[gift] for feature in ship.features if feature.working)


class Shield(NamedTuple):
    left: int
    full: int


def visible_shield(ship: Ship, gift: Gift) -> Shield:
    """What its projectors give, less the damage taken. What a power core adds does not show."""
    if gift == Gift.KINETIC_SHIELD:
        lost = ship.full_kinetic - ship.kinetic_shield
    else:
        lost = ship.full_energy - ship.energy_shield
    full = from_externals(ship, gift)
    return Shield(max(0, full - lost), full)


def shield_facts(ship: Ship) -> dict[str, str]:
    facts = {}
    for gift in (Gift.KINETIC_SHIELD, Gift.ENERGY_SHIELD):
        shield = visible_shield(ship, gift)
        if shield.full or shield.left:
            facts[as_words(gift.name)] = f"{shield.left} of {shield.full}"
    return facts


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
