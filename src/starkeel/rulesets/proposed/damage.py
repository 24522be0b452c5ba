"""What a ship can still do, with the parts that it has left."""

from starkeel.kit import NEVER, Table
from starkeel.kit.plane import EDGE, learn_ranges
from starkeel.rulesets.proposed.catalog import Kind, Role
from starkeel.rulesets.proposed.design import fixed_hit_rating
from starkeel.rulesets.proposed.events import Wrecked
from starkeel.rulesets.proposed.state import Gift, Rulings, Ship


def lose_parts(table: Table, rulings: Rulings, ship: Ship) -> None:
    ship.wounded = False
    for feature in ship.features:
        if feature.working and feature.health <= 0:
            feature.working = False
            gun = feature.gun
            if gun is not None:
                gun.ready = NEVER
                gun.firepower = 0
            table.tell(Wrecked(ship, feature))
    kinetic = ship.full_kinetic
    energy = ship.full_energy
    take_stock(rulings, ship)
    if rulings.projector_drains:
        ship.kinetic_shield = max(0, ship.kinetic_shield - (kinetic - ship.full_kinetic))
        ship.energy_shield = max(0, ship.energy_shield - (energy - ship.full_energy))
    recover_shields(ship, 0)


def recover_shields(ship: Ship, points: int) -> None:
    ship.kinetic_shield = min(ship.full_kinetic, ship.kinetic_shield + points)
    ship.energy_shield = min(ship.full_energy, ship.energy_shield + points)


def gift(ship: Ship, kind: Gift) -> int:
    total = ship.build.gifts[kind]
    for feature in ship.features:
        if feature.working:
            total += feature.fitting.gifts[kind]
    return total


def shield_bonus(ship: Ship, projectors: int) -> int:
    return gift(ship, Gift.SHIELD_BONUS) * (
        projectors if ship.build.bonus_per_projector else min(1, projectors)
    )


def take_stock(rulings: Rulings, ship: Ship) -> None:
    """Work out everything that depends on which external parts are working."""
    ship.maneuverability = gift(ship, Gift.MANEUVERABILITY)
    ship.speed = min(
        EDGE, rulings.base_speed + ship.maneuverability // rulings.maneuverability_per_speed
    )
    ship.sight = min(EDGE, gift(ship, Gift.VIEW_RANGE))
    ship.full_kinetic = gift(ship, Gift.KINETIC_SHIELD) + shield_bonus(
        ship, gift(ship, Gift.KINETIC_PROJECTORS)
    )
    ship.full_energy = gift(ship, Gift.ENERGY_SHIELD) + shield_bonus(
        ship, gift(ship, Gift.ENERGY_PROJECTORS)
    )
    ship.has_drive = gift(ship, Gift.DRIVES) > 0
    if not ship.has_drive:
        ship.jumps = NEVER
    ship.message_range, ship.bays_work = ship.build.message_range, ship.build.hidden_bays
    for feature in ship.features:
        if feature.working:
            ship.message_range = max(ship.message_range, feature.fitting.message_range)
            ship.bays_work = ship.bays_work or feature.fitting.role == Role.BAYS
    rate_guns(ship)


def rate_guns(ship: Ship) -> None:
    ship.best_rating, boost = 0, gift(ship, Gift.ENERGY_DAMAGE)
    for gun in ship.guns:
        if gun.kind == Kind.ENERGY:
            gun.damage += boost - ship.energy_boost
        if gun.fixed:
            gun.hit_rating = fixed_hit_rating(ship.maneuverability, ship.build.fixed_rounding)
        if gun.firepower:
            ship.best_rating = max(ship.best_rating, gun.hit_rating)
    ship.energy_boost = boost
    learn_ranges(ship, ship.guns)
