"""The stats that follow from a hull, its growth and what it carries."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from starkeel.kit import Design, Evaluation, Rules, Term, as_words, column_terms, column_total
from starkeel.rulesets.sphere.catalog import Hull, Part, Role
from starkeel.rulesets.sphere.design.parts import (
    FittedPart,
    count_by_part,
    fitted_parts,
    hull_of,
    loadout_names,
)

CURRENCIES = {"pip": "PIP", "cip": "CIP", "dust": "Dust"}


def loadout_stats(design: Design, parts: Sequence[FittedPart]) -> Evaluation:
    """Every stat but the prices, while it carries these parts."""
    stats = Evaluation()
    add_combat_stats(design, parts, stats)
    add_capacities(design, parts, stats)
    return stats


def add_combat_stats(design: Design, parts: Sequence[FittedPart], stats: Evaluation) -> None:
    rules = design.rules
    hull = hull_of(design)
    armors = count_by_part(parts, Role.ARMOR).items()

    # Armor and HP.
    armor = stats.add("armor", [(hull.armor, hull.name), *column_terms(parts, "armor")])
    for key, against in ("kinetic_armor", "projectiles"), ("energy_armor", "energy"):
        special = column_terms(parts, key)
        if special:
            stats.add(key, [(armor, "armor"), *special], label=f"Armor against {against}")
    armor_hp = [(extra_hp(rules, hull, part, levels), part.name) for part, levels in armors]
    stats.add("hp", [(hull.hp, hull.name), *armor_hp], label="HP")

    # Armor and air slow a unit. Heavy weapons also make a vehicle less agile.
    drag: list[Term] = [(-slowing(rules, part, levels), part.name) for part, levels in armors]
    if hull.atmosphere_penalty and rules.ruling("dense_atmosphere"):
        drag.append((-hull.atmosphere_penalty, "dense atmosphere"))
    agility: list[Term] = [(hull.agility, hull.name), *column_terms(parts, "agility"), *drag]
    if not hull.ship:
        agility += column_terms(parts, "agility_penalty", times=-1)
    stats.add("agility", agility)
    stats.add("speed", [(hull.speed, hull.name), *column_terms(parts, "speed"), *drag])

    # The rest come from the hull alone.
    stats.set("evasion", hull.evasion)
    if hull.ship:
        stats.set("structure", hull.structure)
        stats.set("sensors", hull.sensors)
        stats.set("ecm", hull.ecm, label="ECM")
        stats.set("energy_threshold", hull.energy_threshold)
        stats.set("sink_size", hull.sink_size)


def slowing(rules: Rules, armor: Part, levels: int) -> int:
    """What some levels of armor take off both agility and speed."""
    decimal = Fraction(math.floor(100 * armor.slowing), 100)
    if decimal != armor.slowing and rules.chose("armor_slowing", "decimal"):
        return math.floor(levels * decimal)
    return math.floor(levels * armor.slowing)


def extra_hp(rules: Rules, hull: Hull, armor: Part, levels: int) -> int:
    if armor.hp and rules.chose("uranium_hp", "per_level"):
        return math.ceil(armor.hp * hull.hp) * levels
    return math.ceil(armor.hp * hull.hp * levels)


def add_capacities(design: Design, parts: Sequence[FittedPart], stats: Evaluation) -> None:
    hull = hull_of(design)
    growth = design["growth"]

    # Space.
    for carry, base, per_growth in (
        ("internal", hull.space, hull.space_growth),
        ("external", hull.external, hull.external_growth),
    ):
        room = stats.add(f"{carry}_space", [(base, hull.name), (growth * per_growth, "growth")])
        carried = [fitted for fitted in parts if fitted.carry == carry]
        used = [(space_of(design.rules, hull, fitted), fitted.label) for fitted in carried]
        stats.add(f"{carry}_used", used, room=room)

    # Power.
    output = stats.add("power_output", column_terms(parts, "output"))
    stats.add("power_used", column_terms(parts, "power"), room=output)
    endurances = [fitted.part.endurance for fitted in parts if fitted.part.endurance]
    if endurances:
        stats.set("endurance", min(endurances), unit="turns")

    # The deck points that a vehicle takes, or that a ship holds.
    deck = [(hull.deck_points, hull.name), (math.floor(growth * hull.deck_growth), "growth")]
    stats.add("deck_points", deck, unit="of hangar" if hull.ship else "")


def space_of(rules: Rules, hull: Hull, fitted: FittedPart) -> int:
    space: int = fitted.amounts["space"]
    grows_with_hull = fitted.part.role in (Role.ARMOR, Role.THRUSTER) and hull.coefficient != 1
    if grows_with_hull and rules.chose("hull_coefficient", "space"):
        space *= hull.coefficient
    return space + fitted.part.base_space


def parts_paid_for(design: Design, carried: Sequence[FittedPart]) -> Sequence[FittedPart]:
    """The gear of all its loadouts or, by a ruling, that of the dearest."""
    names = loadout_names(design)
    if len(names) == 1:
        return carried
    if design.rules.chose("loadout_price", "all"):
        return fitted_parts(design, None)
    return max((fitted_parts(design, name) for name in sorted(names)), key=total_price)


def total_price(parts: Sequence[FittedPart]) -> int:
    return sum(column_total(parts, currency) for currency in CURRENCIES)


def add_prices(design: Design, parts: Sequence[FittedPart], stats: Evaluation) -> None:
    hull = hull_of(design)
    for key, name in CURRENCIES.items():
        growth = 0 if key == "dust" else design["growth"] * hull.growth_cost
        terms = [(getattr(hull, key), hull.name), (growth, "growth"), *column_terms(parts, key)]
        stats.add(key, terms, label=name)
    stats.add("cost", [(stats[key], name) for key, name in CURRENCIES.items()])


def weapon_listing(parts: Sequence[FittedPart]) -> list[dict[str, Any]]:
    """Each weapon's finished figures, for one copy. `shots` is None where there is no limit."""
    return [
        {
            "weapon": fitted.part.name,
            "variant": fitted.variant,
            "count": fitted.copies,
            "carry": fitted.carry,
            "type": as_words(fitted.part.type.name),
            **fitted.weapon._asdict(),
            "shots": fitted.weapon.shots or None,
        }
        for fitted in parts
        if fitted.weapon
    ]
