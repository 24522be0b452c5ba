"""A scenario's objectives, as a battle holds them. `state.py` judges them after each round."""

from dataclasses import dataclass
from enum import IntEnum


class Fate(IntEnum):
    """What an objective asks of some ships."""

    DESTROYED = 0
    GETS_AWAY = 1
    LASTS = 2  # it is still in the battle at the end of a round


@dataclass(frozen=True, slots=True)
class Objective:
    """A side's team wins as soon as `needed` of these ships have this fate."""

    side: int
    team: int
    fate: Fate
    ships: tuple[int, ...]  # their positions in `Battle.ships`
    needed: int
    round: int  # that they must last to the end of
    text: str  # such as "Mule gets away"
