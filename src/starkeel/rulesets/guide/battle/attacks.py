"""Attacks on a ship: by a weapon, by a fighter, and by ramming."""

from starkeel.kit import Table
from starkeel.rulesets.guide.battle.damage import take_hit
from starkeel.rulesets.guide.battle.events import DecoyTried
from starkeel.rulesets.guide.battle.rolls import fighter_damage, ram_damage, recoil, weapon_damage
from starkeel.rulesets.guide.battle.sensors import can_see
from starkeel.rulesets.guide.battle.state import Battle, Fighter, Module, Ship


def fire_on_ship(table: Table, battle: Battle, ship: Ship, weapon: Module, target: Ship) -> None:
    begin_attack(battle, ship, target)
    if gets_past_decoy(table, target):
        deal_damage(table, battle, ship, target, weapon_damage(table, ship, weapon, target))


def strafe(table: Table, battle: Battle, ship: Ship, fighter: Fighter, target: Ship) -> None:
    """One of the ship's fighters attacks an enemy ship."""
    begin_attack(battle, ship, target)
    if gets_past_decoy(table, target):
        deal_damage(table, battle, ship, target, fighter_damage(table, ship, fighter, target))


def ram(table: Table, battle: Battle, ship: Ship, target: Ship) -> None:
    """Both ships are hurt in a collision."""
    begin_attack(battle, ship, target)
    if gets_past_decoy(table, target):
        own_damage = recoil(ship, target)
        deal_damage(table, battle, ship, target, ram_damage(table, ship, target))
        if own_damage:
            take_hit(table, battle, ship, own_damage)


def begin_attack(battle: Battle, ship: Ship, target: Ship) -> None:
    """Count the attack, and note what its target learns from it."""
    battle.attacks += 1
    target.fired_on += 1
    if target.cloaked:
        target.exposed = True
    if not can_see(target, ship):
        target.stalked = True


def gets_past_decoy(table: Table, target: Ship) -> bool:
    """A decoy may draw the attack, and is then spent."""
    if not target.decoy:
        return True
    drawn = table.under(100, target.decoy + 1)
    table.tell(DecoyTried(target, target.decoy, drawn))
    if drawn:
        target.decoy = 0
    return not drawn


def deal_damage(table: Table, battle: Battle, ship: Ship, target: Ship, damage: int) -> None:
    # A hit ends the run of futile attacks. An `if` on the fall of the dice slows simulations.
    ship.futile_attacks = (ship.futile_attacks + 1) * (damage == 0)
    take_hit(table, battle, target, damage)
