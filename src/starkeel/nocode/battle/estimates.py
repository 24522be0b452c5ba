"""What a ship can expect of its weapons, for tactics. Damage is in hundredths of a point."""

from starkeel import kit
from starkeel.nocode.battle.attacks import armor_against, pass_fixed_armor, score_needed
from starkeel.nocode.battle.state import (
    Armor,
    BandShot,
    Battery,
    Battle,
    Map,
    Mechanics,
    Ship,
    Weapon,
)

SHARE_OF_MISSILES_TRIED = 0.8


def toughness_of(ship: Ship) -> int:
    return ship.hull + ship.shields


def band_between(battle: Battle, ship: Ship, enemy: Ship) -> int:
    ends = battle.mechanics.band_ends
    if battle.mechanics.map != Map.PLANE:
        return battle.band
    for band in range(len(ends) - 1):
        if ship.is_within(ends[band], enemy):
            return band
    return len(ends) - 1


def damage_through(mechanics: Mechanics, armor: int, damage: int) -> float:
    """What can be expected to get through armor, of a hit for this much."""
    if armor == 0 or damage <= 0:
        return max(0, damage)
    if mechanics.armor == Armor.SAVE:
        failures = max(0, min(mechanics.save_die, mechanics.save_number - armor - 1))
        return damage * failures / mechanics.save_die
    return pass_fixed_armor(mechanics, armor, damage)


def chance_to_pass_point_defense(mechanics: Mechanics) -> float:
    """Point defense runs out of tries, so some missiles are taken to go by untried."""
    stopping_faces = mechanics.missile_die - mechanics.stopped_on + 1
    return 1 - SHARE_OF_MISSILES_TRIED * stopping_faces / mechanics.missile_die


def expected_damage(
    mechanics: Mechanics, ship: Ship, weapon: Weapon, attack: BandShot, enemy: Ship
) -> float:
    """What one roll to hit can expect to do. It is above 0 if the roll could do any harm."""
    to_hit = mechanics.to_hit
    place = score_needed(ship, attack, enemy) - to_hit.least_need
    chance = kit.for_band(to_hit.hits, max(0, place)) / 1000
    if weapon.is_missile and enemy.point_defense > 0:
        chance *= chance_to_pass_point_defense(mechanics)

    # The damage dice are judged by their lowest, middle and highest totals.
    armor = armor_against(weapon, enemy)
    lowest = attack.damage.lowest
    highest = attack.damage.highest
    middle = damage_through(mechanics, armor, (lowest + highest) // 2)
    ends = damage_through(mechanics, armor, lowest) + damage_through(mechanics, armor, highest)
    damage = (2 * middle + ends) / 4
    if damage == 0 and to_hit.double != kit.NEVER:
        damage = damage_through(mechanics, armor, 2 * highest) / 20
    damage = damage * weapon.type.to_hull / 100

    # Shields must come down first.
    if enemy.full_shields > 0 and not weapon.type.ignores_shields and highest > 0:
        share = enemy.full_shields / (enemy.full_shields + enemy.full_hull)
        to_shields = (max(0, lowest) + highest) * weapon.type.to_shields / 200
        damage = share * to_shields + (1 - share) * damage
    return chance * min(damage, enemy.full_hull + enemy.full_shields)


def hundredths(damage: float) -> int:
    """At least 1, if there is any."""
    return max(1, int(100 * damage)) if damage > 0 else 0


def shot_damage(battle: Battle, ship: Ship, weapon: Weapon, enemy: Ship, band: int) -> int:
    attack = weapon.attacks[band]
    if attack.rolls == 0:
        return 0
    return hundredths(attack.rolls * expected_damage(battle.mechanics, ship, weapon, attack, enemy))


def salvo_damage(battle: Battle, ship: Ship, battery: Battery, enemy: Ship) -> int:
    """One shot, from where the ships are now."""
    return shot_damage(battle, ship, battery.weapon, enemy, band_between(battle, ship, enemy))


def round_damage(battle: Battle, ship: Ship, enemy: Ship, band: int, distance: int) -> int:
    """All of a ship's weapons, in an average round."""
    total = 0
    for battery in ship.batteries:
        if battery.firepower > 0 and distance <= battery.range:
            weapon = battery.weapon
            salvo = (
                battery.firepower * weapon.shots * shot_damage(battle, ship, weapon, enemy, band)
            )
            total += (salvo + weapon.cooldown) // (1 + weapon.cooldown)
    return total


def damage_at(battle: Battle, ship: Ship, enemy: Ship, distance: int) -> int:
    """What the plane's tactics go by: the most that it could do from this far, or from further.

    Off the plane the distance is always 0, so this is the damage in the ship's best band.
    """
    ends = battle.mechanics.band_ends
    most = 0
    for band in range(kit.band_at(ends, distance), len(ends)):
        most = max(most, round_damage(battle, ship, enemy, band, distance))
        if not ship.prefers_distance:
            break
    return most


def can_hurt(battle: Battle, ship: Ship, enemy: Ship) -> bool:
    return damage_at(battle, ship, enemy, 0) > 0
