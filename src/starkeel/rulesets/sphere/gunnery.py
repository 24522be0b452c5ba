"""One attack. Every roll is a d20 that must exceed its number.

The four procedures differ in the target, which picks the functions here, and in what the attacker
brings, which `muster` has put into its weapons.
"""

from starkeel.kit import Table
from starkeel.rulesets.sphere.catalog import Kind
from starkeel.rulesets.sphere.events import Defended, Hit, Missed
from starkeel.rulesets.sphere.state import Battle, Build, Duty, Gun, Ship, Weapon

D20 = 20


def armor_against(weapon: Weapon, target: Build) -> int:
    return target.energy_armor if weapon.kind == Kind.ENERGY else target.kinetic_armor


def is_point_blank(battle: Battle, ship: Ship, target: Ship) -> bool:
    """Usually not even the nearest enemy is, which is quicker to tell."""
    distance = battle.rulings.point_blank
    return ship.gap <= distance * distance and ship.is_within(distance, target)


def to_hit(weapon: Weapon, target: Build, point_blank: bool, still: bool) -> int:
    accuracy = (
        weapon.accuracy + weapon.point_blank_accuracy * point_blank + weapon.still_accuracy * still
    )
    if target.warship:
        accuracy += weapon.ship_accuracy - target.ecm * (
            weapon.jammable and weapon.kind == Kind.MISSILE
        )
        return (armor_against(weapon, target) - weapon.penetration) + (target.evasion - accuracy)
    return (target.agility + target.ecm * weapon.jammable - weapon.tracking) + (
        target.evasion - accuracy
    )


def to_damage(weapon: Weapon, target: Build, point_blank: bool) -> int:
    if target.warship:
        return target.structure - (weapon.strength + weapon.weak_points * point_blank)
    return armor_against(weapon, target) - weapon.penetration


def has_a_chance(weapon: Weapon, target: Build, point_blank: bool, still: bool) -> bool:
    return (
        to_hit(weapon, target, point_blank, still) < D20
        and to_damage(weapon, target, point_blank) < D20
    )


def meets_sink(weapon: Weapon, target: Ship) -> bool:
    return target.build.warship and weapon.kind == Kind.ENERGY


def absorb(table: Table, battle: Battle, target: Ship, damage: int) -> int:
    """Roll against the threshold, and return the damage that the energy sink takes."""
    if table.over(D20, target.build.energy_threshold) != battle.rulings.defender_rolls_sink:
        return 0
    absorbed = max(0, min(damage, target.build.sink_size - target.sink))
    target.sink += absorbed
    return absorbed


def shoot(
    table: Table, battle: Battle, ship: Ship, gun: Gun, target: Ship, point_blank: bool, still: bool
) -> int:
    """Roll to hit, for the sink and to damage, and return the HP lost."""
    weapon = gun.weapon
    hit_number = to_hit(weapon, target.build, point_blank, still)
    hit = table.over(D20, hit_number)
    absorbed = (
        absorb(table, battle, target, weapon.damage) if meets_sink(weapon, target) and hit else 0
    )
    damage = weapon.damage - absorbed
    damage_number = to_damage(weapon, target.build, point_blank)
    damage *= table.over_if(hit & (damage > 0), D20, damage_number)
    target.hull -= damage
    if hit:
        table.tell(Hit(ship, gun, target, hit_number, absorbed, damage_number, damage))
    else:
        table.tell(Missed(ship, gun, target, hit_number))
    return damage


def is_on_guard(battle: Battle, gun: Gun) -> bool:
    return gun.is_ready(battle.round) and (gun.duty == Duty.EITHER or gun.duty == Duty.DEFEND)


def shoots_down(table: Table, battle: Battle, ship: Ship, attacker: Ship, missile: Gun) -> bool:
    """The ship's best gun that is still on guard fires on a missile. One hit destroys it."""
    while (
        battle.rulings.defensive_fire and not ship.retreating and ship.guns_called < len(ship.guns)
    ):
        gun = ship.guns[ship.guns_called]
        ship.guns_called += 1
        if is_on_guard(battle, gun):
            number = missile.weapon.evasion - gun.weapon.defence
            downed = table.over(D20, number)
            table.tell(Defended(ship, gun, attacker, missile, number, downed))
            return downed
    return False


def attack(
    table: Table, battle: Battle, ship: Ship, gun: Gun, target: Ship, point_blank: bool, still: bool
) -> int:
    """A shot that, if it is a missile, must first get past defensive fire."""
    if gun.weapon.kind == Kind.MISSILE and shoots_down(table, battle, target, ship, gun):
        return 0
    return shoot(table, battle, ship, gun, target, point_blank, still)
