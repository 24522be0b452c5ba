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
from starkeel.rulesets.guide.campaign.ships import (
    afloat,
    is_cloaked,
    is_friendly,
    manned,
    part_of,
    ship_of,
)
from starkeel.rulesets.guide.campaign.squares import Measure, Zone, Zones, line, measure
from starkeel.rulesets.guide.state import Module, Ship


class Interdictor(NamedTuple):
    owner: str
    halts: int  # the highest level of drive


Fields = Zones[Interdictor]


def interdictors(world: World, fleet: CampaignFleet, ship: Ship) -> list[Module]:
    """Those that the ship is running."""
    on_station = fleet.duties.get("interdict") and not fleet.course and not fleet.track
    if not on_station or ship.helpless or is_cloaked(world, fleet, ship):
        return []
    return [module for module in ship.modules if module.now.halts]


def fields(world: World) -> Fields:
    """They are in place before anybody moves."""
    zones = {
        Zone(fleet.place, module.now.field, Interdictor(fleet.owner, module.now.halts))
        for fleet in world.fleets
        if fleet.duties.get("interdict")
        for _, ship in afloat(world, fleet)
        for module in interdictors(world, fleet, ship)
    }
    return Zones(world.rules, list(zones))


def _is_homing(ship: Ship) -> bool:
    return ship.undercrewed and not (ship.crew or ship.helpless)


def send_home(world: World, empire: Empire) -> None:
    """An empty ship whose AI can return leaves its fleet for the nearest friendly system, at full
    speed.
    """
    empty = [
        (fleet, vessel)
        for fleet in empire.fleets
        for vessel in fleet.ships
        if not (
            vessel.condition["crew"]
            or vessel.carrier
            or is_friendly(world, empire.name, fleet.place)
        )
        and _is_homing(ship_of(world, fleet, vessel))
    ]
    if not empty:
        return
    homes = [
        system.place
        for system in world.systems.values()
        if is_friendly(world, empire.name, system.place)
    ]
    names = Names(fleet.name for fleet in empire.fleets)
    distance = measure(world.rules)
    for fleet, vessel in empty if homes else ():
        own = fleet
        if sum(not other.carrier for other in fleet.ships) > 1:
            own = empire.new_fleet(fleet.place, names.claim(vessel.name))
            world.transfer(fleet, vessel, own)
        _, home = min((distance(fleet.place, place), place) for place in homes)
        own.course = [home]
        world.tell(
            empire.name, vessel.name, f"empty, and steered by its AI for {world.square_name(home)}"
        )


def jump_engines(world: World, ship: Ship) -> list[Module]:
    return [module for module in ship.modules if module.now.speed and part_of(world, module).solar]


def _drives(world: World, vessel: CampaignShip, ship: Ship) -> list[Module]:
    idle = jump_engines(world, ship) if vessel.marks.get("jump_spent") else []
    return (
        []
        if ship.helpless
        else [module for module in ship.modules if module.now.speed and module not in idle]
    )


def _speed(drive: Module, halts: int) -> int:
    """Under a field that halts this level: 0 if it is halted, or else as if that much more
    damaged.
    """
    outputs = drive.fitting.outputs
    level = drive.fitting.level
    return (
        0 if level <= halts else max(1, outputs[min(level, outputs.index(drive.now) + halts)].speed)
    )


def move(world: World, fleet: CampaignFleet, fields: Fields) -> None:
    """A fleet that does not move, and is at a star, recharges its jump engines."""
    while fleet.course[:1] == [fleet.place]:
        del fleet.course[0]
    if fleet.course:
        ships = [
            (v, manned(world, fleet, v) if _is_homing(ship) else ship)
            for v, ship in afloat(world, fleet)
        ]
        if not (
            stuck := [(vessel, ship) for vessel, ship in ships if not _drives(world, vessel, ship)]
        ):
            _travel(world, fleet, ships, fields)
            return
        _tell_of_delay(world, fleet, stuck)
    for vessel in fleet.ships if is_at_star(world, fleet.place) else ():
        if vessel.marks.pop("jump_spent", False):
            world.tell(fleet.owner, vessel.name, "jump engine recharged")


def _tell_of_delay(
    world: World, fleet: CampaignFleet, stuck: Sequence[tuple[CampaignShip, Ship]]
) -> None:
    """A ship that is only recharging is no cause for alarm."""
    at_star = is_at_star(world, fleet.place)
    if broken := [
        v.name for v, ship in stuck if ship.helpless or not (at_star and jump_engines(world, ship))
    ]:
        who = join_first(broken, 3)
        world.tell(
            fleet.owner, fleet.name, f"held back by {who}, which cannot move", f"{who} cannot move"
        )


def is_at_star(world: World, place: Square) -> bool:
    return (system := world.system_at(place)) is not None and system.star


class Pace:
    """A fleet goes at the speed of its slowest ship, under the strongest field that is set against
    it.
    """

    def __init__(
        self, world: World, owner: str, drives: Sequence[Sequence[Module]], fields: Fields
    ) -> None:
        self.world = world
        self.owner = owner
        self.drives = drives
        self.fields = fields
        self.barred = (
            (HOSTILE,) if world.rules.chose("interdicts", "hostile") else (HOSTILE, NEUTRAL)
        )
        self.speeds: dict[int, int] = {}  # by the level that is halted, for each that it has met

    def at(self, place: Square) -> int:
        over = (zone.source for zone in self.fields.over(place))
        halts = max(
            (f.halts for f in over if self.world.stance(f.owner, self.owner) in self.barred),
            default=0,
        )
        if halts not in self.speeds:
            self.speeds[halts] = min(
                max(_speed(drive, halts) for drive in own) for own in self.drives
            )
        return self.speeds[halts]

    @property
    def met_a_field(self) -> bool:
        return any(halts > 0 for halts in self.speeds)


def _cruising_speed(world: World, ship: Ship) -> int:
    """Without a jump engine."""
    jumpers = jump_engines(world, ship)
    return max(0 if module in jumpers else module.now.speed for module in ship.modules)


def _travel(
    world: World, fleet: CampaignFleet, ships: Sequence[tuple[CampaignShip, Ship]], fields: Fields
) -> None:
    """A ship that goes further than its other drives could take it has jumped."""
    pace = Pace(
        world, fleet.owner, [_drives(world, vessel, ship) for vessel, ship in ships], fields
    )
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
    """Follow the course for a year, and return the light-years flown. A jump ends at the next point
    of the course.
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
            flown = flown + step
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
