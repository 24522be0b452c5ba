"""The parts of the record sheet: weapons, the rolls that defend the ship, and everything else."""

from starkeel.kit import Block, Design, Document, Grid, as_words, condition_section, format_value
from starkeel.rulesets.loe.catalog import Type
from starkeel.rulesets.loe.design import fitted, planes_in, resistances_of
from starkeel.rulesets.loe.muster import batteries_of, strike_of
from starkeel.rulesets.loe.state import Battery, Ship
from starkeel.rulesets.loe.view import condition


def sheet(design: Design, ship: Ship | None) -> Document:
    rules = design.rules
    parts = fitted(design)
    planes = [
        strike_of(rules, level, count) for level, count in planes_in(rules, parts).items() if count
    ]
    weapons = [weapon_line(battery) for battery in (*batteries_of(rules, parts), *planes)]
    resistances = resistances_of(parts)
    others = [
        [
            line.name,
            format_value(line.copies),
            f"{line.size * line.copies:,} {as_words(line.slot.name)}",
        ]
        for line in parts
        if not line.part.is_weapon
    ]
    blocks: list[Block] = [
        Grid(["Weapon", "Count", "Attack", "Range", "Penetration", "Evasion", "Armor"], weapons),
        Grid(["Part", "Count", "Slots"], others),
        Grid(
            ["", *(type.name.capitalize() for type in Type)],
            [["Resistance", *map(format_value, resistances)]] if any(resistances) else [],
        ),
    ]
    if ship is not None:
        blocks += condition_section(condition(ship))
    return blocks


def weapon_line(battery: Battery) -> list[str]:
    modifiers = (
        f"{modifier:+}" if modifier else "0" for modifier in (battery.evasion, battery.armor)
    )
    penetration = f"{as_words(battery.type.name)} {battery.level}"
    return [
        battery.name,
        format_value(battery.guns),
        f"{battery.attack}+",
        format_value(battery.range),
        penetration,
        *modifiers,
    ]
