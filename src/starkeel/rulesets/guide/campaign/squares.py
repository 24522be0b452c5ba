"""Distances and straight lines on the map."""

import math
from collections.abc import Callable, Iterator

from starkeel.core.campaign import Place
from starkeel.core.rules import Rules

Measure = Callable[[Place, Place], int]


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
        x, y = ((2 * abs(span) * step + steps) // (2 * steps) * (1 if span > 0 else -1) for span in (across, up))
        yield start[0] + x, start[1] + y
