"""From designs to the ships of a battle."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.kit import Berth, Design, Identity, Rules, Status, count_copies, fold, memoized
from starkeel.kit.plane import (
    MAX_DISTANCE,
    StandingOrders,
    make_battlefield,
    make_formations,
    may_any_retreat,
    update_ranges,
)
from starkeel.rulesets.loe.battle.gunnery import NO_CHANCE, firepower_of
from starkeel.rulesets.loe.battle.placement import plane_kind
from starkeel.rulesets.loe.battle.state import Battery, Battle, Build, Rulings, Ship
from starkeel.rulesets.loe.catalog import DamageType, Weight
from starkeel.rulesets.loe.design.fields import LOWEST_MILIEU
from starkeel.rulesets.loe.design.parts import FittedPart, fitted_parts, hull_of
from starkeel.rulesets.loe.design.stats import planes_by_level, resistances_of


class Outfit(NamedTuple):
    """What all the ships of one design share."""

    build: Build
    batteries: tuple[Battery, ...]
    planes: dict[int, int]  # by level


@memoized
def count_pieces(design: Design) -> int:
    planes: int = design.evaluation["planes"]
    return planes + count_copies(fitted for fitted in fitted_parts(design) if fitted.part.is_weapon)


def gun_batteries(rules: Rules, parts: Sequence[FittedPart]) -> tuple[Battery, ...]:
    return tuple(gun_battery(rules, fitted, fitted.weight) for fitted in parts if fitted.weight)


def gun_battery(rules: Rules, fitted: FittedPart, weight: Weight) -> Battery:
    part = fitted.part
    flipped = weight.heavy and rules.chose("heavy_evasion", "flipped")
    return Battery(
        name=fitted.title,
        guns=fitted.copies,
        attack=part.attack,
        range=part.range * (100 + weight.range_per_cent) // 100,
        type=part.type,
        level=part.level,
        evasion=-weight.evasion if flipped else weight.evasion,
        armor=weight.armor,
        independent=part.independent and rules.chose("independent", "own_target"),
        firepower=firepower_of(fitted.copies, part.attack),
    )


def plane_battery(rules: Rules, level: int, planes: int) -> Battery:
    """The attack of some planes of one level."""
    plane = rules.ruling("plane")
    attack = plane["attack"] - plane["attack_per_level"] * (level - LOWEST_MILIEU)
    attack = max(1, min(NO_CHANCE, attack))
    return Battery(
        name=f"TL{level} plane",
        guns=planes,
        attack=attack,
        range=plane["range"],
        type=DamageType.BALLISTIC,
        level=level,
        firepower=firepower_of(planes, attack),
    )


@memoized
def outfit_of(design: Design) -> Outfit:
    rules = design.rules
    stats = design.evaluation
    parts = fitted_parts(design)
    batteries = gun_batteries(rules, parts)
    build = Build(
        hull_name=stats["hull"],
        evasion=stats["evasion"] - stats["evasion_bonus"],
        least_roll=2 if rules.ruling("natural_one") else 1,
        armor=stats["armor"],
        resistances=resistances_of(parts),
        full_barrier=stats["barrier"],
        longest_gun_range=max((battery.range for battery in batteries), default=0),
    )
    return Outfit(build, batteries, planes_by_level(rules, parts))


def launch(berth: Berth) -> Ship:
    design = berth.design
    stats = design.evaluation
    outfit = outfit_of(design)
    planes_left = berth.placement.get("planes_left", {})
    launch_range = berth.orders["launch_range"]
    ship = Ship(
        hull=stats["mdp"],
        full_hull=stats["mdp"],
        size=sum(hull_of(design).slots.values()),
        speed=stats["move"],
        standing_orders=StandingOrders.read(berth.orders, stats["mdp"]),
        identity=Identity.of(berth),
        build=outfit.build,
        batteries=outfit.batteries,
        barrier=stats["barrier"],
        plane_kinds=tuple(planes_left),
        launch_range=MAX_DISTANCE if launch_range is None else launch_range,
    )
    update_ranges(ship, ship.batteries)
    for level in outfit.planes:
        planes = planes_left.get(plane_kind(level), 0)
        ship.flights += make_flights(design.rules, ship, level, planes)
    return ship


def make_flights(rules: Rules, carrier: Ship, level: int, planes: int) -> tuple[Ship, ...]:
    """Divide some planes into full flights, and one more for those that are left over."""
    plane = rules.ruling("plane")
    build = Build(
        hull_name=f"Flight of TL{level} planes",
        evasion=plane["evasion"],
        least_roll=carrier.build.least_roll,
        longest_gun_range=plane["range"],
    )
    orders = StandingOrders(
        priority=carrier.standing_orders.priority,
        target_ship=carrier.standing_orders.target_ship,
        keep_together=carrier.standing_orders.keep_together,
    )
    flights = []
    while planes > 0:
        size = min(plane["flight"], planes)
        planes -= size
        flight = Ship(
            hull=size,
            full_hull=size,
            status=Status.STOWED,
            auxiliary=True,
            speed=plane["move"],
            standing_orders=orders,
            build=build,
            batteries=(plane_battery(rules, level, size),),
            carrier=carrier,
        )
        update_ranges(flight, flight.batteries)
        flights.append(flight)
    return tuple(flights)


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    has_planes = any(ship.flights for ship in ships)
    rulings = Rulings(
        barrier_first=rules.chose("attack_sequence", "barrier_first"),
        stranded_leave=rules.chose("stranded_planes", "leave", matters=has_planes),
        has_planes=has_planes,
    )
    ships = (*ships, *enlist_flights(ships))
    chase_rounds = rules.ruling("escape_rounds", matters=may_any_retreat(ships))
    return Battle(
        ships=ships,
        formations=make_formations(ships),
        battlefield=make_battlefield(rules, ships, rules.ruling("start_distance"), chase_rounds),
        rulings=rulings,
    )


def enlist_flights(ships: tuple[Ship, ...]) -> list[Ship]:
    """Give a name and a side to each flight that is not yet among the ships, and return those."""
    enlisted = set(ships)
    taken = {(ship.side, fold(ship.name)) for ship in ships}
    added = []
    for carrier in ships:
        names = (f"{carrier.name} flight {number}" for number in itertools.count(1))
        for flight in carrier.flights:
            if flight not in enlisted:
                flight.name = next(
                    name for name in names if (carrier.side, fold(name)) not in taken
                )
                flight.side = carrier.side
                flight.team = carrier.team
                added.append(flight)
    return added
