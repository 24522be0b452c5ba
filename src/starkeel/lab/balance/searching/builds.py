"""A build is one side of a battle: a mixed fleet, or for a duel a fleet of one ship."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from starkeel.core.ships.design import Design
from starkeel.lab.search.changes.variables import has_part, without_part
from starkeel.lab.search.fleet_design import FleetDesign, Purchase

TOKEN = 0.2  # of a fleet's price

Build: TypeAlias = FleetDesign
WeightedBuilds = Sequence[tuple[Build, float]]  # a mix, from the most fielded build down


def one_ship(design: Design) -> Build:
    return FleetDesign((Purchase(design, 1),))


def parts_of(build: Build) -> frozenset[str]:
    parts: set[str] = set()
    for design in build.designs:
        parts.update(line.part for line in design["parts"])
    return frozenset(parts)


def hull_of(design: Design) -> str:
    """The name of its hull, or "" if designs name none."""
    hull = design.values.get("hull")
    return hull if isinstance(hull, str) else ""


def stripped_of(build: Build, part: str) -> Build:
    return build.with_designs([without_part(design, part) for design in build.designs])


def share_with_part(build: Build, part: str) -> float:
    return _share(build, lambda design: has_part(design, part))


def relies_on(build: Build, part: str) -> bool:
    """Do more than a token few of its ships have the part?"""
    return share_with_part(build, part) > TOKEN


def share_with_hull(build: Build, hull: str) -> float:
    return _share(build, lambda design: hull_of(design) == hull)


def _share(build: Build, counts: Callable[[Design], bool]) -> float:
    """The share of a build's price that goes on some ships, so that a token ship counts little."""
    counted = [purchase for purchase in build.classes if counts(purchase.design)]
    if not counted or len(counted) == len(build.classes):
        return 1 if counted else 0
    if build.price <= 0:
        return sum(purchase.ships for purchase in counted) / build.ships
    return float(sum(purchase.price for purchase in counted) / build.price)
