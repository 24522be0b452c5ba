"""The losses that a ship brings to a battle and takes from it, as a fleet's line gives them."""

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
from starkeel.rulesets.loe.battle.state import Ship
from starkeel.rulesets.loe.design.parts import fitted_parts
from starkeel.rulesets.loe.design.stats import planes_by_level


def plane_kind(level: int) -> str:
    return f"TL{level}"


def placement(design: Design) -> Sequence[Field]:
    planes = planes_by_level(design.rules, fitted_parts(design))
    fields = [
        Whole(plane_kind(level), high=count, default=count)
        for level, count in planes.items()
        if count
    ]
    if not fields:
        return [HULL_LOST]
    return [HULL_LOST, optional_group("planes_left", "how many of each level it still has", fields)]


def condition(ship: Ship) -> Values:
    """What the ship has lost. Planes that are still flying land on their carrier."""
    planes_left = dict.fromkeys(ship.plane_kinds, 0)
    for flight in ship.flights:
        kind = plane_kind(flight.batteries[0].level)
        planes_left.setdefault(kind, 0)
        if flight.status != Status.DESTROYED:
            planes_left[kind] += max(0, min(flight.hull, flight.full_hull))

    values: dict[str, object] = dict(hull_condition(ship))
    if planes_left:
        values["planes_left"] = planes_left
    return values
