"""Repairs, building and upkeep."""

from starkeel.kit import Names, count_of, join_words
from starkeel.kit.campaign import MOST_SHIPS, BuildOrder, CampaignFleet, CampaignShip, Empire, World
from starkeel.rulesets.guide.campaign.ships import is_friendly, ship_of
from starkeel.rulesets.guide.campaign.supply import recruit
from starkeel.rulesets.guide.condition import total
from starkeel.rulesets.guide.design import fitted

EP, IP = CURRENCIES = ("EP", "IP")
UPKEEP = "Upkeep"


def building_currency(world: World) -> str:
    return IP if world.rules.chose("building_currency", "ip") else EP


def repair(world: World, empire: Empire) -> None:
    """A repair network works first, and for nothing. Mended life support may have room for more
    crew.
    """
    funds = max(0, empire.balance(building_currency(world)))
    for fleet in empire.fleets:
        if damaged := [
            v for v in fleet.ships if v.condition.keys() & {"damage", "hull_lost", "fighters_lost"}
        ]:
            in_yard = fleet.duties.get("repair", True) and is_friendly(
                world, fleet.owner, fleet.place, shipyard=True
            )
            for vessel in damaged:
                _self_repair(world, fleet, vessel)
                if in_yard:
                    funds -= _refit(world, fleet, vessel, funds)
            recruit(world, fleet)


def _self_repair(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> None:
    """A repair network restores all hull, and its levels in a year spent at a system."""
    ship = ship_of(world, fleet, vessel)
    in_orbit = world.system_at(fleet.place) is not None and not fleet.track
    levels = (
        _mend_levels(world, fleet, vessel, total(ship, "repair_levels"))
        if in_orbit and not ship.helpless
        else 0
    )
    hull = _mend_hull(vessel, ship.full_hull) if ship.repair else 0
    if done := _worded(levels, hull, 0):
        world.tell(fleet.owner, vessel.name, f"the repair network restored {done}")


def _refit(world: World, fleet: CampaignFleet, vessel: CampaignShip, funds: int) -> int:
    """As much as the yard can do in a year, and the funds can pay for. Returns what it cost."""
    rate: dict[str, int] = world.rules.ruling("shipyard_rates")
    price: dict[str, int] = world.rules.ruling("shipyard_prices")
    left = funds

    def affordable(most: int, each: int) -> int:
        return min(most, left // each) if each else most

    levels = _mend_levels(world, fleet, vessel, affordable(rate["levels"], price["level"]))
    left -= levels * price["level"]
    hull = _mend_hull(vessel, affordable(rate["hull"], price["hull"]))
    left -= hull * price["hull"]
    lost = vessel.condition.pop("fighters_lost", {})
    fighters = 0
    for line in fitted(world.design(vessel.design)) if lost else ():
        bought = affordable(lost.get(line.title, 0), line.part.cost)
        left = left - bought * line.part.cost
        fighters = fighters + bought
        if missing := lost.get(line.title, 0) - bought:
            vessel.condition.setdefault("fighters_lost", {})[line.title] = missing
    if done := _worded(levels, hull, fighters):
        world.pay(fleet.owner, building_currency(world), left - funds, f"Repairs to {vessel.name}")
        world.tell(fleet.owner, vessel.name, f"the shipyard restored {done}")
    return funds - left


def _worded(levels: int, hull: int, fighters: int) -> str:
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
    """In the order of the record sheet, so the Core comes first. Once it is whole, nothing is shut
    down for it.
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
    """The queue is built in order, as far as the treasury goes. A ship that cannot be built at all
    is passed over.
    """
    if not empire.queue:
        return
    currency = building_currency(world)
    names = Names(empire.ships)
    reserves: dict[str, CampaignFleet] = {}
    funds = empire.balance(currency)
    room = MOST_SHIPS - world.ship_count
    waiting: list[BuildOrder] = []
    short = False
    for keel in empire.queue:
        price = world.as_built(empire, keel.kind).price
        if (
            fault := _obstacle(world, empire, keel)
            if room > 0
            else f"a campaign has at most {MOST_SHIPS:,} ships"
        ):
            world.tell(
                empire.name, keel.kind, f"not built: {fault}", f"{fault}, so it is not built"
            )
        elif price > funds:
            short = True
        if fault or short:
            waiting.append(keel)
            continue
        if keel.system not in reserves:
            reserves[keel.system] = empire.fleet_at(
                world.systems[keel.system].place, f"{keel.system} Reserve"
            )
        name = names.claim(keel.name or keel.kind, numbered=not keel.name)
        world.commission(reserves[keel.system], name, keel.kind)
        world.pay(empire.name, currency, -price, f"Building {name}")
        world.tell(empire.name, name, f"built at {keel.system}")
        funds = funds - price
        room = room - 1
    empire.queue = waiting


def _obstacle(world: World, empire: Empire, keel: BuildOrder) -> str:
    """Why no money could build it, if that is so."""
    system = world.systems[keel.system]
    evaluation = world.as_built(empire, keel.kind).evaluation
    if system.owner != empire.name or not system.shipyard:
        return f"there is no shipyard of yours at {system.name}"
    return "" if evaluation.legal else evaluation.errors[0].problem.rstrip(".")


def settle_accounts(world: World, empire: Empire) -> None:
    """What a debt leads to is the referee's to say."""
    for currency, amount in empire.income.items():
        world.pay(empire.name, currency, amount, "Income")
    costs: dict[int, int] = {}
    bill = 0
    for fleet, vessel in empire.ships.values():
        if vessel.design not in costs:
            costs[vessel.design] = world.berth(fleet, vessel).design.evaluation["upkeep"]
        bill += costs[vessel.design]
    world.pay(empire.name, EP, -bill, UPKEEP)
    if (balance := empire.balance(EP)) < 0:
        world.tell(empire.name, "The treasury", f"{-balance:,} {EP} in debt", f"it is out of {EP}")
