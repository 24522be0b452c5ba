"""What a team may know of a ship. It goes by the best-placed observer that can report."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from starkeel.kit import NEVER, Contact, as_words, format_value, inventory
from starkeel.kit.plane import movement_facts, position
from starkeel.rulesets.proposed.battle.damage import external_bonus
from starkeel.rulesets.proposed.battle.sight import (
    CLASS_IN_SIGHT,
    EXTERNALS_IN_SIGHT,
    NAME_IN_SIGHT,
    sight_lines,
    squared_reach,
)
from starkeel.rulesets.proposed.battle.state import QUARTERS, Battle, ExternalPart, PartBonus, Ship


class VisibleShield(NamedTuple):
    left: int
    full: int


def observe(battle: Battle, ship: Ship, team: int) -> Contact | None:
    facts = {"class": ship.build.ship_class}
    if ship.team == team:
        facts.update(outside_facts(ship))
        facts.update(condition_facts(ship))
        return Contact(True, facts, position(ship))

    lines = sight_lines(battle, team, ship).items()

    def is_seen_within(per_cent: int) -> bool:
        return any(squared <= squared_reach(sight, per_cent) for sight, squared in lines)

    if not ship.fighting or not is_seen_within(CLASS_IN_SIGHT):
        return None
    if is_seen_within(EXTERNALS_IN_SIGHT):
        facts.update(outside_facts(ship))
        if battle.rulings.shields_in_sight:
            facts.update(shield_facts(ship))
    return Contact(is_seen_within(NAME_IN_SIGHT), facts, position(ship))


def format_quarters(quarters: int) -> str:
    """Write some quarters as points, such as "2.25". Less than none is 0."""
    quarters = max(0, quarters)
    if quarters % QUARTERS:
        return format_value(Fraction(quarters, QUARTERS))
    return f"{quarters // QUARTERS:,}"


def outside_facts(ship: Ship) -> dict[str, str]:
    """Damage shows, but not what the hull can take: that would give away its reinforcement."""
    externals = Counter(describe_external(external) for external in ship.externals)
    return {
        "length": f"{ship.size:,} m",
        "damage": format_quarters(ship.full_hull - ship.hull),
        "externals": inventory(externals, "; "),
    }


def describe_external(external: ExternalPart) -> str:
    name = external.spec.name
    notes = ["fixed"] if external.is_fixed else []
    if external.health < external.spec.full_health:
        left = f"{format_quarters(external.health)} health left"
        notes.append(left if external.working else "destroyed")
    return f"{name} ({', '.join(notes)})" if notes else name


def visible_shield(ship: Ship, shield: PartBonus) -> VisibleShield:
    """What its projectors give, less the damage taken. What a power core adds does not show."""
    if shield == PartBonus.KINETIC_SHIELD:
        lost = ship.full_kinetic - ship.kinetic_shield
    else:
        lost = ship.full_energy - ship.energy_shield
    full = external_bonus(ship, shield)
    return VisibleShield(max(0, full - lost), full)


def shield_facts(ship: Ship) -> dict[str, str]:
    facts = {}
    for shield in (PartBonus.KINETIC_SHIELD, PartBonus.ENERGY_SHIELD):
        visible = visible_shield(ship, shield)
        if visible.full or visible.left:
            facts[as_words(shield.name)] = f"{visible.left} of {visible.full}"
    return facts


def condition_facts(ship: Ship) -> dict[str, str]:
    """What only its own team knows."""
    facts = {"hull": f"{format_quarters(ship.hull)} of {format_quarters(ship.full_hull)}"}
    if ship.full_kinetic:
        facts["kinetic shield"] = f"{ship.kinetic_shield} of {ship.full_kinetic}"
    if ship.full_energy:
        facts["energy shield"] = f"{ship.energy_shield} of {ship.full_energy}"
    if ship.build.internals:
        facts["internals"] = ship.build.internals
    if ship.build.bay_capacity:
        facts["bays"] = f"{ship.bays_used} of {ship.build.bay_capacity} m in use"
    facts.update(movement_facts(ship))
    if ship.jump_round != NEVER:
        facts["jumps"] = f"at the end of round {ship.jump_round}"
    return facts
