"""The kinds of battle that are studied: duels, and battles between mixed fleets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.text.words import format_value
from starkeel.lab.balance.searching.builds import Build, one_ship
from starkeel.lab.search.changes.mutator import Scores
from starkeel.lab.search.changes.pruning import prune
from starkeel.lab.search.changes.repair import fit_designs
from starkeel.lab.search.fleet_climbing import climb_fleet, fit_fleet, prune_fleet
from starkeel.lab.search.fleet_design import FleetLimits
from starkeel.lab.search.hill_climbing import Climb, climb
from starkeel.lab.search.judging.goals import BattleGoal
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work

FLEET_BUDGETS = 4  # a fleet has this many times the budget to spend
FLAGSHIP_BUDGETS = 3  # and one of its ships at most this many
FLEET_SHIPS = 12
FLEET_CLASSES = 2
CLIMB_EFFORT = 42_000
PRUNING_EFFORT = CLIMB_EFFORT / 2
PRUNING_SLACK = 0.01  # points that a build may lose by shedding what it does not need


@dataclass(frozen=True)
class Arena:
    """Duels between the designs of `space` or, with `limits`, battles between fleets of them."""

    space: Space
    limits: FleetLimits | None = None

    @classmethod
    def for_fleets(cls, space: Space) -> "Arena":
        limits = FleetLimits(FLEET_BUDGETS * space.budget, FLEET_SHIPS, FLEET_CLASSES)
        return cls(space.with_budget(FLAGSHIP_BUDGETS * space.budget), limits)

    @property
    def budget(self) -> Fraction:
        return self.limits.budget if self.limits else self.space.budget

    @property
    def title(self) -> str:
        budget = format_value(self.budget)
        return f"Fleets of {budget}" if self.limits else f"Duels at {budget}"

    def under(self, rules: Rules) -> "Arena":
        return replace(self, space=self.space.under(rules))

    def allows(self, build: Build) -> bool:
        first, *others = build.designs
        escorts = self.space.for_escorts()
        has_faults = self.space.faults(first) or any(escorts.faults(each) for each in others)
        return not has_faults and build.price <= self.budget

    def fit(self, build: Build, seed: int) -> Build | None:
        """Repair a build that was made for another budget or other rules, if it can be."""
        if self.limits:
            return fit_fleet(self.space, self.limits, build, seed)
        design = fit_designs(self.space, build.designs[:1], seed)[0]
        return one_ship(design) if design else None

    def climb(
        self,
        goal: BattleGoal,
        start: Build | None,
        templates: Sequence[Design],
        scores: Scores,
        seed: int,
    ) -> Climb:
        space = self.space
        templates = [space.adapt(template) for template in templates]
        if self.limits:
            limits = self.limits
            return climb_fleet(space, goal, limits, start, templates, scores, seed, CLIMB_EFFORT)
        first = space.adapt(start.designs[0]) if start else None
        return climb(space, goal, first, templates, scores, seed, CLIMB_EFFORT)

    def prune(self, goal: BattleGoal, build: Build, seed: int, work: Work) -> Build:
        bounds = PRUNING_SLACK, PRUNING_EFFORT
        if self.limits:
            return prune_fleet(self.space, goal, build, seed, work, *bounds).fleet or build
        return one_ship(prune(self.space, goal, build.designs[0], seed, work, *bounds).design)
