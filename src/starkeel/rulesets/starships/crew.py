"""Who is at which station. Those at none are only a number."""

import functools
import operator
from collections.abc import Sequence
from typing import NamedTuple

from starkeel.kit import Design, Values, memoized
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import Kind, Quality, Skill
from starkeel.rulesets.starships.design import Fitted, fitted, of_kind

SKILL_KEYS = [skill.name.lower() for skill in Skill]
STATIONS = {str(station.name).lower(): station for station in Station}
TITLES = {station: name.capitalize() for name, station in STATIONS.items()} | {
    Station.SENSORS: "Sensor Operator",
    Station.SHIELDS: "Shield Operator",
    Station.COMMUNICATIONS: "Comms Officer",
    Station.NAVIGATION: "Navigator",
}


class Post(NamedTuple):
    """Some like people at the same stations."""

    name: str
    stations: Station
    skills: tuple[int, ...]
    people: int = 1


def sets_of(design: Design, line: Fitted) -> list[tuple[int, int]]:
    """How a line of weapons is mounted: (weapons in a set, how many such sets)."""
    most = design.rules.ruling("largest_link") if line.options["fire_linked"] else 1
    whole, rest = divmod(line.copies, most)
    return [(size, count) for size, count in ((most, whole), (rest, 1)) if size and count]


@memoized
def mount_counts(design: Design) -> dict[str, int]:
    """How many weapons or sets face front, and how many are in turrets."""
    counts = {"front": 0, "turret": 0}
    for line in of_kind(fitted(design), Kind.WEAPON):
        for _, count in sets_of(design, line):
            counts[line.options["mount"]] += count
    return counts


def skills_of(design: Design, person: Values) -> tuple[int, ...]:
    """In the order of `Skill`."""
    quality = design.rules.row(Quality, person.get("quality") or design["crew_quality"])
    usual = dict.fromkeys(SKILL_KEYS, quality.skill) | {"gunnery": quality.gunnery}
    return tuple(bonus if person.get(key) is None else person[key] for key, bonus in usual.items())


def seats(design: Design) -> list[tuple[Station, int]]:
    """The stations worth filling, in the order in which they are filled. The pilot has one front
    mount.
    """
    mounts = mount_counts(design)
    return [
        (Station.PILOT, 1),
        (Station.GUNNER, mounts["turret"]),
        (Station.SHIELDS, int(design.evaluation["shields"] > 0)),
        (Station.GUNNER, max(0, mounts["front"] - 1)),
        (Station.ENGINEER, 1),
        (Station.SENSORS, 1),
        (Station.COMMANDER, 1),
        (Station.NAVIGATION, int(bool(of_kind(fitted(design), Kind.HYPERDRIVE)))),
        (Station.COMMUNICATIONS, 1),
    ]


@memoized
def roster(design: Design) -> Sequence[Post]:
    """The named crew, then the others who have a seat."""
    named = [
        Post(each["name"], stations_of(each), skills_of(design, each)) for each in design["crew"]
    ]
    usual = skills_of(design, {})
    others = [
        Post(TITLES[station], station, usual, people) for station, people in unnamed(design).items()
    ]
    return doubled_up(named + others)


def unnamed(design: Design) -> dict[Station, int]:
    """How many of the others aboard sit at each station, in the seats that the named crew leave
    empty.
    """
    aboard = (
        design["people"] if design.rules.chose("hands", "people") else design.evaluation["crew"]
    )
    spare = max(1, aboard) - len(design["crew"])
    named = [STATIONS[name] for each in design["crew"] for name in set(each["station"])]
    wanted: dict[Station, int] = {}
    seated: dict[Station, int] = {}
    for station, count in seats(design):
        if spare <= 0:
            break
        wanted[station] = wanted.get(station, 0) + count
        if (
            filled := min(spare, wanted[station] - named.count(station) - seated.get(station, 0))
        ) > 0:
            seated[station] = seated.get(station, 0) + filled
            spare -= filled
    return seated


def doubled_up(posts: list[Post]) -> list[Post]:
    """The first also flies and fires if nobody else does. The last who is no gunner takes every
    other empty station.
    """

    def idleness(place: int) -> tuple[bool, bool, int]:
        return Station.GUNNER not in posts[place].stations, posts[place].people == 1, place

    empty = ~functools.reduce(operator.or_, (post.stations for post in posts))
    helm = Station.PILOT | Station.GUNNER
    idlest = max(range(len(posts)), key=idleness)
    for place, stations in (0, empty & helm), (idlest, empty & ~helm):
        posts[place] = posts[place]._replace(stations=posts[place].stations | stations)
    return posts


def stations_of(person: Values) -> Station:
    return functools.reduce(
        operator.or_, (STATIONS[name] for name in person["station"]), Station(0)
    )


def pieces(design: Design) -> int:
    return sum(mount_counts(design).values()) + len(design["crew"]) + sum(unnamed(design).values())
