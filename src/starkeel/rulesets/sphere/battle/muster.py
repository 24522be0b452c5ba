"""From designs to the units of a battle."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.kit import (
    NEVER,
    Answer,
    Berth,
    Design,
    Identity,
    Refused,
    Rules,
    Status,
    limits,
    memoized,
    track_assumptions,
)
from starkeel.kit.plane import (
    MAX_DISTANCE,
    StandingOrders,
    find_carrier,
    make_battlefield,
    make_formations,
    may_any_retreat,
    update_ranges,
)
from starkeel.rulesets.sphere.battle.armament import Attacker, LoadedWeapon, load_weapons
from starkeel.rulesets.sphere.battle.state import Battle, Build, Gun, Rulings, Ship, Weapon
from starkeel.rulesets.sphere.catalog import DamageType, Mission, Part
from starkeel.rulesets.sphere.design.parts import fitted_parts, hull_of, loadout_names
from starkeel.rulesets.sphere.design.stats import loadout_stats

NO_MISSION = Mission(name="")


class Outfit(NamedTuple):
    """What all the units of one design, loadout and mission share."""

    build: Build
    stats: dict[str, int]
    weapons: list[LoadedWeapon]


@memoized
def count_pieces(design: Design) -> int:
    with track_assumptions():  # counting a part is not relying on its figures
        return sum(
            line.count for line in design.parts if design.rules.row(Part, line.part).is_weapon
        )


@memoized
def outfit_of(design: Design, loadout: str | None, mission_name: str | None, defend: str) -> Outfit:
    rules = design.rules
    hull = hull_of(design)
    loadout = loadout or loadout_names(design)[0]
    mission = rules.row(Mission, mission_name) if mission_name else NO_MISSION
    parts = fitted_parts(design, loadout)
    stats = {key: clamp(stat.value) for key, stat in loadout_stats(design, parts).stats.items()}
    loaded = load_weapons(rules, parts, Attacker(stats, hull.ship, mission, defend))

    weapons = [each.weapon for each in loaded]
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
        sniping_range=sniping_range_of(weapons),
    )
    return Outfit(build, stats, loaded)


def clamp(figure: int) -> int:
    """Keep a figure safe in 64 bits. The bound is far past what a d20 can tell apart."""
    return max(-limits.COUNT, min(limits.COUNT, figure))


def sniping_range_of(weapons: Sequence[Weapon]) -> int:
    """A unit snipes if at least half of its weapons are better when it keeps still."""
    ranges = [weapon.range for weapon in weapons if weapon.still_accuracy]
    return min(ranges) if ranges and 2 * len(ranges) >= len(weapons) else -1


def berth_outfit(berth: Berth) -> Outfit:
    placement = berth.placement
    defend = berth.orders["defend"] or "handy"  # what odds assume, where it is left to tactics
    return outfit_of(berth.design, placement["loadout"], placement.get("mission"), defend)


def launch(berth: Berth) -> Ship:
    orders = berth.orders
    build, stats, loaded = berth_outfit(berth)
    weapons = tuple(Gun(weapon, shots) for weapon, shots in loaded)
    guns = tuple(gun for gun in weapons if gun.weapon.kind != DamageType.MISSILE)
    size = stats["internal_space"]
    if build.warship:
        size += limits.COUNT  # any warship looks larger than any vehicle
    return Ship(
        hull=stats["hp"],
        full_hull=stats["hp"],
        size=size,
        speed=max(1, min(MAX_DISTANCE, stats["speed"])),
        standing_orders=StandingOrders.read(orders, stats["hp"]),
        identity=Identity.of(berth),
        build=build,
        weapons=weapons,
        guns=guns,
        missiles=weapons[len(guns) :],
        endurance=stats.get("endurance", NEVER),
        chooses_defenders=orders["defend"] is None,
        keep_still=Answer.of(orders["keep_still"]),
        save_shots=Answer.of(orders["save_shots"]),
        launch_range=MAX_DISTANCE if orders["launch_range"] is None else orders["launch_range"],
        aboard=berth.placement.get("aboard", ""),
    )


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    guns: list[Gun] = []
    for ship in ships:
        guns += ship.weapons
        update_ranges(ship, ship.weapons)
        if ship.aboard:
            stow(ship, find_carrier(ship.aboard, ship, ships), ships)

    weapons = {gun.weapon for gun in guns}
    builds = {ship.build for ship in ships}

    # The fleets start out of range of each other.
    longest_range = max((weapon.range for weapon in weapons), default=0)
    start_distance = longest_range + rules.ruling("start_margin")
    may_run = may_any_retreat(ships) or any(weapon.limited for weapon in weapons)
    chase_rounds = rules.ruling("chase_rounds", matters=may_run)
    has_craft = any(ship.status == Status.STOWED for ship in ships)
    return Battle(
        ships=ships,
        formations=make_formations(ships),
        battlefield=make_battlefield(rules, ships, start_distance, chase_rounds),
        rulings=rulings_of(rules, weapons, builds, has_craft),
    )


def rulings_of(rules: Rules, weapons: set[Weapon], builds: set[Build], has_craft: bool) -> Rulings:
    has_warships = any(build.warship for build in builds)
    has_vehicles = any(not build.warship for build in builds)
    has_batteries = any(build.on_batteries for build in builds)
    has_missiles = any(weapon.kind == DamageType.MISSILE for weapon in weapons)
    has_jammable = any(weapon.jammable for weapon in weapons)
    is_mixed = has_warships and has_vehicles
    uses_sinks = has_warships and any(weapon.kind == DamageType.ENERGY for weapon in weapons)
    uses_point_blank = is_mixed or any(weapon.point_blank_accuracy for weapon in weapons)

    # These two are already in the builds and weapons. Reports name them only where they matter.
    rules.ruling("vehicle_ecm", matters=has_jammable and has_vehicles)
    rules.ruling("weak_points", matters=is_mixed)
    return Rulings(
        point_blank=rules.ruling("point_blank", matters=uses_point_blank),
        defender_rolls_sink=rules.chose("sink_roll", "defender", matters=uses_sinks),
        sink_recovery=rules.ruling("sink_recovery", matters=uses_sinks),
        defensive_fire=rules.ruling("defensive_fire", matters=has_missiles),
        every_turn_drains=rules.chose("endurance", "every_turn", matters=has_batteries),
        has_missiles=has_missiles,
        has_craft=has_craft,
    )


def stow(craft: Ship, carrier: Ship, ships: Sequence[Ship]) -> None:
    """Put a vehicle aboard a warship before the battle."""
    refusal = f"{craft.name} cannot start aboard {carrier.name}"
    if not carrier.build.warship or not carrier.fighting:
        raise Refused(f"{refusal}: only a ship in the battle can carry vehicles.")
    aboard = [ship for ship in ships if ship.carrier is carrier and ship.status == Status.STOWED]
    free = carrier.build.deck_points - sum(ship.build.deck_points for ship in aboard)
    needed = craft.build.deck_points
    if needed > free:
        reason = f"it takes {needed:,} deck points, and the hangar has {free:,} free"
        raise Refused(f"{refusal}: {reason}.")
    craft.status = Status.STOWED
    craft.carrier = carrier
    craft.aboard = ""
