"""How often each of two teams should follow each of its plans, so that neither gains by changing.

The method is regret matching+ (Tammelin, 2014). One team's gain need not be the other's loss, since
a battle that peters out is poor for both.
"""

import math
from collections.abc import Sequence

from starkeel.engine.planning.mixes import WHOLE

Scores = Sequence[Sequence[float]]  # a row for each of a team's plans, against each of the enemy's

STEPS = 300
LEAST_PER_CENT = 3  # a rarer plan is left out


def equilibrium(ours: Scores, theirs: Scores) -> tuple[list[int], list[int]]:
    """For each team, the per cent of battles for each of its plans."""
    us = _Learner(ours)
    them = _Learner(theirs)
    for step in range(1, STEPS + 1):
        us.learn(them.weights, step)
        them.learn(us.weights, step)
    return _in_per_cent(us.totals), _in_per_cent(them.totals)


def mirror_equilibrium(scores: Scores) -> list[int]:
    """The same for both of two teams that bring the very same ships."""
    both = _Learner(scores)
    for step in range(1, STEPS + 1):
        both.learn(both.weights, step)
    return _in_per_cent(both.totals)


class _Learner:
    """It follows each plan in proportion to how much it regrets not having followed it so far."""

    def __init__(self, scores: Scores) -> None:
        self._scores = scores
        self._regrets = [0.0] * len(scores)
        self.weights = [0.0] * (len(scores) - 1) + [1.0]  # it sets out from its latest plan
        self.totals = [0.0] * len(scores)  # of all its weights, in which later steps count more

    def learn(self, enemy_weights: Sequence[float], step: int) -> None:
        scores = [_weighted_sum(row, enemy_weights) for row in self._scores]
        expected = _weighted_sum(scores, self.weights)
        for plan, score in enumerate(scores):
            self._regrets[plan] = max(0.0, self._regrets[plan] + score - expected)
        if regret := math.fsum(self._regrets):
            self.weights = [each / regret for each in self._regrets]
        for plan, weight in enumerate(self.weights):
            self.totals[plan] += step * weight


def _weighted_sum(values: Sequence[float], weights: Sequence[float]) -> float:
    """Rounded the same way by every version of Python, which `sum` is not."""
    return math.fsum(value * weight for value, weight in zip(values, weights, strict=True))


def _in_per_cent(weights: Sequence[float]) -> list[int]:
    least = math.fsum(weights) * LEAST_PER_CENT / WHOLE
    kept = [weight if weight >= least else 0 for weight in weights]
    per_cents = [round(WHOLE * weight / math.fsum(kept)) for weight in kept]
    per_cents[per_cents.index(max(per_cents))] += WHOLE - sum(per_cents)
    return per_cents
