"""From designs to the ships of a battle."""

import functools
import itertools
from collections import Counter

from starkeel.kit import Berth, Design, Rules, Shot, Status, fold, memoized
from starkeel.kit.plane import Doctrine, ground_for, learn_ranges, wings_of
from starkeel.rulesets.loe.catalog import Type
from starkeel.rulesets.loe.design import MILIEUS, Fitted, fitted, hull_of, planes_in, resistances_of
from starkeel.rulesets.loe.gunnery import NO_CHANCE, shoot
from starkeel.rulesets.loe.placement import kind_of
from starkeel.rulesets.loe.state import Battery, Battle, Build, Rulings, Ship


def pieces(design: Design) -> int:
    planes: int = design.evaluation["planes"]
    return planes + sum(line.copies for line in fitted(design) if line.part.is_weapon)


def batteries_of(rules: Rules, parts: list[Fitted]) -> tuple[Battery, ...]:
    return tuple(
        Battery(
            name=line.name,
            guns=line.copies,
            attack=line.part.attack,
            range=line.part.range * (100 + weight.range_per_cent) // 100,
            type=line.part.type,
            level=line.part.level,
            evasion=-weight.evasion
            if weight.heavy and rules.chose("heavy_evasion", "flipped")
            else weight.evasion,
            armor=weight.armor,
            independent=line.part.independent and rules.chose("independent", "own_target"),
            firepower=line.copies * (NO_CHANCE - line.part.attack),
        )
        for line in parts
        if (weight := line.weight)
    )


def strike_of(rules: Rules, level: int, planes: int) -> Battery:
    """The attack of some planes of one level."""
    plane = rules.ruling("plane")
    attack = max(
        1, min(NO_CHANCE, plane["attack"] - plane["attack_per_level"] * (level - MILIEUS[0]))
    )
    return Battery(
        name=f"TL{level} plane",
        guns=planes,
        attack=attack,
        range=plane["range"],
        type=Type.BALLISTIC,
        level=level,
        firepower=planes * (NO_CHANCE - attack),
    )


@memoized
def outfit(design: Design) -> tuple[Build, tuple[Battery, ...], dict[int, int]]:
    """What all the ships of one design share: the build, the batteries, and the planes of each
    level.
    """
    rules = design.rules
    stats = design.evaluation
    parts = fitted(design)
    batteries = batteries_of(rules, parts)
    build = Build(
        hull_name=stats["hull"],
        evasion=stats["evasion"] - stats["evasion_bonus"],
        least_roll=2 if rules.ruling("natural_one") else 1,
        armor=stats["armor"],
        resistances=resistances_of(parts),
        full_barrier=stats["barrier"],
        longest=max((battery.range for battery in batteries), default=0),
    )
    return build, batteries, planes_in(rules, parts)


def launch(berth: Berth) -> Ship:
    rules = berth.design.rules
    stats = berth.design.evaluation
    build, batteries, planes = outfit(berth.design)
    ship = Ship(
        hull=stats["mdp"],
        full_hull=stats["mdp"],
        size=sum(hull_of(berth.design).slots.values()),
        speed=stats["move"],
        doctrine=Doctrine.of(berth.orders, stats["mdp"]),
        build=build,
        batteries=batteries,
        barrier=stats["barrier"],
    )
    left = berth.placement.get("planes_left", {})
    ship.plane_kinds = tuple(left)
    ship.flights = tuple(
        flight
        for level in planes
        for flight in flights_of(rules, ship, level, left.get(kind_of(level), 0))
    )
    for each in (ship, *ship.flights):
        learn_ranges(each, each.batteries)
    return ship


def flights_of(rules: Rules, carrier: Ship, level: int, planes: int) -> list[Ship]:
    """Full flights, and then one of the planes that are left. They share their carrier's choice of
    target.
    """
    plane = rules.ruling("plane")
    sizes = [min(plane["flight"], left) for left in range(planes, 0, -plane["flight"])]
    build = Build(
        hull_name=f"Flight of TL{level} planes",
        evasion=plane["evasion"],
        least_roll=carrier.build.least_roll,
        longest=plane["range"],
    )
    return [
        Ship(
            hull=size,
            full_hull=size,
            status=Status.STOWED,
            auxiliary=True,
            speed=plane["move"],
            doctrine=Doctrine(carrier.doctrine.priority, range=-1, retreat_hull=0),
            build=build,
            batteries=(strike_of(rules, level, size),),
            carrier=carrier,
        )
        for size in sizes
    ]


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    mustered = set(ships)
    added = []
    taken = {(ship.side, fold(ship.name)) for ship in ships}
    for carrier in ships:
        names = (f"{carrier.name} flight {number}" for number in itertools.count(1))
        for flight in carrier.flights:
            if flight not in mustered:
                flight.name = next(
                    name for name in names if (carrier.side, fold(name)) not in taken
                )
                flight.side = carrier.side
                flight.team = carrier.team
                added.append(flight)
    has_planes = any(ship.flights for ship in ships)
    rulings = Rulings(
        barrier_first=rules.chose("attack_sequence", "barrier_first"),
        stranded_leave=rules.chose("stranded_planes", "leave", matters=has_planes),
        has_planes=has_planes,
    )
    ships = (*ships, *added)
    chase = rules.ruling("escape_rounds", matters=any(ship.doctrine.retreat_hull for ship in ships))
    ground = ground_for(rules, ships, rules.ruling("start_distance"), chase)
    return Battle(ships=ships, wings=wings_of(ships), ground=ground, rulings=rulings)


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """Its guns, and then its planes."""
    first: dict[str, Battery] = {}
    guns = Counter[str]()
    for each in (ship, *ship.flights):
        for battery in () if each.gone else each.batteries:
            first.setdefault(battery.name, battery)
            guns[battery.name] += each.hull if each.auxiliary else battery.guns
    fire = functools.partial(shoot, rulings=battle.rulings, ship=ship, guns=1, target=target)
    return [
        Shot(name, functools.partial(fire, battery=battery), guns[name])
        for name, battery in first.items()
    ]
