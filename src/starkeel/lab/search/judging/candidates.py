"""Designs that have been judged, and how to pick a few that differ from each other."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from starkeel.core.fields import Choice
from starkeel.core.ships.design import Design
from starkeel.core.ships.fleet import Fleet
from starkeel.lab.search.fleet_design import FleetDesign
from starkeel.lab.search.judging.goals import WORST, BattleGoal, BattleLimit, Foe
from starkeel.lab.search.space import Space
from starkeel.lab.search.work import Work


class Candidate(NamedTuple):
    """A design or, in a search for mixed fleets, a fleet and its first design."""

    design: Design
    value: float = WORST  # for the goal
    faults: float = 0  # their total weight
    tie_break: float = 0
    fleet: FleetDesign | None = None

    @classmethod
    def of(cls, found: Design | FleetDesign, value: float = WORST) -> "Candidate":
        if isinstance(found, Design):
            return cls(found, value)
        return cls(found.designs[0], value, tie_break=-found.ships, fleet=found)

    @property
    def found(self) -> Design | FleetDesign:
        return self.fleet or self.design

    @property
    def designs(self) -> list[Design]:
        return self.fleet.designs if self.fleet else [self.design]

    def side_against(self, foe: Foe) -> Fleet:
        return self.fleet.fleet if self.fleet else foe.plan.fleet(self.design)

    def judged_by(self, goal: BattleGoal, seed: int, work: Work, limit: BattleLimit) -> "Candidate":
        if self.fleet:
            return Candidate.of(self.fleet, goal.judge_fleet(self.fleet, seed, work, limit=limit))
        return Candidate(self.design, goal.judge(self.design, seed, work, limit=limit))


def rank(candidate: Candidate) -> tuple[float, float, float]:
    """A key to sort by. The better candidate has the higher one."""
    return -candidate.faults, candidate.value, candidate.tie_break


def components(space: Space, design: Design) -> frozenset[object]:
    """A design's named choices, such as its hull, and its parts in whatever numbers."""
    choices = [design[field.key] for field in space.fields if isinstance(field, Choice)]
    names = [choice for choice in choices if isinstance(choice, str)]
    return frozenset([*names, *(line.part for line in design["parts"])])


def _components_and_options(space: Space, design: Design) -> frozenset[object]:
    options = {(line.part, repr(line.options)) for line in design["parts"]}
    return components(space, design) | options


def best_distinct(space: Space, candidates: Iterable[Candidate], most: int) -> list[Candidate]:
    """Pick the best, leaving out any that only adds parts to a better one.

    Spare places go to designs that differ only in their parts' options.
    """
    ranked = sorted(candidates, key=rank, reverse=True)
    best: list[Candidate] = []
    for features_of in (components, _components_and_options):
        taken = [_features(space, candidate, features_of) for candidate in best]
        for candidate in ranked:
            if len(best) >= most:
                return best
            features = _features(space, candidate, features_of)
            if not any(features >= other for other in taken):
                taken.append(features)
                best.append(candidate)
    return best


def _features(
    space: Space, candidate: Candidate, features_of: Callable[[Space, Design], frozenset[object]]
) -> set[object]:
    features: set[object] = set()
    for design in candidate.designs:
        features |= features_of(space, design)
    return features
