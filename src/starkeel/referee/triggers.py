"""What may stop a run of rounds, so that the players can give new orders."""

from collections.abc import Callable
from typing import Any, Literal, get_args

from starkeel.core.battle.state import Battle, Status
from starkeel.core.fields import Choice, Several
from starkeel.referee.history import GameHistory
from starkeel.referee.state.views import view_of
from starkeel.storage.log import Entry

Trigger = Literal["loss", "half-hull", "contact", "end"]
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
UNTIL = Several("until", each=Choice("trigger", options=TRIGGERS))
REASONS = {
    "loss": "a ship is lost",
    "half-hull": "a ship is down to half its hull",
    "contact": "a new contact",
}


def _ships(battle: Battle[Any], are: Callable[[Any], bool]) -> set[str]:
    return {ship.tag for ship in battle.ships if not ship.auxiliary and are(ship)}


def signs(history: GameHistory, entry: Entry, trigger: Trigger) -> set[Any]:
    """The trigger fires when this set gains a member."""
    if trigger == "loss":
        return _ships(history.battle(entry), lambda ship: ship.status == Status.DESTROYED)
    if trigger == "half-hull":
        return _ships(history.battle(entry), lambda ship: 2 * ship.hull <= ship.full_hull)
    sides = range(len(history.setup.sides)) if trigger == "contact" else ()
    return {(side, mark.tag) for side in sides for mark in view_of(entry, side).marks}
