"""Distances and straight lines on the map."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from starkeel.kit import Rules
from starkeel.kit.campaign import Square

Measure = Callable[[Square, Square], int]
T = TypeVar("T")


def measure(rules: Rules) -> Measure:
    """How light-years are counted at this table."""
    if rules.chose("distance", "squares"):
        return lambda one, other: max(abs(one[0] - other[0]), abs(one[1] - other[1]))
    return lambda one, other: round(math.dist(one, other))


def line(start: Square, end: Square) -> Iterator[Square]:
    """The squares nearest to the straight line, after the first. Halves go away from the start."""
    across = end[0] - start[0]
    up = end[1] - start[1]
    steps = max(abs(across), abs(up))
    for step in range(1, steps + 1):
        yield start[0] + _part_of(across, step, steps), start[1] + _part_of(up, step, steps)


def _part_of(span: int, step: int, steps: int) -> int:
    nearest = (2 * abs(span) * step + steps) // (2 * steps)
    return nearest if span > 0 else -nearest


class Zone(NamedTuple, Generic[T]):
    """The squares that something reaches."""

    middle: Square
    radius: int
    source: T


class Zones(Generic[T]):
    """Zones on a map that is cut into blocks, so that only those nearby are measured."""

    def __init__(self, rules: Rules, zones: Sequence[Zone[T]]) -> None:
        self.distance = measure(rules)
        self.width = max((zone.radius for zone in zones), default=0) + 1  # of a block
        self.blocks: dict[Square, list[Zone[T]]] = {}
        for zone in zones:
            columns = self._blocks_along(zone.middle[0], zone.radius)
            rows = self._blocks_along(zone.middle[1], zone.radius)
            for column, row in itertools.product(columns, rows):
                self.blocks.setdefault((column, row), []).append(zone)

    def _blocks_along(self, middle: int, radius: int) -> range:
        return range((middle - radius) // self.width, (middle + radius) // self.width + 1)

    def over(self, place: Square) -> list[Zone[T]]:
        nearby = self.blocks.get((place[0] // self.width, place[1] // self.width), ())
        return [zone for zone in nearby if self.distance(zone.middle, place) <= zone.radius]
