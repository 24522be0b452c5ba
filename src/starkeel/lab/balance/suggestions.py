"""Suggesting prices. Each search goes on under them, and all must find the game more varied."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple

from starkeel.lab.balance.evidence import Evidence
from starkeel.lab.balance.findings import THRESHOLDS, BalanceFinding, Conclusions, do_duels_stall
from starkeel.lab.balance.prices import PriceChange, apply_changes, changed_figures, price_change
from starkeel.lab.balance.searching.builds import stripped_of
from starkeel.lab.balance.searching.pool_growth import PoolGrower
from starkeel.lab.balance.searching.survey import RARE, Survey
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import subseed

MOST_TESTS = 3
TEST_STEPS = 4
FIRST_RAISE = Fraction(2)
CUT = Fraction(1, 2)
# The next factor to try, if a raise was too little or too much
HIGHER = {Fraction(2): Fraction(4), Fraction(4): Fraction(10)}
LOWER = {Fraction(2): Fraction(3, 2), Fraction(4): Fraction(3)}
NO_CHOICE = 0.8  # the share of the best builds, on average over the searches
MORE_VARIED = 1.25  # times the variety before
LEAST_VARIETY_GAINED = 0.1  # on top of that

Outcome = Literal[
    "more varied",
    "takes over",
    "stalls",
    "too often bought",
    "too seldom bought",
    "no more varied",
]


class PriceTest(NamedTuple):
    """How the game went under some changes."""

    changes: Sequence[PriceChange]
    before: Evidence
    after: Evidence

    def is_choice(self, part: str) -> bool:
        """Do some of the best builds buy it, and some not, in every search?"""
        return not self.is_hardly_bought(part) and not self.is_nearly_always_bought(part)

    def is_hardly_bought(self, part: str) -> bool:
        return min(survey.share(part) for survey in self.after.surveys) < RARE

    def is_nearly_always_bought(self, part: str) -> bool:
        most = max(survey.share(part) for survey in self.after.surveys)
        return most >= THRESHOLDS["always"].mean or self.after.share(part) >= NO_CHOICE

    @property
    def usurpers(self) -> list[str]:
        """The parts that nearly all now buy, though most did not before."""
        rare_before = [part for part in self.after.parts if self.before.share(part) < 0.5]
        return [part for part in rare_before if self.is_nearly_always_bought(part)]

    @property
    def hardly_bought(self) -> list[str]:
        """The repriced parts that some search seldom buys."""
        return [change.part for change in self.changes if self.is_hardly_bought(change.part)]

    @property
    def outcome(self) -> Outcome:
        if self.usurpers:
            return "takes over"
        if do_duels_stall(self.after):
            return "stalls"
        for change in self.changes:
            if self.is_nearly_always_bought(change.part):
                return "too often bought"
            if not self.is_choice(change.part):
                return "too seldom bought"
        if len(self.after.bought) < len(self.before.bought):
            return "no more varied"
        for old, new in zip(self.before.surveys, self.after.surveys, strict=True):
            variety_before = max(old.variety, self.before.variety)
            if new.variety < MORE_VARIED * variety_before + LEAST_VARIETY_GAINED:
                return "no more varied"
        return "more varied"


def try_prices(
    grower: PoolGrower, space: Space, evidence: Evidence, verdict: Conclusions
) -> Iterator[PriceTest]:
    """Test one set of changes after another, until one makes the game more varied."""
    numbers = iter(range(MOST_TESTS))
    for changes in _first_changes(space, evidence, verdict):
        for number in numbers:
            test = _test(grower, evidence, changes, number)
            if test is None:
                break
            yield test
            if test.outcome == "more varied":
                return
            changes = _next_changes(test)
            if not changes or changes == test.changes:
                break


def _first_changes(
    space: Space, evidence: Evidence, verdict: Conclusions
) -> list[list[PriceChange]]:
    """The sets of changes to begin from, in order.

    What is too good comes first, and one part at a time, as others may be bought only to answer it.
    """
    too_good = [finding for finding in verdict.findings if finding.kind == "always"]
    too_good.sort(key=_spent_on, reverse=True)
    sets = [_changes(space, [finding.subject], FIRST_RAISE) for finding in too_good]
    helpful = [part for part in verdict.subjects("never") if evidence.trials[part].helps]
    sets.append(_changes(space, helpful, CUT))
    return [changes for changes in sets if changes]


def _spent_on(finding: BalanceFinding) -> float:
    """What the build that shows a finding pays for its part."""
    if finding.example is None:
        return 0
    build = finding.example.build
    return float(build.price - stripped_of(build, finding.subject).price)


def _changes(space: Space, parts: Sequence[str], factor: Fraction) -> list[PriceChange]:
    changes = [price_change(space, part, factor) for part in parts]
    return [change for change in changes if change and changed_figures(space.rules, change)]


def _next_changes(test: PriceTest) -> list[PriceChange]:
    """Keep each change that made its part a choice. Adjust the other raises, and drop the cuts."""
    changes = []
    for change in test.changes:
        factors = HIGHER if test.is_nearly_always_bought(change.part) else LOWER
        if test.is_choice(change.part):
            changes.append(change)
        elif change.factor in factors:
            changes.append(change._replace(factor=factors[change.factor]))
    return changes


def _test(
    grower: PoolGrower, evidence: Evidence, changes: Sequence[PriceChange], number: int
) -> PriceTest | None:
    """Let each search go on at these prices, unless no design can then be afforded."""
    rules = apply_changes(evidence.rules, changes)
    surveys = []
    for old in evidence.surveys:
        seed = subseed(old.seed, "prices", number)
        repriced = [replace(pool, arena=pool.arena.under(rules)) for pool in old.pools]
        pools = grower.start(repriced, seed)
        if not all(pool.builds for pool in pools):
            return None
        survey = Survey(seed, pools, [change.part for change in changes])
        for _ in range(TEST_STEPS):
            survey = grower.step(survey)
        surveys.append(survey)
    return PriceTest(changes, evidence, Evidence(surveys, evidence.main))
