"""The best design for one purpose."""

import dataclasses
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from starkeel.core.errors import Interrupted, Refused, Unusable
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.document import Document
from starkeel.core.text.words import format_value
from starkeel.engine.dice_tables import checked_seed
from starkeel.engine.simulate import WinRate
from starkeel.lab.optimize.opponents import contest, effort_of_trying, in_miniature
from starkeel.lab.search.battle_series import Outcome
from starkeel.lab.search.goals import WORST, Care, Contest, Goal, StatGoal, winning
from starkeel.lab.search.hill_climbing import CLIMB, Climb, Found, best_of_each_kind, climb
from starkeel.lab.search.mutator import pooled
from starkeel.lab.search.pruning import pruned
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Allowance, Work, branch
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import Progress, Stopped, TaskRunner

SECONDS = 10
CLIMBERS = 8  # whatever the number of workers, so that the result is the same
STEP = CLIMBERS * CLIMB  # its effort
# Designs for each climber in a step: against large fleets there are fewer climbers
FEWEST_TRIES = 8
GRACE = 3  # steps in which a new climber is not given up on
HOPELESS = 6  # steps without one design that fits
FINALISTS = 12
SHOWN = 4
MOST_FINISH = 400  # times the effort of trying a design
# effort, as shares of the finish
HEAT = Care(2_000, 0.2)
FINAL = Care(20_000, 0.5)
PROOF = Care(10_000, 0.3)
LEAST_PROOF = 0.7  # seconds
SLACK = 0.001


class Entrant(NamedTuple):
    """A design, and how it did against each foe on dice that the search never saw."""

    design: Design
    outcomes: Sequence[Outcome]

    @property
    def battles(self) -> int:
        return sum(outcome.battles for outcome in self.outcomes)

    @property
    def rate(self) -> WinRate:
        return WinRate.of(
            sum(round(outcome.wins * outcome.battles) for outcome in self.outcomes), self.battles
        )


@dataclass(frozen=True)
class Optimum:
    space: Space
    goal: Goal
    best: Entrant
    runners_up: Sequence[Entrant]
    before: Entrant | None  # the design that was to be improved on
    seed: int
    steps: int
    work: Work
    interrupted: bool

    def document(self) -> Document:
        from starkeel.lab.optimize.report import optimum_report

        return optimum_report(self)


def optimize(
    space: Space,
    *,
    against: Sequence[Design | Fleet] = (),
    maximize: str | None = None,
    minimize: str | None = None,
    fleet: bool = False,
    allow_illegal: bool = False,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: threading.Event | None = None,
) -> Optimum:
    """Search for some seconds or steps. After Ctrl-C or `stop`, the result is that of the steps
    that were finished.
    """
    if [bool(against), maximize is not None, minimize is not None].count(True) != 1:
        raise Unusable("say what to search for, with one of --against, --maximize and --minimize")
    if fleet and not against:
        raise Unusable("--fleet is for a search --against other ships")
    goal: Goal
    if against:
        goal = contest(space, against, fleet, allow_illegal)
    else:
        goal = StatGoal(
            space.number_stat(maximize or minimize or ""), -1 if maximize is None else 1
        )
    seed = checked_seed(seed)
    allowance = Allowance(seconds, steps, SECONDS)
    model = in_miniature(space, goal) if isinstance(goal, Contest) else goal
    search = _Search(space, model, seed, effort_of_trying(model))
    interrupted = False
    proving = effort_of_trying(goal) if model != goal else search.trying
    with nullcontext(executor) if executor else processes(1) as workers:
        crew = TaskRunner(workers, progress, stop)
        try:
            while (
                search.hopeful
                and (used := allowance.used(search.steps, search.to_follow(proving))) < 1
            ):
                crew.report(0.9 * used, "Searching")
                search = search.stepped(crew)
            crew.report(0.9, "Trying the best on fresh dice")
            search = search.raced(crew)
        except (Stopped, KeyboardInterrupt):
            interrupted = True
        if interrupted and not search.kinds:
            raise Interrupted("Stopped before any design was found.")
        if not search.kinds:
            raise Refused(_nothing_fits(space, search.bests))
        return replace(search, goal=goal, trying=proving).proved(
            TaskRunner(workers), allowance.left, interrupted
        )


def _nothing_fits(space: Space, nearest: Sequence[Found]) -> str:
    complaints = space.complaints(max(nearest, key=lambda found: found.rank).design)
    asked = " that meets the requirements" if space.wishes or space.pins else ""
    reason = f" The nearest falls short: {' '.join(complaints[:3])}" if complaints else ""
    return (
        f"No legal design{asked} was found within a budget of {format_value(space.budget)}.{reason}"
    )


@dataclass(frozen=True)
class _Search:
    """Several climbers, of which the last are started again. A step that is cut short changes
    nothing.
    """

    space: Space
    goal: Goal
    seed: int
    trying: float  # the effort of one candidate
    steps: int = 0
    climbs: Sequence[Climb] = ()
    born: Sequence[int] = (0,) * CLIMBERS
    kinds: Sequence[Found] = ()
    work: Work = dataclasses.field(default_factory=Work)

    @property
    def bests(self) -> list[Found]:
        return [each.best for each in self.climbs]

    @property
    def hopeful(self) -> bool:
        return bool(self.kinds) or self.steps < HOPELESS

    @property
    def finish(self) -> float:
        """The effort to spend after the last step. It depends on no clock, so that the steps repeat
        a run.
        """
        return min(STEP * (0.6 + 0.1 * self.steps), MOST_FINISH * self.trying)

    def to_follow(self, proving: float) -> float:
        """The finish in steps. `proving` is the effort of trying one design at full size."""
        return (self.finish + FEWEST_TRIES * proving) / (
            self.work.effort / self.steps if self.steps else STEP
        )

    def shared(
        self, stage: Care, designs: Sequence[Design], tries: int
    ) -> tuple[Sequence[Design], Care]:
        """As many of the first designs as a stage of the finish can try so many times, and the care
        for each.
        """
        effort = stage.effort * self.finish
        designs = designs[: max(1, int(effort / (tries * self.trying)))]
        return designs, Care(stage.battles, max(effort / max(1, len(designs)), tries * self.trying))

    @property
    def start(self) -> Design | None:
        """The design to improve on, as far as the requirements allow it."""
        start = self.space.start
        return start and self.space.adopted(start)

    def stepped(self, crew: TaskRunner) -> "_Search":
        foes = [design for foe in self.goal.foes for design in foe.fleet.designs]
        patterns = [
            self.space.adopted(design) for design in (*self.space.examples, *foes[:CLIMBERS])
        ]
        patterns += [found.design for found in self.kinds[:SHOWN]]
        pairs = int(STEP / (FEWEST_TRIES * self.trying)) // 2
        climbers = max(2, min(CLIMBERS, 2 * pairs))
        first = [None if index % 4 else self.start for index in range(climbers)]
        starts: list[Design | None] = [*(found.design for found in self.bests)] or first
        born = list(self.born)
        grown = [index for index in range(climbers) if self.steps - born[index] >= GRACE]
        if len(grown) > 2:
            last, next_to_last, *_ = sorted(grown, key=lambda index: self.bests[index].rank)
            starts[last], born[last] = None, self.steps
            starts[next_to_last] = max(self.bests, key=lambda found: found.rank).design
        knack = pooled([each.knack for each in self.climbs])
        effort = max(STEP / climbers, 2 * self.trying)
        climber = partial(
            climb, self.space, self.goal, patterns=patterns, knack=knack, effort=effort
        )
        seeds = (branch(self.seed, self.steps, index) for index in range(climbers))
        climbs = crew.run(
            [partial(climber, start, seed=seed) for start, seed in zip(starts, seeds, strict=True)]
        )
        kinds = best_of_each_kind(
            self.space, [*self.kinds, *(f for each in climbs for f in each.kinds)], FINALISTS
        )
        work = sum((each.work for each in climbs), self.work)
        return replace(self, steps=self.steps + 1, climbs=climbs, born=born, kinds=kinds, work=work)

    def raced(self, crew: TaskRunner) -> "_Search":
        """The finalists in their true order. Those that led the search may have led by luck, so the
        dice are new.
        """
        space = self.space
        work = self.work
        field = [found for found in (*self.kinds, *self.bests) if found.value > WORST]
        if self.start and not space.faults(self.start):
            field.insert(1, Found(self.start))
        for stage, leaders, tries in (HEAT, SHOWN, 2), (FINAL, 0, 4):
            if stage.effort * self.finish < 2 * self.trying:
                break  # the battles are too slow to race two designs
            designs, care = self.shared(
                stage, list({f.design.canonical_key: f.design for f in field}.values()), tries
            )
            race = partial(
                _raced, space, self.goal, branch(self.seed, stage.battles), care, stage is FINAL
            )
            raced = crew.run([partial(race, design) for design in designs])
            work = sum((spent for _, spent in raced), work)
            cheapest_first = sorted(
                (found for found, _ in raced), key=lambda found: found.design.price
            )
            ranked = sorted(cheapest_first, key=lambda found: found.rank, reverse=True)
            field = [*ranked[:leaders], *best_of_each_kind(space, ranked, SHOWN + 1)]
        return replace(self, kinds=best_of_each_kind(space, field, SHOWN + 1), work=work)

    def proved(self, crew: TaskRunner, seconds: float, interrupted: bool) -> Optimum:
        """Measure the first few on dice that chose nothing."""
        space = self.space
        goal = self.goal
        names = [
            space.start.name if space.start else "Champion",
            *(f"Runner-up {n}" for n in range(1, SHOWN)),
        ]
        named = [
            found.design.but(name=name) for found, name in zip(self.kinds, names, strict=False)
        ]
        shown, care = self.shared(PROOF, named, 3)
        if space.start:
            shown = [_annotated(shown[0], space.start), *shown[1:], space.start]
        care = care._replace(seconds=max(LEAST_PROOF, seconds / len(shown)))
        proved = crew.run(
            [partial(_proved, goal, design, branch(self.seed, "proof"), care) for design in shown]
        )
        entrants = [
            Entrant(design, outcomes) for design, outcomes in zip(shown, proved, strict=True)
        ]
        before = entrants.pop() if space.start else None
        return Optimum(
            space,
            goal,
            entrants[0],
            entrants[1:],
            before,
            self.seed,
            self.steps,
            self.work,
            interrupted,
        )


def _annotated(design: Design, start: Design) -> Design:
    """With the notes of the design that it improves on."""
    notes = {entry.part: entry.notes for entry in start["parts"]}
    lines = tuple(entry._replace(notes=notes.pop(entry.part, "")) for entry in design["parts"])
    return design.but(notes=start["notes"], parts=lines)


def _raced(
    space: Space, goal: Goal, seed: int, care: Care, final: bool, design: Design
) -> tuple[Found, Work]:
    work = Work()
    if not isinstance(goal, Contest):
        return pruned(space, goal, design, seed, work, 0), work
    if final:
        design = pruned(space, goal, design, branch(seed), work, SLACK, 0.75 * care.effort).design
        care = care._replace(effort=0.25 * care.effort)
    return Found(
        design, replace(goal, merit=_winning_above_all).judge(design, seed, work, care=care)
    ), work


def _winning_above_all(outcome: Outcome) -> float:
    return 0.99 * outcome.wins + 0.01 * winning(outcome)


def _proved(goal: Goal, design: Design, seed: int, care: Care) -> list[Outcome]:
    return goal.outcomes(design, seed, Work(), WORST, care) if isinstance(goal, Contest) else []
