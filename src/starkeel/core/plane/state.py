"""What a ship and a battle on the plane hold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, Self, TypeVar

from starkeel.core.battle.editable import Editable
from starkeel.core.battle.standing_orders import RETREAT_AT, TARGET, Priority
from starkeel.core.battle.state import Battle, Unit, ordered
from starkeel.core.fields import Values, Whole, enum_member
from starkeel.core.plane.geometry import EDGE
from starkeel.core.rulebook.rules import Rules

RANGE = Whole("range", "the distance to keep from the target", usual=range(31), default=None)
STANDING_ORDERS = (TARGET, RANGE, RETREAT_AT)
BEARING = 1_000_000  # the length of a Wing's unit vector


@dataclass(frozen=True, slots=True)
class Doctrine:
    priority: Priority
    range: int  # -1 leaves it to tactics
    retreat_hull: int

    @classmethod
    def of(cls, orders: Values, full_hull: int, usual_retreat: int = 0) -> "Doctrine":
        retreat_at = usual_retreat if orders["retreat_at"] is None else orders["retreat_at"]
        keep = -1 if orders["range"] is None else orders["range"]
        return cls(enum_member(Priority, orders["target"]), keep, full_hull * retreat_at // 100)


@dataclass(frozen=True, slots=True)
class Helm:
    """One round's orders for moving: at most one of a place, a range to keep, and retreating."""

    bound: bool = False
    x: int = 0
    y: int = 0
    range: int = -1
    retreat: bool = False
    stand: bool = False  # do not retreat, whatever the standing orders say


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Mover(Unit):
    speed: int  # at most EDGE
    doctrine: Doctrine
    sight: int = EDGE  # how far off it notices an enemy
    scrutiny: int = 100  # per cent of its sight within which it can tell an enemy's size and damage
    reach: int = 0  # the range of its longest working weapon
    standoff: int = 0  # the longest range at which half of its firepower bears
    close: int = 0  # the range at which all of it bears
    x: int = 0
    y: int = 0
    dx: int = 0  # this round's move
    dy: int = 0
    retreating: bool = False  # it has given up firing
    fled: int = 0  # the rounds in a row that it has been retreating, for all to see
    backed: bool = False  # it backed away last round
    nearest: Self | None = None
    gap: int = 0  # the square of the distance to `nearest`
    foe: Self | None = None  # the enemy that it steers by and fires at
    carrier: Self | None = None  # that it is in, or came from
    quarry: Self | None = ordered()  # the foe that this round's orders name
    helm: Helm | None = ordered()

    def square_to(self, other: "Mover") -> int:
        dx = other.x - self.x
        dy = other.y - self.y
        return dx * dx + dy * dy

    def is_within(self, distance: int, other: "Mover") -> bool:
        return self.square_to(other) <= distance * distance

    @property
    def moved(self) -> bool:
        return self.dx | self.dy != 0

    def arrive_beside(self, other: Any) -> None:
        self.x = other.x
        self.y = other.y

    def position_lines(self) -> Sequence[Editable]:
        fields = [
            Whole("x", "its place, from west to east", low=-EDGE, high=EDGE),
            Whole("y", "from south to north", low=-EDGE, high=EDGE),
            Whole("speed", high=EDGE),
        ]
        return [
            Editable(each, getattr(self, each.key), partial(setattr, self, each.key))
            for each in fields
        ]


M = TypeVar("M", bound=Mover)


@dataclass(slots=True, eq=False)
class Wing(Generic[M]):
    """A team's ships, with the `count` that are fighting first and from south to north."""

    ships: list[M]
    count: int = 0
    west: int = 0
    east: int = 0

    @property
    def afloat(self) -> list[M]:
        return self.ships[: self.count]


@dataclass(frozen=True, slots=True)
class Seat:
    """A place to start from, and the direction of the line that forms there."""

    x: int
    y: int
    along_x: int
    along_y: int


@dataclass(frozen=True, slots=True)
class Ground:
    seats: tuple[Seat, ...]
    spacing: int
    backing_speed: int  # per cent
    escape: int  # a retreating ship with no enemy this near has left
    chase: int = EDGE  # and so has one that has retreated for this many rounds


@dataclass(slots=True, kw_only=True, eq=False)
class Plane(Battle[M]):
    wings: list[Wing[M]]
    ground: Ground
    stirred: bool = True  # somebody has moved, come or lost a weapon since `survey`
    thinned: bool = False  # somebody has gone since then
    last_stirred: int = 0  # the round
    # It starts with the `present` ships that were fighting at the last survey
    roster: list[M] = field(init=False)
    present: int = 0

    def __post_init__(self) -> None:
        self.roster = list(self.ships)

    @property
    def afloat(self) -> list[M]:
        """Those that were fighting at the last survey, in the order of `ships`."""
        return self.roster[: self.present]

    def note_edit(self) -> None:
        self.stirred = True


class Moved(NamedTuple):
    ship: Mover


class Retreats(NamedTuple):
    ship: Mover


class Redirected(NamedTuple):
    """A weapon, which has a `name`, could not fire at the target that it was given."""

    ship: Mover
    gun: Any


def wings_of(ships: tuple[M, ...]) -> list[Wing[M]]:
    return [
        Wing([ship for ship in ships if ship.team == team])
        for team in sorted({s.team for s in ships})
    ]


def ground_for(rules: Rules, ships: tuple[M, ...], apart: int, chase: int = EDGE) -> Ground:
    """Seats around a circle, with neighbours `apart`, and the three rulings that every plane
    needs.
    """
    teams = len({ship.team for ship in ships})
    if teams <= 2:
        seats = [Seat(-(apart // 2), 0, 0, BEARING), Seat(apart - apart // 2, 0, 0, BEARING)]
    else:
        radius = apart / 2 / math.sin(math.pi / teams)
        turns = [
            (math.cos(math.tau * i / teams), math.sin(math.tau * i / teams)) for i in range(teams)
        ]
        seats = [
            Seat(int(-radius * c), int(radius * s), int(BEARING * s), int(BEARING * c))
            for c, s in turns
        ]
    spacing = rules.ruling("formation_spacing", matters=len(ships) > teams)
    escape = rules.ruling(
        "escape_distance", matters=any(ship.doctrine.retreat_hull for ship in ships)
    )
    return Ground(tuple(seats), spacing, rules.ruling("backing_speed"), escape, chase)
