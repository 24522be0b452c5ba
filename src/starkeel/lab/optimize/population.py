"""Several hill climbers side by side, of which the worst are started again."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from starkeel.core.ships.design import Design
from starkeel.lab.search.changes.mutator import average_scores
from starkeel.lab.search.hill_climbing import CLIMB_EFFORT, Climb, climb
from starkeel.lab.search.judging.candidates import Candidate, best_distinct, rank
from starkeel.lab.search.judging.goals import Goal
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work, subseed
from starkeel.tasks.runner import TaskRunner

CLIMBERS = 8  # whatever the number of workers, so that the result is the same
STEP_EFFORT = CLIMBERS * CLIMB_EFFORT
FEWEST_TRIES = (
    8  # designs for each climber in a step: against large fleets there are fewer climbers
)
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
    steps: int = 0
    climbs: Sequence[Climb] = ()  # each climber's latest
    started_at: Sequence[int] = (0,) * CLIMBERS  # the step at which each climber began
    finalists: Sequence[Candidate] = ()
    work: Work = field(default_factory=Work)

    @property
    def leaders(self) -> list[Candidate]:
        """Each climber's best."""
        return [each.best for each in self.climbs]

    @property
    def is_hopeless(self) -> bool:
        return not self.finalists and self.steps >= HOPELESS_STEPS

    @property
    def start(self) -> Design | None:
        """The design to improve on, as far as the requirements allow it."""
        return self.space.adapt(self.space.start) if self.space.start else None

    def step(self, runner: TaskRunner) -> "Population":
        # Each climber goes on from its best. At first, every fourth has the design to improve on.
        pairs = int(STEP_EFFORT / (FEWEST_TRIES * self.try_effort)) // 2
        climbers = max(2, min(CLIMBERS, 2 * pairs))
        starts: list[Design | None]
        if self.climbs:
            starts = [leader.design for leader in self.leaders]
        else:
            starts = [None if index % 4 else self.start for index in range(climbers)]

        # The worst starts afresh, and the next worst joins the best.
        started_at = list(self.started_at)
        mature = [i for i in range(climbers) if self.steps - started_at[i] >= GRACE_STEPS]
        if len(mature) > 2:
            worst, next_worst, *_ = sorted(mature, key=lambda index: rank(self.leaders[index]))
            starts[worst] = None
            started_at[worst] = self.steps
            starts[next_worst] = max(self.leaders, key=rank).design

        # All climb, with what any of them has learned.
        templates = self._templates()
        scores = average_scores([each.scores for each in self.climbs])
        effort = max(STEP_EFFORT / climbers, 2 * self.try_effort)
        tasks = []
        for index, start in enumerate(starts):
            seed = subseed(self.seed, self.steps, index)
            task = partial(climb, self.space, self.goal, start, templates, scores, seed, effort)
            tasks.append(task)
        climbs = runner.run(tasks)

        candidates = list(self.finalists)
        work = self.work
        for each in climbs:
            candidates += each.distinct
            work += each.work
        return replace(
            self,
            steps=self.steps + 1,
            climbs=climbs,
            started_at=started_at,
            finalists=best_distinct(self.space, candidates, FINALISTS),
            work=work,
        )

    def _templates(self) -> list[Design]:
        foes = [design for foe in self.goal.foes for design in foe.fleet.designs]
        return [
            *self.space.adapted_examples(),
            *(self.space.adapt(design) for design in foes[:FOES_COPIED]),
            *(finalist.design for finalist in self.finalists[:FINALISTS_COPIED]),
        ]
