"""Dice, and the Table through which every rule rolls and reports."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from starkeel.core import limits
from starkeel.core.errors import Unusable
from starkeel.core.text.words import quoted


@dataclass(frozen=True, slots=True)
class Dice:
    """A figure such as 2d12+1. With a count of 0 it is a plain number."""

    count: int = 0
    sides: int = 6
    plus: int = 0

    @property
    def lowest(self) -> int:
        return self.count + self.plus

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.plus

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")


def parse_dice(text: str) -> Dice:
    bare = "".join(text.lower().split())
    if re.fullmatch(r"[+-]?[0-9]{1,6}", bare):
        return Dice(plus=int(bare))
    found = re.fullmatch(r"([0-9]{0,6})d([0-9]{1,6})([+-][0-9]{1,6})?", bare)
    if not found or not int(found[2]):
        raise Unusable(f'{quoted(text)} is not dice, such as "2d6+1"')
    dice = Dice(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    limits.at_most(limits.DICE, dice.count, "dice")
    limits.at_most(limits.DICE, dice.sides, "sides on a die")
    return dice


class Roll(NamedTuple):
    """One die as it fell."""

    sides: int
    face: int


class Table:
    """Where a rule gets its dice and leaves its events.

    Use the coarsest call that fits: exact odds replay a rule once for each answer that a call can
    give.
    """

    def face(self, sides: int) -> int:
        """Roll one die."""
        raise TypeError("this Table has no dice")

    def tell(self, event: object) -> None:
        """Report what happened, as a NamedTuple of objects and numbers."""

    def announce(self, roll: object) -> int:
        """Say whose dice come next, as a NamedTuple with a `ship`, in case a player rolls them.

        For a check, add what this returns: it is the referee's situational modifier.
        """
        return 0

    def offer_turn(self, ship: object, seat: int) -> bool:
        """Let a player act for one of a crew. True means that the ship has new orders."""
        return False

    def roll(self, count: int, sides: int) -> int:
        result = 0
        for _ in range(count):
            result += self.face(sides)
        return result

    def total(self, pools: tuple[tuple[int, int], ...]) -> int:
        """The sum of several (count, sides) pools. A pool with a negative count is subtracted."""
        result = 0
        for count, sides in pools:
            result += self.roll(count, sides) if count >= 0 else -self.roll(-count, sides)
        return result

    def reaches(self, sides: int, need: int) -> bool:
        """Does one die show `need` or more?"""
        return self.face(sides) >= need

    def gathered(self, rolls: "Callable[[Table], int]") -> int:
        """The result of several rolls that change no state. Exact odds go on once for each result,
        not for each way.

        It is for a rule system's `shots`, and does not compile.
        """
        return rolls(self)

    def over(self, sides: int, number: int) -> bool:
        return self.reaches(sides, number + 1)

    def over_if(self, wanted: bool, sides: int, number: int) -> bool:
        """`wanted and over(...)`. Compiled, it has no branch for the processor to guess at after an
        earlier roll.
        """
        return wanted and self.over(sides, number)

    def under(self, sides: int, number: int) -> bool:
        return not self.reaches(sides, number)


def roll_dice(table: Table, dice: Dice) -> int:
    """The total of a figure such as 2d6+1."""
    return table.roll(dice.count, dice.sides) + dice.plus
