"""What a battle holds. A `Ship` is any unit, and a warship is one that is not a vehicle."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

from starkeel.kit import Answer, ordered, worked_out
from starkeel.kit.plane import MAX_DISTANCE, PlaneBattle, PlaneShip
from starkeel.rulesets.sphere.catalog import DamageType, Hunts


class Duty(IntEnum):
    """What a weapon does in a turn."""

    EITHER = 0  # it defends if a missile comes, and otherwise attacks
    ATTACK = 1
    DEFEND = 2
    HOLD = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    """A weapon's finished figures, with what its unit and that unit's mission add to them."""

    name: str
    variant: str
    kind: DamageType
    range: int
    damage: int
    penetration: int
    strength: int
    accuracy: int
    point_blank_accuracy: int
    still_accuracy: int
    period: int
    limited: bool  # it can run out of shots
    tracking: int  # against a vehicle's agility: agility, speed, sensors or guidance
    ship_accuracy: int  # added against a warship: agility or guidance
    weak_points: int  # added to strength at point-blank
    jammable: bool  # the target's ECM counts against its tracking
    evasion: int  # a missile's
    defence: int  # all that it sets against a missile's evasion
    duty: Duty  # unless it has orders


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
    defends: Answer = Answer.NOT_GIVEN  # what tactics chose, while this turn's missiles fly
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
        """The damage that it can do in 12 turns, rounded up. Tactics compare guns by it."""
        if self.shots <= 0:
            return 0
        period = max(1, self.weapon.period)
        return (12 * self.weapon.damage + period - 1) // period

    @property
    def duty(self) -> Duty:
        order = self.order
        return self.weapon.duty if order is None else order.duty


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """The figures of a unit that no battle changes."""

    hull: str
    loadout: str
    mission: str
    warship: bool
    hunts: Hunts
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

    # For tactics.
    sniping_range: int  # within which it does better to keep still; -1 if it does not


@dataclass(slots=True, eq=False)
class Orders:
    launch: bool


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(PlaneShip):
    build: Build
    weapons: tuple[Gun, ...]  # the guns and then the missiles
    guns: tuple[Gun, ...]  # the best at defending first
    missiles: tuple[Gun, ...]
    endurance: int  # turns of combat left
    sink: int = 0  # energy held

    # The standing orders of these rules.
    chooses_defenders: bool = False  # `defend` is left to tactics
    keep_still: Answer = Answer.NOT_GIVEN
    save_shots: Answer = Answer.NOT_GIVEN
    launch_range: int = MAX_DISTANCE

    # What has happened this turn.
    fired: bool = False
    emptied: bool = False  # a weapon has fired its last shot
    guns_called: int = 0  # how many of its guns have been called on to defend it
    missiles_aimed: int = worked_out(0)  # how many one team has fired at it
    missiles_team: int = worked_out(0)

    aboard: str = ""  # the name of its carrier, until the muster has found it
    orders: Orders | None = ordered()


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    point_blank: int
    defender_rolls_sink: bool
    sink_recovery: int
    defensive_fire: bool
    every_turn_drains: bool  # batteries run down even in a turn without firing
    has_missiles: bool
    has_craft: bool  # some unit starts aboard a carrier


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(PlaneBattle[Ship]):
    rulings: Rulings
