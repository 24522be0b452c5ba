"""The record sheet's tables: weapons, and then the other parts."""

from collections.abc import Sequence

from starkeel.kit import Block, Design, Document, Grid, as_words, condition_section, format_value
from starkeel.rulesets.proposed.battle.state import Ship
from starkeel.rulesets.proposed.design.hit_rating import fixed_hit_rating, fixed_rounding
from starkeel.rulesets.proposed.design.parts import FittedPart, damage_of, fitted_parts
from starkeel.rulesets.proposed.text.view import condition_facts

WEAPON_HEADINGS = ["Weapon", "Count", "Type", "Range", "Damage", "Rate", "To hit", "Health"]


def sheet(design: Design, ship: Ship | None) -> Document:
    parts = fitted_parts(design)
    weapons = [weapon_cells(design, fitted, parts) for fitted in parts if fitted.part.is_weapon]
    others = [part_cells(fitted) for fitted in parts if not fitted.part.is_weapon]
    blocks: list[Block] = [
        Grid(WEAPON_HEADINGS, weapons),
        Grid(["Part", "Count", "Health"], others),
    ]
    if ship is not None:
        blocks += condition_section(condition_facts(ship))
    return blocks


def public_sheet(design: Design) -> Document:
    """What an observer close by sees: everything but the internals."""
    stats = design.evaluation
    blocks = [Grid([], [["Class", stats["ship_class"]], ["Length", f"{stats['length']:,} m"]])]
    externals = [
        [fitted.title, format_value(fitted.copies)]
        for fitted in fitted_parts(design)
        if fitted.part.is_external
    ]
    if externals:
        blocks.append(Grid(["External part", "Count"], externals))
    return blocks


def weapon_cells(design: Design, weapon: FittedPart, parts: Sequence[FittedPart]) -> list[str]:
    part = weapon.part
    rating = part.hit_rating
    if weapon.fixed:
        rating = fixed_hit_rating(
            design.evaluation["maneuverability"], fixed_rounding(design.rules)
        )
    rate = f"{part.shots}/{part.cooldown}"
    if part.burst_shots:
        rate += f", {part.burst_shots}/{part.burst_cooldown}"
    return [
        weapon.title,
        format_value(weapon.copies),
        as_words(part.type.name),
        format_value(part.range),
        format_value(damage_of(weapon, parts)),
        rate,
        format_value(rating),
        format_value(weapon.health),
    ]


def part_cells(fitted: FittedPart) -> list[str]:
    health = format_value(fitted.health) if fitted.part.is_external else "internal"
    return [fitted.title, format_value(fitted.copies), health]
