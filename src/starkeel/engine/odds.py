"""Exact odds of one ship's attacks on another."""

import functools
import math
import operator
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from starkeel.core import limits
from starkeel.core.battle.state import Battle, Unit
from starkeel.core.dice import Table
from starkeel.core.errors import Unusable
from starkeel.core.ruleset import Ruleset, Shot
from starkeel.engine.exact import count_outcomes, ways_to_sum
from starkeel.engine.matchup import Matchup
from starkeel.engine.memory_layout import layout_of

State = tuple[int, ...]
Volley = Sequence[tuple[Shot, int]]  # each with the times that it is fired
FRESH = 0


@dataclass(frozen=True)
class Damage:
    """The ways for each amount to reach the hull, from the least amount up, and out of how many."""

    ways: dict[int, int]
    out_of: int

    @functools.cached_property
    def chances(self) -> dict[int, Fraction]:
        return {amount: Fraction(count, self.out_of) for amount, count in self.ways.items()}

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(amount * count for amount, count in self.ways.items()), self.out_of)

    def chance_of(self, amounts: Iterable[int]) -> Fraction:
        return Fraction(sum(self.ways.get(amount, 0) for amount in amounts), self.out_of)

    def at_least(self, least: int | Fraction) -> Fraction:
        return self.chance_of(amount for amount in self.ways if amount >= least)


@dataclass(frozen=True)
class Chances:
    attacks: list[tuple[Shot, Damage]]  # each a single shot at the target
    # For each attack, the chance that it only wears down a shield, barrier or sink
    soaked: list[Fraction]
    volley: Damage  # everything in one round, with shields wearing down from shot to shot


@dataclass(frozen=True)
class Odds(Chances):
    """Between two new ships."""

    matchup: Matchup
    hull: Fraction  # the target's


class OddsCalculator:
    """Two ships, and the means to put the target back as it was between shots.

    Each state that the target has been in is known by a number, starting with FRESH.
    """

    def __init__(self, ruleset: Ruleset, battle: Battle[Any], attacker: Unit, target: Unit) -> None:
        self.target = target
        self.shots = ruleset.shots(battle, attacker, target)
        self._keys = layout_of(type(target)).numbers
        self._numbers = operator.attrgetter(*self._keys)
        self._hull = target.hull
        self._states = [self._numbers(target)]
        self._places = {self._states[FRESH]: FRESH}
        self._changing: set[int] = set()  # the numbers in which the states differ
        self._outcomes = functools.cache(self._replay)
        self._shield = 0
        if key := ruleset.shield:
            self._shield = getattr(target, key)
            setattr(target, key, 0)
        self._unshielded = self._state()

    @classmethod
    def of(cls, matchup: Matchup) -> "OddsCalculator":
        if [len(fleet.berths) for fleet in matchup.fleets] != [1, 1]:
            raise Unusable(
                "odds are of one ship against another: give two designs, or use simulate"
            )
        battle = matchup.muster()
        attacker = next(ship for ship in battle.ships if ship.side == 0)
        target = next(ship for ship in battle.ships if ship.side == 1)
        return cls(matchup.ruleset, battle, attacker, target)

    def chances(self) -> Chances:
        limits.at_most(limits.VOLLEY, sum(shot.times for shot in self.shots), "shots in a volley")
        attacks = [(shot, self.damage([(shot, 1)])) for shot in self.shots]
        volley = self.damage([(shot, shot.times) for shot in self.shots])
        return Chances(attacks, [self.soaked(shot) for shot in self.shots], volley)

    def _state(self) -> int:
        self.target.hull = self._hull  # damage is added up apart, so that more states are alike
        state: State = self._numbers(self.target)
        place = self._places.setdefault(state, len(self._states))
        if place == len(self._states):
            self._states.append(state)
            self._changing.update(
                i for i, fresh in enumerate(self._states[FRESH]) if state[i] != fresh
            )
        return place

    def fire(self, shot: Shot, state: int, table: Table) -> tuple[int, int]:
        """The damage to the hull, and the state that it leaves the target in."""
        for index in self._changing:
            setattr(self.target, self._keys[index], self._states[state][index])
        return shot.fire(table), self._state()

    def _replay(self, shot: Shot, state: int) -> tuple[dict[tuple[int, int], int], int]:
        return count_outcomes(functools.partial(self.fire, shot, state))

    def soaked(self, shot: Shot) -> Fraction:
        counts, whole = self._outcomes(shot, FRESH)
        return Fraction(
            sum(n for (amount, then), n in counts.items() if not amount and then != FRESH), whole
        )

    def damage(self, volley: Volley) -> Damage:
        volley = [(shot, times) for shot, times in volley if times > 0]
        start = self._unshielded
        wears = any(self._changes_target(shot, start) for shot, _ in volley)
        ways = Counter[int]()
        for total, count in (
            self._one_by_one(volley, start) if wears else self._all_at_once(volley, start)
        ):
            ways[total - min(max(0, total), self._shield)] += count
        return Damage(dict(sorted(ways.items())), ways.total())

    def _changes_target(self, shot: Shot, state: int) -> bool:
        counts, _ = self._outcomes(shot, state)
        return any(after != state for _, after in counts)

    def _all_at_once(self, volley: Volley, state: int) -> Iterable[tuple[int, int]]:
        """The ways to each total, where no shot changes the odds of the next."""
        dice = []
        for shot, times in volley:
            counts, _ = self._outcomes(shot, state)
            faces = {amount: count for (amount, _), count in counts.items()}
            dice.append((faces, times))
        return ways_to_sum(dice).items()

    def _one_by_one(self, volley: Volley, start: int) -> Iterable[tuple[int, int]]:
        """Carry the ways to each state and total from shot to shot, over one common denominator."""
        ways = {start: {0: 1}}
        shots = []
        for shot, times in volley:
            shots += [shot] * times
        for shot in shots:
            scale = math.lcm(*(self._outcomes(shot, state)[1] for state in ways))
            after: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for state, totals in ways.items():
                counts, whole = self._outcomes(shot, state)
                for (amount, then), count in counts.items():
                    sums = after[then]
                    weight = count * (scale // whole)
                    for total, earlier in totals.items():
                        sums[total + amount] += earlier * weight
            ways = after
        for totals in ways.values():
            yield from totals.items()


def odds(matchup: Matchup) -> Odds:
    """The first side's attacks on the second: in range, between undamaged ships with no special
    orders.
    """
    gallery = OddsCalculator.of(matchup)
    found = gallery.chances()
    hull = Fraction(gallery.target.full_hull, gallery.target.GRAIN)
    return Odds(found.attacks, found.soaked, found.volley, matchup, hull)
