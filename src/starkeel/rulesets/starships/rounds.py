"""One round of battle, in which orders and tactics choose and the rules resolve."""

from starkeel.kit import Table, sort_by_initiative
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.battle.rules.damage import regenerate_shields
from starkeel.rulesets.starships.battle.rules.dogfight import settle_dogfights
from starkeel.rulesets.starships.battle.rules.gunnery import band_between, can_harm
from starkeel.rulesets.starships.battle.rules.initiative import roll_initiative
from starkeel.rulesets.starships.battle.rules.movement import depart, move_all
from starkeel.rulesets.starships.battle.rules.piloting import take_controls
from starkeel.rulesets.starships.battle.rules.stations import age_calculations
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.orders.apply_orders import apply_orders
from starkeel.rulesets.starships.tactics.duties import use_remaining_time
from starkeel.rulesets.starships.tactics.targeting import choose_foe


def play_round(table: Table, battle: Battle) -> None:
    if not battle.in_order or battle.rulings.initiative_each_round:
        roll_initiative(table, battle)

    # Ships act in order of initiative.
    battle.acting.close_ranks()
    for ship in battle.acting.ships:
        if ship.fighting:
            take_turn(table, battle, ship)

    # What they have set in motion is then settled.
    settle_dogfights(table, battle)
    move_all(table, battle)
    depart(table, battle)
    regenerate_shields(table, battle)


def start_turn(ship: Ship) -> None:
    if ship.reordered:
        sort_by_initiative(ship.turns)
        ship.reordered = False
    ship.coordinated_target = None
    ship.limited_shots = 0
    age_calculations(ship)


def take_turn(table: Table, battle: Battle, ship: Ship) -> None:
    """The crew act in their own order of initiative."""
    start_turn(ship)
    choose_foe(table, battle, ship)
    for member in ship.turns:
        if ship.foe is not None and not ship.foe.fighting:
            choose_foe(table, battle, ship)
        if ship.foe is None:
            if member.stations == Station.GUNNER and member.orders is None:
                continue  # there is nothing to fire at
            if not battle.has_enemies(ship):
                return

        if member is ship.pilot:
            take_controls(battle, ship)
        member.start_turn()

        # A player's orders come first, and tactics use any time that is left.
        if member.orders is not None:
            apply_orders(table, battle, ship, member)
        if member.halves_left > 0 and ship.fighting:
            use_remaining_time(table, battle, ship, member)
        if not ship.fighting:
            return


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """Could the ship ever damage this enemy? A battle in which none could is a stalemate."""
    if ship.orders is not None and ship.can_move:
        return True  # a player might order it to ram
    can_reach = ship.can_move or enemy.can_move or band_between(battle, ship, enemy).fires
    return can_reach and can_harm(ship, enemy)
