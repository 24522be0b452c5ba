"""Stores, and what becomes of a crew without them."""

from starkeel.kit.campaign import CampaignFleet, CampaignShip, World
from starkeel.rulesets.guide.battle.condition import module_best
from starkeel.rulesets.guide.campaign.ships import full_crew, is_port, life_support, ships_in_space
from starkeel.rulesets.guide.design.crew import divide
from starkeel.rulesets.guide.design.parts import rounding


def _restock(vessel: CampaignShip, years: int) -> None:
    vessel.condition["supply"] = years
    vessel.marks.pop("starving", None)


def _is_hungry(vessel: CampaignShip) -> bool:
    return bool(vessel.condition["crew"]) and not vessel.condition["supply"]


def is_out_of_supply(world: World, fleet: CampaignFleet) -> bool:
    return any(map(_is_hungry, fleet.ships)) and not is_port(world, fleet.owner, fleet.place)


def go_hungry(world: World, fleet: CampaignFleet) -> None:
    """As a year begins with no stores, half of the crew dies; as the next begins, the rest."""
    in_port = is_port(world, fleet.owner, fleet.place)
    for vessel in fleet.ships:
        crew = vessel.condition["crew"]
        if in_port:
            _restock(vessel, life_support(world, fleet, vessel).years)
        elif _is_hungry(vessel):
            if vessel.marks.pop("starving", False):
                vessel.condition["crew"] = 0
                world.tell(
                    fleet.owner, vessel.name, "the rest of the crew died, for want of supplies"
                )
            else:
                vessel.condition["crew"] -= divide(crew, 2, rounding(world.rules))
                vessel.marks["starving"] = True
                text = "half of the crew died, for want of supplies"
                world.tell(fleet.owner, vessel.name, text, "this crew starts dying")


def provision(world: World, fleet: CampaignFleet) -> None:
    """Any part of a year at a port fills the stores, except the moment of leaving it."""
    recruit(world, fleet)
    called = any(is_port(world, fleet.owner, place) for place in (fleet.place, *fleet.track))
    fed = set() if called else _foraging(world, fleet)
    for vessel in fleet.ships:
        room, years = life_support(world, fleet, vessel)
        if called or vessel.name in fed:
            _restock(vessel, years)
        else:
            vessel.condition["supply"] = max(0, min(vessel.condition["supply"], years) - 1)
        excess = vessel.condition["crew"] - room
        if excess > 0:
            vessel.condition["crew"] = room
            text = f"{excess:,} crew died, for want of life support"
            world.tell(
                fleet.owner, vessel.name, text, f"life support fails {excess:,} of this crew"
            )


def recruit(world: World, fleet: CampaignFleet) -> None:
    if is_port(world, fleet.owner, fleet.place) and world.rules.ruling("recruits"):
        for vessel in fleet.ships:
            crew = full_crew(world, fleet, vessel)
            if crew > vessel.condition["crew"]:
                vessel.condition["crew"] = crew
                world.tell(fleet.owner, vessel.name, "took on crew")


def _foraging(world: World, fleet: CampaignFleet) -> set[str]:
    """Name the ships that repair networks resupply at a living planet.

    Each supplies its own ship and, after a whole year there, the neediest of the others.
    """
    system = world.system_at(fleet.place)
    if not system or not system.living:
        return set()
    shares = {
        vessel.name: module_best(ship, "resupplies")
        for vessel, ship in ships_in_space(world, fleet)
        if not ship.helpless
    }
    fed = {name for name, share in shares.items() if share}
    spare = 0 if fleet.track else sum(shares.values()) - len(fed)
    others = [vessel for vessel in fleet.ships if vessel.name not in fed]
    others.sort(key=lambda vessel: (vessel.condition["supply"], vessel.name))
    return fed | {vessel.name for vessel in others[:spare]}
