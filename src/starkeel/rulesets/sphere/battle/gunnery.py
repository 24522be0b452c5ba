"""One attack. Every roll is a d20 that must exceed its number.

The rulebook has four procedures. The functions here tell a warship from a vehicle as the target,
and `armament.py` has put what the attacker brings into its weapons.
"""

from starkeel.kit import Answer, Table
from starkeel.rulesets.sphere.battle.events import Defended, Hit, Missed
from starkeel.rulesets.sphere.battle.state import Battle, Build, Duty, Gun, Ship, Weapon
from starkeel.rulesets.sphere.catalog import DamageType

D20 = 20


def attack(
    table: Table, battle: Battle, ship: Ship, gun: Gun, target: Ship, point_blank: bool, still: bool
) -> int:
    """Resolve a shot that, if it is a missile, must first get past defensive fire."""
    if gun.weapon.kind == DamageType.MISSILE and try_to_shoot_down(
        table, battle, target, ship, gun
    ):
        return 0
    return shoot(table, battle, ship, gun, target, point_blank, still)


def shoot(
    table: Table, battle: Battle, ship: Ship, gun: Gun, target: Ship, point_blank: bool, still: bool
) -> int:
    """Resolve a shot, and return the HP that the target loses."""
    weapon = gun.weapon

    # Roll to hit.
    hit_number = to_hit(weapon, target.build, point_blank, still)
    hit = table.over(D20, hit_number)

    # A warship's sink may absorb energy.
    absorbed = 0
    if meets_sink(weapon, target) and hit:
        absorbed = roll_for_sink(table, battle, target, weapon.damage)

    # If it hit and any damage is left, roll to do that damage. Written with no `if`, this makes
    # simulated duels a third quicker, since the processor cannot foresee a roll.
    damage = weapon.damage - absorbed
    damage_number = to_damage(weapon, target.build, point_blank)
    damage *= table.over_if(hit & (damage > 0), D20, damage_number)
    target.hull -= damage

    if hit:
        table.tell(Hit(ship, gun, target, hit_number, absorbed, damage_number, damage))
    else:
        table.tell(Missed(ship, gun, target, hit_number))
    return damage


def to_hit(weapon: Weapon, target: Build, point_blank: bool, still: bool) -> int:
    accuracy = weapon.accuracy
    if point_blank:
        accuracy += weapon.point_blank_accuracy
    if still:
        accuracy += weapon.still_accuracy

    # A warship's armor turns shots aside, and its ECM counts only against missiles.
    if target.warship:
        accuracy += weapon.ship_accuracy
        if weapon.jammable and weapon.kind == DamageType.MISSILE:
            accuracy -= target.ecm
        return (armor_against(weapon, target) - weapon.penetration) + (target.evasion - accuracy)

    # A vehicle dodges.
    tracking = weapon.tracking
    if weapon.jammable:
        tracking -= target.ecm
    return (target.agility - tracking) + (target.evasion - accuracy)


def to_damage(weapon: Weapon, target: Build, point_blank: bool) -> int:
    if target.warship:
        strength = weapon.strength
        if point_blank:
            strength += weapon.weak_points
        return target.structure - strength
    return armor_against(weapon, target) - weapon.penetration


def armor_against(weapon: Weapon, target: Build) -> int:
    return target.energy_armor if weapon.kind == DamageType.ENERGY else target.kinetic_armor


def is_point_blank(battle: Battle, ship: Ship, target: Ship) -> bool:
    return ship.is_within(battle.rulings.point_blank, target)


def has_a_chance(weapon: Weapon, target: Build, point_blank: bool, still: bool) -> bool:
    if to_hit(weapon, target, point_blank, still) >= D20:
        return False
    return to_damage(weapon, target, point_blank) < D20


def meets_sink(weapon: Weapon, target: Ship) -> bool:
    return target.build.warship and weapon.kind == DamageType.ENERGY


def roll_for_sink(table: Table, battle: Battle, target: Ship, damage: int) -> int:
    """Roll against the threshold, and return the damage that the energy sink takes."""
    # The sink works if the defender's roll succeeds or, where the attacker rolls, if that fails.
    if table.over(D20, target.build.energy_threshold) != battle.rulings.defender_rolls_sink:
        return 0
    absorbed = max(0, min(damage, target.build.sink_size - target.sink))
    target.sink += absorbed
    return absorbed


def can_defend(battle: Battle, gun: Gun) -> bool:
    if gun.defends != Answer.NOT_GIVEN:
        return gun.defends == Answer.YES
    return gun.is_ready(battle.round) and (gun.duty == Duty.EITHER or gun.duty == Duty.DEFEND)


def try_to_shoot_down(
    table: Table, battle: Battle, ship: Ship, attacker: Ship, missile: Gun
) -> bool:
    """The ship's best gun that can still defend fires on a missile. One hit destroys it."""
    if not battle.rulings.defensive_fire or ship.retreating:
        return False
    while ship.guns_called < len(ship.guns):
        gun = ship.guns[ship.guns_called]
        ship.guns_called += 1
        if can_defend(battle, gun):
            number = missile.weapon.evasion - gun.weapon.defence
            downed = table.over(D20, number)
            table.tell(Defended(ship, gun, attacker, missile, number, downed))
            return downed
    return False
