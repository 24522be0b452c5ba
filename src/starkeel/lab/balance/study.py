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
from starkeel.core.text.words import format_value
from starkeel.engine.dice_tables import seed_or_random
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials
from starkeel.lab.balance.evidence import FEWEST_STEPS, FULL_STEPS, Evidence
from starkeel.lab.balance.findings import BalanceFinding, Conclusions, judge
from starkeel.lab.balance.free_parts import try_parts_free
from starkeel.lab.balance.invulnerable import find_invulnerable
from starkeel.lab.balance.niches import find_niches
from starkeel.lab.balance.other_rulings import find_flips
from starkeel.lab.balance.prices import house_rules_file
from starkeel.lab.balance.searching.arenas import Arena
from starkeel.lab.balance.searching.pool_growth import PoolGrower
from starkeel.lab.balance.searching.pools import Pool
from starkeel.lab.balance.searching.survey import Survey
from starkeel.lab.balance.showcases import add_examples
from starkeel.lab.balance.suggestions import MOST_TESTS, PriceTest, try_prices
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import StepLimit, Work, subseed
from starkeel.tasks import Event, Executor
from starkeel.tasks.executors import processes
from starkeel.tasks.runner import OutOfTime, Progress, Stopped, TaskRunner

MOST_BUDGETS = 8
SEARCHES = 2

# About how many steps' worth of work the later stages take.
STEPS_FOR_MERGING = 0.2
STEPS_FOR_CHECKS = 2.5
STEPS_FOR_PRICES = 9


@dataclass(frozen=True)
class Balance:
    space: Space
    seed: int
    evidence: Evidence
    compared: Evidence | None = None  # under the other house rules
    work: Work = field(default_factory=Work)
    shown_findings: Sequence[BalanceFinding] | None = None  # with examples, and later with flips
    rulings_tried: bool = False
    price_tests: Sequence[PriceTest] = ()
    suggestions_tried: bool = False
    interrupted: bool = False
    out_of_time: bool = False

    @property
    def steps(self) -> int:
        return self.evidence.steps

    @property
    def verdict(self) -> Conclusions:
        verdict = judge(self.evidence)
        return verdict._replace(findings=self.shown_findings or verdict.findings)

    @property
    def suggested(self) -> PriceTest | None:
        return next((test for test in self.price_tests if test.outcome == "more varied"), None)

    @property
    def house_rules(self) -> str:
        """The suggestions as a house-rules file, or "" if there are none."""
        return house_rules_file(self.suggested.after.rules) if self.suggested else ""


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
    """Study duels and fleets, for a fixed amount of work unless `seconds` are given.

    Duels are at the space's budget and at those in `also`, or else at half and double. With
    `compare`, those rules are studied too, in place of suggestions. After Ctrl-C or `stop`, or if
    the seconds are too few, the result has the stages that were finished.
    """
    limits.at_most(MOST_BUDGETS, 1 + len(also), "budgets")
    ruleset = space.rules.ruleset
    if compare and compare.ruleset is not ruleset:
        raise Unusable(f"the rules to compare are for {compare.ruleset.id}, not {ruleset.id}")
    Trials(Matchup(space.examples[:1] * 2, allow_illegal=True))  # compile before the clock starts
    if seconds is None and steps is None:
        steps = FULL_STEPS
    limit = StepLimit(seconds, steps, default_seconds=0)
    other_budgets = also or [Fraction(space.budget // 2), 2 * space.budget]
    budgets = sorted({space.budget, *other_budgets})
    arenas = [Arena(space.with_budget(budget)) for budget in budgets]
    arenas.append(Arena.for_fleets(space))

    with nullcontext(executor) if executor else processes(1) as workers:
        runner = TaskRunner(workers, progress, stop)
        try:
            first = _begin(runner, space, arenas, compare, seed_or_random(seed))
        except (Stopped, KeyboardInterrupt):
            raise Interrupted("Stopped before any design was found.") from None
        study = _Study(runner, first, limit)
        try:
            study.try_parts()
            study.search()
            study.look_for_invulnerable()
            study.show_findings()
            study.try_prices()
        except OutOfTime:
            study.record(out_of_time=True)
        except (Stopped, KeyboardInterrupt):
            study.record(interrupted=True)
    return study.result


def _begin(
    runner: TaskRunner, space: Space, arenas: Sequence[Arena], compare: Rules | None, seed: int
) -> Balance:
    """Give each search, under each set of rules, its first pools."""
    runner.report(0, "Fitting the examples to each budget")
    grower = PoolGrower(runner)
    surveys = []
    for rules in filter(None, [space.rules, compare]):
        empty = [Pool(arena.under(rules)) for arena in arenas]
        for number in range(SEARCHES):
            own_seed = subseed(seed, number)
            surveys.append(Survey(own_seed, grower.start(empty, own_seed)))

    # Keep the arenas in which something fits for all of them.
    kept = []
    for index in range(len(arenas)):
        if all(survey.pools[index].builds for survey in surveys):
            kept.append(index)
    main = [arena.space.budget for arena in arenas].index(space.budget)
    if main not in kept:
        budget = format_value(space.budget)
        raise Refused(f"No legal design was found within a budget of {budget}.")
    surveys = [replace(each, pools=[each.pools[index] for index in kept]) for each in surveys]
    own = Evidence(surveys[:SEARCHES], kept.index(main))
    compared = replace(own, surveys=surveys[SEARCHES:]) if compare else None
    return Balance(space, seed, own, compared)


class _Study:
    """The stages of a study. `result` always has what is finished, so it can stop at any time."""

    def __init__(self, runner: TaskRunner, result: Balance, limit: StepLimit) -> None:
        self.runner = runner
        self.result = result
        self.limit = limit
        self.seed = result.seed
        self.grower = PoolGrower(runner)

    def record(self, **finished: Any) -> None:
        self.result = replace(self.result, work=self.grower.work, **finished)

    def advance(self, stage: Callable[[Evidence], Evidence]) -> None:
        """Take the evidence through a stage, and that of any rules to compare too."""
        evidence = stage(self.result.evidence)
        compared = stage(self.result.compared) if self.result.compared else None
        self.record(evidence=evidence, compared=compared)

    def try_parts(self) -> None:
        self.runner.report(0.01, "Trying each part for free")
        self.advance(self._with_free_trials)

    def _with_free_trials(self, evidence: Evidence) -> Evidence:
        """Only the parts that can be had, and that do something, are put to the test."""
        spaces = [pool.arena.space for pool in evidence.pools]
        trials = try_parts_free(self.runner, max(spaces, key=lambda space: space.budget))
        parts = [part for part, trial in trials.items() if trial.fits and trial.shows_in_battle]
        surveys = [replace(survey, parts=parts) for survey in evidence.surveys]
        return replace(evidence, surveys=surveys, trials=trials)

    def search(self) -> None:
        """Take steps until only the time for the later stages is left. The searches then meet."""
        for step in itertools.count():
            used = self.limit.share_used(step, self._steps_to_follow())
            if used >= 1:
                break
            self.runner.report(0.03 + 0.6 * used, "Searching for the best builds")
            self.advance(self._one_step_on)
        self.advance(self._merged)
        self.runner.deadline = self.limit.deadline

    def _one_step_on(self, evidence: Evidence) -> Evidence:
        return replace(evidence, surveys=[self.grower.step(each) for each in evidence.surveys])

    def _merged(self, evidence: Evidence) -> Evidence:
        """Each part that would be called useless gets a last hearing, against the best of all."""
        evidence = replace(evidence, merged=self.grower.merge(evidence.surveys))
        useless = judge(evidence).subjects("never")
        niches = find_niches(self.runner, evidence, useless, subseed(self.seed, "niches"))
        return replace(evidence, niches=niches)

    def _steps_to_follow(self) -> float:
        evidence = self.result.evidence
        if evidence.is_full and not self.result.compared:
            return STEPS_FOR_CHECKS + STEPS_FOR_PRICES
        return STEPS_FOR_CHECKS if evidence.steps + 1 >= FEWEST_STEPS else STEPS_FOR_MERGING

    def look_for_invulnerable(self) -> None:
        self.runner.report(0.63, "Looking for builds that nothing can hurt")
        self.advance(self._with_invulnerable)

    def _with_invulnerable(self, evidence: Evidence) -> Evidence:
        if evidence.steps < FEWEST_STEPS:
            return evidence
        builds = find_invulnerable(self.runner, evidence.pools[evidence.main], self.seed)
        return replace(evidence, invulnerable=builds)

    def show_findings(self) -> None:
        self.runner.report(0.7, "Trying other rulings")
        evidence = self.result.evidence
        seed = subseed(self.seed, "findings")
        findings = add_examples(self.runner, evidence, judge(evidence).findings, seed)
        self.record(shown_findings=findings)
        findings = find_flips(self.runner, findings, evidence, seed)
        self.record(shown_findings=findings, rulings_tried=True)

    def try_prices(self) -> None:
        result = self.result
        if result.compared or not result.evidence.is_full:
            return
        self.runner.report(0.75, "Testing other prices")
        tests = []
        for test in try_prices(self.grower, result.space, result.evidence, result.verdict):
            tests.append(test)
            self.record(price_tests=list(tests))
            self.runner.report(0.75 + 0.25 * len(tests) / MOST_TESTS, "Testing other prices")
        self.record(suggestions_tried=True)
