"""How good some battles were for one team, and how sure that is."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from starkeel.core.battle.state import Ending
from starkeel.engine.tally import WHOLE_HULL, Tally

WORTH_OF_A_DRAW = 1 / 3  # where a win is worth 1
WORTH_OF_HARM = 0.1  # of destroying all of the enemy's hull
LEAST_VARIANCE = 0.003  # of a battle's score, even when all battles end the same way


class Force(NamedTuple):
    """One side of a battle."""

    team: int
    ships: int  # auxiliaries are not counted


class Results(NamedTuple):
    """One team's view of some battles. All but `battles` are shares, from 0 to 1."""

    battles: int
    wins: float
    losses: float
    wiped_out: float  # nobody was left, or enemies met objectives at once
    stalls: float  # nobody could hurt anybody, or the rounds ran out
    harm_done: float
    harm_taken: float
    ships_lost: float

    @classmethod
    def of(cls, tally: Tally, team: int, forces: Sequence[Force]) -> Self:
        battles = max(1, tally.battles)
        own = [side for side, force in enumerate(forces) if force.team == team]
        enemies = [side for side, force in enumerate(forces) if force.team != team]

        def per_ship(totals: Sequence[int], sides: Sequence[int]) -> float:
            ships = sum(forces[side].ships for side in sides)
            return sum(totals[side] for side in sides) / max(1, ships * battles)

        stalls = tally.endings[Ending.STALEMATE] + tally.endings[Ending.ROUND_LIMIT]
        return cls(
            battles=battles,
            wins=tally.wins[team] / battles,
            losses=(sum(tally.wins) - tally.wins[team]) / battles,
            wiped_out=(tally.endings[Ending.ALL_GONE] + tally.endings[Ending.TIED]) / battles,
            stalls=stalls / battles,
            harm_done=1 - per_ship(tally.hull_left, enemies) / WHOLE_HULL,
            harm_taken=1 - per_ship(tally.hull_left, own) / WHOLE_HULL,
            ships_lost=per_ship(tally.destroyed, own),
        )

    @property
    def error(self) -> float:
        """The standard error of a score. Most of it comes from which battles are won and lost."""
        variances = []
        for share in (self.wins, self.losses):
            smoothed = (share * self.battles + 1) / (self.battles + 2)
            variances.append(smoothed * (1 - smoothed))
        return math.sqrt((max(variances) + LEAST_VARIANCE) / self.battles)


Score = Callable[[Results], float]


def wanting_victory(results: Results) -> float:
    """The score of a side that has come to fight.

    A draw is worth less than half a win, as the question is who wins. A battle that peters out is a
    draw only to a plan that also wins: merely avoiding battle scores nothing. Harm done guides a
    side that has yet to find any way to win.
    """
    worth_of_a_stall = min(results.wins, WORTH_OF_A_DRAW)
    draws = WORTH_OF_A_DRAW * results.wiped_out + worth_of_a_stall * results.stalls
    return results.wins + draws + WORTH_OF_HARM * results.harm_done
