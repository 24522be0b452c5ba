"""Whether each part does anything in a battle, found by handing it out free."""

import statistics
from collections import Counter
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from starkeel.core.dice import Dice
from starkeel.core.errors import StarkeelError
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.matchup import Matchup
from starkeel.engine.odds import OddsCalculator
from starkeel.lab.balance.prices import PriceChange, apply_changes, numeric_columns
from starkeel.lab.search.changes.mutator import Mutator
from starkeel.lab.search.changes.repair import repair_fully
from starkeel.lab.search.changes.variables import has_part, with_line, with_parts, without_part
from starkeel.lab.search.fleet_design import FleetDesign, Purchase
from starkeel.lab.search.judging.battle_series import SeriesResult, fight_series
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work, subseed
from starkeel.tasks.runner import TaskRunner

SQUADRON_SHIPS = 3
SQUADRON_HOSTS = 6  # examples that a part is tried on
ESCORTS = 6
ESCORTED_HOSTS = 2
CLEAR_GAIN = 0.25
SLIGHT_GAIN = 0.03
MOST_BULK_GAIN = 0.1


class FreeTrial(NamedTuple):
    """How a part did when it was handed out free."""

    gain: float  # the most points that it added to a side against the same side without it
    affects_battle: bool  # it fires, it has dice, or some figure of its own changes a battle
    affects_stats: bool  # some figure of its own changes a stat, such as cargo
    fits: bool  # some design in the space has it

    @property
    def helps(self) -> bool:
        return self.gain >= SLIGHT_GAIN

    @property
    def shows_in_battle(self) -> bool:
        return self.affects_battle or (self.helps and not self.affects_stats)


class Deployment(NamedTuple):
    """How the ship with the part takes the field."""

    ships: int
    escort: Design | None = None

    def fleet(self, design: Design) -> Fleet:
        classes = [Purchase(design, self.ships)]
        if self.escort:
            classes.append(Purchase(Design(design.rules, self.escort.values), ESCORTS))
        return FleetDesign(tuple(classes)).fleet


def try_parts_free(runner: TaskRunner, space: Space) -> dict[str, FreeTrial]:
    """This is no search, so it uses the same dice in every study."""
    trials = runner.run([partial(_try_free, space, part, subseed(part)) for part in space.parts])

    # In some rules any part at all makes a ship harder to kill. Count only the gain beyond that.
    bulk_gain = 0.0
    if len(trials) > 4:
        lowest_fifth = statistics.quantiles([trial.gain for trial in trials], n=5)[0]
        bulk_gain = min(MOST_BULK_GAIN, lowest_fifth)
    return {
        part: trial._replace(gain=max(0, trial.gain - bulk_gain))
        for part, trial in zip(space.parts, trials, strict=True)
    }


def _try_free(space: Space, part: str, seed: int) -> FreeTrial:
    mutator = Mutator(space, space.examples, seed)
    zeroed = _zero_figures(space.rules, part)

    def few_battles(formation: Deployment, own: Design, foe: Design) -> SeriesResult:
        sides = formation.fleet(own), formation.fleet(foe)
        return fight_series(*sides, seed, Work(), most=0, effort=0)

    def figures_matter(formation: Deployment, own: Design, foe: Design) -> bool:
        without = few_battles(formation, Design(zeroed, own.values), Design(zeroed, foe.values))
        return few_battles(formation, own, foe) != without

    # Choose the ships to try it on, beginning with those that were made for it. Bays, and parts
    # that serve other ships, show only among escorts.
    hosts = mutator.random.sample(space.examples, len(space.examples))
    hosts.sort(key=lambda host: not has_part(host, part))
    escorted = Deployment(1, min(hosts, key=lambda host: host.price))
    setups = [(Deployment(SQUADRON_SHIPS), host) for host in hosts[:SQUADRON_HOSTS]]
    setups += [(escorted, host) for host in hosts[:ESCORTED_HOSTS]]

    # Fight each with the part against itself without it.
    gain = 0.0
    affects_battle = _has_dice(space.rules, part)
    affects_stats = False
    for formation, host in setups:
        fitted = host if has_part(host, part) else with_line(host, mutator.new_line(part))
        bare = without_part(host, part)
        try:
            sides = formation.fleet(fitted), formation.fleet(bare)
            result = fight_series(*sides, seed, Work(), most=2000, effort=5000)
            two_standard_errors = 1 / result.battles**0.5
            gain = max(gain, result.points - 0.5 - two_standard_errors)
            if not affects_battle:
                owners = fitted, hosts[0]
                affects_battle = any(figures_matter(formation, own, bare) for own in owners)
            if not affects_battle:
                affects_battle = _fires(part, fitted, bare)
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


def _fires(part: str, own: Design, foe: Design) -> bool:
    shots = OddsCalculator.of(Matchup([own, foe], allow_illegal=True)).shots
    return any(shot.weapon == part for shot in shots)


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
