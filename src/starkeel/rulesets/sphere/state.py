"""What a battle holds. As elsewhere on the plane, a `Ship` is any unit; a warship is one that is
not a vehicle.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from starkeel.kit import ordered
from starkeel.kit.plane import Mover, Plane
from starkeel.rulesets.sphere.catalog import Kind, Prey


class Duty(IntEnum):
    """What a weapon does in a turn."""

    EITHER = 0  # it defends if a missile comes, and otherwise attacks
    ATTACK = 1
    DEFEND = 2
    HOLD = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    """A finished line, with what its bearer and its bearer's mission add to it."""

    name: str
    variant: str
    kind: Kind
    range: int
    damage: int
    penetration: int
    strength: int
    accuracy: int
    point_blank_accuracy: int
    still_accuracy: int
    period: int
    limited: bool  # it can run out of shots
    # Set against a vehicle's agility: agility, an interceptor's speed, sensors or guidance
    tracking: int
    ship_accuracy: int  # added against a ship: agility or guidance
    weak_points: int  # added to strength at point-blank
    jammable: bool  # the target's ECM counts against its tracking
    evasion: int  # a missile's
    defence: int  # all that it sets against a missile's evasion
    duty: Duty


@dataclass(slots=True, eq=False)
class GunOrder:
    target: Ship | None
    duty: Duty


@dataclass(slots=True, eq=False)
class Gun:
    """A gun or a missile launcher."""

    weapon: Weapon
    shots: int
    ready: int = 0  # the round from which it can fire
    # It has a chance against every unit in the battle, so tactics need not ask
    hurts_all: bool = False
    order: GunOrder | None = ordered()

    def is_ready(self, round: int) -> bool:
        return self.ready <= round and self.shots > 0

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def range(self) -> int:
        return self.weapon.range

    @property
    def firepower(self) -> int:
        """Damage in a while, for tactics; 0 once it is empty."""
        return (
            (12 * self.weapon.damage - 1) // max(1, self.weapon.period) + 1 if self.shots > 0 else 0
        )

    @property
    def duty(self) -> Duty:
        order = self.order
        return self.weapon.duty if order is None else order.duty


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """What no battle changes."""

    hull: str
    loadout: str
    mission: str
    warship: bool
    hunts: Prey
    kinetic_armor: int
    energy_armor: int
    structure: int
    agility: int
    evasion: int
    ecm: int
    energy_threshold: int
    sink_size: int
    deck_points: int
    on_batteries: bool
    gunslinger: bool  # most of its guns are better at point-blank
    dive_bomber: bool  # its guns find a ship's weak points
    sniping_range: int  # within which it does better to keep still; -1 if it does not


@dataclass(slots=True, eq=False)
class Orders:
    launch: bool


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(Mover):
    build: Build
    weapons: tuple[Gun, ...]
    guns: tuple[Gun, ...]  # the best at defending first
    missiles: tuple[Gun, ...]
    endurance: int  # turns of combat left
    sink: int = 0  # energy held
    fired: bool = False  # this turn
    emptied: bool = False  # a weapon has fired its last shot this turn
    guns_called: int = 0  # how many of its guns have been called on to defend it this turn
    volley: int = 0  # the last one aimed at it: a team's missiles, or its guns, in one turn
    incoming: int = 0  # the damage aimed at it in that volley
    aboard: str = ""  # the name of its carrier, until the muster has found it
    orders: Orders | None = ordered()


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    point_blank: int
    defender_rolls_sink: bool
    sink_recovery: int
    defensive_fire: bool
    every_turn_drains: bool
    has_missiles: bool
    has_craft: bool


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Plane[Ship]):
    rulings: Rulings
