"""The sums kept over many battles. This is compiled with the rules."""

import operator
from dataclasses import dataclass
from typing import Any

from starkeel.core.battle.state import Battle, Ending, Status, Unit

WHOLE_HULL = 1_000  # hull left is summed in thousandths, so that large ships cannot overflow it


def hull_share(ship: Unit) -> int:
    return int(WHOLE_HULL * (ship.hull / max(1, ship.full_hull)))


@dataclass(slots=True)
class Tally:
    wins: list[int]  # by team
    endings: list[int]  # by Ending
    lengths: list[int]  # battles, by their number of rounds
    destroyed: list[int]  # ships, by side
    escaped: list[int]
    hull_left: list[int]
    attacks: int = 0

    @classmethod
    def blank(cls, sides: int, round_limit: int) -> "Tally":
        lengths = (sides, len(Ending), round_limit + 1, sides, sides, sides)
        return cls(*([0] * length for length in lengths))  # type: ignore[arg-type]

    @property
    def battles(self) -> int:
        return sum(self.endings)

    @property
    def rounds(self) -> int:
        total = 0
        left = self.battles
        for rounds, battles in enumerate(self.lengths):
            total += rounds * battles
            left -= battles
            if not left:
                break  # most of the list is for battles longer than any that was fought
        return total

    def record(self, battle: Battle[Any]) -> None:
        if battle.winner >= 0:
            self.wins[battle.winner] += 1
        self.endings[battle.ending.value] += 1
        self.lengths[battle.round] += 1
        self.attacks += battle.attacks
        for ship in battle.ships:
            if ship.auxiliary:
                continue
            if ship.status == Status.DESTROYED:
                self.destroyed[ship.side] += 1
            else:
                self.escaped[ship.side] += ship.status == Status.LEFT
                self.hull_left[ship.side] += hull_share(ship)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            wins=_added(self.wins, other.wins),
            endings=_added(self.endings, other.endings),
            lengths=_added(self.lengths, other.lengths),
            destroyed=_added(self.destroyed, other.destroyed),
            escaped=_added(self.escaped, other.escaped),
            hull_left=_added(self.hull_left, other.hull_left),
            attacks=self.attacks + other.attacks,
        )


def _added(ours: list[int], theirs: list[int]) -> list[int]:
    return list(map(operator.add, ours, theirs))
