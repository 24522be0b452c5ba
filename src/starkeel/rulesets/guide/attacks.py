"""The attack and ram actions."""

from starkeel.core.dice import Table
from starkeel.rulesets.guide.damage import take_hit
from starkeel.rulesets.guide.events import DecoyTried, NoFighters
from starkeel.rulesets.guide.fighters import dogfight, find_marks, is_interceptor, sweep
from starkeel.rulesets.guide.forces import lose_fighter
from starkeel.rulesets.guide.rolls import fighter_damage, ram_damage, recoil, weapon_damage
from starkeel.rulesets.guide.sensors import can_attack, can_see
from starkeel.rulesets.guide.specs import Engage
from starkeel.rulesets.guide.state import NONE, Battle, Ship
from starkeel.rulesets.guide.tactics import best_weapon, choose_foe, is_usable, obeying

HIGHEST_LEVEL = 10  # no weapon reaches more fighters


def attack(table: Table, battle: Battle, ship: Ship, foe: int) -> None:
    """One weapon, or two with the best Fire Control; and then every deployed fighter."""
    orders, used = ship.orders, NONE
    for shot in range(2 if ship.double_attack else 1):
        aim, weapon, engage = foe if shot == 0 else still_there(battle, ship, foe), NONE, ship.build.engage
        if orders is not None:
            aim = obeying(table, ship, orders.second_target, aim) if shot else aim
            ordered = orders.second_weapon if shot else orders.weapon
            weapon = ordered if ordered != used and is_usable(table, ship, ordered) else NONE
            engage = engage if orders.weapon_at == Engage.EITHER else orders.weapon_at
            used = used if shot else orders.second_weapon
        used = fire(table, battle, ship, weapon, used, aim, engage)
    if ship.deployed:
        send_fighters(table, battle, ship, foe)


def still_there(battle: Battle, ship: Ship, foe: int) -> int:
    return foe if foe != NONE and can_attack(ship, battle.order[foe]) else choose_foe(battle, ship)


def fire(table: Table, battle: Battle, ship: Ship, place: int, used: int, foe: int, engage: Engage) -> int:
    """Fire the weapon in this place or, with none, the best that is not `used`. Return the place of the one chosen."""
    marks = find_marks(battle, ship, HIGHEST_LEVEL) if engage != Engage.SHIPS else 0
    if place == NONE:
        place = best_weapon(battle, ship, foe, marks, used)
    if place == NONE or engage == Engage.NOTHING:
        return place
    weapon = ship.weapons[place]
    if marks and (engage == Engage.FIGHTERS or weapon.fitting.anti_fighter or foe == NONE):
        sweep(table, battle, ship, weapon, marks)
    elif foe != NONE:
        if ship.orders is not None and ship.orders.weapon_at == Engage.FIGHTERS:
            table.tell(NoFighters(ship))
        target = battle.order[foe]
        if gets_through(table, battle, ship, target):
            land(table, battle, ship, target, weapon_damage(table, ship, weapon, target))
    return place


def send_fighters(table: Table, battle: Battle, ship: Ship, foe: int) -> None:
    """Each attacks a ship, or one enemy fighter that no other has taken."""
    orders, engage = ship.orders, ship.build.engage
    if orders is not None:
        engage = engage if orders.fighters_at == Engage.EITHER else orders.fighters_at
        foe = obeying(table, ship, orders.fighters_target, foe)
    marks, taken = find_marks(battle, ship, ship.deployed) if engage != Engage.SHIPS else 0, 0
    if not marks and orders is not None and orders.fighters_at == Engage.FIGHTERS:
        table.tell(NoFighters(ship))
    for fighter in ship.fighters:
        if not fighter.deployed or engage == Engage.NOTHING:
            continue
        foe = still_there(battle, ship, foe)
        while taken < marks and not battle.marks[taken].deployed:  # lost with its carrier
            taken += 1
        if taken < marks and (engage == Engage.FIGHTERS or is_interceptor(fighter) or foe == NONE):
            dogfight(table, battle, ship, fighter, battle.marks[taken])
            taken += 1
        elif foe == NONE:
            return
        else:
            target = battle.order[foe]
            if gets_through(table, battle, ship, target):
                land(table, battle, ship, target, fighter_damage(table, ship, fighter, target))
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
