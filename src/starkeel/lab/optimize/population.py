"""Several hill climbers side by side, of which the worst are started again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from starkeel.core.ships.design import Design
from starkeel.lab.optimize.good_play import with_answer
from starkeel.lab.search.changes.mutator import average_scores
from starkeel.lab.search.fleet_climbing import climb_fleet
from starkeel.lab.search.fleet_design import FleetDesign, FleetLimits
from starkeel.lab.search.hill_climbing import CLIMB_EFFORT, Climb, climb
from starkeel.lab.search.judging.candidates import Candidate, best_distinct, rank
from starkeel.lab.search.judging.goals import BattleGoal, Goal
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work, subseed
from starkeel.tasks.runner import TaskRunner

CLIMBERS = 8  # whatever the number of workers, so that the result is the same
STEP_EFFORT = CLIMBERS * CLIMB_EFFORT
FEWEST_TRIES = 8  # for each climber in a step: against large fleets there are fewer climbers
GRACE_STEPS = 3  # before a new climber may be given up on
HOPELESS_STEPS = 6  # without one design that fits
FINALISTS = 12
FINALISTS_COPIED = 4  # the best are templates for every climber
FOES_COPIED = 8


@dataclass(frozen=True)
class Population:
    """The state of a search between steps. A step that is cut short changes nothing."""

    space: Space
    goal: Goal
    seed: int
    try_effort: float  # of one candidate
    start: Candidate | None = None  # to improve on
    limits: FleetLimits | None = None  # in a search for a mixed fleet
    steps: int = 0
    climbs: Sequence[Climb] = ()  # each climber's latest
    started_at: Sequence[int] = (0,) * CLIMBERS  # the step at which each climber began
    finalists: Sequence[Candidate] = ()
    has_new_goal: bool = False  # since the finalists were judged
    work: Work = field(default_factory=Work)

    @property
    def leaders(self) -> list[Candidate]:
        """Each climber's best."""
        return [each.best for each in self.climbs]

    @property
    def is_hopeless(self) -> bool:
        return not self.finalists and self.steps >= HOPELESS_STEPS

    def step(self, runner: TaskRunner) -> "Population":
        # All climb, with what any of them has learned. Meanwhile a foe seeks an answer to the best.
        starts, started_at = self._starts()
        answer_tasks = self._answer_tasks()
        results: list[Any] = runner.run([*answer_tasks, *self._climb_tasks(starts)])
        climbs = results[len(answer_tasks) :]

        candidates = []
        work = self.work
        for each in climbs:
            candidates += each.distinct
            work += each.work
        if not self.has_new_goal or not candidates:
            candidates = [*self.finalists, *candidates]

        new_goal = None
        if answer_tasks:
            new_goal, answer_work = results[0]
            work += answer_work
        return replace(
            self,
            goal=new_goal or self.goal,
            has_new_goal=new_goal is not None,
            steps=self.steps + 1,
            climbs=climbs,
            started_at=started_at,
            finalists=best_distinct(self.space, candidates, FINALISTS),
            work=work,
        )

    def _starts(self) -> tuple[list[Candidate | None], list[int]]:
        """What each climber starts this step from, and the step at which each began."""
        started_at = list(self.started_at)
        if not self.climbs:
            pairs = int(STEP_EFFORT / (FEWEST_TRIES * self.try_effort)) // 2
            climbers = max(2, min(CLIMBERS, 2 * pairs))
            return [self._first_start(index) for index in range(climbers)], started_at

        # Each goes on from its best. The worst starts afresh, and the next worst joins the best.
        leaders = self.leaders
        starts: list[Candidate | None] = list(leaders)
        mature = [i for i in range(len(starts)) if self.steps - started_at[i] >= GRACE_STEPS]
        if len(mature) > 2:
            worst, next_worst, *_ = sorted(mature, key=lambda index: rank(leaders[index]))
            starts[worst] = None
            started_at[worst] = self.steps
            starts[next_worst] = max(leaders, key=rank)
        return starts, started_at

    def _first_start(self, index: int) -> Candidate | None:
        """Every fourth climber has what is to be improved on. One may copy the foe's fleet."""
        if index % 4 == 0:
            return self.start
        if index == 1 and self.limits:
            return Candidate.of(FleetDesign.like(self.goal.foes[0].fleet))
        return None

    def _climb_tasks(self, starts: Sequence[Candidate | None]) -> list[Callable[[], Any]]:
        space = self.space
        goal = self.goal
        templates = self._templates()
        scores = average_scores([each.scores for each in self.climbs])
        effort = max(STEP_EFFORT / len(starts), 2 * self.try_effort)
        tasks: list[Callable[[], Any]] = []
        for index, start in enumerate(starts):
            rest = templates, scores, subseed(self.seed, self.steps, index), effort
            if self.limits and isinstance(goal, BattleGoal):
                fleet = start.fleet if start else None
                tasks.append(partial(climb_fleet, space, goal, self.limits, fleet, *rest))
            else:
                tasks.append(partial(climb, space, goal, start.design if start else None, *rest))
        return tasks

    def _answer_tasks(self) -> list[Callable[[], Any]]:
        """The foes take turns. None is asked while the best is yet to meet the last answer."""
        if not isinstance(self.goal, BattleGoal) or not self.finalists or self.has_new_goal:
            return []
        index = self.steps // 2 % len(self.goal.foes)
        seed = subseed(self.seed, self.steps, "answer")
        return [partial(with_answer, self.goal, index, self.finalists[0], seed)]

    def _templates(self) -> list[Design]:
        foes = [design for foe in self.goal.foes for design in foe.fleet.designs]
        templates = self.space.adapted_examples()
        templates += [self.space.adapt(design) for design in foes[:FOES_COPIED]]
        for finalist in self.finalists[:FINALISTS_COPIED]:
            templates += finalist.designs
        return templates
