"""A round: ships act in order of initiative, and each one's crew in theirs; then dogfights and movement are settled."""

from typing import TypeVar

from starkeel.core.dice import Table
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import Skill
from starkeel.rulesets.starships.checks import pilot_bonus, pilot_check
from starkeel.rulesets.starships.damage import regain_shields
from starkeel.rulesets.starships.dogfight import settle_dogfights
from starkeel.rulesets.starships.duties import do_duty
from starkeel.rulesets.starships.events import Commanded, Feat, Mustered, Regenerated
from starkeel.rulesets.starships.gunnery import band_for
from starkeel.rulesets.starships.movement import has_enemies, move_all
from starkeel.rulesets.starships.obedience import obey
from starkeel.rulesets.starships.piloting import take_controls
from starkeel.rulesets.starships.state import STATIONARY, Battle, Member, Ship
from starkeel.rulesets.starships.stations import TRIP_ROUNDS
from starkeel.rulesets.starships.targeting import can_harm, choose_foe

MINUTE = 10  # rounds
TIE_BREAK = 100  # sides
T = TypeVar("T", Ship, Member)


def play_round(table: Table, battle: Battle) -> None:
    roll_initiative(table, battle)
    for team in range(len(battle.first_enemy)):
        battle.first_enemy[team] = 0
    for ship in battle.turns:
        if ship.fighting:
            take_turn(table, battle, ship)
    settle_dogfights(table, battle)
    move_all(table, battle)
    if battle.round % MINUTE == 0:
        for ship in battle.ships:
            if ship.fighting and ship.shields < ship.build.full_shields:
                gained = regain_shields(ship, ship.build.regeneration)
                table.tell(Regenerated(ship, gained))


def roll_initiative(table: Table, battle: Battle) -> None:
    """For those that have none yet: a Pilot check, or Command and size if that is better, and a flat d20 each."""
    if battle.in_order and not battle.rulings.initiative_each_round:
        return
    for ship in battle.ships:
        if ship.fighting and (battle.rulings.initiative_each_round or not ship.has_initiative):
            ship.initiative = TIE_BREAK * ship_initiative(table, battle, ship) + table.face(TIE_BREAK)
            for member in ship.crew:
                member.initiative = table.face(20) if len(ship.crew) > 1 else 0
            put_in_order(ship.turns)
            table.tell(Mustered(ship))
            for place, member in enumerate(ship.turns):
                member.initiative = -place
            ship.has_initiative = True
    put_in_order(battle.turns)
    battle.in_order = True


def ship_initiative(table: Table, battle: Battle, ship: Ship) -> int:
    for member in ship.crew:
        bonus = member.skills[Skill.COMMAND] + ship.build.size_modifier
        if member.stations & Station.COMMANDER and bonus > pilot_bonus(battle, ship):
            die = table.face(20)
            table.tell(Commanded(ship, die, bonus))
            return die + bonus
    return pilot_check(table, battle, ship, Feat.INITIATIVE, ship, 0)


def put_in_order(turns: list[T]) -> None:
    """Highest initiative first: a Shell sort, since `sorted` does not compile."""
    gap = len(turns) // 3
    while True:
        gap = gap // 3 + 1
        for index in range(gap, len(turns)):
            one, at = turns[index], index
            while at >= gap and turns[at - gap].initiative < one.initiative:
                turns[at] = turns[at - gap]
                at -= gap
            turns[at] = one
        if gap == 1:
            return


def take_turn(table: Table, battle: Battle, ship: Ship) -> None:
    if ship.reordered:
        put_in_order(ship.turns)
    ship.reordered, ship.called, ship.limited_shots = False, None, 0
    ship.calculations = ship.calculations << 1 & (1 << TRIP_ROUNDS) - 1
    choose_foe(table, battle, ship)
    for member in ship.turns:
        if ship.foe is not None and not ship.foe.fighting:
            choose_foe(table, battle, ship)
        if ship.foe is None and not has_enemies(battle, ship):
            return
        if member is ship.pilot:
            take_controls(battle, ship)
        member.halves, member.major, member.extra = 2 + member.extra, True, 0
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
