"""When a battle is called a draw: nobody can be hurt, or not nearly fast enough."""

from starkeel.rulesets.guide.battle import actions, rolls
from starkeel.rulesets.guide.battle.sensors import INVISIBLE, can_see, net_rating
from starkeel.rulesets.guide.battle.specs import Ramming
from starkeel.rulesets.guide.battle.state import Action, Battle, Ship
from starkeel.rulesets.guide.tactics.actions import will_deploy
from starkeel.rulesets.guide.tactics.ramming import is_warship, may_ram, survives_ramming

REVIEW_ROUNDS = 8  # between reviews of the pace
UNLUCKY = 6  # hull that a team may have been spared by luck alone
BRISK = 3  # times the pace that would finish a team, at which the measuring starts afresh


def review_pace(battle: Battle) -> None:
    """After a round, see whether any team is losing hull fast enough to fall by the round limit."""
    battle.is_futile = False
    if battle.round < REVIEW_ROUNDS or battle.round >= battle.round_limit:
        return
    for team, force in enumerate(battle.forces):
        force.lowest_hull = min(force.lowest_hull, team_hull(battle, team))
    if battle.round % REVIEW_ROUNDS:
        return

    # Carry each team's losses on to the round limit
    is_futile = battle.watched_since > 0
    is_brisk = not is_futile
    times_over = (battle.round_limit - battle.round) / (battle.round - battle.watched_since)
    for force in battle.forces:
        lost = force.watched_hull - force.lowest_hull
        if force.lowest_hull and (lost + UNLUCKY) * times_over >= force.lowest_hull:
            is_futile = False
        if lost * times_over > BRISK * force.lowest_hull:
            is_brisk = True
    battle.is_futile = is_futile and not is_brisk and not is_in_play(battle)

    if is_brisk:
        battle.watched_since = battle.round
        for team, force in enumerate(battle.forces):
            force.watched_hull = team_hull(battle, team)
            force.lowest_hull = force.watched_hull


def is_in_play(battle: Battle) -> bool:
    """Players who are giving orders may have a plan, and a ship that leaves may end the battle."""
    for ship in battle.ships:
        if ship.fighting and (ship.orders is not None or ship.charged):
            return True
    return False


def team_hull(battle: Battle, team: int) -> int:
    hull = 0
    for ship in battle.ships:
        if ship.team == team and ship.fighting:
            hull += ship.hull
            for fighter in ship.fighters:
                hull += fighter.hull
    return hull


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Could the ship ever damage this enemy? If no ship can hurt another, it is a stalemate."""
    if ship.helpless or battle.is_futile:
        return False
    may_deploy = ship.can_deploy if ship.orders is not None else will_deploy(ship)
    if may_deploy or (enemy.deployed and actions.is_possible(ship, Action.ATTACK)):
        return True

    # A cloaked enemy that is armed may yet show itself
    is_armed = enemy.guns > 0 or enemy.deployed > 0 or will_deploy(enemy) or enemy.has_ram
    may_show_itself = net_rating(ship, enemy) > INVISIBLE and is_armed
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
    is_willing = is_warship(ship) or ship.build.ramming == Ramming.ALWAYS
    dares_to = may_ram(ship) and is_willing and (ship.repair > 0 or survives_ramming(ship, enemy))
    return (told_to or dares_to) and ship.blow > rolls.lowest(rolls.ram_defense_throw(ship, enemy))
