"""Repairs, building and upkeep."""

from starkeel.core.campaign import MOST_SHIPS, Empire, Keel, Squadron, Vessel, World, unused
from starkeel.core.words import counted, series
from starkeel.rulesets.guide.campaign.ships import is_friendly, ship_of
from starkeel.rulesets.guide.campaign.supply import recruit
from starkeel.rulesets.guide.condition import total
from starkeel.rulesets.guide.design import fitted

EP, IP = CURRENCIES = ("EP", "IP")
UPKEEP = "Upkeep"


def building_currency(world: World) -> str:
    return IP if world.rules.chose("building_currency", "ip") else EP


def repair(world: World, fleet: Squadron) -> None:
    """A repair network works first, and for nothing."""
    in_orbit = world.system_at(fleet.place) is not None and not fleet.track
    in_yard = fleet.duties.get("repair", True) and is_friendly(world, fleet.owner, fleet.place, shipyard=True)
    for vessel in fleet.ships:
        if vessel.condition.keys() & {"damage", "hull_lost", "fighters_lost"}:
            ship = ship_of(world, fleet, vessel)
            levels = _mend_levels(world, fleet, vessel, total(ship, "repair_levels") * in_orbit * (not ship.helpless))
            if done := _worded(levels, _mend_hull(vessel, ship.full_hull * (ship.repair > 0)), 0):
                world.tell(fleet.owner, vessel.name, f"the repair network restored {done}")
            if in_yard:
                _refit(world, fleet, vessel)
    recruit(world, fleet)


def _refit(world: World, fleet: Squadron, vessel: Vessel) -> None:
    """As much as the yard can do in a year, and the treasury can pay for."""
    rate, price = world.rules.ruling("shipyard_rates"), world.rules.ruling("shipyard_prices")
    currency = building_currency(world)
    funds = left = max(0, world.empires[fleet.owner].balance(currency))

    def affordable(most: int, each: int) -> int:
        return min(most, left // each) if each else most

    levels = _mend_levels(world, fleet, vessel, affordable(rate["levels"], price["level"]))
    left -= levels * price["level"]
    hull = _mend_hull(vessel, affordable(rate["hull"], price["hull"]))
    left -= hull * price["hull"]
    lost, fighters = vessel.condition.pop("fighters_lost", {}), 0
    for line in fitted(world.design(vessel.design)):
        bought = affordable(lost.get(line.title, 0), line.part.cost)
        left, fighters = left - bought * line.part.cost, fighters + bought
        if missing := lost.get(line.title, 0) - bought:
            vessel.condition.setdefault("fighters_lost", {})[line.title] = missing
    if done := _worded(levels, hull, fighters):
        world.pay(fleet.owner, currency, left - funds, f"Repairs to {vessel.name}")
        world.tell(fleet.owner, vessel.name, f"the shipyard restored {done}")


def _worded(levels: int, hull: int, fighters: int) -> str:
    done = [(levels, counted(levels, "level")), (hull, f"{hull:,} hull"), (fighters, counted(fighters, "fighter"))]
    return series(words for amount, words in done if amount)


def _mend_hull(vessel: Vessel, most: int) -> int:
    lost: int = vessel.condition.pop("hull_lost", 0)
    if lost > most:
        vessel.condition["hull_lost"] = lost - most
    return min(lost, most)


def _mend_levels(world: World, fleet: Squadron, vessel: Vessel, most: int) -> int:
    """In the order of the record sheet, so the Core comes first. Once it is whole, nothing is shut down for it."""
    left, modules = most, ship_of(world, fleet, vessel).modules
    vessel.condition.pop("damage", None)
    for module in modules:
        if module.damage > left:
            vessel.condition.setdefault("damage", {})[module.fitting.label] = module.damage - left
        left = max(0, left - module.damage)
    if "Core" not in vessel.condition.get("damage", ()):
        vessel.condition.pop("shut_down", None)
    return most - left


def build(world: World, empire: Empire) -> None:
    """The queue is built in order, as far as the treasury goes. A ship that cannot be built at all is passed over."""
    currency, waiting, short = building_currency(world), list[Keel](), False
    for keel in empire.queue:
        design, system = world.as_built(empire, keel.kind), world.systems[keel.system]
        if system.owner != empire.name or not system.shipyard:
            fault = f"there is no shipyard of yours at {system.name}"
        elif not design.evaluation.legal:
            fault = design.evaluation.errors[0].problem.rstrip(".")
        elif sum(len(fleet.ships) for fleet in empire.fleets) >= MOST_SHIPS:
            fault = f"an empire has at most {MOST_SHIPS:,} ships"
        else:
            fault, short = "", short or design.price > empire.balance(currency)
        if fault:
            world.tell(empire.name, keel.kind, f"not built: {fault}", f"{fault}, so it is not built")
        if fault or short:
            waiting.append(keel)
            continue
        name = unused(keel.name or keel.kind, empire.ships, numbered=not keel.name)
        world.commission(empire.fleet_at(system.place, f"{system.name} Reserve"), name, keel.kind, design)
        world.pay(empire.name, currency, -design.price, f"Building {name}")
        world.tell(empire.name, name, f"built at {system.name}")
    empire.queue = waiting


def settle_accounts(world: World, empire: Empire) -> None:
    """What a debt leads to is the referee's to say."""
    for currency, amount in empire.income.items():
        world.pay(empire.name, currency, amount, "Income")
    costs, bill = dict[int, int](), 0
    for fleet, vessel in empire.ships.values():
        if vessel.design not in costs:
            costs[vessel.design] = world.berth(fleet, vessel).design.evaluation["upkeep"]
        bill += costs[vessel.design]
    world.pay(empire.name, EP, -bill, UPKEEP)
    if (balance := empire.balance(EP)) < 0:
        world.tell(empire.name, "The treasury", f"{-balance:,} {EP} in debt", f"it is out of {EP}")
