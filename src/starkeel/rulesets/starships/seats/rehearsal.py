"""Trying one person's orders out on the real rules, to learn what is possible and at what odds."""

import dataclasses
from typing import NamedTuple

from starkeel.kit import Dice, Table, Unusable, Values
from starkeel.kit.crew import SeatView
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.events import Attacked, CheckDue, PilotCheckDue
from starkeel.rulesets.starships.battle.figures import Ground
from starkeel.rulesets.starships.battle.rules.gunnery import die_needed
from starkeel.rulesets.starships.battle.rules.piloting import take_controls
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.catalog import ShipClass
from starkeel.rulesets.starships.orders.apply_orders import ActionTaker, Impossible
from starkeel.rulesets.starships.orders.give_orders import read_crew_orders
from starkeel.rulesets.starships.rounds import start_turn
from starkeel.rulesets.starships.seats.prompts import prompt

DIE = 20


class Trial(NamedTuple):
    """How one action went. It has a `fault` if it could not be taken."""

    fault: str = ""
    roll: str = ""  # its first check, if it has one
    chance: float | None = None
    damage: str = ""


class LoadedDice(Table):
    """Dice that all fall high, or all low. It keeps the first check and the first attack."""

    def __init__(self, are_high: bool) -> None:
        self.are_high = are_high
        self.check: CheckDue | PilotCheckDue | None = None
        self.attack: Attacked | None = None

    def face(self, sides: int) -> int:
        return sides if self.are_high else 1

    def announce(self, roll: object) -> int:
        if self.check is None and isinstance(roll, CheckDue | PilotCheckDue):
            self.check = roll
        return 0

    def tell(self, event: object) -> None:
        if self.attack is None and isinstance(event, Attacked):
            self.attack = event


def rehearse(view: SeatView, given: Values) -> list[Trial]:
    """A trial of each ordered action. Raises Unusable if the orders contradict each other.

    The odds do not count on an earlier action, unless this one cannot be taken without it.
    """
    if_all_fail = rehearse_with(view, given, are_high=False)
    if not any(trial.fault for trial in if_all_fail[1:]):
        return if_all_fail
    if_all_pass = rehearse_with(view, given, are_high=True)
    pairs = zip(if_all_fail, if_all_pass, strict=True)
    return [lucky if unlucky.fault else unlucky for unlucky, lucky in pairs]


def is_possible(view: SeatView, given: Values) -> Trial | None:
    """The trial of the last action, if it can be taken."""
    try:
        last = rehearse(view, given)[-1]
    except Unusable:
        return None
    return None if last.fault else last


def rehearse_with(view: SeatView, given: Values, *, are_high: bool) -> list[Trial]:
    battle = view.scene.battle
    ship: Ship = view.ship
    member = ship.crew[view.seat]
    orders = read_crew_orders(view.scene, ship, member, given)

    # Go to the start of this person's turn.
    for enemy in battle.ships:
        if enemy.team != ship.team:
            hide_secrets(enemy)
    if not view.is_their_turn:
        start_turn(ship)
    if member is ship.pilot:
        take_controls(battle, ship)
    member.start_turn()

    trials = []
    modifier = view.round_modifier + view.next_modifier
    for step in orders.steps:
        dice = LoadedDice(are_high)
        try:
            ActionTaker(dice, battle, ship, member, orders, step).take()
        except Impossible as reason:
            trials.append(Trial(str(reason)))
        else:
            trials.append(trial_of(view, dice, modifier))
        if dice.check:
            modifier = view.round_modifier
    view.rewind()
    return trials


def hide_secrets(enemy: Ship) -> None:
    """Take away all that would change a DC or forbid an action, and does not show from outside."""
    build = enemy.build
    enemy.build = dataclasses.replace(
        build,
        mask=0,
        equipment=(0,) * len(build.equipment),
        ground=min(build.ground, Ground.OPEN),
        pursuable=build.ship_class <= ShipClass.TRANSPORT,
    )
    enemy.cloak = 0
    enemy.defensive_scan_until = -1


def trial_of(view: SeatView, dice: LoadedDice, modifier: int) -> Trial:
    damage = describe_damage(dice.attack) if dice.attack else ""
    if dice.check is None:
        return Trial("", "hits by the commander's roll", 1.0, damage) if dice.attack else Trial()
    check = dice.check._replace(bonus=dice.check.bonus + modifier)
    return Trial("", prompt(check, view.scene).roll, chance_of(check), damage)


def chance_of(check: CheckDue | PilotCheckDue) -> float | None:
    if check.dc <= 0:
        return None
    need = check.dc - check.bonus
    if isinstance(check, CheckDue) and check.action == Action.ATTACK:
        need = die_needed(check.dc, check.bonus)
    return max(0, min(DIE, DIE + 1 - need)) / DIE


def describe_damage(attack: Attacked) -> str:
    weapon = attack.mount.weapon
    each = weapon.damage
    dice = Dice(each.count * attack.weapons, each.sides, each.plus * attack.weapons)
    times = f" × {weapon.multiplier}" if weapon.multiplier > 1 else ""
    return f"{weapon.name} does {dice}{times}."
