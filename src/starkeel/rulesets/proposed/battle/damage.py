"""What a ship can still do, with the parts that it has left."""

from starkeel.kit import NEVER, Table
from starkeel.kit.plane import MAX_DISTANCE, update_ranges
from starkeel.rulesets.proposed.battle.estimates import find_weak_spot
from starkeel.rulesets.proposed.battle.events import Wrecked
from starkeel.rulesets.proposed.battle.state import PartBonus, Rulings, Ship
from starkeel.rulesets.proposed.catalog import DamageType, Role
from starkeel.rulesets.proposed.design.hit_rating import fixed_hit_rating


def lose_parts(table: Table, rulings: Rulings, ship: Ship) -> None:
    """Each part with no health stops working, and the ship loses what it gave."""
    ship.part_wrecked = False
    for external in ship.externals:
        if external.working and external.health <= 0:
            external.working = False
            gun = external.gun
            if gun is not None:
                gun.ready = NEVER
                gun.firepower = 0
            table.tell(Wrecked(ship, external))

    kinetic_before = ship.full_kinetic
    energy_before = ship.full_energy
    update_stats(rulings, ship)

    # A shield may lose a projector's points at once, and never holds more than its new strength.
    if rulings.projector_drains:
        ship.kinetic_shield = max(0, ship.kinetic_shield - (kinetic_before - ship.full_kinetic))
        ship.energy_shield = max(0, ship.energy_shield - (energy_before - ship.full_energy))
    recover_shields(ship, 0)


def recover_shields(ship: Ship, points: int) -> None:
    ship.kinetic_shield = min(ship.full_kinetic, ship.kinetic_shield + points)
    ship.energy_shield = min(ship.full_energy, ship.energy_shield + points)


def update_stats(rulings: Rulings, ship: Ship) -> None:
    """Work out everything that depends on which external parts are working."""
    # Moving and seeing.
    ship.maneuverability = total_bonus(ship, PartBonus.MANEUVERABILITY)
    speed = rulings.base_speed + ship.maneuverability // rulings.maneuverability_per_speed
    ship.speed = min(MAX_DISTANCE, speed)
    ship.sight = min(MAX_DISTANCE, total_bonus(ship, PartBonus.VIEW_RANGE))

    # Shields.
    ship.full_kinetic = full_shield(ship, PartBonus.KINETIC_SHIELD, PartBonus.KINETIC_PROJECTORS)
    ship.full_energy = full_shield(ship, PartBonus.ENERGY_SHIELD, PartBonus.ENERGY_PROJECTORS)
    ship.kinetic_shield_boost = ship.full_kinetic - external_bonus(ship, PartBonus.KINETIC_SHIELD)
    ship.energy_shield_boost = ship.full_energy - external_bonus(ship, PartBonus.ENERGY_SHIELD)

    # A drive that is lost stops charging.
    ship.has_drive = total_bonus(ship, PartBonus.DRIVES) > 0
    if not ship.has_drive:
        ship.jump_round = NEVER

    # Relays and bays.
    ship.message_range = ship.build.message_range
    ship.bays_work = ship.build.hidden_bays
    for external in ship.externals:
        if external.working:
            ship.message_range = max(ship.message_range, external.spec.message_range)
            if external.spec.role == Role.BAYS:
                ship.bays_work = True

    update_guns(ship)


def total_bonus(ship: Ship, bonus: PartBonus) -> int:
    return ship.build.bonuses[bonus] + external_bonus(ship, bonus)


def external_bonus(ship: Ship, bonus: PartBonus) -> int:
    """How much of a figure comes from the ship's working external parts."""
    total = 0
    for external in ship.externals:
        if external.working:
            total += external.spec.bonuses[bonus]
    return total


def full_shield(ship: Ship, shield: PartBonus, projectors: PartBonus) -> int:
    """A shield's strength: what its projectors give, and what a power core adds."""
    boosts = total_bonus(ship, projectors)
    if not ship.build.bonus_per_projector:
        boosts = min(1, boosts)
    return total_bonus(ship, shield) + boosts * total_bonus(ship, PartBonus.SHIELD_BONUS)


def update_guns(ship: Ship) -> None:
    boost = total_bonus(ship, PartBonus.ENERGY_DAMAGE)
    ship.best_rating = 0
    for gun in ship.guns:
        if gun.kind == DamageType.ENERGY:
            gun.damage += boost - ship.energy_boost
        if gun.fixed:
            gun.hit_rating = fixed_hit_rating(ship.maneuverability, ship.build.fixed_rounding)
        if gun.firepower:
            ship.best_rating = max(ship.best_rating, gun.hit_rating)
    ship.energy_boost = boost
    find_weak_spot(ship)
    update_ranges(ship, ship.guns)
