"""All that people have done in one round, as a list of steps that is only ever added to.

Each step is plain data, with one of these as its `kind`:

begin      `orders` and `mix` as a round has them; the keys of the seats that take their `turns` as
           they come, and of the `rollers` of real dice; `after`, the entry that it goes on from
modifier   `amount`, `reason`, and `lasts` for the whole round; for a `seat`, or all of a `tag`
turn       the `orders` of a `seat`
roll       the `faces` that a `seat` rolled; none, if it left them to the computer
finish     the computer plays and rolls for everybody from here on
back       the last `count` steps in force are taken back
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from starkeel.core import limits
from starkeel.core.fields import Values

MOST_STEPS = 2_000


@dataclass(frozen=True)
class Script:
    steps: Sequence[Values] = ()

    @cached_property
    def in_force(self) -> list[Values]:
        kept: list[Values] = []
        for step in self.steps:
            if step["kind"] == "back":
                del kept[max(0, len(kept) - step["count"]) :]
            else:
                kept.append(step)
        return kept

    @property
    def beginning(self) -> Values | None:
        """The step with which the round began, if it has."""
        return next((step for step in self.in_force if step["kind"] == "begin"), None)

    @property
    def moment(self) -> int:
        """A number that changes when the question does. A modifier leaves it as it is."""
        return sum(step["kind"] != "modifier" for step in self.steps)

    def then(self, kind: str, **facts: object) -> "Script":
        if kind not in ("back", "finish"):
            limits.at_most(MOST_STEPS, len(self.steps) + 1, "steps in one round")
        return Script([*self.steps, {"kind": kind, **facts}])

    def called_off(self) -> "Script":
        """The script with all taken back but the modifiers that were given before it began."""
        if self.beginning is None:
            return self
        return self.then("back", count=len(self.in_force) - self.in_force.index(self.beginning))
