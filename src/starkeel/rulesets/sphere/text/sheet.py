"""The record sheet's tables, for each loadout: its weapons, and what its parts take and cost."""

from collections.abc import Sequence

from starkeel.kit import (
    Block,
    Bullets,
    Design,
    Document,
    Grid,
    Heading,
    condition_section,
    count_of,
    format_value,
)
from starkeel.rulesets.sphere.battle.state import Ship
from starkeel.rulesets.sphere.catalog import DamageType, Part
from starkeel.rulesets.sphere.design.parts import FittedPart, fitted_parts, hull_of, loadout_names
from starkeel.rulesets.sphere.design.stats import CURRENCIES, loadout_stats, space_of
from starkeel.rulesets.sphere.design.weapons import WeaponStats
from starkeel.rulesets.sphere.text.view import condition_facts


def sheet(design: Design, ship: Ship | None) -> Document:
    blocks: list[Block] = []
    for name in loadout_names(design):
        parts = fitted_parts(design, name)
        if name:
            blocks += [Heading(f"Loadout: {name}", 3), summary_grid(design, parts)]
        blocks += weapon_blocks(parts)
        blocks.append(cost_grid(design, parts))
    if ship is not None:
        blocks += condition_section(condition_facts(ship))
    return blocks


def summary_grid(design: Design, parts: Sequence[FittedPart]) -> Grid:
    stats = loadout_stats(design, parts)
    cells = [format_value(stats[key]) for key in ("armor", "hp", "agility", "speed")]
    for key in ("external_used", "power_used"):
        cells.append(f"{stats[key]:,} of {format_value(stats.stats[key].room)}")
    return Grid(["Armor", "HP", "Agility", "Speed", "External", "Power"], [cells])


def weapon_blocks(parts: Sequence[FittedPart]) -> Document:
    rows = []
    notes = []
    for fitted in parts:
        weapon = fitted.weapon
        if weapon is None:
            continue
        figures = (weapon.firepower, weapon.range, weapon.accuracy, weapon.damage)
        rows.append([fitted.label, fitted.part.type.name.lower(), *map(format_value, figures)])
        specials = special_rules(fitted.part, weapon)
        if specials:
            notes.append(f"{fitted.title}: {', '.join(specials)}.")
    headings = ["Weapon", "Type", "Firepower", "Range", "Accuracy", "Damage"]
    return [Grid(headings, rows), Bullets(notes)]


def special_rules(part: Part, weapon: WeaponStats) -> list[str]:
    """What the weapon table's columns do not show."""
    notes = []
    if weapon.penetration != weapon.firepower:
        notes.append(f"penetration {weapon.penetration:,}")
    if weapon.strength != weapon.firepower:
        notes.append(f"strength {weapon.strength:,}")
    if part.type == DamageType.MISSILE:
        notes.append(f"guidance {part.guidance:,}, evasion {part.evasion:,}")
    if weapon.shots:
        notes.append(count_of(weapon.shots, "shot"))
    if weapon.period > 1:
        notes.append(f"fires every {weapon.period:,} turns")
    if weapon.point_blank_accuracy:
        notes.append(f"accuracy {weapon.accuracy + weapon.point_blank_accuracy:,} at point-blank")
    if weapon.still_accuracy:
        notes.append(f"accuracy {weapon.accuracy + weapon.still_accuracy:,} when still")
    if weapon.agility_penalty:
        notes.append(f"agility -{weapon.agility_penalty:,}")
    return notes


def cost_grid(design: Design, parts: Sequence[FittedPart]) -> Grid:
    """The space and power that each line of parts takes, and what it costs."""
    hull = hull_of(design)
    rows = []
    for fitted in parts:
        figures = [space_of(design.rules, hull, fitted), fitted.amount("power")]
        figures += [fitted.amount(currency) for currency in CURRENCIES]
        cells = [format_value(figure) if figure else "" for figure in figures]
        rows.append([fitted.label, fitted.carry, *cells])
    return Grid(["Part", "Carry", "Space", "Power", *CURRENCIES.values()], rows)
