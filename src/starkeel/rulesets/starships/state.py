"""What a battle holds. A field that ends in `_until` is the last round of an effect."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from starkeel import kit
from starkeel.kit import Unit, ordered
from starkeel.rulesets.starships.actions import Action, Maneuver, Station
from starkeel.rulesets.starships.catalog import System
from starkeel.rulesets.starships.figures import (
    Build,
    Doctrine,
    Effects,
    Evasion,
    Rulings,
    Speed,
    Task,
    Weapon,
)

(
    BOARDING,
    POINT_BLANK,
    CLOSE,
    MEDIUM,
    LONG,
    BOMBARDMENT,
    PRIMARY_SENSOR,
    EDGE_OF_SENSOR,
    OUT_OF_RANGE,
) = range(9)
STATIONARY, DOCKING, CRUISING, ATTACK_SPEED, RAMMING = range(5)
STEADY, MILD, SEVERE, EXTREME = range(4)
CLOSER = -1
HOLD = 0
FARTHER = 1
HALVES = 2  # of a turn, before any extra move
EVERY_ACTION = (1 << len(Action)) - 1
UNSAID = -2  # a choice that is left to tactics


class Trip(IntEnum):
    NONE = 0
    CALCULATED = 1
    LOADED = 2


class Placing(IntEnum):
    """A range at which a referee puts a ship, from every enemy."""

    UNCHANGED = -1
    BOARDING = BOARDING
    POINT_BLANK = POINT_BLANK
    CLOSE = CLOSE
    MEDIUM = MEDIUM
    LONG = LONG
    BOMBARDMENT = BOMBARDMENT
    PRIMARY_SENSOR = PRIMARY_SENSOR
    EDGE_OF_SENSOR = EDGE_OF_SENSOR


@dataclass(slots=True, eq=False)
class Mount:
    """One weapon, or one fire-linked set. It attacks once a round."""

    EDITABLE = ("loaded", "spare", "concealed")  # by a referee
    weapon: Weapon
    loaded: int
    spare: int
    concealed: bool
    fired: int = 0  # the round


@dataclass(slots=True, eq=False)
class Step:
    action: Action
    target: Ship | None
    mount: Mount | None


@dataclass(slots=True, kw_only=True, eq=False)
class Instructions:
    """A player's orders for one person."""

    steps: tuple[Step, ...]
    waits: bool  # and leaves no action to tactics
    target: Ship | None
    friend: Ship | None
    mate: Member | None
    swap_with: Member | None
    system: System
    route_to: System
    for_damage: bool
    weapons: int  # of a fire-linked set; 0 leaves it to tactics
    speed: int
    evade: int
    maneuver: int
    dare: int
    follow: int
    lure: int


@dataclass(slots=True, kw_only=True, eq=False)
class Orders:
    """A player's orders for the ship."""

    target: Ship | None
    retreat: int
    charts: bool  # the pilot holds every range but these:
    close_on: tuple[Ship, ...]
    back_off: tuple[Ship, ...]


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Member:
    EDITABLE = ("skills",)
    name: str
    place: int  # in `Ship.crew`
    stations: Station
    skills: tuple[int, ...]
    mounts: tuple[Mount, ...] = ()  # those that tactics give this gunner
    reloads: bool = False  # one of them is a launcher
    initiative: int = 0
    halves: int = 0  # left this turn
    time_for: int = 0  # a bit for each Action that still fits in this turn
    extra: int = 0  # moves that the commander has given
    aid: int = 0
    orders: Instructions | None = ordered()

    def start_turn(self) -> None:
        self.halves = HALVES + self.extra
        self.time_for = EVERY_ACTION
        self.extra = 0

    def can(self, action: Action) -> bool:
        return self.time_for >> int(action) & 1 != 0

    def spend(self, task: Task) -> None:
        self.halves -= task.halves
        self.time_for &= task.leaves[self.halves]


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(Unit):
    """`size` is its rank among the sizes."""

    EDITABLE = (
        *(
            "name",
            "status",
            "hull",
            "full_hull",
            "shields",
            "cloak",
            "repairs",
            "initiative",
            "range",
        ),
        *("damaged", "reduced", "boosted", "trip", "crew", "mounts"),
    )
    build: Build
    doctrine: Doctrine
    crew: tuple[Member, ...]
    turns: list[Member]  # the crew in initiative order
    pilot: Member  # the one at the controls
    commanders: tuple[Member, ...]
    shooters: tuple[Member, ...]  # whom tactics would aid
    operators: tuple[Member, ...]  # and give an extra move
    mounts: tuple[Mount, ...]
    front: tuple[Mount, ...]
    shields: int
    cloak: int
    repairs: int  # hull points that can still be fixed
    initiative: int = 0
    has_initiative: bool = False
    reordered: bool = False
    foe: Ship | None = None
    rethink: bool = True  # the foe may no longer be the nearest enemy
    retreating: bool = False
    orders: Orders | None = ordered()

    # Flying
    ranges: list[int]  # to each ship; only those to enemies count
    range: Placing = Placing.UNCHANGED
    nearest: int = BOARDING  # no enemy is nearer than this
    speed: Speed
    evasion: Evasion
    evading: bool = False  # the pilot tried, and cannot attack
    pilot_fired: int = 0  # the round
    course: int = HOLD  # as to the foe
    running: bool = False  # from every enemy
    charted: bool = False  # its orders give the course as to each enemy
    steered: bool = False  # orders have said how it flies
    strafed: Ship | None = None  # in the pilot's last turn
    inside_shields: bool = False  # for the one attack of a strafing run
    leaving: bool = False
    flight: int = -1  # the number of its wing's leader, or its own
    wingman: Ship | None = None  # the next ship down its wing
    partner: Ship | None = None  # whose wing tactics would join
    consort: Ship | None = None  # whom they would guide

    # Dogfighting
    rival: Ship | None = None
    pursuit: Maneuver = Maneuver.OTHER_ACTION  # how it is pursuing the rival, if it is
    edge: int = 0  # on front weapons' attacks at the rival
    has_shot: bool = False
    maneuver: Maneuver = Maneuver.OTHER_ACTION  # chosen for this round
    last_maneuver: Maneuver = Maneuver.OTHER_ACTION
    mark: Ship | None = None  # whom it goes offensive against
    dare: int = 0  # the DC of reckless flying
    follow: int = UNSAID
    lure: int = HOLD
    recovers: bool = True  # it takes the mild evasion that a loser may
    settled: bool = False

    # Stations
    trim: list[int]  # what power and damage add to each System's rolls
    damaged: int = 0  # a bit for each System
    reduced: System = System.NONE
    boosted: System = System.NONE
    limited_shots: int = 0
    called: Ship | None = None  # the target of this round's coordinated attack
    called_die: int = 0
    called_skill: int = 0
    scanned: Ship | None = None
    scan_until: int = -1
    scan_for_damage: bool = False
    angled: Ship | None = None
    angle_until: int = -1
    intercepted: Ship | None = None
    intercept_until: int = -1
    guarded_until: int = -1
    guided_until: int = -1
    jammed_until: int = -1
    motivated_until: int = -1
    diverted_until: int = -1
    calculations: int = 0  # a bit for each recent round with a success
    trip: Trip = Trip.NONE

    @property
    def itself(self) -> Ship:
        """Compiled, `foe.itself` is a plain Ship where `foe` might be None, so what it is passed to
        compiles once.
        """
        return self

    def is_against(self, other: Ship) -> bool:
        return other.team != self.team and other.fighting

    @property
    def is_wingman(self) -> bool:
        return self.flight != self.number

    @property
    def in_wing(self) -> bool:
        return self.is_wingman or self.wingman is not None

    @property
    def is_pursuing(self) -> bool:
        return self.pursuit != Maneuver.OTHER_ACTION


@dataclass(slots=True, eq=False)
class Lineup:
    """Some ships in order of initiative: those from `first` up to `end`, in a list that has room
    for all.
    """

    places: list[Ship]
    first: int = 0
    end: int = 0

    @property
    def ships(self) -> list[Ship]:
        return self.places[self.first : self.end]

    def clear(self) -> None:
        self.first = self.end = 0

    def add(self, ship: Ship) -> None:
        self.places[self.end] = ship
        self.end += 1

    def drop(self, ship: Ship) -> None:
        """Those ahead of it step back. They are few, since fire falls on the first."""
        place = self.first
        ahead = self.places[self.first]
        while ahead is not ship:
            place += 1
            ahead, self.places[place] = self.places[place], ahead
        self.first += 1

    def close_ranks(self) -> None:
        """Keep those that are still fighting."""
        end = self.first
        for ship in self.ships:
            self.places[end] = ship
            end += ship.fighting
        self.end = end


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(kit.Battle[Ship]):
    EDITABLE = ("round_limit",)
    rulings: Rulings
    tasks: tuple[Task, ...]  # for each Action
    effects: Effects
    turns: list[Ship]  # in initiative order
    acting: Lineup  # those that began this round
    enemies: tuple[Lineup, ...]  # those that each team is still fighting
    # Room to sort a crew by their d20s
    sorting: list[int] = field(default_factory=lambda: [0] * 21)
    in_order: bool = False
    dogfighting: bool = False  # a pilot has chosen a maneuver in this battle

    def has_enemies(self, ship: Ship) -> bool:
        enemies = self.enemies[ship.team]
        return enemies.first < enemies.end

    def task(self, action: Action) -> Task:
        return self.tasks[action]

    def in_force(self, effect: int, until: int) -> int:
        """An effect, or 0 once it has lapsed."""
        return effect * (until >= self.round)

    def renewed(self, until: int, passed: bool) -> int:
        """The last round of an effect, after a check to start it afresh."""
        return self.lasting if passed else until

    @property
    def lasting(self) -> int:
        """The last round of an effect that starts now."""
        return self.round + self.rulings.effect_rounds
