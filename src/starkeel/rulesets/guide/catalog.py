"""The columns of the catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from starkeel.kit import Dice, Row, as_words, column, join_words, limits

LARGEST_HOLD = 10_000  # a die is rolled for each unit in a damaged one
LOSSES = {
    "crew_room": "room for {} crew",
    "years": "{} yr of range",
    "speed": "{}c of speed",
    "halts": "{} from the FTL level that it halts",
    "field": "{} ly of its field",
    "attack_d6": "{}d6 from its attack",
    "fighters_aboard": "{} of the fighters aboard",
    "ram": "{} from the damage that it stops",
    "defense": "{} from its defense roll",
    "scan_range": "{} ly of its range",
    "vs_cloak": "{} from its bonus against cloaks",
    "passengers": "{} of its berths",
    "cargo": "room for {} cargo",
    "capture_size": "{} from the size that it carries",
}


def losses(effect: Mapping[str, int]) -> str:
    """Put an effect of damage into words."""
    return join_words(
        LOSSES[key].format(amount) if key in LOSSES else f"{amount} from its {as_words(key)}"
        for key, amount in effect.items()
    )


class Slot(IntEnum):
    LIFE_SUPPORT = 0
    FTL = 1
    WEAPON = 2
    DEFENSE = 3
    SENSOR = 4
    CARGO = 5
    MISC = 6


SLOTS = [slot.name.lower() for slot in Slot]  # as a design file names them


class Role(IntEnum):
    MODULE = 0
    CORE = 1
    AI = 2
    SIM = 3
    FIGHTER = 4


class Types(IntEnum):
    """The list from which a part's `type` is chosen."""

    NONE = 0
    WEAPON = 1
    DEFENSE = 2


class Tech(IntEnum):
    ENERGY = 0
    BIOTECH = 1
    FTL = 2
    SCANNING = 3
    MANUFACTURING = 4
    STEALTH = 5
    ESPIONAGE = 6
    SCIENTIFIC_METHOD = 7
    MASS_WEAPONS = 8
    ENERGY_WEAPONS = 9
    MASS_DEFENSE = 10
    ENERGY_DEFENSE = 11


@dataclass(frozen=True, kw_only=True)
class Part(Row):
    section = "parts"
    role: Role = column(Role.MODULE, listed=False)
    slot: Slot = column(Slot.MISC, listed=False)
    types: Types = column(Types.NONE, listed=False)
    slots: int = 0
    crew: int = column(0, low=-limits.FIGURE)
    cost: int = 0

    life_support_slots: int = column(0, label="life")
    ftl_slots: int = column(0, label="FTL")
    weapon_or_sensor_slots: int = column(0, label="weapon or sensor")
    weapon_slots: int = column(0, label="weapon")
    defense_slots: int = column(0, label="defense")
    sensor_slots: int = column(0, label="sensor")
    cargo_slots: int = column(0, label="cargo")
    misc_slots: int = column(0, label="misc")

    crew_room: int = 0
    years: int = 0
    speed: int = column(0, words="{}c".format)
    charge: int | None = None
    solar: bool = column(False, listed=False)
    refuel_cost: int = 0
    halts: int = column(0, label="halts FTL")
    field: int = column(0, words="{} ly".format)

    attack: Dice | None = None
    anti_fighter: bool = column(False, listed=False)
    fighters: int = 0
    ram: int = column(0, label="damage stopped")
    armor: int = 0
    hull: int = 0
    threshold: int = 0
    vs_ships: int = column(0, label="against ships", words="+{}".format)
    vs_ships_d6: int = column(0, label="dice against ships", words="+{}d6".format, high=limits.DICE)
    kamikaze: bool = column(False, listed=False)
    jamming: int = 0

    defense: Dice | None = None
    counts_as: str = column("", listed=False)  # the type of a defense that has no choice of one
    fleet_defense: int = 0
    phalanx: int = 0

    rating: int = 0
    scan_range: int = column(0, words="{} ly".format)
    far_only: bool = column(False, listed=False)
    attack_bonus: int = 0
    defense_bonus: int = 0
    vs_cloak: int = column(0, label="against cloaks", words="+{}".format)
    stealth: int = 0
    # The net sensor rating from which it is known
    chemicals_at: int | None = column(None, listed=False)
    crew_at: int | None = column(None, listed=False)
    species_at: int | None = column(None, listed=False)
    finds_biosphere: bool = column(False, listed=False)
    finds_population: bool = column(False, listed=False)

    passengers: int = column(0, high=LARGEST_HOLD)
    cargo: int = column(0, high=LARGEST_HOLD)
    capture_size: int = 0
    captive_risk: int = column(0, words="{}%".format, high=100)

    crew_saved: int = 0
    cloak: int = 0
    repair_hull: int = 0
    repair_levels: int = 0
    resupplies: int = 0
    decoy: int = column(0, words="{}%".format, high=100)
    defense_d6: int = column(0, label="defense", words="+{}d6".format, high=limits.DICE)
    damage_d6: int = column(0, label="attack", words="+{}d6".format, high=limits.DICE)
    double_attack: bool = False

    tech: Mapping[str, int] | None = None
    damage_effect: Mapping[str, int] | None = column(
        None, label="each point of damage takes", words=losses
    )

    @cached_property
    def is_module(self) -> bool:
        """Does it have levels that count towards size and hull, and that can be damaged?"""
        return self.role not in (Role.SIM, Role.FIGHTER)

    @cached_property
    def figures(self) -> dict[str, int]:
        """Its columns of numbers and flags that are not 0."""
        stated = {key: getattr(self, key) for key in self.stated}
        return {key: value for key, value in stated.items() if value and type(value) in (int, bool)}

    @cached_property
    def takes_slots(self) -> bool:
        return self.is_module and self.role != Role.CORE


@dataclass(frozen=True, kw_only=True)
class WeaponType(Row):
    section = "weapon_types"
    strong_against: tuple[str, ...] = ()
    weak_against: tuple[str, ...] = ()
    tech: Tech = Tech.ENERGY
    organic: bool = column(False, listed=False)  # Bio-Sensors find it


@dataclass(frozen=True, kw_only=True)
class DefenseType(Row):
    section = "defense_types"
    tech: Tech = Tech.ENERGY


@dataclass(frozen=True, kw_only=True)
class Conversion(Row):
    section = "conversions"
    source: Slot = column(Slot.MISC, listed=False)
    result: Slot = column(Slot.MISC, listed=False)
    gives_up: int = 1
    gains: int = column(1, low=1)
