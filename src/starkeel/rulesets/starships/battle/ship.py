"""A ship in battle, with its weapons, its crew and their orders.

A field that ends in `_until` is the last round of an effect. `EDITABLE` lists the fields that a
referee may set.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from starkeel.kit import NAMELESS, Identity, Unit, ordered
from starkeel.rulesets.starships.actions import Action, Maneuver, Station
from starkeel.rulesets.starships.battle.figures import (
    Build,
    Evasion,
    Ground,
    Speed,
    StandingOrders,
    Weapon,
)
from starkeel.rulesets.starships.battle.memory import Dossier, Firepower, FlightPlan
from starkeel.rulesets.starships.battle.scales import (
    BOARDING,
    HOLD,
    NOT_GIVEN,
    STATIONARY,
    NewRange,
)
from starkeel.rulesets.starships.catalog import System

HALVES = 2  # of a turn, before any extra move


class Trip(IntEnum):
    """How far the navigator has got with a trip through hyperspace."""

    NONE = 0
    CALCULATED = 1
    LOADED = 2


@dataclass(slots=True, eq=False)
class Mount:
    """One weapon, or one fire-linked set. It attacks once a round."""

    EDITABLE = ("loaded", "spare", "concealed")
    weapon: Weapon
    loaded: int
    spare: int
    concealed: bool
    fired: int = 0  # the last round in which it did


@dataclass(slots=True, eq=False)
class OrderedAction:
    action: Action
    target: Ship | None
    mount: Mount | None


@dataclass(slots=True, kw_only=True, eq=False)
class CrewOrders:
    """A player's orders for one person."""

    steps: tuple[OrderedAction, ...]
    waits: bool  # and leaves no action to tactics
    target: Ship | None
    friend: Ship | None
    mate: CrewMember | None
    swap_with: CrewMember | None
    system: System
    route_to: System
    for_damage: bool  # a scan adds to damage, and not to the attack
    weapons: int  # of a fire-linked set; 0 leaves it to tactics

    # Each of these may be NOT_GIVEN.
    speed: int
    evade: int
    maneuver: int
    reckless_dc: int = field(metadata={"saved_as": "dare"})
    follow: int
    lure: int


@dataclass(slots=True, kw_only=True, eq=False)
class ShipOrders:
    """A player's orders for the whole ship."""

    target: Ship | None
    retreat: int  # 1, 0 or NOT_GIVEN
    # The pilot holds every range but those to the ships in `close_on` and `back_off`.
    sets_courses: bool = field(metadata={"saved_as": "charts"})
    close_on: tuple[Ship, ...]
    back_off: tuple[Ship, ...]
    plots_escape: bool = False  # a navigator is to work on the trip
    fires: bool = False  # one of the crew is to attack


@dataclass(slots=True, kw_only=True, eq=False)
class Shown:
    """What a ship's enemies have seen of it, beyond its outside."""

    firepower: Firepower = field(default_factory=Firepower)
    dossier: Dossier = field(default_factory=Dossier)
    has_changed: bool = True  # since its firepower was summed up
    has_attacked: bool = False
    has_rammed: bool = False
    was_commanded: bool = False  # a gunner has used its commander's roll
    has_flown: bool = False  # it has made a Pilot check
    scanned_by: int = 0  # a bit for each team

    # The attacks by it, and on it
    last_target: Ship | None = None
    last_attacker: Ship | None = None
    attacked_in: int = -1  # a round
    was_hit: bool = False
    shields_held: bool = False  # against the last hit
    absorbed: int = 0  # by its shields, in all

    # The last change of range that it tried
    course: int = HOLD
    course_to: Ship | None = None
    course_round: int = -1

    def course_toward(self, other: Ship, round: int) -> int:
        """What it tried to do about the range to the other, in the round before this one."""
        steered_by = self.course_to
        if steered_by is None or self.course_round < round - 1:
            return HOLD
        return self.course if steered_by.leader_number == other.leader_number else HOLD


@dataclass(slots=True, eq=False)
class Squadron:
    """Like ships under like orders. It holds the foe that one of them chose last."""

    foe: Ship | None = None
    round: int = 0
    band: int = BOARDING  # from the ship that chose


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class CrewMember:
    EDITABLE = ("skills",)
    name: str
    place: int  # in `Ship.crew`
    stations: Station
    skills: tuple[int, ...]
    mounts: tuple[Mount, ...] = ()  # those that tactics give this gunner
    reloads: bool = False  # one of those mounts is a launcher
    initiative: int = 0
    halves_left: int = field(default=0, metadata={"saved_as": "halves"})  # of this turn
    took_major_action: bool = False  # in this turn
    extra_moves: int = field(default=0, metadata={"saved_as": "extra"})  # from the commander
    aid: int = 0  # added to this person's next roll
    orders: CrewOrders | None = ordered()

    def is_at(self, station: Station) -> bool:
        return self.stations & station != 0

    def start_turn(self) -> None:
        self.halves_left = HALVES + self.extra_moves
        self.took_major_action = False
        self.extra_moves = 0


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(Unit):
    """Its `size` is its rank among the sizes."""

    EDITABLE = (
        "name",
        "status",
        "hull",
        "full_hull",
        "shields",
        "cloak",
        "repairs",
        "initiative",
        "range",
        "damaged",
        "reduced",
        "boosted",
        "trip",
        "crew",
        "mounts",
    )
    build: Build
    identity: Identity = NAMELESS
    shields: int
    cloak: int  # added to its Defense until it attacks
    repairs: int  # hull points that can still be fixed
    initiative: int = 0
    has_initiative: bool = False
    orders: ShipOrders | None = ordered()

    # Crew and weapons
    crew: tuple[CrewMember, ...]
    turns: list[CrewMember]  # the crew in initiative order
    reordered: bool = False  # the commander has changed that order, for the next round
    pilot: CrewMember  # the one at the controls
    commanders: tuple[CrewMember, ...]
    mounts: tuple[Mount, ...]
    front_mounts: tuple[Mount, ...] = field(metadata={"saved_as": "front"})

    # Tactics
    standing_orders: StandingOrders = field(metadata={"saved_as": "doctrine"})
    foe: Ship | None = None  # the enemy that it steers by and fires at
    foe_is_stale: bool = field(default=True, metadata={"saved_as": "rethink"})
    foe_review_round: int = 0  # when it next looks for a better one
    nearest: int = BOARDING  # no enemy is nearer than this band
    retreating: bool = False
    rounds_closing: int = 0  # less those spent drawing off, for a leash
    squadron: Squadron = field(default_factory=Squadron)
    plan: FlightPlan = field(default_factory=FlightPlan)
    firepower: Firepower = field(default_factory=Firepower)
    shown: Shown = field(default_factory=Shown)
    shooters: tuple[CrewMember, ...]  # who would be aided
    operators: tuple[CrewMember, ...]  # who would be given an extra move
    wing_partner: Ship | None = field(default=None, metadata={"saved_as": "partner"})
    friend_to_guide: Ship | None = field(default=None, metadata={"saved_as": "consort"})

    # Flying
    ranges: list[int]  # the band to each ship; only those to enemies count
    range: NewRange = NewRange.UNCHANGED
    speed: Speed
    evasion: Evasion
    evading: bool = False  # the pilot tried to evade, and cannot attack
    pilot_fired: int = 0  # the last round in which the pilot attacked
    course: int = HOLD  # as to the foe
    running: bool = False  # from every enemy
    on_ordered_courses: bool = field(default=False, metadata={"saved_as": "charted"})
    flown_by_orders: bool = field(default=False, metadata={"saved_as": "steered"})
    strafed: Ship | None = None  # in the pilot's last turn
    inside_shields: bool = False  # for the one attack of a strafing run
    leaving: bool = False

    # Its wing. A ship that flies alone is its own leader.
    leader_number: int = field(default=-1, metadata={"saved_as": "flight"})
    wingman: Ship | None = None  # the next ship down its wing

    # Where it stands in a dogfight. The bonus and the shot are for front weapons, at the rival.
    rival: Ship | None = None
    pursuit: Maneuver = Maneuver.OTHER_ACTION  # how it is pursuing the rival, if it is
    pursuit_bonus: int = field(default=0, metadata={"saved_as": "edge"})
    has_shot: bool = False
    last_maneuver: Maneuver = Maneuver.OTHER_ACTION

    # What its pilot has chosen for this round of a dogfight
    maneuver: Maneuver = Maneuver.OTHER_ACTION
    maneuver_target: Ship | None = field(default=None, metadata={"saved_as": "mark"})
    reckless_dc: int = field(default=0, metadata={"saved_as": "dare"})
    follow: int = NOT_GIVEN  # whether to follow a rival who flies recklessly
    lure: int = HOLD  # whether evading takes a pursuer closer to its friends, or farther
    evades_on_losing: bool = field(default=True, metadata={"saved_as": "recovers"})
    settled: bool = False  # this round of its dogfight has been resolved

    # Power and damage, and what they add to the rolls of each System
    damaged: int = 0  # a bit for each System
    reduced: System = System.NONE
    boosted: System = System.NONE
    system_modifiers: list[int] = field(metadata={"saved_as": "trim"})

    # This round's gunnery
    limited_shots: int = 0
    coordinated_target: Ship | None = field(default=None, metadata={"saved_as": "called"})
    commander_die: int = field(default=0, metadata={"saved_as": "called_die"})
    commander_skill: int = field(default=0, metadata={"saved_as": "called_skill"})

    # The effects of the stations' actions
    scanned: Ship | None = None
    scan_until: int = -1
    scan_for_damage: bool = False
    angled: Ship | None = None
    angle_until: int = -1
    intercepted: Ship | None = None
    intercept_until: int = -1
    defensive_scan_until: int = field(default=-1, metadata={"saved_as": "guarded_until"})
    guided_until: int = -1
    jammed_until: int = -1
    motivated_until: int = -1
    diverted_until: int = -1
    calculations: int = 0  # a bit for each recent round with a success
    trip: Trip = Trip.NONE

    def start_cloaked(self, is_cloaked: bool) -> None:
        """Left to itself, a ship that has a cloak starts with it up."""
        if not self.cloak:
            Unit.start_cloaked(self, is_cloaked)
        if not is_cloaked:
            self.cloak = 0

    def reach_in_words(self) -> str:
        bands = [band.name for band in self.build.bands if band.fires]
        return bands[-1] if bands and self.mounts else ""

    def is_against(self, other: Ship) -> bool:
        return other.team != self.team and other.fighting

    def range_to(self, other: Ship) -> int:
        return self.ranges[other.number]

    def is_damaged(self, system: int) -> bool:
        return self.damaged & (1 << int(system)) != 0

    def set_damaged(self, system: int, is_damaged: bool) -> None:
        if is_damaged:
            self.damaged |= 1 << int(system)
        else:
            self.damaged &= ~(1 << int(system))

    @property
    def is_moving(self) -> bool:
        return self.speed.rank > STATIONARY

    @property
    def can_move(self) -> bool:
        return self.build.top_speed > STATIONARY

    @property
    def is_on_ground(self) -> bool:
        return self.build.ground != Ground.NO

    @property
    def is_under_cover(self) -> bool:
        return self.build.ground == Ground.COVERED

    @property
    def is_wingman(self) -> bool:
        return self.leader_number != self.number

    @property
    def is_in_wing(self) -> bool:
        return self.is_wingman or self.wingman is not None

    @property
    def is_pursuing(self) -> bool:
        return self.pursuit != Maneuver.OTHER_ACTION
