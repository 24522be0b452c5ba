"""The stats that follow from a design."""

from collections.abc import Sequence
from fractions import Fraction

from starkeel.kit import (
    Design,
    Evaluation,
    Number,
    Rules,
    Term,
    column_terms,
    format_value,
    memoized,
)
from starkeel.rulesets.starships.catalog import (
    Maneuverability,
    PartKind,
    Size,
    SpeedClass,
    standard_rows,
)
from starkeel.rulesets.starships.design.parts import FittedPart, highest, of_kind
from starkeel.rulesets.starships.design.prices import cost_and_tons, int_if_whole, recharge_cost


@memoized
def sizes(rules: Rules) -> Sequence[Size]:
    """The sizes, from the smallest up."""
    return sorted(rules.rows(Size), key=lambda size: size.max_tonnage)


def size_of(design: Design) -> Size:
    """The smallest size that holds the tonnage, or the largest if none does."""
    scale = sizes(design.rules)
    tonnage = design["tonnage"]
    for size in scale:
        if tonnage <= size.max_tonnage:
            return size
    return scale[-1]


def top_speed(design: Design) -> int:
    """The rank of the fastest speed class that the design reaches."""
    speed = design["speed"]
    classes = standard_rows(design.rules, SpeedClass)
    return max((rank for rank, row in enumerate(classes) if row.spaces <= speed), default=0)


@memoized
def maneuverability_index(rules: Rules, modifier: int) -> Number:
    for row in rules.rows(Maneuverability):
        if row.modifier == modifier:
            return int_if_whole(rules.row(Maneuverability, row.name).index)
    return 1


def add_stats(design: Design, parts: Sequence[FittedPart], stats: Evaluation) -> None:
    rules = design.rules
    tonnage = design["tonnage"]

    # Size
    size = size_of(design)
    if size.changed or size.like:
        rules.row(Size, size.name)  # so that results name the house rule
    stats.set("size", size.name, note=f"up to {size.max_tonnage:,} tons")
    stats.set("ship_class", size.ship_class.name.capitalize(), label="Class")

    # The cost and weight of the engines, and then of the parts
    index = maneuverability_index(rules, design["maneuverability"])
    output = design["speed"] * index * tonnage
    engine = rules.ruling("engine")
    costs: list[Term] = [(output * engine["cost_per_output"], "engines")]
    weights: list[Term] = [(Fraction(output, engine["output_per_ton"]), "engines")]
    for fitted in parts:
        cost, tons = cost_and_tons(design, fitted, size)
        costs.append(fitted.term(cost))
        weights.append(fitted.term(tons))
    stats.add("cost", costs)
    stats.add("tons_used", weights, room=tonnage)

    # Crew and engine output
    crew = [(size.crew, f"for size {size.name}"), *column_terms(parts, "crew_saved", -1)]
    stats.add("crew", crew, floor=1, room=design["people"])
    working = f"speed {design['speed']} × index {format_value(index)} × {tonnage:,} tons"
    stats.set("engine_output", output, note=working)

    # Defenses
    stats.add("hull", column_terms(parts, "hull"))
    stats.add("shields", column_terms(parts, "shields"))
    speed = standard_rows(rules, SpeedClass)[top_speed(design)]
    defense = [
        (rules.ruling("base_defense"), "base"),
        (size.modifier, "size"),
        (speed.defense, f"at {speed.name.lower()}"),
    ]
    stats.add("defense", defense)
    stats.set("damage_reduction", highest(parts, PartKind.ARMOR, "reduction"))

    # Cargo and life support
    stats.add("cargo", column_terms(parts, "cargo"), unit="tons")
    supports = of_kind(parts, PartKind.LIFE_SUPPORT)
    stats.add("recharge_cost", [fitted.term(recharge_cost(design, fitted)) for fitted in supports])
    rules.ruling("life_support_units", matters=any(fitted.part.cost for fitted in supports))
