"""Which enemy fighters a ship or its fighters go for, and what that is worth."""

from starkeel.kit import HUNDREDTHS
from starkeel.rulesets.guide.battle.knowledge.estimates import (
    FIGHTER_SCATTER,
    WEAPON_SCATTER,
    fighter_roll,
    mean_excess,
    mean_roll,
)
from starkeel.rulesets.guide.battle.knowledge.threats import fighter_threat, own_screen
from starkeel.rulesets.guide.battle.sensors import can_see_fighter
from starkeel.rulesets.guide.battle.state import Battle, Fighter, Module, Ship

ENOUGH = 24  # fighters to choose among; the wings of further carriers are not looked at


def find_fighter_targets(battle: Battle, ship: Ship) -> int:
    """Put enemy fighters that the ship can see in `battle.fighter_targets`, and count them.

    Those that are most dangerous for their toughness come first.
    """
    unchecked = battle.deployed - ship.force.deployed
    if not unchecked:
        return 0
    orders = ship.orders
    kind = 0 if orders is None else orders.fighter_kind
    target = ship.foe
    if orders is not None and orders.target is not None:
        target = orders.target

    # Go through the carriers, from the ship's own target on
    enemies = battle.enemies[ship.team]
    place = 0 if target is None else battle.enemies_before(ship, target.rank)
    screen = own_screen(ship)
    found = 0
    while unchecked and found < max(ENOUGH, ship.deployed):
        carrier = enemies.at(place)
        place += 1
        if not carrier.deployed:
            continue
        unchecked -= carrier.deployed
        for fighter in carrier.fighters:
            if can_see_fighter(ship, fighter) and (not kind or fighter.craft.kind == kind):
                fighter.threat = 1 + int(HUNDREDTHS * fighter_threat(ship, fighter.craft, screen))
                insert_target(battle.fighter_targets, found, fighter)
                found += 1
    return found


def insert_target(targets: list[Fighter], count: int, fighter: Fighter) -> None:
    """Put a fighter in its place among the first `count`, which are in order."""
    place = count
    while place > 0 and is_better_target(fighter, targets[place - 1]):
        targets[place] = targets[place - 1]
        place -= 1
    targets[place] = fighter


def is_better_target(one: Fighter, other: Fighter) -> bool:
    one_needs = one.hull + one.craft.armor
    other_needs = other.hull + other.craft.armor
    return one.threat * other_needs > other.threat * one_needs


def worth_of_roll(fighter: Fighter, attack: float, scatter: float) -> float:
    """The threat that a roll of about this size removes. What is past a kill counts for nothing."""
    past_armor = attack - fighter.craft.armor
    damage = mean_excess(past_armor, scatter) - mean_excess(past_armor - fighter.hull, scatter)
    return fighter.threat / HUNDREDTHS * damage / fighter.hull


def dogfight_worth(fighter: Fighter, target: Fighter) -> float:
    return worth_of_roll(target, fighter_roll(fighter.craft), FIGHTER_SCATTER)


def sweep_worth(battle: Battle, ship: Ship, weapon: Module, spread: int) -> float:
    """The threat that a weapon removes in firing on the first `spread` of the fighters."""
    sharing = 1 if weapon.fitting.anti_fighter else spread
    share = mean_roll(ship, weapon) / sharing
    worth = 0.0
    for fighter in battle.fighter_targets[:spread]:
        worth += worth_of_roll(fighter, share, WEAPON_SCATTER / sharing)
    return worth


def best_spread(battle: Battle, ship: Ship, weapon: Module, fighters: int) -> tuple[int, float]:
    """How many fighters a weapon fires on, and what that is worth. It reaches up to its level."""
    most = min(fighters, weapon.fitting.level)
    least = most if weapon.fitting.anti_fighter else 1
    if ship.orders is not None and ship.orders.spread:
        most = min(most, ship.orders.spread)
        least = most

    # Take in one more for as long as that gains
    worth = -1.0
    for spread in range(least, most + 1):
        wider = sweep_worth(battle, ship, weapon, spread)
        if wider <= worth:
            return spread - 1, worth
        worth = wider
    return most, worth
