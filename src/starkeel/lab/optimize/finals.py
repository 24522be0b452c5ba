"""The end of a search: the finalists are raced and pruned, and the best few meet good play."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.simulate import WinRate
from starkeel.lab.optimize.entries import Contender
from starkeel.lab.optimize.good_play import Meeting, effort_of_meeting, meet
from starkeel.lab.optimize.population import STEP_EFFORT, Population
from starkeel.lab.optimize.question import Question
from starkeel.lab.search.changes.pruning import prune
from starkeel.lab.search.fleet_climbing import fit_fleet, prune_fleet
from starkeel.lab.search.fleet_design import FleetLimits
from starkeel.lab.search.judging.battle_series import SeriesResult
from starkeel.lab.search.judging.candidates import Candidate, best_distinct, rank
from starkeel.lab.search.judging.goals import WORST, BattleGoal, BattleLimit, Goal, rate_wins
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work, subseed
from starkeel.tasks.runner import TaskRunner

SHOWN = 4  # the winner and its runners-up
MOST_TRIES = 800  # the races take no more effort than trying so many designs
PRUNING_SLACK = 0.001
FILLING_SLACK = 0.02
BATTLES = 2_000  # the most for a design with each foe, in a race
MEETINGS_EFFORT = 2 * STEP_EFFORT  # and a share of the search's own
MEETINGS_SHARE = 0.15
MOST_EFFORT_OF_A_RIVAL = 5_000_000  # beyond this, only the first finalist meets good play


class Stage(NamedTuple):
    share: float  # of the effort of the races
    least_tries: int  # each design gets at least so many times the effort of one try


HEAT = Stage(0.3, 2)
PRUNING = Stage(0.7, 4)


class MeasuredDesign(NamedTuple):
    """A design or fleet, and how it did against each foe on dice that the search never saw."""

    entry: Contender
    meetings: Sequence[Meeting]

    @property
    def design(self) -> Design:
        """Of a fleet, this is the first design."""
        return self.entry.design

    @property
    def fleet(self) -> Fleet | None:
        """The ships that fought, if they were searched for as a fleet."""
        return self.entry.fleets[0] if self.entry.is_fleet else None

    @property
    def side(self) -> Design | Fleet:
        """What is to be kept: the fleet if there is one, or else the design."""
        return self.fleet or self.design

    @property
    def results(self) -> list[SeriesResult]:
        return [meeting.result for meeting in self.meetings]

    @property
    def battles(self) -> int:
        return sum(result.battles for result in self.results)

    @property
    def rate(self) -> WinRate:
        return win_rate(self.results)


def win_rate(results: Sequence[SeriesResult]) -> WinRate:
    """Each foe counts the same, although the battles against one may be slower and so fewer."""
    if not results:
        return WinRate.of(0, 0)
    share = sum(result.wins for result in results) / len(results)
    battles = len(results) * min(result.battles for result in results)
    return WinRate.of(share * battles, battles)._replace(share=share)


def races_effort(population: Population) -> float:
    """The effort to spend after the last step. No clock sets it, so that the steps repeat a run."""
    return min(STEP_EFFORT * (0.3 + 0.07 * population.steps), MOST_TRIES * population.try_effort)


def race_finalists(runner: TaskRunner, population: Population) -> Population:
    """Put the finalists in a truer order. Those that led the search may have led by luck."""
    space = population.space
    work = population.work
    entered = [each for each in (*population.finalists, *population.leaders) if each.value > WORST]
    if start := _usable_start(population):
        entered.insert(1, start)

    for stage in HEAT, PRUNING:
        effort = stage.share * races_effort(population)
        if effort < 2 * population.try_effort:
            break  # the battles are too slow to compare even two designs
        unique = list({each.found.canonical_key: each for each in entered}.values())
        least_effort = stage.least_tries * population.try_effort
        admitted = unique[: max(2, int(effort / least_effort))]
        limit = BattleLimit(BATTLES, effort / max(1, len(admitted)))
        seed = subseed(population.seed, stage)
        judge = partial(
            _judge, space, population.goal, population.limits, seed, limit, stage is PRUNING
        )
        ranked = []
        for candidate, spent in runner.run([partial(judge, each) for each in admitted]):
            ranked.append(candidate)
            work += spent

        # Of two that are as good, the cheaper goes first.
        ranked.sort(key=lambda candidate: candidate.found.price)
        ranked.sort(key=rank, reverse=True)
        entered = best_distinct(space, ranked, 2 * SHOWN)  # pruning makes some of them alike
        if stage is HEAT:
            entered = [*ranked[:2], *entered]  # the very best go on, even if they are alike
    return replace(population, finalists=best_distinct(space, entered, SHOWN + 1), work=work)


def _usable_start(population: Population) -> Candidate | None:
    start = population.start
    if start and start.fleet and population.limits:
        fleet = fit_fleet(population.space, population.limits, start.fleet, population.seed)
        return Candidate.of(fleet) if fleet else None
    return start if start and not population.space.faults(start.design) else None


def _judge(
    space: Space,
    goal: Goal,
    limits: FleetLimits | None,
    seed: int,
    limit: BattleLimit,
    prunes: bool,
    candidate: Candidate,
) -> tuple[Candidate, Work]:
    work = Work()
    if not isinstance(goal, BattleGoal):
        return prune(space, goal, candidate.design, seed, work), work
    wins_first = replace(goal, rate=_rate_wins_above_all)
    if not prunes:
        return candidate.judged_by(wins_first, seed, work, limit), work

    how = subseed(seed), work, PRUNING_SLACK, 0.8 * limit.effort
    limit = limit._replace(effort=0.2 * limit.effort)
    if candidate.fleet is None or limits is None:
        pruned = prune(space, goal, candidate.design, *how)
        return pruned.judged_by(wins_first, seed, work, limit), work

    # What is left of a fleet's budget buys more of the same ships, unless they do harm.
    lean = prune_fleet(space, goal, candidate.fleet, *how).judged_by(wins_first, seed, work, limit)
    if lean.fleet and (fleet := fit_fleet(space, limits, lean.fleet, seed)):
        full = Candidate.of(fleet).judged_by(wins_first, seed, work, limit)
        if full.value >= lean.value - FILLING_SLACK:
            return full, work
    return lean, work


def _rate_wins_above_all(result: SeriesResult) -> float:
    return 0.99 * result.wins + 0.01 * rate_wins(result)


def effort_of_entry(entry: Contender, goal: Goal) -> float:
    """What it takes for one entry to meet every foe."""
    pairs = zip(entry.fleets, goal.foes, strict=True)
    return sum(effort_of_meeting(own, foe.fleet) for own, foe in pairs)


def rivals_afforded(effort_each: float, steps: int) -> int:
    """How many finalists can meet good play, after a search of so many steps."""
    if effort_each > MOST_EFFORT_OF_A_RIVAL:
        return 1
    effort = MEETINGS_EFFORT + MEETINGS_SHARE * steps * STEP_EFFORT
    return max(2, min(SHOWN + 1, int(effort / max(1, effort_each))))


class Standings(NamedTuple):
    best: MeasuredDesign
    runners_up: Sequence[MeasuredDesign]
    before: MeasuredDesign | None  # what was to be improved on


def rank_entries(
    runner: TaskRunner, question: Question, entries: Sequence[Contender], seed: int
) -> Standings:
    """Each fights under the name that it would have as the winner, which its plans may mention."""
    start = question.start_entry()
    contenders = [question.as_winner(entry) for entry in entries]
    measured = _measure(runner, [*contenders, start] if start else contenders, question.goal, seed)
    before = measured.pop() if start else None

    first, *others = sorted(range(len(entries)), key=lambda index: -_merit(measured[index]))
    runners_up = [measured[index]._replace(entry=entries[index]) for index in others[: SHOWN - 1]]
    return Standings(measured[first], runners_up, before)


def _measure(
    runner: TaskRunner, entries: Sequence[Contender], goal: Goal, seed: int
) -> list[MeasuredDesign]:
    """Have each entry meet each foe."""
    tasks = []
    for entry in entries:
        for own, foe in zip(entry.fleets, goal.foes, strict=True):
            tasks.append(partial(meet, own, foe.fleet, seed))
    meetings = iter(runner.run(tasks))
    return [MeasuredDesign(entry, [next(meetings) for _ in goal.foes]) for entry in entries]


def _merit(measured: MeasuredDesign) -> float:
    """A key to rank by. It is 0 for all where the goal is a stat, so that their order stands."""
    return sum(_rate_wins_above_all(meeting.ranking) for meeting in measured.meetings)
