"""What a crew knows of an enemy, and what it presumes until it knows.

Tactics read an enemy's hidden figures only through these functions. Weapons show, unless they are
concealed or cloaked. Rolls show their modifiers, a hit shows armor and whether shields are up, and
a scan shows the hull and the strength of the shields.
"""

from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.battle.figures import Weapon
from starkeel.rulesets.starships.battle.memory import Firepower
from starkeel.rulesets.starships.battle.rules.gunnery import can_get_through
from starkeel.rulesets.starships.battle.ship import HALVES, CrewMember, Mount, Ship
from starkeel.rulesets.starships.battle.state import Battle
from starkeel.rulesets.starships.catalog import ShipClass, Skill

PRESUMED_GUNNERY = 4  # a gunner's skill and fire control together
PRESUMED_PILOT = 5  # a pilot's skill and the ship's maneuverability together
SECOND_CHANCE = 3  # about what a commander's roll adds to the attacks that follow it


# An enemy's defenses


def has_scanned(ship: Ship, enemy: Ship) -> bool:
    return enemy.shown.scanned_by & (1 << ship.team) != 0


def has_scanned_its_like(ship: Ship, enemy: Ship) -> bool:
    return enemy.shown.dossier.scanned_by & (1 << ship.team) != 0


def known_damage(enemy: Ship) -> int:
    return 0 if enemy.cloak else enemy.full_hull - enemy.hull


def known_armor(enemy: Ship) -> int:
    return enemy.build.reduction if enemy.shown.was_hit else 0


def presumed_armor(enemy: Ship) -> int:
    return enemy.build.reduction if enemy.shown.was_hit else enemy.shown.dossier.armor


def known_defense(battle: Battle, enemy: Ship) -> int:
    """Its Defense, but for any cloak or defensive scan."""
    base = battle.rulings.base_defense + enemy.build.size_modifier
    return base + enemy.speed.defense + enemy.evasion.dodge


def presumed_hull(ship: Ship, enemy: Ship) -> float:
    """The hull that is left. Without a scan, the whole is as for its like, or its size."""
    damage = known_damage(enemy)
    if has_scanned(ship, enemy):
        return max(1, enemy.full_hull - damage)
    if has_scanned_its_like(ship, enemy) and damage < enemy.shown.dossier.hull:
        return enemy.shown.dossier.hull - damage
    usual = enemy.build.usual_hull
    return max(usual - damage, (usual + damage) / 4)


def presumed_shields(ship: Ship, enemy: Ship) -> float:
    shown = enemy.shown
    if shown.was_hit and not shown.shields_held:
        return 0
    if has_scanned_its_like(ship, enemy):
        return max(shown.dossier.shields - shown.absorbed, shown.dossier.shields / 4)
    return enemy.build.usual_hull / 4


def presumed_toughness(ship: Ship, enemy: Ship) -> float:
    """The damage that it would still take to destroy the enemy."""
    return presumed_hull(ship, enemy) + presumed_shields(ship, enemy)


def presumed_restoring(enemy: Ship) -> float:
    """The shield points that it regains in a round, if it has been seen to have shields."""
    return usual_restoring(enemy) if enemy.shown.absorbed else 0


def usual_restoring(ship: Ship) -> float:
    """What a fair check restores to the shields of a ship of this class."""
    dice = ship.build.recoveries[min(1, len(ship.build.recoveries) - 1)].dice
    return (dice.lowest + dice.highest) / 2


def presumed_piloting(enemy: Ship) -> int:
    """Its Pilot bonus, but for speed."""
    if enemy.shown.has_flown:
        return piloting_of(enemy)
    return PRESUMED_PILOT + enemy.build.size_modifier


def piloting_of(ship: Ship) -> int:
    return ship.pilot.skills[Skill.PILOT] + ship.build.size_modifier + ship.build.maneuverability


def may_harm(ship: Ship, enemy: Ship) -> bool:
    """Could the ship damage this enemy, for all that it knows?"""
    return can_get_through(ship, enemy, known_armor(enemy))


# Firepower


def size_up_ships(battle: Battle) -> None:
    for ship in battle.ships:
        size_up(battle, ship)


def size_up(battle: Battle, ship: Ship) -> None:
    """Sum up a ship's firepower again, if it has used ammunition or shown something new."""
    if not ship.shown.has_changed:
        return
    ship.shown.has_changed = False
    sum_up_crew(battle, ship, ship.firepower, False)
    if ship.shown.has_attacked:
        sum_up_crew(battle, ship, ship.shown.firepower, True)
    else:
        sum_up_weapons_in_sight(battle, ship, ship.shown.firepower)


def sum_up_crew(battle: Battle, ship: Ship, total: Firepower, as_seen: bool) -> None:
    """Each gunner fires one mount, and the pilot up to two of the front mounts."""
    total.clear()
    pilot = ship.pilot
    weapons = 0
    for mount in ship.mounts:
        if counts(mount, as_seen):
            weapons += mount.weapon.linked

    # The gunners. They leave the best front mount to the pilot.
    front_manned = 0
    for member in ship.shooters:
        if member is not pilot:
            best = best_in_hand(ship, member, as_seen)
            if best is not None:
                add_attack(total, best.weapon, attack_bonus(battle, ship, member, best, as_seen))
                front_manned += int(best.weapon.front)

    # The pilot. Flying takes the time of the second front mount.
    most = len(ship.front_mounts) if battle.rulings.fires_all_forward else HALVES
    pilot_shots = 0
    for mount in ship.front_mounts:
        is_free = pilot_shots < min(most, len(ship.front_mounts) - front_manned)
        if is_free and counts(mount, as_seen):
            bonus = attack_bonus(battle, ship, pilot, mount, as_seen)
            damage = add_attack(total, mount.weapon, bonus)
            total.by_pilot += damage
            if pilot_shots > 0 and not battle.rulings.fires_all_forward:
                total.lost_by_flying += damage
            pilot_shots += 1
    if pilot_shots < HALVES and pilot.is_at(Station.GUNNER):
        turret = best_in_hand(ship, pilot, as_seen)
        if turret is not None and not turret.weapon.front:
            bonus = attack_bonus(battle, ship, pilot, turret, as_seen)
            damage = add_attack(total, turret.weapon, bonus)
            total.by_pilot += damage
            total.lost_by_flying += damage

    if has_free_commander(ship) and (ship.shown.was_commanded or not as_seen):
        total.bonus += SECOND_CHANCE * total.damage
    if ship.shown.has_rammed:
        total.damage += ship.build.ram_dice * battle.rulings.ram_die
    finish_sum(battle, total, weapons)


def has_free_commander(ship: Ship) -> bool:
    for commander in ship.commanders:
        if commander is not ship.pilot and not commander.mounts:
            return True
    return False


def sum_up_weapons_in_sight(battle: Battle, ship: Ship, total: Firepower) -> None:
    """Until a ship attacks, every weapon that shows is presumed to be manned."""
    total.clear()
    bonus = PRESUMED_GUNNERY + ship.build.size_modifier
    if ship.cloak:
        total.shots = 1
        total.damage = ship.build.usual_hull // 4
        total.when_limited = total.damage
        total.bonus = bonus
        return

    weapons = 0
    for mount in ship.mounts:
        if not mount.concealed:
            for _ in range(mount.weapon.linked):
                damage = mount.weapon.average_damage
                total.shots += 1
                total.damage += damage
                total.heaviest = max(total.heaviest, mount.weapon.max_damage)
                total.bonus += damage * bonus
                weapons += 1
    if ship.build.ship_class == ShipClass.FIGHTER:
        total.from_front = total.damage
    finish_sum(battle, total, weapons)


def counts(mount: Mount, as_seen: bool) -> bool:
    """Has it shots left? An enemy sees no concealed mount, and counts the shots it has seen."""
    if as_seen and mount.fired == 0:
        return not mount.concealed
    return mount.loaded + mount.spare > 0


def best_in_hand(ship: Ship, member: CrewMember, as_seen: bool) -> Mount | None:
    """The hardest hitting of a gunner's mounts, but for the one that the pilot fires first."""
    best = None
    most = 0
    for mount in member.mounts:
        is_for_pilot = mount.weapon.front and mount is ship.front_mounts[0]
        damage = damage_a_round(mount.weapon)
        if damage > most and not is_for_pilot and counts(mount, as_seen):
            best = mount
            most = damage
    return best


def attack_bonus(
    battle: Battle, ship: Ship, member: CrewMember, mount: Mount, as_seen: bool
) -> int:
    weapon = mount.weapon
    bonus = ship.build.size_modifier - battle.effects.linked_attack * (weapon.linked - 1)
    if as_seen and mount.fired == 0:
        return bonus + PRESUMED_GUNNERY
    return bonus + member.skills[Skill.GUNNERY] + weapon.fire_control + ship.build.maneuverability


def damage_a_round(weapon: Weapon) -> int:
    """A launcher spends every second round being reloaded."""
    damage = weapon.average_damage * weapon.linked
    return damage // 2 if weapon.reloads else damage


def add_attack(total: Firepower, weapon: Weapon, bonus: int) -> int:
    """Add one attack to a sum, and return its damage."""
    damage = damage_a_round(weapon)
    total.shots += 1
    total.damage += damage
    total.heaviest = max(total.heaviest, weapon.max_damage * weapon.linked)
    total.bonus += damage * bonus
    if weapon.front:
        total.from_front += damage
    if weapon.point_defense:
        total.when_limited += damage
    return damage


def finish_sum(battle: Battle, total: Firepower, weapons: int) -> None:
    """Turn the sum of the bonuses into their average, and work out what limited fire leaves."""
    if total.damage > 0 and weapons > 0:
        total.bonus = (total.bonus + total.damage // 2) // total.damage
        allowed = max(1, weapons * battle.rulings.limited_share // 100)
        others = total.damage - total.when_limited
        total.when_limited += others * allowed // weapons
