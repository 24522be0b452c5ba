"""Distances and straight lines on the map."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from starkeel.core.campaign import Place
from starkeel.core.rules import Rules

Measure = Callable[[Place, Place], int]
T = TypeVar("T")


def measure(rules: Rules) -> Measure:
    """How light-years are counted at this table."""
    if rules.chose("distance", "squares"):
        return lambda one, other: max(abs(one[0] - other[0]), abs(one[1] - other[1]))
    return lambda one, other: round(math.dist(one, other))


def line(start: Place, end: Place) -> Iterator[Place]:
    """The squares nearest to the straight line, after the first. Halves go away from the start."""
    across, up = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(up))
    for step in range(1, steps + 1):
        yield start[0] + _part_of(across, step, steps), start[1] + _part_of(up, step, steps)


def _part_of(span: int, step: int, steps: int) -> int:
    nearest = (2 * abs(span) * step + steps) // (2 * steps)
    return nearest if span > 0 else -nearest


class Zone(NamedTuple, Generic[T]):
    """The squares that something reaches."""

    middle: Place
    radius: int
    source: T


class Zones(Generic[T]):
    """The map is cut into blocks as wide as the longest reach, so that only the zones nearby are measured."""

    def __init__(self, rules: Rules, zones: Sequence[Zone[T]]) -> None:
        self.distance, self.width = measure(rules), max((zone.radius for zone in zones), default=0) + 1
        self.blocks: dict[Place, list[Zone[T]]] = {}
        for zone in zones:
            spans = (
                range((at - zone.radius) // self.width, (at + zone.radius) // self.width + 1) for at in zone.middle
            )
            for x, y in itertools.product(*spans):
                self.blocks.setdefault((x, y), []).append(zone)

    def over(self, place: Place) -> list[Zone[T]]:
        nearby = self.blocks.get((place[0] // self.width, place[1] // self.width), ())
        return [zone for zone in nearby if self.distance(zone.middle, place) <= zone.radius]
