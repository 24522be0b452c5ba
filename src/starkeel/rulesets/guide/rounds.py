"""A round: in order of initiative, each ship mends its hull and takes one action.

Here the two halves meet: orders or `tactics` choose, and the rules in `battle` resolve.
"""

from starkeel.kit import Table
from starkeel.rulesets.guide.battle import actions, rolls
from starkeel.rulesets.guide.battle.attacks import ram
from starkeel.rulesets.guide.battle.events import Acted, Surprised
from starkeel.rulesets.guide.battle.initiative import (
    forget_initiative,
    make_lineups,
    roll_initiative,
)
from starkeel.rulesets.guide.battle.sensors import INVISIBLE, can_see, net_rating
from starkeel.rulesets.guide.battle.state import Action, Battle, Ship
from starkeel.rulesets.guide.tactics.actions import choose_action, is_armed, would_ram
from starkeel.rulesets.guide.tactics.targets import choose_foe, ordered_target_or, would_die_ramming
from starkeel.rulesets.guide.tactics.volleys import attack


def play_round(table: Table, battle: Battle) -> None:
    if len(battle.enemies) == 0:  # a saved game may lack them
        make_lineups(battle)
    if not battle.has_initiative:
        roll_initiative(table, battle)
    for ship in battle.order:
        if not ship.fighting:
            continue
        if not battle.has_enemies(ship):
            break
        if battle.round == 1 and ship.force.surprised:
            table.tell(Surprised(ship))
        else:
            take_turn(table, battle, ship)
    if battle.ships[0].rulings.rolls_each_round:
        forget_initiative(battle)


def take_turn(table: Table, battle: Battle, ship: Ship) -> None:
    actions.repair_hull(table, ship)

    # Choose a target and an action
    action = Action.HOLD
    foe = None
    if not ship.helpless:
        foe = choose_foe(battle, ship)
        if ship.orders is not None:
            foe = ordered_target_or(table, ship, ship.orders.target, foe)
        action = choose_action(table, ship, foe)
    ship.fired_on = 0

    # Carry it out
    actions.keep_up_drive_and_cloak(table, ship, action)
    if action == Action.ATTACK:
        attacks_before = battle.attacks
        attack(table, battle, ship, foe)
        if battle.attacks == attacks_before:
            table.tell(Acted(ship, action))
    elif action == Action.RAM and foe is not None:
        ram(table, battle, ship, foe)
    else:
        actions.take_action(table, battle, ship, action)


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Could the ship ever damage this enemy? If no ship can hurt another, it is a stalemate."""
    if ship.helpless:
        return False
    if ship.can_deploy or (enemy.deployed and actions.is_possible(ship, Action.ATTACK)):
        return True

    # A cloaked enemy that is armed may yet show itself
    may_show_itself = net_rating(ship, enemy) > INVISIBLE and is_armed(enemy)
    if not can_see(ship, enemy) and not may_show_itself:
        return False

    # With a weapon
    for weapon in ship.weapons:
        offense, guard = rolls.attack_throws(ship, weapon, enemy)
        most_damage = rolls.damage_of(ship, weapon, rolls.highest(offense), rolls.lowest(guard))
        if weapon.output.working and most_damage > 0:
            return True

    # With a fighter
    for fighter in ship.fighters:
        throw, defense = rolls.strafing_throw(fighter, enemy)
        if fighter.deployed and rolls.highest(throw) > defense:
            return True

    # By ramming
    told_to = ship.orders is not None and ship.orders.action == Action.RAM and ship.mobile
    dares_to = would_ram(ship) and (ship.repair > 0 or not would_die_ramming(ship, enemy))
    return (told_to or dares_to) and ship.blow > rolls.lowest(rolls.ram_defense_throw(ship, enemy))
