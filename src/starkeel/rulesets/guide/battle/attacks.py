"""Attacks on a ship: by a weapon, by a fighter, and by ramming."""

from starkeel.kit import Table
from starkeel.rulesets.guide.battle.damage import take_hit
from starkeel.rulesets.guide.battle.events import DecoyTried
from starkeel.rulesets.guide.battle.knowledge.learning import (
    learn_from_ramming,
    learn_from_shot,
    learn_from_strafing,
    note_attack,
    note_victim,
)
from starkeel.rulesets.guide.battle.rolls import fighter_attack, ram_damage, recoil, weapon_attack
from starkeel.rulesets.guide.battle.sensors import can_see, can_see_fighter
from starkeel.rulesets.guide.battle.state import Battle, Fighter, Module, Ship


def fire_on_ship(table: Table, battle: Battle, ship: Ship, weapon: Module, target: Ship) -> None:
    begin_attack(battle, ship, target)
    damage = 0
    if gets_past_decoy(table, target):
        result = weapon_attack(table, ship, weapon, target)
        learn_from_shot(ship, weapon, target, result)
        damage = result.damage
    note_attack(battle, ship, target, damage)
    note_victim(ship, target)
    deal_damage(table, battle, target, damage)


def strafe(table: Table, battle: Battle, ship: Ship, fighter: Fighter, target: Ship) -> None:
    """One of the ship's fighters attacks an enemy ship."""
    begin_attack(battle, ship, target)
    if can_see_fighter(target, fighter):
        note_victim(ship, target)
    if gets_past_decoy(table, target):
        result = fighter_attack(table, ship, fighter, target)
        learn_from_strafing(ship, target, result)
        deal_damage(table, battle, target, result.damage)


def ram(table: Table, battle: Battle, ship: Ship, target: Ship) -> None:
    """Both ships are hurt in a collision."""
    begin_attack(battle, ship, target)
    damage = 0
    own_damage = 0
    if gets_past_decoy(table, target):
        own_damage = recoil(ship, target)
        damage = ram_damage(table, ship, target)
        learn_from_ramming(ship, target, damage)
    note_attack(battle, ship, target, damage)
    note_victim(ship, target)
    deal_damage(table, battle, target, damage)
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


def deal_damage(table: Table, battle: Battle, target: Ship, damage: int) -> None:
    target.damage_taken += damage
    take_hit(table, battle, target, damage)
