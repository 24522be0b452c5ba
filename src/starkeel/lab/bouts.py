"""Battles between a candidate and one foe, a few more at a time."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from starkeel.core.battle import Ending
from starkeel.core.design import Design
from starkeel.core.fleet import Fleet
from starkeel.engine.matchup import Matchup
from starkeel.engine.tally import WHOLE_HULL
from starkeel.engine.trials import Trials
from starkeel.lab.work import Work

# Effort, for each word of the battle's state or each attack
SETTING_OUT, EACH_BATCH, EACH_ROUND, EACH_ATTACK = 1.1, 0.03, 0.0002, 0.02
EACH_PLAIN_ROUND = 10


class Outcome(NamedTuple):
    """From the candidate's side. Wins, losses, stalls and harm are shares, from 0 to 1."""

    battles: int
    wins: float
    losses: float
    stalls: float  # nobody could hurt anybody, or time ran out
    harm_taken: float
    harm_done: float
    rounds: float
    drove_off: bool  # the foe fled unharmed, from something that could have hurt it

    @property
    def points(self) -> float:
        """A draw is half a win."""
        return (1 + self.wins - self.losses) / 2

    @property
    def reversed(self) -> "Outcome":
        harm = self.harm_done, self.harm_taken
        return Outcome(self.battles, self.losses, self.wins, self.stalls, *harm, self.rounds, False)


class Bout:
    def __init__(self, own: Fleet, foe: Fleet, seed: int, work: Work) -> None:
        self.trials = Trials(Matchup([own, foe], allow_illegal=True))
        self.tally, self.seed, self.work = self.trials.blank(), seed, work
        work.effort += 100 + SETTING_OUT * self.trials.words

    def fight_to(self, battles: int) -> Outcome:
        more = self.trials.run(self.seed, self.tally.battles, battles)
        tally = self.tally = self.tally + more
        self.work.battles += more.battles
        per_word = EACH_BATCH + EACH_ROUND * more.rounds
        self.work.effort += 30 + per_word * self.trials.words + EACH_ATTACK * more.attacks
        self.work.effort += 0 if self.trials.compiled else EACH_PLAIN_ROUND * more.rounds
        matchup = self.trials.matchup
        wins, losses = (tally.wins[team] / battles for team in matchup.teams)
        ships = [battles * len(fleet.berths) for fleet in matchup.fleets]
        taken, done = (1 - tally.hull_left[side] / (WHOLE_HULL * ships[side]) for side in (0, 1))
        stalls = tally.endings[Ending.STALEMATE] + tally.endings[Ending.ROUND_LIMIT]
        drove_off = not done and tally.escaped[1] > 0 and self._threatens
        return Outcome(battles, wins, losses, stalls / battles, taken, done, tally.rounds / battles, drove_off)

    @cached_property
    def _threatens(self) -> bool:
        matchup = self.trials.matchup
        battle = matchup.muster()
        own, foes = ([ship for ship in battle.ships if ship.side == side] for side in (0, 1))
        self.work.effort += SETTING_OUT * self.trials.words
        return any(matchup.ruleset.can_hurt(battle, ship, foe) for ship in own for foe in foes if not foe.auxiliary)


def settle(own: Fleet, foe: Fleet, seed: int, work: Work, most: int = 1000, effort: float = 4000) -> Outcome:
    """Up to `most` battles: fewer if they are slow, or all go one way."""
    bout, limit = Bout(own, foe, seed, work), work.effort + effort
    outcome = bout.fight_to(32)
    while outcome.battles < most and work.effort < limit:
        outcome = bout.fight_to(min(most, 4 * outcome.battles))
        if outcome.points in (0, 1):
            break
    return outcome


class Purse(NamedTuple):
    """How a design is fielded: as many copies as `stake` buys, up to `most`."""

    stake: Fraction = Fraction()
    most: int = 1

    def copies(self, price: Fraction) -> int:
        return max(1, min(self.most, self.stake // price if price > 0 else self.most))

    def fleet(self, design: Design) -> Fleet:
        return Fleet.of(design, self.copies(design.price))
