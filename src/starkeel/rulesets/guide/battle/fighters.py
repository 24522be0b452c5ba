"""Fighters: deploying and recalling them, and attacks on them."""

from starkeel.kit import SightChanged, Table
from starkeel.rulesets.guide.battle.events import Dogfight, FighterHit, Swept, Throw
from starkeel.rulesets.guide.battle.forces import lose_fighter, place_fighter, update_jamming
from starkeel.rulesets.guide.battle.knowledge.learning import note_attack
from starkeel.rulesets.guide.battle.rolls import roll, weapon_throw
from starkeel.rulesets.guide.battle.state import Battle, Fighter, Module, Ship


def move_fighters(table: Table, battle: Battle, ship: Ship, deploying: bool) -> None:
    """Deploy or recall as many fighters as the working hangars can handle."""
    moved_a_jammer = False
    for fighter in ship.fighters:
        already_there = ship.deployed if deploying else ship.stowed
        if fighter.hull and fighter.deployed != deploying and already_there < ship.hangar_room:
            place_fighter(battle, ship, fighter, deploying)
            if fighter.craft.jamming > 0:
                moved_a_jammer = True
    if moved_a_jammer and update_jamming(battle):
        table.tell(SightChanged(battle.round))


def fire_on_fighters(table: Table, battle: Battle, ship: Ship, weapon: Module, count: int) -> None:
    """Fire on the first `count` of `battle.fighter_targets`.

    An AA Battery rolls against each of them. Any other weapon splits one roll among them.
    """
    first = battle.fighter_targets[0]
    note_attack(battle, ship, battle.ships[first.carrier], first.hull)
    throw = weapon_throw(ship, weapon, 0, 0)
    sharing = 1 if weapon.fitting.anti_fighter else count
    attack = 0
    for place in range(count):
        if place == 0 or weapon.fitting.anti_fighter:
            attack = roll(table, throw)
            battle.attacks += 1
            table.tell(Swept(ship, weapon, throw, attack, sharing))
        share = attack // sharing
        if place < attack % sharing:  # the odd points go to the first
            share += 1
        hit_fighter(table, battle, battle.fighter_targets[place], share)


def dogfight(table: Table, battle: Battle, ship: Ship, fighter: Fighter, target: Fighter) -> None:
    """One of the ship's fighters attacks an enemy fighter."""
    dice = fighter.craft.attack
    attack = roll(table, Throw(dice.count, dice.sides, 0, 0, dice.plus))
    battle.attacks += 1
    table.tell(Dogfight(ship, fighter, attack))
    hit_fighter(table, battle, target, attack)


def hit_fighter(table: Table, battle: Battle, fighter: Fighter, attack: int) -> None:
    """A fighter makes no defense roll, and takes whatever its armor does not stop."""
    carrier = battle.ships[fighter.carrier]
    damage = max(0, attack - fighter.craft.armor)
    fighter.hull = max(0, fighter.hull - damage)
    table.tell(FighterHit(carrier, fighter, damage))
    if fighter.hull == 0:
        lose_fighter(table, battle, carrier, fighter)
