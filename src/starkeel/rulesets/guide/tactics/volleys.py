"""Sharing out an attack action: each weapon and fighter goes for what removes the most threat."""

from starkeel.kit import Table, find_ward
from starkeel.rulesets.guide.battle.attacks import fire_on_ship, strafe
from starkeel.rulesets.guide.battle.events import NoFighters, WeaponLost
from starkeel.rulesets.guide.battle.fighters import dogfight, fire_on_fighters
from starkeel.rulesets.guide.battle.forces import lose_fighter
from starkeel.rulesets.guide.battle.knowledge.estimates import (
    expected_shot,
    expected_strafe,
    presumed_hull,
)
from starkeel.rulesets.guide.battle.knowledge.threats import threat_of, wing_threat
from starkeel.rulesets.guide.battle.sensors import is_identified
from starkeel.rulesets.guide.battle.specs import Engage
from starkeel.rulesets.guide.battle.state import Battle, Module, Ship
from starkeel.rulesets.guide.tactics.air_defense import (
    best_spread,
    dogfight_worth,
    find_fighter_targets,
)
from starkeel.rulesets.guide.tactics.outlook import worth_of
from starkeel.rulesets.guide.tactics.targets import foe_or_next, ordered_target_or
from starkeel.rulesets.guide.tactics.weapons import best_weapon, is_free_to_fire


def attack(table: Table, battle: Battle, ship: Ship, foe: Ship | None) -> None:
    """A ship fires one weapon, or two with the best Fire Control. Then its fighters attack."""
    orders = ship.orders
    fired = None
    for shot in range(2 if ship.double_attack else 1):
        is_second = shot == 1
        target = foe_or_next(battle, ship, foe) if is_second else foe
        weapon = None
        other_weapon = fired
        if orders is not None and is_second:
            weapon = orders.second_weapon
            target = ordered_target_or(table, ship, orders.second_target, target)
        elif orders is not None:
            weapon = orders.weapon
            other_weapon = orders.second_weapon if ship.double_attack else None
        if weapon is not None and not weapon.output.working:
            table.tell(WeaponLost(ship, weapon))
            weapon = None
        fired = fire(table, battle, ship, target, weapon, other_weapon)
    if ship.deployed:
        send_fighters(table, battle, ship, foe)


def standing_engage(battle: Battle, ship: Ship, engage: Engage) -> Engage:
    """Where its orders do not say, a ship that is screening a friend goes for fighters."""
    screen = ship.build.screen
    if engage == Engage.EITHER and screen and find_ward(battle.ships, ship, screen) is not None:
        return Engage.FIGHTERS
    return engage


def is_named_target(ship: Ship, foe: Ship) -> bool:
    """Was the ship told to attack this enemy? Then it does not turn aside for fighters."""
    orders = ship.orders
    if orders is not None and (orders.target is foe or orders.second_target is foe):
        return True
    return is_identified(ship, foe) and foe.identity.is_called(ship.build.target_ship)


def fire(
    table: Table,
    battle: Battle,
    ship: Ship,
    foe: Ship | None,
    ordered_weapon: Module | None,
    other_weapon: Module | None,
) -> Module | None:
    """Fire the ordered weapon, or else the best but for `other_weapon`. Return the one fired."""
    orders = ship.orders
    engage = standing_engage(battle, ship, ship.build.engage)
    if orders is not None and orders.weapon_at != Engage.EITHER:
        engage = orders.weapon_at
    if engage == Engage.NOTHING or not ship.guns:
        return None

    # Choose a weapon for the enemy ship
    weapon = ordered_weapon
    if weapon is None and foe is not None:
        weapon = best_weapon(ship, foe, other_weapon)

    # Fire on fighters instead, if it is told to or that removes more threat
    fighters = 0 if engage == Engage.SHIPS else find_fighter_targets(battle, ship)
    if fighters:
        sweeper, spread, worth = best_sweep(battle, ship, fighters, ordered_weapon, other_weapon)
        is_better = engage == Engage.FIGHTERS or beats_shot(battle, ship, worth, weapon, foe)
        if sweeper is not None and is_better:
            fire_on_fighters(table, battle, ship, sweeper, spread)
            return sweeper

    if weapon is None or foe is None:
        return None
    if orders is not None and orders.weapon_at == Engage.FIGHTERS:
        table.tell(NoFighters(ship))
    fire_on_ship(table, battle, ship, weapon, foe)
    return weapon


def best_sweep(
    battle: Battle, ship: Ship, fighters: int, ordered: Module | None, used: Module | None
) -> tuple[Module | None, int, float]:
    """The weapon that should do most against the fighters in sight, its spread and its worth."""
    best = None
    chosen_spread = 0
    best_worth = -1.0
    for place, weapon in enumerate(ship.weapons):
        if is_free_to_fire(ship, place, used) if ordered is None else weapon is ordered:
            spread, worth = best_spread(battle, ship, weapon, fighters)
            if worth > best_worth:
                best = weapon
                chosen_spread = spread
                best_worth = worth
    return best, chosen_spread, best_worth


def beats_shot(
    battle: Battle, ship: Ship, worth: float, weapon: Module | None, foe: Ship | None
) -> bool:
    """Is an attack on fighters of this worth better than firing the weapon at the foe?"""
    if weapon is None or foe is None:
        return True
    if is_named_target(ship, foe):
        return False

    # A wing dwindles from the first shot at it, but is whole until the last shot at its carrier
    threat = threat_of(battle, ship, foe) - wing_threat(ship, foe) / 2
    return worth > worth_of(expected_shot(ship, weapon, foe), presumed_hull(ship, foe), threat)


def send_fighters(table: Table, battle: Battle, ship: Ship, foe: Ship | None) -> None:
    """Each deployed fighter attacks a ship, or one enemy fighter that no other has taken."""
    orders = ship.orders
    engage = ship.build.fighters_at
    if engage == Engage.EITHER:
        engage = standing_engage(battle, ship, ship.build.engage)
    if orders is not None:
        if orders.fighters_at != Engage.EITHER:
            engage = orders.fighters_at
        foe = ordered_target_or(table, ship, orders.fighters_target, foe)
    if engage == Engage.NOTHING:
        return

    # Look for enemy fighters, and see what a point of damage to the foe is worth
    found = 0 if engage == Engage.SHIPS else find_fighter_targets(battle, ship)
    if not found and orders is not None and orders.fighters_at == Engage.FIGHTERS:
        table.tell(NoFighters(ship))
    point_worth = 0.0
    if found and foe is not None and engage == Engage.EITHER:
        point_worth = worth_of(1.0, presumed_hull(ship, foe), threat_of(battle, ship, foe))
        if is_named_target(ship, foe):
            found = 0

    taken = 0
    for fighter in ship.fighters:
        if not fighter.deployed:
            continue
        foe = foe_or_next(battle, ship, foe)
        # Pass over those that have been lost with their carrier
        while taken < found and not battle.fighter_targets[taken].deployed:
            taken += 1

        intercepts = taken < found
        if intercepts and foe is not None and engage == Engage.EITHER:
            strafe_worth = point_worth * expected_strafe(ship, fighter.craft, foe)
            intercepts = dogfight_worth(fighter, battle.fighter_targets[taken]) > strafe_worth
        if intercepts:
            dogfight(table, battle, ship, fighter, battle.fighter_targets[taken])
            taken += 1
        elif foe is None:
            return
        else:
            strafe(table, battle, ship, fighter, foe)
        if fighter.craft.kamikaze:
            lose_fighter(table, battle, ship, fighter)
