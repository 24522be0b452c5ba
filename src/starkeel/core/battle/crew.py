"""Several players aboard one ship: their seats, what each can do, and the dice that each rolls.

A rule system's `crew` module has a `CREW` in these terms. Its rules also call `Table.offer_turn`
and `Table.announce`, which cost nothing in a simulation.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from starkeel.core.battle.scene import Scene
from starkeel.core.dice import Dice
from starkeel.core.fields import Field, Values


class Post(NamedTuple):
    """One of a crew. The ship's `order_form` has a Group of this name for their orders."""

    name: str
    duties: str  # such as "pilot and navigation"


class RollPrompt(NamedTuple):
    """A roll that is about to be made. Only a check takes a referee's modifier."""

    person: str  # as their Post names them
    purpose: str  # such as "attack on Kestrel"
    dice: Dice  # with all that is added to them
    ship: Any = None  # None between battles
    against: str = ""  # such as "DC 15"
    is_check: bool = False

    @property
    def text(self) -> str:
        """Such as "attack on Kestrel: d20+6 against Defense 13"."""
        return f"{self.purpose}: {self.roll}"

    @property
    def roll(self) -> str:
        dice = str(self.dice)
        if self.dice.count == 1:
            dice = dice.removeprefix("1")
        return f"{dice} against {self.against}" if self.against else dice


class StationAction(NamedTuple):
    """Something that a person could do, or has chosen to do."""

    name: str
    about: str
    cost: str  # such as "move action"
    odds: str  # its check and DC; for one that is chosen and cannot be done, why not
    chance: float | None  # of success, where the person could work it out
    toggled: Values  # the person's orders once it is added or, if it is chosen, taken out
    details: Sequence[Field] = ()  # of one that is chosen: the keys of the orders that refine it
    is_possible: bool = True


class StationForm(NamedTuple):
    """One person's turn, as far as their orders fill it."""

    chosen: Sequence[StationAction]
    open: Sequence[StationAction]  # what could be added
    time_left: str  # a sentence, or nothing if the turn is full


class Crew(NamedTuple):
    """The hooks of a rule system whose ships can seat several players."""

    # (ship): its crew. A seat is a position in this list
    posts: Callable[[Any], Sequence[Post]]
    # (scene, ship, seat, that person's orders, rewind). The battle is a copy, at the person's turn
    # or with the round just begun, on which orders may be tried out. `rewind` puts it back as it
    # was. Nothing in the form may rest on what the viewer cannot know.
    station: Callable[[Scene, Any, int, Values, Callable[[], None]], StationForm]
    # (what the rules gave to `Table.announce`, the scene of the side whose `ship` that names)
    prompt: Callable[[Any, Scene], RollPrompt]
