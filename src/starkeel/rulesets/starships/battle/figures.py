"""The figures that a battle never changes, worked out once from the catalogue and the design."""

from dataclasses import dataclass, field
from enum import IntEnum

from starkeel.kit import Answer, CommonOrders, Dice
from starkeel.rulesets.starships.battle.scales import NOT_GIVEN
from starkeel.rulesets.starships.catalog import ShipClass, Skill, System


class Ground(IntEnum):
    """Whether a design is a ground target, and what cover it has."""

    NO = 0
    OPEN = 1
    COVERED = 2


@dataclass(frozen=True, slots=True)
class Band:
    """What a range band means to one class of ship."""

    name: str
    fires: bool
    limited: bool  # only a share of its weapons may fire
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
class ActionFigures:
    """What an action takes and does. A turn has two halves, and at most one major action."""

    halves: int
    major: bool  # it is a standard or a full action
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
class ShieldRecovery:
    """The shield points that a check of `result` or more restores."""

    result: int
    dice: Dice


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    name: str
    part: str
    notes: tuple[str, ...]  # its mount, and then its other options
    linked: int  # how many are in the set
    damage: Dice
    multiplier: int
    max_damage: int = field(metadata={"saved_as": "most"})  # from one of the set
    fire_control: int
    front: bool
    point_defense: bool
    ion: bool
    reloads: bool

    @property
    def average_damage(self) -> int:
        return (self.damage.lowest * self.multiplier + self.max_damage) // 2


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """What a ship's design gives it."""

    size_name: str
    ship_class: ShipClass
    size_modifier: int
    maneuverability: int
    top_speed: int
    bands: tuple[Band, ...]
    recoveries: tuple[ShieldRecovery, ...]
    equipment: tuple[int, ...]  # the bonus for each System
    systems: int  # a bit for each System that it has
    full_shields: int
    regeneration: int
    reduction: int  # damage reduction
    mask: int  # added to the DC of scanning it
    drives: int  # hyperdrives
    limited_weapons: int  # how many may fire in a round where fire is limited
    dogfights: bool
    pursuable: bool
    ram_dice: int
    ground: Ground
    path: int  # one strafing run hits all ground targets that share a number above 0
    reflex: int
    usual_hull: int = 100  # what an enemy presumes of a ship of its size

    def has_system(self, system: int) -> bool:
        return self.systems & (1 << int(system)) != 0


class ShieldDuty(IntEnum):
    """What the shield operator does first."""

    AS_NEEDED = 0
    ANGLE = 1
    RESTORE = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class StandingOrders(CommonOrders):
    """A range, a speed, a level of evasion or `strafe` may be NOT_GIVEN."""

    range: int
    jump_hull: int
    evade: int
    strafe: int  # 1 for always, or 0 for never
    rams: bool
    wings: bool
    always_wings: bool = False
    may_ram: bool = False  # it is left to tactics
    speed: int = NOT_GIVEN
    dogfight: Answer = Answer.NOT_GIVEN
    shields: ShieldDuty = ShieldDuty.AS_NEEDED
    scans_for_damage: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    speeds: tuple[Speed, ...]
    evasions: tuple[Evasion, ...]
    base_defense: int
    range_by_target: bool
    evades_apart: bool  # a pilot cannot both change range and evade
    initiative_each_round: bool
    speed_always_counts: bool
    fires_all_forward: bool
    effect_rounds: int
    surprise: int
    damage_share: int
    damage_penalty: int
    crash_dice: int
    ram_die: int
    # A game that was saved without these plays on as it began.
    rounds_per_minute: int = 10
    stationary_has_control: bool = True
    limited_share: int = 25
