"""From designs to the units of a battle."""

import functools
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.kit import (
    HULL_LOST,
    NEVER,
    Berth,
    Choice,
    Design,
    Field,
    Refused,
    Rules,
    Shot,
    Status,
    limits,
    memoized,
    plane,
    track_assumptions,
)
from starkeel.kit.plane import ABOARD, EDGE, carrier_named, learn_ranges
from starkeel.rulesets.sphere.armament import arm
from starkeel.rulesets.sphere.catalog import Hull, Kind, Mission, Part
from starkeel.rulesets.sphere.design import fitted, hull_of, loadouts
from starkeel.rulesets.sphere.gunnery import attack, has_a_chance
from starkeel.rulesets.sphere.state import Battle, Build, Gun, Rulings, Ship, Weapon
from starkeel.rulesets.sphere.stats import performance

DEFEND = Choice(
    "defend",
    "which guns fire on missiles; the handy ones are accurate, quick and never run out",
    options=["handy", "all", "none"],
    default="handy",
)
STANDING_ORDERS = (*plane.STANDING_ORDERS, DEFEND)
NO_MISSION = Mission(name="")


def placement(design: Design) -> Sequence[Field]:
    names = loadouts(design)
    loadout = Choice(
        "loadout",
        "the external gear that it carries",
        options=list(filter(None, names)),
        default=None,
    )
    if design.rules.row(Hull, design["hull"]).ship:
        return [loadout, HULL_LOST]
    return [
        loadout,
        design.rules.choice(Mission, "mission", "what it is sent to do", None),
        ABOARD,
        HULL_LOST,
    ]


def pieces(design: Design) -> int:
    with track_assumptions():
        return sum(
            entry.count for entry in design.parts if design.rules.row(Part, entry.part).is_weapon
        )


class Outfit(NamedTuple):
    """What all the units of one design, loadout and mission share."""

    build: Build
    stats: dict[str, int]
    weapons: list[tuple[Weapon, int]]  # each with its shots


@memoized
def outfit(design: Design, loadout: str | None, mission_name: str | None, defend: str) -> Outfit:
    rules = design.rules
    hull = hull_of(design)
    loadout = loadout or loadouts(design)[0]
    mission = rules.row(Mission, mission_name) if mission_name else NO_MISSION
    parts = fitted(design, loadout)
    stats = {key: bounded(stat.value) for key, stat in performance(design, parts).stats.items()}
    weapons = arm(rules, parts, stats, hull.ship, mission, defend)
    guns = [weapon for weapon, _ in weapons if weapon.kind != Kind.MISSILE]
    snipers = [weapon.range for weapon, _ in weapons if weapon.still_accuracy]
    build = Build(
        hull=hull.name,
        loadout=loadout,
        mission=mission.name,
        warship=hull.ship,
        hunts=mission.hunts,
        kinetic_armor=stats.get("kinetic_armor", stats["armor"]),
        energy_armor=stats.get("energy_armor", stats["armor"]),
        structure=hull.structure,
        agility=stats["agility"],
        evasion=hull.evasion + mission.evasion,
        ecm=hull.ecm + (0 if hull.ship else rules.ruling("vehicle_ecm", matters=False)),
        energy_threshold=hull.energy_threshold,
        sink_size=hull.sink_size,
        deck_points=stats["deck_points"],
        on_batteries="endurance" in stats,
        gunslinger=2 * sum(gun.point_blank_accuracy > 0 for gun in guns) > len(guns),
        dive_bomber=any(gun.weak_points for gun in guns),
        sniping_range=min(snipers) if snipers and 2 * len(snipers) >= len(weapons) else -1,
    )
    return Outfit(build, stats, weapons)


def launch(berth: Berth) -> Ship:
    given = berth.placement
    build, stats, loads = outfit(
        berth.design, given["loadout"], given.get("mission"), berth.orders["defend"]
    )
    weapons = tuple(Gun(weapon, shots) for weapon, shots in loads)
    guns = tuple(gun for gun in weapons if gun.weapon.kind != Kind.MISSILE)
    return Ship(
        hull=stats["hp"],
        full_hull=stats["hp"],
        size=stats["internal_space"] + limits.COUNT * build.warship,
        speed=max(1, min(EDGE, stats["speed"])),
        doctrine=plane.Doctrine.of(berth.orders, stats["hp"]),
        build=build,
        weapons=weapons,
        guns=guns,
        missiles=weapons[len(guns) :],
        endurance=stats.get("endurance", NEVER),
        aboard=given.get("aboard", ""),
    )


def bounded(figure: int) -> int:
    """Far past what a d20 can tell apart, and safe in 64 bits."""
    return max(-limits.COUNT, min(limits.COUNT, figure))


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    for ship in ships:
        learn_ranges(ship, ship.weapons)
        if ship.aboard:
            stow(ship, carrier_named(ship.aboard, ship, ships), ships)
    guns = [gun for ship in ships for gun in ship.weapons]
    builds = {ship.build for ship in ships}
    weapons = {
        w: all(has_a_chance(w, build, True, True) for build in builds)
        for w in {gun.weapon for gun in guns}
    }
    for gun in guns:
        gun.hurts_all = weapons[gun.weapon]
    has_missiles = any(w.kind == Kind.MISSILE for w in weapons)
    has_warships = any(b.warship for b in builds)
    sinks = has_warships and any(weapon.kind == Kind.ENERGY for weapon in weapons)
    mixed = has_warships and not all(build.warship for build in builds)
    rules.ruling(
        "vehicle_ecm",
        matters=any(w.jammable for w in weapons) and not all(b.warship for b in builds),
    )
    rules.ruling("weak_points", matters=mixed)
    rulings = Rulings(
        point_blank=rules.ruling(
            "point_blank", matters=mixed or any(w.point_blank_accuracy for w in weapons)
        ),
        defender_rolls_sink=rules.chose("sink_roll", "defender", matters=sinks),
        sink_recovery=rules.ruling("sink_recovery", matters=sinks),
        defensive_fire=rules.ruling("defensive_fire", matters=has_missiles),
        every_turn_drains=rules.chose(
            "endurance", "every_turn", matters=any(b.on_batteries for b in builds)
        ),
        has_missiles=has_missiles,
        has_craft=any(ship.status == Status.STOWED for ship in ships),
    )
    apart = max((weapon.range for weapon in weapons), default=0) + rules.ruling("start_margin")
    may_run = any(ship.doctrine.retreat_hull for ship in ships) or any(
        weapon.limited for weapon in weapons
    )
    ground = plane.ground_for(rules, ships, apart, rules.ruling("chase_rounds", matters=may_run))
    return Battle(ships=ships, wings=plane.wings_of(ships), ground=ground, rulings=rulings)


def stow(craft: Ship, carrier: Ship, ships: Sequence[Ship]) -> None:
    used = sum(
        s.build.deck_points for s in ships if s.carrier is carrier and s.status == Status.STOWED
    )
    free = carrier.build.deck_points - used
    needed = craft.build.deck_points
    reason = (
        f"it takes {needed:,} deck points, and the hangar has {free:,} free"
        if needed > free
        else ""
    )
    if not carrier.build.warship or not carrier.fighting:
        reason = "only a ship in the battle can carry vehicles"
    if reason:
        raise Refused(f"{craft.name} cannot start aboard {carrier.name}: {reason}.")
    craft.status = Status.STOWED
    craft.carrier = carrier
    craft.aboard = ""


def shots(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """On the move and beyond point-blank. Missiles go first, and meet the target's defensive
    fire.
    """
    first: dict[object, Gun] = {}
    counts = Counter(
        first.setdefault(gun.weapon, gun) for gun in ship.missiles + ship.guns if gun.shots > 0
    )
    fire = functools.partial(
        attack, battle=battle, ship=ship, target=target, point_blank=False, still=False
    )
    return [
        Shot(gun.name, functools.partial(fire, gun=gun), times, gun.weapon.variant)
        for gun, times in counts.items()
    ]
