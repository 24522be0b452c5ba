"""Improving a mixed fleet for a while, as `hill_climbing` does one design."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from starkeel.core.ships.design import Design
from starkeel.lab.search.changes.fleet_mutator import FleetMutator
from starkeel.lab.search.changes.mutator import Scores
from starkeel.lab.search.changes.pruning import prune
from starkeel.lab.search.changes.repair import FITTING_ATTEMPTS
from starkeel.lab.search.fleet_design import FleetDesign, FleetLimits
from starkeel.lab.search.hill_climbing import CLIMB_EFFORT, DISTINCT_KEPT, EFFORT_OF_A_CHANGE, Climb
from starkeel.lab.search.judging.candidates import Candidate, best_distinct, rank
from starkeel.lab.search.judging.goals import QUICK, WORST, BattleGoal, BattleLimit, Goal, Memory
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work

FRESH_STARTS = 0.01  # of the changes


def climb_fleet(
    space: Space,
    goal: BattleGoal,
    limits: FleetLimits,
    start: FleetDesign | None,
    templates: Sequence[Design],
    scores: Scores,
    seed: int,
    effort: float = CLIMB_EFFORT,
) -> Climb:
    """Climb until the effort is spent. The best candidate has no `fleet` if none was found.

    Each design is in the space, except that only the first needs the parts that it requires.
    """
    mutator = FleetMutator(space, limits, templates, seed, scores)
    work = mutator.work
    memory = Memory()
    best = Candidate(templates[0], faults=math.inf)
    judged: dict[str, Candidate] = {}
    fleet = mutator.fit(start) if start else None
    while True:
        if fleet and fleet.canonical_key not in judged:
            work.designs += 1
            value = goal.judge_fleet(fleet, seed, work, best.value, memory=memory)
            candidate = Candidate.of(fleet, value)
            judged[fleet.canonical_key] = candidate
            if rank(candidate) >= rank(best):
                best = candidate
        if work.effort >= effort:
            break
        work.effort += EFFORT_OF_A_CHANGE
        if best.fleet and mutator.random.random() > FRESH_STARTS:
            fleet = mutator.mutate(best.fleet)
        else:
            fleet = mutator.new_fleet()
    usable = [candidate for candidate in judged.values() if candidate.value > WORST]
    return Climb(best, best_distinct(space, usable, DISTINCT_KEPT), mutator.first.scores, work)


def fit_fleet(
    space: Space, limits: FleetLimits, fleet: FleetDesign, seed: int
) -> FleetDesign | None:
    """Bring a fleet into a space, which may have other rules, and within the limits."""
    mutator = FleetMutator(space, limits, [space.adapt(each) for each in fleet.designs], seed)
    for _ in range(FITTING_ATTEMPTS):
        if fitted := mutator.fit(fleet):
            return fitted
    return None


def prune_fleet(
    space: Space,
    goal: BattleGoal,
    fleet: FleetDesign,
    seed: int,
    work: Work,
    slack: float = 0,
    effort: float = math.inf,
) -> Candidate:
    """Drop the classes that the fleet does not need, and strip the others."""
    fleet = _without_idle_classes(goal, fleet, seed, work, slack)
    classes = len(fleet.classes)
    value = WORST
    for index in reversed(range(classes)):  # a class may merge with an earlier one
        design = fleet.designs[index]
        own_space = (space.for_escorts() if index else space).with_budget(design.price)
        class_goal = _ClassGoal(goal, fleet, index)
        pruned = prune(own_space, class_goal, design, seed, work, slack / classes, effort / classes)
        fleet = fleet.with_class(index, design=pruned.design)
        value = pruned.value
    return Candidate.of(fleet, value)


def _without_idle_classes(
    goal: BattleGoal, fleet: FleetDesign, seed: int, work: Work, slack: float
) -> FleetDesign:
    least = goal.judge_fleet(fleet, seed, work) - slack
    for index in reversed(range(1, len(fleet.classes))):
        smaller = fleet.with_class(index, ships=0)
        if goal.judge_fleet(smaller, seed, work, least) >= least:
            fleet = smaller
    return fleet


@dataclass(frozen=True)
class _ClassGoal(Goal):
    """Do well as one class of a fleet."""

    goal: BattleGoal
    fleet: FleetDesign
    index: int

    def judge(
        self,
        design: Design,
        seed: int,
        work: Work,
        rival: float = WORST,
        limit: BattleLimit = QUICK,
        memory: Memory | None = None,
    ) -> float:
        fleet = self.fleet.with_class(self.index, design=design)
        return self.goal.judge_fleet(fleet, seed, work, rival, limit, memory)
