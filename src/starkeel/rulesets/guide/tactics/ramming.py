"""When a ship rams. Any ship with a drive can, and a Ram only makes it cheaper."""

from starkeel.rulesets.guide.battle.knowledge.estimates import (
    expected_ram,
    mean_roll,
    presumed_hull,
    presumed_recoil,
)
from starkeel.rulesets.guide.battle.knowledge.threats import wing_threat
from starkeel.rulesets.guide.battle.specs import Ramming
from starkeel.rulesets.guide.battle.state import Battle, Ship
from starkeel.rulesets.guide.tactics.outlook import Outlook

RECOIL_COST = 2  # of each point, since one great blow also wrecks modules
URGENT = 3  # rounds in which a foe's fire must outweigh the recoil, to justify a costly ram


def may_ram(ship: Ship) -> bool:
    """Do its drive and its orders allow it?"""
    ramming = ship.build.ramming
    if not ship.mobile or ramming == Ramming.NEVER:
        return False
    if ramming == Ramming.WITH_A_RAM:
        return ship.has_ram
    return ramming == Ramming.ALWAYS or not ship.build.hold


def is_warship(ship: Ship) -> bool:
    """Was it built to fight?"""
    return ship.has_ram or len(ship.weapons) + len(ship.fighters) > 0


def survives_ramming(ship: Ship, enemy: Ship) -> bool:
    """Would it survive, or has it been told not to care?"""
    return ship.build.ramming == Ramming.ALWAYS or presumed_recoil(ship, enemy) < ship.hull


def outweighs_guns(ship: Ship) -> bool:
    """Is its blow heavier than any of its weapons? If not, ramming needs no more thought."""
    for weapon in ship.weapons:
        share = 0.5 if weapon.fitting.anti_fighter else 1.0
        if weapon.output.working and share * mean_roll(ship, weapon) >= ship.blow:
            return False
    return True


def can_afford_ramming(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Would its hull last, if it rammed its whole share of such enemies to death?"""
    share = presumed_hull(ship, enemy) * max(1.0, battle.enemies_each(ship))
    return presumed_recoil(ship, enemy) * share < expected_ram(ship, enemy) * ship.hull


def rams_for_want_of_guns(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Would it ram this enemy, if it had no other way to hurt it?"""
    if not may_ram(ship) or not survives_ramming(ship, enemy):
        return False
    if ship.has_ram or ship.build.ramming == Ramming.ALWAYS:
        return True

    # A ship that was built unarmed only hits back
    if not is_warship(ship) and enemy.dossiers[ship.team].victim != ship.number:
        return False
    helps_friends = is_warship(ship) and not ship.guns and ship.force.ships > 1
    return helps_friends or can_afford_ramming(battle, ship, enemy)


def ramming_pays(battle: Battle, ship: Ship, foe: Ship, outlook: Outlook) -> bool:
    """Would it lose less hull in ramming the foe to death than in shooting it?"""
    by_ramming = min(outlook.hull, expected_ram(ship, foe))
    by_shooting = min(outlook.hull, outlook.damage)
    recoil = presumed_recoil(ship, foe)
    if recoil >= ship.hull:
        return False

    # Each round that the foe lasts costs the ship its share of the enemy's fire. That leaves out
    # fighters, which its guns could shoot down at no cost.
    threat = outlook.threat - wing_threat(ship, foe)
    each_round = max(1.0, threat * min(2.0, battle.enemies_each(ship)))
    if (each_round + RECOIL_COST * recoil) * by_shooting >= each_round * by_ramming:
        return False
    if can_afford_ramming(battle, ship, foe):
        return True

    # A costly ram must end a grave threat
    team_would_last = recoil * outlook.hull < by_ramming * ship.hull * ship.force.ships
    return recoil < URGENT * each_round and team_would_last
