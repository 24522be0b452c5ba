"""A round: in order of initiative, each ship mends its hull and takes one action."""

from starkeel.kit import LooksChanged, Table
from starkeel.rulesets.guide import rolls
from starkeel.rulesets.guide.attacks import attack, ram
from starkeel.rulesets.guide.events import Acted, Repaired, Surprised, Uncloaked
from starkeel.rulesets.guide.fighters import move_fighters
from starkeel.rulesets.guide.forces import leave
from starkeel.rulesets.guide.initiative import roll_initiative
from starkeel.rulesets.guide.sensors import INVISIBLE, can_see, net_rating
from starkeel.rulesets.guide.state import Action, Battle, Ship
from starkeel.rulesets.guide.tactics import choose_action, is_armed, is_possible, would_ram
from starkeel.rulesets.guide.targeting import choose_foe, is_beyond_it, obeying


def play_round(table: Table, battle: Battle) -> None:
    if not battle.ranked:
        roll_initiative(table, battle)
    ship = battle.first
    while ship is not None and ship.force.nearest is not None:
        if battle.round == 1 and ship.force.surprised:
            table.tell(Surprised(ship))
        else:
            take_turn(table, battle, ship)
        ship = ship.behind
    if battle.ships[0].rulings.rolls_each_round:
        battle.ranked = False
        for each in battle.ships:
            each.initiative = 0


def take_turn(table: Table, battle: Battle, ship: Ship) -> None:
    if ship.repair and ship.hull < ship.full_hull:
        points = min(ship.repair, ship.full_hull - ship.hull)
        ship.hull += points
        table.tell(Repaired(ship, points))
    action = Action.HOLD
    foe = None
    if not ship.helpless:
        foe = choose_foe(battle, ship)
        if ship.orders is not None:
            foe = obeying(table, ship, ship.orders.target, foe)
        action = choose_action(table, ship, foe)
    ship.fired_on = 0
    break_off(table, battle, ship, action)
    if action == Action.ATTACK:
        attacks = battle.attacks
        attack(table, battle, ship, foe)
        if battle.attacks == attacks:
            table.tell(Acted(ship, action))
    elif action == Action.RAM and foe is not None:
        ram(table, battle, ship, foe)
    elif action == Action.RETREAT and ship.charged > ship.charge_time:
        leave(table, battle, ship, False)
    else:
        act(table, battle, ship, action)


def break_off(table: Table, battle: Battle, ship: Ship, action: Action) -> None:
    """A drive's charge and a cloak each need the action of every round."""
    ship.charged = ship.charged + 1 if action == Action.RETREAT else 0
    if ship.cloaked and action != Action.CLOAK:
        ship.cloaked = False
        table.tell(LooksChanged(ship))
        table.tell(Uncloaked(ship))


def act(table: Table, battle: Battle, ship: Ship, action: Action) -> None:
    table.tell(Acted(ship, action))
    if action == Action.DEPLOY or action == Action.RECALL:
        move_fighters(table, battle, ship, action == Action.DEPLOY)
    elif action == Action.DECOY:
        ship.decoy = ship.decoy_chance
        ship.has_decoyed = True
    elif action == Action.CLOAK and not ship.cloaked:
        ship.cloaked = ship.has_hidden = True
        table.tell(LooksChanged(ship))


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    if ship.helpless:
        return False
    if ship.can_deploy or (enemy.deployed and is_possible(ship, Action.ATTACK)):
        return True
    if not can_see(ship, enemy) and (net_rating(ship, enemy) <= INVISIBLE or not is_armed(enemy)):
        return False
    for weapon in ship.weapons:
        offense, guard = rolls.throws(ship, weapon, enemy)
        if weapon.now.working and rolls.damage_of(
            ship, weapon, rolls.highest(offense), rolls.lowest(guard)
        ):
            return True
    for fighter in ship.fighters:
        throw, screen = rolls.strafing(fighter, enemy)
        if fighter.deployed and rolls.highest(throw) > screen:
            return True
    told = ship.orders is not None and ship.orders.action == Action.RAM and ship.mobile
    dares = would_ram(ship) and (ship.repair > 0 or not is_beyond_it(ship, enemy))
    return (told or dares) and ship.blow > rolls.lowest(rolls.bracing(ship, enemy))
