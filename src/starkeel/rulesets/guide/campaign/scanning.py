"""What sensors show on the map, and who then fights."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from starkeel.kit import Berth
from starkeel.kit.campaign import CampaignFleet, CampaignShip, Empire, Sighting, Square, World
from starkeel.rulesets.guide.campaign.ships import (
    afloat,
    dented,
    for_like_ships,
    is_cloaked,
    part_of,
    ship_of,
)
from starkeel.rulesets.guide.campaign.squares import Zone, Zones
from starkeel.rulesets.guide.campaign.travelling import interdictors
from starkeel.rulesets.guide.catalog import Part
from starkeel.rulesets.guide.empire import EMPIRE
from starkeel.rulesets.guide.sensors import INVISIBLE, SEES_SIZE, beats_cloak
from starkeel.rulesets.guide.state import Module, Ship
from starkeel.rulesets.guide.view import facts_at, life_signs


class Eye(NamedTuple):
    """A sensor rating at one place, the Bio-Sensors that add to what it shows, and the stealth of
    whatever has it.
    """

    rating: int
    bio_sensors: tuple[Module, ...] = ()
    stealth: int = 0
    vs_cloak: int = 0
    # Light-years; with none, it sees its own square, and with any, only other squares
    reach: int = 0

    def sees(self, ship: Ship, *, cloaked: bool) -> bool:
        return self.rating - ship.stealth > INVISIBLE and (
            not cloaked or beats_cloak(self.rating, self.vs_cloak, ship)
        )


def _finds_life(part: Part) -> bool:
    aboard_ships = (part.chemicals_at, part.crew_at, part.species_at)
    return (
        part.finds_biosphere
        or part.finds_population
        or any(rating is not None for rating in aboard_ships)
    )


@for_like_ships
def _eyes_of(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> list[Eye]:
    """A ship that cannot act reports nothing."""
    ship = ship_of(world, fleet, vessel)
    if ship.helpless:
        return []
    bio_sensors = tuple(m for m in ship.modules if m.now.working and _finds_life(part_of(world, m)))
    eyes = [Eye(ship.sensors, bio_sensors, ship.stealth, ship.vs_cloak)]
    for module in ship.modules:
        if module.now.scan_range:
            rating = max(1, module.now.far_rating + ship.build.analytical)
            own = (module,) if module in bio_sensors else ()
            eyes.append(Eye(rating, own, ship.stealth, reach=module.now.scan_range))
    return eyes


def _eyes_in(world: World, fleet: CampaignFleet) -> set[Eye]:
    return {
        eye
        for vessel in fleet.ships
        if not vessel.carrier
        for eye in _eyes_of(world, fleet, vessel)
    }


def close_eyes(world: World, fleets: Iterable[CampaignFleet]) -> set[Eye]:
    """Those with which these fleets see their own square."""
    return {eye for fleet in fleets for eye in _eyes_in(world, fleet) if not eye.reach}


def is_seen(world: World, fleet: CampaignFleet, ship: Ship, eyes: Iterable[Eye]) -> bool:
    cloaked = is_cloaked(world, fleet, ship)
    return any(eye.sees(ship, cloaked=cloaked) for eye in eyes)


class Watch:
    """All of one empire's sensors."""

    def __init__(self, world: World, empire: Empire) -> None:
        placed = {(fleet.place, eye) for fleet in empire.fleets for eye in _eyes_in(world, fleet)}
        if rating := world.rules.ruling("system_sensors"):
            eye = Eye(rating + EMPIRE.read(empire.record)["traits"]["analytical"])
            placed |= {
                (system.place, eye)
                for system in world.systems.values()
                if system.owner == empire.name
            }
        self.zones = Zones(world.rules, [Zone(place, eye.reach, eye) for place, eye in placed])

    def on(self, place: Square) -> set[Eye]:
        return {
            zone.source
            for zone in self.zones.over(place)
            if not zone.radius or zone.middle != place
        }


def sightings(world: World, empire: Empire) -> list[Sighting]:
    watch = Watch(world, empire)
    found: list[Sighting | None] = []
    for place, fleets in world.squares().items():
        if (others := [fleet for fleet in fleets if fleet.owner != empire.name]) and (
            eyes := watch.on(place)
        ):
            found += [
                _sighting(world, fleet, *pair, eyes)
                for fleet in others
                for pair in afloat(world, fleet)
            ]
    return [sighting for sighting in found if sighting]


def _sighting(
    world: World, fleet: CampaignFleet, vessel: CampaignShip, ship: Ship, eyes: Iterable[Eye]
) -> Sighting | None:
    cloaked = is_cloaked(world, fleet, ship)
    if not (seeing := [eye for eye in eyes if eye.sees(ship, cloaked=cloaked)]):
        return None
    keenest = max(seeing, key=lambda eye: (eye.rating, eye.stealth))
    net = keenest.rating - ship.stealth
    signs: dict[str, str] = {}
    for eye in seeing:
        signs |= life_signs(ship, eye.rating - ship.stealth, eye.bio_sensors)
    facts = facts_at(dented(ship, vessel), net, ship.sensors - keenest.stealth) | dict(
        sorted(signs.items())
    )
    return (
        Sighting(fleet.place, fleet.owner, vessel.name, facts)
        if net >= SEES_SIZE
        else Sighting(fleet.place, "", "", facts)
    )


def survey(world: World, empire: Empire) -> dict[str, list[str]]:
    """Any sensors show who holds a system, and its shipyard. Only Bio-Sensors show its life."""
    watch = Watch(world, empire)
    found = {}
    for system in world.systems.values():
        if eyes := watch.on(system.place):
            shown = found[system.name] = ["owner", "shipyard"]
            parts = [part_of(world, module) for eye in eyes for module in eye.bio_sensors]
            if any(part.finds_biosphere for part in parts):
                shown.append("living")
            if any(part.finds_population for part in parts):
                shown.append("population")
    return found


def is_armed(ship: Ship) -> bool:
    return not ship.helpless and (ship.guns > 0 or ship.stowed > 0 or ship.has_ram)


def _only_defends(world: World, fleet: CampaignFleet, ship: Ship) -> bool:
    return bool(interdictors(world, fleet, ship)) and world.rules.chose(
        "interdictor_in_battle", "defends"
    )


def engages(
    world: World, fleets: Sequence[CampaignFleet], enemies: Sequence[CampaignFleet]
) -> bool:
    hunters = {
        Eye(ship.sensors, vs_cloak=ship.vs_cloak)
        for fleet in fleets
        for _, ship in afloat(world, fleet)
        if is_armed(ship)
        and not _only_defends(world, fleet, ship)
        and not is_cloaked(world, fleet, ship)
    }
    prey = (
        (enemy, ship) for enemy in enemies for _, ship in afloat(world, enemy) if not ship.helpless
    )
    return any(is_seen(world, enemy, ship, hunters) for enemy, ship in prey)


def combatants(
    world: World, fleets: Sequence[CampaignFleet], enemies: Sequence[CampaignFleet]
) -> list[Berth]:
    """Derelicts, ships in hangars and those whose cloaks hide them from every enemy take no
    part.
    """
    eyes = close_eyes(world, enemies)
    return [
        world.berth(fleet, vessel, interdicting=_only_defends(world, fleet, ship))
        for fleet in fleets
        for vessel, ship in afloat(world, fleet)
        if not ship.helpless
        and (not is_cloaked(world, fleet, ship) or is_seen(world, fleet, ship, eyes))
    ]
