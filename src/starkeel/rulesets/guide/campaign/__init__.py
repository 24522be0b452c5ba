"""Ships between battles: a turn is a year, and a square a light-year.

This module has the members of the kit's `CampaignRules`.
"""

from pathlib import Path

from starkeel.kit.campaign import World
from starkeel.rulesets.guide.campaign import holds, movement, supply, yards
from starkeel.rulesets.guide.campaign.holds import LOADS, SHIP_ORDERS, after_battle, obey
from starkeel.rulesets.guide.campaign.scanning import (
    combatants,
    engages,
    has_guns,
    sightings,
    survey,
)
from starkeel.rulesets.guide.campaign.ships import (
    DUTIES,
    FLEETING,
    MARKS,
    complete,
    crewed,
    describe,
)
from starkeel.rulesets.guide.campaign.supply import is_out_of_supply
from starkeel.rulesets.guide.campaign.yards import CURRENCIES, UPKEEP
from starkeel.rulesets.guide.design.empire import EMPIRE as RECORD

__all__ = [
    "CURRENCIES",
    "DUTIES",
    "FLEETING",
    "LOADS",
    "MARKS",
    "RECORD",
    "RULINGS",
    "SAMPLE",
    "SHIP_ORDERS",
    "UPKEEP",
    "after_battle",
    "close_year",
    "combatants",
    "complete",
    "crewed",
    "describe",
    "engages",
    "has_guns",
    "is_out_of_supply",
    "obey",
    "sightings",
    "survey",
    "travel",
]
RULINGS = (
    "distance",
    "interdicts",
    "interdictor_in_battle",
    "system_sensors",
    "map_cloaks",
    "ports",
    "short_crew",
    "recruits",
    "shipyard_rates",
    "shipyard_prices",
    "building_currency",
)
SAMPLE = Path(__file__).with_name("sample")


def travel(world: World) -> None:
    for fleet in world.fleets:
        supply.go_hungry(world, fleet)
    for empire in world.empires.values():
        movement.send_home(world, empire)
    fields = movement.interdiction_fields(world)
    for fleet in world.fleets:
        movement.move(world, fleet, fields)


def close_year(world: World) -> None:
    holds.capture(world)
    for fleet in world.fleets:
        supply.provision(world, fleet)
    for empire in world.empires.values():
        yards.repair(world, empire)
        yards.build(world, empire)
        yards.settle_accounts(world, empire)
