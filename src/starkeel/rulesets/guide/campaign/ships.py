"""A ship on the map, as the rules of battle would find it."""

from typing import Any

from starkeel.core import limits
from starkeel.core.campaign import ALLIED, Place, Squadron, Vessel, World
from starkeel.core.design import Design
from starkeel.core.fields import Flag, Values
from starkeel.core.words import counted
from starkeel.rulesets.guide.catalog import Part
from starkeel.rulesets.guide.condition import best, crew_room, range_years
from starkeel.rulesets.guide.muster import launch
from starkeel.rulesets.guide.state import Module, Ship
from starkeel.rulesets.guide.view import condition

MARKS = (
    Flag("jump_spent", "its Solar Jump Engine must recharge", default=False),
    Flag("starving", "half of its crew has died for want of supplies", default=False),
)
FLEETING = ("interdicting",)
DUTIES = (
    Flag("interdict", "run interdictors, in any year in which it has no course", default=False),
    Flag("capture", "take disabled and abandoned hostile ships into Capture Hangars", default=False),
    Flag("repair", "pay for repairs and new fighters at friendly shipyards", default=True),
)


def ship_of(world: World, fleet: Squadron, vessel: Vessel, **changes: Any) -> Ship:
    """Like ships share one, so it is only to be read. Its supply is not the vessel's."""
    changes["supply"] = 0
    key = "ship", fleet.owner, vessel.design, repr(vessel.condition | changes)
    if key not in world.memo:
        world.memo[key] = launch(world.berth(fleet, vessel, **changes))
    ship: Ship = world.memo[key]
    return ship


def manned(world: World, fleet: Squadron, vessel: Vessel) -> Ship:
    """The ship with all the crew that it needs."""
    ship = ship_of(world, fleet, vessel)
    return ship_of(world, fleet, vessel, crew=limits.FIGURE) if ship.undercrewed or ship.helpless else ship


def afloat(world: World, fleet: Squadron) -> list[tuple[Vessel, Ship]]:
    """The ships that are not aboard another."""
    return [(vessel, ship_of(world, fleet, vessel)) for vessel in fleet.ships if not vessel.carrier]


def part_of(world: World, module: Module) -> Part:
    return world.rules.row(Part, module.fitting.part, module.fitting.level)


def crewed(design: Design, record: Values) -> Design:
    """A ship keeps the tech that it was built with, and has the traits of whoever crews it now."""
    return design.but(empire={**record, "tech": design["empire"]["tech"]})


def complete(world: World, fleet: Squadron, vessel: Vessel) -> None:
    vessel.condition.setdefault("built_hull", max(1, world.design(vessel.design).evaluation["hull"]))
    ship = manned(world, fleet, vessel)
    vessel.condition.setdefault("crew", crew_room(ship))
    vessel.condition.setdefault("supply", range_years(ship))


def is_friendly(world: World, owner: str, place: Place, *, shipyard: bool = False) -> bool:
    system = world.system_at(place)
    return system is not None and world.stance(owner, system.owner) == ALLIED and system.shipyard >= shipyard


def is_port(world: World, owner: str, place: Place) -> bool:
    return is_friendly(world, owner, place) and (
        world.rules.chose("ports", "any_system") or is_friendly(world, owner, place, shipyard=True)
    )


def describe(world: World, fleet: Squadron, vessel: Vessel) -> dict[str, str]:
    ship = ship_of(world, fleet, vessel)
    facts, lost = condition(ship), sum(not fighter.hull for fighter in ship.fighters)
    remarks = [
        facts.get("damaged"),
        facts.get("holds"),
        lost and f"{counted(lost, 'fighter')} lost",
        vessel.carrier and f"aboard {vessel.carrier}",
        vessel.marks.get("jump_spent") and "jump engine spent",
        vessel.marks.get("starving") and "starving",
    ]
    return {
        "hull": facts["hull"],
        "crew": facts["crew"],
        "years_of_supply": f"{vessel.condition['supply']:,}",
        "speed": f"{best(ship, 'speed')}c",
        "remarks": "; ".join(str(remark) for remark in remarks if remark),
    }
