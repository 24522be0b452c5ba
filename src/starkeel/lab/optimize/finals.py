"""The end of a search: the finalists are ranked, and the best are measured, each on new dice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from starkeel.core.ships.design import Design
from starkeel.engine.simulate import WinRate
from starkeel.lab.optimize.population import FEWEST_TRIES, STEP_EFFORT, Population
from starkeel.lab.search.changes.pruning import prune
from starkeel.lab.search.judging.battle_series import SeriesResult
from starkeel.lab.search.judging.candidates import Candidate, best_distinct, rank
from starkeel.lab.search.judging.goals import WORST, BattleGoal, BattleLimit, Goal, rate_wins
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work, subseed
from starkeel.tasks.runner import TaskRunner

SHOWN = 4  # the winner and its runners-up
MOST_TRIES = 400  # the finals take no more effort than trying so many designs
LEAST_SECONDS = 0.7  # for measuring one design
PRUNING_SLACK = 0.001


class Stage(NamedTuple):
    battles: int  # the most for a design with each foe
    share: float  # of the effort of the finals
    least_tries: int  # each design gets at least so many times the effort of one try


HEAT = Stage(2_000, 0.2, 2)
FINAL = Stage(20_000, 0.5, 4)
MEASUREMENT = Stage(10_000, 0.3, 3)


class MeasuredDesign(NamedTuple):
    """A design, and how it did against each foe on dice that the search never saw."""

    design: Design
    results: Sequence[SeriesResult]

    @property
    def battles(self) -> int:
        return sum(result.battles for result in self.results)

    @property
    def rate(self) -> WinRate:
        return win_rate(self.results)


def win_rate(results: Sequence[SeriesResult]) -> WinRate:
    wins = sum(round(result.wins * result.battles) for result in results)
    return WinRate.of(wins, sum(result.battles for result in results))


def _finals_effort(population: Population) -> float:
    """The effort to spend after the last step. No clock sets it, so that the steps repeat a run."""
    return min(STEP_EFFORT * (0.6 + 0.1 * population.steps), MOST_TRIES * population.try_effort)


def finals_in_steps(population: Population, full_try_effort: float) -> float:
    """How many steps the finals are worth. `full_try_effort` is that of one try at full size."""
    step_effort = population.work.effort / population.steps if population.steps else STEP_EFFORT
    return (_finals_effort(population) + FEWEST_TRIES * full_try_effort) / step_effort


def _share_effort(
    population: Population, stage: Stage, designs: Sequence[Design]
) -> tuple[list[Design], BattleLimit]:
    """Take as many of the first designs as a stage can afford, and give the limit for each."""
    effort = stage.share * _finals_effort(population)
    least_effort = stage.least_tries * population.try_effort
    admitted = list(designs[: max(1, int(effort / least_effort))])
    return admitted, BattleLimit(stage.battles, max(effort / max(1, len(admitted)), least_effort))


def rank_finalists(runner: TaskRunner, population: Population) -> Population:
    """Put the finalists in their true order. Those that led the search may have led by luck."""
    space = population.space
    work = population.work
    entered = [each for each in (*population.finalists, *population.leaders) if each.value > WORST]
    start = population.start
    if start and not space.faults(start):
        entered.insert(1, Candidate(start))

    for stage in HEAT, FINAL:
        if stage.share * _finals_effort(population) < 2 * population.try_effort:
            break  # the battles are too slow to compare even two designs
        unique = {each.design.canonical_key: each.design for each in entered}
        designs, limit = _share_effort(population, stage, list(unique.values()))
        seed = subseed(population.seed, stage.battles)
        judge = partial(_judge, space, population.goal, seed, limit, stage is FINAL)
        ranked = []
        for candidate, spent in runner.run([partial(judge, design) for design in designs]):
            ranked.append(candidate)
            work += spent

        # Of two that are as good, the cheaper goes first. The heat's best go on, even if alike.
        ranked.sort(key=lambda candidate: candidate.design.price)
        ranked.sort(key=rank, reverse=True)
        entered = best_distinct(space, ranked, SHOWN + 1)
        if stage is HEAT:
            entered = [*ranked[:SHOWN], *entered]
    return replace(population, finalists=best_distinct(space, entered, SHOWN + 1), work=work)


def _judge(
    space: Space, goal: Goal, seed: int, limit: BattleLimit, is_final: bool, design: Design
) -> tuple[Candidate, Work]:
    work = Work()
    if not isinstance(goal, BattleGoal):
        return prune(space, goal, design, seed, work), work
    if is_final:
        effort = 0.75 * limit.effort
        design = prune(space, goal, design, subseed(seed), work, PRUNING_SLACK, effort).design
        limit = limit._replace(effort=0.25 * limit.effort)
    value = replace(goal, rate=_rate_wins_above_all).judge(design, seed, work, limit=limit)
    return Candidate(design, value), work


def _rate_wins_above_all(result: SeriesResult) -> float:
    return 0.99 * result.wins + 0.01 * rate_wins(result)


def measure_finalists(
    runner: TaskRunner, population: Population, seconds: float
) -> list[MeasuredDesign]:
    """Name and measure the first few. The design to improve on, if there is one, comes last."""
    start = population.space.start
    names = [start.name if start else "Champion"]
    names += [f"Runner-up {number}" for number in range(1, SHOWN)]
    pairs = zip(population.finalists, names, strict=False)
    named = [finalist.design.but(name=name) for finalist, name in pairs]
    designs, limit = _share_effort(population, MEASUREMENT, named)
    if start:
        designs[0] = _with_notes_of(start, designs[0])
        designs.append(start)

    limit = limit._replace(seconds=max(LEAST_SECONDS, seconds / len(designs)))
    measure = partial(_measure, population.goal, subseed(population.seed, "proof"), limit)
    results = runner.run([partial(measure, design) for design in designs])
    return [MeasuredDesign(*pair) for pair in zip(designs, results, strict=True)]


def _measure(goal: Goal, seed: int, limit: BattleLimit, design: Design) -> list[SeriesResult]:
    return goal.fight(design, seed, Work(), WORST, limit) if isinstance(goal, BattleGoal) else []


def _with_notes_of(start: Design, design: Design) -> Design:
    notes = {line.part: line.notes for line in start["parts"]}
    lines = tuple(line._replace(notes=notes.pop(line.part, "")) for line in design["parts"])
    return design.but(notes=start["notes"], parts=lines)
