"""Improving one design for a while: change it, repair it, and keep it if it is no worse."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.core.ships.design import Design
from starkeel.lab.search.changes import stat_tuning
from starkeel.lab.search.changes.best_buys import refill_with_best_buys
from starkeel.lab.search.changes.mutator import Mutator, Scores
from starkeel.lab.search.changes.repair import GREAT_PATIENCE, PATIENCE, repair
from starkeel.lab.search.changes.trading import traded_neighbour
from starkeel.lab.search.judging.candidates import Candidate, best_distinct, rank
from starkeel.lab.search.judging.goals import WORST, Goal, Memory, StatGoal
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work

CLIMB_EFFORT = 150_000  # of one task
EFFORT_OF_A_CHANGE = 80
DISTINCT_KEPT = 4
REFILL_CHANCE = 0.3  # how often a search for a stat tries the best buys
CURIOSITY = 0.1  # how often a change that worsens a stat is followed up


class Climb(NamedTuple):
    best: Candidate
    distinct: list[Candidate]  # the best few that differ in their parts
    scores: Scores
    work: Work


def climb(
    space: Space,
    goal: Goal,
    start: Design | None,
    templates: Sequence[Design],
    scores: Scores,
    seed: int,
    effort: float = CLIMB_EFFORT,
) -> Climb:
    """Climb until the effort is spent. All candidates meet the same dice, so small gains show."""
    mutator = Mutator(space, templates, seed, scores=scores)
    climber_type = _StatClimber if isinstance(goal, StatGoal) else _Climber
    climber = climber_type(mutator, goal, seed)
    climber.begin(start)
    while mutator.work.effort < effort:
        climber.step()
        mutator.forget_all_but(climber.best.design)
    usable = [candidate for candidate in climber.judged.values() if candidate.value > WORST]
    distinct = best_distinct(space, usable, DISTINCT_KEPT)
    return Climb(climber.best, distinct, mutator.scores, mutator.work)


class _Climber:
    CAREFUL_SHARE = 0.07  # of the effort, for designs that are repaired by trial and error

    def __init__(self, mutator: Mutator, goal: Goal, seed: int) -> None:
        self.mutator = mutator
        self.goal = goal
        self.seed = seed
        self.random = mutator.random
        self.best = Candidate(mutator.templates[0], faults=math.inf)
        self.judged: dict[str, Candidate] = {}  # by canonical key
        self.careful_effort = 0.0
        self.memory = Memory()

    def begin(self, start: Design | None) -> None:
        self.consider(repair(self.mutator, start or self.mutator.new_design(), GREAT_PATIENCE))

    def step(self) -> None:
        mutator = self.mutator
        mutator.work.effort += EFFORT_OF_A_CHANGE
        has_found_one = self.best.value > WORST
        mutator.set_ceiling(self.choose_ceiling() if has_found_one else mutator.space.budget)

        # Trades are quick, and careful repairs reach what they cannot.
        if has_found_one and self.careful_effort >= self.CAREFUL_SHARE * mutator.work.effort:
            self.consider(traded_neighbour(mutator, self.best.design))
            return
        effort_before = mutator.work.effort
        design = self.repaired_design(has_found_one)
        if not mutator.has_faults(design):
            design = self.improve(design)
        self.careful_effort += mutator.work.effort - effort_before
        self.consider(design)

    def repaired_design(self, has_found_one: bool) -> Design:
        """Change the best design, or sometimes start anew. Until one fits, try harder to repair."""
        if self.random.random() < (0.05 if has_found_one else 0.5):
            return repair(self.mutator, self.mutator.new_design(), GREAT_PATIENCE)
        if has_found_one:
            return self.neighbour()
        return repair(self.mutator, self.mutate_best(), GREAT_PATIENCE)

    def choose_ceiling(self) -> Fraction:
        """In a fleet, choose the price that buys as many ships as now, or more or fewer."""
        plan = self.goal.plan
        budget = self.mutator.space.budget
        if plan.most_copies == 1:
            return budget
        now = plan.copies(self.best.design.price)
        any_number = self.random.randint(1, plan.most_copies)
        copies = self.random.choice([now] * 6 + [now - 1, now + 1, any_number])
        return min(budget, plan.budget / max(1, min(plan.most_copies, copies)))

    def mutate_best(self) -> Design:
        return self.mutator.mutate(self.best.design, self.random.choice((1, 1, 1, 2, 2, 3)))

    def neighbour(self) -> Design:
        """The best design, changed and repaired."""
        return repair(self.mutator, self.mutate_best(), PATIENCE)

    def improve(self, design: Design) -> Design:
        for _ in range(self.random.choice((0, 0, 1, 2))):
            design = self.mutator.maximize_quantity(design)
        return design

    def consider(self, design: Design) -> None:
        if self.mutator.has_faults(design):
            if not self.best.faults:
                return
            candidate = Candidate(design, faults=sum(self.mutator.space.faults(design).values()))
        elif design.canonical_key in self.judged:
            return
        else:
            self.mutator.work.designs += 1
            candidate = self.judge(design)
            self.judged[design.canonical_key] = candidate._replace(
                design=design.but()
            )  # unevaluated
        if rank(candidate) >= rank(self.best):
            self.best = candidate

    def judge(self, design: Design) -> Candidate:
        value = self.goal.judge(
            design, self.seed, self.mutator.work, self.best.value, memory=self.memory
        )
        return Candidate(design, value)


class _StatClimber(_Climber):
    """A stat shows before any repair, so this climber spends its time on the changes that help."""

    CAREFUL_SHARE = math.inf
    goal: StatGoal

    def begin(self, start: Design | None) -> None:
        super().begin(start)
        if not self.best.faults:
            self.consider(stat_tuning.tune(self.mutator, self.goal, self.best.design))

    def step(self) -> None:
        super().step()
        if self.best.value > WORST and self.random.random() < REFILL_CHANCE:
            self.consider(refill_with_best_buys(self.mutator, self.goal, self.best.design))

    def neighbour(self) -> Design:
        mutator = self.mutator
        best = self.best.design

        # Make a change, usually one that is aimed at the stat.
        draw = self.random.random()
        if draw < 0.2:
            changed = stat_tuning.overshoot(mutator, best)
        elif draw < 0.6:
            changed = stat_tuning.add_promising_part(mutator, self.goal, best)
        else:
            changed = self.mutate_best()

        # Seldom go on with one that makes things worse.
        if not mutator.has_stats(changed):
            return best
        if rank(self.judge(changed)) < rank(self.best) and self.random.random() > CURIOSITY:
            mutator.score_changes(worth_making=False)
            return best

        # Repair it. If that fails, allow the change itself to be partly undone.
        raises_stat = self.goal.value(changed) > self.best.value
        design = repair(mutator, changed, 2 * PATIENCE if raises_stat else PATIENCE)
        if mutator.has_faults(design) and design is not changed:
            mutator.protect()
            design = repair(mutator, design, PATIENCE // 2)
        return design

    def improve(self, design: Design) -> Design:
        if design is self.best.design or design.canonical_key in self.judged:
            return design
        design = stat_tuning.raise_helpful(self.mutator, self.goal, design)
        candidate = self.judge(design)
        is_better = (candidate.value, candidate.tie_break) > (self.best.value, self.best.tie_break)
        if is_better or self.random.random() < 2 * CURIOSITY:
            return stat_tuning.tune(self.mutator, self.goal, design)
        return design

    def judge(self, design: Design) -> Candidate:
        """Of two designs that are as good, the cheaper has more to spend."""
        return Candidate(design, self.goal.value(design), tie_break=-design.price)
