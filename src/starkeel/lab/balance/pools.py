"""A pool of designs at one budget, and how each fares against each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from starkeel.core.assumptions import Assumption
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ships.design import Design
from starkeel.core.text.words import format_value
from starkeel.engine.matchup import Matchup
from starkeel.lab.balance.equilibrium import equilibrium
from starkeel.lab.search.changes.mutator import Scores
from starkeel.lab.search.changes.variables import has_part
from starkeel.lab.search.judging.battle_series import SeriesResult, fight_series
from starkeel.lab.search.judging.fleet_plan import FleetPlan
from starkeel.lab.search.judging.goals import BattleGoal, Foe, rate_points
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work

CLOSE = 0.05  # points from an even match that count as even
STEPS_TO_SETTLE = 8  # in which nothing beats the mix
MOST_FOES = 4
OUTSIDER_WEIGHT = 0.1


@dataclass(frozen=True)
class Pool:
    """Good designs for one kind of battle. Each is known by its index in `designs`."""

    space: Space
    plan: FleetPlan
    designs: Sequence[Design] = ()
    results: Sequence[Sequence[SeriesResult]] = ()  # each design against those up to itself
    edges: Sequence[float] = ()  # in each step, the most points that a new design took from the mix
    example_keys: frozenset[str] = frozenset()  # of the designs that no search has been over
    explorer: Design | None = None  # the best of the climber that started far from the mix
    scores: Scores | None = None

    @property
    def title(self) -> str:
        if self.plan.most_copies > 1:
            return f"Fleets of {format_value(self.plan.budget)}"
        battles = "Flagships" if self.plan.escort else "Duels"
        return f"{battles} at {format_value(self.space.budget)}"

    def under(self, rules: Rules) -> "Pool":
        """The pool under other house rules. Its designs have yet to be fitted to them."""
        return replace(self, space=self.space.under(rules), plan=self.plan.under(rules))

    def only(self, indexes: Sequence[int]) -> "Pool":
        results = []
        for count, own in enumerate(indexes, start=1):
            results.append([self.result(own, foe) for foe in indexes[:count]])
        return replace(self, designs=[self.designs[index] for index in indexes], results=results)

    def assumptions(self, designs: Sequence[Design]) -> set[Assumption]:
        """What battles between these designs rest on. Each meets the next."""
        fleets = [self.plan.fleet(design) for design in designs]
        assumptions: set[Assumption] = set()
        for pair in zip(fleets, [*fleets[1:], fleets[0]], strict=True):
            assumptions.update(Matchup(pair, allow_illegal=True).rests_on)
        return assumptions

    def result(self, own: int, foe: int) -> SeriesResult:
        return self.results[own][foe] if foe <= own else self.results[foe][own].for_foe()

    def points(self, own: int, foe: int) -> float:
        return 0.5 if own == foe else self.result(own, foe).points

    def points_against(self, own: int, mix: dict[int, float]) -> float:
        return sum(weight * self.points(own, foe) for foe, weight in mix.items())

    def points_table(self, indexes: Sequence[int]) -> list[list[float]]:
        return [[self.points(own, foe) for foe in indexes] for own in indexes]

    @cached_property
    def _merits(self) -> list[float]:
        """Each design's mean points against the whole pool."""
        table = self.points_table(range(len(self.designs)))
        merits = []
        for design, points in zip(self.designs, table, strict=True):
            merit = sum(points) / len(points)
            if design.canonical_key in self.example_keys:
                merit -= 1  # an example may carry what it does not need, so it comes last
            merits.append(merit)
        return merits

    @cached_property
    def mix(self) -> dict[int, float]:
        """How often to field each design of the equilibrium, from the most fielded down."""
        indexes = range(len(self.designs))
        weights = equilibrium(self.points_table(indexes), self._merits)
        ordered = sorted(indexes, key=lambda index: -weights[index])
        return {index: weights[index] for index in ordered if weights[index]}

    @property
    def mix_designs(self) -> list[Design]:
        return [self.designs[index] for index in self.mix]

    @property
    def leader(self) -> Design:
        return self.mix_designs[0]

    @cached_property
    def ranking(self) -> list[int]:
        """The mix, and then the others by how well they do against it. The newer wins a tie."""
        others = [index for index in reversed(range(len(self.designs))) if index not in self.mix]
        others.sort(key=lambda own: -self.points_against(own, self.mix) - self._merits[own] / 10)
        return [*self.mix, *others]

    @property
    def best_designs(self) -> list[Design]:
        """The designs by rank, without the examples that are not in the mix."""
        kept = [index for index in self.ranking if index in self.mix or self._merits[index] >= 0]
        return [self.designs[index] for index in kept]

    @cached_property
    def contenders(self) -> list[Design]:
        """The mix, and those that hold their own against it and do as well against the rest."""
        least_merit = max(0, min(self._merits[index] for index in self.mix) - CLOSE)
        contenders = []
        for index in self.ranking:
            holds_its_own = self.points_against(index, self.mix) >= 0.5 - CLOSE
            if index in self.mix or (holds_its_own and self._merits[index] >= least_merit):
                contenders.append(self.designs[index])
        return contenders

    def share(self, part: str) -> float:
        """The share of the mix that carries a part."""
        mix = self.mix.items()
        return sum(weight for index, weight in mix if has_part(self.designs[index], part))

    @property
    def stalls(self) -> float:
        """The share of battles within the mix that nobody can finish."""
        share = 0.0
        for own, own_weight in self.mix.items():
            for foe, foe_weight in self.mix.items():
                share += own_weight * foe_weight * self.result(own, foe).stalls
        return share

    @property
    def edge(self) -> float:
        """The most points that a new design has lately taken from the mix."""
        return max([0.5, *self.edges[-STEPS_TO_SETTLE:]])

    @property
    def is_settled(self) -> bool:
        return len(self.edges) >= STEPS_TO_SETTLE and self.edge <= 0.5 + CLOSE

    def goal(self, random: Random) -> BattleGoal:
        """The goal of beating the mix.

        One outsider is added, since against a mix that draws with everything nothing would matter.
        """
        weights = dict(list(self.mix.items())[:MOST_FOES])
        if outsiders := self.ranking[len(self.mix) :]:
            weights[random.choice(outsiders)] = OUTSIDER_WEIGHT
        total = sum(weights.values())
        foes = [
            Foe(self.plan.fleet(self.designs[index]), weight / total, self.plan)
            for index, weight in weights.items()
        ]
        return BattleGoal(foes, rate_points)


def fight_newest(
    plan: FleetPlan, designs: Sequence[Design], seed: int, effort: float = 4000
) -> tuple[list[SeriesResult], Work]:
    """Fight the last of these designs against each of them."""
    work = Work()
    own = plan.fleet(designs[-1])
    results = [
        fight_series(own, plan.fleet(foe), seed + index, work, effort=effort)
        for index, foe in enumerate(designs)
    ]
    return results, work


def mean_share(pools: Sequence[Pool], part: str) -> float:
    """The share of the mixes that carries a part.

    Flagships do not count: their escorts do most of the fighting, so a poor gun costs them little.
    """
    counted = [pool for pool in pools if not pool.plan.escort] or pools
    return sum(pool.share(part) for pool in counted) / len(counted)


def is_bought(pools: Sequence[Pool], part: str) -> bool:
    return any(has_part(design, part) for pool in pools for design in pool.contenders)
