"""A ship on the map, as the rules of battle would find it."""

import copy
import functools
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from starkeel.kit import Design, Flag, Values, check_hull, count_of, limits, lose_hull
from starkeel.kit.campaign import ALLIED, CampaignFleet, CampaignShip, Square, World
from starkeel.rulesets.guide.battle.condition import crew_room, module_best, range_years
from starkeel.rulesets.guide.battle.setup.muster import launch
from starkeel.rulesets.guide.battle.state import Module, Ship
from starkeel.rulesets.guide.catalog import Part
from starkeel.rulesets.guide.text.view import own_facts

MARKS = (
    Flag("jump_spent", "its Solar Jump Engine must recharge", default=False),
    Flag("starving", "half of its crew has died for want of supplies", default=False),
)
FLEETING = ("interdicting",)
DUTIES = (
    Flag("interdict", "run interdictors, in any year in which it has no course", default=False),
    Flag(
        "capture", "take disabled and abandoned hostile ships into Capture Hangars", default=False
    ),
    Flag(
        "cloak",
        "keep cloaks up; a cloaked ship starts no battle, and neither interdicts nor captures",
        default=False,
    ),
    Flag("repair", "pay for repairs and new fighters at friendly shipyards", default=True),
)
IGNORED = {"supply": 0, "hull_lost": 0}  # what ships can differ in, and still do all things alike
T = TypeVar("T")


class LifeSupport(NamedTuple):
    room: int
    years: int


def for_like_ships(
    work: Callable[[World, CampaignFleet, CampaignShip], T],
) -> Callable[[World, CampaignFleet, CampaignShip], T]:
    """Work a thing out once for an empire's ships that differ only in name, supply and hull."""

    @functools.wraps(work)
    def remembered(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> T:
        condition = {key: value for key, value in vessel.condition.items() if key not in IGNORED}
        key = (work, fleet.owner, vessel.design, repr(condition))
        return world.memo.recall(key, work, world, fleet, vessel)

    return remembered


@for_like_ships
def ship_of(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> Ship:
    """The vessel as a ship of battle, but for its supply and hull. It is shared: only read it."""
    return launch(world.berth(fleet, vessel, **IGNORED))


def with_own_hull(ship: Ship, vessel: CampaignShip) -> Ship:
    """A copy that has the vessel's own hull."""
    own = copy.copy(ship)
    lose_hull(own, vessel.name, vessel.condition)
    return own


def _with_crew(vessel: CampaignShip, crew: int) -> CampaignShip:
    return replace(vessel, condition=vessel.condition | {"crew": crew})


def with_enough_crew(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> Ship:
    """The ship as it would be with all the crew that it needs."""
    ship = ship_of(world, fleet, vessel)
    if ship.undercrewed or ship.helpless:
        return ship_of(world, fleet, _with_crew(vessel, limits.FIGURE))
    return ship


@for_like_ships
def life_support(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> LifeSupport:
    """What the ship's life support gives with the crew that it has."""
    as_worked = ship_of if world.rules.chose("short_crew", "shrinks_it") else with_enough_crew
    ship = as_worked(world, fleet, vessel)
    return LifeSupport(crew_room(ship), range_years(ship))


@for_like_ships
def full_crew(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> int:
    """As many crew as can live aboard.

    Where even full quarters leave the ship short of crew, that is fewer than they hold.
    """
    quarters = crew_room(with_enough_crew(world, fleet, vessel))
    return life_support(world, fleet, _with_crew(vessel, quarters)).room


def is_cloaked(world: World, fleet: CampaignFleet, ship: Ship) -> bool:
    able = ship.cloak > 0 and not ship.helpless
    return able and fleet.duties.get("cloak", False) and world.rules.chose("map_cloaks", "work")


def ships_in_space(world: World, fleet: CampaignFleet) -> list[tuple[CampaignShip, Ship]]:
    """The ships that are not aboard another."""
    return [(vessel, ship_of(world, fleet, vessel)) for vessel in fleet.ships if not vessel.carrier]


def part_of(world: World, module: Module) -> Part:
    return world.rules.row(Part, module.fitting.part, module.fitting.level)


def crewed(design: Design, record: Values) -> Design:
    """A ship keeps the tech that it was built with, and has the traits of whoever crews it now."""
    return design.but(empire={**record, "tech": design["empire"]["tech"]})


def complete(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> None:
    """Fill in what a new ship's line leaves out."""
    hull = max(1, world.design(vessel.design).evaluation["hull"])
    vessel.condition.setdefault("built_hull", hull)
    check_hull(vessel.name, vessel.condition["built_hull"], vessel.condition.get("hull_lost", 0))
    vessel.condition.setdefault("crew", full_crew(world, fleet, vessel))
    vessel.condition.setdefault("supply", life_support(world, fleet, vessel).years)


def is_friendly(world: World, owner: str, place: Square, *, shipyard: bool = False) -> bool:
    """Is there a system of its own or of an ally's, with a shipyard if one is asked for?"""
    system = world.system_at(place)
    if system is None or (shipyard and not system.shipyard):
        return False
    return world.stance(owner, system.owner) == ALLIED


def is_port(world: World, owner: str, place: Square) -> bool:
    return is_friendly(world, owner, place, shipyard=world.rules.chose("ports", "shipyards"))


def describe(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> dict[str, str]:
    """A ship's line in its owner's report."""
    ship = with_own_hull(ship_of(world, fleet, vessel), vessel)
    facts = own_facts(ship)
    remarks = [facts[key] for key in ("damaged", "holds") if key in facts]
    if lost := sum(not fighter.hull for fighter in ship.fighters):
        remarks.append(f"{count_of(lost, 'fighter')} lost")
    if vessel.carrier:
        remarks.append(f"aboard {vessel.carrier}")
    elif is_cloaked(world, fleet, ship):
        remarks.append("cloaked")
    if vessel.marks.get("jump_spent"):
        remarks.append("jump engine spent")
    if vessel.marks.get("starving"):
        remarks.append("starving")
    return {
        "hull": facts["hull"],
        "crew": facts["crew"],
        "years_of_supply": f"{vessel.condition['supply']:,}",
        "speed": f"{module_best(ship, 'speed')}c",
        "remarks": "; ".join(remarks),
    }
