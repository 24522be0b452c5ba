"""Damage less damage reduction comes off the shields, and then off the hull."""

from starkeel.kit import Destroyed, Status, Table
from starkeel.rulesets.starships.actions import Maneuver
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.events import Blow, Collided, SystemDamaged
from starkeel.rulesets.starships.state import Battle, Ship

SYSTEMS = 6


def strike(ship: Ship, rolled: int, deflected: int, inside_shields: bool) -> Blow:
    damage = max(0, rolled - ship.build.reduction - deflected)
    absorbed = 0 if inside_shields else min(damage, ship.shields)
    ship.shields -= absorbed
    ship.hull -= damage - absorbed
    return Blow(rolled, rolled - damage, absorbed, damage - absorbed)


def collide(table: Table, battle: Battle, ship: Ship, rolled: int) -> None:
    blow = strike(ship, rolled, 0, False)
    table.tell(Collided(ship, blow))
    suffer(table, battle, ship, blow.hull, False)


def suffer(table: Table, battle: Battle, ship: Ship, lost: int, ion: bool) -> None:
    """After a blow to the hull: the ship is destroyed, or a heavy or ion hit damages a system that
    it has.
    """
    if lost <= 0:
        return
    if ship.hull <= 0:
        remove(battle, ship, Status.DESTROYED)
        table.tell(Destroyed(ship))
    elif ion or 100 * lost >= battle.rulings.damage_share * ship.full_hull:
        system = table.face(SYSTEMS)
        ship.damaged |= ship.build.systems & 1 << system
        retrim(battle, ship, system)
        table.tell(SystemDamaged(ship, system))


def retrim(battle: Battle, ship: Ship, system: int) -> None:
    """Work out again what damage and power do to one system's rolls."""
    trim = -battle.rulings.damage_penalty * (ship.damaged >> system & 1)
    trim -= battle.effects.reduce_power * (ship.reduced == system)
    trim += battle.effects.route_power * (ship.boosted == system)
    ship.trim[system] = 0 if system == System.NONE else trim


def regain_shields(ship: Ship, points: int) -> int:
    gained = max(0, min(points, ship.build.full_shields - ship.shields))
    ship.shields += gained
    return gained


def end_dogfight(ship: Ship) -> None:
    rival = ship.rival
    if rival is not None:
        rival.rival = ship.rival = None
        rival.pursuit = ship.pursuit = Maneuver.OTHER_ACTION


def leave_wing(battle: Battle, ship: Ship) -> None:
    if ship.is_wingman:
        ahead: Ship | None = battle.ships[ship.flight]
        while ahead is not None:
            if ahead.wingman is ship:
                ahead.wingman = ship.wingman
            ahead = ahead.wingman
        ship.flight = ship.number
        ship.wingman = None


def remove(battle: Battle, ship: Ship, status: Status) -> None:
    """Take a ship out of the battle, and so out of its dogfight and its wing."""
    for team, enemies in enumerate(battle.enemies):
        if team != ship.team and ship.fighting:
            enemies.drop(ship)
    ship.status = status
    end_dogfight(ship)
    leave_wing(battle, ship)
    while ship.wingman is not None:
        leave_wing(battle, ship.wingman.itself)
