"""Real dice, typed in."""

import re
from collections.abc import Sequence

from starkeel.core.dice import Table
from starkeel.core.errors import Unusable
from starkeel.core.text.words import count_of, quoted
from starkeel.engine.fight import StoryLine


class DiceWanted(Unusable):
    """The typed dice ran out. `told` is the story so far, and `purpose` names who and what the next
    is for.
    """

    def __init__(self, used: int, sides: int, told: Sequence[str], purpose: str) -> None:
        self.sides = sides
        self.told = told
        self.wanted = f"a d{sides}" + (f" ({purpose})" if purpose else "")
        super().__init__(
            f"after {count_of(used, 'die', 'dice')} the round needs {self.wanted}. Nothing has changed."
        )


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
    """Once the faces run out it plays on with middling ones, only to learn what the next die was
    for.
    """

    def __init__(self, faces: Sequence[int]) -> None:
        self.faces = faces
        self.used = 0
        self.lines: Sequence[StoryLine] = ()  # the referee's, as they are written
        self._short: tuple[int, int] | None = None

    def face(self, sides: int) -> int:
        if self.used == len(self.faces):
            self._short = self._short or (sides, len(self.lines))
            return (sides + 1) // 2
        face = self.faces[self.used]
        if not 1 <= face <= sides:
            raise BadDie(self.used, f"die {self.used + 1} is a d{sides}, which cannot show {face}")
        self.used += 1
        return face

    def check_enough(self) -> None:
        if self._short:
            sides, heard = self._short
            details = (self.lines[heard].details if heard < len(self.lines) else None) or {}
            names = [value for value in details.values() if isinstance(value, str)][:3]
            raise DiceWanted(
                self.used, sides, [line.text for line in self.lines[:heard]], ", ".join(names)
            )

    def check_all_used(self) -> None:
        if self.used < len(self.faces):
            raise BadDie(
                self.used,
                f"{count_of(len(self.faces), 'die', 'dice')} typed, and {self.used} needed",
                spare=True,
            )
