"""The rolls that the rules announce, in words for the player who makes them."""

from starkeel.kit import Dice, Scene, as_words
from starkeel.kit.crew import RollPrompt
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.events import (
    CheckDue,
    DiceDue,
    Feat,
    InitiativeDue,
    PilotCheckDue,
)

RollDue = CheckDue | PilotCheckDue | InitiativeDue | DiceDue
FEATS = {
    Feat.INITIATIVE: "for the ship's initiative",
    Feat.EVADE: "to evade",
    Feat.CLOSE: "to close on {other}",
    Feat.HOLD: "to hold the range to {other}",
    Feat.OPEN: "to back off from {other}",
    Feat.CONTEST: "to turn against {other}",
    Feat.RECKLESS: "to fly recklessly",
    Feat.STRAFE: "to strafe {other}",
    Feat.RAM: "to ram {other}",
}
AMOUNTS = {
    Action.ATTACK: "damage of the hit",
    Action.RAM: "ramming damage",
    Action.RESTORE_SHIELDS: "shields restored",
    Action.FIX_HULL: "hull fixed",
}
ATTACKS = (Action.ATTACK, Action.STRAFE, Action.COORDINATE_ATTACK)


def prompt(due: RollDue, scene: Scene) -> RollPrompt:
    ship = due.ship
    person = ship.pilot.name if isinstance(due, PilotCheckDue) else due.member.name
    if isinstance(due, DiceDue):
        return RollPrompt(person, AMOUNTS[due.action], Dice(due.dice, due.sides), ship)
    if isinstance(due, InitiativeDue) and not due.for_ship:
        return RollPrompt(person, "place in the crew's turn order", Dice(1, 20), ship)
    purpose = describe_check(due, scene)
    return RollPrompt(person, purpose, Dice(1, 20, due.bonus), ship, against(due), is_check=True)


def describe_check(due: CheckDue | PilotCheckDue | InitiativeDue, scene: Scene) -> str:
    if isinstance(due, InitiativeDue):
        return "Command check for the ship's initiative"
    if isinstance(due, PilotCheckDue):
        return f"Pilot check {FEATS[due.feat].format(other=scene.name(due.other))}"
    if due.action in ATTACKS:
        return f"attack on {scene.name(due.other)}"
    skill = as_words(scene.battle.actions[due.action].skill.name).title()
    return f"{skill} check to {as_words(due.action.name)}"


def against(due: CheckDue | PilotCheckDue | InitiativeDue) -> str:
    if isinstance(due, InitiativeDue):
        return ""
    if isinstance(due, CheckDue):
        is_on_defense = due.action == Action.ATTACK
    elif due.dc <= 0 and due.feat != Feat.INITIATIVE:
        return "the other pilot"
    else:
        is_on_defense = due.feat == Feat.RAM
    if due.dc <= 0:
        return ""
    return f"Defense {due.dc}" if is_on_defense else f"DC {due.dc}"
