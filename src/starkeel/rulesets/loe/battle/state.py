"""What a battle holds. A ship's `hull` is its MDP, and a flight's is its number of planes."""

from __future__ import annotations

from dataclasses import dataclass, field

from starkeel.kit import ordered, worked_out
from starkeel.kit.plane import MAX_DISTANCE, PlaneBattle, PlaneShip
from starkeel.rulesets.loe.catalog import DamageType


@dataclass(frozen=True, slots=True, kw_only=True)
class Battery:
    """A ship's guns of one kind, or the planes of a flight."""

    name: str
    guns: int
    attack: int  # what a die must show to hit
    range: int
    type: DamageType
    level: int
    evasion: int = 0  # added to the target's evasion rolls
    armor: int = 0  # added to the target's armor saves
    independent: bool = True  # its guns need not fire at the ship's target
    firepower: int  # hits in ten rounds, for tactics


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """The figures of a ship that no battle changes."""

    hull_name: str
    evasion: int  # the hull's number less its bonus
    least_roll: int  # the least that a die must show to evade or save
    armor: int = 0
    resistances: tuple[int, ...] = (0, 0, 0)  # by DamageType
    full_barrier: int = 0
    longest_gun_range: int = field(metadata={"saved_as": "longest"})


@dataclass(frozen=True, slots=True)
class BatteryOrder:
    battery: Battery
    targets: tuple[Ship, ...]  # dealt out to the guns in turn
    hold: bool


@dataclass(frozen=True, slots=True)
class Orders:
    batteries: tuple[BatteryOrder, ...]
    stay_aboard: bool = field(metadata={"saved_as": "wait"})
    launch: bool = False  # whatever the standing orders say


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(PlaneShip):
    """A ship or, if it is `auxiliary`, a flight of planes."""

    build: Build
    batteries: tuple[Battery, ...]
    barrier: int = 0
    flights: tuple[Ship, ...] = ()
    plane_kinds: tuple[str, ...] = ()  # all that its hangars were built with, such as "TL3"
    launch_range: int = MAX_DISTANCE  # its planes stay aboard until an enemy is this near
    orders: Orders | None = ordered()

    # While an enemy battery shares out its guns: this ship's share, and who was chosen before it.
    guns_aimed: int = worked_out(0)
    previous_target: Ship | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    barrier_first: bool  # the barrier takes hits before the armor saves
    stranded_leave: bool  # planes leave the battle once their carrier has gone
    has_planes: bool


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(PlaneBattle[Ship]):
    rulings: Rulings
