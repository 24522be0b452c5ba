"""Which enemy a ship attacks, and with which weapon, where its orders are silent."""

from starkeel.kit import NEVER, Priority, Table, TargetLost, target_score
from starkeel.rulesets.guide.rolls import TWICE_A_D6, best_defense, recoil
from starkeel.rulesets.guide.sensors import (
    SEES_DEFENSES,
    SEES_SIZE,
    can_attack,
    can_see,
    net_rating,
)
from starkeel.rulesets.guide.specs import Ramming
from starkeel.rulesets.guide.state import Battle, Module, Ship

PATIENCE = 4  # attacks that do nothing, before it tries another enemy
KILL = 14  # a fighter shot down is worth this much, doubled, in damage to a ship


def choose_foe(battle: Battle, ship: Ship) -> Ship | None:
    """It keeps to one enemy while its attacks get anywhere. Turning to the nearest, a fleet fires
    as one.
    """
    foe = ship.quarry
    priority = ship.build.priority
    if foe is not None and ship.futile >= PATIENCE:
        return turn_to(ship, look_for_foe(battle, ship, Priority.NEAREST, battle.ship_after(foe)))
    if foe is None or not foe.fighting:
        foe = turn_to(ship, ship.force.nearest if priority == Priority.NEAREST else None)
    if (
        foe is None
        or priority == Priority.WEAKEST
        or not can_see(ship, foe)
        or is_beyond_it(ship, foe)
    ):
        return turn_to(ship, look_for_foe(battle, ship, priority, ship.force.nearest))
    return foe


def turn_to(ship: Ship, foe: Ship | None) -> Ship | None:
    ship.quarry = foe
    ship.futile = 0
    return foe


def look_for_foe(battle: Battle, ship: Ship, priority: Priority, enemy: Ship | None) -> Ship | None:
    """Of those that suit the priority equally well, the first in the order from this one on."""
    best = None
    most = -NEVER
    left = battle.enemies_of(ship)
    while left and enemy is not None:
        left -= enemy.fighting and enemy.team != ship.team
        if can_attack(ship, enemy):
            if priority == Priority.NEAREST and not is_beyond_it(ship, enemy):
                return enemy
            wish = appeal_of(ship, priority, enemy)
            if wish > most:
                best = enemy
                most = wish
        enemy = battle.ship_after(enemy)
    return best


def appeal_of(ship: Ship, priority: Priority, enemy: Ship) -> int:
    """An enemy that it cannot make out comes after all others, but for one that would be the death
    of it.
    """
    if is_beyond_it(ship, enemy):
        return 1 - NEVER
    return target_score(priority, enemy) if net_rating(ship, enemy) >= SEES_SIZE else 2 - NEVER


def still_there(battle: Battle, ship: Ship, foe: Ship | None) -> Ship | None:
    """The foe of an attack that is under way, or the next if that one is gone."""
    return foe if foe is None or can_attack(ship, foe) else choose_foe(battle, ship)


def obeying(table: Table, ship: Ship, ordered: Ship | None, foe: Ship | None) -> Ship | None:
    """The ordered target, if there is one and it can still be attacked."""
    if ordered is None:
        return foe
    if can_attack(ship, ordered):
        return ordered
    table.tell(TargetLost(ship))
    return foe


def expected_recoil(ship: Ship, target: Ship) -> int:
    """It takes an enemy whose size it cannot make out to be as large as itself."""
    return recoil(ship, target if net_rating(ship, target) >= SEES_SIZE else ship)


def is_beyond_it(ship: Ship, enemy: Ship) -> bool:
    """Has it only a Ram, with which it would not survive hitting this enemy?"""
    if ship.guns or not ship.has_ram or ship.deployed or ship.can_deploy:
        return False
    return ship.build.ramming == Ramming.WITH_A_RAM and expected_recoil(ship, enemy) >= ship.hull


def worth(ship: Ship, weapon: Module, marks: int) -> int:
    """Twice the weapon's mean roll, with `marks` enemy fighters in sight."""
    punch = weapon.now.worth + 2 * ship.attack_bonus + TWICE_A_D6 * ship.damage_d6
    if not weapon.fitting.anti_fighter:
        return punch
    return KILL * min(marks, weapon.fitting.level) if marks else punch // 2


def best_weapon(ship: Ship, foe: Ship | None, marks: int, used: Module | None) -> Module | None:
    """The working weapon that should do most, apart from one that is `used` already."""
    if len(ship.weapons) == 1:
        return ship.weapons[0] if ship.guns and used is None else None
    best = None
    most = -NEVER
    for weapon in ship.weapons:
        if weapon.now.working and weapon is not used:
            value = worth(ship, weapon, marks)
            if foe is not None and net_rating(ship, foe) >= SEES_DEFENSES:
                value += TWICE_A_D6 * best_defense(foe, weapon.now.strong, weapon.now.weak)[1]
            if value > most:
                best = weapon
                most = value
    return best
