"""Plain ships, and battles in which nobody does anything unless told."""

from builders import Bout, design_of

import starkeel
from starkeel.core.ships.fleet import Fleet
from starkeel.core.ships.orders import with_orders
from starkeel.engine.dice_tables import Seeded
from starkeel.engine.matchup import Matchup
from starkeel.engine.trials import Trials

TONNAGE = dict(
    zip(
        "FDTSMLHGC",
        [6, 50, 400, 3000, 20_000, 100_000, 800_000, 7_000_000, 60_000_000],
        strict=True,
    )
)
EVERY_STATION = [
    "pilot",
    "gunner",
    "commander",
    "sensors",
    "shields",
    "communications",
    "navigation",
    "engineer",
]
LASER = {"part": "Laser Cannon"}
TURRET = {"part": "Laser Cannon", "mount": "turret"}
SURE_TURRET = TURRET | {"fire_control": 8}
BOARDING, POINT_BLANK, CLOSE, MEDIUM, LONG, BOMBARDMENT, PRIMARY, EDGE, OUT = range(9)


def example(name):
    return starkeel.load(f"starships:{name}")


def shields(points, level=1):
    return {"part": "Shield Generator", "level": level}, {
        "part": "Shield Projector",
        "count": points,
    }


def ship(*parts, name="Red", size="M", hull=1000, manned=False, **fields):
    """At size M and docking speed, its Pilot check is +4, its attack +2 and its Defense 8.

    If `manned`, it has a person named for each station.
    """
    stations = EVERY_STATION if manned else []
    crew = [{"name": station.capitalize(), "station": station} for station in stations]
    fields = {
        "tonnage": TONNAGE[size],
        "speed": 1,
        "people": len(crew) or 1,
        "crew": crew,
        **fields,
    }
    return design_of("starships", {"part": "Hull", "count": hull}, *parts, name=name, **fields)


def fleet(*lines, **orders):
    """A fleet of (design, count) lines, with these standing orders."""
    fields = starkeel.ruleset("starships").standing_orders
    berths = [berth for design, count in lines for berth in Fleet.of(design, count).berths]
    ordered = [each._replace(orders=with_orders(fields, each.orders, orders)) for each in berths]
    return Fleet(berths[0].design.name, ordered)


def wins(*sides):
    """The share of battles that the first side wins with usual tactics."""
    matchup = Matchup(sides, allow_illegal=True)
    return Trials(matchup).run(1, 0, 4000).wins[matchup.teams[0]] / 4000


def played(*sides, rounds, seed=1):
    """A battle after some rounds that are left to tactics."""
    bout = Bout(*sides, dice=Seeded(seed))
    for _ in range(rounds):
        if not bout.battle.over:
            bout.play()
    return bout


def band(bout):
    return bout.ships[0].range_to(bout.ships[-1])


class Drill(Bout):
    """Ships act in the order of their sides, and crews as listed."""

    def __init__(self, *sides, at=POINT_BLANK):
        super().__init__(*sides)
        for each in self.ships:
            each.has_initiative = True
            each.ranges = [at] * len(self.ships)
            each.nearest = at
            each.initiative = -self.ships.index(each)
            for person in each.crew:
                person.initiative = -person.place
        self.red = self.ships[0]
        self.blue = self.ships[-1]

    def round(self, faces=(), red=None, blue=None, **others):
        """Play a round that uses up exactly these dice, and return its story. Plain orders go to
        the pilot.
        """
        given = {self.red: red, self.blue: blue} | {
            self.ships[int(key[1:])]: value for key, value in others.items()
        }
        for each in self.ships:
            orders = given.get(each) or {}
            if not any(person.name in orders for person in each.crew):
                orders = {each.pilot.name: orders}
            if each.fighting:
                self.order(
                    each, **orders | {p.name: then_wait(orders.get(p.name, {})) for p in each.crew}
                )
        before = len(self.narrator.lines[-1])
        self.dice.faces = list(faces)
        self.battle.ending = type(self.battle.ending).NOT_YET
        self.play()
        assert not self.dice.faces
        return "\n".join(line.text for line in self.narrator.lines[-1][before:])

    @property
    def range(self):
        assert self.red.ranges[self.blue.number] == self.blue.ranges[self.red.number]
        return self.red.ranges[self.blue.number]


def then_wait(orders):
    free = [key for key in ("second_action", "action") if key not in orders]
    return {free[0]: "wait", **orders} if free else orders


def drill(red, blue=None, at=POINT_BLANK):
    """By default Blue is an unarmed hulk under the same house rules."""
    house = (red.berths[0].design if isinstance(red, Fleet) else red).rules.house
    return Drill(red, blue or ship(name="Blue", house=house), at=at)
