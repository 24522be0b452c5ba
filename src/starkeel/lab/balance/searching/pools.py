"""A pool of good builds for one kind of battle, and how each fares against each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from starkeel.core.assumptions import Assumption
from starkeel.engine.matchup import Matchup
from starkeel.lab.balance.searching.arenas import Arena
from starkeel.lab.balance.searching.builds import (
    Build,
    WeightedBuilds,
    relies_on,
    share_with_hull,
    share_with_part,
)
from starkeel.lab.balance.searching.equilibrium import equilibrium
from starkeel.lab.search.changes.mutator import Scores
from starkeel.lab.search.judging.battle_series import SeriesResult, fight_series
from starkeel.lab.search.work import Work

CLOSE = 0.05  # points from an even match that count as even
SURE_STALL = 0.99  # the share of its battles that a staller brings to nothing
SERIES_BATTLES = 512
SERIES_EFFORT = 2000
CLEAR = 6  # standard errors from an even match


@dataclass(frozen=True)
class Pool:
    """Good builds for one arena. Each is known by its index in `builds`."""

    arena: Arena
    builds: Sequence[Build] = ()
    results: Sequence[Sequence[SeriesResult]] = ()  # each build against those up to itself
    example_keys: frozenset[str] = frozenset()  # of the builds that no search has been over
    scores: Scores | None = None

    def only(self, indexes: Sequence[int]) -> "Pool":
        results = []
        for count, own in enumerate(indexes, start=1):
            results.append([self.result(own, foe) for foe in indexes[:count]])
        return replace(self, builds=[self.builds[index] for index in indexes], results=results)

    def result(self, own: int, foe: int) -> SeriesResult:
        return self.results[own][foe] if foe <= own else self.results[foe][own].for_foe()

    def points(self, own: int, foe: int) -> float:
        return 0.5 if own == foe else self.result(own, foe).points

    def points_against(self, own: int, mix: dict[int, float]) -> float:
        return sum(weight * self.points(own, foe) for foe, weight in mix.items())

    def points_table(self, indexes: Sequence[int]) -> list[list[float]]:
        return [[self.points(own, foe) for foe in indexes] for own in indexes]

    def is_example(self, index: int) -> bool:
        return self.builds[index].canonical_key in self.example_keys

    @cached_property
    def _merits(self) -> list[float]:
        """Each build's mean points against the whole pool."""
        merits = []
        for index, points in enumerate(self.points_table(range(len(self.builds)))):
            merit = sum(points) / len(points)
            if self.is_example(index):
                merit -= 1  # an example may carry what it does not need, so it comes last
            merits.append(merit)
        return merits

    @cached_property
    def mix(self) -> dict[int, float]:
        """How often to field each build of the equilibrium, from the most fielded down."""
        indexes = range(len(self.builds))
        weights = equilibrium(self.points_table(indexes), self._merits)
        ordered = sorted(indexes, key=lambda index: -weights[index])
        return {index: weights[index] for index in ordered if weights[index]}

    @property
    def mix_builds(self) -> list[Build]:
        return [self.builds[index] for index in self.mix]

    @property
    def weighted_builds(self) -> WeightedBuilds:
        return [(self.builds[index], weight) for index, weight in self.mix.items()]

    @property
    def leader(self) -> Build:
        return self.mix_builds[0]

    @cached_property
    def ranking(self) -> list[int]:
        """The mix, any staller, and the others by how well they do. The newer wins a tie."""
        others = [index for index in reversed(range(len(self.builds))) if index not in self.mix]
        others.sort(key=lambda own: -self.points_against(own, self.mix) - self._merits[own] / 10)
        others.sort(key=lambda own: own != self.staller)
        return [*self.mix, *others]

    @property
    def best_builds(self) -> list[Build]:
        """The builds by rank, without the examples that are not in the mix."""
        kept = [index for index in self.ranking if index in self.mix or not self.is_example(index)]
        return [self.builds[index] for index in kept]

    def share(self, part: str) -> float:
        """The share of the mix that carries a part."""
        return sum(weight * share_with_part(build, part) for build, weight in self.weighted_builds)

    def hull_share(self, hull: str) -> float:
        return sum(weight * share_with_hull(build, hull) for build, weight in self.weighted_builds)

    def best_with(self, part: str) -> float:
        """The most points that a build with this part takes from the mix."""
        best = 0.0
        for index, build in enumerate(self.builds):
            is_searched = index in self.mix or not self.is_example(index)
            if is_searched and relies_on(build, part):
                best = max(best, self.points_against(index, self.mix))
        return best

    def stalls_of(self, own: int) -> float:
        """The share of a build's battles with the mix that nobody can finish."""
        return sum(weight * self.result(own, foe).stalls for foe, weight in self.mix.items())

    @cached_property
    def staller(self) -> int | None:
        """A build that can count on a draw with the mix.

        It does as well as the mix, so it is only by chance that it is in the mix or out of it.
        """
        for own in [*self.mix, *reversed(range(len(self.builds)))]:
            if self.stalls_of(own) >= SURE_STALL:
                return own
        return None

    @property
    def stalls(self) -> float:
        """The share of battles with the mix that stall: a staller's, or else its own."""
        if self.staller is not None:
            return self.stalls_of(self.staller)
        return sum(weight * self.stalls_of(own) for own, weight in self.mix.items())


def assumptions_of(builds: Sequence[Build]) -> set[Assumption]:
    """What battles between these builds rest on. Each meets the next."""
    fleets = [build.fleet for build in builds]
    assumptions: set[Assumption] = set()
    for pair in zip(fleets, [*fleets[1:], *fleets[:1]], strict=True):
        assumptions.update(Matchup(pair, allow_illegal=True).rests_on)
    return assumptions


def _is_clear(result: SeriesResult) -> bool:
    """A mix turns on the close matches, so one that is far from even needs few battles."""
    return abs(result.points - 0.5) >= CLEAR * result.error


def fight_newest(
    builds: Sequence[Build], seed: int, effort: float = SERIES_EFFORT
) -> tuple[list[SeriesResult], Work]:
    """Fight the last of these builds against each of them."""
    work = Work()
    own = builds[-1].fleet
    results = [
        fight_series(own, foe.fleet, seed + index, work, SERIES_BATTLES, effort, _is_clear)
        for index, foe in enumerate(builds)
    ]
    return results, work
