"""What a ship and a battle on the plane hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, Self, TypeVar

from starkeel.core.battle.editable import Editable
from starkeel.core.battle.standing_orders import RETREAT_AT, TARGET, Priority
from starkeel.core.battle.state import Battle, Unit, ordered
from starkeel.core.fields import Values, Whole, enum_member
from starkeel.core.plane.geometry import MAX_DISTANCE

RANGE = Whole("range", "the distance to keep from the target", usual=range(31), default=None)
STANDING_ORDERS = (TARGET, RANGE, RETREAT_AT)
ANY_RANGE = -1  # no range was ordered, so tactics choose one
DIRECTION_SCALE = 1_000_000  # a direction is a vector of this length


@dataclass(frozen=True, slots=True)
class StandingOrders:
    """What a ship does in every round for which it has no other orders."""

    priority: Priority
    range: int = ANY_RANGE
    retreat_hull: int = 0  # it retreats with this much hull, or less

    @classmethod
    def read(cls, orders: Values, full_hull: int, usual_retreat_at: int = 0) -> "StandingOrders":
        """Make them from the values of the `STANDING_ORDERS` fields."""
        retreat_at = usual_retreat_at if orders["retreat_at"] is None else orders["retreat_at"]
        return cls(
            priority=enum_member(Priority, orders["target"]),
            range=ANY_RANGE if orders["range"] is None else orders["range"],
            retreat_hull=full_hull * retreat_at // 100,
        )


@dataclass(frozen=True, slots=True)
class MoveOrder:
    """A player's orders for one round's move."""

    has_destination: bool = field(default=False, metadata={"saved_as": "bound"})
    x: int = 0
    y: int = 0
    range: int = ANY_RANGE
    retreat: bool = False
    # It does not retreat, whatever the standing orders say.
    no_retreat: bool = field(default=False, metadata={"saved_as": "stand"})


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class PlaneShip(Unit):
    """A ship with a position. A rule system's `Ship` adds its weapons and defences."""

    speed: int  # at most MAX_DISTANCE
    standing_orders: StandingOrders = field(metadata={"saved_as": "doctrine"})
    carrier: Self | None = None  # the ship that it is in, or came from

    # It notices an enemy within `sight`, and can tell size and damage within a per cent of that.
    sight: int = MAX_DISTANCE
    detail_per_cent: int = field(default=100, metadata={"saved_as": "scrutiny"})

    # The furthest that any, half and all of its firepower reaches. `update_ranges` sets them.
    longest_range: int = field(default=0, metadata={"saved_as": "reach"})
    standoff_range: int = field(default=0, metadata={"saved_as": "standoff"})
    shortest_range: int = field(default=0, metadata={"saved_as": "close"})

    # Where it is, and this round's move.
    x: int = 0
    y: int = 0
    dx: int = 0
    dy: int = 0
    retreating: bool = False  # it has given up firing
    rounds_retreating: int = field(default=0, metadata={"saved_as": "fled"})
    backed_away: bool = field(default=False, metadata={"saved_as": "backed"})  # in its last move

    # The nearest enemy, and the square of the distance to it. `find_nearest_enemies` sets them.
    nearest_enemy: Self | None = field(default=None, metadata={"saved_as": "nearest"})
    nearest_squared: int = field(default=0, metadata={"saved_as": "gap"})

    # The enemy that it steers by and fires at.
    target: Self | None = field(default=None, metadata={"saved_as": "foe"})

    # A player's orders for this round.
    ordered_target: Self | None = ordered(saved_as="quarry")
    move_order: MoveOrder | None = ordered(saved_as="helm")

    def squared_distance_to(self, other: "PlaneShip") -> int:
        dx = other.x - self.x
        dy = other.y - self.y
        return dx * dx + dy * dy

    def is_within(self, distance: int, other: "PlaneShip") -> bool:
        return self.squared_distance_to(other) <= distance * distance

    def has_enemy_within(self, distance: int) -> bool:
        return self.nearest_squared <= distance * distance

    @property
    def moved(self) -> bool:
        return self.dx | self.dy != 0

    def arrive_beside(self, other: Any) -> None:
        self.x = other.x
        self.y = other.y

    def position_lines(self) -> Sequence[Editable]:
        fields = [
            Whole("x", "its place, from west to east", low=-MAX_DISTANCE, high=MAX_DISTANCE),
            Whole("y", "from south to north", low=-MAX_DISTANCE, high=MAX_DISTANCE),
            Whole("speed", high=MAX_DISTANCE),
        ]
        return [
            Editable(each, getattr(self, each.key), partial(setattr, self, each.key))
            for each in fields
        ]


ShipType = TypeVar("ShipType", bound=PlaneShip)


@dataclass(slots=True, eq=False)
class Formation(Generic[ShipType]):
    """One team's ships. The first `count` are those that are fighting, from south to north."""

    ships: list[ShipType]
    count: int = 0
    west: int = 0  # the least x among them
    east: int = 0  # the greatest

    @property
    def fighting_ships(self) -> list[ShipType]:
        return self.ships[: self.count]


@dataclass(frozen=True, slots=True)
class StartLine:
    """The middle of the line in which a team starts, and the direction in which it runs."""

    x: int
    y: int
    along_x: int
    along_y: int


@dataclass(frozen=True, slots=True)
class Battlefield:
    """Where the teams start, and the rulings on backing away and escaping."""

    start_lines: tuple[StartLine, ...] = field(metadata={"saved_as": "seats"})
    spacing: int  # between neighbours in a line
    backing_speed: int  # per cent of full speed
    # A retreating ship has left once no enemy is this near, or after this many rounds.
    escape_distance: int = field(metadata={"saved_as": "escape"})
    chase_rounds: int = field(default=MAX_DISTANCE, metadata={"saved_as": "chase"})


@dataclass(slots=True, kw_only=True, eq=False)
class PlaneBattle(Battle[ShipType]):
    """A battle on the plane. A rule system's `Battle` adds its rulings."""

    formations: list[Formation[ShipType]] = field(metadata={"saved_as": "wings"})
    battlefield: Battlefield = field(metadata={"saved_as": "ground"})

    # What has happened since `find_nearest_enemies` last ran.
    positions_changed: bool = field(default=True, metadata={"saved_as": "stirred"})
    ships_removed: bool = field(default=False, metadata={"saved_as": "thinned"})

    # The roster starts with the ships that were fighting then. Compiled lists cannot shrink.
    roster: list[ShipType] = field(init=False)
    fighting_count: int = field(default=0, metadata={"saved_as": "present"})

    def __post_init__(self) -> None:
        self.roster = list(self.ships)

    @property
    def fighting_ships(self) -> list[ShipType]:
        """The ships that were fighting at the last `find_nearest_enemies`, in `ships` order."""
        return self.roster[: self.fighting_count]

    def note_edit(self) -> None:
        self.positions_changed = True
