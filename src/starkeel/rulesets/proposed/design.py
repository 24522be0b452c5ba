"""What a design says, and the stats that follow from it."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.kit import (
    Choice,
    Design,
    Evaluation,
    Field,
    Rules,
    Several,
    Term,
    Whole,
    limits,
    with_count,
)
from starkeel.rulesets.proposed.catalog import Hull, Kind, Part

FIXED_HEALTH = 2
FIXED_ENERGY_DAMAGE = 1
BASE_VIEW = 100


def design_fields(rules: Rules) -> Sequence[Field]:
    section = rules.row(Hull, "Hull").length
    metres = Whole("length", high=limits.COUNT, usual=range(section, 201 * section, section))
    return [Several("length", "metres; a list such as [80, 40] is several hulls", each=metres)]


def part_options(rules: Rules, name: str) -> Sequence[Field]:
    if not rules.row(Part, name).is_weapon:
        return []
    return [
        Choice(
            "mount",
            "a turret unless the ship is too short",
            options=["turret", "fixed"],
            default=None,
        )
    ]


class Fitted(NamedTuple):
    """Like parts on one ship, with the mount settled."""

    part: Part
    copies: int
    fixed: bool

    @property
    def title(self) -> str:
        return self.part.name + (" (fixed)" if self.fixed else "")

    @property
    def health(self) -> int:
        return self.part.health + FIXED_HEALTH * self.fixed


def fitted(design: Design) -> list[Fitted]:
    length = total_length(design)
    counts: dict[tuple[str, bool], int] = {}
    for entry in design.parts:
        part = design.rules.row(Part, entry.part)
        mount = entry.options.get("mount")
        fixed = mount == "fixed" or (mount is None and length < part.fixed_under)
        key = part.name, fixed and part.is_weapon and part.type != Kind.MISSILE
        counts[key] = counts.get(key, 0) + entry.count
    names = list(dict.fromkeys(name for name, _ in counts))
    order = sorted(counts, key=lambda key: (names.index(key[0]), key[1]))
    return [
        Fitted(design.rules.row(Part, name), counts[name, fixed], fixed) for name, fixed in order
    ]


def total_length(design: Design) -> int:
    length: int = sum(design["length"])
    if design.rules.chose("external_length", "extends"):
        length += sum(
            entry.count * design.rules.row(Part, entry.part).length for entry in design.parts
        )
    return length


def terms(parts: Sequence[Fitted], figure: str, each: int = 1) -> list[Term]:
    return [
        (getattr(line.part, figure) * line.copies * each, with_count(line.copies, line.title))
        for line in parts
        if getattr(line.part, figure)
    ]


def total(parts: Sequence[Fitted], figure: str) -> int:
    return sum(getattr(line.part, figure) * line.copies for line in parts)


def projectors(parts: Sequence[Fitted], shield: str) -> int:
    return sum(line.copies for line in parts if getattr(line.part, shield))


def damage_of(weapon: Fitted, parts: Sequence[Fitted]) -> int:
    if weapon.part.type != Kind.ENERGY:
        return weapon.part.damage
    return weapon.part.damage + FIXED_ENERGY_DAMAGE * weapon.fixed + total(parts, "energy_damage")


def base_maneuverability(rules: Rules, length: int) -> int:
    scale = rules.ruling("base_maneuverability")
    return int(max(scale["least"], scale["top"] - length // scale["metres_per_point"]))


def fixed_hit_rating(maneuverability: int, rounding: int) -> int:
    """110% of the ship's maneuverability. `rounding` is the tenths added before the rest are
    dropped.
    """
    return (11 * maneuverability + rounding) // 10


def fixed_rounding(rules: Rules) -> int:
    return {"down": 0, "nearest": 5, "up": 9}[rules.ruling("fixed_rounding")]


def ship_class(rules: Rules, length: int) -> str:
    reached = [
        (least, name) for name, least in rules.ruling("ship_classes").items() if length >= least
    ]
    return str(max(reached, default=(0, "fighter"))[1]).capitalize()


def add_stats(design: Design, parts: Sequence[Fitted], stats: Evaluation) -> None:
    rules = design.rules
    length = total_length(design)
    hull = rules.row(Hull, "Hull")
    sections = sum(design["length"]) // hull.length
    bought = f"for {sum(design['length']):,} m"
    stats.set("ship_class", ship_class(rules, length), label="Class")
    extras = [*terms(parts, "points"), *terms(parts, "section_points", sections)]
    stats.add("points", [(sections * hull.points, bought), *extras])
    stats.set("length", length, unit="m")
    stats.add("length_used", terms(parts, "length"), unit="m", room=length)
    stats.add("hull", [(sections * hull.health, bought), *terms(parts, "section_hull", sections)])
    base = base_maneuverability(rules, length)
    stats.add("maneuverability", [(base, f"for {length:,} m"), *terms(parts, "maneuverability")])
    for shield in ("kinetic_shield", "energy_shield"):
        boosted = projectors(parts, shield)
        if boosted and total(parts, "shield_bonus") and rules.chose("core_shields", "per_shield"):
            boosted = 1
        stats.add(shield, [*terms(parts, shield), *terms(parts, "shield_bonus", boosted)])
    stats.add("view_range", [(BASE_VIEW, "base"), *terms(parts, "view_range")], unit="%")
    stats.add("bay_capacity", terms(parts, "bay_capacity"), unit="m")
