"""A ship's present state, as a line of a fleet gives it."""

from collections import Counter
from collections.abc import Sequence

from starkeel.kit import (
    HULL_LOST,
    Design,
    Field,
    Status,
    Values,
    Whole,
    hull_condition,
    optional_group,
)
from starkeel.rulesets.loe.design import fitted, planes_in
from starkeel.rulesets.loe.state import Ship


def kind_of(level: int) -> str:
    return f"TL{level}"


def placement(design: Design) -> Sequence[Field]:
    planes = planes_in(design.rules, fitted(design))
    left = [
        Whole(kind_of(level), high=count, default=count) for level, count in planes.items() if count
    ]
    return [
        HULL_LOST,
        *(
            [optional_group("planes_left", "how many of each level it still has", left)]
            if left
            else []
        ),
    ]


def condition(ship: Ship) -> Values:
    """Planes that are still flying land on their carrier."""
    left = Counter(dict.fromkeys(ship.plane_kinds, 0))
    for flight in ship.flights:
        planes = max(0, min(flight.hull, flight.full_hull)) * (flight.status != Status.DESTROYED)
        left[kind_of(flight.batteries[0].level)] += planes
    return {**hull_condition(ship), **({"planes_left": dict(left)} if left else {})}
