"""From designs to the ships of a battle."""

from collections.abc import Sequence
from dataclasses import fields

from starkeel.core.design import Design
from starkeel.core.fields import Choice, Field, Flag, Values, Whole, member
from starkeel.core.fleet import Berth, numbered
from starkeel.core.rules import Rules
from starkeel.core.standing import RETREAT_AT, TARGET, Priority
from starkeel.core.words import spoken
from starkeel.rulesets.starships import catalog, figures, state
from starkeel.rulesets.starships.actions import Action, Station
from starkeel.rulesets.starships.catalog import Class, Kind, Skill, System, Takes, for_class, written
from starkeel.rulesets.starships.crew import roster, sets_of
from starkeel.rulesets.starships.design import Fitted, best, fitted, of_kind, size_of, sizes, top_speed
from starkeel.rulesets.starships.figures import Ground
from starkeel.rulesets.starships.state import HALVES, UNSAID, Battle, Enemies, Member, Mount, Ship
from starkeel.rulesets.starships.tactics import JUMP_AT

RANGES = ["boarding", "point blank", "close", "medium", "long", "bombardment", "primary sensor"]
EVASIONS = ["none", "mild", "severe", "extreme"]
SHIP_ORDERS = ["target", "retreat", "standing_orders"]  # keys of the order form, which no person's name may take
STANDING_ORDERS = (
    TARGET,
    RETREAT_AT,
    Choice("range", "the range to make for", options=RANGES[:-1], default=None),
    Choice("evade", "evasive maneuvers to fly whenever it can", options=EVASIONS, default=None),
    Flag("strafe", "always strafe a ship that is large enough, or never", default=None),
    Flag("ram", "ram at point blank", default=False),
    Flag("wing", "let fighters of one design fly in pairs", default=True),
)


def placement(design: Design) -> Sequence[Field]:
    path = Whole("path", "one strafing run hits all ground targets that share a number above 0", default=0)
    return [path] if design["ground"] != "no" else []


def launch(berth: Berth, sample: bool = False) -> Ship:
    """With `sample`, one of each like mount and person stands for them all."""
    design, stats = berth.design, berth.design.evaluation
    parts = fitted(design)
    mounts = [
        mount_of(line, linked)
        for line in of_kind(parts, Kind.WEAPON)
        for linked, count in sets_of(design, line)
        for _ in range(1 if sample else count)
    ]
    mounts.sort(key=lambda m: -m.weapon.most * m.weapon.linked)
    posts = [post for post in roster(design) for _ in range(1 if sample else post.people)]
    names = numbered([*SHIP_ORDERS, *(post.name or "Crew" for post in posts)])[len(SHIP_ORDERS) :]
    crew = [Member(name=names[i], place=i, stations=p.stations, skills=(*p.skills,)) for i, p in enumerate(posts)]
    pilot, front = at(crew, Station.PILOT)[0], [mount for mount in mounts if mount.weapon.front]
    gunners = [each for each in at(crew, Station.GUNNER) if each is not pilot] or [pilot]
    dealt = [mount for mount in mounts if not mount.weapon.front] + front[1:] + front[:1]
    for index, gunner in enumerate(gunners):
        gunner.mounts = tuple(dealt[index :: len(gunners)])
        gunner.reloads = any(mount.weapon.reloads for mount in gunner.mounts)
    build = build_of(berth, parts, bool(front))
    operators = at(crew, Station.SHIELDS) * bool(stats["shields"]) + at(crew, Station.SENSORS)
    return Ship(
        hull=stats["hull"],
        full_hull=stats["hull"],
        size=[size.name for size in sizes(design.rules)].index(stats["size"]),
        build=build,
        doctrine=doctrine_of(berth.orders, build, stats["hull"]),
        crew=tuple(crew),
        turns=crew,
        pilot=pilot,
        commanders=tuple(at(crew, Station.COMMANDER)),
        shooters=tuple(dict.fromkeys([pilot] * bool(front) + [each for each in gunners if each.mounts])),
        operators=tuple(dict.fromkeys(operators)),
        mounts=tuple(mounts),
        front=tuple(front),
        shields=stats["shields"],
        cloak=best(parts, Kind.CLOAK),
        repairs=stats["hull"] * design.rules.ruling("hull_repairs") // 100,
        ranges=[],
        speed=speeds_of(design.rules)[build.top_speed],
        evasion=figures.Evasion(EVASIONS[0]),
        trim=[0] * len(System),
    )


def at(crew: Sequence[Member], station: Station) -> list[Member]:
    return [each for each in crew if station in each.stations]


def mount_of(line: Fitted, linked: int) -> Mount:
    part, options = line.part, line.options
    weapon = figures.Weapon(
        name=line.name,
        part=part.name,
        notes=(*line.notes,),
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
    return Mount(weapon, linked, linked * max(0, part.ammunition - 1), options["concealed"])


def build_of(berth: Berth, parts: Sequence[Fitted], has_front: bool) -> figures.Build:
    design, rules = berth.design, berth.design.rules
    size = size_of(design)
    if berth.orders["ram"]:
        rules.row(catalog.Size, size.name)  # only its ram dice are supplied
    ship_class, column, ground = size.ship_class, for_class(size.ship_class), member(Ground, design["ground"])
    speed = top_speed(design) if ground == Ground.NO else state.STATIONARY
    small = ship_class <= Class.TRANSPORT and speed > state.STATIONARY
    dogfights = small and (ship_class == Class.FIGHTER or has_front)
    bands = [
        figures.Band(
            row.name.lower(),
            getattr(row, column) is not None,
            row.limited_from is not None and ship_class >= row.limited_from,
            getattr(row, column) or 0,
        )
        for row in written(rules, catalog.Range)
    ]
    equipment = {System.SENSORS: best(parts, Kind.SENSORS), System.COMMUNICATIONS: best(parts, Kind.COMMUNICATIONS)}
    restoring = sorted(rules.rows(catalog.Restoring), key=lambda row: row.result)
    drives = sum(line.copies for line in of_kind(parts, Kind.HYPERDRIVE)) * (ground == Ground.NO)
    shields = design.evaluation["shields"]
    weapons = sum(line.copies for line in of_kind(parts, Kind.WEAPON))
    fits = {System.ENGINES: speed, System.WEAPONS: weapons, System.SHIELDS: shields, System.HYPERDRIVE: drives}
    return figures.Build(
        size_name=size.name,
        ship_class=ship_class,
        size_modifier=size.modifier,
        maneuverability=handling_of(design),
        top_speed=speed,
        bands=tuple(bands),
        recoveries=tuple(figures.Recovery(row.result, getattr(row, column)) for row in restoring),
        equipment=tuple(equipment.get(system, 0) for system in System),
        systems=sum(1 << system for system in System if fits.get(system, True)),
        full_shields=shields,
        regeneration=best(parts, Kind.SHIELD_GENERATOR, "regeneration"),
        reduction=design.evaluation["damage_reduction"],
        mask=best(parts, Kind.MASK),
        drives=drives,
        limited_weapons=max(1, weapons * rules.ruling("limited", matters=ship_class > Class.FIGHTER) // 100),
        dogfights=dogfights,
        pursuable=dogfights or (small and rules.chose("dogfight", "pursuer_armed")),
        ram_dice=size.ram_dice,
        ground=ground,
        path=berth.placement.get("path", 0),
        reflex=rules.row(catalog.Quality, design["crew_quality"]).skill,
    )


def handling_of(design: Design) -> int:
    bonus: int = design["maneuverability"]
    is_free = bonus > 0 and not design["speed"]
    return 0 if is_free and design.rules.chose("stationary_handling", "ignored") else bonus


def best_range(bands: Sequence[figures.Band], nearest: int) -> int:
    """Where all weapons fire with the best modifier."""
    return max(
        range(nearest, state.PRIMARY_SENSOR), key=lambda b: (bands[b].fires, not bands[b].limited, bands[b].modifier)
    )


def doctrine_of(orders: Values, build: figures.Build, hull: int) -> figures.Doctrine:
    usual = state.POINT_BLANK if orders["ram"] else best_range(build.bands, state.POINT_BLANK)
    retreat_at = orders["retreat_at"]
    return figures.Doctrine(
        priority=member(Priority, orders["target"]),
        range=RANGES.index(orders["range"]) if orders["range"] else usual,
        retreat_hull=hull * retreat_at // 100 if retreat_at else -1,
        jump_hull=hull * (JUMP_AT if retreat_at is None else retreat_at) // 100,
        evade=EVASIONS.index(orders["evade"]) if orders["evade"] else UNSAID,
        strafe=UNSAID if orders["strafe"] is None else int(orders["strafe"]),
        rams=orders["ram"],
        wings=orders["wing"] and build.ship_class == Class.FIGHTER,
    )


def speeds_of(rules: Rules) -> tuple[figures.Speed, ...]:
    rows = written(rules, catalog.SpeedClass)
    return tuple(
        figures.Speed(row.name.lower().removesuffix(" speed"), rank, row.defense, row.control)
        for rank, row in enumerate(rows)
    )


def tasks_of(rules: Rules) -> tuple[figures.Task, ...]:
    rows = duties(rules)
    halves = {action: {Takes.FREE: 0, Takes.FULL: HALVES}.get(row.takes, 1) for action, row in rows.items()}
    major = {action: row.takes >= Takes.STANDARD for action, row in rows.items()}

    def fitting(left: int, major_used: bool) -> int:
        return sum(1 << action for action in Action if halves[action] <= left and not (major_used and major[action]))

    leaves = {used: tuple(fitting(left, used) for left in range(HALVES + 2)) for used in (False, True)}
    return tuple(
        figures.Task(
            halves=halves[action],
            major=major[action],
            leaves=leaves[major[action]],
            skill=row.skill or Skill.PILOT,
            system=row.system,
            dc=row.dc,
            effect=row.effect,
        )
        for action, row in rows.items()
    )


def duties(rules: Rules) -> dict[Action, catalog.Duty]:
    """Browsed, and not relied on one by one: the ruling `station_actions` stands for them."""
    rows = {row.name: row for row in rules.rows(catalog.Duty)}
    for name in rules.house.get(catalog.Duty.section, ()):
        rules.row(catalog.Duty, name)
    rules.ruling("station_actions")
    return {action: rows[spoken(action.name)] for action in Action}


def rulings_of(rules: Rules, ships: Sequence[Ship]) -> figures.Rulings:
    levels = written(rules, catalog.EvasionLevel)
    evasions = [figures.Evasion(row.name.lower(), row.dc, row.dodge, row.attack, row.pilot) for row in levels]
    steady, system_damage = figures.Evasion(EVASIONS[0]), rules.ruling("system_damage")
    return figures.Rulings(
        speeds=speeds_of(rules),
        evasions=(steady, *evasions),
        steady=steady,
        base_defense=rules.ruling("base_defense"),
        range_by_target=rules.chose("range_modifier", "target"),
        evades_apart=rules.chose("action_list", "list"),
        initiative_each_round=rules.chose("initiative", "each_round"),
        speed_always_counts=rules.chose("speed_bonus", "always"),
        fires_all_forward=rules.chose("forward_fire", "all", matters=any(len(ship.front) > 1 for ship in ships)),
        effect_rounds=rules.ruling("effect_rounds"),
        surprise=rules.ruling("surprise", matters=any(mount.concealed for ship in ships for mount in ship.mounts)),
        damage_share=system_damage["share"],
        damage_penalty=system_damage["penalty"],
        crash_dice=rules.ruling("crash_dice", matters=sum(ship.build.pursuable for ship in ships) > 1),
        ram_die=rules.ruling("ram_die", matters=any(ship.doctrine.rams for ship in ships)),
    )


def muster(rules: Rules, ships: tuple[Ship, ...]) -> Battle:
    """A newcomer starts at the same range from everyone."""
    start = RANGES.index(spoken(rules.ruling("start_range")))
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
    tasks = tasks_of(rules)
    return Battle(
        ships=ships,
        tasks=tasks,
        effects=figures.Effects(*(tasks[Action[each.name.upper()]].effect for each in fields(figures.Effects))),
        turns=list(ships),
        enemies=tuple(Enemies(list(ships)) for _ in range(1 + max(ship.team for ship in ships))),
        dogfighting=any(ship.mark for ship in ships),
        rulings=rulings_of(rules, ships),
    )
