"""What a battle holds. Hull and health are in quarters, since an aimed shot splits 3 to 1."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum

from starkeel.kit import NEVER, Answer, ordered
from starkeel.kit.plane import PlaneBattle, PlaneShip
from starkeel.rulesets.proposed.catalog import DamageType, Role
from starkeel.rulesets.proposed.design.parts import mounted_title

QUARTERS = 4
ANY_PART = -1


@dataclass(frozen=True, slots=True)
class Aim:
    """Where on a ship a shot is aimed."""

    role: Role = Role.HULL
    part: int = ANY_PART  # an index in the catalogue


AT_WEAPONS = Aim(Role.WEAPONS)


@dataclass(frozen=True, slots=True)
class FireRate:
    shots: int
    period: int  # rounds from one salvo to the next


@dataclass(slots=True, eq=False)
class GunOrder:
    target: Ship | None
    aim: Aim | None
    hold: bool
    single: bool
    burst: bool = False


@dataclass(slots=True, kw_only=True, eq=False)
class Gun:
    name: str
    fixed: bool
    kind: DamageType
    range: int
    damage: int
    split_damage: int  # to each shield, if it meets a kinetic one
    hit_rating: int
    firepower: int  # for tactics; 0 once it is destroyed
    usual_rate: FireRate = field(metadata={"saved_as": "usual"})  # the burst, if it has one
    single_rate: FireRate = field(metadata={"saved_as": "single"})
    ready: int = 0  # the round from which it can fire
    order: GunOrder | None = ordered()


class PartBonus(IntEnum):
    """The figures that parts add to, for as long as they work."""

    MANEUVERABILITY = 0
    VIEW_RANGE = 1
    KINETIC_SHIELD = 2
    ENERGY_SHIELD = 3
    KINETIC_PROJECTORS = 4
    ENERGY_PROJECTORS = 5
    SHIELD_BONUS = 6
    ENERGY_DAMAGE = 7
    DRIVES = 8


@dataclass(frozen=True, slots=True)
class PartSpec:
    """The figures of an external part that no battle changes."""

    name: str
    part: int  # its index in the catalogue
    role: Role
    full_health: int
    bonuses: tuple[int, ...] = field(metadata={"saved_as": "gifts"})  # by PartBonus
    message_range: int
    aim: Aim = AT_WEAPONS  # at parts of this kind


@dataclass(slots=True, eq=False)
class ExternalPart:
    """A part that can be seen, aimed at and destroyed."""

    spec: PartSpec = field(metadata={"saved_as": "fitting"})
    health: int
    gun: Gun | None
    working: bool = True

    @property
    def is_fixed(self) -> bool:
        return self.gun is not None and self.gun.fixed

    @property
    def title(self) -> str:
        return mounted_title(self.spec.name, self.is_fixed)


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """A ship's figures and standing orders, which no round of a battle changes."""

    ship_class: str
    internals: str  # the internal parts, in words
    # What the hull and the internal parts give, by PartBonus.
    bonuses: tuple[int, ...] = field(metadata={"saved_as": "gifts"})
    message_range: int  # of the internal parts
    fixed_rounding: int
    bonus_per_projector: bool  # a core boosts each projector, rather than each shield
    bay_capacity: int
    hidden_bays: bool  # no external part can be shot to close them
    escape_rounds: int  # that its drive takes to charge
    bare_hull: int = 0  # what it would have with no reinforcement

    # From its standing orders.
    aim: Aim
    has_aim_order: bool = True
    bursts: Answer = Answer.NOT_GIVEN
    launch: Answer = Answer.NOT_GIVEN


@dataclass(slots=True, eq=False)
class Reputation:
    """What has been learned in this battle of a team's ships that look the same from outside."""

    hull: int  # what they are taken to have: the bare hull, until one has outlasted that


@dataclass(slots=True, kw_only=True, eq=False)
class Orders:
    message: str
    has_message: bool = field(metadata={"saved_as": "speaks"})  # compiled rules cannot read text
    aim: Aim | None
    jump: bool
    # It does not start its drive, and stops it if it is charging.
    no_jump: bool = field(metadata={"saved_as": "stay"})
    launch: bool
    stay_aboard: bool = field(metadata={"saved_as": "wait"})
    dock: Ship | None


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(PlaneShip):
    GRAIN = QUARTERS
    build: Build
    guns: tuple[Gun, ...]
    externals: tuple[ExternalPart, ...] = field(metadata={"saved_as": "features"})
    kinetic_shield: int = 0
    energy_shield: int = 0

    # What follows from the parts that are working. `update_stats` sets these.
    maneuverability: int = 0
    best_rating: int = 0  # the highest hit rating among its guns
    full_kinetic: int = 0
    full_energy: int = 0
    message_range: int = 0
    energy_boost: int = 0  # how much of each energy gun's damage is from a power core
    kinetic_shield_boost: int = 0  # how much of each shield is from inside the ship
    energy_shield_boost: int = 0
    weak_spot: Aim = AT_WEAPONS  # the weapon that an enemy does best to aim at
    weak_spot_pays_from: int = NEVER  # with more hull than this left
    has_drive: bool = False
    bays_work: bool = False

    reputation: Reputation | None = None
    bays_used: int = 0
    invites_aim: bool = False  # as the round began, its weapons were a better mark than its hull
    part_hit: bool = False  # this round
    # A part has lost its last health this round.
    part_wrecked: bool = field(default=False, metadata={"saved_as": "wounded"})
    # The round at whose end it leaves.
    jump_round: int = field(default=NEVER, metadata={"saved_as": "jumps"})
    aboard: str = ""  # the name of its carrier, until the muster has found it
    orders: Orders | None = ordered()

    def has_room_for(self, craft: Ship) -> bool:
        """Can this craft come aboard? A carrier cannot itself be carried."""
        fits = self.bays_used + craft.size <= self.build.bay_capacity
        return self.fighting and self.bays_work and fits and craft.build.bay_capacity == 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    base_speed: int
    maneuverability_per_speed: int
    projector_drains: bool  # a lost projector takes its points from what is left of the shield
    shield_recovery: int
    docking_range: int
    has_craft: bool  # some ship has bays
    # A game that was saved without these two plays on as it began.
    shields_in_sight: bool = False
    sight_needs_relay: bool = False


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(PlaneBattle[Ship]):
    rulings: Rulings
