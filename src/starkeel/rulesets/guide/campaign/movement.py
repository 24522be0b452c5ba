"""Drives, jumps and interdiction."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.kit import Names, join_first
from starkeel.kit.campaign import (
    HOSTILE,
    NEUTRAL,
    CampaignFleet,
    CampaignShip,
    Empire,
    Square,
    World,
)
from starkeel.rulesets.guide.battle.state import Module, Ship
from starkeel.rulesets.guide.campaign.ships import (
    is_cloaked,
    is_friendly,
    part_of,
    ship_of,
    ships_in_space,
    with_enough_crew,
)
from starkeel.rulesets.guide.campaign.squares import Measure, Zone, Zones, line, measure


class Interdictor(NamedTuple):
    owner: str
    halts: int  # the highest level of drive


InterdictionFields = Zones[Interdictor]


def interdictors(world: World, fleet: CampaignFleet, ship: Ship) -> list[Module]:
    """The interdictors that the ship is running."""
    on_station = fleet.duties.get("interdict") and not fleet.course and not fleet.track
    if not on_station or ship.helpless or is_cloaked(world, fleet, ship):
        return []
    return [module for module in ship.modules if module.output.halts]


def interdiction_fields(world: World) -> InterdictionFields:
    """The fields are in place before anybody moves."""
    zones = set()
    for fleet in world.fleets:
        if not fleet.duties.get("interdict"):
            continue
        for _, ship in ships_in_space(world, fleet):
            for module in interdictors(world, fleet, ship):
                interdictor = Interdictor(fleet.owner, module.output.halts)
                zones.add(Zone(fleet.place, module.output.field, interdictor))
    return Zones(world.rules, list(zones))


def _is_homing(ship: Ship) -> bool:
    return ship.undercrewed and not (ship.crew or ship.helpless)


def send_home(world: World, empire: Empire) -> None:
    """An empty ship whose AI can return leaves its fleet for the nearest friendly system."""
    empty = []
    for fleet in empire.fleets:
        for vessel in fleet.ships:
            if vessel.condition["crew"] or vessel.carrier:
                continue
            is_away = not is_friendly(world, empire.name, fleet.place)
            if is_away and _is_homing(ship_of(world, fleet, vessel)):
                empty.append((fleet, vessel))
    if not empty:
        return

    places = [system.place for system in world.systems.values()]
    homes = [place for place in places if is_friendly(world, empire.name, place)]
    names = Names(fleet.name for fleet in empire.fleets)
    distance = measure(world.rules)
    if not homes:
        return
    for fleet, vessel in empty:
        own_fleet = fleet
        if sum(not other.carrier for other in fleet.ships) > 1:
            own_fleet = empire.new_fleet(fleet.place, names.claim(vessel.name))
            world.transfer(fleet, vessel, own_fleet)
        _, home = min((distance(fleet.place, place), place) for place in homes)
        own_fleet.course = [home]
        news = f"empty, and steered by its AI for {world.square_name(home)}"
        world.tell(empire.name, vessel.name, news)


def jump_engines(world: World, ship: Ship) -> list[Module]:
    return [
        module for module in ship.modules if module.output.speed and part_of(world, module).solar
    ]


def _drives(world: World, vessel: CampaignShip, ship: Ship) -> list[Module]:
    """The drives that the ship can use this year."""
    spent = jump_engines(world, ship) if vessel.marks.get("jump_spent") else []
    if ship.helpless:
        return []
    return [module for module in ship.modules if module.output.speed and module not in spent]


def _speed(drive: Module, halts: int) -> int:
    """A field halts drives up to its level, and slows others as that many points of damage do."""
    outputs = drive.fitting.outputs
    level = drive.fitting.level
    if level <= halts:
        return 0
    points = min(level, outputs.index(drive.output) + halts)
    return max(1, outputs[points].speed)


def move(world: World, fleet: CampaignFleet, fields: InterdictionFields) -> None:
    """A fleet follows its course, if all of its ships can move."""
    while fleet.course and fleet.course[0] == fleet.place:
        del fleet.course[0]
    if fleet.course:
        ships = []
        for vessel, ship in ships_in_space(world, fleet):
            if _is_homing(ship):  # its AI steers it at full speed
                ships.append((vessel, with_enough_crew(world, fleet, vessel)))
            else:
                ships.append((vessel, ship))
        stuck = [(vessel, ship) for vessel, ship in ships if not _drives(world, vessel, ship)]
        if not stuck:
            _travel(world, fleet, ships, fields)
            return
        _tell_of_delay(world, fleet, stuck)

    # A fleet that stays at a star recharges its jump engines
    if is_at_star(world, fleet.place):
        for vessel in fleet.ships:
            if vessel.marks.pop("jump_spent", False):
                world.tell(fleet.owner, vessel.name, "jump engine recharged")


def _tell_of_delay(
    world: World, fleet: CampaignFleet, stuck: Sequence[tuple[CampaignShip, Ship]]
) -> None:
    """A ship that is only recharging is no cause for alarm."""
    at_star = is_at_star(world, fleet.place)
    broken = []
    for vessel, ship in stuck:
        if ship.helpless or not (at_star and jump_engines(world, ship)):
            broken.append(vessel.name)
    if broken:
        who = join_first(broken, 3)
        news = f"held back by {who}, which cannot move"
        world.tell(fleet.owner, fleet.name, news, f"{who} cannot move")


def is_at_star(world: World, place: Square) -> bool:
    system = world.system_at(place)
    return system is not None and system.star


class Pace:
    """The speed of a fleet's slowest ship, under the strongest field that is set against it."""

    def __init__(
        self,
        world: World,
        owner: str,
        drives: Sequence[Sequence[Module]],
        fields: InterdictionFields,
    ) -> None:
        self.world = world
        self.owner = owner
        self.drives = drives
        self.fields = fields
        only_hostile = world.rules.chose("interdicts", "hostile")
        self.barred = (HOSTILE,) if only_hostile else (HOSTILE, NEUTRAL)
        self.speeds: dict[int, int] = {}  # by the level that is halted, for each that it has met

    def at(self, place: Square) -> int:
        halts = 0
        for zone in self.fields.over(place):
            if self.world.stance(zone.source.owner, self.owner) in self.barred:
                halts = max(halts, zone.source.halts)
        if halts not in self.speeds:
            ship_speeds = [max(_speed(drive, halts) for drive in own) for own in self.drives]
            self.speeds[halts] = min(ship_speeds)
        return self.speeds[halts]

    @property
    def met_a_field(self) -> bool:
        return any(halts > 0 for halts in self.speeds)


def _cruising_speed(world: World, ship: Ship) -> int:
    """The ship's speed without a jump engine."""
    jumpers = jump_engines(world, ship)
    return max(0 if module in jumpers else module.output.speed for module in ship.modules)


def _travel(
    world: World,
    fleet: CampaignFleet,
    ships: Sequence[tuple[CampaignShip, Ship]],
    fields: InterdictionFields,
) -> None:
    """A ship that goes further than its other drives could take it has jumped."""
    drives = [_drives(world, vessel, ship) for vessel, ship in ships]
    pace = Pace(world, fleet.owner, drives, fields)
    cruising = {ship: _cruising_speed(world, ship) for _, ship in ships}
    start = fleet.place
    flown = _fly(fleet, pace, measure(world.rules), min(cruising.values()))

    news = f"moved from {world.square_name(start)} to {world.square_name(fleet.place)}"
    if pace.at(start) and not pace.at(fleet.place):
        news += ", halted by an interdictor"
    elif pace.met_a_field:
        news += ", slowed by an interdictor"
    world.tell(fleet.owner, fleet.name, news)

    for vessel, ship in ships:
        if flown > cruising[ship]:
            vessel.marks["jump_spent"] = True
            if not is_at_star(world, fleet.place):
                world.tell(
                    fleet.owner,
                    vessel.name,
                    "stranded away from a star",
                    "this jump ends away from a star",
                )


def _fly(fleet: CampaignFleet, pace: Pace, distance: Measure, cruising: int) -> int:
    """Follow the course for a year, and return the light-years flown.

    A jump ends at the next point of the course.
    """
    time = Fraction(0)
    flown = 0
    speed = pace.at(fleet.place)
    while fleet.course:
        origin = fleet.place
        for square in line(origin, fleet.course[0]):
            step = distance(origin, square) - distance(origin, fleet.place)
            time += Fraction(step, max(1, speed))
            if time > 1:
                return flown
            fleet.track.append(square)
            fleet.place = square
            flown += step
            was_free = speed > 0
            speed = pace.at(square)
            if was_free and not speed:
                break
        if fleet.place != fleet.course[0]:
            break
        del fleet.course[0]
        if not speed or flown > cruising:
            break
    return flown
