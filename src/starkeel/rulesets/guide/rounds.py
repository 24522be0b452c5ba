"""A round: in order of initiative, each ship mends its hull and takes one action.

Here the two halves meet: orders or `tactics` choose, and the rules in `battle` resolve.
"""

from starkeel.kit import Table
from starkeel.rulesets.guide.battle import actions
from starkeel.rulesets.guide.battle.attacks import ram
from starkeel.rulesets.guide.battle.events import Acted, Surprised
from starkeel.rulesets.guide.battle.initiative import (
    forget_initiative,
    make_lineups,
    roll_initiative,
)
from starkeel.rulesets.guide.battle.knowledge.sharing import prepare_tactics
from starkeel.rulesets.guide.battle.state import Action, Battle, Ship
from starkeel.rulesets.guide.stalemate import review_pace
from starkeel.rulesets.guide.tactics.actions import choose_action
from starkeel.rulesets.guide.tactics.targets import choose_foe, ordered_target_or
from starkeel.rulesets.guide.tactics.volleys import attack


def play_round(table: Table, battle: Battle) -> None:
    # A saved game may lack these
    if len(battle.enemies) == 0:
        make_lineups(battle)
    if len(battle.ships[0].dossiers) == 0:
        prepare_tactics(battle)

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
    review_pace(battle)


def take_turn(table: Table, battle: Battle, ship: Ship) -> None:
    actions.repair_hull(table, ship)

    # Choose a target and an action
    action = Action.HOLD
    foe = None
    if not ship.helpless:
        foe = choose_foe(battle, ship)
        if ship.orders is not None:
            foe = ordered_target_or(table, ship, ship.orders.target, foe)
        action = choose_action(table, battle, ship, foe)
    ship.fired_on = 0
    ship.damage_taken = 0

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
