"""The columns of the catalogue."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

from starkeel.kit import Dice, Row, RowType, Rules, as_words, column, limits, memoized

POINT_DEFENSE_GAP = 5  # only point defense can hit a strafer that is this many sizes smaller


class PartKind(IntEnum):
    FITTING = 0
    HYPERDRIVE = 1
    LIFE_SUPPORT = 2
    SHIELD_GENERATOR = 3
    WEAPON = 4
    ARMOR = 5
    SENSORS = 6
    COMMUNICATIONS = 7
    MASK = 8
    CLOAK = 9


class ShipClass(IntEnum):
    FIGHTER = 0
    TRANSPORT = 1
    CAPITAL = 2
    STATION = 3


class Skill(IntEnum):
    PILOT = 0
    GUNNERY = 1
    COMMAND = 2
    COMPUTER_USE = 3
    KNOWLEDGE = 4
    ASTROGATION = 5
    REPAIR = 6


class System(IntEnum):
    """What can be damaged, or given more or less power. Its number is a face of the damage die."""

    NONE = 0
    ENGINES = 1
    WEAPONS = 2
    SHIELDS = 3
    SENSORS = 4
    COMMUNICATIONS = 5
    HYPERDRIVE = 6


SYSTEM_NAMES = [as_words(system.name) for system in System if system != System.NONE]


class ActionTime(IntEnum):
    """How much of a turn an action takes."""

    FREE = 0
    MOVE = 1
    STANDARD = 2
    FULL = 3


@dataclass(frozen=True, kw_only=True)
class Part(Row):
    section = "parts"
    kind: PartKind = column(PartKind.FITTING, listed=False)
    cost: int = column(0, high=limits.COUNT)
    tons: Fraction = column(Fraction(0), high=limits.COUNT)
    cost_per_person: int = 0
    tons_per_person: Fraction = Fraction(0)
    tons_per_person_week: Fraction = Fraction(0)
    recharge: Fraction = Fraction(0)  # for each person-week
    # A hyperdrive adds these three. `root` is the cube root of the most tons of the ship's size.
    size_cost: int = 0  # times root, over its rating squared
    size_tons: Fraction = Fraction(0)  # times root
    rating_tons: int = 0  # over its rating
    hull: int = column(0, high=1000)
    shields: int = column(0, high=1000)
    cargo: int = 0
    crew_saved: int = 0
    regeneration: int = 0  # shield points a minute
    damage: Dice = column(Dice())
    multiplier: int = column(1, low=1, high=1000)
    ammunition: int = column(0, high=1000)  # shots, with a reload after each; 0 needs none
    ion: bool = False
    heavy: bool = False  # too slow for point defense
    reduction: int = 0
    bonus: int = column(0, high=100)


@dataclass(frozen=True, kw_only=True)
class Size(Row):
    section = "sizes"
    ship_class: ShipClass = ShipClass.FIGHTER
    modifier: int = column(0, low=-100, high=100)
    max_tonnage: int = column(1, low=1, high=limits.COUNT)
    crew: int = 1
    ram_dice: int = column(1, high=limits.DICE)


@dataclass(frozen=True, kw_only=True)
class Maneuverability(Row):
    section = "maneuverability"
    modifier: int = column(0, low=-100, high=100)
    index: Fraction = Fraction(1)


@dataclass(frozen=True, kw_only=True)
class Range(Row):
    """The attack modifier for each class. A class with none cannot fire."""

    section = "ranges"
    fighter: int | None = column(None, low=-100, high=100)
    transport: int | None = column(None, low=-100, high=100)
    capital: int | None = column(None, low=-100, high=100)
    limited_from: ShipClass | None = None

    def limits(self, ship_class: ShipClass) -> bool:
        """Can a ship of this class fire only a share of its weapons here?"""
        return self.limited_from is not None and ship_class >= self.limited_from


@dataclass(frozen=True, kw_only=True)
class SpeedClass(Row):
    section = "speeds"
    spaces: int = 0  # the least speed that reaches it
    defense: int = column(0, low=-100, high=100)
    control: int = column(0, low=-100, high=100)


@dataclass(frozen=True, kw_only=True)
class EvasionLevel(Row):
    section = "evasion"
    dc: int = column(10, high=100, label="DC")
    dodge: int = column(0, high=100)
    attack: int = column(0, low=-100, high=100)
    pilot: int = column(0, low=-100, high=100)


@dataclass(frozen=True, kw_only=True)
class ShieldRestoration(Row):
    """The shield points that a check of `result` or more restores, for each class."""

    section = "restoring"
    result: int = column(10, high=100)
    fighter: Dice = column(Dice())
    transport: Dice = column(Dice())
    capital: Dice = column(Dice())


@dataclass(frozen=True, kw_only=True)
class CrewQuality(Row):
    section = "crews"
    skill: int = column(0, low=-100, high=100)
    gunnery: int = column(0, low=-100, high=100)


@dataclass(frozen=True, kw_only=True)
class ActionRow(Row):
    """One action at a station. `about` says what its `effect` counts."""

    section = "actions"
    takes: ActionTime = ActionTime.STANDARD
    skill: Skill | None = None
    dc: int = column(0, high=100, label="DC")
    effect: int = column(0, high=100)
    system: System = column(System.NONE, listed=False)


@memoized
def standard_rows(rules: Rules, kind: type[RowType]) -> Sequence[RowType]:
    """The rows of a scale whose steps the rules name. Rows that house rules add are left out."""
    return [rules.row(kind, name) for name in rules.book["catalog"][kind.section]]


def class_column(ship_class: ShipClass) -> str:
    """The column of a table by class. A station counts as a capital ship."""
    return min(ship_class, ShipClass.CAPITAL).name.lower()
