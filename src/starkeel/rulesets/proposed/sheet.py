"""The parts of the record sheet: weapons, then everything else."""

from collections.abc import Sequence

from starkeel.kit import Block, Design, Document, Grid, as_words, condition_section, format_value
from starkeel.rulesets.proposed.catalog import Part
from starkeel.rulesets.proposed.design import (
    Fitted,
    damage_of,
    fitted,
    fixed_hit_rating,
    fixed_rounding,
)
from starkeel.rulesets.proposed.state import Ship
from starkeel.rulesets.proposed.view import condition


def sheet(design: Design, ship: Ship | None) -> Document:
    parts = fitted(design)
    weapons = [weapon_line(design, line, parts) for line in parts if line.part.is_weapon]
    others = [
        [
            line.title,
            format_value(line.copies),
            format_value(line.health) if line.part.is_external else "internal",
        ]
        for line in parts
        if not line.part.is_weapon
    ]
    blocks: list[Block] = [
        Grid(["Weapon", "Count", "Type", "Range", "Damage", "Rate", "To hit", "Health"], weapons),
        Grid(["Part", "Count", "Health"], others),
    ]
    if ship is not None:
        blocks += condition_section(condition(ship))
    return blocks


def public_sheet(design: Design) -> Document:
    """What an observer close by sees: everything but the internals."""
    stats = design.evaluation
    externals = [
        [line.title, format_value(line.copies)] for line in fitted(design) if line.part.is_external
    ]
    facts = [["Class", stats["ship_class"]], ["Length", f"{stats['length']:,} m"]]
    return [Grid([], facts), *([Grid(["External part", "Count"], externals)] if externals else [])]


def weapon_line(design: Design, line: Fitted, parts: Sequence[Fitted]) -> list[str]:
    part = line.part
    rating = line.part.hit_rating
    if line.fixed:
        rating = fixed_hit_rating(
            design.evaluation["maneuverability"], fixed_rounding(design.rules)
        )
    figures = (
        line.copies,
        as_words(part.type.name),
        part.range,
        damage_of(line, parts),
        rate(part),
        rating,
        line.health,
    )
    return [line.title, *map(format_value, figures)]


def rate(part: Part) -> str:
    burst = f", {part.burst_shots}/{part.burst_cooldown}" if part.burst_shots else ""
    return f"{part.shots}/{part.cooldown}{burst}"
