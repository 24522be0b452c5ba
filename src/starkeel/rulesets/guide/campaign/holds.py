"""What ships take aboard: cargo, passengers, fuel and other ships."""

from collections.abc import Sequence

from starkeel.kit import Flag, Table, Text, Unusable, Values, Whole, count_of, match_name, under_key
from starkeel.kit.campaign import HOSTILE, CampaignFleet, CampaignShip, World
from starkeel.rulesets.guide.campaign.scanning import close_eyes, is_armed, is_seen
from starkeel.rulesets.guide.campaign.ships import (
    afloat,
    is_cloaked,
    is_friendly,
    is_port,
    manned,
    part_of,
    ship_of,
)
from starkeel.rulesets.guide.campaign.travelling import is_at_star, jump_engines
from starkeel.rulesets.guide.campaign.yards import building_currency
from starkeel.rulesets.guide.condition import total
from starkeel.rulesets.guide.state import Module

LOADS = ("cargo", "passengers")
SHIP_ORDERS = (
    Whole("cargo", "units to have aboard; loading needs a friendly port", default=None),
    Whole("passengers", "how many to have aboard; boarding needs a friendly port", default=None),
    Text("carry", "a ship of its fleet to take into its Capture Hangar", default=None),
    Flag("release", "let go of the ships that it carries", default=None),
    Flag("refuel", "pay to have a stranded jump engine recharged", default=None),
)


def obey(world: World, fleet: CampaignFleet, vessel: CampaignShip, orders: Values) -> None:
    for load in LOADS:
        if orders[load] is not None:
            with under_key(load):
                _load(world, fleet, vessel, load, orders[load])
    for captive in _captives(fleet, vessel) if orders["release"] else ():
        captive.carrier = ""
    if orders["carry"]:
        with under_key("carry"):
            others = {other.name: other for other in fleet.ships if other is not vessel}
            other = others[match_name(orders["carry"], others, "other ship of its fleet")]
            if other.carrier != vessel.name and not _has_room(world, fleet, vessel, fleet, other):
                size = ship_of(world, fleet, other).size
                raise Unusable(
                    f"it has no free Capture Hangar that can take {other.name}, of size {size}"
                )
            other.carrier = vessel.name
    if orders["refuel"]:
        with under_key("refuel"):
            _refuel(world, fleet, vessel)


def _load(world: World, fleet: CampaignFleet, vessel: CampaignShip, load: str, amount: int) -> None:
    held = vessel.condition.get(load, 0)
    if amount > max(held, room := total(ship_of(world, fleet, vessel), load)):
        raise Unusable(f"it has room for {room:,} {load}, not {amount:,}")
    if amount > held and not is_port(world, fleet.owner, fleet.place):
        _fetch(world, fleet, load, amount - held)
    vessel.condition[load] = amount
    if amount < held and not is_friendly(world, fleet.owner, fleet.place):
        _leave_behind(world, fleet, vessel, load, held - amount)
    elif amount != held:
        done = "loaded" if amount > held else "unloaded"
        world.tell(
            fleet.owner,
            vessel.name,
            f"{done} {_amount(abs(amount - held), load)} at {world.square_name(fleet.place)}",
        )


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
        omen = f"it loses {what} by unloading in empty space"
    elif load == "passengers":
        ashore = world.empires[fleet.owner].ashore
        ashore[where] = ashore.get(where, 0) + count
        news = f"unloaded {what} at {where}, to wait ashore until the referee gives the system to {fleet.owner}"
        omen = f"only the referee can found a colony at {where}, where it lands {what}"
    else:
        news = f"unloaded {what} at {where}, which is not a friendly system"
        omen = f"it leaves {what} at {where}, which is not a friendly system,"
    world.tell(fleet.owner, vessel.name, news, omen)


def _refuel(world: World, fleet: CampaignFleet, vessel: CampaignShip) -> None:
    engines = jump_engines(world, manned(world, fleet, vessel))
    currency = building_currency(world)
    if not engines or not vessel.marks.pop("jump_spent", False):
        raise Unusable("it has no spent jump engine")
    if is_at_star(world, fleet.place):
        raise Unusable("it is at a star, where it recharges by resting for a year")
    price = max(part_of(world, engine).refuel_cost * engine.fitting.level for engine in engines)
    if price > (funds := world.empires[fleet.owner].balance(currency)):
        raise Unusable(f"its fuel costs {price:,} {currency}, and the treasury has {funds:,}")
    world.pay(fleet.owner, currency, -price, f"Fuel for {vessel.name}")


def _captives(fleet: CampaignFleet, vessel: CampaignShip) -> list[CampaignShip]:
    return [other for other in fleet.ships if other.carrier == vessel.name]


def _hangars(modules: Sequence[Module]) -> list[Module]:
    """The largest first."""
    return sorted(
        (module for module in modules if module.now.capture_size), key=lambda m: -m.now.capture_size
    )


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
    sizes = sorted([*sizes, ship_of(world, other_fleet, other).size], reverse=True)
    hangars = _hangars(ship.modules)
    return len(sizes) <= len(hangars) and all(
        s <= h.now.capture_size for s, h in zip(sizes, hangars, strict=False)
    )


def capture(world: World) -> None:
    for here in world.squares().values():
        if len({fleet.owner for fleet in here}) > 1:
            for fleet in here:
                if fleet.duties.get("capture"):
                    _take_prizes(world, fleet, here)


def _take_prizes(world: World, fleet: CampaignFleet, here: Sequence[CampaignFleet]) -> None:
    """Hostile ships that cannot act or move are taken, unless one in sight can still fight."""
    own = [
        v
        for v, ship in afloat(world, fleet)
        if _hangars(ship.modules) and not is_cloaked(world, fleet, ship)
    ]
    if not own:
        return
    eyes = close_eyes(world, [fleet])
    foes = [
        (enemy, vessel, ship)
        for enemy in here
        if world.stance(enemy.owner, fleet.owner) == HOSTILE
        for vessel, ship in afloat(world, enemy)
        if is_seen(world, enemy, ship, eyes)
    ]
    if any(is_armed(ship) and ship.mobile for _, _, ship in foes):
        return
    for enemy, prize, ship in foes:
        captor = next(
            (vessel for vessel in own if _has_room(world, fleet, vessel, enemy, prize)), None
        )
        if captor and (ship.helpless or not ship.mobile):
            world.tell(enemy.owner, prize.name, f"captured at {world.square_name(fleet.place)}")
            world.transfer(enemy, prize, fleet)
            prize.carrier = captor.name
            prize.condition["crew"] = 0
            world.tell(fleet.owner, captor.name, f"captured {prize.name}")


def after_battle(
    world: World, fleet: CampaignFleet, vessel: CampaignShip, before: Values, dice: Table
) -> None:
    """Each new point on a Capture Hangar risks the ship in it. One that no longer fits is let
    go.
    """
    captives = sorted(_captives(fleet, vessel), key=lambda each: -ship_of(world, fleet, each).size)
    if not captives:
        return
    was = ship_of(world, fleet, CampaignShip(vessel.name, vessel.kind, vessel.design, dict(before)))
    for captive, hangar in zip(captives, _hangars(was.modules), strict=False):
        now = ship_of(world, fleet, vessel).modules[was.modules.index(hangar)]
        if any(
            dice.face(100) <= part_of(world, hangar).captive_risk
            for _ in range(now.damage - hangar.damage)
        ):
            world.remove_ship(fleet, captive)
            world.tell(fleet.owner, captive.name, f"destroyed in the hangar of {vessel.name}")
        elif ship_of(world, fleet, captive).size > now.now.capture_size:
            captive.carrier = ""
            world.tell(fleet.owner, captive.name, f"no longer fits the hangar of {vessel.name}")
