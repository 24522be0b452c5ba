"""Sharing out an attack action: what each weapon and each fighter goes for."""

from starkeel.kit import Table
from starkeel.rulesets.guide.battle.attacks import fire_on_ship, strafe
from starkeel.rulesets.guide.battle.events import NoFighters, WeaponLost
from starkeel.rulesets.guide.battle.fighters import dogfight, fire_on_fighters
from starkeel.rulesets.guide.battle.forces import lose_fighter
from starkeel.rulesets.guide.battle.specs import Engage
from starkeel.rulesets.guide.battle.state import Battle, Fighter, Module, Ship
from starkeel.rulesets.guide.tactics.targets import (
    find_fighter_targets,
    foe_or_next,
    ordered_target_or,
)
from starkeel.rulesets.guide.tactics.weapons import best_weapon, choose_spread

HIGHEST_LEVEL = 10  # no weapon reaches more fighters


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
        fired = fire(table, battle, ship, target, weapon, other_weapon)
    if ship.deployed:
        send_fighters(table, battle, ship, foe)


def fire(
    table: Table,
    battle: Battle,
    ship: Ship,
    foe: Ship | None,
    weapon: Module | None,
    other_weapon: Module | None,
) -> Module | None:
    """Fire the ordered weapon, or else the best but for `other_weapon`. Return the one fired."""
    orders = ship.orders
    engage = ship.build.engage
    if orders is not None and orders.weapon_at != Engage.EITHER:
        engage = orders.weapon_at
    if weapon is not None and not weapon.output.working:
        table.tell(WeaponLost(ship, weapon))
        weapon = None

    # See what there is to fire at
    wants_fighters = engage == Engage.FIGHTERS or foe is None
    fighters = 0
    if (wants_fighters or ship.has_aa_battery) and engage != Engage.SHIPS:
        fighters = find_fighter_targets(battle, ship, HIGHEST_LEVEL)
    if engage == Engage.NOTHING or (foe is None and not fighters):
        return None

    # Choose the weapon
    if weapon is None:
        weapon = best_weapon(ship, foe, fighters, other_weapon)
    if weapon is None:
        return None

    # Fire it
    if fighters and (wants_fighters or weapon.fitting.anti_fighter):
        spread = choose_spread(battle, ship, weapon, fighters)
        fire_on_fighters(table, battle, ship, weapon, spread)
    elif foe is not None:
        if orders is not None and orders.weapon_at == Engage.FIGHTERS:
            table.tell(NoFighters(ship))
        fire_on_ship(table, battle, ship, weapon, foe)
    return weapon


def send_fighters(table: Table, battle: Battle, ship: Ship, foe: Ship | None) -> None:
    """Each deployed fighter attacks a ship, or one enemy fighter that no other has taken."""
    orders = ship.orders
    engage = ship.build.engage
    if orders is not None:
        if orders.fighters_at != Engage.EITHER:
            engage = orders.fighters_at
        foe = ordered_target_or(table, ship, orders.fighters_target, foe)
    if engage == Engage.NOTHING:
        return

    # Look for enemy fighters
    found = 0 if engage == Engage.SHIPS else find_fighter_targets(battle, ship, ship.deployed)
    if not found and orders is not None and orders.fighters_at == Engage.FIGHTERS:
        table.tell(NoFighters(ship))

    taken = 0
    for fighter in ship.fighters:
        if not fighter.deployed:
            continue
        foe = foe_or_next(battle, ship, foe)
        # Pass over those that have been lost with their carrier
        while taken < found and not battle.fighter_targets[taken].deployed:
            taken += 1
        if taken < found and (engage == Engage.FIGHTERS or is_interceptor(fighter) or foe is None):
            dogfight(table, battle, ship, fighter, battle.fighter_targets[taken])
            taken += 1
        elif foe is None:
            return
        else:
            strafe(table, battle, ship, fighter, foe)
        if fighter.craft.kamikaze:
            lose_fighter(table, battle, ship, fighter)


def is_interceptor(fighter: Fighter) -> bool:
    return not (fighter.craft.vs_ships or fighter.craft.vs_ships_d6 or fighter.craft.kamikaze)
