"""Playing a run of rounds, and the triggers that stop one so that players can give new orders."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

from starkeel.core.battle.state import Battle, Status
from starkeel.core.fields import Choice, Several
from starkeel.core.ruleset import Ruleset
from starkeel.referee.dice.real_dice import TypedDice
from starkeel.referee.dice.replayed_rounds import dice_for
from starkeel.referee.game_file import GameFile
from starkeel.referee.history import GameHistory
from starkeel.referee.live.director import Director
from starkeel.referee.orders.ship_orders import SideOrders
from starkeel.referee.state.views import view_of

Trigger = Literal["loss", "half-hull", "contact", "range", "fire", "end"]
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)
UNTIL = Several("until", each=Choice("trigger", options=TRIGGERS))
REASONS = {
    "loss": "a ship is lost",
    "half-hull": "a ship is down to half its hull",
    "contact": "a new contact",
    "range": "weapons are in range",
    "fire": "shots are fired",
}
# With these, a run goes on only through rounds in which nobody has anything to decide.
DECISIONS: tuple[Trigger, ...] = ("loss", "contact", "range", "fire")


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
        script = file.script.called_off()  # any modifiers, and whatever was taken back
        director = Director(script) if script.steps else None
        if typed:
            history.play(given, "", typed, first, director=director)
        else:
            public_value, old_dice = dice_for(file.log, given, mix, revealed=file.revealed)
            history.play(given, public_value, old_dice, first, director=director)
        before = signs
        signs = {trigger: _signs(history, trigger) for trigger in triggers}
        reasons = [REASONS[trigger] for trigger in signs if signs[trigger] - before[trigger]]
    if typed:
        typed.check_all_used()
    return reasons


def _signs(history: GameHistory, trigger: Trigger) -> set[object]:
    """What a trigger watches. It fires when this set gains a member."""
    entry = history.latest
    if trigger == "end":
        return set()
    if trigger == "contact":
        sightings: set[object] = set()
        for side in range(len(history.setup.sides)):
            sightings.update((side, ship.tag) for ship in view_of(entry, side).ships)
        return sightings

    battle = history.battle(entry)
    if trigger == "fire":
        return {battle.attacks}
    if trigger == "range":
        return {battle.round} if _is_in_range(history.ruleset, battle) else set()
    ships = [ship for ship in battle.ships if not ship.auxiliary]
    if trigger == "loss":
        return {ship.tag for ship in ships if ship.status == Status.DESTROYED}
    return {ship.tag for ship in ships if 2 * ship.hull <= ship.full_hull}


def _is_in_range(ruleset: Ruleset, battle: Battle[Any]) -> bool:
    """Could any ship fire in the coming round, on an enemy that its team can see?"""
    ships = [ship for ship in battle.ships if ship.fighting]
    for team in {ship.team for ship in ships}:
        friends = [ship for ship in ships if ship.team == team]
        enemies = [ship for ship in ships if ship.team != team]
        for enemy in enemies:
            is_near = any(battle.could_soon_fire(ship, enemy) for ship in friends)
            if is_near and ruleset.observe(battle, enemy, team):
                return True
    return False
