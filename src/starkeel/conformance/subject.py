"""The rule system under test, and the designs and battles to test it with."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from starkeel.core.errors import Remedy, StarkeelError
from starkeel.core.rulebook.rules import Rules
from starkeel.core.ruleset import Ruleset
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet, as_fleet
from starkeel.core.ships.sampling import random_design, random_refit
from starkeel.engine.matchup import Matchup
from starkeel.files.loading import Loader


class Failure(Exception):
    """A check that a rule system does not pass, in its author's terms."""

    def __init__(self, complaint: str, remedy: Remedy | None = None) -> None:
        super().__init__(complaint)
        self.remedy = remedy


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


def under_rules(side: Design | Fleet, rules: Rules) -> Fleet:
    fleet = as_fleet(side)
    designs = {id(design): Design(rules, design.values) for design in fleet.designs}
    return replace(
        fleet, berths=[berth._replace(design=designs[id(berth.design)]) for berth in fleet.berths]
    )


def matchup_of(sides: Sequence[Design | Fleet]) -> Matchup:
    return Matchup(sides, allow_illegal=True)


def matchup_name(matchup: Matchup) -> str:
    return " v ".join(matchup.names)


class Subject:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.rules = Rules.as_written(ruleset)

    @cached_property
    def examples(self) -> dict[str, Design | Fleet]:
        return {name: Loader().side(file) for name, file in self.ruleset.examples.items()}

    @property
    def designs(self) -> list[Design]:
        return [side for side in self.examples.values() if isinstance(side, Design)]

    @property
    def fleets(self) -> list[Fleet]:
        return [side for side in self.examples.values() if isinstance(side, Fleet)]

    @property
    def duel(self) -> Matchup:
        return Matchup([self.examples[name] for name in self.ruleset.demo])

    def random_designs(self, count: int) -> list[Design]:
        """Half are examples with a change, and half are drawn from nothing."""
        random = Random(1)
        designs = []
        for index in range(count):
            if index % 2:
                designs.append(random_design(self.rules, random))
            else:
                designs.append(random_refit(random.choice(self.designs), random))
        return designs

    def matchups(self, count: int) -> Iterator[Matchup]:
        """The demo, the fleets, a three-sided battle and an alliance; then examples and random
        designs in pairs.
        """
        return itertools.islice(self._matchups(), count)

    def _matchups(self) -> Iterator[Matchup]:
        random = Random(2)
        sides = list(self.examples.values())
        yield self.duel
        yield from map(matchup_of, itertools.combinations(self.fleets, 2))
        yield matchup_of(random.choices(sides, k=3))
        allies = [
            replace(under_rules(side, self.rules), alliance="allies")
            for side in random.choices(sides, k=2)
        ]
        yield matchup_of([allies[0], random.choice(sides), allies[1]])
        for odd in self.random_designs(1000):
            yield matchup_of([random.choice(sides), random.choice(sides)])
            try:
                matchup = matchup_of([Fleet.of(odd, random.choice((1, 2))), random.choice(sides)])
                matchup.muster()
            except StarkeelError:
                continue
            yield matchup
