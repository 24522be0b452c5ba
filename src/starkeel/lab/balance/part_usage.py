"""Which parts are bought, and which of the others would help in battle if they were free."""

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Literal, NamedTuple

from starkeel.core.dice import Dice
from starkeel.core.errors import StarkeelError
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.lab.balance.pools import Pool, is_bought, mean_share
from starkeel.lab.balance.prices import PriceChange, apply_changes, numeric_columns
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.repair import repair_fully
from starkeel.lab.search.changes.variables import has_part, with_line, with_parts, without_part
from starkeel.lab.search.constraints import LARGEST_AMOUNT
from starkeel.lab.search.judging.battle_series import SeriesResult, fight_series
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work, subseed
from starkeel.tasks.runner import TaskRunner

Popularity = Literal[
    "always", "needed", "sometimes", "never", "no help", "no use", "out of reach", "untried"
]
NEARLY_ALWAYS = 0.8  # of the mix, on average over the pools
SQUADRON = FleetPlan(Fraction(LARGEST_AMOUNT), most_copies=3)
SQUADRON_HOSTS = 6  # examples that a part is tried on
FLAGSHIP_HOSTS = 2
CLEAR_GAIN = 0.25
SLIGHT_GAIN = 0.03
MOST_BULK_GAIN = 0.1


class FreeTrial(NamedTuple):
    """How a part did when it was handed out free."""

    gain: float  # the most points that it added to a side against the same side without it
    affects_battle: bool  # it has dice, or some figure of its own changes a battle
    affects_stats: bool  # some figure of its own changes a stat, such as cargo
    fits: bool  # some design in the space has it


class PartUsage(NamedTuple):
    part: str
    share: float
    popularity: Popularity
    gain: float | None


def try_parts_free(
    runner: TaskRunner, space: Space, seed: int, flagship_plan: FleetPlan | None = None
) -> dict[str, FreeTrial]:
    tasks = [
        partial(_try_free, space, part, subseed(seed, part), flagship_plan) for part in space.parts
    ]
    trials = runner.run(tasks)

    # In some rules any part at all makes a ship harder to kill. Count only the gain beyond that.
    bulk_gain = 0.0
    if len(trials) > 4:
        lowest_fifth = statistics.quantiles([trial.gain for trial in trials], n=5)[0]
        bulk_gain = min(MOST_BULK_GAIN, lowest_fifth)
    return {
        part: trial._replace(gain=max(0, trial.gain - bulk_gain))
        for part, trial in zip(space.parts, trials, strict=True)
    }


def _try_free(space: Space, part: str, seed: int, flagship_plan: FleetPlan | None) -> FreeTrial:
    mutator = Mutator(space, space.examples, seed)
    zeroed = _zero_figures(space.rules, part)

    def few_battles(plan: FleetPlan, own: Design, foe: Design) -> SeriesResult:
        return fight_series(plan.fleet(own), plan.fleet(foe), seed, Work(), most=0, effort=0)

    def figures_matter(plan: FleetPlan, own: Design, foe: Design) -> bool:
        own_zeroed = Design(zeroed, own.values)
        foe_zeroed = Design(zeroed, foe.values)
        return few_battles(plan, own, foe) != few_battles(
            plan.under(zeroed), own_zeroed, foe_zeroed
        )

    # Choose the ships to try it on, beginning with those that were made for it.
    hosts = mutator.random.sample(space.examples, len(space.examples))
    hosts.sort(key=lambda host: not has_part(host, part))
    setups = [(SQUADRON, host) for host in hosts[:SQUADRON_HOSTS]]
    if flagship_plan:
        setups += [(flagship_plan, host) for host in hosts[:FLAGSHIP_HOSTS]]

    # Fight each with the part against itself without it.
    gain = 0.0
    affects_battle = _has_dice(space.rules, part)
    affects_stats = False
    for plan, host in setups:
        fitted = host if has_part(host, part) else with_line(host, mutator.new_line(part))
        bare = without_part(host, part)
        try:
            result = fight_series(plan.fleet(fitted), plan.fleet(bare), seed, Work(), 2000, 10_000)
            two_standard_errors = 1 / result.battles**0.5
            gain = max(gain, result.points - 0.5 - two_standard_errors)
            if not affects_battle:
                affects_battle = any(figures_matter(plan, own, bare) for own in (fitted, hosts[0]))
            if not affects_stats:
                affects_stats = _stats(fitted) != _stats(Design(zeroed, fitted.values))
        except StarkeelError:  # a ship that was not made for the part may not take the field
            continue
        if affects_battle and gain >= CLEAR_GAIN:
            break
    return FreeTrial(gain, affects_battle, affects_stats, _can_fit(space, part, seed))


def _can_fit(space: Space, part: str, seed: int) -> bool:
    templates = sorted(space.adapted_examples(), key=lambda design: not has_part(design, part))
    mutator = Mutator(space.requiring(part), templates, seed)
    with_only_that = [with_parts(template, [mutator.new_line(part)]) for template in templates]
    return any(repair_fully(mutator, design) for design in templates + with_only_that)


def _has_dice(rules: Rules, part: str) -> bool:
    rows = [row for row in rules.rows(rules.ruleset.sections[0]) if row.name == part]
    return any(isinstance(getattr(row, key), Dice) for row in rows for key in row.stated)


def _stats(design: Design) -> list[object]:
    """The value of every stat but the price."""
    price_key = design.rules.ruleset.budget
    return [stat.value for key, stat in design.evaluation.stats.items() if key != price_key]


def _zero_figures(rules: Rules, part: str) -> Rules:
    """Set a part's figures to 0, except those that most parts have, such as price and size."""
    part_type = rules.ruleset.sections[0]
    stated = {(row.name, key) for row in rules.rows(part_type) for key in row.stated}
    parts_with = Counter(key for _, key in stated)
    half = len(rules.names(part_type)) / 2
    keys = [key for key in numeric_columns(rules) if parts_with[key] <= half]
    return apply_changes(rules, [PriceChange(part, keys, Fraction(0))])


def part_usages(pools: Sequence[Pool], trials: Mapping[str, FreeTrial]) -> list[PartUsage]:
    """List every part, from the most bought down."""
    usages = []
    for part in pools[0].space.parts:
        trial = trials.get(part)
        gain = trial.gain if trial else None
        popularity = _popularity(pools, part, trial)
        usages.append(PartUsage(part, mean_share(pools, part), popularity, gain))
    return sorted(usages, key=lambda usage: -usage.share)


def _popularity(pools: Sequence[Pool], part: str, trial: FreeTrial | None) -> Popularity:
    if mean_share(pools, part) >= NEARLY_ALWAYS:
        return "needed" if all(_is_needed(pool, part) for pool in pools) else "always"
    if is_bought(pools, part):
        return "sometimes"
    if trial is None:
        return "untried"
    if not trial.affects_battle and (trial.affects_stats or trial.gain < SLIGHT_GAIN):
        return "no use"
    if not trial.fits:
        return "out of reach"
    return "never" if trial.gain >= SLIGHT_GAIN else "no help"


def _is_needed(pool: Pool, part: str) -> bool:
    """Would each design of the mix that has the part be disallowed without it?"""
    designs = [design for design in pool.mix_designs if has_part(design, part)]
    return all(pool.space.faults(without_part(design, part)) for design in designs)
