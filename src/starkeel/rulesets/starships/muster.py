"""From designs to the ships of a battle."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.kit import (
    RETREAT_AT,
    TARGET,
    Berth,
    Choice,
    Design,
    Flag,
    Priority,
    Rules,
    Values,
    as_words,
    enum_member,
    memoized,
    number_duplicates,
)
from starkeel.rulesets.starships import catalog, figures, state, tables
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import Class, Kind, System
from starkeel.rulesets.starships.crew import mount_counts, roster, sets_of
from starkeel.rulesets.starships.design import (
    Fitted,
    best,
    fitted,
    of_kind,
    size_of,
    sizes,
    top_speed,
)
from starkeel.rulesets.starships.figures import Ground
from starkeel.rulesets.starships.placement import apply_condition
from starkeel.rulesets.starships.state import UNSAID, Battle, Lineup, Member, Mount, Ship
from starkeel.rulesets.starships.tactics import JUMP_AT

RANGES = ["boarding", "point blank", "close", "medium", "long", "bombardment", "primary sensor"]
EVASIONS = ["none", "mild", "severe", "extreme"]
# Keys of the order form, which no person's name may take
SHIP_ORDERS = ["target", "retreat", "standing_orders"]
STANDING_ORDERS = (
    TARGET,
    RETREAT_AT,
    Choice("range", "the range to make for", options=RANGES[:-1], default=None),
    Choice("evade", "evasive maneuvers to fly whenever it can", options=EVASIONS, default=None),
    Flag("strafe", "always strafe a ship that is large enough, or never", default=None),
    Flag("ram", "ram at point blank", default=False),
    Flag("wing", "let fighters of one design fly in pairs", default=True),
)


def launch(berth: Berth, sample: bool = False) -> Ship:
    """With `sample`, one of each like mount and person stands for them all."""
    design = berth.design
    stats = berth.design.evaluation
    if berth.orders["ram"]:
        design.rules.row(catalog.Size, stats["size"])  # only its ram dice are supplied
    mounts = [
        Mount(weapon, weapon.linked, spare, concealed)
        for weapon, spare, concealed, count in armament(design)
        for _ in range(1 if sample else count)
    ]
    posts = [post for post in roster(design) for _ in range(1 if sample else post.people)]
    names = number_duplicates([*SHIP_ORDERS, *(post.name or "Crew" for post in posts)])[
        len(SHIP_ORDERS) :
    ]
    crew = [
        Member(name=names[i], place=i, stations=p.stations, skills=(*p.skills,))
        for i, p in enumerate(posts)
    ]
    pilot = at(crew, Station.PILOT)[0]
    front = [mount for mount in mounts if mount.weapon.front]
    gunners = [each for each in at(crew, Station.GUNNER) if each is not pilot] or [pilot]
    deal([mount for mount in mounts if not mount.weapon.front] + front[1:] + front[:1], gunners)
    build = build_of(design, berth.placement.get("path", 0))
    operators = (at(crew, Station.SHIELDS) if stats["shields"] else []) + at(crew, Station.SENSORS)
    ship = Ship(
        hull=stats["hull"],
        full_hull=stats["hull"],
        size=[size.name for size in sizes(design.rules)].index(stats["size"]),
        build=build,
        doctrine=doctrine_of(berth.orders, build, stats["hull"]),
        crew=tuple(crew),
        turns=crew,
        pilot=pilot,
        commanders=tuple(at(crew, Station.COMMANDER)),
        shooters=tuple(
            dict.fromkeys(([pilot] if front else []) + [each for each in gunners if each.mounts])
        ),
        operators=tuple(dict.fromkeys(operators)),
        mounts=tuple(mounts),
        front=tuple(front),
        shields=stats["shields"],
        cloak=best(fitted(design), Kind.CLOAK),
        repairs=stats["hull"] * design.rules.ruling("hull_repairs") // 100,
        ranges=[],
        speed=tables.speeds_of(design.rules)[build.top_speed],
        evasion=tables.NO_EVASION,
        trim=[0] * len(System),
    )
    apply_condition(ship, berth)
    return ship


def deal(mounts: Sequence[Mount], gunners: Sequence[Member]) -> None:
    for index, gunner in enumerate(gunners):
        gunner.mounts = tuple(mounts[index :: len(gunners)])
        gunner.reloads = any(mount.weapon.reloads for mount in gunner.mounts)


def at(crew: Sequence[Member], station: Station) -> list[Member]:
    return [each for each in crew if station in each.stations]


class Battery(NamedTuple):
    """Some like mounts."""

    weapon: figures.Weapon
    spare: int  # shots for each
    concealed: bool
    mounts: int


@memoized
def armament(design: Design) -> Sequence[Battery]:
    """The hardest hitting first."""
    batteries = [
        Battery(
            weapon_of(line, linked),
            linked * max(0, line.part.ammunition - 1),
            line.options["concealed"],
            count,
        )
        for line in of_kind(fitted(design), Kind.WEAPON)
        for linked, count in sets_of(design, line)
    ]
    return sorted(batteries, key=lambda each: -each.weapon.most * each.weapon.linked)


def weapon_of(line: Fitted, linked: int) -> figures.Weapon:
    part = line.part
    options = line.options
    return figures.Weapon(
        name=line.name,
        part=part.name,
        notes=line.notes,
        linked=linked,
        damage=part.damage,
        multiplier=part.multiplier,
        most=part.damage.highest * part.multiplier,
        fire_control=options["fire_control"],
        front=options["mount"] == "front",
        point_defense=options["point_defense"] and not part.heavy,
        ion=part.ion,
        reloads=part.ammunition > 0,
    )


@memoized
def build_of(design: Design, path: int) -> figures.Build:
    rules = design.rules
    parts = fitted(design)
    size = size_of(design)
    ship_class = size.ship_class
    ground = enum_member(Ground, design["ground"])
    speed = top_speed(design) if ground == Ground.NO else state.STATIONARY
    small = ship_class <= Class.TRANSPORT and speed > state.STATIONARY
    dogfights = small and (ship_class == Class.FIGHTER or mount_counts(design)["front"] > 0)
    equipment = {
        System.SENSORS: best(parts, Kind.SENSORS),
        System.COMMUNICATIONS: best(parts, Kind.COMMUNICATIONS),
    }
    drives = sum(line.copies for line in of_kind(parts, Kind.HYPERDRIVE)) * (ground == Ground.NO)
    shields = design.evaluation["shields"]
    weapons = sum(line.copies for line in of_kind(parts, Kind.WEAPON))
    fits = {
        System.ENGINES: speed,
        System.WEAPONS: weapons,
        System.SHIELDS: shields,
        System.HYPERDRIVE: drives,
    }
    return figures.Build(
        size_name=size.name,
        ship_class=ship_class,
        size_modifier=size.modifier,
        maneuverability=handling_of(design),
        top_speed=speed,
        bands=tables.bands_of(rules, ship_class),
        recoveries=tables.recoveries_of(rules, ship_class),
        equipment=tuple(equipment.get(system, 0) for system in System),
        systems=sum(1 << system for system in System if fits.get(system, True)),
        full_shields=shields,
        regeneration=best(parts, Kind.SHIELD_GENERATOR, "regeneration"),
        reduction=design.evaluation["damage_reduction"],
        mask=best(parts, Kind.MASK),
        drives=drives,
        limited_weapons=max(
            1, weapons * rules.ruling("limited", matters=ship_class > Class.FIGHTER) // 100
        ),
        dogfights=dogfights,
        pursuable=dogfights or (small and rules.chose("dogfight", "pursuer_armed")),
        ram_dice=size.ram_dice,
        ground=ground,
        path=path,
        reflex=rules.row(catalog.Quality, design["crew_quality"]).skill,
    )


def handling_of(design: Design) -> int:
    bonus: int = design["maneuverability"]
    is_free = bonus > 0 and not design["speed"]
    return 0 if is_free and design.rules.chose("stationary_handling", "ignored") else bonus


def best_range(bands: Sequence[figures.Band], nearest: int) -> int:
    """Where all weapons fire with the best modifier."""
    return max(
        range(nearest, state.PRIMARY_SENSOR),
        key=lambda b: (bands[b].fires, not bands[b].limited, bands[b].modifier),
    )


def doctrine_of(orders: Values, build: figures.Build, hull: int) -> figures.Doctrine:
    usual = state.POINT_BLANK if orders["ram"] else best_range(build.bands, state.POINT_BLANK)
    retreat_at = orders["retreat_at"]
    return figures.Doctrine(
        priority=enum_member(Priority, orders["target"]),
        range=RANGES.index(orders["range"]) if orders["range"] else usual,
        retreat_hull=hull * retreat_at // 100 if retreat_at else -1,
        jump_hull=hull * (JUMP_AT if retreat_at is None else retreat_at) // 100,
        evade=EVASIONS.index(orders["evade"]) if orders["evade"] else UNSAID,
        strafe=UNSAID if orders["strafe"] is None else int(orders["strafe"]),
        rams=orders["ram"],
        wings=orders["wing"] and build.ship_class == Class.FIGHTER,
    )


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    """A newcomer starts at the same range from everyone."""
    start = RANGES.index(as_words(rules.ruling("start_range")))
    unpaired: dict[object, Ship] = {}
    for number, ship in enumerate(ships):
        ship.ranges = ship.ranges + [start] * (len(ships) - len(ship.ranges))
        ship.nearest = min(ship.ranges)
        if ship.flight < 0:
            ship.flight, kind = number, (ship.side, ship.build, ship.doctrine)
            if ship.doctrine.wings:
                ship.partner = unpaired.pop(kind, None)
                unpaired |= {} if ship.partner else {kind: ship}
    for team in {ship.team for ship in ships}:
        friends = [ship for ship in ships if ship.team == team]
        for ship, following in zip(friends, friends[1:] + friends[:1], strict=True):
            ship.consort = None if following is ship else following
    return Battle(
        ships=ships,
        tasks=tables.tasks_of(rules),
        effects=tables.effects_of(rules),
        turns=list(ships),
        acting=Lineup(list(ships)),
        enemies=tuple(Lineup(list(ships)) for _ in range(1 + max(ship.team for ship in ships))),
        dogfighting=any(ship.mark for ship in ships),
        rulings=tables.rulings_of(rules, ships),
    )
