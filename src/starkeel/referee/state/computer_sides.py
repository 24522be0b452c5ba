"""Which sides of a game the computer plays, and how well."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from starkeel.core.fields import Choice
from starkeel.core.text.words import join_words

Difficulty = Literal["hard", "easy"]
DIFFICULTY = Choice(
    "difficulty",
    "hard plans every round; easy makes mistakes",
    options=get_args(Difficulty),
    default="hard",
)
WHAT_IT_KNOWS = (
    "It knows every side's designs, and otherwise only what its own ships can see. "
    "It never knows another side's orders, or how the dice will fall."
)
CANNOT_PLAN = (
    "The computer cannot plan here, because the rules are not compiled. It plays by usual tactics."
)


class ComputerSides(NamedTuple):
    """In a `solo` game there is no referee: the one player moves it on."""

    sides: Sequence[int] = ()
    difficulty: Difficulty = "hard"
    solo: bool = False

    def describe(self, names: Sequence[str]) -> str:
        """What the players are told, given what they call each side."""
        if not self.sides:
            return ""
        played = join_words(names[side] for side in self.sides)
        return f"The computer plays {played}, at the {self.difficulty} level. {WHAT_IT_KNOWS}"
