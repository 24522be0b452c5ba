"""One shot: to hit, through the shields, into the hull."""

from starkeel.kit import Table
from starkeel.rulesets.proposed.battle.events import Hit, Missed
from starkeel.rulesets.proposed.battle.sight import EXTERNALS_IN_SIGHT, is_in_sight
from starkeel.rulesets.proposed.battle.state import (
    ANY_PART,
    QUARTERS,
    Aim,
    ExternalPart,
    FireRate,
    Gun,
    Ship,
)
from starkeel.rulesets.proposed.catalog import DamageType, Role
from starkeel.rulesets.proposed.design.hit_rating import SURE_HIT, SURE_MISS


def shoot(table: Table, ship: Ship, gun: Gun, target: Ship, external: ExternalPart | None) -> int:
    """Resolve one shot, and return the damage that passes the shields."""
    # Roll to hit.
    margin = gun.hit_rating - target.maneuverability
    if not roll_to_hit(table, margin):
        table.tell(Missed(ship, gun, target, margin))
        return 0

    # The shields take what they can.
    damage = pass_shields(gun, target)

    # The hull takes the rest, but a part that was aimed at takes three quarters of it.
    if external is None:
        target.hull -= QUARTERS * damage
    else:
        target.hull -= damage
        external.health -= 3 * damage
        target.part_hit = True
        if external.health <= 0:
            target.part_wrecked = True
    table.tell(Hit(ship, gun, target, margin, damage, external))
    return damage


def roll_to_hit(table: Table, margin: int) -> bool:
    """A d6 must show less than the margin. It is not rolled if the result is certain."""
    return margin >= SURE_HIT or (margin > SURE_MISS and table.under(6, margin))


def pass_shields(gun: Gun, target: Ship) -> int:
    """Wear the shields down, and return the damage that is left."""
    if gun.kind == DamageType.ENERGY:
        return pass_energy_shield(target, gun.damage)
    if target.kinetic_shield == 0:
        return gun.damage

    # Some shots split against a kinetic shield, and go on as energy.
    if gun.split_damage:
        pass_kinetic_shield(target, gun.split_damage)
        return pass_energy_shield(target, gun.split_damage)

    # A missile bursts on the shield, however weak that is.
    left = pass_kinetic_shield(target, gun.damage)
    return 0 if gun.kind == DamageType.MISSILE else left


def pass_kinetic_shield(target: Ship, damage: int) -> int:
    absorbed = min(damage, target.kinetic_shield)
    target.kinetic_shield -= absorbed
    return damage - absorbed


def pass_energy_shield(target: Ship, damage: int) -> int:
    absorbed = min(damage, target.energy_shield)
    target.energy_shield -= absorbed
    return damage - absorbed


def find_aimed_part(aim: Aim, ship: Ship, target: Ship) -> ExternalPart | None:
    """The first part that matches the aim and still has health, if the ship can see it."""
    if aim.role == Role.HULL or not is_in_sight(ship, target, EXTERNALS_IN_SIGHT):
        return None
    for external in target.externals:
        spec = external.spec
        if spec.role == aim.role and aim.part in (ANY_PART, spec.part) and external.health > 0:
            return external
    return None


def firepower_of(damage: int, rate: FireRate) -> int:
    """The damage that a gun can do in 24 rounds, rounded up. Tactics compare guns by it."""
    return (24 * damage * rate.shots + rate.period - 1) // rate.period
