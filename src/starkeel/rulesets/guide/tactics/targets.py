"""Which enemy ship, and which enemy fighters, a ship attacks."""

from starkeel.kit import NEVER, Priority, Table, TargetLost, target_score
from starkeel.rulesets.guide.battle.rolls import recoil
from starkeel.rulesets.guide.battle.sensors import (
    SEES_SIZE,
    can_attack,
    can_see,
    can_see_fighter,
    net_rating,
)
from starkeel.rulesets.guide.battle.specs import Ramming
from starkeel.rulesets.guide.battle.state import Battle, Ship

PATIENCE = 4  # attacks that do nothing, before a ship tries another enemy


def choose_foe(battle: Battle, ship: Ship) -> Ship | None:
    """A ship keeps to one enemy while its attacks get anywhere.

    A fleet whose ships all turn to the nearest enemy fires as one.
    """
    foe = ship.foe
    priority = ship.build.priority
    if foe is not None and ship.futile_attacks >= PATIENCE:
        after_foe = battle.enemies_before(ship, foe.rank + 1)
        return turn_to(ship, look_for_foe(battle, ship, Priority.NEAREST, after_foe))
    if foe is None or not foe.fighting:
        foe = turn_to(ship, battle.nearest_enemy(ship) if priority == Priority.NEAREST else None)
    if (
        foe is None
        or priority == Priority.WEAKEST
        or not can_see(ship, foe)
        or would_die_ramming(ship, foe)
    ):
        return turn_to(ship, look_for_foe(battle, ship, priority, 0))
    return foe


def turn_to(ship: Ship, foe: Ship | None) -> Ship | None:
    ship.foe = foe
    ship.futile_attacks = 0
    return foe


def look_for_foe(battle: Battle, ship: Ship, priority: Priority, start: int) -> Ship | None:
    """The enemy that suits the priority best. A tie goes to the first from place `start` on."""
    best = None
    best_score = -NEVER
    enemies = battle.enemies[ship.team]
    for place in range(start, start + enemies.count):
        enemy = enemies.at(place)
        if can_see(ship, enemy):
            if priority == Priority.NEAREST and not would_die_ramming(ship, enemy):
                return enemy
            score = score_enemy(ship, priority, enemy)
            if score > best_score:
                best = enemy
                best_score = score
    return best


def score_enemy(ship: Ship, priority: Priority, enemy: Ship) -> int:
    """An enemy that would kill the ship comes last, and one that is not made out next to last."""
    if would_die_ramming(ship, enemy):
        return 1 - NEVER
    if net_rating(ship, enemy) < SEES_SIZE:
        return 2 - NEVER
    return target_score(priority, enemy)


def foe_or_next(battle: Battle, ship: Ship, foe: Ship | None) -> Ship | None:
    """The foe of an attack that is under way, or the next if that one is gone."""
    return foe if foe is None or can_attack(ship, foe) else choose_foe(battle, ship)


def ordered_target_or(
    table: Table, ship: Ship, ordered: Ship | None, foe: Ship | None
) -> Ship | None:
    """The ordered target, if there is one and it can still be attacked, or else the foe."""
    if ordered is None:
        return foe
    if can_attack(ship, ordered):
        return ordered
    table.tell(TargetLost(ship))
    return foe


def find_fighter_targets(battle: Battle, ship: Ship, most: int) -> int:
    """Put the enemy fighters that the ship can see in `battle.fighter_targets`, and count them.

    The fighters of the ship's own target come first.
    """
    unchecked = battle.deployed - ship.force.deployed
    if not unchecked:
        return 0
    orders = ship.orders
    kind = 0 if orders is None else orders.fighter_kind
    target = ship.foe
    if orders is not None and orders.target is not None:
        target = orders.target

    enemies = battle.enemies[ship.team]
    place = 0 if target is None else battle.enemies_before(ship, target.rank)
    found = 0
    while unchecked:
        carrier = enemies.at(place)
        place += 1
        if not carrier.deployed:
            continue
        unchecked -= carrier.deployed
        for fighter in carrier.fighters:
            if can_see_fighter(ship, fighter) and (not kind or fighter.craft.kind == kind):
                battle.fighter_targets[found] = fighter
                found += 1
                if found == most:
                    return found
    return found


def expected_recoil(ship: Ship, target: Ship) -> int:
    """A ship takes an enemy whose size it cannot make out to be as large as itself."""
    return recoil(ship, target if net_rating(ship, target) >= SEES_SIZE else ship)


def would_die_ramming(ship: Ship, enemy: Ship) -> bool:
    """Has the ship only a Ram, with which it would not survive hitting this enemy?"""
    if ship.guns or not ship.has_ram or ship.deployed or ship.can_deploy:
        return False
    return ship.build.ramming == Ramming.WITH_A_RAM and expected_recoil(ship, enemy) >= ship.hull
