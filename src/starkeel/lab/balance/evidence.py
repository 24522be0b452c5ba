"""What independent searches have shown of one set of rules."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from starkeel.core.rulebook.rules import Rules
from starkeel.lab.balance.free_parts import FreeTrial
from starkeel.lab.balance.invulnerable import InvulnerableBuild
from starkeel.lab.balance.searching.builds import Build
from starkeel.lab.balance.searching.challenges import Challenge
from starkeel.lab.balance.searching.pool_growth import MOST_CHALLENGES
from starkeel.lab.balance.searching.pools import Pool
from starkeel.lab.balance.searching.survey import RARE, Survey

FULL_STEPS = 16  # of a full study
FEWEST_STEPS = 3  # after which anything is said
FAIR_TRIES = 3  # of each part in each pool, before anything is said of the mixes


@dataclass(frozen=True)
class Evidence:
    surveys: Sequence[Survey]  # these share no builds and no dice
    main: int  # the index of the duels at the budget that was asked for
    trials: Mapping[str, FreeTrial] = field(default_factory=dict)
    merged: Sequence[Pool] = ()  # the best of all the surveys, once they have met
    niches: frozenset[str] = frozenset()  # rare parts that some build needs, to match the best
    invulnerable: Sequence[InvulnerableBuild] | None = None  # None until they are looked for

    @property
    def pools(self) -> Sequence[Pool]:
        return self.merged or self.surveys[0].pools

    @property
    def rules(self) -> Rules:
        return self.pools[0].arena.space.rules

    @property
    def parts(self) -> Sequence[str]:
        return self.pools[0].arena.space.parts

    @property
    def steps(self) -> int:
        return self.surveys[0].steps

    @property
    def is_full(self) -> bool:
        return self.steps >= FULL_STEPS

    @property
    def can_speak(self) -> bool:
        """Has each part had a fair try? Until then, one that changes the game may lie unseen."""
        steps_needed = math.ceil(FAIR_TRIES * len(self.surveys[0].parts) / MOST_CHALLENGES)
        return self.is_full or self.steps >= max(FEWEST_STEPS, steps_needed)

    def tries_at(self, challenge: Challenge) -> int:
        return sum(survey.tries_at(challenge) for survey in self.surveys)

    def builds_meeting(self, challenge: Challenge, index: int) -> list[Build]:
        """All the builds in hand for one arena that keep to a challenge."""
        builds = []
        for survey in self.surveys:
            builds += survey.pools[index].best_builds
            if latest := survey.latest.get((index, challenge)):
                builds.append(latest)
        return [build for build in builds if challenge.is_met_by(build)]

    def share(self, part: str, index: int | None = None) -> float:
        """The share of the best builds that carries a part, in one arena or in all."""
        return fmean(survey.share(part, index) for survey in self.surveys)

    def stalls(self, index: int | None = None) -> float:
        return fmean(survey.stalls(index) for survey in self.surveys)

    @property
    def variety(self) -> float:
        return fmean(survey.variety for survey in self.surveys)

    @property
    def bought(self) -> list[str]:
        return [part for part in self.parts if self.share(part) >= RARE]
