"""Suggesting prices: change some, grow the pools again, and go further where that fails."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.core.rulebook.rules import Rules
from starkeel.lab.balance.part_usage import NEARLY_ALWAYS, PartUsage
from starkeel.lab.balance.pool_growth import PoolGrower
from starkeel.lab.balance.pools import Pool, is_bought, mean_share
from starkeel.lab.balance.prices import PriceChange, apply_changes, changed_figures, price_change
from starkeel.lab.search.space import Space

RAISES = Fraction(2), Fraction(5), Fraction(10)
CUTS = Fraction(1, 2), Fraction(1, 4)
MOST_RAISED = 2
MOST_CUT = 4


class Rerun(NamedTuple):
    """The pools under other house rules: those to compare with, or those that make `changes`."""

    pools: Sequence[Pool]
    changes: Sequence[PriceChange] = ()

    @property
    def rules(self) -> Rules:
        return self.pools[0].space.rules

    def is_enough(self, change: PriceChange) -> bool:
        """Did this change make its part a real choice?"""
        if change.factor > 1:
            return mean_share(self.pools, change.part) < NEARLY_ALWAYS
        return is_bought(self.pools, change.part)


def plan_reruns(steps: int) -> tuple[int, int]:
    """Say how many sets of prices to test after a study of so many steps, and for how many each."""
    return min(len(RAISES), steps), max(1, steps // 4)


def suggest_prices(
    grower: PoolGrower, space: Space, pools: Sequence[Pool], usages: Sequence[PartUsage], steps: int
) -> Iterator[tuple[Rerun | None, list[PriceChange]]]:
    """After each attempt, give its rerun and the changes that have been given up as no help."""
    changes = _first_changes(space, usages)
    abandoned: list[PriceChange] = []
    attempts, rerun_steps = plan_reruns(steps)
    for attempt in range(attempts):
        if not changes:
            yield None, list(abandoned)
            return

        # Grow the pools at these prices.
        rules = apply_changes(space.rules, changes)
        pools = grower.start([pool.under(rules) for pool in pools])
        if not all(pool.designs for pool in pools):
            return
        parts = [change.part for change in changes]
        for step in range(rerun_steps):
            done = (attempt + step / rerun_steps) / attempts
            grower.runner.report(0.55 + 0.33 * done, "Testing other prices")
            pools = grower.step(pools, (attempt + 1) * steps + step, parts)
        rerun = Rerun(pools, changes)
        yield rerun, list(abandoned)

        # Go further with each change that was not enough, or give it up.
        next_changes = []
        for change in changes:
            if rerun.is_enough(change):
                next_changes.append(change)
            elif stronger := _stronger(change):
                next_changes.append(stronger)
            else:
                abandoned.append(change)
        if next_changes == changes:
            return
        changes = next_changes


def _first_changes(space: Space, usages: Sequence[PartUsage]) -> list[PriceChange]:
    always = [usage for usage in usages if usage.popularity == "always"]
    never = [usage for usage in usages if usage.popularity == "never"]
    never.sort(key=lambda usage: -(usage.gain or 0))
    changes = [price_change(space, usage.part, RAISES[0]) for usage in always[:MOST_RAISED]]
    changes += [price_change(space, usage.part, CUTS[0]) for usage in never[:MOST_CUT]]
    return [change for change in changes if change and changed_figures(space.rules, change)]


def _stronger(change: PriceChange) -> PriceChange | None:
    factors = RAISES if change.factor > 1 else CUTS
    if change.factor == factors[-1]:
        return None
    return change._replace(factor=factors[factors.index(change.factor) + 1])
