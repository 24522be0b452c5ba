"""Exact odds of one ship's attacks on another."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from starkeel.core import limits
from starkeel.core.battle import Unit
from starkeel.core.dice import Table
from starkeel.core.errors import Unusable
from starkeel.core.ruleset import Shot
from starkeel.engine.exact import outcomes
from starkeel.engine.layout import layout_of
from starkeel.engine.matchup import Matchup

State = tuple[int, ...]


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
        self._hull = target.hull
        self.fresh = self._state()

    def _state(self) -> State:
        self.target.hull = self._hull  # damage is added up apart, so that more states are alike
        return tuple(getattr(self.target, key) for key in self._keys)

    def fire(self, shot: Shot, state: State, table: Table) -> tuple[int, State]:
        for key, value in zip(self._keys, state, strict=True):
            setattr(self.target, key, value)
        return shot.fire(table), self._state()

    def damage(self, volley: Sequence[tuple[Shot, int]]) -> Damage:
        """Carry the ways to reach each state and damage from shot to shot, over one common denominator."""
        ways: dict[State, Counter[int]] = {self.fresh: Counter({0: 1})}
        out_of = 1
        for shot, times in volley:
            known: dict[State, dict[tuple[int, State], Fraction]] = {}
            for _ in range(times):
                for state in ways.keys() - known.keys():
                    known[state] = outcomes(lambda table: self.fire(shot, state, table))  # noqa: B023
                scale = math.lcm(*(chance.denominator for s in ways for chance in known[s].values()))
                after: dict[State, Counter[int]] = defaultdict(Counter)
                for state, totals in ways.items():
                    for (amount, then), chance in known[state].items():
                        weight, reached = chance.numerator * (scale // chance.denominator), after[then]
                        for total, count in totals.items():
                            reached[total + amount] = reached.get(total + amount, 0) + count * weight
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
    return Odds(matchup, attacks, volley, Fraction(gallery.target.full_hull, gallery.target.GRAIN))
