"""What a team may know of a ship: it goes by the team's best net sensor rating."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter

from starkeel.kit import Contact, Status, count_of, inventory, once_per_look
from starkeel.rulesets.guide.battle.condition import aboard, module_total
from starkeel.rulesets.guide.battle.sensors import (
    SEES_ALL,
    SEES_DEFENSES,
    SEES_SIZE,
    SEES_WEAPONS,
    can_see,
    can_see_fighter,
    net_rating,
)
from starkeel.rulesets.guide.battle.state import Battle, Fighter, Module, Ship
from starkeel.rulesets.guide.catalog import Role, Slot

# More in a public report would give away the observer's rating
IN_THE_OPEN = {"size", "damage", "fighters out"}
# The facts that list modules, by the net sensor rating that shows each
MODULE_FACTS = {
    2: "core",
    3: "FTL",
    SEES_WEAPONS: "weapons",
    SEES_DEFENSES: "defenses",
    SEES_ALL: "modules",
}
SHOWN_APART = {Slot.FTL: "FTL", Slot.WEAPON: "weapons", Slot.DEFENSE: "defenses"}


def observe(battle: Battle, ship: Ship, team: int) -> Contact | None:
    if ship.team == team:
        return Contact(True, own_facts(ship))
    if not ship.fighting:
        return None

    # Find the team's keenest sensors that can see the ship
    observers = distinct_observers(battle, team)
    if ship.cloaked or ship.deployed:  # else the keenest sees it if any does
        observers = [other for other in observers if can_see(other, ship)]
    keenest = max(observers, key=attrgetter("sensor_rating"), default=None)
    if keenest is None or not can_see(keenest, ship):
        return None
    net = net_rating(keenest, ship)
    facts = facts_at(ship, net, net_rating(ship, keenest))

    # Add what Bio-Sensors find, and the fighters that it has out
    for observer in observers:
        if observer.bio_sensors:
            facts |= life_signs(ship, net_rating(observer, ship), observer.bio_sensors)
    if ship.deployed:
        spotter = max(observers, key=lambda observer: observer.sensor_rating + observer.vs_cloak)
        facts |= fighters_seen(ship, spotter)
    return Contact(net >= SEES_SIZE, facts, telling=frozenset(facts.keys() - IN_THE_OPEN))


@once_per_look
def distinct_observers(battle: Battle, team: int) -> list[Ship]:
    """The team's ships, without those that would see just what an earlier one does."""
    observers: dict[object, Ship] = {}
    for ship in battle.ships:
        if ship.team == team and ship.status is Status.FIGHTING:
            finds = tuple(bio_ratings(module) for module in ship.bio_sensors)
            observers.setdefault((ship.sensor_rating, ship.vs_cloak, finds), ship)
    return list(observers.values())


def bio_ratings(module: Module) -> tuple[int, int, int]:
    return module.output.chemicals_at, module.output.crew_at, module.output.species_at


def fighters_seen(ship: Ship, observer: Ship) -> dict[str, str]:
    wing = [fighter for fighter in ship.fighters if can_see_fighter(observer, fighter)]
    kinds = {
        "fighters out": [fighter.name for fighter in wing if not fighter.craft.cloak],
        "cloaked fighters out": [fighter.name for fighter in wing if fighter.craft.cloak],
    }
    return {key: tally(names) for key, names in kinds.items() if names}


def facts_at(ship: Ship, net: int, its_net: int) -> dict[str, str]:
    """What a net sensor rating tells of a ship, whose own rating on the observer is `its_net`."""
    top = min(net, SEES_ALL)
    facts: dict[str, str] = {}
    bottom = 0 if ship.rulings.facts_add_up else max(0, top)
    for row in range(bottom, top + 1):
        facts |= _row(ship, row, its_net)
    return facts


def _row(ship: Ship, row: int, its_net: int) -> dict[str, str]:
    """One row of the source's table."""
    match row:
        case 0:
            return {"size": f"{ship.size:,}", "damage": f"{ship.full_hull - ship.hull:,}"}
        case 1:
            return {"holds": holds(ship)}
        case 6:
            return {"its net sensor rating": str(its_net)}
    fact = MODULE_FACTS[row]
    modules = [module for module in ship.modules if fact_of(module) == fact]
    return {
        fact: list_modules(modules, *ship.build.sims) if row == SEES_ALL else list_modules(modules)
    }


def fact_of(module: Module) -> str:
    """The fact that shows this module."""
    if module.fitting.role == Role.CORE:
        return "core"
    return SHOWN_APART.get(module.fitting.slot, "modules")


def life_signs(ship: Ship, net: int, sensors: Sequence[Module]) -> dict[str, str]:
    """The facts that these Bio-Sensors add."""
    facts = {}
    for module in sensors:
        if net >= module.output.chemicals_at:
            has_chemicals = any(weapon.fitting.organic for weapon in ship.weapons)
            facts["chemical weapons"] = "yes" if has_chemicals else "no"
        if net >= module.output.crew_at:
            facts["crew"] = f"{ship.crew:,}"
        if net >= module.output.species_at:
            facts["species"] = ship.build.species or "unnamed"
    return facts


def tally(names: Iterable[str]) -> str:
    return inventory(Counter(names))


def list_modules(modules: Iterable[Module], *more: str) -> str:
    return tally([*(module.name + module_state(module) for module in modules), *more])


def module_state(module: Module) -> str:
    if not module.output.working:
        return " disabled"
    return f" with {module.damage} damage" if module.damage else ""


def holds(ship: Ship) -> str:
    loads = []
    for load in ("cargo", "passengers"):
        held = aboard(ship, load)
        room = module_total(ship, load)
        if held or room:
            loads.append(f"{held:,} of {room:,} {load}")
    return ", ".join(loads) or "none"


def fighter_state(fighter: Fighter) -> str:
    if not fighter.hull:
        return f"{fighter.craft.title} lost"
    where = "out" if fighter.deployed else "aboard"
    hurt = f" with {fighter.hull} hull" if 0 < fighter.hull < fighter.craft.hull else ""
    return f"{fighter.craft.title} {where}{hurt}"


def own_facts(ship: Ship) -> dict[str, str]:
    """What a ship's own team is told of it. The record sheet has the rest."""
    crew = f"{ship.crew:,}"
    if ship.helpless:
        crew += ", cannot act"
    elif ship.undercrewed:
        crew += ", undercrewed"
    facts = {
        "hull": f"{ship.hull:,} of {ship.full_hull:,}",
        "crew": crew,
        "sensors and stealth": f"{ship.sensor_rating} and {ship.stealth}",
    }
    hurt = [module for module in ship.modules if module.damage or module.shut_down]
    if hurt:
        names = ship.module_names()
        facts["damaged"] = "; ".join(names[module] + module_state(module) for module in hurt)
    if ship.fighters:
        facts["fighters"] = tally(map(fighter_state, ship.fighters))
    if any(module.cargo or module.passengers for module in ship.modules):
        facts["holds"] = holds(ship)
    if ship.cloaked:
        facts["cloak"] = "up"
    if ship.decoy:
        facts["decoy"] = f"out, at {ship.decoy}%"
    if ship.charged > 0 and ship.mobile and ship.fighting:
        facts["drive"] = f"charged {ship.charged} of {count_of(ship.charge_time, 'round')}"
    return facts
