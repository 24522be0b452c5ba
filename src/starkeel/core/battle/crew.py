"""Several players aboard one ship: their seats, what each can do, and the dice that each rolls.

A rule system's `crew` module has a `CREW` in these terms. Its rules also call `Table.offer_turn`
and `Table.announce`, which cost nothing in a simulation.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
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

    def with_modifier(self, amount: int) -> "RollPrompt":
        return self._replace(dice=replace(self.dice, plus=self.dice.plus + amount))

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
    details: Mapping[str, Field] = {}  # of one that is chosen: the orders that refine it, by label
    is_possible: bool = True
    group: str = ""  # the station that it belongs to


class StationForm(NamedTuple):
    """One person's turn, as far as their orders fill it."""

    chosen: Sequence[StationAction]
    open: Sequence[StationAction]  # what could be added
    time_left: str  # a sentence, or nothing if the turn is full


class SeatView(NamedTuple):
    """One person in a copy of a battle, on which orders may be tried out.

    Either it is their turn, or the round has its number and nothing has happened in it yet.
    """

    rules: Any
    scene: Scene
    ship: Any
    seat: int
    is_their_turn: bool
    next_modifier: int  # the referee's, for the person's next check alone
    round_modifier: int  # and for all of their checks in this round
    rewind: Callable[[], None]  # puts the battle back as it was


class Crew(NamedTuple):
    """The hooks of a rule system whose ships can seat several players."""

    # (ship): its crew. A seat is a position in this list
    posts: Callable[[Any], Sequence[Post]]
    # (view, that person's orders as plain data). It rests on nothing that the viewer cannot know
    station: Callable[[SeatView, Values], StationForm]
    # (what the rules gave to `Table.announce`, the scene of the side whose `ship` that names)
    prompt: Callable[[Any, Scene], RollPrompt]
    # (one person's orders as plain data): a few words for the rest of the crew
    summary: Callable[[Values], str]
    # (is it the player's own ship): the labels of the few facts of `observe` to keep in sight
    at_a_glance: Callable[[bool], Sequence[str]] = lambda is_own: ("hull",)
