"""The attack and ram actions."""

from starkeel.kit import Table
from starkeel.rulesets.guide.damage import take_hit
from starkeel.rulesets.guide.events import DecoyTried, NoFighters, WeaponLost
from starkeel.rulesets.guide.fighters import dogfight, find_marks, is_interceptor, sweep
from starkeel.rulesets.guide.forces import lose_fighter
from starkeel.rulesets.guide.rolls import fighter_damage, ram_damage, recoil, weapon_damage
from starkeel.rulesets.guide.sensors import can_see
from starkeel.rulesets.guide.specs import Engage
from starkeel.rulesets.guide.state import Battle, Module, Ship
from starkeel.rulesets.guide.targeting import best_weapon, obeying, still_there

HIGHEST_LEVEL = 10  # no weapon reaches more fighters


def attack(table: Table, battle: Battle, ship: Ship, foe: Ship | None) -> None:
    """One weapon, or two with the best Fire Control; and then every deployed fighter."""
    orders = ship.orders
    fired = None
    for second in range(2 if ship.double_attack else 1):
        aim = still_there(battle, ship, foe) if second else foe
        weapon = None
        other = fired
        if orders is not None and second:
            weapon = orders.second_weapon
            aim = obeying(table, ship, orders.second_target, aim)
        elif orders is not None:
            weapon = orders.weapon
            other = orders.second_weapon if ship.double_attack else None
        fired = fire(table, battle, ship, aim, weapon, other)
    if ship.deployed:
        send_fighters(table, battle, ship, foe)


def fire(
    table: Table,
    battle: Battle,
    ship: Ship,
    foe: Ship | None,
    weapon: Module | None,
    other: Module | None,
) -> Module | None:
    """Fire the ordered weapon, or else the best apart from the `other` of a double attack. Return
    the one fired.
    """
    orders = ship.orders
    engage = ship.build.engage
    if orders is not None and orders.weapon_at != Engage.EITHER:
        engage = orders.weapon_at
    if weapon is not None and not weapon.now.working:
        table.tell(WeaponLost(ship, weapon))
        weapon = None
    wants_fighters = engage == Engage.FIGHTERS or foe is None
    marks = 0
    if (wants_fighters or ship.has_flak) and engage != Engage.SHIPS:
        marks = find_marks(battle, ship, HIGHEST_LEVEL)
    if engage == Engage.NOTHING or (foe is None and not marks):
        return None
    if weapon is None:
        weapon = best_weapon(ship, foe, marks, other)
    if weapon is None:
        return None
    if marks and (wants_fighters or weapon.fitting.anti_fighter):
        sweep(table, battle, ship, weapon, marks)
    elif foe is not None:
        if orders is not None and orders.weapon_at == Engage.FIGHTERS:
            table.tell(NoFighters(ship))
        if gets_through(table, battle, ship, foe):
            land(table, battle, ship, foe, weapon_damage(table, ship, weapon, foe))
    return weapon


def send_fighters(table: Table, battle: Battle, ship: Ship, foe: Ship | None) -> None:
    """Each attacks a ship, or one enemy fighter that no other has taken."""
    orders = ship.orders
    engage = ship.build.engage
    if orders is not None:
        engage = engage if orders.fighters_at == Engage.EITHER else orders.fighters_at
        foe = obeying(table, ship, orders.fighters_target, foe)
    if engage == Engage.NOTHING:
        return
    marks = 0 if engage == Engage.SHIPS else find_marks(battle, ship, ship.deployed)
    taken = 0
    if not marks and orders is not None and orders.fighters_at == Engage.FIGHTERS:
        table.tell(NoFighters(ship))
    for fighter in ship.fighters:
        if not fighter.deployed:
            continue
        foe = still_there(battle, ship, foe)
        while taken < marks and not battle.marks[taken].deployed:  # lost with its carrier
            taken += 1
        if taken < marks and (engage == Engage.FIGHTERS or is_interceptor(fighter) or foe is None):
            dogfight(table, battle, ship, fighter, battle.marks[taken])
            taken += 1
        elif foe is None:
            return
        elif gets_through(table, battle, ship, foe):
            land(table, battle, ship, foe, fighter_damage(table, ship, fighter, foe))
        if fighter.craft.kamikaze:
            lose_fighter(table, battle, ship, fighter)


def ram(table: Table, battle: Battle, ship: Ship, target: Ship) -> None:
    if gets_through(table, battle, ship, target):
        shock = recoil(ship, target)
        land(table, battle, ship, target, ram_damage(table, ship, target))
        if shock:
            take_hit(table, battle, ship, shock)


def gets_through(table: Table, battle: Battle, ship: Ship, target: Ship) -> bool:
    """Begin an attack on a ship. A decoy may draw it, and is then spent."""
    battle.attacks += 1
    target.fired_on += 1
    if target.cloaked:
        target.exposed = True
    if not can_see(target, ship):
        target.stalked = True
    if not target.decoy:
        return True
    drawn = table.under(100, target.decoy + 1)
    table.tell(DecoyTried(target, target.decoy, drawn))
    if drawn:
        target.decoy = 0
    return not drawn


def land(table: Table, battle: Battle, ship: Ship, target: Ship, damage: int) -> None:
    ship.futile = (ship.futile + 1) * (damage == 0)
    take_hit(table, battle, target, damage)
