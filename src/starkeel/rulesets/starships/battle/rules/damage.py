"""Damage, less damage reduction, comes off the shields and then off the hull."""

from starkeel.kit import Destroyed, Status, Table
from starkeel.rulesets.starships.battle.events import Collided, Damage, Regenerated, SystemDamaged
from starkeel.rulesets.starships.battle.rules.leaving import leave_battle
from starkeel.rulesets.starships.battle.ship import Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import System

SYSTEM_DIE = 6  # its face is the System that is damaged


def take_damage(ship: Ship, rolled: int, deflected: int, inside_shields: bool) -> Damage:
    damage = max(0, rolled - ship.build.reduction - deflected)
    to_shields = 0 if inside_shields else min(damage, ship.shields)
    to_hull = damage - to_shields
    ship.shields -= to_shields
    ship.hull -= to_hull
    return Damage(rolled, rolled - damage, to_shields, to_hull)


def show_hit(battle: Battle, ship: Ship, damage: Damage) -> None:
    """All see what its armor stopped, and what went to the shields."""
    ship.shown.was_hit = True
    ship.shown.dossier.armor = ship.build.reduction
    ship.shown.absorbed += damage.shields
    if damage.shields > 0 or damage.hull > 0:
        ship.shown.shields_held = damage.hull == 0
    battle.harmless_hits = 0 if damage.hull > 0 else battle.harmless_hits + 1


def collide(table: Table, battle: Battle, ship: Ship, rolled: int) -> None:
    damage = take_damage(ship, rolled, 0, False)
    table.tell(Collided(ship, damage))
    show_hit(battle, ship, damage)
    resolve_hull_damage(table, battle, ship, damage.hull, False)


def resolve_hull_damage(table: Table, battle: Battle, ship: Ship, lost: int, ion: bool) -> None:
    """A ship with no hull is destroyed. Otherwise a heavy or ion hit may damage a system."""
    if lost <= 0:
        return
    if ship.hull <= 0:
        leave_battle(battle, ship, Status.DESTROYED)
        table.tell(Destroyed(ship))
    elif ion or 100 * lost >= battle.rulings.damage_share * ship.full_hull:
        system = table.face(SYSTEM_DIE)
        if ship.build.has_system(system):
            ship.set_damaged(system, True)
        update_system_modifier(battle, ship, system)
        table.tell(SystemDamaged(ship, system))


def update_system_modifier(battle: Battle, ship: Ship, system: int) -> None:
    """Work out again what damage and power do to one system's rolls."""
    if system == System.NONE:
        return
    modifier = 0
    if ship.is_damaged(system):
        modifier -= battle.rulings.damage_penalty
    if ship.reduced == system:
        modifier -= battle.effects.reduce_power
    if ship.boosted == system:
        modifier += battle.effects.route_power
    ship.system_modifiers[system] = modifier


def regain_shields(ship: Ship, points: int) -> int:
    """Return the points gained, which never take the shields past full."""
    gained = max(0, min(points, ship.build.full_shields - ship.shields))
    ship.shields += gained
    return gained


def regenerate_shields(table: Table, battle: Battle) -> None:
    """Once a minute, each generator restores some points."""
    if battle.round % battle.rulings.rounds_per_minute != 0:
        return
    for ship in battle.ships:
        if ship.fighting and ship.shields < ship.build.full_shields:
            gained = regain_shields(ship, ship.build.regeneration)
            table.tell(Regenerated(ship, gained))
