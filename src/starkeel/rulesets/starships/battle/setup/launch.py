"""Making one ship, with its mounts and its crew."""

from collections.abc import Sequence

from starkeel.kit import Berth, Design, Identity, number_duplicates
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.battle.setup.build import batteries_of, build_of
from starkeel.rulesets.starships.battle.setup.placement import apply_condition
from starkeel.rulesets.starships.battle.setup.standing_orders import read_standing_orders
from starkeel.rulesets.starships.battle.setup.tables import NO_EVASION, speeds_of
from starkeel.rulesets.starships.battle.ship import CrewMember, Mount, Ship
from starkeel.rulesets.starships.catalog import PartKind, Size, System
from starkeel.rulesets.starships.design.crew import roster
from starkeel.rulesets.starships.design.parts import fitted_parts, highest
from starkeel.rulesets.starships.design.stats import sizes

# These are keys of the order form, so no person's name may take them.
SHIP_ORDER_KEYS = ["target", "retreat", "standing_orders"]


def launch(berth: Berth, sample: bool = False) -> Ship:
    """With `sample`, one of each like mount and person stands for them all."""
    design = berth.design
    rules = design.rules
    stats = design.evaluation
    if berth.orders["ram"]:
        rules.row(Size, stats["size"])  # so that results name its ram dice, which we supply

    mounts = make_mounts(design, sample)
    front = [mount for mount in mounts if mount.weapon.front]
    turrets = [mount for mount in mounts if not mount.weapon.front]
    crew = make_crew(design, sample)
    pilot = crew_at(crew, Station.PILOT)[0]

    # The best front mount goes to a gunner last, since the pilot can fire it.
    gunners = [member for member in crew_at(crew, Station.GUNNER) if member is not pilot] or [pilot]
    assign_mounts(turrets + front[1:] + front[:1], gunners)

    # Tactics give help to these people, in this order.
    shooters = [gunner for gunner in gunners if gunner.mounts]
    if front:
        shooters.insert(0, pilot)
    operators = crew_at(crew, Station.SENSORS)
    if stats["shields"]:
        operators = crew_at(crew, Station.SHIELDS) + operators

    build = build_of(design, berth.placement.get("path", 0))
    ship = Ship(
        hull=stats["hull"],
        full_hull=stats["hull"],
        size=[size.name for size in sizes(rules)].index(stats["size"]),
        build=build,
        identity=Identity.of(berth),
        standing_orders=read_standing_orders(berth.orders, build, stats["hull"]),
        crew=tuple(crew),
        turns=crew,
        pilot=pilot,
        commanders=tuple(crew_at(crew, Station.COMMANDER)),
        shooters=tuple(dict.fromkeys(shooters)),
        operators=tuple(dict.fromkeys(operators)),
        mounts=tuple(mounts),
        front_mounts=tuple(front),
        shields=stats["shields"],
        cloak=highest(fitted_parts(design), PartKind.CLOAK),
        repairs=stats["hull"] * rules.ruling("hull_repairs") // 100,
        ranges=[],
        speed=speeds_of(rules)[build.top_speed],
        evasion=NO_EVASION,
        system_modifiers=[0] * len(System),
    )
    apply_condition(ship, berth)
    return ship


def make_mounts(design: Design, sample: bool) -> list[Mount]:
    mounts = []
    for weapon, spare, concealed, count in batteries_of(design):
        for _ in range(1 if sample else count):
            mounts.append(Mount(weapon, weapon.linked, spare, concealed))
    return mounts


def make_crew(design: Design, sample: bool) -> list[CrewMember]:
    posts = []
    for post in roster(design):
        posts += [post] * (1 if sample else post.people)
    wanted_names = SHIP_ORDER_KEYS + [post.name or "Crew" for post in posts]
    names = number_duplicates(wanted_names)[len(SHIP_ORDER_KEYS) :]
    return [
        CrewMember(name=names[place], place=place, stations=post.stations, skills=(*post.skills,))
        for place, post in enumerate(posts)
    ]


def crew_at(crew: Sequence[CrewMember], station: Station) -> list[CrewMember]:
    return [member for member in crew if station in member.stations]


def assign_mounts(mounts: Sequence[Mount], gunners: Sequence[CrewMember]) -> None:
    """Deal the mounts out to the gunners, like cards."""
    for index, gunner in enumerate(gunners):
        gunner.mounts = tuple(mounts[index :: len(gunners)])
        gunner.reloads = any(mount.weapon.reloads for mount in gunner.mounts)
