"""The parts of the record sheet: each weapon's finished line, the other parts, and the loadouts."""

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
from starkeel.rulesets.sphere.catalog import Kind
from starkeel.rulesets.sphere.design import Fitted, fitted, hull_of, loadouts
from starkeel.rulesets.sphere.state import Ship
from starkeel.rulesets.sphere.stats import CURRENCIES, amount, label, performance, space_of
from starkeel.rulesets.sphere.view import condition
from starkeel.rulesets.sphere.weapons import Finished


def sheet(design: Design, ship: Ship | None) -> Document:
    names = loadouts(design)
    blocks: list[Block] = []
    for name in names:
        parts = fitted(design, name)
        if name:
            blocks += [Heading(f"Loadout: {name}", 3), summary(design, parts)]
        blocks += [*weapon_lines(parts), bill(design, parts)]
    if ship is not None:
        blocks += condition_section(condition(ship))
    return blocks


def summary(design: Design, parts: Sequence[Fitted]) -> Grid:
    stats = performance(design, parts)
    row = [format_value(stats[key]) for key in ("armor", "hp", "agility", "speed")]
    row += [
        f"{stats[key]:,} of {format_value(stats.stats[key].room)}"
        for key in ("external_used", "power_used")
    ]
    return Grid(["Armor", "HP", "Agility", "Speed", "External", "Power"], [row])


def weapon_lines(parts: Sequence[Fitted]) -> Document:
    weapons = [(line, line.weapon) for line in parts if line.weapon]
    rows = [
        [
            label(line),
            line.part.type.name.lower(),
            *map(format_value, (w.firepower, w.range, w.accuracy, w.damage)),
        ]
        for line, w in weapons
    ]
    notes = [
        f"{line.title}: {', '.join(found)}." for line, w in weapons if (found := specials(line, w))
    ]
    return [
        Grid(["Weapon", "Type", "Firepower", "Range", "Accuracy", "Damage"], rows),
        Bullets(notes),
    ]


def specials(line: Fitted, weapon: Finished) -> list[str]:
    notes = {
        f"penetration {weapon.penetration:,}": weapon.penetration != weapon.firepower,
        f"strength {weapon.strength:,}": weapon.strength != weapon.firepower,
        f"guidance {line.part.guidance:,}, evasion {line.part.evasion:,}": line.part.type
        == Kind.MISSILE,
        count_of(weapon.shots, "shot"): weapon.shots,
        f"fires every {weapon.period:,} turns": weapon.period > 1,
        f"accuracy {weapon.accuracy + weapon.point_blank_accuracy:,} at point-blank": weapon.point_blank_accuracy,
        f"accuracy {weapon.accuracy + weapon.still_accuracy:,} when still": weapon.still_accuracy,
        f"agility -{weapon.agility_penalty:,}": weapon.agility_penalty,
    }
    return [note for note, holds in notes.items() if holds]


def bill(design: Design, parts: Sequence[Fitted]) -> Grid:
    """What each line takes and costs, in all."""
    hull = hull_of(design)
    rows = []
    for line in parts:
        figures = (
            space_of(design.rules, hull, line),
            *(amount(line, key) for key in ("power", *CURRENCIES)),
        )
        rows.append(
            [label(line), line.carry, *(format_value(value) if value else "" for value in figures)]
        )
    return Grid(["Part", "Carry", "Space", "Power", *CURRENCIES.values()], rows)
