"""The sums kept over many battles. This is compiled with the rules."""

import operator
from dataclasses import dataclass, fields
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
        return sum(map(operator.mul, self.lengths, range(len(self.lengths))))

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
        pairs = [(getattr(self, field.name), getattr(other, field.name)) for field in fields(self)]
        sums: list[Any] = []
        for ours, theirs in pairs:
            if isinstance(ours, list):
                sums.append(list(map(operator.add, ours, theirs)))
            else:
                sums.append(ours + theirs)
        return Tally(*sums)
