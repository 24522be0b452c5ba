"""Which actions a ship can take, and those that need no roll. `attacks` has the others."""

from starkeel.kit import LooksChanged, Status, Table
from starkeel.rulesets.guide.battle.events import Acted, Repaired, Uncloaked
from starkeel.rulesets.guide.battle.fighters import move_fighters
from starkeel.rulesets.guide.battle.forces import leave_battle
from starkeel.rulesets.guide.battle.state import Action, Battle, Ship


def is_possible(ship: Ship, action: Action) -> bool:
    match action:
        case Action.ATTACK:
            return ship.deployed > 0 or ship.guns > 0
        case Action.DEPLOY:
            return ship.can_deploy
        case Action.RECALL:
            return ship.deployed > 0 and ship.hangar_room > ship.stowed
        case Action.CLOAK:
            return ship.cloak > 0
        case Action.DECOY:
            return ship.decoy_chance > 0 and ship.decoy == 0
        case Action.RAM | Action.RETREAT:
            return ship.mobile
    return True


def repair_hull(table: Table, ship: Ship) -> None:
    """A repair network mends some hull in every turn, and takes no action to do it."""
    if ship.repair and ship.hull < ship.full_hull:
        points = min(ship.repair, ship.full_hull - ship.hull)
        ship.hull += points
        table.tell(Repaired(ship, points))


def keep_up_drive_and_cloak(table: Table, ship: Ship, action: Action) -> None:
    """A drive's charge and a cloak each need the action of every round, or they are lost."""
    if action == Action.RETREAT:
        ship.charged += 1
    else:
        ship.charged = 0
    if ship.cloaked and action != Action.CLOAK:
        ship.cloaked = False
        table.tell(LooksChanged(ship))
        table.tell(Uncloaked(ship))


def take_action(table: Table, battle: Battle, ship: Ship, action: Action) -> None:
    """Carry out an action that needs no roll."""
    if action == Action.RETREAT and ship.charged > ship.charge_time:
        leave_battle(table, battle, ship, Status.LEFT)
        return
    table.tell(Acted(ship, action))
    if action == Action.DEPLOY or action == Action.RECALL:
        move_fighters(table, battle, ship, action == Action.DEPLOY)
    elif action == Action.DECOY:
        ship.decoy = ship.decoy_chance
    elif action == Action.CLOAK and not ship.cloaked:
        ship.cloaked = True
        ship.has_hidden = True
        table.tell(LooksChanged(ship))
