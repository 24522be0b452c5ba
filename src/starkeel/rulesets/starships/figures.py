"""The figures that a battle needs and never changes, worked out once from the catalogue and the
design.
"""

from dataclasses import dataclass
from enum import IntEnum

from starkeel.kit import Dice, Priority
from starkeel.rulesets.starships.catalog import Class, Skill, System


class Ground(IntEnum):
    NO = 0
    OPEN = 1
    COVERED = 2


@dataclass(frozen=True, slots=True)
class Band:
    """What a range means to one class."""

    name: str
    fires: bool
    limited: bool
    modifier: int


@dataclass(frozen=True, slots=True)
class Speed:
    name: str
    rank: int
    defense: int
    control: int


@dataclass(frozen=True, slots=True)
class Evasion:
    name: str
    dc: int = 0
    dodge: int = 0
    attack: int = 0
    pilot: int = 0


@dataclass(frozen=True, slots=True)
class Task:
    """An action's figures. A turn has two halves, and at most one `major` action: a standard or a
    full one.
    """

    halves: int
    major: bool
    # For each number of halves left after it, a bit for each Action that still fits
    leaves: tuple[int, ...]
    skill: Skill
    system: System
    dc: int
    effect: int


@dataclass(frozen=True, slots=True)
class Effects:
    """The effects of the actions of these names, which modify other rolls."""

    keep_formation: int
    strafe: int
    linked_attack: int
    motivate: int
    scan_target: int
    defensive_scan: int
    angle_shields: int
    coordinate_ships: int
    intercept: int
    reduce_power: int
    route_power: int
    divert_to_engines: int


@dataclass(frozen=True, slots=True)
class Recovery:
    result: int
    dice: Dice


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    name: str
    part: str
    notes: tuple[str, ...]
    linked: int  # how many are in the set
    damage: Dice
    multiplier: int
    most: int  # damage, from one of the set
    fire_control: int
    front: bool
    point_defense: bool
    ion: bool
    reloads: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    size_name: str
    ship_class: Class
    size_modifier: int
    maneuverability: int
    top_speed: int
    bands: tuple[Band, ...]
    recoveries: tuple[Recovery, ...]
    equipment: tuple[int, ...]  # the bonus for each System
    systems: int  # a bit for each that it has
    full_shields: int
    regeneration: int
    reduction: int
    mask: int
    drives: int
    limited_weapons: int
    dogfights: bool
    pursuable: bool
    ram_dice: int
    ground: Ground
    path: int
    reflex: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Doctrine:
    """The standing orders."""

    priority: Priority
    range: int
    retreat_hull: int
    jump_hull: int
    evade: int
    strafe: int
    rams: bool
    wings: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    speeds: tuple[Speed, ...]
    evasions: tuple[Evasion, ...]
    steady: Evasion  # the first of them
    base_defense: int
    range_by_target: bool
    evades_apart: bool
    initiative_each_round: bool
    speed_always_counts: bool
    fires_all_forward: bool
    effect_rounds: int
    surprise: int
    damage_share: int
    damage_penalty: int
    crash_dice: int
    ram_die: int
    # A game that was saved without these two plays on as it began.
    rounds_per_minute: int = 10
    stationary_has_control: bool = True
