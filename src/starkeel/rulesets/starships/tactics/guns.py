"""What pilots and gunners fire, at whom, and when they reload."""

from starkeel.kit import Table
from starkeel.rulesets.starships.actions import Action, Station
from starkeel.rulesets.starships.battle.rules.gunnery import (
    attack,
    attack_terms,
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
from starkeel.rulesets.starships.tactics import intelligence
from starkeel.rulesets.starships.tactics.chances import chance_to_hit, past_armor
from starkeel.rulesets.starships.tactics.targeting import MOST_WEIGHED, threat_to, worth_of_damage

SAVING_ROUNDS = 6  # ammunition is saved for a nearer range for no longer than this
OVERKILL = 1.5  # times the toughness of a target, an average hit is sure to destroy it
GOOD_DIE = 9  # a shot that hits on this die is not saved


def die_to_hit(
    battle: Battle, ship: Ship, member: CrewMember, mount: Mount, weapons: int, target: Ship
) -> int:
    bonus = sum(attack_terms(battle, ship, member, mount, weapons, target))
    return intelligence.known_defense(battle, target) - bonus


def expected_damage(ship: Ship, mount: Mount, weapons: int, target: Ship, need: int) -> float:
    """Damage past what would surely destroy the target is wasted."""
    weapon = mount.weapon
    armor = intelligence.presumed_armor(target)
    damage = past_armor(weapon.average_damage * weapons, weapon.max_damage * weapons, armor)
    if intelligence.has_scanned(ship, target):
        damage = min(damage, OVERKILL * intelligence.presumed_toughness(ship, target))
    return damage * chance_to_hit(need)


def weapons_to_fire(
    battle: Battle, ship: Ship, member: CrewMember, mount: Mount, bearing: int, target: Ship
) -> int:
    """As many of a linked set as will do the most, since each one more spoils the aim."""
    if bearing <= 1:
        return bearing
    need = die_to_hit(battle, ship, member, mount, 1, target)
    best = bearing
    most = 0.0
    for weapons in range(1, bearing + 1):
        linked_need = need + battle.effects.linked_attack * (weapons - 1)
        damage = expected_damage(ship, mount, weapons, target, linked_need)
        if damage > most:
            best = weapons
            most = damage
    return best


def is_saved(battle: Battle, ship: Ship, member: CrewMember, mount: Mount, target: Ship) -> bool:
    """Ammunition waits for a better shot, while the ship is closing and in no danger."""
    if not mount.weapon.reloads or ship.course != CLOSER or battle.round > SAVING_ROUNDS:
        return False
    if ship.hull < ship.full_hull or battle.enemies[ship.team].count > 1:
        return False
    return die_to_hit(battle, ship, member, mount, 1, target) > GOOD_DIE


def useful_weapons(battle: Battle, ship: Ship, mount: Mount, target: Ship) -> int:
    """How many of the mount's weapons bear, or 0 if the target's armor would stop them all."""
    if not target.fighting:
        return 0
    bearing = weapons_bearing(battle, ship, mount, target)
    return bearing if mount.weapon.max_damage * bearing > intelligence.known_armor(target) else 0


def worth_of_shot(
    battle: Battle, ship: Ship, member: CrewMember, mount: Mount, target: Ship
) -> float:
    bearing = useful_weapons(battle, ship, mount, target)
    if bearing <= 0:
        return 0.0
    weapons = weapons_to_fire(battle, ship, member, mount, bearing, target)
    need = die_to_hit(battle, ship, member, mount, weapons, target)
    return expected_damage(ship, mount, weapons, target, need)


def best_mount(
    battle: Battle, ship: Ship, member: CrewMember, mounts: tuple[Mount, ...], foe: Ship, shots: int
) -> Mount | None:
    """The ready mount that would do the most to the foe, of one who has time for so many shots."""
    first = None
    ready = 0
    for mount in mounts:
        if is_ready(battle, mount) and not is_saved(battle, ship, member, mount, foe):
            ready += 1
            if first is None:
                first = mount
    if first is None or (ready <= shots and useful_weapons(battle, ship, first, foe) > 0):
        return first  # there is time to fire them all

    best = None
    most = -1.0
    for mount in mounts:
        is_like_best = best is not None and mount.weapon is best.weapon
        if is_ready(battle, mount) and not is_like_best:
            damage = worth_of_shot(battle, ship, member, mount, foe)
            if damage > most and not is_saved(battle, ship, member, mount, foe):
                best = mount
                most = damage
    return best


def target_for_mount(
    battle: Battle, ship: Ship, member: CrewMember, mount: Mount, foe: Ship
) -> tuple[Ship, int]:
    """The foe, or else the best enemy that the mount can harm, and how many weapons to fire."""
    target = foe
    bearing = useful_weapons(battle, ship, mount, foe)
    if bearing <= 0:
        most = 0.0
        weighed = 0
        for enemy in battle.enemies_of(ship):
            if weighed < MOST_WEIGHED and useful_weapons(battle, ship, mount, enemy) > 0:
                weighed += 1
                damage = worth_of_shot(battle, ship, member, mount, enemy)
                threat = threat_to(battle, ship, enemy, intelligence.known_defense(battle, ship))
                worth = worth_of_damage(ship, enemy, threat, damage)
                if worth > most:
                    target = enemy
                    most = worth
        bearing = useful_weapons(battle, ship, mount, target)
    return target, weapons_to_fire(battle, ship, member, mount, bearing, target)


def fire_front_weapons(
    table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship
) -> None:
    for _ in range(len(ship.front_mounts)):
        if not battle.has_time(member, Action.FIRE_FORWARD) or ship.running:
            return
        mount = best_mount(battle, ship, member, ship.front_mounts, foe, member.halves_left)
        if mount is None:
            return
        target, weapons = target_for_mount(battle, ship, member, mount, foe)
        if weapons <= 0:
            return
        fire_forward(table, battle, ship, member, mount, weapons, target)


def has_better_turret(battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> bool:
    """Would a pilot who is also a gunner do best to start with a turret?"""
    if len(member.mounts) <= len(ship.front_mounts) or not ship.front_mounts:
        return False
    mount = best_mount(battle, ship, member, member.mounts, foe, 1)
    return mount is not None and not mount.weapon.front


def keep_loaded(table: Table, battle: Battle, ship: Ship, member: CrewMember) -> None:
    """Reload a launcher, unless a loaded mount would do more in the same two rounds."""
    empty = None
    for mount in member.mounts:
        if needs_reloading(mount):
            empty = mount
    if empty is None or not battle.has_time(member, Action.RELOAD):
        return

    lost = 0
    for mount in member.mounts:
        lost = max(lost, mount.weapon.average_damage * mount.loaded)
    if empty.weapon.average_damage > 2 * lost:
        reload(table, battle, ship, member, empty)


def man_guns(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    """Fire the best of this gunner's mounts, with a scan first if there is time."""
    mount = best_mount(battle, ship, member, member.mounts, foe, 1)
    if mount is None:
        return
    target, weapons = target_for_mount(battle, ship, member, mount, foe)
    if weapons <= 0:
        return
    if not battle.has_time(member, Action.LINKED_ATTACK):
        weapons = 1
    battle.spend_time(member, Action.LINKED_ATTACK if weapons > 1 else Action.ATTACK)
    if member.stations == Station.GUNNER and target is ship.foe and not member.aid:
        keep_scanned(table, battle, ship, member, target)
    attack(table, battle, ship, member, mount, weapons, target)


def keep_scanned(table: Table, battle: Battle, ship: Ship, member: CrewMember, foe: Ship) -> None:
    if ship.scanned is foe and ship.scan_until >= battle.round:
        return
    if can_sense(ship, foe) and battle.has_time(member, Action.SCAN_TARGET):
        scan_target(table, battle, ship, member, foe, ship.standing_orders.scans_for_damage)
