"""Leaving a dogfight, a wing, or the battle."""

from starkeel.kit import Status, drop_enemy
from starkeel.rulesets.starships.actions import Maneuver
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle


def end_dogfight(ship: Ship) -> None:
    rival = ship.rival
    if rival is not None:
        ship.rival = None
        ship.pursuit = Maneuver.OTHER_ACTION
        rival.rival = None
        rival.pursuit = Maneuver.OTHER_ACTION


def leave_wing(battle: Battle, ship: Ship) -> None:
    """A wingman drops out, and the ship behind it takes its place."""
    if not ship.is_wingman:
        return
    ahead: Ship | None = battle.leader_of(ship)
    while ahead is not None:
        if ahead.wingman is ship:
            ahead.wingman = ship.wingman
        ahead = ahead.wingman
    ship.leader_number = ship.number
    ship.wingman = None


def leave_battle(battle: Battle, ship: Ship, status: Status) -> None:
    """Take a ship out of the battle and its dogfight. A wing that it led breaks up."""
    if ship.fighting:
        drop_enemy(battle.enemies, ship)
    ship.status = status
    end_dogfight(ship)
    leave_wing(battle, ship)
    while ship.wingman is not None:
        leave_wing(battle, ship.wingman)
