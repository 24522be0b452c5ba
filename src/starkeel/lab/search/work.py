"""Sharing a search among threads, processes or machines.

A task is a pure function of its arguments, and ends after an amount of work, not of time. So its
result is the same wherever it runs, and a task that is lost with its worker can be run again.
"""

import hashlib
import math
import time
from dataclasses import astuple, dataclass

from starkeel.core.errors import Unusable
from starkeel.core.fields import Whole

STEPS = Whole("steps", low=1)
LONGEST = 7 * 24 * 3600  # seconds


@dataclass
class Work:
    """What has been done. `effort` is about the microseconds that it takes, reckoned without a
    clock.
    """

    designs: int = 0
    battles: int = 0
    effort: float = 0

    def __add__(self, other: "Work") -> "Work":
        return Work(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def branch(*path: object) -> int:
    """A seed of its own for each part of a search."""
    return int.from_bytes(hashlib.sha256(repr(path).encode()).digest()[:7])


class Allowance:
    """A number of steps, or as many as fit in some seconds from now. There is always one."""

    def __init__(self, seconds: float | None, steps: int | None, usual: float) -> None:
        if seconds is not None and steps is not None:
            raise Unusable("give seconds or steps, not both")
        if seconds is not None and not 0 < seconds <= LONGEST:
            raise Unusable(f"seconds must be above 0 and at most {LONGEST:,}, not {seconds:g}")
        self.steps = None if steps is None else STEPS.read(steps)
        self.seconds = seconds or usual
        self.started = time.monotonic()
        self._began: list[float] = []  # each step

    @property
    def deadline(self) -> float:
        return math.inf if self.steps else self.started + self.seconds

    @property
    def left(self) -> float:
        return self.deadline - time.monotonic()

    def used(self, steps: int, to_follow: float) -> float:
        """Asked before each step: 1 when there is no room for it, and for as much work as
        `to_follow` more.
        """
        if self.steps:
            return steps / self.steps
        self._began.append(now := time.monotonic())
        if not steps:
            return 0
        first = min(1, steps - 1)  # the first step also waits for the workers to start
        each = (now - self._began[first]) / (steps - first)
        return min(1, (now - self.started + each * (0.8 + to_follow)) / self.seconds)
