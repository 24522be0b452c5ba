"""What a team may know of a ship: it goes by the team's best net sensor rating."""

from collections import Counter
from collections.abc import Iterable, Sequence

from starkeel.core.scene import Contact
from starkeel.core.words import counted
from starkeel.rulesets.guide.catalog import Role, Slot
from starkeel.rulesets.guide.condition import aboard, total
from starkeel.rulesets.guide.sensors import SEES_SIZE, can_see, can_see_fighter, net_rating
from starkeel.rulesets.guide.state import Battle, Fighter, Module, Ship

SEES_ALL = 7
IN_THE_OPEN = {"size", "damage", "fighters out"}  # more in a public report would give away the observer's rating
ARMS = (Slot.FTL, Slot.WEAPON, Slot.DEFENSE)


def observe(battle: Battle, ship: Ship, team: int) -> Contact | None:
    if ship.team == team:
        return Contact(True, condition(ship))
    observers = [other for other in battle.ships if other.team == team and other.fighting and can_see(other, ship)]
    if not ship.fighting or not observers:
        return None
    keenest = max(observers, key=lambda observer: observer.sensor_rating)
    net = net_rating(keenest, ship)
    facts = facts_at(ship, net, net_rating(ship, keenest))
    for observer in observers:
        facts |= life_signs(ship, net_rating(observer, ship), observer.passives)
    wing = [f for f in ship.fighters if any(can_see_fighter(observer, f) for observer in observers)]
    for key, cloaked in ("fighters out", False), ("cloaked fighters out", True):
        if names := [fighter.name for fighter in wing if bool(fighter.craft.cloak) == cloaked]:
            facts[key] = tallied(names)
    return Contact(net >= SEES_SIZE, facts, telling=frozenset(facts.keys() - IN_THE_OPEN))


def facts_at(ship: Ship, net: int, its_net: int) -> dict[str, str]:
    """What a net sensor rating tells of a ship, whose own rating on the observer is `its_net`."""
    facts: dict[str, str] = {}
    for row in range(min(net, SEES_ALL) + 1):
        facts = (facts if ship.rulings.facts_add_up else {}) | _row(ship, row, its_net)
    return facts


def _row(ship: Ship, row: int, its_net: int) -> dict[str, str]:
    match row:
        case 0:
            return {"size": f"{ship.size:,}", "damage": f"{ship.full_hull - ship.hull:,}"}
        case 1:
            return {"holds": holds(ship)}
        case 2:
            return {"core": listed(module for module in ship.modules if module.fitting.role == Role.CORE)}
        case 3 | 4 | 5:
            slot = ARMS[row - 3]
            return {("FTL", "weapons", "defenses")[row - 3]: listed(m for m in ship.modules if m.fitting.slot == slot)}
        case 6:
            return {"its net sensor rating": str(its_net)}
    others = (module for module in ship.modules if module.fitting.role != Role.CORE and module.fitting.slot not in ARMS)
    return {"modules": listed(others, *ship.build.sims)}


def life_signs(ship: Ship, net: int, sensors: Sequence[Module]) -> dict[str, str]:
    """What any Bio-Sensors among these modules add."""
    facts = {}
    for module in sensors:
        if net >= module.now.chemicals_at:
            facts["chemical weapons"] = "yes" if any(weapon.fitting.organic for weapon in ship.weapons) else "no"
        if net >= module.now.crew_at:
            facts["crew"] = f"{ship.crew:,}"
        if net >= module.now.species_at:
            facts["species"] = ship.build.species or "unnamed"
    return facts


def tallied(names: Iterable[str]) -> str:
    return ", ".join(f"{count} × " * (count > 1) + name for name, count in Counter(names).items()) or "none"


def listed(modules: Iterable[Module], *more: str) -> str:
    return tallied([*(module.name + state_of(module) for module in modules), *more])


def state_of(module: Module) -> str:
    return " disabled" if not module.now.working else f" with {module.damage} damage" * (module.damage > 0)


def holds(ship: Ship) -> str:
    loads = [(aboard(ship, load), total(ship, load), load) for load in ("cargo", "passengers")]
    return ", ".join(f"{held:,} of {room:,} {load}" for held, room, load in loads if held or room) or "none"


def wing_state(fighter: Fighter) -> str:
    hurt = f" with {fighter.hull} hull" * (0 < fighter.hull < fighter.craft.hull)
    return fighter.craft.title + (" lost" if not fighter.hull else " out" if fighter.deployed else " aboard") + hurt


def condition(ship: Ship) -> dict[str, str]:
    """What its own team knows. The record sheet has the rest."""
    crew = ", cannot act" if ship.helpless else ", undercrewed" * ship.undercrewed
    hurt = [f"{m.fitting.label}: {m.name}{state_of(m)}" for m in ship.modules if m.damage or m.shut_down]
    facts = {
        "hull": f"{ship.hull:,} of {ship.full_hull:,}",
        "crew": f"{ship.crew:,}{crew}",
        "sensors and stealth": f"{ship.sensor_rating} and {ship.stealth}",
        "damaged": "; ".join(hurt),
        "fighters": tallied(map(wing_state, ship.fighters)) * bool(ship.fighters),
        "holds": holds(ship) if any(module.cargo or module.passengers for module in ship.modules) else "",
        "cloak": "up" * ship.cloaked,
        "decoy": f"out, at {ship.decoy}%" * bool(ship.decoy),
        "drive": f"charged {ship.charged} of {counted(ship.charge_time, 'round')}"
        * (ship.charged > 0 and ship.mobile and ship.fighting),
    }
    return {key: text for key, text in facts.items() if text}
