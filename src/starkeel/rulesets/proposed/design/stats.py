"""The stats that follow from a ship's length and its parts."""

from collections.abc import Sequence

from starkeel.kit import Design, Evaluation, Rules, Term, column_terms, column_total, memoized
from starkeel.rulesets.proposed.catalog import Hull
from starkeel.rulesets.proposed.design.parts import FittedPart, count_projectors, total_length

BASE_VIEW_RANGE = 100


def add_stats(design: Design, parts: Sequence[FittedPart], stats: Evaluation) -> None:
    rules = design.rules
    length = total_length(design)
    stats.set("ship_class", ship_class(rules, length), label="Class")

    # The hull is bought by the section, and some parts add to every section.
    hull = rules.row(Hull, "Hull")
    metres = sum(design["length"])
    sections = metres // hull.length
    points: list[Term] = [(sections * hull.points, f"for {metres:,} m")]
    points += column_terms(parts, "points")
    points += column_terms(parts, "section_points", times=sections)
    health: list[Term] = [(sections * hull.health, f"for {metres:,} m")]
    health += column_terms(parts, "section_hull", times=sections)
    stats.add("points", points)
    stats.set("length", length, unit="m")
    stats.add("length_used", column_terms(parts, "length"), unit="m", room=length)
    stats.add("hull", health)

    # Defences.
    base = (base_maneuverability(rules, length), f"for {length:,} m")
    stats.add("maneuverability", [base, *column_terms(parts, "maneuverability")])
    for shield in ("kinetic_shield", "energy_shield"):
        stats.add(shield, shield_terms(rules, parts, shield))

    # Sensors and bays.
    stats.add(
        "view_range", [(BASE_VIEW_RANGE, "base"), *column_terms(parts, "view_range")], unit="%"
    )
    stats.add("bay_capacity", column_terms(parts, "bay_capacity"), unit="m")


def shield_terms(rules: Rules, parts: Sequence[FittedPart], shield: str) -> list[Term]:
    """A power core's bonus counts for each projector or, by a ruling, once for the shield."""
    boosts = count_projectors(parts, shield)
    if boosts and column_total(parts, "shield_bonus") and rules.chose("core_shields", "per_shield"):
        boosts = 1
    return column_terms(parts, shield) + column_terms(parts, "shield_bonus", times=boosts)


@memoized
def base_maneuverability(rules: Rules, length: int) -> int:
    scale = rules.ruling("base_maneuverability")
    return int(max(scale["least"], scale["top"] - length // scale["metres_per_point"]))


@memoized
def ship_class(rules: Rules, length: int) -> str:
    """The largest class whose least length the ship reaches."""
    classes: dict[str, int] = rules.ruling("ship_classes")
    reached = [(least, name) for name, least in classes.items() if length >= least]
    _, name = max(reached, default=(0, "fighter"))
    return name.capitalize()


def bare_hull(design: Design) -> int:
    """The hull that its length gives, with nothing added."""
    hull = design.rules.row(Hull, "Hull")
    return int(sum(design["length"]) // hull.length * hull.health)
