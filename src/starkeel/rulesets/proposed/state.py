"""What a battle holds. Hull and health are in quarters, since an aimed shot splits 3 to 1."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from starkeel.kit import NEVER, ordered
from starkeel.kit.plane import Mover, Plane
from starkeel.rulesets.proposed.catalog import Kind, Role

QUARTERS = 4


@dataclass(frozen=True, slots=True)
class Aim:
    role: Role = Role.HULL
    part: int = -1  # a place in the catalogue, or any part in that role


@dataclass(frozen=True, slots=True)
class Rate:
    shots: int
    period: int  # rounds from one salvo to the next


@dataclass(slots=True, eq=False)
class GunOrder:
    target: Ship | None
    aim: Aim | None
    hold: bool
    single: bool


@dataclass(slots=True, kw_only=True, eq=False)
class Gun:
    name: str
    fixed: bool
    kind: Kind
    range: int
    damage: int
    split_damage: int
    hit_rating: int
    firepower: int  # damage in a while, for tactics; 0 once it is destroyed
    usual: Rate  # the burst, if it has one
    single: Rate
    ready: int = 0  # the round from which it can fire
    order: GunOrder | None = ordered()


class Gift(IntEnum):
    """What parts add up to, for as long as they work."""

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
class Fitting:
    """What an external part is."""

    name: str
    part: int
    role: Role
    full_health: int
    gifts: tuple[int, ...]  # by Gift
    message_range: int


@dataclass(slots=True, eq=False)
class Feature:
    """An external part."""

    fitting: Fitting
    health: int
    gun: Gun | None
    working: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """What no battle changes."""

    ship_class: str
    internals: str
    gifts: tuple[int, ...]  # of the hull and the internal parts
    message_range: int  # likewise
    fixed_rounding: int
    bonus_per_projector: bool  # or else for each shield that has one
    bay_capacity: int
    hidden_bays: bool  # no external part can be shot to close them
    escape_rounds: int
    aim: Aim


@dataclass(slots=True, kw_only=True, eq=False)
class Orders:
    message: str
    speaks: bool
    aim: Aim | None
    jump: bool
    stay: bool  # do not start the drive, and stop it if it is charging
    launch: bool
    wait: bool  # stay aboard
    dock: Ship | None


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(Mover):
    GRAIN = QUARTERS
    build: Build
    guns: tuple[Gun, ...]
    features: tuple[Feature, ...]
    maneuverability: int = 0
    best_rating: int = 0
    kinetic_shield: int = 0
    energy_shield: int = 0
    full_kinetic: int = 0
    full_energy: int = 0
    message_range: int = 0
    energy_boost: int = 0  # how much of each energy gun's damage is from a power core
    has_drive: bool = False
    bays_work: bool = False
    bays_used: int = 0
    wounded: bool = False  # a part has lost its last health this round
    jumps: int = NEVER  # the round at whose end it leaves
    aboard: str = ""  # the name of its carrier, until the muster has found it
    orders: Orders | None = ordered()

    def has_room_for(self, craft: Ship) -> bool:
        """A carrier cannot itself be carried."""
        fits = self.bays_used + craft.size <= self.build.bay_capacity
        return self.fighting and self.bays_work and fits and craft.build.bay_capacity == 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    base_speed: int
    maneuverability_per_speed: int
    projector_drains: bool
    shield_recovery: int
    docking_range: int
    has_craft: bool
    # A game that was saved without these two plays on as it began.
    shields_in_sight: bool = False
    sight_needs_relay: bool = False


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Plane[Ship]):
    rulings: Rulings
