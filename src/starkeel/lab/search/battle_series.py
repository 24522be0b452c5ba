"""Battles between a candidate and one foe, a few more at a time."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from starkeel.core.battle.state import Ending
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.matchup import Matchup
from starkeel.engine.tally import WHOLE_HULL
from starkeel.engine.trials import Trials
from starkeel.lab.search.work import Work

# Effort, for each word of the battle's state or each attack
SETTING_OUT = 1.1
EACH_BATCH = 0.03
EACH_ROUND = 0.0002
EACH_ATTACK = 0.02
# uncompiled: for each ship of a battle, and each of its rounds and attacks
PLAIN_SHIP = 50
PLAIN_TURN = 10
# large fleets vary less, and begin with fewer battles
FIRST_BATTLES = 32
FIRST_SHIPS = 640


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


class BattleSeries:
    def __init__(self, own: Fleet, foe: Fleet, seed: int, work: Work) -> None:
        self.trials = Trials(Matchup([own, foe], allow_illegal=True))
        self.tally = self.trials.blank()
        self.seed = seed
        self.work = work
        self.ships = len(own.berths) + len(foe.berths)
        self.first = max(2, min(FIRST_BATTLES, FIRST_SHIPS // self.ships))
        self.setting_out = 100 + SETTING_OUT * self.trials.words
        self.fighting = 0.0
        work.effort += self.setting_out

    def fight_to(self, battles: int) -> Outcome:
        more = self.trials.run(self.seed, self.tally.battles, battles)
        tally = self.tally = self.tally + more
        effort = EACH_ROUND * more.rounds * self.trials.words + EACH_ATTACK * more.attacks
        if not self.trials.compiled:
            effort = (
                self.ships * (PLAIN_SHIP * more.battles + PLAIN_TURN * more.rounds)
                + PLAIN_TURN * more.attacks
            )
        self.fighting += effort
        self.work.battles += more.battles
        self.work.effort += 30 + EACH_BATCH * self.trials.words + effort
        matchup = self.trials.matchup
        wins, losses = (tally.wins[team] / battles for team in matchup.teams)
        ships = [battles * len(fleet.berths) for fleet in matchup.fleets]
        taken, done = (1 - tally.hull_left[side] / (WHOLE_HULL * ships[side]) for side in (0, 1))
        stalls = tally.endings[Ending.STALEMATE] + tally.endings[Ending.ROUND_LIMIT]
        drove_off = not done and tally.escaped[1] > 0 and self._threatens
        return Outcome(
            battles, wins, losses, stalls / battles, taken, done, tally.rounds / battles, drove_off
        )

    @cached_property
    def _threatens(self) -> bool:
        matchup = self.trials.matchup
        battle = matchup.muster()
        own, foes = ([ship for ship in battle.ships if ship.side == side] for side in (0, 1))
        self.work.effort += SETTING_OUT * self.trials.words
        return any(
            matchup.ruleset.can_hurt(battle, ship, foe)
            for ship in own
            for foe in foes
            if not foe.auxiliary
        )


def next_stage(bouts: Sequence[BattleSeries], most: int, effort: float) -> int:
    """How many battles each should have next: four times as many, if the effort allows. 0 if it is
    time to stop.

    It is always worth as much effort to fight as it took to set out.
    """
    battles = max(bout.tally.battles for bout in bouts)
    spent = sum(bout.fighting for bout in bouts)
    allowed = max(effort, sum(bout.setting_out for bout in bouts))
    affordable = int(battles * allowed / max(spent, 1))
    return (
        min(most, 4 * battles, affordable)
        if battles < most and 2 * affordable >= 3 * battles
        else 0
    )


def settle(
    own: Fleet, foe: Fleet, seed: int, work: Work, most: int = 1000, effort: float = 6000
) -> Outcome:
    """Up to `most` battles: fewer if they are slow, or all go one way."""
    bout = BattleSeries(own, foe, seed, work)
    outcome = bout.fight_to(bout.first)
    while battles := next_stage([bout], most, effort):
        outcome = bout.fight_to(battles)
        if outcome.points in (0, 1):
            break
    return outcome
