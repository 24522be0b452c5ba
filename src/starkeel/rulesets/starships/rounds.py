"""One round of battle, in which orders and tactics choose and the rules resolve."""

from starkeel.kit import Table, sort_by_initiative
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.battle.rules.damage import regenerate_shields
from starkeel.rulesets.starships.battle.rules.dogfight import settle_dogfights
from starkeel.rulesets.starships.battle.rules.gunnery import band_between, can_get_through
from starkeel.rulesets.starships.battle.rules.initiative import roll_initiative
from starkeel.rulesets.starships.battle.rules.movement import depart, move_all
from starkeel.rulesets.starships.battle.rules.piloting import take_controls
from starkeel.rulesets.starships.battle.rules.stations import age_calculations
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.orders.apply_orders import apply_orders
from starkeel.rulesets.starships.tactics.duties import use_remaining_time
from starkeel.rulesets.starships.tactics.intelligence import size_up, size_up_ships
from starkeel.rulesets.starships.tactics.targeting import choose_foe

FUTILE_HITS = 30  # in a row that reach no hull, before a stalemate is looked for
LUCKY_RUN = 3  # of the heaviest hits


def begin(table: Table, battle: Battle) -> None:
    size_up_ships(battle)


def play_round(table: Table, battle: Battle) -> None:
    if not battle.in_order or battle.rulings.initiative_each_round:
        roll_initiative(table, battle)

    size_up_ships(battle)

    # Ships act in order of initiative.
    battle.acting.close_ranks()
    for ship in battle.acting.ships:
        if ship.fighting:
            take_turn(table, battle, ship)
            size_up(battle, ship)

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
        has_new_orders = table.offer_turn(ship, member.place)
        if has_new_orders or (ship.foe is not None and not ship.foe.fighting):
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
    may_move = may_change_range(ship) or may_change_range(enemy)
    if not may_move and not band_between(battle, ship, enemy).fires:
        return False
    if battle.harmless_hits >= FUTILE_HITS and shields_keep_up(ship, enemy):
        return False
    return can_get_through(ship, enemy, enemy.build.reduction)


def may_change_range(ship: Ship) -> bool:
    """One that is told to hold, or has nobody to chase and will not run, stays where it is."""
    stays = not ship.retreating and (ship.standing_orders.hold or ship.foe is None)
    return ship.can_move and (ship.orders is not None or not stays)


def shields_keep_up(ship: Ship, enemy: Ship) -> bool:
    """After all those hits, are the enemy's shields still full, and too deep for a lucky run?"""
    if ship.standing_orders.rams or ship.plan.rams or ship.plan.strafes:
        return False
    heaviest = ship.firepower.heaviest - enemy.build.reduction
    is_nearly_full = enemy.shields >= enemy.build.full_shields - heaviest // 2
    return is_nearly_full and enemy.shields > LUCKY_RUN * heaviest
