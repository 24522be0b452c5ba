"""Real dice, typed in."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from starkeel.core.battle.crew import RollPrompt
from starkeel.core.dice import Table
from starkeel.core.errors import Unusable
from starkeel.core.text.words import count_of, quoted
from starkeel.engine.fight import StoryLine


class DiceWanted(Unusable):
    """The typed dice ran out. `told` is the story so far, and `wanted` describes the next die.

    Where the rules have crews, `roll` has the dice that are left of the roll that it belongs to.
    """

    def __init__(
        self,
        used: int,
        sides: int,
        told: Sequence[str],
        purpose: str,
        subject: str = "round",
        roll: RollPrompt | None = None,
    ) -> None:
        self.roll = roll
        self.sides = sides
        self.told = told
        self.wanted = f"a d{sides} ({purpose})" if purpose else f"a d{sides}"
        dice = count_of(used, "die", "dice")
        super().__init__(f"after {dice} the {subject} needs {self.wanted}. Nothing has changed.")


class BadDie(Unusable):
    """The typed dice are good up to `used`, and the next does not fit or is `spare`."""

    def __init__(self, used: int, reason: str, *, spare: bool = False) -> None:
        self.used = used
        self.reason = reason
        self.spare = spare
        super().__init__(f"{reason}. Nothing has changed.")


def parse_faces(text: str) -> list[int]:
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if not re.fullmatch("[0-9]{1,6}", word):
            raise Unusable(f"{quoted(word)} is not the face of a die: type numbers, such as 3 5 1")
    return [int(word) for word in words]


class TypedDice(Table):
    """Gives the typed faces in order.

    Once they run out it plays on with middling ones, only to learn what the next die was for.
    """

    def __init__(self, faces: Sequence[int], subject: str = "round") -> None:
        self.faces = faces
        self.subject = subject
        self.prompt: Callable[[Any], RollPrompt] | None = None  # for what the rules announce
        self._announced: RollPrompt | None = None  # the roll that the next die belongs to
        self._announced_until = 0
        self.used = 0
        self.lines: Sequence[StoryLine] = ()  # the referee's, as they are written
        self._missing_sides: int | None = None  # of the first die that was not typed
        self._lines_before = 0  # how many lines had been written by then

    def announce(self, roll: object) -> int:
        if self.prompt and self._missing_sides is None:
            self._announced = self.prompt(roll)
            self._announced_until = self.used + self._announced.dice.count
        return 0

    def face(self, sides: int) -> int:
        if self.used == len(self.faces):
            if self._missing_sides is None:
                self._missing_sides = sides
                self._lines_before = len(self.lines)
            return (sides + 1) // 2
        face = self.faces[self.used]
        if not 1 <= face <= sides:
            raise BadDie(self.used, f"die {self.used + 1} is a d{sides}, which cannot show {face}")
        self.used += 1
        return face

    def check_enough(self) -> None:
        if self._missing_sides is None:
            return
        told = [line.text for line in self.lines[: self._lines_before]]
        roll = self._announced if self.used < self._announced_until else None
        if roll is None:
            raise DiceWanted(self.used, self._missing_sides, told, self._purpose(), self.subject)
        purpose = f"{roll.person}, {roll.text}"
        rest = roll._replace(dice=replace(roll.dice, count=self._announced_until - self.used))
        raise DiceWanted(self.used, self._missing_sides, told, purpose, self.subject, rest)

    def _purpose(self) -> str:
        """Who and what the first missing die was for, where no roll was announced."""
        # The line that was written next names them.
        later = self.lines[self._lines_before :]
        details = later[0].details if later else None
        names = [value for value in (details or {}).values() if isinstance(value, str)]
        return ", ".join(names[:3])

    def check_all_used(self) -> None:
        if self.used < len(self.faces):
            typed = count_of(len(self.faces), "die", "dice")
            raise BadDie(self.used, f"{typed} typed, and {self.used} needed", spare=True)


def dice_between_battles(faces: Sequence[int]) -> TypedDice:
    """There, what the rules announce is the prompt itself."""
    typed = TypedDice(faces, subject="crew")
    typed.prompt = lambda roll: roll
    return typed
