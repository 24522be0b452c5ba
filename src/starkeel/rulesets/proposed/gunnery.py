"""One shot: to hit, through the shields, into the hull."""

from starkeel.kit import Table
from starkeel.rulesets.proposed.catalog import Kind, Role
from starkeel.rulesets.proposed.events import Hit, Missed
from starkeel.rulesets.proposed.state import QUARTERS, Aim, Feature, Gun, Ship

SURE_MISS = 1
SURE_HIT = 7
EXTERNALS_IN_SIGHT = 70  # per cent of the observer's view range


def can_hit(gun: Gun, target: Ship) -> bool:
    return gun.hit_rating - target.maneuverability > SURE_MISS


def hits(table: Table, margin: int) -> bool:
    return margin >= SURE_HIT or (margin > SURE_MISS and table.under(6, margin))


def past_kinetic_shield(target: Ship, damage: int) -> int:
    absorbed = min(damage, target.kinetic_shield)
    target.kinetic_shield -= absorbed
    return damage - absorbed


def past_energy_shield(target: Ship, damage: int) -> int:
    absorbed = min(damage, target.energy_shield)
    target.energy_shield -= absorbed
    return damage - absorbed


def past_shields(gun: Gun, target: Ship) -> int:
    """Wear the shields down, and return the damage that is left."""
    if gun.kind == Kind.ENERGY:
        return past_energy_shield(target, gun.damage)
    if target.kinetic_shield == 0:
        return gun.damage
    if gun.split_damage:
        past_kinetic_shield(target, gun.split_damage)
        return past_energy_shield(target, gun.split_damage)
    left = past_kinetic_shield(target, gun.damage)
    return 0 if gun.kind == Kind.MISSILE else left


def shoot(table: Table, ship: Ship, gun: Gun, target: Ship, feature: Feature | None) -> int:
    """Resolve one shot, and return the damage that passes the shields."""
    margin = gun.hit_rating - target.maneuverability
    if not hits(table, margin):
        table.tell(Missed(ship, gun, target, margin))
        return 0
    damage = past_shields(gun, target)
    if feature is None:
        target.hull -= QUARTERS * damage
    else:
        target.hull -= damage
        feature.health -= (QUARTERS - 1) * damage
        target.wounded = target.wounded or feature.health <= 0
    table.tell(Hit(ship, gun, target, margin, damage, feature))
    return damage


def aimed_at(aim: Aim, ship: Ship, target: Ship) -> Feature | None:
    """The first part that answers to the aim and still has health, if the ship can make it out."""
    if aim.role == Role.HULL or not is_in_sight(ship, target, EXTERNALS_IN_SIGHT):
        return None
    for feature in target.features:
        if (
            feature.fitting.role == aim.role
            and aim.part in (-1, feature.fitting.part)
            and feature.health > 0
        ):
            return feature
    return None


def is_in_sight(observer: Ship, ship: Ship, per_cent: int) -> bool:
    return observer.square_to(ship) <= (observer.sight * per_cent) ** 2 // 10_000
