"""Who is at which station. Those at none are only a number."""

import functools
import operator
from typing import NamedTuple

from starkeel.core.design import Design
from starkeel.core.fields import Values, member
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import Kind, Quality, Skill
from starkeel.rulesets.starships.design import Fitted, fitted, of_kind

TITLES = {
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


def count_mounts(design: Design, mount: str) -> int:
    lines = [line for line in of_kind(fitted(design), Kind.WEAPON) if line.options["mount"] == mount]
    return sum(count for line in lines for _, count in sets_of(design, line))


def skills_of(design: Design, person: Values) -> tuple[int, ...]:
    quality = design.rules.row(Quality, person.get("quality") or design["crew_quality"])
    usual = {skill: quality.gunnery if skill == Skill.GUNNERY else quality.skill for skill in Skill}
    return tuple(bonus if (own := person.get(skill.name.lower())) is None else own for skill, bonus in usual.items())


def seats(design: Design) -> list[tuple[Station, int]]:
    """The stations worth filling, in the order in which they are filled. The pilot has one front mount."""
    return [
        (Station.PILOT, 1),
        (Station.GUNNER, count_mounts(design, "turret")),
        (Station.SHIELDS, int(design.evaluation["shields"] > 0)),
        (Station.GUNNER, max(0, count_mounts(design, "front") - 1)),
        (Station.ENGINEER, 1),
        (Station.SENSORS, 1),
        (Station.COMMANDER, 1),
        (Station.NAVIGATION, int(bool(of_kind(fitted(design), Kind.HYPERDRIVE)))),
        (Station.COMMUNICATIONS, 1),
    ]


def roster(design: Design) -> list[Post]:
    """The named crew, then others at the seats still empty. One person doubles up at whatever is left."""
    posts = [Post(each["name"], stations_of(each), skills_of(design, each)) for each in design["crew"]]
    aboard = design["people"] if design.rules.chose("hands", "people") else design.evaluation["crew"]
    spare, skills = max(1, aboard) - len(posts), skills_of(design, {})
    named = {station: sum(station in post.stations for post in posts) for station in Station}
    unnamed: dict[Station, int] = {}
    for station, wanted in seats(design):
        taken = min(wanted, named[station])
        filled = max(0, min(spare, wanted - taken))
        named[station], spare = named[station] - taken, spare - filled
        unnamed[station] = unnamed.get(station, 0) + filled
    posts += [Post(TITLES.get(s, str(s.name).capitalize()), s, skills, count) for s, count in unnamed.items() if count]
    empty = ~functools.reduce(operator.or_, (post.stations for post in posts))
    idlest = max(range(len(posts)), key=lambda i: (Station.GUNNER not in posts[i].stations, posts[i].people == 1, i))
    for index, stations in (
        (0, empty & (Station.PILOT | Station.GUNNER)),
        (idlest, empty & ~Station.PILOT & ~Station.GUNNER),
    ):
        posts[index] = posts[index]._replace(stations=posts[index].stations | stations)
    return posts


def stations_of(person: Values) -> Station:
    return functools.reduce(operator.or_, (member(Station, name) for name in person["station"]), Station(0))


def pieces(design: Design) -> int:
    return count_mounts(design, "turret") + count_mounts(design, "front") + sum(p.people for p in roster(design))
