"""The study of a rule system's balance, stage by stage."""

import itertools
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from starkeel.core import limits
from starkeel.core.errors import Interrupted, Refused, Unusable
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.text.words import format_value
from starkeel.engine.dice_tables import seed_or_random
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import OddsCalculator
from starkeel.engine.trials import Trials
from starkeel.lab.balance.conclusions import Conclusion, draw_conclusions
from starkeel.lab.balance.invulnerable import InvulnerableBuild, find_invulnerable
from starkeel.lab.balance.other_rulings import find_flips
from starkeel.lab.balance.part_usage import FreeTrial, PartUsage, part_usages, try_parts_free
from starkeel.lab.balance.pool_growth import PoolGrower
from starkeel.lab.balance.pools import Pool
from starkeel.lab.balance.prices import PriceChange, house_rules_file
from starkeel.lab.balance.suggestions import Rerun, plan_reruns, suggest_prices
from starkeel.lab.search.changes.repair import fit_designs
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import StepLimit, Work, subseed
from starkeel.tasks import Event, Executor
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import OutOfTime, Progress, Stopped, TaskRunner

DEFAULT_SECONDS = 60
MOST_BUDGETS = 8
FLEET_BUDGETS = 4  # a fleet has this many times the budget to spend
FLEET_SHIPS = 12
ESCORTS = 6

# About how many steps' worth of work the later stages take.
STEPS_FOR_TESTS = 1.5
STEPS_FOR_A_PART = 0.06
STEPS_FOR_REFITTING = 0.4  # carrying the pools over to other prices


@dataclass(frozen=True)
class Balance:
    space: Space
    seed: int
    pools: Sequence[Pool]
    steps: int = 0
    work: Work = field(default_factory=Work)
    free_trials: dict[str, FreeTrial] = field(default_factory=dict)
    invulnerable: Sequence[InvulnerableBuild] | None = None  # None until they are looked for
    conclusions: Sequence[Conclusion] = ()
    compared: Rerun | None = None
    compared_invulnerable: Sequence[InvulnerableBuild] | None = None
    suggested: Rerun | None = None
    abandoned: Sequence[PriceChange] = ()  # cuts after which the part was still not bought
    suggestions_tried: bool = False
    rulings_tried: bool = False
    interrupted: bool = False
    out_of_time: bool = False

    @property
    def usages(self) -> list[PartUsage]:
        return part_usages(self.pools, self.free_trials)

    @property
    def house_rules(self) -> str:
        """The suggestions as a house-rules file, or "" if there are none."""
        return house_rules_file(self.suggested.rules) if self.suggested else ""


def balance(
    space: Space,
    *,
    also: Sequence[Fraction] = (),
    compare: Rules | None = None,
    seconds: float | None = None,
    steps: int | None = None,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], object] | None = None,
    stop: Event | None = None,
) -> Balance:
    """Study duels, fleets and flagships.

    Duels are at the space's budget and at those in `also`, or else at half and double. With
    `compare`, those rules are studied too, in place of suggestions. After Ctrl-C or `stop`, or if
    the seconds are too few, the result has the stages that were finished.
    """
    limits.at_most(MOST_BUDGETS, 1 + len(also), "budgets")
    ruleset = space.rules.ruleset
    if compare and compare.ruleset is not ruleset:
        raise Unusable(f"the rules to compare are for {compare.ruleset.id}, not {ruleset.id}")
    Trials(Matchup(space.examples[:1] * 2, allow_illegal=True))  # compile before the clock starts
    seed = seed_or_random(seed)
    limit = StepLimit(seconds, steps, DEFAULT_SECONDS)
    other_budgets = also or [Fraction(space.budget // 2), 2 * space.budget]
    pools = _empty_pools(space, sorted({space.budget, *other_budgets}), seed)

    with nullcontext(executor) if executor else processes(1) as workers:
        study = _Study(TaskRunner(workers, progress, stop), Balance(space, seed, pools), limit)
        try:
            study.grow_pools(compare)
            study.runner.deadline = limit.deadline
            study.try_parts()
            study.look_for_invulnerable()
            study.try_prices()
            study.try_rulings()
        except OutOfTime:
            study.result = replace(study.result, out_of_time=True)
        except (Stopped, KeyboardInterrupt):
            study.result = replace(study.result, interrupted=True)

    result = study.result
    if not result.pools[0].designs:
        raise Interrupted("Stopped before any design was found.")
    if not result.rulings_tried:
        result = replace(result, conclusions=study.conclusions())
    return result


def _empty_pools(space: Space, budgets: Sequence[Fraction], seed: int) -> list[Pool]:
    pools = [Pool(space.with_budget(budget), FleetPlan()) for budget in budgets]
    pools.append(Pool(space, FleetPlan(FLEET_BUDGETS * space.budget, FLEET_SHIPS)))
    if escort := _choose_escort(space, seed):
        plan = FleetPlan(escort=escort, escort_count=ESCORTS)
        pools.append(Pool(space.with_budget(budgets[-1]), plan))
    return pools


def _choose_escort(space: Space, seed: int) -> Design | None:
    """The cheapest example that is still armed once it is made to fit."""
    for example in sorted(space.examples, key=lambda example: example.price):
        design = fit_designs(space, [example], seed)[0]
        if design and OddsCalculator.of(Matchup([design, design])).shots:
            return design
    return None


def _main_duels(space: Space, pools: Sequence[Pool]) -> int:
    """The index of the duels at the budget that was asked for."""
    return [pool.space.budget for pool in pools].index(space.budget)


class _Study:
    """The stages of a study. `result` always has what is finished, so it can stop at any time."""

    def __init__(self, runner: TaskRunner, result: Balance, limit: StepLimit) -> None:
        self.runner = runner
        self.result = result
        self.limit = limit
        self.space = result.space
        self.seed = result.seed
        self.grower = PoolGrower(runner, result.seed)

    def record(self, **finished: Any) -> None:
        self.result = replace(self.result, work=self.grower.work, **finished)

    def conclusions(self) -> list[Conclusion]:
        result = self.result
        return draw_conclusions(result.pools, result.usages, result.invulnerable or ())

    def grow_pools(self, compare: Rules | None) -> None:
        # Keep the pools in which something fits, under both sets of rules if there are two.
        self.runner.report(0, "Fitting the examples to each budget")
        own = self.grower.start(self.result.pools)
        others = own
        if compare:
            others = self.grower.start([pool.under(compare) for pool in self.result.pools])
        kept = [index for index in range(len(own)) if own[index].designs and others[index].designs]
        if _main_duels(self.space, own) not in kept:
            budget = format_value(self.space.budget)
            raise Refused(f"No legal design was found within a budget of {budget}.")
        pools = [own[index] for index in kept]
        if compare:
            pools += [others[index] for index in kept]

        # Grow them all together, until they settle or only the time for the other stages is left.
        for step in itertools.count():
            compared = Rerun(pools[len(kept) :]) if compare else None
            self.record(pools=pools[: len(kept)], compared=compared, steps=step)
            used = self.limit.share_used(step, self._steps_to_follow(step + 1))
            if used >= 1 or all(pool.is_settled for pool in pools):
                return
            self.runner.report(0.4 * used, "Growing the pools")
            pools = self.grower.step(pools, step)

    def _steps_to_follow(self, steps: int) -> float:
        tests = STEPS_FOR_TESTS + STEPS_FOR_A_PART * len(self.space.parts)
        if self.result.compared:
            return 0.7 * tests  # each step grows twice as many pools
        attempts, rerun_steps = plan_reruns(steps)
        return tests + attempts * (STEPS_FOR_REFITTING + rerun_steps)

    def try_parts(self) -> None:
        self.runner.report(0.4, "Trying each part for free")
        pools = self.result.pools
        richest = max(pools, key=lambda pool: pool.space.budget).space
        flagship_plan = next((pool.plan for pool in pools if pool.plan.escort), None)
        seed = subseed(self.seed, "free")
        self.record(free_trials=try_parts_free(self.runner, richest, seed, flagship_plan))

    def look_for_invulnerable(self) -> None:
        self.runner.report(0.45, "Looking for builds that nothing can hurt")
        index = _main_duels(self.space, self.result.pools)
        builds = find_invulnerable(self.runner, self.result.pools[index], self.seed)
        self.record(invulnerable=builds)
        if self.result.compared:
            builds = find_invulnerable(self.runner, self.result.compared.pools[index], self.seed)
            self.record(compared_invulnerable=builds)

    def try_prices(self) -> None:
        result = self.result
        if not result.compared:
            attempts = suggest_prices(
                self.grower, self.space, result.pools, result.usages, result.steps
            )
            for rerun, abandoned in attempts:
                self.record(suggested=rerun, abandoned=abandoned)
        self.record(suggestions_tried=True)

    def try_rulings(self) -> None:
        self.runner.report(0.88, "Trying other rulings")
        builds = self.result.invulnerable or ()
        seed = subseed(self.seed, "rulings")
        conclusions = find_flips(self.runner, self.conclusions(), self.result.pools, builds, seed)
        self.record(conclusions=conclusions, rulings_tried=True)
