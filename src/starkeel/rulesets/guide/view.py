"""What a team may know of a ship: it goes by the team's best net sensor rating."""

from collections import Counter
from collections.abc import Iterable, Sequence
from operator import attrgetter

from starkeel.kit import Contact, Status, count_of, inventory
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.condition import aboard, total
from starkeel.rulesets.guide.sensors import SEES_SIZE, can_see, can_see_fighter, net_rating
from starkeel.rulesets.guide.state import Battle, Fighter, Module, Ship

SEES_ALL = 7
# More in a public report would give away the observer's rating
IN_THE_OPEN = {"size", "damage", "fighters out"}
# By net sensor rating
LISTS = {2: "core", 3: "FTL", 4: "weapons", 5: "defenses", SEES_ALL: "modules"}
SHOWN_APART = {Slot.FTL: "FTL", Slot.WEAPON: "weapons", Slot.DEFENSE: "defenses"}


def observe(battle: Battle, ship: Ship, team: int) -> Contact | None:
    if ship.team == team:
        return Contact(True, condition(ship))
    if not ship.fighting:
        return None
    observers = [
        other for other in battle.ships if other.team == team and other.status is Status.FIGHTING
    ]
    if ship.cloaked or ship.deployed:  # else the keenest sees it if any does
        observers = [other for other in observers if can_see(other, ship)]
    keenest = max(observers, key=attrgetter("sensor_rating"), default=None)
    if keenest is None or not can_see(keenest, ship):
        return None
    net = net_rating(keenest, ship)
    facts = facts_at(ship, net, net_rating(ship, keenest))
    for observer in filter(attrgetter("bio_sensors"), observers):
        facts |= life_signs(ship, net_rating(observer, ship), observer.bio_sensors)
    if ship.deployed:
        facts |= fighters_seen(
            ship, max(observers, key=lambda observer: observer.sensor_rating + observer.vs_cloak)
        )
    return Contact(net >= SEES_SIZE, facts, telling=frozenset(facts.keys() - IN_THE_OPEN))


def fighters_seen(ship: Ship, observer: Ship) -> dict[str, str]:
    wing = [fighter for fighter in ship.fighters if can_see_fighter(observer, fighter)]
    kinds = {
        "fighters out": [fighter.name for fighter in wing if not fighter.craft.cloak],
        "cloaked fighters out": [fighter.name for fighter in wing if fighter.craft.cloak],
    }
    return {key: tallied(names) for key, names in kinds.items() if names}


def facts_at(ship: Ship, net: int, its_net: int) -> dict[str, str]:
    """What a net sensor rating tells of a ship, whose own rating on the observer is `its_net`."""
    top = min(net, SEES_ALL)
    facts: dict[str, str] = {}
    for row in range(0 if ship.rulings.facts_add_up else max(0, top), top + 1):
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
    fact = LISTS[row]
    modules = [module for module in ship.modules if fact_of(module) == fact]
    return {fact: listed(modules, *ship.build.sims) if row == SEES_ALL else listed(modules)}


def fact_of(module: Module) -> str:
    """The fact that shows this module."""
    return (
        "core"
        if module.fitting.role == Role.CORE
        else SHOWN_APART.get(module.fitting.slot, "modules")
    )


def life_signs(ship: Ship, net: int, sensors: Sequence[Module]) -> dict[str, str]:
    """What these Bio-Sensors add."""
    facts = {}
    for module in sensors:
        if net >= module.now.chemicals_at:
            facts["chemical weapons"] = (
                "yes" if any(weapon.fitting.organic for weapon in ship.weapons) else "no"
            )
        if net >= module.now.crew_at:
            facts["crew"] = f"{ship.crew:,}"
        if net >= module.now.species_at:
            facts["species"] = ship.build.species or "unnamed"
    return facts


def tallied(names: Iterable[str]) -> str:
    return inventory(Counter(names))


def listed(modules: Iterable[Module], *more: str) -> str:
    return tallied([*(module.name + state_of(module) for module in modules), *more])


def module_names(ship: Ship) -> dict[Module, str]:
    """Those that share a name are told apart by their lines on the record sheet."""
    counts = Counter([module.name for module in ship.modules])
    return {
        m: f"{m.fitting.label}: {m.name}" if counts[m.name] > 1 else m.name for m in ship.modules
    }


def state_of(module: Module) -> str:
    if not module.now.working:
        return " disabled"
    return f" with {module.damage} damage" if module.damage else ""


def holds(ship: Ship) -> str:
    loads = [(aboard(ship, load), total(ship, load), load) for load in ("cargo", "passengers")]
    return (
        ", ".join(f"{held:,} of {room:,} {load}" for held, room, load in loads if held or room)
        or "none"
    )


def wing_state(fighter: Fighter) -> str:
    hurt = f" with {fighter.hull} hull" if 0 < fighter.hull < fighter.craft.hull else ""
    return (
        fighter.craft.title
        + (" lost" if not fighter.hull else " out" if fighter.deployed else " aboard")
        + hurt
    )


def condition(ship: Ship) -> dict[str, str]:
    """What its own team knows. The record sheet has the rest."""
    crew = ", cannot act" if ship.helpless else (", undercrewed" if ship.undercrewed else "")
    hurt = [module for module in ship.modules if module.damage or module.shut_down]
    names = module_names(ship) if hurt else {}
    facts = {
        "hull": f"{ship.hull:,} of {ship.full_hull:,}",
        "crew": f"{ship.crew:,}{crew}",
        "sensors and stealth": f"{ship.sensor_rating} and {ship.stealth}",
        "damaged": "; ".join(names[module] + state_of(module) for module in hurt),
        "fighters": tallied(map(wing_state, ship.fighters)) if ship.fighters else "",
        "holds": holds(ship)
        if any(module.cargo or module.passengers for module in ship.modules)
        else "",
        "cloak": "up" if ship.cloaked else "",
        "decoy": f"out, at {ship.decoy}%" if ship.decoy else "",
    }
    if ship.charged > 0 and ship.mobile and ship.fighting:
        facts["drive"] = f"charged {ship.charged} of {count_of(ship.charge_time, 'round')}"
    return {key: text for key, text in facts.items() if text}
