"""One climb towards a build that beats a pool's mix: with a part, without it, or freely."""

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from starkeel.core.errors import StarkeelError
from starkeel.core.ships.design import Design
from starkeel.lab.balance.searching.arenas import Arena
from starkeel.lab.balance.searching.builds import (
    Build,
    WeightedBuilds,
    one_ship,
    parts_of,
    relies_on,
    stripped_of,
)
from starkeel.lab.search.changes.mutator import Scores
from starkeel.lab.search.changes.variables import has_part
from starkeel.lab.search.judging.battle_series import fight_series
from starkeel.lab.search.judging.goals import WORST, BattleGoal, Foe, rate_points
from starkeel.lab.search.work import Work, subseed

# Against a whole mix
MEASURING_BATTLES = 3000
MEASURING_EFFORT = 8000

MOST_FOES = 4
OUTSIDER_WEIGHT = 0.1
WORTH_KEEPING = 0.3  # the least points against the mix
HOLDS_ITS_OWN = 0.48
LEAST_GAIN = 0.03  # the points that a part must add to earn its place


class Challenge(NamedTuple):
    """What a climb must keep to. With no part, it has a free hand."""

    part: str = ""
    is_banned: bool = False

    def is_met_by(self, build: Build) -> bool:
        if self.is_banned:
            return self.part not in parts_of(build)
        return relies_on(build, self.part)

    def narrow(self, arena: Arena) -> Arena:
        if not self.part:
            return arena
        if self.is_banned:
            return replace(arena, space=arena.space.banning(self.part))
        return replace(arena, space=arena.space.requiring(self.part))


class Opposition(NamedTuple):
    """What every climb in a pool is given."""

    arena: Arena
    mix: WeightedBuilds
    outsiders: Sequence[Build]
    templates: Sequence[Design]
    scores: Scores


class Attempt(NamedTuple):
    """What a climb came back with."""

    challenge: Challenge
    scores: Scores
    work: Work
    build: Build | None = None  # the best that kept to the challenge, if any did
    points: float = 0  # of that build against the mix, on dice that the climb never saw
    trimmed: Build | None = None  # without what it does not need, if it is worth keeping

    @property
    def parts_kept(self) -> list[str]:
        """Those that the trimmed build relies on."""
        if self.trimmed is None:
            return []
        return [part for part in parts_of(self.trimmed) if relies_on(self.trimmed, part)]


class Measure(NamedTuple):
    points: float
    error: float  # the standard error of the points

    def doubt(self, other: "Measure") -> float:
        """How far apart the dice alone might put the points of the two."""
        return 2 * math.hypot(self.error, other.error)


def attempt(
    opposition: Opposition, challenge: Challenge, start: Build | None, seed: int
) -> Attempt:
    """Improve on `start` or, if there is none, begin afresh."""
    arena = opposition.arena
    goal = _goal(opposition, Random(seed))

    # Climb. Designs that already have the part are the likeliest to be copied.
    templates = list(opposition.templates)
    if not challenge.is_banned:
        templates += 3 * [each for each in templates if has_part(each, challenge.part)]
    best, _, scores, work = challenge.narrow(arena).climb(
        goal, start, templates, opposition.scores, seed
    )
    if best.value == WORST:
        return Attempt(challenge, scores, work)

    # Measure what was found, and trim it.
    build = best.fleet or one_ship(best.design)
    dice = subseed(seed)
    measured = measure(build, opposition.mix, dice, work)
    if measured.points < WORTH_KEEPING:
        return Attempt(challenge, scores, work, build, measured.points)
    trimmed = _shed_idle_parts(opposition, build, measured, dice, work)
    if measured.points >= HOLDS_ITS_OWN:
        trimmed = arena.prune(goal, trimmed, dice, work)
    return Attempt(challenge, scores, work, build, measured.points, trimmed)


def _goal(opposition: Opposition, random: Random) -> BattleGoal:
    """One outsider joins the mix, as nothing would matter against a mix that draws with all."""
    weighted = list(opposition.mix[:MOST_FOES])
    if opposition.outsiders:
        weighted.append((random.choice(opposition.outsiders), OUTSIDER_WEIGHT))
    total = sum(weight for _, weight in weighted)
    foes = [Foe(build.fleet, weight / total) for build, weight in weighted]
    return BattleGoal(foes, rate_points)


def measure(build: Build, mix: WeightedBuilds, seed: int, work: Work) -> Measure:
    """Fight a build against each of a mix. One that cannot take the field gets no points."""
    points = 0.0
    variance = 0.0
    for foe, weight in mix:
        try:
            sides = build.fleet, foe.fleet
            battles = round(weight * MEASURING_BATTLES)
            result = fight_series(*sides, seed, work, battles, weight * MEASURING_EFFORT)
        except StarkeelError:
            return Measure(0, 0)
        points += weight * result.points
        variance += (weight * result.error) ** 2
    return Measure(points, math.sqrt(variance))


def _shed_idle_parts(
    opposition: Opposition, build: Build, measured: Measure, seed: int, work: Work
) -> Build:
    """Take off each part that some of the mix lack, unless the build clearly needs it."""
    mix = opposition.mix
    for part in sorted(parts_of(build)):
        if all(part in parts_of(foe) for foe, _ in mix):
            continue
        lighter = stripped_of(build, part)
        if not opposition.arena.allows(lighter):
            continue
        without = measure(lighter, mix, seed, work)
        if measured.points - without.points < max(LEAST_GAIN, measured.doubt(without)):
            build = lighter
            measured = without
    return build
