"""What a ship can still do, with the parts that it has left."""

from starkeel.core.dice import Table
from starkeel.core.plane.geometry import EDGE
from starkeel.core.plane.tactics import learn_ranges
from starkeel.rulesets.proposed.catalog import Role
from starkeel.rulesets.proposed.design import fixed_hit_rating
from starkeel.rulesets.proposed.events import Wrecked
from starkeel.rulesets.proposed.state import NEVER, Rulings, Ship


def lose_parts(table: Table, rulings: Rulings, ship: Ship) -> None:
    ship.wounded = False
    for feature in ship.features:
        if feature.working and feature.health <= 0:
            feature.working = False
            gun = feature.gun
            if gun is not None:
                gun.ready, gun.firepower = NEVER, 0
            table.tell(Wrecked(ship, feature))
    kinetic, energy = ship.full_kinetic, ship.full_energy
    take_stock(rulings, ship)
    if rulings.projector_drains:
        ship.kinetic_shield = max(0, ship.kinetic_shield - (kinetic - ship.full_kinetic))
        ship.energy_shield = max(0, ship.energy_shield - (energy - ship.full_energy))
    recover_shields(ship, 0)


def recover_shields(ship: Ship, points: int) -> None:
    ship.kinetic_shield = min(ship.full_kinetic, ship.kinetic_shield + points)
    ship.energy_shield = min(ship.full_energy, ship.energy_shield + points)


def take_stock(rulings: Rulings, ship: Ship) -> None:
    """Work out everything that depends on which external parts are working."""
    build = ship.build
    maneuverability, sight = build.gifts.maneuverability, build.gifts.view_range
    kinetic, energy = build.gifts.kinetic_shield, build.gifts.energy_shield
    ship.message_range, ship.bays_work, ship.best_rating = build.gifts.message_range, build.hidden_bays, 0
    for feature in ship.features:
        if feature.working:
            gifts = feature.fitting.gifts
            maneuverability += gifts.maneuverability
            sight += gifts.view_range
            kinetic += gifts.kinetic_shield
            energy += gifts.energy_shield
            ship.message_range = max(ship.message_range, gifts.message_range)
            ship.bays_work = ship.bays_work or feature.fitting.role == Role.BAYS
    ship.maneuverability, ship.sight = maneuverability, min(EDGE, sight)
    ship.speed = min(EDGE, rulings.base_speed + maneuverability // rulings.maneuverability_per_speed)
    ship.full_kinetic = kinetic + build.shield_bonus if kinetic else 0
    ship.full_energy = energy + build.shield_bonus if energy else 0
    for gun in ship.guns:
        if gun.fixed:
            gun.hit_rating = fixed_hit_rating(maneuverability, build.fixed_rounding)
        if gun.firepower:
            ship.best_rating = max(ship.best_rating, gun.hit_rating)
    learn_ranges(ship, ship.guns)
