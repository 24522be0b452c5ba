"""What may stop a run of rounds, so that the players can give new orders."""

from collections.abc import Callable
from typing import Any, Literal, get_args

from starkeel.core.battle import Battle, Status
from starkeel.core.fields import Choice, Several
from starkeel.referee.course import Course
from starkeel.referee.log import Entry
from starkeel.referee.views import view_of

Trigger = Literal["loss", "half-hull", "contact", "end"]
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
UNTIL = Several("until", each=Choice("trigger", options=TRIGGERS))
REASONS = {"loss": "a ship is lost", "half-hull": "a ship is down to half its hull", "contact": "a new contact"}


def _ships(battle: Battle[Any], are: Callable[[Any], bool]) -> set[str]:
    return {ship.tag for ship in battle.ships if not ship.auxiliary and are(ship)}


def signs(course: Course, entry: Entry, trigger: Trigger) -> set[Any]:
    """The trigger fires when this set gains a member."""
    if trigger == "loss":
        return _ships(course.battle(entry), lambda ship: ship.status == Status.DESTROYED)
    if trigger == "half-hull":
        return _ships(course.battle(entry), lambda ship: 2 * ship.hull <= ship.full_hull)
    sides = range(len(course.setting.sides)) if trigger == "contact" else ()
    return {(side, mark.tag) for side in sides for mark in view_of(entry, side).marks}
