"""What sensors show on the map, and who then fights."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starkeel.core.campaign import Empire, Place, Sighting, Squadron, World
from starkeel.core.fleet import Berth
from starkeel.rulesets.guide.campaign.ships import afloat, part_of
from starkeel.rulesets.guide.campaign.squares import measure
from starkeel.rulesets.guide.campaign.travelling import interdictors
from starkeel.rulesets.guide.empire import EMPIRE
from starkeel.rulesets.guide.sensors import INVISIBLE, SEES_SIZE, can_see
from starkeel.rulesets.guide.state import Module, Ship
from starkeel.rulesets.guide.view import facts_at, life_signs


class Eye(NamedTuple):
    """A sensor rating at one place, the modules that add to what it shows, and the stealth of whatever has it."""

    rating: int
    modules: Sequence[Module]
    stealth: int


class Watch:
    """All of one empire's sensors. A ship that cannot act reports nothing."""

    def __init__(self, world: World, empire: Empire) -> None:
        self.distance, self.near = measure(world.rules), dict[Place, dict[Ship | None, Eye]]()
        self.far = dict[tuple[Place, Module], Eye]()
        if rating := world.rules.ruling("system_sensors"):
            eye = Eye(rating + EMPIRE.read(empire.record)["traits"]["analytical"], (), 0)
            self.near = {system.place: {None: eye} for system in world.systems.values() if system.owner == empire.name}
        for fleet in empire.fleets:
            for ship in (ship for _, ship in afloat(world, fleet) if not ship.helpless):
                working = [module for module in ship.modules if module.now.working]
                self.near.setdefault(fleet.place, {})[ship] = Eye(ship.sensors, working, ship.stealth)
                for module in (module for module in working if module.now.scan_range):
                    rating = max(1, module.now.far_rating + ship.build.analytical)
                    self.far[fleet.place, module] = Eye(rating, [module], ship.stealth)

    def on(self, place: Place) -> Iterator[Eye]:
        yield from self.near.get(place, {}).values()
        for (origin, module), eye in self.far.items():
            if 0 < self.distance(origin, place) <= module.now.scan_range:
                yield eye


def sightings(world: World, empire: Empire) -> list[Sighting]:
    watch, found = Watch(world, empire), []
    for fleet in (fleet for fleet in world.fleets if fleet.owner != empire.name):
        eyes = list(watch.on(fleet.place))
        for vessel, ship in afloat(world, fleet) if eyes else ():
            keenest = max(eyes, key=lambda eye: eye.rating)
            net = keenest.rating - ship.stealth
            facts = facts_at(ship, net, ship.sensors - keenest.stealth)
            for eye in eyes:
                facts |= life_signs(ship, eye.rating - ship.stealth, eye.modules)
            if net > INVISIBLE:
                owner, name = (fleet.owner, vessel.name) if net >= SEES_SIZE else ("", "")
                found.append(Sighting(fleet.place, owner, name, facts))
    return found


def survey(world: World, empire: Empire) -> dict[str, list[str]]:
    """Any sensors show who holds a system, and its shipyard. Only Bio-Sensors show its life."""
    watch, found = Watch(world, empire), {}
    for system in world.systems.values():
        if eyes := list(watch.on(system.place)):
            parts = [part_of(world, module) for eye in eyes for module in eye.modules]
            living, peopled = any(p.finds_biosphere for p in parts), any(p.finds_population for p in parts)
            found[system.name] = ["owner", "shipyard", *["living"] * living, *["population"] * peopled]
    return found


def is_armed(ship: Ship) -> bool:
    guns = any(weapon.now.working for weapon in ship.weapons)
    return not ship.helpless and (guns or ship.stowed > 0 or ship.has_ram)


def _only_defends(world: World, fleet: Squadron, ship: Ship) -> bool:
    return bool(interdictors(fleet, ship)) and world.rules.chose("interdictor_in_battle", "defends")


def engages(world: World, fleet: Squadron, enemy: Squadron) -> bool:
    hunters = {ship for _, ship in afloat(world, fleet) if is_armed(ship) and not _only_defends(world, fleet, ship)}
    prey = {ship for _, ship in afloat(world, enemy) if not ship.helpless}
    return any(can_see(hunter, ship) for hunter in hunters for ship in prey)


def combatants(world: World, fleet: Squadron) -> list[Berth]:
    """Derelicts, and ships in hangars, take no part."""
    return [
        world.berth(fleet, vessel, interdicting=_only_defends(world, fleet, ship))
        for vessel, ship in afloat(world, fleet)
        if not ship.helpless
    ]
