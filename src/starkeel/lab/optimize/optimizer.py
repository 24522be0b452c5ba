"""The search for the best design or fleet, from the question to the result."""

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
from starkeel.lab.optimize.finals import MeasuredDesign
from starkeel.lab.optimize.population import STEP_EFFORT, Population
from starkeel.lab.optimize.question import Question
from starkeel.lab.search.fleet_design import FleetDesign
from starkeel.lab.search.judging.candidates import rank
from starkeel.lab.search.judging.goals import Goal, StatGoal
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


def check_aim(
    against: Sequence[object],
    maximize: str | None,
    minimize: str | None,
    fleet: bool,
    is_mixed: bool,
) -> None:
    """Refuse a search that has no aim, or more than one."""
    aims = [bool(against), maximize is not None, minimize is not None]
    if aims.count(True) != 1:
        raise Unusable(
            "say what to search for, and only one thing: ships to fight against, "
            "a stat to maximize or a stat to minimize"
        )
    if (fleet or is_mixed) and not against:
        remedy = None if is_mixed else Remedy("To search for a stat", {"fleet": False})
        raise Unusable("only a search against other ships can use a fleet", remedy=remedy)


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
    check_aim(against, maximize, minimize, fleet, is_mixed=classes is not None)
    fleet = fleet or classes is not None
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

    question = Question(space, goal, start_fleet or space.start, fleet, limits)
    seed = seed_or_random(seed)
    limit = StepLimit(seconds, steps, DEFAULT_FLEET_SECONDS if limits else DEFAULT_SECONDS)
    with nullcontext(executor) if executor else processes(1) as workers:
        return _search(question, TaskRunner(workers, progress, stop), seed, limit)


def _search(question: Question, runner: TaskRunner, seed: int, limit: StepLimit) -> Optimum:
    population, scale = question.population(seed)

    # Search, race what is found, and have the best few meet good play.
    standings = None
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
            effort = finals.effort_of_entry(entries[0], question.goal)
            rivals = finals.rivals_afforded(effort, population.steps)
            standings = finals.rank_entries(runner, question, entries[:rivals], seed)
    except (Stopped, KeyboardInterrupt):
        interrupted = True
    if not population.finalists:
        if interrupted:
            raise Interrupted("Stopped before any design was found.")
        raise Refused(_why_nothing_fits(population))

    # Even after a stop, the best is measured.
    if standings is None:
        entries = question.entries(population.finalists[:1], scale)
        standings = finals.rank_entries(TaskRunner(runner.executor), question, entries, seed)
    return Optimum(
        space=question.space,
        goal=question.goal,
        classes=question.limits.classes if question.limits else None,
        best=standings.best,
        runners_up=standings.runners_up,
        before=standings.before,
        seed=seed,
        steps=population.steps,
        work=population.work,
        interrupted=interrupted,
    )


def _steps_to_follow(question: Question, population: Population, scale: int) -> float:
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
