"""Who is at which station. People at no station are only a number."""

from collections.abc import Sequence
from typing import NamedTuple

from starkeel.kit import Design, Values, memoized
from starkeel.rulesets.starships.actions import Station
from starkeel.rulesets.starships.catalog import CrewQuality, PartKind, Skill
from starkeel.rulesets.starships.design.parts import fitted_parts, mount_counts, of_kind

STATIONS = {str(station.name).lower(): station for station in Station}
TITLES = {
    Station.PILOT: "Pilot",
    Station.GUNNER: "Gunner",
    Station.COMMANDER: "Commander",
    Station.SENSORS: "Sensor Operator",
    Station.SHIELDS: "Shield Operator",
    Station.COMMUNICATIONS: "Comms Officer",
    Station.NAVIGATION: "Navigator",
    Station.ENGINEER: "Engineer",
}
SKILL_KEYS = [skill.name.lower() for skill in Skill]


class CrewGroup(NamedTuple):
    """Some like people at the same stations."""

    name: str
    stations: Station
    skills: tuple[int, ...]
    people: int = 1


@memoized
def roster(design: Design) -> Sequence[CrewGroup]:
    """The named crew, and then the others who have a station."""
    posts = []
    for person in design["crew"]:
        posts.append(CrewGroup(person["name"], stations_of(person), skills_of(design, person)))
    usual_skills = skills_of(design, {})
    for station, people in unnamed_crew(design).items():
        posts.append(CrewGroup(TITLES[station], station, usual_skills, people))
    cover_empty_stations(posts)
    return posts


def stations_of(person: Values) -> Station:
    stations = Station(0)
    for name in person["station"]:
        stations |= STATIONS[name]
    return stations


def skills_of(design: Design, person: Values) -> tuple[int, ...]:
    """A person's bonuses, in the order of `Skill`."""
    quality = design.rules.row(CrewQuality, person.get("quality") or design["crew_quality"])
    bonuses = []
    for key in SKILL_KEYS:
        usual = quality.gunnery if key == "gunnery" else quality.skill
        given = person.get(key)
        bonuses.append(usual if given is None else given)
    return tuple(bonuses)


def stations_to_fill(design: Design) -> list[tuple[Station, int]]:
    """The stations worth filling, in the order in which they are filled, and with how many."""
    mounts = mount_counts(design)
    has_shields = design.evaluation["shields"] > 0
    drives = of_kind(fitted_parts(design), PartKind.HYPERDRIVE)
    return [
        (Station.PILOT, 1),
        (Station.GUNNER, mounts["turret"]),
        (Station.SHIELDS, 1 if has_shields else 0),
        (Station.GUNNER, max(0, mounts["front"] - 1)),  # the pilot has one front mount
        (Station.ENGINEER, 1),
        (Station.SENSORS, 1),
        (Station.COMMANDER, 1),
        (Station.NAVIGATION, 1 if drives else 0),
        (Station.COMMUNICATIONS, 1),
    ]


@memoized
def unnamed_crew(design: Design) -> dict[Station, int]:
    """How many of the others aboard are at each station, where the named crew leave room."""
    if design.rules.chose("hands", "people"):
        aboard = design["people"]
    else:
        aboard = design.evaluation["crew"]
    spare = max(1, aboard) - len(design["crew"])

    vacancies = dict.fromkeys(STATIONS.values(), 0)
    for person in design["crew"]:
        for station in stations_of(person):
            vacancies[station] -= 1

    posted: dict[Station, int] = {}
    for station, wanted in stations_to_fill(design):
        if spare <= 0:
            break
        vacancies[station] += wanted
        people = min(spare, vacancies[station])
        if people > 0:
            posted[station] = posted.get(station, 0) + people
            vacancies[station] -= people
            spare -= people
    return posted


def cover_empty_stations(posts: list[CrewGroup]) -> None:
    """Have somebody double up at each station that nobody holds."""

    def idleness(place: int) -> tuple[bool, bool, int]:
        return Station.GUNNER not in posts[place].stations, posts[place].people == 1, place

    def add_stations(place: int, stations: Station) -> None:
        posts[place] = posts[place]._replace(stations=posts[place].stations | stations)

    held = Station(0)
    for post in posts:
        held |= post.stations
    empty = ~held

    # The first person flies and fires. The last who is no gunner takes all the rest.
    cockpit = Station.PILOT | Station.GUNNER
    idlest = max(range(len(posts)), key=idleness)
    add_stations(0, empty & cockpit)
    add_stations(idlest, empty & ~cockpit)


@memoized
def pieces(design: Design) -> int:
    """How many mounts and people a battle keeps track of for one such ship."""
    mounts = sum(mount_counts(design).values())
    return mounts + len(design["crew"]) + sum(unnamed_crew(design).values())
