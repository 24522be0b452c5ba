"""Fighters: deploying them, their attacks, and attacks on them."""

from starkeel.kit import SightChanged, Table
from starkeel.rulesets.guide.events import Dogfight, FighterHit, Swept, Throw
from starkeel.rulesets.guide.forces import jam, lose_fighter, place_fighter
from starkeel.rulesets.guide.rolls import thrown, weapon_throw
from starkeel.rulesets.guide.sensors import can_see_fighter
from starkeel.rulesets.guide.state import Battle, Fighter, Module, Ship
from starkeel.rulesets.guide.targeting import worth


def move_fighters(table: Table, battle: Battle, ship: Ship, out: bool) -> None:
    """Deploy or recall as many as the working hangars can handle."""
    jams = False
    for fighter in ship.fighters:
        if (
            fighter.hull
            and fighter.deployed != out
            and (ship.deployed if out else ship.stowed) < ship.hangar_room
        ):
            place_fighter(battle, ship, fighter, out)
            jams = jams or fighter.craft.jamming > 0
    if jams and jam(battle):
        table.tell(SightChanged(battle.round))


def find_marks(battle: Battle, ship: Ship, most: int) -> int:
    """Put enemy fighters that the ship can see in `battle.marks`, and count them. Its target's come
    first.
    """
    orders = ship.orders
    kind = 0 if orders is None else orders.fighter_kind
    carrier = ship.force.nearest if ship.quarry is None else ship.quarry
    if orders is not None and orders.target is not None:
        carrier = orders.target
    found = 0
    left = battle.deployed - ship.force.deployed
    while left and carrier is not None:
        if carrier.deployed and carrier.team != ship.team:
            left -= carrier.deployed
            for fighter in carrier.fighters:
                if can_see_fighter(ship, fighter) and (not kind or fighter.craft.kind == kind):
                    battle.marks[found] = fighter
                    found += 1
                    if found == most:
                        return found
        carrier = battle.ship_after(carrier)
    return found


def sweep(table: Table, battle: Battle, ship: Ship, weapon: Module, marks: int) -> None:
    """An AA Battery rolls against each of up to its level of fighters. Any other weapon splits one
    roll among them.
    """
    throw = weapon_throw(ship, weapon, 0, 0)
    count = min(marks, weapon.fitting.level)
    if ship.orders is not None and ship.orders.spread:
        count = min(count, ship.orders.spread)
    elif not weapon.fitting.anti_fighter:
        toughness = battle.marks[0].hull + battle.marks[0].craft.armor
        count = max(1, min(count, worth(ship, weapon, 0) // (2 * toughness)))
    attack = 0
    for place in range(count):
        sharing = 1 if weapon.fitting.anti_fighter else count
        if place == 0 or sharing == 1:
            attack = thrown(table, throw)
            battle.attacks += 1
            table.tell(Swept(ship, weapon, throw, attack, sharing))
        hit_fighter(
            table, battle, battle.marks[place], attack // sharing + (place < attack % sharing)
        )


def dogfight(table: Table, battle: Battle, ship: Ship, fighter: Fighter, mark: Fighter) -> None:
    dice = fighter.craft.attack
    attack = thrown(table, Throw(dice.count, dice.sides, 0, 0, dice.plus))
    battle.attacks += 1
    table.tell(Dogfight(ship, fighter, attack))
    hit_fighter(table, battle, mark, attack)


def hit_fighter(table: Table, battle: Battle, fighter: Fighter, share: int) -> None:
    carrier = battle.ships[fighter.carrier]
    damage = max(0, share - fighter.craft.armor)
    fighter.hull = max(0, fighter.hull - damage)
    table.tell(FighterHit(carrier, fighter, damage))
    if fighter.hull == 0:
        lose_fighter(table, battle, carrier, fighter)


def is_interceptor(fighter: Fighter) -> bool:
    return not (fighter.craft.vs_ships or fighter.craft.vs_ships_d6 or fighter.craft.kamikaze)
