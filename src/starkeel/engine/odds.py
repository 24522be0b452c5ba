"""Exact odds of one ship's attacks on another."""

import functools
import math
import operator
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from starkeel.core import limits
from starkeel.core.battle import Unit
from starkeel.core.dice import Table
from starkeel.core.errors import Unusable
from starkeel.core.ruleset import Shot
from starkeel.engine.exact import tallied
from starkeel.engine.layout import layout_of
from starkeel.engine.matchup import Matchup

State = tuple[int, ...]
FRESH = 0


@dataclass(frozen=True)
class Damage:
    """The chance of each amount reaching the hull, from the least amount up."""

    chances: dict[int, Fraction]

    @property
    def mean(self) -> Fraction:
        return sum((amount * chance for amount, chance in self.chances.items()), Fraction())

    def at_least(self, least: int | Fraction) -> Fraction:
        return sum((chance for amount, chance in self.chances.items() if amount >= least), Fraction())


@dataclass(frozen=True)
class Odds:
    matchup: Matchup
    attacks: list[tuple[Shot, Damage]]  # each a single shot at the undamaged target
    soaked: list[Fraction]  # for each attack, the chance that it only wears down a shield, barrier or sink
    volley: Damage  # everything in one round, with shields wearing down from shot to shot
    hull: Fraction  # the target's


class Gallery:
    """Two fresh ships, and the means to put the target back as it was between shots."""

    def __init__(self, matchup: Matchup) -> None:
        if [len(fleet.berths) for fleet in matchup.fleets] != [1, 1]:
            raise Unusable("odds are of one ship against another: give two designs, or use simulate")
        battle = matchup.muster()
        attacker, target = (next(ship for ship in battle.ships if ship.side == side) for side in (0, 1))
        self.target: Unit = target
        self.shots = matchup.ruleset.shots(battle, attacker, target)
        self._keys = layout_of(type(target)).numbers
        self._numbers = operator.attrgetter(*self._keys)
        self._hull = target.hull
        self._states = [self._numbers(target)]  # each that the target has been in, known by its place here
        self._places = {self._states[FRESH]: FRESH}
        self._changing: set[int] = set()  # the numbers in which they differ

    def _state(self) -> int:
        self.target.hull = self._hull  # damage is added up apart, so that more states are alike
        state: State = self._numbers(self.target)
        place = self._places.setdefault(state, len(self._states))
        if place == len(self._states):
            self._states.append(state)
            self._changing.update(i for i, fresh in enumerate(self._states[FRESH]) if state[i] != fresh)
        return place

    def fire(self, shot: Shot, state: int, table: Table) -> tuple[int, int]:
        for index in self._changing:
            setattr(self.target, self._keys[index], self._states[state][index])
        return shot.fire(table), self._state()

    def soaked(self, shot: Shot) -> Fraction:
        counts, whole = tallied(functools.partial(self.fire, shot, FRESH))
        return Fraction(sum(n for (amount, then), n in counts.items() if not amount and then != FRESH), whole)

    def damage(self, volley: Sequence[tuple[Shot, int]]) -> Damage:
        """Carry the ways to reach each state and damage from shot to shot, over one common denominator."""
        ways, out_of = {FRESH: {0: 1}}, 1
        for shot, times in volley:
            known: dict[int, tuple[list[tuple[int, int, int]], int]] = {}
            for _ in range(times):
                for at in ways.keys() - known.keys():
                    counts, whole = tallied(functools.partial(self.fire, shot, at))
                    known[at] = [(amount, then, count) for (amount, then), count in counts.items()], whole
                scale = math.lcm(*(known[at][1] for at in ways))
                after: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))
                for at, totals in ways.items():
                    moves, factor = known[at][0], scale // known[at][1]
                    for amount, then, weight in moves:
                        sums, weight = after[then], weight * factor
                        for total, count in totals.items():
                            sums[total + amount] += count * weight
                ways, out_of = after, out_of * scale
        overall = Counter[int]()
        for totals in ways.values():
            overall.update(totals)
        return Damage({total: Fraction(overall[total], out_of) for total in sorted(overall)})


def odds(matchup: Matchup) -> Odds:
    """The first side's attacks on the second: in range, between undamaged ships with no special orders."""
    gallery = Gallery(matchup)
    limits.at_most(limits.VOLLEY, sum(shot.times for shot in gallery.shots), "shots in a volley")
    attacks = [(shot, gallery.damage([(shot, 1)])) for shot in gallery.shots]
    volley = gallery.damage([(shot, shot.times) for shot in gallery.shots])
    soaked = [gallery.soaked(shot) for shot in gallery.shots]
    return Odds(matchup, attacks, soaked, volley, Fraction(gallery.target.full_hull, gallery.target.GRAIN))
