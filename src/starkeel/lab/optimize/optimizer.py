"""The search for the best design, from the question to the result."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

from starkeel.core.errors import Interrupted, Refused, Remedy, Unusable
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.core.text.words import format_value
from starkeel.engine.dice_tables import seed_or_random
from starkeel.lab.optimize.finals import (
    MeasuredDesign,
    finals_in_steps,
    measure_finalists,
    rank_finalists,
)
from starkeel.lab.optimize.opponents import effort_of_one_try, goal_against, scale_down
from starkeel.lab.optimize.population import Population
from starkeel.lab.search.judging.candidates import rank
from starkeel.lab.search.judging.goals import BattleGoal, Goal, StatGoal
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import StepLimit, Work
from starkeel.tasks import Event, Executor
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import Progress, Stopped, TaskRunner

DEFAULT_SECONDS = 10


@dataclass(frozen=True)
class Optimum:
    space: Space
    goal: Goal
    best: MeasuredDesign
    runners_up: Sequence[MeasuredDesign]
    before: MeasuredDesign | None  # the design that was to be improved on
    seed: int
    steps: int
    work: Work
    interrupted: bool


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
    allow_illegal: bool = False,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Event | None = None,
) -> Optimum:
    """Search for some seconds or steps.

    After Ctrl-C or `stop`, the result is that of the steps that were finished.
    """
    check_aim(against, maximize, minimize, fleet)
    goal: Goal
    if maximize is not None:
        goal = StatGoal(space.numeric_stat(maximize))
    elif minimize is not None:
        goal = StatGoal(space.numeric_stat(minimize), sign=-1)
    else:
        goal = goal_against(space, against, fleet, allow_illegal)
    seed = seed_or_random(seed)
    limit = StepLimit(seconds, steps, DEFAULT_SECONDS)

    # Large fleets are scaled down for the search, and measured at full size.
    scaled = scale_down(space, goal) if isinstance(goal, BattleGoal) else goal
    population = Population(space, scaled, seed, effort_of_one_try(scaled))
    full_try_effort = population.try_effort if scaled == goal else effort_of_one_try(goal)

    with nullcontext(executor) if executor else processes(1) as workers:
        # Search, and rank what is found.
        runner = TaskRunner(workers, progress, stop)
        interrupted = False
        try:
            while not population.is_hopeless:
                to_follow = finals_in_steps(population, full_try_effort)
                used = limit.share_used(population.steps, to_follow)
                if used >= 1:
                    break
                runner.report(0.9 * used, "Searching")
                population = population.step(runner)
            runner.report(0.9, "Trying the best on fresh dice")
            population = rank_finalists(runner, population)
        except (Stopped, KeyboardInterrupt):
            interrupted = True
        if not population.finalists:
            if interrupted:
                raise Interrupted("Stopped before any design was found.")
            raise Refused(_why_nothing_fits(population))

        # Measure the best, even after a stop.
        full_size = replace(population, goal=goal, try_effort=full_try_effort)
        measured = measure_finalists(TaskRunner(workers), full_size, limit.seconds_left)

    before = measured.pop() if space.start else None
    return Optimum(
        space=space,
        goal=goal,
        best=measured[0],
        runners_up=measured[1:],
        before=before,
        seed=seed,
        steps=population.steps,
        work=population.work,
        interrupted=interrupted,
    )


def _why_nothing_fits(population: Population) -> str:
    space = population.space
    wanted = " that meets the requirements" if space.constraints or space.pins else ""
    message = f"No legal design{wanted} was found within a budget of {format_value(space.budget)}."
    nearest = max(population.leaders, key=rank)
    if faults := space.describe_faults(nearest.design):
        message += f" The nearest falls short: {' '.join(faults[:3])}"
    return message
