"""Playing a run of rounds, and the triggers that stop one so that players can give new orders."""

from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from starkeel.core.battle.state import Status
from starkeel.core.fields import Choice, Several
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.dice.replayed_rounds import dice_for
from starkeel.referee.game_file import GameFile
from starkeel.referee.history import GameHistory
from starkeel.referee.orders.ship_orders import SideOrders
from starkeel.referee.state.views import view_of

Trigger = Literal["loss", "half-hull", "contact", "end"]
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
UNTIL = Several("until", each=Choice("trigger", options=TRIGGERS))
REASONS = {
    "loss": "a ship is lost",
    "half-hull": "a ship is down to half its hull",
    "contact": "a new contact",
}


def play_until(
    file: GameFile,
    last: int,
    triggers: Sequence[Trigger],
    mix: str | None,
    typed: TypedDice | None,
    first_orders: Mapping[int, SideOrders] | None = None,
) -> list[str]:
    """Play on to the `last` round, the end or a trigger. Returns why any triggers stopped it.

    `first_orders` are some sides' orders for the first round, in place of any that wait.
    """
    history = file.history
    first = history.round + 1
    reasons: list[str] = []
    signs = {trigger: _signs(history, trigger) for trigger in triggers}
    while not history.over and not reasons and history.round < last:
        given = file.orders_to_play(first_orders if history.round < first else None)
        if typed:
            history.play(given, "", typed, first)
        else:
            public_value, old_dice = dice_for(file.log, given, mix, revealed=file.revealed)
            history.play(given, public_value, old_dice, first)
        before = signs
        signs = {trigger: _signs(history, trigger) for trigger in triggers}
        reasons = [REASONS[trigger] for trigger in signs if signs[trigger] - before[trigger]]
    if typed:
        typed.check_all_used()
    return reasons


def _signs(history: GameHistory, trigger: Trigger) -> set[object]:
    """What a trigger watches. It fires when this set gains a member."""
    if trigger == "end":
        return set()
    if trigger == "contact":
        sightings: set[object] = set()
        for side in range(len(history.setup.sides)):
            sightings.update((side, ship.tag) for ship in view_of(history.latest, side).ships)
        return sightings
    ships = [ship for ship in history.battle().ships if not ship.auxiliary]
    if trigger == "loss":
        return {ship.tag for ship in ships if ship.status == Status.DESTROYED}
    return {ship.tag for ship in ships if 2 * ship.hull <= ship.full_hull}
