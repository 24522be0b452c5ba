"""Which parts are bought, and which of the others would help in battle if they were free."""

import contextlib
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
from starkeel.lab.balance.pools import Arena, has, is_bought, mean_share
from starkeel.lab.balance.prices import Change, changed, numeric_columns
from starkeel.lab.search.battle_series import Outcome, settle
from starkeel.lab.search.constraints import LARGEST
from starkeel.lab.search.fleet_plan import Purse
from starkeel.lab.search.hill_climbing import GREAT_PATIENCE
from starkeel.lab.search.mutator import Workshop
from starkeel.lab.search.space import Space
from starkeel.lab.search.variables import with_parts
from starkeel.lab.search.work import Work, branch
from starkeel.tasks.runner import TaskRunner

Standing = Literal[
    "always", "needed", "sometimes", "never", "no help", "no use", "out of reach", "untried"
]
ALWAYS = 0.8  # of the mix, on average over the arenas
HOSTS = 6
ESCORTED_HOSTS = 2
SQUADRON = 3
PLAIN_GAIN = 0.25
SLIGHT_GAIN = 0.03
MOST_BALLAST = 0.1


class Trial(NamedTuple):
    """How a part did when it was handed out free."""

    # The most that it added to the points of a squadron or flagship against its twin without it
    gain: float
    fights: bool  # it has dice, or some figure of its own changes a battle
    serves: bool  # some figure of its own changes a stat, such as cargo
    fits: bool  # some design that is allowed has it


class Usage(NamedTuple):
    part: str
    share: float
    standing: Standing
    gain: float | None


def without(design: Design, part: str) -> Design:
    return with_parts(design, [entry for entry in design["parts"] if entry.part != part])


def trials(
    crew: TaskRunner, space: Space, seed: int, escorted: Purse | None = None
) -> dict[str, Trial]:
    """Gains are those beyond a part's bulk: in some rules any part at all makes a ship harder to
    kill.
    """
    found = crew.run(
        [partial(_trial, space, part, branch(seed, part), escorted) for part in space.parts]
    )
    ballast = (
        min(MOST_BALLAST, statistics.quantiles([t.gain for t in found], n=5)[0])
        if len(found) > 4
        else 0
    )
    return {
        part: t._replace(gain=max(0, t.gain - ballast))
        for part, t in zip(space.parts, found, strict=True)
    }


def _trial(space: Space, part: str, seed: int, escorted: Purse | None) -> Trial:
    work = Work()
    gain = 0.0
    fights = _rolls_dice(space.rules, part)
    serves = False
    shop = Workshop(space, space.examples, {}, seed, work)
    blank = _blanked(space.rules, part)

    def fought(purse: Purse, own: Design, foe: Design, most: int, effort: float) -> Outcome:
        return settle(purse.fleet(own), purse.fleet(foe), seed, work, most, effort)

    def matters(purse: Purse, own: Design, foe: Design) -> bool:
        blanked = purse.under(blank), Design(blank, own.values), Design(blank, foe.values)
        return fought(purse, own, foe, 0, 0) != fought(*blanked, 0, 0)

    hosts = sorted(
        shop.random.sample(space.examples, len(space.examples)),
        key=lambda host: not has(host, part),
    )
    settings = [(Purse(Fraction(LARGEST), SQUADRON), host) for host in hosts[:HOSTS]]
    settings += [(escorted, host) for host in hosts[:ESCORTED_HOSTS] if escorted]
    for purse, host in settings:
        fitted = host if has(host, part) else with_parts(host, [*host["parts"], shop.line(part)])
        bare = without(host, part)
        # A part in a ship that was not made for it may not take the field
        with contextlib.suppress(StarkeelError):
            outcome = fought(purse, fitted, bare, 2000, 10_000)
            # Less two standard errors
            gain = max(gain, outcome.points - 0.5 - 1 / outcome.battles**0.5)
            fights = fights or matters(purse, fitted, bare) or matters(purse, hosts[0], bare)
            serves = serves or _peacetime(fitted) != _peacetime(Design(blank, fitted.values))
        if fights and gain >= PLAIN_GAIN:
            break
    return Trial(gain, fights, serves, _fits(space.but(needing=part), part, seed))


def _fits(space: Space, part: str, seed: int) -> bool:
    patterns = sorted(
        map(space.adopted, space.examples), key=lambda pattern: not has(pattern, part)
    )
    shop = Workshop(space, patterns, {}, seed, Work())
    starts = [*patterns, *(with_parts(pattern, [shop.line(part)]) for pattern in patterns)]
    return any(not shop.mended(start, GREAT_PATIENCE)[1] for start in starts)


def _rolls_dice(rules: Rules, part: str) -> bool:
    rows = [row for row in rules.rows(rules.ruleset.sections[0]) if row.name == part]
    return any(isinstance(getattr(row, key), Dice) for row in rows for key in row.stated)


def _peacetime(design: Design) -> list[object]:
    return [
        stat.value
        for key, stat in design.evaluation.stats.items()
        if key != design.rules.ruleset.budget
    ]


def _blanked(rules: Rules, part: str) -> Rules:
    """The rules with 0 for each figure of a part, but for those that most parts have, such as price
    and size.
    """
    kind = rules.ruleset.sections[0]
    stated = Counter(
        key for _, key in {(row.name, key) for row in rules.rows(kind) for key in row.stated}
    )
    own = [key for key in numeric_columns(rules) if 2 * stated[key] <= len(rules.names(kind))]
    return changed(rules, [Change(part, own, Fraction(0))])


def usages(arenas: Sequence[Arena], tried: Mapping[str, Trial]) -> list[Usage]:
    """From the most bought down."""
    found = []
    for part in arenas[0].space.parts:
        trial = tried.get(part)
        found.append(
            Usage(
                part, mean_share(arenas, part), _standing(arenas, part, trial), trial and trial.gain
            )
        )
    return sorted(found, key=lambda usage: -usage.share)


def _standing(arenas: Sequence[Arena], part: str, trial: Trial | None) -> Standing:
    if mean_share(arenas, part) >= ALWAYS:
        holders = [
            (a.space, a.designs[at]) for a in arenas for at in a.mix if has(a.designs[at], part)
        ]
        return (
            "needed"
            if all(space.faults(without(design, part)) for space, design in holders)
            else "always"
        )
    if is_bought(arenas, part):
        return "sometimes"
    if trial is None:
        return "untried"
    if not trial.fights and (trial.serves or trial.gain < SLIGHT_GAIN):
        return "no use"
    if not trial.fits:
        return "out of reach"
    return "never" if trial.gain >= SLIGHT_GAIN else "no help"
