"""Drives, jumps and interdiction."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from starkeel.core.campaign import HOSTILE, NEUTRAL, Place, Squadron, Vessel, World, unused
from starkeel.core.words import some
from starkeel.rulesets.guide.campaign.ships import afloat, is_friendly, manned, part_of
from starkeel.rulesets.guide.campaign.squares import line, measure
from starkeel.rulesets.guide.state import Module, Ship


class Interdiction(NamedTuple):
    owner: str
    place: Place
    radius: int
    halts: int  # the highest level of drive


def interdictors(fleet: Squadron, ship: Ship) -> list[Module]:
    """Those that the ship is running."""
    running = fleet.duties.get("interdict") and not (fleet.course or fleet.track or ship.helpless)
    return [module for module in ship.modules if module.now.halts] if running else []


def fields(world: World) -> set[Interdiction]:
    """They are in place before anybody moves."""
    return {
        Interdiction(fleet.owner, fleet.place, module.now.field, module.now.halts)
        for fleet in world.fleets
        for _, ship in afloat(world, fleet)
        for module in interdictors(fleet, ship)
    }


def _is_homing(ship: Ship) -> bool:
    return ship.undercrewed and not (ship.crew or ship.helpless)


def send_home(world: World, fleet: Squadron) -> None:
    """An empty ship whose AI can return leaves its fleet for the nearest friendly system, at full speed."""
    empty = [vessel for vessel, ship in afloat(world, fleet) if _is_homing(ship)]
    homes = [s.place for s in world.systems.values() if is_friendly(world, fleet.owner, s.place)] if empty else []
    empire, distance = world.empires[fleet.owner], measure(world.rules)
    for vessel in empty if homes and fleet.place not in homes else ():
        home, own = min(homes, key=lambda place: (distance(fleet.place, place), place)), fleet
        if len(afloat(world, fleet)) > 1:
            own = empire.fleet_at(fleet.place, unused(vessel.name, (other.name for other in empire.fleets)))
            world.transfer(fleet, vessel, own)
        own.course = [home]
        world.tell(fleet.owner, vessel.name, f"empty, and steered by its AI for {world.named(home)}")


def jump_engines(world: World, ship: Ship) -> list[Module]:
    return [module for module in ship.modules if module.now.speed and part_of(world, module).solar]


def _drives(world: World, vessel: Vessel, ship: Ship) -> list[Module]:
    idle = jump_engines(world, ship) if vessel.marks.get("jump_spent") else []
    return [] if ship.helpless else [module for module in ship.modules if module.now.speed and module not in idle]


def _speed(drive: Module, halts: int) -> int:
    """Under a field that halts this level: 0 if it is halted, or else as if that much more damaged."""
    outputs, level = drive.fitting.outputs, drive.fitting.level
    return 0 if level <= halts else max(1, outputs[min(level, outputs.index(drive.now) + halts)].speed)


def move(world: World, fleet: Squadron, every_field: set[Interdiction]) -> None:
    """A fleet goes at the speed of its slowest ship. A year spent at a star recharges its jump engines."""
    ships = [(v, manned(world, fleet, v) if _is_homing(ship) else ship) for v, ship in afloat(world, fleet)]
    while fleet.course[:1] == [fleet.place]:
        del fleet.course[0]
    stuck = [(vessel, ship) for vessel, ship in ships if not _drives(world, vessel, ship)]
    if fleet.course and not stuck:
        barred = (HOSTILE,) if world.rules.chose("interdicts", "hostile") else (HOSTILE, NEUTRAL)
        against = [each for each in every_field if world.stance(each.owner, fleet.owner) in barred]
        return _fly(world, fleet, ships, against)
    at_star = _at_star(world, fleet.place)
    broken = [v.name for v, ship in stuck if ship.helpless or not (at_star and jump_engines(world, ship))]
    if fleet.course and broken:
        who = some(broken, 3)
        world.tell(fleet.owner, fleet.name, f"held back by {who}, which cannot move", f"{who} cannot move")
    for vessel in fleet.ships:
        if at_star and vessel.marks.pop("jump_spent", False):
            world.tell(fleet.owner, vessel.name, "jump engine recharged")
    return None


def _at_star(world: World, place: Place) -> bool:
    return (system := world.system_at(place)) is not None and system.star


def _fly(world: World, fleet: Squadron, ships: Sequence[tuple[Vessel, Ship]], against: Sequence[Interdiction]) -> None:
    """A fleet that needs a jump engine stops at each point of its course."""
    drives = {(ship, bool(vessel.marks.get("jump_spent"))): _drives(world, vessel, ship) for vessel, ship in ships}
    cruising = {
        ship: max((m.now.speed for m in own if m not in jump_engines(world, ship)), default=0)
        for (ship, _), own in drives.items()
    }
    distance, speeds = measure(world.rules), dict[int, int]()

    def speed_at(place: Place) -> int:
        halts = max((each.halts for each in against if distance(each.place, place) <= each.radius), default=0)
        if halts not in speeds:
            speeds[halts] = min(max(_speed(drive, halts) for drive in own) for own in drives.values())
        return speeds[halts]

    start, time, flown, going, speed = fleet.place, Fraction(0), 0, True, speed_at(fleet.place)
    while going and fleet.course:
        origin = fleet.place
        for square in line(origin, fleet.course[0]):
            step = distance(origin, square) - distance(origin, fleet.place)
            time += Fraction(step, max(1, speed))
            if time > 1:
                break
            fleet.track.append(square)
            fleet.place, flown, was, speed = square, flown + step, speed, speed_at(square)
            if was and not speed:
                break
        going = fleet.place == fleet.course[0] and speed > 0 and flown <= min(cruising.values())
        fleet.course = fleet.course[fleet.place == fleet.course[0] :]
    halted = not speed and speed_at(start)
    hindered = ", halted by an interdictor" if halted else ", slowed by an interdictor" * any(speeds)
    world.tell(fleet.owner, fleet.name, f"moved from {world.named(start)} to {world.named(fleet.place)}{hindered}")
    for vessel, ship in ships:
        if flown > cruising[ship]:
            vessel.marks["jump_spent"] = True
            if not _at_star(world, fleet.place):
                world.tell(fleet.owner, vessel.name, "stranded away from a star", "this jump ends away from a star")
