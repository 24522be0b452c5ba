"""The stats that follow from a hull, its growth and what it carries."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from starkeel.kit import Design, Evaluation, Rules, Term, as_words, with_count
from starkeel.rulesets.sphere.catalog import Hull, Part, Role
from starkeel.rulesets.sphere.design import Fitted, fitted, hull_of, loadouts

CURRENCIES = {"pip": "PIP", "cip": "CIP", "dust": "Dust"}


def label(line: Fitted) -> str:
    if line.part.role == Role.ARMOR:
        return f"{line.title}, level {line.copies:,}"
    return with_count(line.copies, line.title)


def amount(line: Fitted, figure: str) -> int:
    """What a line adds to a figure. Fractions are dropped from the sum of an armor's levels."""
    source = line.weapon if line.weapon and figure in line.weapon._fields else line.part
    total: int = math.floor(getattr(source, figure, 0) * line.copies)
    return total + (line.part.base_pip if figure == "pip" else 0)


def terms(parts: Sequence[Fitted], figure: str, sign: int = 1) -> list[Term]:
    return [(sign * value, label(line)) for line in parts if (value := amount(line, figure))]


def space_of(rules: Rules, hull: Hull, line: Fitted) -> int:
    bulky = line.part.role in (Role.ARMOR, Role.THRUSTER) and hull.coefficient != 1
    coefficient = hull.coefficient if bulky and rules.chose("hull_coefficient", "space") else 1
    return amount(line, "space") * coefficient + line.part.base_space


def sets(parts: Sequence[Fitted], role: Role) -> Counter[Part]:
    """How many there are of each part in this role, however they are carried."""
    counts = Counter[Part]()
    for line in parts:
        if line.part.role == role:
            counts[line.part] += line.copies
    return counts


def slowing(rules: Rules, armor: Part, levels: int) -> int:
    decimal = Fraction(math.floor(100 * armor.slowing), 100)
    written = decimal != armor.slowing and rules.chose("armor_slowing", "decimal")
    return math.floor(levels * (decimal if written else armor.slowing))


def extra_hp(rules: Rules, hull: Hull, armor: Part, levels: int) -> int:
    if armor.hp and rules.chose("uranium_hp", "per_level"):
        return math.ceil(armor.hp * hull.hp) * levels
    return math.ceil(armor.hp * hull.hp * levels)


def paid_for(design: Design, carried: Sequence[Fitted]) -> Sequence[Fitted]:
    names = loadouts(design)
    if len(names) == 1:
        return carried
    if design.rules.chose("loadout_price", "all"):
        return fitted(design, None)
    each = (fitted(design, name) for name in sorted(names))
    return max(
        each, key=lambda parts: sum(amount(line, key) for line in parts for key in CURRENCIES)
    )


def add_prices(design: Design, parts: Sequence[Fitted], stats: Evaluation) -> None:
    hull = hull_of(design)
    for key, name in CURRENCIES.items():
        growth = 0 if key == "dust" else design["growth"] * hull.growth_cost
        stats.add(
            key,
            [(getattr(hull, key), hull.name), (growth, "growth"), *terms(parts, key)],
            label=name,
        )
    stats.add("cost", [(stats[key], name) for key, name in CURRENCIES.items()])


def add_room(design: Design, parts: Sequence[Fitted], stats: Evaluation) -> None:
    """Space, power and deck points."""
    hull = hull_of(design)
    growth = design["growth"]
    spaces = (
        ("internal", hull.space, hull.space_growth),
        ("external", hull.external, hull.external_growth),
    )
    for carry, base, factor in spaces:
        room = stats.add(f"{carry}_space", [(base, hull.name), (growth * factor, "growth")])
        used = [
            (space_of(design.rules, hull, line), label(line))
            for line in parts
            if line.carry == carry
        ]
        stats.add(f"{carry}_used", used, room=room)
    output = stats.add("power_output", terms(parts, "output"))
    stats.add("power_used", terms(parts, "power"), room=output)
    if turns := [line.part.endurance for line in parts if line.part.endurance]:
        stats.set("endurance", min(turns), unit="turns")
    deck = [(hull.deck_points, hull.name), (math.floor(growth * hull.deck_growth), "growth")]
    stats.add("deck_points", deck, unit="of hangar" if hull.ship else "")


def add_fighting(design: Design, parts: Sequence[Fitted], stats: Evaluation) -> None:
    rules = design.rules
    hull = hull_of(design)
    armors = sets(parts, Role.ARMOR).items()
    armor = stats.add("armor", [(hull.armor, hull.name), *terms(parts, "armor")])
    for key, against in ("kinetic_armor", "projectiles"), ("energy_armor", "energy"):
        if special := terms(parts, key):
            stats.add(key, [(armor, "armor"), *special], label=f"Armor against {against}")
    tough = [(extra_hp(rules, hull, part, levels), part.name) for part, levels in armors]
    stats.add("hp", [(hull.hp, hull.name), *tough], label="HP")
    drag: list[Term] = [(-slowing(rules, part, levels), part.name) for part, levels in armors]
    if hull.atmosphere_penalty and rules.ruling("dense_atmosphere"):
        drag.append((-hull.atmosphere_penalty, "dense atmosphere"))
    clumsy = [] if hull.ship else terms(parts, "agility_penalty", -1)
    stats.add("agility", [(hull.agility, hull.name), *terms(parts, "agility"), *drag, *clumsy])
    stats.add("speed", [(hull.speed, hull.name), *terms(parts, "speed"), *drag])
    stats.set("evasion", hull.evasion)
    if hull.ship:
        for key in ("structure", "sensors", "ecm", "energy_threshold", "sink_size"):
            stats.set(key, getattr(hull, key), label="ECM" if key == "ecm" else "")


def performance(design: Design, parts: Sequence[Fitted]) -> Evaluation:
    """Every stat but the prices, while it carries these parts."""
    stats = Evaluation()
    add_fighting(design, parts, stats)
    add_room(design, parts, stats)
    return stats


def weapon_data(parts: Sequence[Fitted]) -> list[dict[str, Any]]:
    """Each weapon's finished line, for one copy. `shots` is None where there is no limit."""
    return [
        {
            "weapon": line.part.name,
            "variant": line.variant,
            "count": line.copies,
            "carry": line.carry,
        }
        | {
            "type": as_words(line.part.type.name),
            **line.weapon._asdict(),
            "shots": line.weapon.shots or None,
        }
        for line in parts
        if line.weapon
    ]
