"""What weapons can expect to do, in hundredths of a point of HP. Tactics go by these figures.

They leave out energy sinks, which are soon full.
"""

from starkeel.kit import HUNDREDTHS
from starkeel.rulesets.sphere.battle.gunnery import D20, is_point_blank, to_damage, to_hit
from starkeel.rulesets.sphere.battle.state import Battle, Gun, Ship, Weapon

TURNS_AHEAD = 4  # the last shots of a weapon or of batteries are spread over this many turns


def toughness_of(ship: Ship) -> int:
    return ship.hull


def faces_over(number: int) -> int:
    """How many faces of a d20 exceed this number."""
    return max(0, min(D20, D20 - number))


def shot_damage(weapon: Weapon, enemy: Ship, point_blank: bool, still: bool) -> int:
    """What one shot can expect, rounded up so that any chance counts."""
    hits = faces_over(to_hit(weapon, enemy.build, point_blank, still))
    harms = faces_over(to_damage(weapon, enemy.build, point_blank))
    damage = HUNDREDTHS * hits * harms * min(weapon.damage, enemy.toughness)
    return (damage + D20 * D20 - 1) // (D20 * D20)


def damage_now(battle: Battle, ship: Ship, gun: Gun, enemy: Ship) -> int:
    """What a shot can expect from where the unit is, and as it has moved this turn."""
    return shot_damage(gun.weapon, enemy, is_point_blank(battle, ship, enemy), not ship.moved)


def damage_at(battle: Battle, ship: Ship, enemy: Ship, distance: int) -> int:
    """What all of a unit's weapons can expect in an average turn, if it keeps still."""
    point_blank = distance <= battle.rulings.point_blank
    turns = min(TURNS_AHEAD, ship.endurance)
    damage = 0
    weapon = None
    each = 0
    for gun in ship.weapons:
        if gun.range >= distance and gun.shots > 0:
            # Copies of a weapon are side by side, and are worked out once.
            if gun.weapon is not weapon:
                weapon = gun.weapon
                each = shot_damage(gun.weapon, enemy, point_blank, True)
            shots = turns if gun.weapon.period <= 1 else max(1, turns // gun.weapon.period)
            damage += min(gun.shots, shots) * each
    return (damage + TURNS_AHEAD - 1) // TURNS_AHEAD


def stopping_faces(gun: Gun, missile: Gun) -> int:
    """On how many faces of a d20 a gun shoots a missile down."""
    return faces_over(missile.weapon.evasion - gun.weapon.defence)
