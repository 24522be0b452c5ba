"""The columns of the catalogue."""

from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import Any

from starkeel.kit import Row, column

ZERO = Fraction(0)
ONE = Fraction(1)
MODIFIER: dict[str, Any] = {"low": -1_000, "high": 1_000}


class DamageType(IntEnum):
    KINETIC = 0
    ENERGY = 1
    MISSILE = 2


class Role(IntEnum):
    WEAPON = 0
    SHIP_GUN = 1
    ARMOR = 2
    THRUSTER = 3
    POWER_PLANT = 4


class Hunts(IntEnum):
    """The kind of enemy that a mission goes after."""

    ANYTHING = 0
    VEHICLES = 1
    SHIPS = 2


@dataclass(frozen=True, kw_only=True)
class Part(Row):
    """An armor's figures are for each level, apart from the two that are called base."""

    section = "parts"
    role: Role = column(Role.WEAPON, listed=False)
    type: DamageType = DamageType.KINETIC
    firepower: int = 0
    extra_strength: int = 0  # an anti-ship weapon's, on top of its firepower
    range: int = column(0, high=10_000)
    accuracy: int = column(0, **MODIFIER)
    damage: int = 1
    armor_piercing: bool = False
    shots: int = 0  # 0 is no limit
    guidance: int = 0
    evasion: int = 0  # a missile's, against defensive fire
    armor: int = 0
    kinetic_armor: int = 0  # besides `armor`; missiles are projectiles too
    energy_armor: int = 0
    hp: Fraction = column(ZERO, label="HP")  # a share of the hull's own
    slowing: Fraction = ZERO  # off both agility and speed
    agility: int = 0
    speed: int = 0
    output: int = 0
    endurance: int = 0  # 0 is no limit
    pip: Fraction = column(ZERO, label="PIP")
    base_pip: int = column(0, label="Base PIP")
    cip: int = column(0, label="CIP")
    dust: int = 0
    space: int = 0
    base_space: int = 0
    power: int = 0

    @property
    def is_weapon(self) -> bool:
        return self.role in (Role.WEAPON, Role.SHIP_GUN)


@dataclass(frozen=True, kw_only=True)
class Hull(Row):
    section = "hulls"
    ship: bool = column(False, listed=False)
    pip: int = column(0, label="PIP")
    cip: int = column(0, label="CIP")
    dust: int = 0
    space: int = 0
    external: int = 0
    armor: int = 0
    structure: int = 0
    hp: int = column(1, low=1, label="HP")
    agility: int = column(0, **MODIFIER)
    speed: int = column(0, **MODIFIER)
    evasion: int = column(0, **MODIFIER)
    sensors: int = 0
    ecm: int = column(0, label="ECM")
    energy_threshold: int = 0
    sink_size: int = 0
    deck_points: int = 0  # that a vehicle takes, or a ship holds
    coefficient: int = 1
    space_growth: int = 0
    external_growth: int = 0
    deck_growth: Fraction = ZERO
    growth_cost: int = 0  # in PIP, and again in CIP
    extra_growth: int = 0
    atmosphere_penalty: int = 0


@dataclass(frozen=True, kw_only=True)
class Variation(Row):
    """What a format or an upgrade adds to a weapon's multipliers and modifiers."""

    firepower: Fraction = column(ZERO, high=100)
    range: Fraction = column(ZERO, high=100)
    accuracy: int = column(0, **MODIFIER)
    agility_penalty: int = 0
    space: Fraction = column(ZERO, high=100)
    power: Fraction = column(ZERO, high=100)
    cost: Fraction = column(ZERO, high=100)


@dataclass(frozen=True, kw_only=True)
class Format(Variation):
    section = "formats"
    period: int = column(1, low=1, label="fires every", words="{} turns".format)
    point_blank_accuracy: int = 0
    # In a turn without moving
    still_accuracy: int = column(0, label="accuracy", words="+{} when still".format)


@dataclass(frozen=True, kw_only=True)
class Upgrade(Variation):
    section = "upgrades"
    scale: Fraction = column(ONE, high=1)  # of space, power and cost
    damage: int = 0
    shots: int = 0


@dataclass(frozen=True, kw_only=True)
class Mission(Row):
    section = "missions"
    hunts: Hunts = Hunts.ANYTHING
    uses_speed: bool = False
    ship_accuracy: int = column(0, **MODIFIER)
    defensive_accuracy: int = column(0, **MODIFIER)
    evasion: int = column(0, **MODIFIER)
