"""What the computer player makes of the facts that `text.view` shows."""

import re
from collections.abc import Mapping
from fractions import Fraction

from starkeel.kit import Sighting, Table
from starkeel.kit.plane import find_nearest_enemies
from starkeel.rulesets.proposed.battle.damage import lose_parts
from starkeel.rulesets.proposed.battle.muster import share_reputations
from starkeel.rulesets.proposed.battle.state import QUARTERS, Battle, PartBonus, Ship
from starkeel.rulesets.proposed.text.view import visible_shield

DAMAGED_PART = re.compile(
    r"(?P<name>.*) \((?P<fixed>fixed, )?(destroyed|(?P<health>[\d,.]+) health left)\)"
)


def believe(battle: Battle, sightings: Mapping[Ship, Sighting]) -> None:
    for ship, sighting in sightings.items():
        for gun in ship.guns:
            if fired := sighting.last_used(gun.name):
                gun.ready = fired + gun.usual_rate.period
        damage_externals(ship, sighting)
        lose_parts(Table(), battle.rulings, ship)
        ship.kinetic_shield = shield_left(ship, sighting, PartBonus.KINETIC_SHIELD)
        ship.energy_shield = shield_left(ship, sighting, PartBonus.ENERGY_SHIELD)

    # What the enemy has learned of its own ships is the enemy's affair.
    for ship in battle.ships:
        ship.reputation = None
    share_reputations(battle.ships)

    # Its own ships keep the distance to their nearest enemy, even to one that is out of sight.
    find_nearest_enemies(battle)


def damage_externals(ship: Ship, sighting: Sighting) -> None:
    whole = list(ship.externals)
    for item in sighting.inventory("externals", "; ").elements():
        if not (seen := DAMAGED_PART.fullmatch(item)):
            continue
        for external in whole:
            if external.spec.name == seen["name"] and external.is_fixed == bool(seen["fixed"]):
                health = Fraction((seen["health"] or "0").replace(",", ""))
                external.health = int(health * QUARTERS)
                whole.remove(external)
                break


def shield_left(ship: Ship, sighting: Sighting, shield: PartBonus) -> int:
    """Where shields do not show, they are taken to be down once the ship is damaged."""
    is_kinetic = shield == PartBonus.KINETIC_SHIELD
    label = "kinetic shield" if is_kinetic else "energy shield"
    full = ship.full_kinetic if is_kinetic else ship.full_energy
    if label not in sighting.facts:
        return full if ship.hull == ship.full_hull else 0

    # What a power core adds does not show, and is the last to go.
    shown = sighting.figure(label, 0)
    from_core = full - visible_shield(ship, shield).full
    return min(full, shown + from_core) if shown else 0
