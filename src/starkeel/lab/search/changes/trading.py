"""Trading one quantity for another, by what each step is remembered to cost.

Most changes leave a design over its budget or one of its capacities, or with some to spare. One
more of a part moves those by about the same amount in any design, so each such step is measured
once. A whole trade is then worked out in advance, and only its result is evaluated.
"""

import math
from typing import NamedTuple

from starkeel.core.ships.design import Design
from starkeel.lab.search.changes.line_search import Assessment
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.variables import DOWN, UP, Label, Variable
from starkeel.lab.search.space import OVER_BUDGET

MOST_MOVES = 5  # in one trade
ATTEMPTS = 2
RETHINKING = 0.3  # how often a step is measured again, after a trade with it has gone wrong

Excesses = dict[str, float]  # how far a design is over each limit, or under it if negative


class Step(NamedTuple):
    """A variable, moved up or down."""

    variable: Variable
    direction: int

    @property
    def key(self) -> tuple[object, ...]:
        """Under this, the mutator's scores have what it adds to each excess.

        They have None if it breaks a rule that no excess measures.
        """
        return "step", self.variable.setting, self.direction


def traded_neighbour(mutator: Mutator, design: Design) -> Design:
    """A design, changed at random and brought back to its limits. It may still have faults."""
    changed = mutator.mutate(design, mutator.random.choice((1, 1, 1, 2, 2, 3)), quickly=True)
    traded = fit_by_trading(mutator, changed, purchases=mutator.random.choice((0, 0, 1, 2)))
    mutator.score_changes(worth_making=not mutator.has_faults(traded))
    return traded


def fit_by_trading(mutator: Mutator, design: Design, purchases: int) -> Design:
    """Bring a design within its limits, and spend what is left on up to `purchases` quantities.

    The result may still have faults.
    """
    for _ in range(ATTEMPTS):
        before = mutator.assess(design)
        if _has_unmeasured_fault(before):
            break
        if not before.faults and not purchases:
            break
        trade = _Trade(mutator, before)
        if not trade.make_room():
            break
        for _ in range(purchases):
            trade.spend()
        if not mutator.has_faults(trade.design):
            return trade.design

        # The forecast was wrong. Go on from the truth, unless the design was sound without it.
        trade.rethink()
        if not before.faults:
            break
        design = trade.design
        purchases = 0
    return design


def _has_unmeasured_fault(assessment: Assessment) -> bool:
    """Does it break more rules than its overfilled capacities account for?"""
    measured = 0
    unmeasured = 0
    for fault in assessment.faults:
        if fault not in assessment.excesses:
            unmeasured += 1
        elif fault != OVER_BUDGET:
            measured += 1
    return unmeasured > measured


class _Trade:
    """A design that is being changed without being evaluated, and its expected excesses."""

    def __init__(self, mutator: Mutator, start: Assessment) -> None:
        self.mutator = mutator
        self.design = start.design
        self.excesses = dict(start.excesses)
        self.start = start
        self.steps: list[Step] = []
        self.settled: set[Label] = set(mutator.protected)  # these are not to be moved back

    def make_room(self) -> bool:
        """End each excess, and say whether that was possible. The price is left until last."""
        for _ in range(MOST_MOVES):
            over = [limit for limit, excess in self.excesses.items() if excess > 0]
            if not over:
                return True
            if not self._reduce(over[0]):
                return False
        return max(self.excesses.values()) <= 0

    def spend(self) -> None:
        """Raise one quantity as high as the limits allow."""
        variables = self.mutator.quantities(self.design)
        if not variables:
            return
        step = Step(self.mutator.random.choice(variables), UP)
        effect = self._effect(step)
        if not effect:
            return
        distance = self._farthest(step)
        for limit, added in effect.items():
            if added > 0:
                distance = min(distance, math.floor(-self.excesses.get(limit, 0) / added))
        if distance > 0:
            self._move(step, distance, effect)

    def rethink(self) -> None:
        random = self.mutator.random
        if self.steps and random.random() < RETHINKING:
            self.mutator.scores.pop(random.choice(self.steps).key, None)

    def _reduce(self, limit: str) -> bool:
        """Make any one move that lessens this excess."""
        variables = self.mutator.quantities(self.design)
        first = self.mutator.random.randrange(len(variables) or 1)
        directions = (DOWN,) if limit == OVER_BUDGET else (DOWN, UP)
        for variable in variables[first:] + variables[:first]:
            if variable.label in self.settled:
                continue
            for direction in directions:
                step = Step(variable, direction)
                effect = self._effect(step)
                if effect and effect.get(limit, 0) < 0:
                    needed = math.ceil(self.excesses[limit] / -effect[limit])
                    self._move(step, min(needed, self._farthest(step)), effect)
                    return True
        return False

    def _farthest(self, step: Step) -> int:
        """A part's levels are seldom evenly priced, so they move one at a time."""
        return 1 if step.variable.is_part_option else step.variable.room(step.direction)

    def _move(self, step: Step, distance: int, effect: Excesses) -> None:
        self.design = step.variable.shift(self.design, step.direction * distance)
        self.steps.append(step)
        if step.direction == UP:
            self.settled.add(step.variable.label)
        for limit, added in effect.items():
            self.excesses[limit] = self.excesses.get(limit, 0) + distance * added

    def _effect(self, step: Step) -> Excesses | None:
        """What one step adds to each excess, if it can be taken."""
        if not step.variable.room(step.direction):
            return None
        scores = self.mutator.scores
        key = step.key
        if key not in scores and not self.steps:
            scores[key] = self._measure(step)
        effect: Excesses | None = scores.get(key)
        return effect

    def _measure(self, step: Step) -> Excesses | None:
        before = self.start
        after = self.mutator.assess(step.variable.shift(before.design, step.direction))
        if _has_unmeasured_fault(after):
            return None
        effect = {}
        for limit, excess in after.excesses.items():
            added = excess - before.excesses.get(limit, 0)
            if added:
                effect[limit] = added
        return effect
