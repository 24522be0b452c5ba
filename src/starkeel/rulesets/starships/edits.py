"""What follows from a referee's edit."""

from starkeel.core.dice import Table
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.damage import end_dogfight, leave_wing, retrim
from starkeel.rulesets.starships.movement import set_range
from starkeel.rulesets.starships.state import BOARDING, Battle, Placing, Ship


def recount(battle: Battle) -> None:
    battle.in_order = False
    for ship in battle.ships:
        cut_stale_ties(battle, ship)
        for system in System:
            retrim(battle, ship, system)
        ship.nearest, ship.rethink = BOARDING, True
    for ship in battle.ships:
        if ship.range != Placing.UNCHANGED:
            for enemy in filter(ship.is_against, battle.ships):
                set_range(Table(), battle, ship, enemy, int(ship.range))
            ship.range = Placing.UNCHANGED


def cut_stale_ties(battle: Battle, ship: Ship) -> None:
    """A ship may have been removed, or handed to another side."""
    leader = battle.ships[ship.flight]
    if ship.rival is not None and not ship.is_against(ship.rival):
        end_dogfight(ship)
    if not ship.fighting or not leader.fighting or leader.team != ship.team:
        leave_wing(battle, ship)
    if ship.foe is not None and ship.foe.team == ship.team:
        ship.foe = None
