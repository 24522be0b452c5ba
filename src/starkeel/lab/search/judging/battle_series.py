"""Battles between a candidate and one foe, a few more at a time."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, Self

from starkeel.core.battle.state import Ending
from starkeel.core.ships.fleet import Fleet
from starkeel.engine.matchup import Matchup
from starkeel.engine.tally import WHOLE_HULL, Tally
from starkeel.engine.trials import Groundwork, Trials
from starkeel.lab.search.work import Work

# The effort of compiled battles. The first three are for each word of the battle's state.
SETUP_EFFORT = 0.45
BATCH_EFFORT = 0.02
ROUND_EFFORT = 0.0002
ATTACK_EFFORT = 0.02

# The effort of battles in plain Python: for each ship, and for each of its rounds and attacks.
PLAIN_SHIP_EFFORT = 50
PLAIN_TURN_EFFORT = 10

GLANCE_BATTLES = 12
GLANCE_SHIPS = 96
FIRST_BATTLES = 32
FIRST_SHIPS = 640  # large fleets vary less, and begin with fewer battles


class SeriesResult(NamedTuple):
    """How the candidate did. Wins, losses, stalls and harm are shares, from 0 to 1."""

    battles: int
    wins: float
    losses: float
    stalls: float  # nobody could hurt anybody, or time ran out
    harm_taken: float
    harm_done: float
    rounds: float
    drove_off: bool  # the foe fled unharmed, from something that could have hurt it
    attacks: int = 0  # by both sides, in all the battles
    ships: tuple[int, int] = (1, 1)  # its own, and the foe's

    @property
    def points(self) -> float:
        """The share of wins, where a draw is half a win."""
        return (1 + self.wins - self.losses) / 2

    @property
    def error(self) -> float:
        """The standard error of the points. One more win and one more loss are allowed for."""
        battles = self.battles + 2
        decided = ((self.wins + self.losses) * self.battles + 2) / battles
        lead = (self.wins - self.losses) * self.battles / battles
        return math.sqrt((decided - lead**2) / battles) / 2

    def for_foe(self) -> "SeriesResult":
        """The same battles, seen from the other side."""
        return self._replace(
            wins=self.losses,
            losses=self.wins,
            harm_taken=self.harm_done,
            harm_done=self.harm_taken,
            drove_off=False,
            ships=(self.ships[1], self.ships[0]),
        )


class BattleSeries:
    """The matchup has the candidate's side first, and then the foe's."""

    def __init__(
        self, matchup: Matchup, seed: int, work: Work, groundwork: Groundwork | None = None
    ) -> None:
        own, foe = matchup.fleets
        self.trials = Trials(matchup, groundwork=groundwork)
        self.tally: Tally | None = None
        self.battles = 0
        self.rounds = 0
        self.seed = seed
        self.work = work
        self.ships = len(own.berths), len(foe.berths)
        self.setup_effort = 120 + SETUP_EFFORT * self.trials.words
        self.fighting_effort = 0.0
        work.effort += self.setup_effort

    @classmethod
    def of(
        cls, own: Fleet, foe: Fleet, seed: int, work: Work, groundwork: Groundwork | None = None
    ) -> Self:
        """A candidate that shares `groundwork` with others takes the first seat, as they do."""
        matchup = Matchup([own, foe], allow_illegal=True, as_listed=groundwork is not None)
        return cls(matchup, seed, work, groundwork)

    @property
    def glance(self) -> int:
        """The fewest battles that say anything of a design."""
        return max(2, min(GLANCE_BATTLES, GLANCE_SHIPS // sum(self.ships)))

    def fight_first_batch(self) -> SeriesResult:
        return self.fight_to(max(2, min(FIRST_BATTLES, FIRST_SHIPS // sum(self.ships))))

    def fight_to(self, battles: int) -> SeriesResult:
        """Fight on, until there have been this many battles in all."""
        batch = self.trials.run(self.seed, self.battles, battles)
        tally = self.tally + batch if self.tally else batch
        self.tally = tally
        self.battles = battles

        # Count the work.
        words = self.trials.words
        rounds = batch.rounds
        self.rounds += rounds
        if self.trials.compiled:
            effort = ROUND_EFFORT * rounds * words + ATTACK_EFFORT * batch.attacks
        else:
            each_ship = PLAIN_SHIP_EFFORT * batch.battles + PLAIN_TURN_EFFORT * rounds
            effort = sum(self.ships) * each_ship + PLAIN_TURN_EFFORT * batch.attacks
        self.fighting_effort += effort
        self.work.battles += batch.battles
        self.work.effort += 30 + BATCH_EFFORT * words + effort

        # Sum up all the battles so far.
        own_team, foe_team = self.trials.matchup.teams
        stalls = tally.endings[Ending.STALEMATE] + tally.endings[Ending.ROUND_LIMIT]
        harm_done = self._harm_to(tally, 1)
        return SeriesResult(
            battles=battles,
            wins=tally.wins[own_team] / battles,
            losses=tally.wins[foe_team] / battles,
            stalls=stalls / battles,
            harm_taken=self._harm_to(tally, 0),
            harm_done=harm_done,
            rounds=self.rounds / battles,
            drove_off=not harm_done and tally.escaped[1] > 0 and self._can_hurt_foe,
            attacks=tally.attacks,
            ships=self.ships,
        )

    def _harm_to(self, tally: Tally, side: int) -> float:
        ships = self.battles * len(self.trials.matchup.fleets[side].berths)
        return 1 - tally.hull_left[side] / (WHOLE_HULL * ships)

    @cached_property
    def _can_hurt_foe(self) -> bool:
        matchup = self.trials.matchup
        battle = matchup.muster()
        self.work.effort += SETUP_EFFORT * self.trials.words
        own = [ship for ship in battle.ships if ship.side == 0]
        foes = [ship for ship in battle.ships if ship.side == 1 and not ship.auxiliary]
        return any(matchup.ruleset.can_hurt(battle, ship, foe) for ship in own for foe in foes)


def next_total(all_series: Sequence[BattleSeries], most: int, effort: float) -> int:
    """How many battles each series should reach next, or 0 if it is time to stop.

    That is four times as many, if the effort allows. Fighting is always worth as much effort as
    setting up took.
    """
    battles = max(series.battles for series in all_series)
    spent = sum(series.fighting_effort for series in all_series)
    allowed = max(effort, sum(series.setup_effort for series in all_series))
    affordable = int(battles * allowed / max(spent, 1))
    if battles >= most or affordable < 1.5 * battles:
        return 0
    return min(most, 4 * battles, affordable)


def fight_series(
    own: Fleet,
    foe: Fleet,
    seed: int,
    work: Work,
    most: int = 1000,
    effort: float = 6000,
    is_enough: Callable[[SeriesResult], bool] = lambda result: False,
) -> SeriesResult:
    """Fight up to `most` battles: fewer if they are slow, or all go one way."""
    series = BattleSeries.of(own, foe, seed, work)
    result = series.fight_first_batch()
    while not is_enough(result) and (battles := next_total([series], most, effort)):
        result = series.fight_to(battles)
        if result.points in (0, 1) or result.wins == result.losses == 0:
            break
    return result
