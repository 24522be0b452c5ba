"""Finding how far to turn one dial, with few evaluations.

Prices and gauges mostly change in proportion to a dial, so two readings tell where a limit will be
met. Where no gauge tells, it leaps ever further and then narrows the gap.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from starkeel.core.ships.design import Design
from starkeel.lab.search.space import OVER_BUDGET, Faults
from starkeel.lab.search.variables import Dial

MOST_TRIES = 12
MOST_AIM = 100  # times as far as has been tried
FAR = 8  # rungs


class Reading(NamedTuple):
    design: Design
    faults: Faults
    excesses: dict[str, float]


class Slide:
    """One dial of a design, tried at several distances in one direction."""

    def __init__(
        self, start: Reading, dial: Dial, direction: int, read: Callable[[Design], Reading]
    ) -> None:
        self.dial = dial
        self.direction = direction
        self.read = read
        self.tried = {0: start}

    def farthest(self, wanted: Callable[[Design], bool] = lambda design: True) -> Reading:
        """As far as a sound design stays sound, and `wanted`."""
        good = 0
        bad = None
        while True:
            limits = [self._crossing(key, good, bad, rising=True) for key in self.tried[0].excesses]
            aim = min(
                (math.floor(limit + 1e-9) for limit in limits if limit is not None), default=None
            )
            if (rungs := self._next(good, bad, aim)) is None or aim == good:
                return self.tried[good]
            reading = self._at(rungs)
            good, bad = (
                (good, rungs) if reading.faults or not wanted(reading.design) else (rungs, bad)
            )

    def ending(self, fault: str) -> Reading:
        """Just far enough to end the fault; failing that, as far as it helped."""
        lasts = 0
        ended = None
        while True:
            limit = self._crossing(fault, lasts, ended, rising=False)
            aim = None if limit is None else math.ceil(limit - 1e-9)
            blind = (
                lasts
                and not ended
                and self.tried[lasts].faults[fault] == self.tried[0].faults[fault]
            )
            rungs = self._next(lasts, ended, self._affordable(lasts) if blind else aim)
            if rungs is None or (ended and aim == ended):
                break
            now = self._at(rungs).faults.get(fault, 0)
            then = self.tried[lasts].faults[fault]
            if not now:
                ended = rungs
            elif ended or now < then or (now == then >= 1 and not lasts):
                lasts = rungs
            else:
                break
        return (
            self.tried[ended]
            if ended
            else min(self.tried.values(), key=lambda each: sum(each.faults.values()))
        )

    def _affordable(self, near: int) -> int:
        """An error does not say how near it is to ending, so go a long way at once to see if it
        ever does.
        """
        limit = self._crossing(OVER_BUDGET, near, None, rising=True)
        return max(FAR, self.dial.rung, math.floor(limit or 0))

    def _at(self, rungs: int) -> Reading:
        self.tried[rungs] = self.read(self.dial.turn(self.tried[0].design, self.direction * rungs))
        return self.tried[rungs]

    def _crossing(self, key: str, near: int, far: int | None, *, rising: bool) -> float | None:
        """Where an excess passes 0, if that is from `near` on, and before `far`."""
        first, second = (near, far) if far else (0, near)
        before, after = (self.tried[rungs].excesses.get(key) for rungs in (first, second))
        if before is None or after is None or not (before < after if rising else after < before):
            return None
        rungs = first + (second - first) * before / (before - after)
        return (
            rungs if near <= rungs <= (far or math.inf) and (rungs != far or not rising) else None
        )

    def _next(self, near: int, far: int | None, aim: int | None) -> int | None:
        """The next distance to try between two, or None if that is close enough."""
        most = far - 1 if far else self.dial.room(self.direction)
        if near >= most or len(self.tried) > MOST_TRIES:
            return None
        if aim is not None:
            return max(near + 1, min(aim, most, MOST_AIM * (1 + near + self.dial.rung)))
        if far:
            return max(near + 1, math.isqrt(near * far)) if far - near > near // 16 else None
        return min(most, self.dial.leap(near))
