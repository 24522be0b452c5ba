"""A round: ships act in order of initiative, and each one's crew in theirs; then dogfights and
movement are settled.
"""

from starkeel.kit import Table, sort_by_initiative
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.damage import regain_shields
from starkeel.rulesets.starships.dogfight import settle_dogfights
from starkeel.rulesets.starships.duties import do_duty
from starkeel.rulesets.starships.events import Regenerated
from starkeel.rulesets.starships.gunnery import band_for
from starkeel.rulesets.starships.initiative import roll_initiative
from starkeel.rulesets.starships.movement import move_all
from starkeel.rulesets.starships.obedience import obey
from starkeel.rulesets.starships.piloting import take_controls
from starkeel.rulesets.starships.state import STATIONARY, Battle, Ship
from starkeel.rulesets.starships.stations import TRIP_ROUNDS
from starkeel.rulesets.starships.targeting import can_harm, choose_foe


def play_round(table: Table, battle: Battle) -> None:
    if not battle.in_order or battle.rulings.initiative_each_round:
        roll_initiative(table, battle)
    battle.acting.close_ranks()
    for ship in battle.acting.ships:
        if ship.fighting:
            take_turn(table, battle, ship)
    settle_dogfights(table, battle)
    move_all(table, battle)
    if battle.round % battle.rulings.rounds_per_minute == 0:
        for ship in battle.ships:
            if ship.fighting and ship.shields < ship.build.full_shields:
                gained = regain_shields(ship, ship.build.regeneration)
                table.tell(Regenerated(ship, gained))


def take_turn(table: Table, battle: Battle, ship: Ship) -> None:
    if ship.reordered:
        sort_by_initiative(ship.turns)
    ship.reordered = False
    ship.called = None
    ship.limited_shots = 0
    ship.calculations = ship.calculations << 1 & (1 << TRIP_ROUNDS) - 1
    choose_foe(table, battle, ship)
    for member in ship.turns:
        if ship.foe is not None and not ship.foe.fighting:
            choose_foe(table, battle, ship)
        if ship.foe is None:
            if member.stations == Station.GUNNER and member.orders is None:
                continue  # nothing to fire at
            if not battle.has_enemies(ship):
                return
        if member is ship.pilot:
            take_controls(battle, ship)
        member.start_turn()
        if member.orders is not None:
            obey(table, battle, ship, member)
        if member.halves > 0 and ship.fighting:
            do_duty(table, battle, ship, member)
        if not ship.fighting:
            return


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    """A ship under a player's orders might ram."""
    mobile = ship.build.top_speed > STATIONARY
    if ship.orders is not None and mobile:
        return True
    reaches = mobile or enemy.build.top_speed > STATIONARY or band_for(battle, ship, enemy).fires
    return reaches and can_harm(ship, enemy)
