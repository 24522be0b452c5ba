"""Strafing runs, under a larger ship's shields or along the ground."""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action
from starkeel.rulesets.starships.battle.events import (
    AttackTerms,
    Check,
    CheckDue,
    Damage,
    Feat,
    Raked,
    Saved,
)
from starkeel.rulesets.starships.battle.rules.checks import pilot_check
from starkeel.rulesets.starships.battle.rules.damage import (
    resolve_hull_damage,
    show_hit,
    take_damage,
)
from starkeel.rulesets.starships.battle.rules.gunnery import (
    attack,
    attack_terms,
    discharge,
    roll_damage,
    show_attack,
)
from starkeel.rulesets.starships.battle.rules.movement import set_range
from starkeel.rulesets.starships.battle.scales import CLOSE, POINT_BLANK
from starkeel.rulesets.starships.battle.ship import Mount, Ship
from starkeel.rulesets.starships.battle.state import Battle

STRAFING_GAP = 3  # sizes
STRAFING_DC_PER_SIZE = 2
GROUND_DC = 11  # both rolls must exceed 10


def is_large_enough(ship: Ship, target: Ship) -> bool:
    """Could this ship ever strafe the target? Any that is on the ground will do."""
    return target.is_on_ground or target.size - ship.size >= STRAFING_GAP


def can_strafe(ship: Ship, target: Ship) -> bool:
    is_suitable = is_large_enough(ship, target)
    return is_suitable and ship.range_to(target) == POINT_BLANK and ship.is_moving


def strafing_dc(battle: Battle, ship: Ship, target: Ship) -> int:
    if target.is_on_ground:
        return GROUND_DC
    sizes_larger = target.size - ship.size
    return max(1, battle.actions[Action.STRAFE].dc - STRAFING_DC_PER_SIZE * sizes_larger)


def strafe(
    table: Table, battle: Battle, ship: Ship, mount: Mount, weapons: int, target: Ship
) -> None:
    """Fly from point blank to close range, and attack on the way if the pilot makes the check."""
    battle.spend_time(ship.pilot, Action.STRAFE)
    ship.strafed = target
    dc = strafing_dc(battle, ship, target)
    pilot_result = pilot_check(table, battle, ship, Feat.STRAFE, target, dc)
    if pilot_result >= dc:
        if target.is_on_ground:
            strafe_ground(table, battle, ship, mount, weapons, target, pilot_result)
        else:
            ship.inside_shields = True
            attack(table, battle, ship, ship.pilot, mount, weapons, target)
            ship.inside_shields = False
    if target.fighting:
        set_range(table, battle, ship, target, CLOSE)


def roll_ground_attack(
    table: Table, ship: Ship, mount: Mount, target: Ship, terms: AttackTerms, pilot_result: int
) -> int:
    """Return the lower of this roll and the Pilot check, which is the DC to take half damage."""
    due = CheckDue(ship, ship.pilot, Action.STRAFE, target, sum(terms), GROUND_DC)
    situation = table.announce(due)
    die = table.face(20)
    total = die + sum(terms) + situation
    table.tell(Raked(ship, mount, target, Check(die, terms, situation, total)))
    return min(pilot_result, total)


def strafe_ground(
    table: Table,
    battle: Battle,
    ship: Ship,
    mount: Mount,
    weapons: int,
    target: Ship,
    pilot_result: int,
) -> None:
    """One roll of damage serves for every ground target in the path."""
    terms = attack_terms(battle, ship, ship.pilot, mount, weapons, target)
    discharge(table, battle, ship, ship.pilot, mount, weapons)
    show_attack(battle, ship, target)
    dc = roll_ground_attack(table, ship, mount, target, terms, pilot_result)
    if dc < GROUND_DC:
        return
    rolled = roll_damage(table, battle, ship, ship.pilot, mount, weapons, target)
    for other in battle.ships:
        if other is target or shares_path(other, target):
            damage = take_cover(table, other, rolled, dc)
            show_hit(battle, other, damage)
            resolve_hull_damage(table, battle, other, damage.hull, mount.weapon.ion)


def shares_path(other: Ship, target: Ship) -> bool:
    path = target.build.path
    return path != 0 and other.build.path == path and other.team == target.team and other.fighting


def take_cover(table: Table, ship: Ship, rolled: int, dc: int) -> Damage:
    """Make a Reflex save for half damage."""
    saved = table.reaches(20, dc - ship.build.reflex)
    damage = take_damage(ship, rolled // 2 if saved else rolled, 0, False)
    table.tell(Saved(ship, dc, saved, damage))
    return damage
