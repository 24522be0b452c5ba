"""What sensors show on the map, and who then fights."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from starkeel.kit import Berth
from starkeel.kit.campaign import CampaignFleet, CampaignShip, DetectedShip, Empire, Square, World
from starkeel.rulesets.guide.battle.sensors import INVISIBLE, SEES_SIZE, beats_cloak
from starkeel.rulesets.guide.battle.state import Module, Ship
from starkeel.rulesets.guide.campaign.movement import interdictors
from starkeel.rulesets.guide.campaign.ships import (
    for_like_ships,
    is_cloaked,
    part_of,
    ship_of,
    ships_in_space,
    with_own_hull,
)
from starkeel.rulesets.guide.campaign.squares import Zone, Zones
from starkeel.rulesets.guide.catalog import Part
from starkeel.rulesets.guide.design.empire import EMPIRE
from starkeel.rulesets.guide.text.view import facts_at, life_signs


class Sensor(NamedTuple):
    """A sensor rating, the Bio-Sensors that add to what it shows, and its owner's stealth."""

    rating: int
    bio_sensors: tuple[Module, ...] = ()
    stealth: int = 0
    vs_cloak: int = 0
    # Light-years; with none, it sees its own square, and with any, only other squares
    reach: int = 0

    def sees(self, ship: Ship, *, cloaked: bool) -> bool:
        if self.rating - ship.stealth <= INVISIBLE:
            return False
        return not cloaked or beats_cloak(self.rating, self.vs_cloak, ship)


def _finds_life(part: Part) -> bool:
    aboard_ships = (part.chemicals_at, part.crew_at, part.species_at)
    return (
        part.finds_biosphere
        or part.finds_population
        or any(rating is not None for rating in aboard_ships)
    )


@for_like_ships
def _ship_sensors(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> list[Sensor]:
    """A ship that cannot act reports nothing."""
    ship = ship_of(world, fleet, vessel)
    if ship.helpless:
        return []
    working = [module for module in ship.modules if module.output.working]
    bio_sensors = tuple(module for module in working if _finds_life(part_of(world, module)))
    sensors = [Sensor(ship.sensors, bio_sensors, ship.stealth, ship.vs_cloak)]
    for module in ship.modules:
        if module.output.scan_range:
            rating = max(1, module.output.far_rating + ship.build.analytical)
            own = (module,) if module in bio_sensors else ()
            sensors.append(Sensor(rating, own, ship.stealth, reach=module.output.scan_range))
    return sensors


def _fleet_sensors(world: World, fleet: CampaignFleet) -> set[Sensor]:
    sensors = set()
    for vessel in fleet.ships:
        if not vessel.carrier:
            sensors.update(_ship_sensors(world, fleet, vessel))
    return sensors


def local_sensors(world: World, fleets: Iterable[CampaignFleet]) -> set[Sensor]:
    """The sensors with which these fleets see their own square."""
    sensors: set[Sensor] = set()
    for fleet in fleets:
        sensors.update(sensor for sensor in _fleet_sensors(world, fleet) if not sensor.reach)
    return sensors


def is_seen(world: World, fleet: CampaignFleet, ship: Ship, sensors: Iterable[Sensor]) -> bool:
    cloaked = is_cloaked(world, fleet, ship)
    return any(sensor.sees(ship, cloaked=cloaked) for sensor in sensors)


class SensorNet:
    """All of one empire's sensors, on its ships and at its systems."""

    def __init__(self, world: World, empire: Empire) -> None:
        zones = set()
        for fleet in empire.fleets:
            for sensor in _fleet_sensors(world, fleet):
                zones.add(Zone(fleet.place, sensor.reach, sensor))
        if rating := world.rules.ruling("system_sensors"):
            sensor = Sensor(rating + EMPIRE.read(empire.record)["traits"]["analytical"])
            for system in world.systems.values():
                if system.owner == empire.name:
                    zones.add(Zone(system.place, 0, sensor))
        self.zones = Zones(world.rules, list(zones))

    def covering(self, place: Square) -> set[Sensor]:
        """The sensors that see this square. Scanners are blind in their own."""
        zones = self.zones.over(place)
        return {zone.source for zone in zones if not zone.radius or zone.middle != place}


def sightings(world: World, empire: Empire) -> list[DetectedShip]:
    """The ships of others that the empire's sensors find."""
    network = SensorNet(world, empire)
    found = []
    for place, fleets in world.squares().items():
        others = [fleet for fleet in fleets if fleet.owner != empire.name]
        sensors = network.covering(place) if others else set()
        if not sensors:
            continue
        for fleet in others:
            for vessel, ship in ships_in_space(world, fleet):
                if sighting := _sighting(world, fleet, vessel, ship, sensors):
                    found.append(sighting)
    return found


def _sighting(
    world: World, fleet: CampaignFleet, vessel: CampaignShip, ship: Ship, sensors: Iterable[Sensor]
) -> DetectedShip | None:
    cloaked = is_cloaked(world, fleet, ship)
    seeing = [sensor for sensor in sensors if sensor.sees(ship, cloaked=cloaked)]
    if not seeing:
        return None

    # The keenest sensor gives the facts, and any Bio-Sensors add to them
    keenest = max(seeing, key=lambda sensor: (sensor.rating, sensor.stealth))
    net = keenest.rating - ship.stealth
    facts = facts_at(with_own_hull(ship, vessel), net, ship.sensors - keenest.stealth)
    signs: dict[str, str] = {}
    for sensor in seeing:
        signs |= life_signs(ship, sensor.rating - ship.stealth, sensor.bio_sensors)
    facts.update(sorted(signs.items()))

    if net < SEES_SIZE:  # too faint to identify
        return DetectedShip(fleet.place, "", "", facts)
    return DetectedShip(fleet.place, fleet.owner, vessel.name, facts)


def survey(world: World, empire: Empire) -> dict[str, list[str]]:
    """Any sensors show who holds a system, and its shipyard. Only Bio-Sensors show its life."""
    network = SensorNet(world, empire)
    found = {}
    for system in world.systems.values():
        sensors = network.covering(system.place)
        if not sensors:
            continue
        parts: list[Part] = []
        for sensor in sensors:
            parts.extend(part_of(world, module) for module in sensor.bio_sensors)
        shown = ["owner", "shipyard"]
        if any(part.finds_biosphere for part in parts):
            shown.append("living")
        if any(part.finds_population for part in parts):
            shown.append("population")
        found[system.name] = shown
    return found


def is_armed(ship: Ship) -> bool:
    return not ship.helpless and (ship.guns > 0 or ship.stowed > 0 or ship.has_ram)


def has_guns(world: World, fleet: CampaignFleet) -> bool:
    """A cloaked ship starts no fight, so it neither threatens a system nor guards one."""
    ships = [ship for _, ship in ships_in_space(world, fleet)]
    return any(is_armed(ship) and not is_cloaked(world, fleet, ship) for ship in ships)


def _only_defends(world: World, fleet: CampaignFleet, ship: Ship) -> bool:
    if not interdictors(world, fleet, ship):
        return False
    return world.rules.chose("interdictor_in_battle", "defends")


def engages(
    world: World, fleets: Sequence[CampaignFleet], enemies: Sequence[CampaignFleet]
) -> bool:
    """Does any ship of these fleets that is free to attack see an enemy that can act?"""
    hunters = set()
    for fleet in fleets:
        for _, ship in ships_in_space(world, fleet):
            can_attack = is_armed(ship) and not _only_defends(world, fleet, ship)
            if can_attack and not is_cloaked(world, fleet, ship):
                hunters.add(Sensor(ship.sensors, vs_cloak=ship.vs_cloak))
    for enemy in enemies:
        for _, ship in ships_in_space(world, enemy):
            if not ship.helpless and is_seen(world, enemy, ship, hunters):
                return True
    return False


def combatants(
    world: World, fleets: Sequence[CampaignFleet], enemies: Sequence[CampaignFleet]
) -> list[Berth]:
    """All ships fight but derelicts, those in hangars, and those cloaked from every enemy."""
    sensors = local_sensors(world, enemies)
    berths = []
    for fleet in fleets:
        for vessel, ship in ships_in_space(world, fleet):
            if ship.helpless:
                continue
            if is_cloaked(world, fleet, ship) and not is_seen(world, fleet, ship, sensors):
                continue
            interdicting = _only_defends(world, fleet, ship)
            berths.append(world.berth(fleet, vessel, interdicting=interdicting))
    return berths
