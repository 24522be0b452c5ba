"""The search for the best design or fleet, from the question to the result."""

import math
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass

from starkeel.core.errors import Interrupted, Refused, Remedy, Unusable
from starkeel.core.fields import Whole
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import format_value
from starkeel.engine.dice_tables import seed_or_random
from starkeel.engine.matchup import check_fleet
from starkeel.lab.optimize import finals, opponents
from starkeel.lab.optimize.entries import Entry, as_successor, entry_for, named_entries
from starkeel.lab.optimize.finals import MeasuredDesign
from starkeel.lab.optimize.population import STEP_EFFORT, Population
from starkeel.lab.search.fleet_design import FleetDesign, FleetLimits, Purchase
from starkeel.lab.search.judging.candidates import Candidate, rank
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.judging.goals import BattleGoal, Goal, StatGoal
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import StepLimit, Work
from starkeel.tasks import Event, Executor
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import Progress, Stopped, TaskRunner

DEFAULT_SECONDS = 10
DEFAULT_FLEET_SECONDS = 30  # for a mixed fleet
MOST_CLASSES = 8
CLASSES = Whole("classes", low=1, high=MOST_CLASSES)


@dataclass(frozen=True)
class Optimum:
    space: Space
    goal: Goal
    classes: int | None  # the most, in a search for a mixed fleet
    best: MeasuredDesign
    runners_up: Sequence[MeasuredDesign]
    before: MeasuredDesign | None  # what was to be improved on
    seed: int
    steps: int
    work: Work
    interrupted: bool


@dataclass(frozen=True)
class _Question:
    """What is searched for, at full size."""

    space: Space
    goal: Goal
    start: Design | Fleet | None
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

    def entries(self, finalists: Sequence[Candidate], scale: int) -> list[Entry]:
        full_size = [
            Candidate.of(each.fleet.times(scale)) if each.fleet else each for each in finalists
        ]
        return named_entries(full_size, self.goal.foes, self.as_fleet, self.limits, self.start)

    def start_entry(self) -> Entry | None:
        if self.start is None:
            return None
        foes = self.goal.foes
        if self.limits:  # a design is copied as far as the budget goes
            plan = FleetPlan(self.limits.budget, self.limits.ships)
            foes = [foe._replace(plan=plan) for foe in foes]
        return entry_for(self.start, foes, self.as_fleet)


def check_aim(
    against: Sequence[object], maximize: str | None, minimize: str | None, fleet: bool
) -> None:
    """Refuse a search that has no aim, or more than one."""
    aims = [bool(against), maximize is not None, minimize is not None]
    if aims.count(True) != 1:
        raise Unusable(
            "say what to search for, and only one thing: ships to fight against, "
            "a stat to maximize or a stat to minimize"
        )
    if fleet and not against:
        raise Unusable(
            "only a search against other ships can use a fleet",
            remedy=Remedy("To search for a stat", {"fleet": False}),
        )


def optimize(
    space: Space,
    *,
    against: Sequence[Design | Fleet] = (),
    maximize: str | None = None,
    minimize: str | None = None,
    fleet: bool = False,
    classes: int | None = None,
    start_fleet: Fleet | None = None,
    allow_illegal: bool = False,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Event | None = None,
) -> Optimum:
    """Search for some seconds or steps. `classes` or `start_fleet` asks for a mixed fleet.

    After Ctrl-C or `stop`, the result is that of the steps that were finished.
    """
    if start_fleet and classes is None:
        classes = min(MOST_CLASSES, len(FleetDesign.like(start_fleet).classes))
    fleet = fleet or classes is not None
    check_aim(against, maximize, minimize, fleet)
    goal: Goal
    if maximize is not None:
        goal = StatGoal(space.numeric_stat(maximize))
    elif minimize is not None:
        goal = StatGoal(space.numeric_stat(minimize), sign=-1)
    else:
        goal = opponents.goal_against(space, against, fleet, allow_illegal)
    limits = None
    if classes is not None:
        start_ships = len(start_fleet.berths) if start_fleet else 0
        limits = opponents.fleet_limits(space, goal, CLASSES.read(classes), start_ships)
    if start_fleet:
        check_fleet(start_fleet)

    question = _Question(space, goal, start_fleet or space.start, fleet, limits)
    seed = seed_or_random(seed)
    limit = StepLimit(seconds, steps, DEFAULT_FLEET_SECONDS if limits else DEFAULT_SECONDS)
    with nullcontext(executor) if executor else processes(1) as workers:
        return _search(question, TaskRunner(workers, progress, stop), seed, limit)


def _search(question: _Question, runner: TaskRunner, seed: int, limit: StepLimit) -> Optimum:
    population, scale = question.population(seed)
    goal = question.goal
    before = question.start_entry()
    extra = [before] if before else []

    # Search, race what is found, and have the best few meet good play.
    measured = []
    interrupted = False
    try:
        while not population.is_hopeless:
            used = limit.share_used(population.steps, _steps_to_follow(question, population, scale))
            if used >= 1:
                break
            runner.report(0.85 * used, "Searching")
            population = population.step(runner)
        if population.finalists:
            runner.report(0.85, "Trying the best on fresh dice")
            population = finals.race_finalists(runner, population)
            entries = question.entries(population.finalists, scale)
            rivals = finals.rivals_afforded(
                finals.effort_of_entry(entries[0], goal), population.steps
            )
            measured = finals.measure(runner, [*entries[:rivals], *extra], goal, seed)
    except (Stopped, KeyboardInterrupt):
        interrupted = True
    if not population.finalists:
        if interrupted:
            raise Interrupted("Stopped before any design was found.")
        raise Refused(_why_nothing_fits(population))

    # Even after a stop, the best is measured.
    if interrupted:
        entries = question.entries(population.finalists[:1], scale)
        measured = finals.measure(TaskRunner(runner.executor), [*entries, *extra], goal, seed)

    measured_before = measured.pop() if before else None
    best, *runners_up = sorted(measured, key=finals.merit, reverse=True)[: finals.SHOWN]
    if question.start:
        best = best._replace(entry=as_successor(best.entry, question.start, goal.foes))
    return Optimum(
        space=question.space,
        goal=goal,
        classes=question.limits.classes if question.limits else None,
        best=best,
        runners_up=runners_up,
        before=measured_before,
        seed=seed,
        steps=population.steps,
        work=population.work,
        interrupted=interrupted,
    )


def _steps_to_follow(question: _Question, population: Population, scale: int) -> float:
    """How many steps the finals are worth."""
    effort = finals.races_effort(population)
    if population.finalists and question.goal.foes:
        (leader,) = question.entries(population.finalists[:1], scale)
        each = finals.effort_of_entry(leader, question.goal)
        effort += each * (finals.rivals_afforded(each, population.steps) + bool(question.start))
    return effort / (population.work.effort / population.steps if population.steps else STEP_EFFORT)


def _why_nothing_fits(population: Population) -> str:
    space = population.space
    wanted = " that meets the requirements" if space.constraints or space.pins else ""
    thing = "fleet" if population.limits else "design"
    message = f"No legal {thing}{wanted} was found within a budget of {format_value(space.budget)}."
    nearest = max(population.leaders, key=rank)
    if not population.limits and (faults := space.describe_faults(nearest.design)):
        message += f" The nearest falls short: {' '.join(faults[:3])}"
    return message
