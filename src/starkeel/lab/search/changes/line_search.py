"""Finding how far to move one variable, with few evaluations.

Prices and capacities mostly change in proportion to a variable, so two tries tell where a limit
will be met. Where they do not, the search leaps ever further and then narrows the gap.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from starkeel.core.ships.design import Design
from starkeel.lab.search.changes.variables import Variable
from starkeel.lab.search.space import OVER_BUDGET, Faults

MOST_TRIES = 12
MOST_EXTRAPOLATION = 100  # times as far as has been tried
LONG_DISTANCE = 8


class Assessment(NamedTuple):
    """A design, with what `Space.faults` and `Space.excesses` say of it."""

    design: Design
    faults: Faults
    excesses: dict[str, float]


class LineSearch:
    """One variable of a design, tried at several distances in one direction."""

    def __init__(
        self,
        start: Assessment,
        variable: Variable,
        direction: int,
        assess: Callable[[Design], Assessment],
    ) -> None:
        self.start = start
        self.variable = variable
        self.direction = direction
        self.assess = assess
        self.tried = {0: start}  # by distance

    def farthest(self, is_wanted: Callable[[Design], bool] = lambda design: True) -> Assessment:
        """Go as far as the design stays free of faults, and is wanted."""
        good = 0
        bad = None
        while True:
            crossings = [self._crossing(key, good, bad, rising=True) for key in self.start.excesses]
            limits = [math.floor(each + 1e-9) for each in crossings if each is not None]
            estimate = min(limits, default=None)
            distance = self._next_distance(good, bad, estimate)
            if distance is None or estimate == good:
                return self.tried[good]
            assessment = self._try(distance)
            if assessment.faults or not is_wanted(assessment.design):
                bad = distance
            else:
                good = distance

    def until_fixed(self, fault: str) -> Assessment:
        """Go just far enough to end a fault or, failing that, as far as it helped."""
        faulty = 0  # the farthest distance at which the fault remains
        fixed = None  # the nearest at which it is gone
        while True:
            # Choose a distance.
            crossing = self._crossing(fault, faulty, fixed, rising=False)
            estimate = None if crossing is None else math.ceil(crossing - 1e-9)
            before = self.tried[faulty].faults[fault]
            if faulty and not fixed and before == self.start.faults[fault]:
                # An error does not say how near it is to ending. Go far, to see if it ever does.
                distance = self._next_distance(faulty, fixed, self._farthest_affordable(faulty))
            else:
                distance = self._next_distance(faulty, fixed, estimate)
            if distance is None or (fixed and estimate == fixed):
                break

            # Try it, and give up if that did not help.
            after = self._try(distance).faults.get(fault, 0)
            first_try_at_an_error = not faulty and after == before >= 1
            if not after:
                fixed = distance
            elif fixed or after < before or first_try_at_an_error:
                faulty = distance
            else:
                break
        if fixed:
            return self.tried[fixed]
        return min(self.tried.values(), key=lambda each: sum(each.faults.values()))

    def _farthest_affordable(self, near: int) -> int:
        crossing = self._crossing(OVER_BUDGET, near, None, rising=True)
        return max(LONG_DISTANCE, self.variable.index, math.floor(crossing or 0))

    def _try(self, distance: int) -> Assessment:
        design = self.variable.shift(self.start.design, self.direction * distance)
        self.tried[distance] = self.assess(design)
        return self.tried[distance]

    def _crossing(self, key: str, near: int, far: int | None, *, rising: bool) -> float | None:
        """Estimate the distance at which an excess passes 0, if that is between two others."""
        first, second = (near, far) if far else (0, near)
        before = self.tried[first].excesses.get(key)
        after = self.tried[second].excesses.get(key)
        if before is None or after is None:
            return None
        if not (before < after if rising else after < before):
            return None
        distance = first + (second - first) * before / (before - after)
        if rising and distance == far:
            return None
        return distance if near <= distance <= (far or math.inf) else None

    def _next_distance(self, near: int, far: int | None, estimate: int | None) -> int | None:
        """Choose a distance between two, or None if they are close enough."""
        index = self.variable.index
        most = far - 1 if far else self.variable.room(self.direction)
        if near >= most or len(self.tried) > MOST_TRIES:
            return None
        if estimate is not None:
            return max(near + 1, min(estimate, most, MOST_EXTRAPOLATION * (1 + near + index)))
        if far:
            return max(near + 1, math.isqrt(near * far)) if far - near > near // 16 else None
        growth = 2 if near < 2 else 4
        return min(most, max(1, index // 50, growth * near))
