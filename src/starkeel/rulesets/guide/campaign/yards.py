"""Repairs, building and upkeep."""

from starkeel.kit import Names, count_of, join_words
from starkeel.kit.campaign import MOST_SHIPS, BuildOrder, CampaignFleet, CampaignShip, Empire, World
from starkeel.rulesets.guide.battle.condition import module_total
from starkeel.rulesets.guide.campaign.ships import is_friendly, ship_of
from starkeel.rulesets.guide.campaign.supply import recruit
from starkeel.rulesets.guide.design.parts import fitted_parts

EP = "EP"
IP = "IP"
CURRENCIES = (EP, IP)
UPKEEP = "Upkeep"
REPAIRABLE = {"damage", "hull_lost", "fighters_lost"}  # keys of a ship's condition


def building_currency(world: World) -> str:
    return IP if world.rules.chose("building_currency", "ip") else EP


def repair(world: World, empire: Empire) -> None:
    """A repair network works first, and for nothing. A friendly shipyard does the rest."""
    funds = max(0, empire.balance(building_currency(world)))
    for fleet in empire.fleets:
        damaged = [vessel for vessel in fleet.ships if vessel.condition.keys() & REPAIRABLE]
        if not damaged:
            continue
        pays = fleet.duties.get("repair", True)
        in_yard = pays and is_friendly(world, fleet.owner, fleet.place, shipyard=True)
        for vessel in damaged:
            _self_repair(world, fleet, vessel)
            if in_yard:
                funds -= _repair_in_yard(world, fleet, vessel, funds)
        recruit(world, fleet)  # mended life support may have room for more crew


def _self_repair(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> None:
    """A repair network restores all hull, and its levels in a year spent at a system."""
    ship = ship_of(world, fleet, vessel)
    in_orbit = world.system_at(fleet.place) is not None and not fleet.track
    levels = 0
    if in_orbit and not ship.helpless:
        levels = _mend_levels(world, fleet, vessel, module_total(ship, "repair_levels"))
    hull = _mend_hull(vessel, ship.full_hull) if ship.repair else 0
    if done := _repair_summary(levels, hull, 0):
        world.tell(fleet.owner, vessel.name, f"the repair network restored {done}")


def _repair_in_yard(world: World, fleet: CampaignFleet, vessel: CampaignShip, funds: int) -> int:
    """Repair as much as the yard can in a year, and the funds can pay for. Return the cost."""
    rate: dict[str, int] = world.rules.ruling("shipyard_rates")
    price: dict[str, int] = world.rules.ruling("shipyard_prices")
    left = funds

    def affordable(most: int, each: int) -> int:
        return min(most, left // each) if each else most

    # Modules first, and then the hull
    levels = _mend_levels(world, fleet, vessel, affordable(rate["levels"], price["level"]))
    left -= levels * price["level"]
    hull = _mend_hull(vessel, affordable(rate["hull"], price["hull"]))
    left -= hull * price["hull"]

    # Lost fighters are bought again
    lost = vessel.condition.pop("fighters_lost", {})
    fighters = 0
    if lost:
        for line in fitted_parts(world.design(vessel.design)):
            wanted = lost.get(line.title, 0)
            bought = affordable(wanted, line.part.cost)
            left -= bought * line.part.cost
            fighters += bought
            if bought < wanted:
                vessel.condition.setdefault("fighters_lost", {})[line.title] = wanted - bought

    cost = funds - left
    if done := _repair_summary(levels, hull, fighters):
        world.pay(fleet.owner, building_currency(world), -cost, f"Repairs to {vessel.name}")
        world.tell(fleet.owner, vessel.name, f"the shipyard restored {done}")
    return cost


def _repair_summary(levels: int, hull: int, fighters: int) -> str:
    done = [
        (levels, count_of(levels, "level")),
        (hull, f"{hull:,} hull"),
        (fighters, count_of(fighters, "fighter")),
    ]
    return join_words(words for amount, words in done if amount)


def _mend_hull(vessel: CampaignShip, most: int) -> int:
    lost: int = vessel.condition.pop("hull_lost", 0)
    if lost > most:
        vessel.condition["hull_lost"] = lost - most
    return min(lost, most)


def _mend_levels(world: World, fleet: CampaignFleet, vessel: CampaignShip, most: int) -> int:
    """Mend modules in the order of the record sheet, and return how many levels that took.

    The Core comes first. Once it is whole, nothing is shut down for it.
    """
    left = most
    modules = ship_of(world, fleet, vessel).modules
    vessel.condition.pop("damage", None)
    for module in modules:
        if module.damage > left:
            vessel.condition.setdefault("damage", {})[module.fitting.label] = module.damage - left
        left = max(0, left - module.damage)
    if "Core" not in vessel.condition.get("damage", ()):
        vessel.condition.pop("shut_down", None)
    return most - left


def build(world: World, empire: Empire) -> None:
    """Build the queue in order, as far as the treasury goes, passing over what cannot be built."""
    if not empire.queue:
        return
    currency = building_currency(world)
    names = Names(empire.ships)
    reserves: dict[str, CampaignFleet] = {}
    funds = empire.balance(currency)
    room = MOST_SHIPS - world.ship_count
    waiting: list[BuildOrder] = []
    unpaid: list[BuildOrder] = []  # the first is too dear, and the rest wait behind it
    for order in empire.queue:
        # See whether it must wait
        price = world.as_built(empire, order.kind).price
        if room > 0:
            fault = _obstacle(world, empire, order)
        else:
            fault = f"a campaign has at most {MOST_SHIPS:,} ships"
        if fault:
            warning = f"{fault}, so it is not built"
            world.tell(empire.name, order.kind, f"not built: {fault}", warning)
        elif unpaid or price > funds:
            unpaid.append(order)
        if fault or unpaid:
            waiting.append(order)
            continue

        # Build it into the reserve fleet of its system
        if order.system not in reserves:
            place = world.systems[order.system].place
            reserves[order.system] = empire.fleet_at(place, f"{order.system} Reserve")
        name = names.claim(order.name or order.kind, numbered=not order.name)
        world.commission(reserves[order.system], name, order.kind)
        world.pay(empire.name, currency, -price, f"Building {name}")
        world.tell(empire.name, name, f"built at {order.system}")
        funds -= price
        room -= 1
    empire.queue = waiting
    if unpaid:
        _tell_of_unpaid(world, empire, unpaid)


def _tell_of_unpaid(world: World, empire: Empire, unpaid: list[BuildOrder]) -> None:
    currency = building_currency(world)
    kind = unpaid[0].kind
    price = f"{world.as_built(empire, kind).price:,} {currency}"
    funds = f"{empire.balance(currency):,} {currency}"
    news = (
        f"the next {kind} cannot be paid for, as it costs {price} and the treasury had {funds}. "
        f"That leaves {count_of(len(unpaid), 'ship')} waiting"
    )
    warning = f"the next {kind} ({price}) cannot be paid for, and waits,"
    world.tell(empire.name, "The build queue", news, warning)


def _obstacle(world: World, empire: Empire, order: BuildOrder) -> str:
    """Why no money could build it, if that is so."""
    system = world.systems[order.system]
    evaluation = world.as_built(empire, order.kind).evaluation
    if system.owner != empire.name or not system.shipyard:
        return f"there is no shipyard of yours at {system.name}"
    return "" if evaluation.legal else evaluation.errors[0].problem.rstrip(".")


def settle_accounts(world: World, empire: Empire) -> None:
    """Pay income and upkeep. What a debt leads to is the referee's to say."""
    for currency, amount in empire.income.items():
        world.pay(empire.name, currency, amount, "Income")
    costs: dict[int, int] = {}
    bill = 0
    for fleet, vessel in empire.ships.values():
        if vessel.design not in costs:
            costs[vessel.design] = world.berth(fleet, vessel).design.evaluation["upkeep"]
        bill += costs[vessel.design]
    world.pay(empire.name, EP, -bill, UPKEEP)
    balance = empire.balance(EP)
    if balance < 0:
        world.tell(empire.name, "The treasury", f"{-balance:,} {EP} in debt", f"it is out of {EP}")
