"""What ships take aboard: cargo, passengers, fuel and other ships."""

from collections.abc import Sequence

from starkeel.kit import Flag, Table, Text, Unusable, Values, Whole, count_of, match_name, under_key
from starkeel.kit.campaign import HOSTILE, CampaignFleet, CampaignShip, World
from starkeel.rulesets.guide.battle.condition import module_total
from starkeel.rulesets.guide.battle.state import Module
from starkeel.rulesets.guide.campaign.movement import is_at_star, jump_engines
from starkeel.rulesets.guide.campaign.scanning import is_armed, is_seen, local_sensors
from starkeel.rulesets.guide.campaign.ships import (
    is_cloaked,
    is_friendly,
    is_port,
    part_of,
    ship_of,
    ships_in_space,
    with_enough_crew,
)
from starkeel.rulesets.guide.campaign.yards import building_currency

LOADS = ("cargo", "passengers")
SHIP_ORDERS = (
    Whole("cargo", "units to have aboard; loading needs a friendly port", default=None),
    Whole("passengers", "how many to have aboard; boarding needs a friendly port", default=None),
    Text("carry", "a ship of its fleet to take into its Capture Hangar", default=None),
    Flag("release", "let go of the ships that it carries", default=None),
    Flag("refuel", "pay to have a stranded jump engine recharged", default=None),
)


def obey(world: World, fleet: CampaignFleet, vessel: CampaignShip, orders: Values) -> None:
    """Carry out one ship's orders for the year."""
    for load in LOADS:
        if orders[load] is not None:
            with under_key(load):
                _load(world, fleet, vessel, load, orders[load])
    if orders["release"]:
        for captive in _captives(fleet, vessel):
            captive.carrier = ""
    if orders["carry"]:
        with under_key("carry"):
            _carry(world, fleet, vessel, orders["carry"])
    if orders["refuel"]:
        with under_key("refuel"):
            _refuel(world, fleet, vessel)


def _carry(world: World, fleet: CampaignFleet, vessel: CampaignShip, name: str) -> None:
    others = {other.name: other for other in fleet.ships if other is not vessel}
    other = others[match_name(name, others, "other ship of its fleet")]
    if other.carrier != vessel.name and not _has_room(world, fleet, vessel, fleet, other):
        size = ship_of(world, fleet, other).size
        raise Unusable(f"it has no free Capture Hangar that can take {other.name}, of size {size}")
    other.carrier = vessel.name


def _load(world: World, fleet: CampaignFleet, vessel: CampaignShip, load: str, amount: int) -> None:
    """Load or unload until this amount is aboard."""
    held = vessel.condition.get(load, 0)
    room = module_total(ship_of(world, fleet, vessel), load)
    if amount > max(held, room):
        raise Unusable(f"it has room for {room:,} {load}, not {amount:,}")
    if amount > held and not is_port(world, fleet.owner, fleet.place):
        _fetch(world, fleet, load, amount - held)
    vessel.condition[load] = amount
    if amount < held and not is_friendly(world, fleet.owner, fleet.place):
        _leave_behind(world, fleet, vessel, load, held - amount)
    elif amount != held:
        done = "loaded" if amount > held else "unloaded"
        what = _amount(abs(amount - held), load)
        world.tell(fleet.owner, vessel.name, f"{done} {what} at {world.square_name(fleet.place)}")


def _amount(count: int, load: str) -> str:
    return count_of(count, "passenger") if load == "passengers" else f"{count:,} cargo"


def _fetch(world: World, fleet: CampaignFleet, load: str, count: int) -> None:
    """Away from a port, an empire can take on only the passengers that it left there."""
    ashore = world.empires[fleet.owner].ashore
    where = world.square_name(fleet.place)
    if load != "passengers" or where not in ashore:
        raise Unusable(f"it can take on {load} only at a friendly port")
    if count > ashore[where]:
        raise Unusable(
            f"it can take on no more than the {_amount(ashore[where], load)} left at {where}"
        )
    ashore[where] -= count
    if not ashore[where]:
        del ashore[where]


def _leave_behind(
    world: World, fleet: CampaignFleet, vessel: CampaignShip, load: str, count: int
) -> None:
    """Only the referee gives a system an owner, so passengers who land wait there for that."""
    where = world.square_name(fleet.place)
    what = _amount(count, load)
    if world.system_at(fleet.place) is None:
        news = f"unloaded {what} at {where}, in empty space, to be lost there"
        warning = f"it loses {what} by unloading in empty space"
    elif load == "passengers":
        ashore = world.empires[fleet.owner].ashore
        ashore[where] = ashore.get(where, 0) + count
        news = (
            f"unloaded {what} at {where}, to wait ashore "
            f"until the referee gives the system to {fleet.owner}"
        )
        warning = f"only the referee can found a colony at {where}, where it lands {what}"
    else:
        news = f"unloaded {what} at {where}, which is not a friendly system"
        warning = f"it leaves {what} at {where}, which is not a friendly system,"
    world.tell(fleet.owner, vessel.name, news, warning)


def _refuel(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> None:
    engines = jump_engines(world, with_enough_crew(world, fleet, vessel))
    currency = building_currency(world)
    if not engines or not vessel.marks.pop("jump_spent", False):
        raise Unusable("it has no spent jump engine")
    if is_at_star(world, fleet.place):
        raise Unusable("it is at a star, where it recharges by resting for a year")
    price = max(part_of(world, engine).refuel_cost * engine.fitting.level for engine in engines)
    funds = world.empires[fleet.owner].balance(currency)
    if price > funds:
        raise Unusable(f"its fuel costs {price:,} {currency}, and the treasury has {funds:,}")
    world.pay(fleet.owner, currency, -price, f"Fuel for {vessel.name}")


def _captives(fleet: CampaignFleet, vessel: CampaignShip) -> list[CampaignShip]:
    return [other for other in fleet.ships if other.carrier == vessel.name]


def _hangars(modules: Sequence[Module]) -> list[Module]:
    """The working Capture Hangars, the largest first."""
    hangars = [module for module in modules if module.output.capture_size]
    return sorted(hangars, key=lambda hangar: -hangar.output.capture_size)


def _has_room(
    world: World,
    fleet: CampaignFleet,
    vessel: CampaignShip,
    other_fleet: CampaignFleet,
    other: CampaignShip,
) -> bool:
    """Each hangar holds one ship, which can hold none itself."""
    ship = ship_of(world, fleet, vessel)
    if ship.helpless or vessel.carrier or _captives(other_fleet, other):
        return False
    sizes = [ship_of(world, fleet, each).size for each in _captives(fleet, vessel)]
    sizes.append(ship_of(world, other_fleet, other).size)
    hangars = _hangars(ship.modules)
    if len(sizes) > len(hangars):
        return False
    pairs = zip(sorted(sizes, reverse=True), hangars, strict=False)
    return all(size <= hangar.output.capture_size for size, hangar in pairs)


def capture(world: World) -> None:
    for here in world.squares().values():
        if len({fleet.owner for fleet in here}) > 1:
            for fleet in here:
                if fleet.duties.get("capture"):
                    _take_prizes(world, fleet, here)


def _take_prizes(world: World, fleet: CampaignFleet, here: Sequence[CampaignFleet]) -> None:
    """Hostile ships that cannot act or move are taken, unless one in sight can still fight."""
    captors = [
        vessel
        for vessel, ship in ships_in_space(world, fleet)
        if _hangars(ship.modules) and not is_cloaked(world, fleet, ship)
    ]
    if not captors:
        return

    # Find the hostile ships in sight
    sensors = local_sensors(world, [fleet])
    foes = []
    for enemy in here:
        if world.stance(enemy.owner, fleet.owner) == HOSTILE:
            for vessel, ship in ships_in_space(world, enemy):
                if is_seen(world, enemy, ship, sensors):
                    foes.append((enemy, vessel, ship))
    if any(is_armed(ship) and ship.mobile for _, _, ship in foes):
        return

    # Each goes to the first ship that has room for it
    for enemy, prize, ship in foes:
        with_room = (each for each in captors if _has_room(world, fleet, each, enemy, prize))
        captor = next(with_room, None)
        if captor and (ship.helpless or not ship.mobile):
            world.tell(enemy.owner, prize.name, f"captured at {world.square_name(fleet.place)}")
            world.transfer(enemy, prize, fleet)
            prize.carrier = captor.name
            prize.condition["crew"] = 0
            world.tell(fleet.owner, captor.name, f"captured {prize.name}")


def after_battle(
    world: World, fleet: CampaignFleet, vessel: CampaignShip, before: Values, dice: Table
) -> None:
    """Each new point on a Capture Hangar risks the ship in it. One that no longer fits goes."""
    captives = sorted(_captives(fleet, vessel), key=lambda each: -ship_of(world, fleet, each).size)
    if not captives:
        return
    old_vessel = CampaignShip(vessel.name, vessel.kind, vessel.design, dict(before))
    old_modules = ship_of(world, fleet, old_vessel).modules
    for captive, old_hangar in zip(captives, _hangars(old_modules), strict=False):
        hangar = ship_of(world, fleet, vessel).modules[old_modules.index(old_hangar)]
        new_points = hangar.damage - old_hangar.damage
        if any(dice.face(100) <= part_of(world, hangar).captive_risk for _ in range(new_points)):
            world.remove_ship(fleet, captive)
            world.tell(fleet.owner, captive.name, f"destroyed in the hangar of {vessel.name}")
        elif ship_of(world, fleet, captive).size > hangar.output.capture_size:
            captive.carrier = ""
            world.tell(fleet.owner, captive.name, f"no longer fits the hangar of {vessel.name}")
