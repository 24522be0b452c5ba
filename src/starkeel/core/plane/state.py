"""What a ship and a battle on the plane hold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Generic, Self, TypeVar

from starkeel.core.battle.editable import Editable, worked_out
from starkeel.core.battle.standing_orders import NAMELESS, Identity
from starkeel.core.battle.state import Battle, Unit, ordered
from starkeel.core.fields import Whole
from starkeel.core.plane.geometry import MAX_DISTANCE
from starkeel.core.plane.standing_orders import ANY_RANGE, StandingOrders

DIRECTION_SCALE = 1_000_000  # a direction is a vector of this length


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
    identity: Identity = NAMELESS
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
    advanced: bool = False  # its last move was towards the enemy

    # The nearest enemy, and the square of the distance to it. `find_nearest_enemies` sets them.
    nearest_enemy: Self | None = field(default=None, metadata={"saved_as": "nearest"})
    nearest_squared: int = field(default=0, metadata={"saved_as": "gap"})
    place_in_formation: int = worked_out(0)

    # The enemy that it steers by and fires at.
    target: Self | None = field(default=None, metadata={"saved_as": "foe"})

    # What an enemy can tell of it. `assess_battle` sets these, but for `support_threat`.
    toughness: int = worked_out(0)  # the damage that would destroy it, as the round began
    damage_taken: int = worked_out(0)  # the hull that it had lost by then
    threat: int = worked_out(0)  # the hundredths of damage that it can expect to do a round
    support_threat: int = worked_out(0)  # what else is lost with it, such as its planes' threat
    likeness: int = worked_out(0)  # the same for ships that fight alike
    is_assessed: bool = worked_out(False)
    formation_index: int = worked_out(0)

    # The hundredths of damage that one team has aimed at it this round.
    incoming: int = worked_out(0)
    incoming_team: int = worked_out(0)

    # How it fights a target whose likeness is `planned_for`. `plan_range` sets these.
    planned_for: int = worked_out(0)
    best_range: int = worked_out(0)  # negative if it can do no harm
    safe_range: int = worked_out(0)  # any nearer, it takes more damage than at its best
    enemy_best_range: int = worked_out(0)
    caught_at: int = worked_out(0)  # the target is too fast to be kept further off than this

    # How far it has got with its standing orders.
    route_key: int = worked_out(0)
    waypoints_reached: int = 0
    post_x: int = 0
    post_y: int = 0
    ward: Self | None = None  # the friend that it escorts or screens
    closest_squared: int = worked_out(0)  # its least distance to its target since a shot was fired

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

    def can_see_details(self, enemy: "PlaneShip") -> bool:
        return self.is_within(self.sight * self.detail_per_cent // 100, enemy)

    @property
    def moved(self) -> bool:
        return self.dx | self.dy != 0

    def reach_in_words(self) -> str:
        return f"{self.longest_range:,}" if self.longest_range else ""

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

    # `assess_battle` sets these.
    is_armed: bool = worked_out(True)  # it has an armed ship left, if only aboard another
    is_alike: bool = worked_out(False)  # its fighting ships all have one likeness
    faces_alike: bool = worked_out(False)  # it has one enemy formation, and that is alike
    threat: int = worked_out(0)  # of all its fighting ships
    pace: int = worked_out(0)  # the speed of its slowest armed ship
    least_reach: int = worked_out(0)  # the least `longest_range` among its armed ships

    # The enemy that one of its guns last chose this round, and the damage that it expected.
    focus: ShipType | None = None
    focus_damage: int = worked_out(0)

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


def make_start_lines(teams: int, apart: int) -> tuple[StartLine, ...]:
    """Two teams face each other. More stand around a circle, with neighbours `apart`."""
    if teams <= 2:
        west = StartLine(-(apart // 2), 0, 0, DIRECTION_SCALE)
        east = StartLine(apart - apart // 2, 0, 0, DIRECTION_SCALE)
        return west, east

    radius = apart / 2 / math.sin(math.pi / teams)
    lines = []
    for index in range(teams):
        angle = math.tau * index / teams
        line = StartLine(
            x=int(-radius * math.cos(angle)),
            y=int(radius * math.sin(angle)),
            along_x=int(DIRECTION_SCALE * math.sin(angle)),
            along_y=int(DIRECTION_SCALE * math.cos(angle)),
        )
        lines.append(line)
    return tuple(lines)


@dataclass(frozen=True, slots=True)
class StartPlace:
    """Where a scenario puts one ship, in place of its spot in its team's line."""

    ship: int  # its number
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Battlefield:
    """Where the teams start, and the rulings on backing away and escaping."""

    start_lines: tuple[StartLine, ...] = field(metadata={"saved_as": "seats"})
    spacing: int  # between neighbours in a line
    backing_speed: int  # per cent of full speed
    # A retreating ship has left once no enemy is this near, or after this many rounds.
    escape_distance: int = field(metadata={"saved_as": "escape"})
    chase_rounds: int = field(default=MAX_DISTANCE, metadata={"saved_as": "chase"})
    start_places: tuple[StartPlace, ...] = ()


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

    # What `assess_battle` goes by, and whether it found a ship lost, launched or newly armed.
    assessed_count: int = worked_out(0)
    was_edited: bool = worked_out(False)
    has_changed: bool = worked_out(True)

    # What `call_off_if_idle` goes by.
    attacks_seen: int = worked_out(0)
    last_attack_round: int = worked_out(0)
    idle_rounds: int = worked_out(0)

    def __post_init__(self) -> None:
        self.roster = list(self.ships)

    @property
    def fighting_ships(self) -> list[ShipType]:
        """The ships that were fighting at the last `find_nearest_enemies`, in `ships` order."""
        return self.roster[: self.fighting_count]

    def note_edit(self) -> None:
        self.positions_changed = True
        self.was_edited = True

    def could_soon_fire(self, ship: ShipType, enemy: ShipType) -> bool:
        reach = ship.longest_range + ship.speed + enemy.speed
        return ship.longest_range > 0 and ship.is_within(reach, enemy)

    def start_at_range(self, typed: int | str) -> None:
        apart = Whole("range", high=MAX_DISTANCE).read(typed)
        lines = make_start_lines(len(self.formations), apart)
        self.battlefield = replace(self.battlefield, start_lines=lines)

    def start_at(self, ships: Sequence[ShipType], x: int, y: int) -> None:
        """They form a line from south to north, with its middle there."""
        afloat = [ship for ship in ships if ship.fighting]
        places = [StartPlace(ship.number, x, y) for ship in ships if not ship.fighting]
        for index, ship in enumerate(afloat):
            offset = (index - (len(afloat) - 1) // 2) * self.battlefield.spacing
            places.append(StartPlace(ship.number, x, y + offset))
        earlier = self.battlefield.start_places
        self.battlefield = replace(self.battlefield, start_places=(*earlier, *places))
