"""The record sheet's tables: weapons, other parts, and resistances."""

from collections.abc import Sequence

from starkeel.kit import (
    Block,
    Design,
    Document,
    Grid,
    Rules,
    as_words,
    condition_section,
    format_value,
)
from starkeel.rulesets.loe.battle.muster import gun_batteries, plane_battery
from starkeel.rulesets.loe.battle.state import Battery, Ship
from starkeel.rulesets.loe.catalog import DamageType
from starkeel.rulesets.loe.design.parts import FittedPart, fitted_parts
from starkeel.rulesets.loe.design.stats import planes_by_level, resistances_of
from starkeel.rulesets.loe.text.view import condition_facts


def sheet(design: Design, ship: Ship | None) -> Document:
    parts = fitted_parts(design)
    blocks: list[Block] = [
        weapon_grid(design.rules, parts),
        part_grid(parts),
        resistance_grid(parts),
    ]
    if ship is not None:
        blocks += condition_section(condition_facts(ship))
    return blocks


def weapon_grid(rules: Rules, parts: Sequence[FittedPart]) -> Grid:
    batteries = list(gun_batteries(rules, parts))
    for level, planes in planes_by_level(rules, parts).items():
        if planes:
            batteries.append(plane_battery(rules, level, planes))
    headings = ["Weapon", "Count", "Attack", "Range", "Penetration", "Evasion", "Armor"]
    return Grid(headings, [weapon_cells(battery) for battery in batteries])


def weapon_cells(battery: Battery) -> list[str]:
    return [
        battery.name,
        format_value(battery.guns),
        f"{battery.attack}+",
        format_value(battery.range),
        f"{as_words(battery.type.name)} {battery.level}",
        format_modifier(battery.evasion),
        format_modifier(battery.armor),
    ]


def format_modifier(modifier: int) -> str:
    return f"{modifier:+}" if modifier else "0"


def part_grid(parts: Sequence[FittedPart]) -> Grid:
    rows = []
    for fitted in parts:
        if not fitted.part.is_weapon:
            slots = f"{fitted.size * fitted.copies:,} {as_words(fitted.slot.name)}"
            rows.append([fitted.title, format_value(fitted.copies), slots])
    return Grid(["Part", "Count", "Slots"], rows)


def resistance_grid(parts: Sequence[FittedPart]) -> Grid:
    resistances = resistances_of(parts)
    headings = ["", *(damage_type.name.capitalize() for damage_type in DamageType)]
    rows = [["Resistance", *map(format_value, resistances)]] if any(resistances) else []
    return Grid(headings, rows)
