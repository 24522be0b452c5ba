"""Counting a search's work, so that a seed and a number of steps repeat it.

A task is a pure function of its arguments, and ends after an amount of work, not of time. So its
result is the same wherever it runs, and a task that is lost with its worker can be run again.
"""

import hashlib
import math
import time
from dataclasses import dataclass

from starkeel.core.errors import Unusable
from starkeel.core.fields import Whole

STEPS = Whole("steps", low=1)
MOST_SECONDS = 7 * 24 * 3600


@dataclass
class Work:
    """What a search has done."""

    designs: int = 0
    battles: int = 0
    effort: float = 0  # about the microseconds that it takes, reckoned without a clock

    def __add__(self, other: "Work") -> "Work":
        return Work(
            self.designs + other.designs, self.battles + other.battles, self.effort + other.effort
        )


def subseed(*path: object) -> int:
    """Derive a separate seed for one part of a search."""
    return int.from_bytes(hashlib.sha256(repr(path).encode()).digest()[:7])


class StepLimit:
    """A number of steps, or as many as fit in some seconds from now, but at least one."""

    def __init__(self, seconds: float | None, steps: int | None, default_seconds: float) -> None:
        if seconds is not None and steps is not None:
            raise Unusable("give seconds or steps, not both")
        if seconds is not None and not 0 < seconds <= MOST_SECONDS:
            raise Unusable(f"seconds must be above 0 and at most {MOST_SECONDS:,}, not {seconds:g}")
        self.steps = None if steps is None else STEPS.read(steps)
        self.seconds = seconds or default_seconds
        self.started = time.monotonic()
        self._step_starts: list[float] = []

    @property
    def deadline(self) -> float:
        return math.inf if self.steps else self.started + self.seconds

    def share_used(self, steps_done: int, steps_to_follow: float) -> float:
        """Ask this before each step. It gives 1 when there is no room for another.

        `steps_to_follow` is the work that comes after the last step, measured in steps.
        """
        if self.steps:
            return steps_done / self.steps
        now = time.monotonic()
        self._step_starts.append(now)
        if not steps_done:
            return 0
        first = min(1, steps_done - 1)  # the first step also waits for the workers to start
        seconds_a_step = (now - self._step_starts[first]) / (steps_done - first)
        needed = now - self.started + seconds_a_step * (0.8 + steps_to_follow)
        return min(1, needed / self.seconds)
