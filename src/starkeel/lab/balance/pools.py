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
from starkeel.lab.search.battle_series import Outcome, settle
from starkeel.lab.search.fleet_plan import Purse
from starkeel.lab.search.goals import Contest, Foe, scoring
from starkeel.lab.search.mutator import Knack
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work

CLOSE = 0.05  # points from an even match that count as even
CALM = 8  # steps in which nothing beats the mix, after which a pool has settled
MOST_FOES = 4
DASH = 0.1


def has(design: Design, part: str) -> bool:
    return any(entry.part == part for entry in design["parts"])


@dataclass(frozen=True)
class Arena:
    space: Space
    purse: Purse
    designs: Sequence[Design] = ()
    rows: Sequence[Sequence[Outcome]] = ()  # each design against those before it, and then itself
    edges: Sequence[float] = ()  # in each step, the most points that a new design took from the mix
    # The `canonical_key` of the designs that no search has been over
    examples: frozenset[str] = frozenset()
    explorer: Design | None = None
    knack: Knack | None = None

    @property
    def title(self) -> str:
        if self.purse.most > 1:
            return f"Fleets of {format_value(self.purse.stake)}"
        return (
            f"{'Flagships' if self.purse.escort else 'Duels'} at {format_value(self.space.budget)}"
        )

    def under(self, rules: Rules) -> "Arena":
        """To be founded again under other house rules."""
        return replace(self, space=self.space.but(rules=rules), purse=self.purse.under(rules))

    def rests_on(self, designs: Sequence[Design]) -> set[Assumption]:
        fleets = [self.purse.fleet(design) for design in designs]
        pairs = zip(fleets, [*fleets[1:], fleets[0]], strict=True)
        return {
            reliance for pair in pairs for reliance in Matchup(pair, allow_illegal=True).rests_on
        }

    def outcome(self, own: int, foe: int) -> Outcome:
        return self.rows[own][foe] if foe <= own else self.rows[foe][own].reversed

    def points(self, own: int, foe: int) -> float:
        return 0.5 if own == foe else self.outcome(own, foe).points

    @cached_property
    def _merits(self) -> list[float]:
        """Each design's points against the whole pool. An example may carry what it does not need,
        and comes last.
        """
        places = range(len(self.designs))
        means = [sum(self.points(own, foe) for foe in places) / len(places) for own in places]
        return [
            mean - (design.canonical_key in self.examples)
            for mean, design in zip(means, self.designs, strict=True)
        ]

    @cached_property
    def mix(self) -> dict[int, float]:
        """The equilibrium: the designs in it by their place, from the most fielded down."""
        places = range(len(self.designs))
        weights = equilibrium(
            [[self.points(own, foe) for foe in places] for own in places], self._merits
        )
        return {
            place: weights[place]
            for place in sorted(places, key=lambda place: -weights[place])
            if weights[place]
        }

    def against_mix(self, own: int) -> float:
        return sum(weight * self.points(own, foe) for foe, weight in self.mix.items())

    @cached_property
    def ranking(self) -> list[int]:
        """The mix, and then the others by how well they do against it."""
        others = [place for place in reversed(range(len(self.designs))) if place not in self.mix]
        return [
            *self.mix,
            *sorted(others, key=lambda at: -self.against_mix(at) - self._merits[at] / 10),
        ]

    @property
    def finest(self) -> list[Design]:
        """By rank, without the examples that are not in the mix."""
        return [self.designs[at] for at in self.ranking if at in self.mix or self._merits[at] >= 0]

    @cached_property
    def contenders(self) -> list[Design]:
        """The mix, and those that hold their own against it and do as well against the rest."""
        least = max(0, min(self._merits[place] for place in self.mix) - CLOSE)
        close = [
            at
            for at in self.ranking
            if self.against_mix(at) >= 0.5 - CLOSE and self._merits[at] >= least
        ]
        return [
            self.designs[place] for place in self.ranking if place in self.mix or place in close
        ]

    def share(self, part: str) -> float:
        return sum(weight for place, weight in self.mix.items() if has(self.designs[place], part))

    @property
    def stalls(self) -> float:
        """The share of battles within the mix that nobody can finish."""
        pairs = self.mix.items()
        return sum(a * b * self.outcome(own, foe).stalls for own, a in pairs for foe, b in pairs)

    @property
    def edge(self) -> float:
        """The most that a new design has lately taken from the mix."""
        return max([0.5, *self.edges[-CALM:]])

    @property
    def settled(self) -> bool:
        return len(self.edges) >= CALM and self.edge <= 0.5 + CLOSE

    def contest(self, random: Random) -> Contest:
        """The mix, with a dash of another design: against a mix that draws with everything, nothing
        would matter.
        """
        others = self.ranking[len(self.mix) :]
        mix = list(self.mix.items())[:MOST_FOES] + [
            (at, DASH) for at in random.sample(others, min(1, len(others)))
        ]
        total = sum(weight for _, weight in mix)
        return Contest(
            [Foe(self.purse.fleet(self.designs[at]), w / total, self.purse) for at, w in mix],
            scoring,
        )

    def only(self, places: Sequence[int]) -> "Arena":
        rows = [
            [self.outcome(own, foe) for foe in places[: index + 1]]
            for index, own in enumerate(places)
        ]
        return replace(self, designs=[self.designs[place] for place in places], rows=rows)


def last_row(
    purse: Purse, designs: Sequence[Design], seed: int, effort: float = 4000
) -> tuple[list[Outcome], Work]:
    """The last of these designs against each of them."""
    work = Work()
    own = purse.fleet(designs[-1])
    return [
        settle(own, purse.fleet(foe), seed + at, work, effort=effort)
        for at, foe in enumerate(designs)
    ], work


def mean_share(arenas: Sequence[Arena], part: str) -> float:
    """Flagships do not count: their escorts do most of the fighting, so a poor choice of gun costs
    them little.
    """
    counted = [arena for arena in arenas if not arena.purse.escort] or arenas
    return sum(arena.share(part) for arena in counted) / len(counted)


def is_bought(arenas: Sequence[Arena], part: str) -> bool:
    return any(has(design, part) for arena in arenas for design in arena.contenders)
