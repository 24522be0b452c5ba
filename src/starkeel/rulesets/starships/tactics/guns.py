"""What pilots and gunners fire, and when they reload."""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Station
from starkeel.rulesets.starships.battle.rules.gunnery import (
    attack,
    attack_terms,
    defense_of,
    die_needed,
    is_ready,
    needs_reloading,
    reload,
    weapons_bearing,
)
from starkeel.rulesets.starships.battle.rules.piloting import fire_forward
from starkeel.rulesets.starships.battle.rules.stations import can_sense, scan_target
from starkeel.rulesets.starships.battle.scales import CLOSER
from starkeel.rulesets.starships.battle.ship import CrewMember, Mount, Ship
from starkeel.rulesets.starships.battle.state import Battle


def weapons_to_fire(
    battle: Battle, ship: Ship, member: CrewMember, mount: Mount, bearing: int, target: Ship
) -> int:
    """Fire all of a linked set that bear, unless one alone would do more."""
    if mount.weapon.reloads and ship.course == CLOSER:
        return 0  # ammunition is saved while still closing
    if bearing <= 1:
        return bearing

    # Compare the faces of a d20 that would hit.
    defense = defense_of(battle, target)
    bonus = sum(attack_terms(battle, ship, member, mount, 1, target))
    linked_bonus = bonus - battle.effects.linked_attack * (bearing - 1)
    single_hits = 21 - die_needed(defense, bonus)
    linked_hits = 21 - die_needed(defense, linked_bonus)
    one_gets_through = mount.weapon.max_damage > 2 * target.build.reduction
    if one_gets_through and bearing * linked_hits < single_hits:
        return 1
    return bearing


def fire_front_weapons(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, target: Ship
) -> None:
    for mount in ship.front_mounts:
        if not battle.has_time(member, Action.FIRE_FORWARD) or not target.fighting:
            return
        bearing = weapons_bearing(battle, ship, mount, target)
        weapons = weapons_to_fire(battle, ship, member, mount, bearing, target)
        if weapons > 0:
            fire_forward(table, battle, ship, member, mount, weapons, target)


def keep_loaded(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    """A gunner reloads at once. A pilot does so only with nothing left to fire."""
    empty = None
    for mount in member.mounts:
        if member is ship.pilot and mount.loaded > 0:
            return
        if needs_reloading(mount):
            empty = mount
    if empty is not None and battle.has_time(member, Action.RELOAD):
        reload(table, battle, ship, member, empty)


def man_guns(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    """Fire the first weapon that bears, with a scan first if there is time."""
    for mount in member.mounts:
        target, bearing = target_for_mount(battle, ship, mount, foe)
        weapons = weapons_to_fire(battle, ship, member, mount, bearing, target)
        if weapons <= 0:
            continue
        if not battle.has_time(member, Action.LINKED_ATTACK):
            weapons = 1
        battle.spend_time(member, Action.LINKED_ATTACK if weapons > 1 else Action.ATTACK)
        if member.stations == Station.GUNNER and target is foe and not member.aid:
            keep_scanned(table, battle, ship, member, target)
        attack(table, battle, ship, member, mount, weapons, target)
        return


def target_for_mount(battle: Battle, ship: Ship, mount: Mount, foe: Ship) -> tuple[Ship, int]:
    """The foe, or another enemy if the mount cannot fire at it, and how many weapons bear."""
    bearing = weapons_bearing(battle, ship, mount, foe) if foe.fighting else 0
    if bearing <= 0 and is_ready(battle, mount):
        for enemy in battle.enemies_of(ship):
            bearing = weapons_bearing(battle, ship, mount, enemy)
            if bearing > 0:
                return enemy, bearing
    return foe, bearing


def keep_scanned(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    if ship.scanned is foe and ship.scan_until >= battle.round:
        return
    if can_sense(ship, foe) and battle.has_time(member, Action.SCAN_TARGET):
        scan_target(table, battle, ship, member, foe, False)
