"""All that one search has learned under one set of rules.

Where builds beat each other in a ring, a mix never comes to rest. So what a survey says of a game
is an average over the later half of its steps.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from starkeel.lab.balance.searching.builds import Build, hull_of, parts_of
from starkeel.lab.balance.searching.challenges import HOLDS_ITS_OWN, Attempt, Challenge
from starkeel.lab.balance.searching.pools import Pool

COMMON = 0.65  # the share of the mixes from which climbs try to do without a part
RARE = 0.1  # the share below which they try to make use of it

Place = tuple[int, Challenge]  # the index of a pool, and a challenge in it


class Reading(NamedTuple):
    """How one pool stood after a step."""

    shares: Mapping[str, float]  # of its mix, by part
    hulls: Mapping[str, float]  # and by hull
    stalls: float
    leader: frozenset[str]  # the parts of its most fielded build
    lead: float  # the share of the mix that has just those parts
    edge: float  # the most points that a new build took from the mix

    @classmethod
    def of(cls, pool: Pool, attempts: Sequence[Attempt] = ()) -> "Reading":
        shares = {part: pool.share(part) for part in pool.arena.space.parts}
        hulls = {}
        for build in pool.mix_builds:
            hulls.update({hull: pool.hull_share(hull) for hull in map(hull_of, build.designs)})
        leader = parts_of(pool.leader)
        lead = sum(weight for build, weight in pool.weighted_builds if parts_of(build) == leader)
        edge = max([0.5, *(each.points for each in attempts)])
        return cls(shares, hulls, pool.stalls, leader, lead, edge)


@dataclass(frozen=True)
class Survey:
    seed: int
    pools: Sequence[Pool]
    parts: Sequence[str] = ()  # those that climbs are challenged to use, or to do without
    history: Sequence[Sequence[Reading]] = ()  # for each step, of each pool
    tries: Counter[Place] = field(default_factory=Counter)
    latest: Mapping[Place, Build] = field(default_factory=dict)  # what the last try found
    # By part, how many climbs have matched the mix of their time with a build that kept it
    successes: Counter[str] = field(default_factory=Counter)

    @property
    def steps(self) -> int:
        return len(self.history)

    def after(self, pools: Sequence[Pool], attempts: Sequence[Sequence[Attempt]]) -> "Survey":
        """The survey one step on, given each pool as it is now, and the attempts made in it."""
        tries = Counter(self.tries)
        latest = dict(self.latest)
        successes = Counter(self.successes)
        for index, made in enumerate(attempts):
            for attempt in made:
                tries[index, attempt.challenge] += 1
                if attempt.build:
                    latest[index, attempt.challenge] = attempt.build
                if attempt.points >= HOLDS_ITS_OWN:
                    successes.update(attempt.parts_kept)
        history = [*self.history, list(map(Reading.of, pools, attempts))]
        return replace(
            self, pools=pools, history=history, tries=tries, latest=latest, successes=successes
        )

    def open_challenges(self) -> list[Challenge]:
        """To do without each part that is common now, and to make use of each that is rare."""
        challenges = []
        for part in self.parts:
            share = fmean(pool.share(part) for pool in self.pools)
            if share >= COMMON:
                challenges.append(Challenge(part, is_banned=True))
            elif share < RARE:
                challenges.append(Challenge(part))
        return challenges

    def overlooked_parts(self, index: int) -> list[str]:
        """Those that are rare in this pool, though common in another."""
        overlooked = []
        for part in self.parts:
            shares = [pool.share(part) for pool in self.pools]
            if shares[index] < RARE and max(shares) >= COMMON:
                overlooked.append(part)
        return overlooked

    def tries_at(self, challenge: Challenge) -> int:
        return sum(self.tries[index, challenge] for index in range(len(self.pools)))

    @cached_property
    def _later_steps(self) -> Sequence[Sequence[Reading]]:
        return self.history[self.steps // 2 :] or [list(map(Reading.of, self.pools))]

    def readings(self, index: int | None = None) -> list[Reading]:
        """Those of the later half of the steps, in one pool or in all."""
        readings: list[Reading] = []
        for step in self._later_steps:
            readings += step if index is None else [step[index]]
        return readings

    def share(self, part: str, index: int | None = None) -> float:
        """The share of the best builds that carries a part."""
        return fmean(reading.shares.get(part, 0) for reading in self.readings(index))

    def hull_share(self, hull: str) -> float:
        return fmean(reading.hulls.get(hull, 0) for reading in self.readings())

    def stalls(self, index: int | None = None) -> float:
        return fmean(reading.stalls for reading in self.readings(index))

    @property
    def variety(self) -> float:
        """In how many parts two of the best builds differ, if each is drawn from any pool's mix."""
        varieties = []
        for step in self._later_steps:
            shares = []
            for part in step[0].shares:
                shares.append(fmean(reading.shares[part] for reading in step))
            varieties.append(sum(2 * share * (1 - share) for share in shares))
        return fmean(varieties)
