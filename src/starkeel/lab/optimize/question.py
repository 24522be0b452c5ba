"""What is searched for, and the way from it to a search in miniature and back."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.lab.optimize import opponents
from starkeel.lab.optimize.entries import Contender, as_successor, entry_for, named_entries
from starkeel.lab.optimize.population import Population
from starkeel.lab.search.fleet_design import FleetDesign, FleetLimits, Purchase
from starkeel.lab.search.judging.candidates import Candidate
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.judging.goals import BattleGoal, Goal
from starkeel.lab.search.space import Space


@dataclass(frozen=True)
class Question:
    space: Space
    goal: Goal
    start: Design | Fleet | None  # to improve on
    as_fleet: bool
    limits: FleetLimits | None  # of a mixed fleet

    def population(self, seed: int) -> tuple[Population, int]:
        """Large fleets are searched in miniature. The number is the scale of a mixed one."""
        goal = self.goal
        limits = None
        scale = 1
        if isinstance(goal, BattleGoal) and self.limits:
            goal, limits, scale = opponents.scale_down_mixed(goal, self.limits)
        elif isinstance(goal, BattleGoal):
            goal = opponents.scale_down(self.space, goal)
        try_effort = opponents.effort_of_one_try(goal)
        return Population(self.space, goal, seed, try_effort, self._start(scale), limits), scale

    def _start(self, scale: int) -> Candidate | None:
        if isinstance(self.start, Fleet):
            classes = FleetDesign.like(self.start).classes
            smaller = [each._replace(ships=math.ceil(each.ships / scale)) for each in classes]
            return Candidate.of(FleetDesign.of(smaller))
        if self.start is None:
            return None
        design = self.space.adapt(self.start)
        return Candidate.of(FleetDesign.of([Purchase(design, 1)]) if self.limits else design)

    def entries(self, finalists: Sequence[Candidate], scale: int) -> list[Contender]:
        full_size = []
        for each in finalists:
            full_size.append(Candidate.of(each.fleet.times(scale)) if each.fleet else each)
        return named_entries(full_size, self.goal.foes, self.as_fleet, self.limits, self.start)

    def start_entry(self) -> Contender | None:
        if self.start is None:
            return None
        foes = self.goal.foes
        if self.limits:  # a design is copied as far as the budget goes
            plan = FleetPlan(self.limits.budget, self.limits.ships)
            foes = [foe._replace(plan=plan) for foe in foes]
        return entry_for(self.start, foes, self.as_fleet)

    def as_winner(self, entry: Contender) -> Contender:
        """The winner takes the name of what it improves on, unless a fleet only began with it."""
        if self.start is None or (self.limits and isinstance(self.start, Design)):
            return entry
        return as_successor(entry, self.start, self.goal.foes)
