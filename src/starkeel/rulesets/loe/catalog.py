"""The columns of the catalogue."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from starkeel.kit import Row, column


class Slot(IntEnum):
    WEAPON = 0
    ARMOR = 1
    OPTION = 2
    CARGO = 3


class DamageType(IntEnum):
    IMPACT = 0
    BALLISTIC = 1
    ENERGY = 2


@dataclass(frozen=True, kw_only=True)
class Part(Row):
    section = "parts"
    slot: Slot = column(Slot.OPTION, listed=False)
    shield: bool = column(False, listed=False)  # it may sit in armor slots instead
    milieu: int = column(0, high=5)
    size: int = 0
    # Times the hull's evasion coefficient
    size_per_x: int = column(0, label="size", words="{} × X".format)
    type: DamageType = DamageType.BALLISTIC
    attack: int = column(7, low=1, high=11)
    range: int = column(0, high=10_000)
    independent: bool = False
    impact_resistance: int = 0
    ballistic_resistance: int = 0
    energy_resistance: int = 0
    evasion: int = column(0, high=100)
    armor: int = column(0, high=100)
    barrier: int = 0
    deck_points: int = 0
    # Of MDP, armor and weapon slots
    cut_per_cent: int = column(0, high=100, label="cuts by", words="{}%".format)
    stealth_hull: bool = column(False, listed=False)
    # From all such devices together
    stacks_to: int = column(0, label="stacks up to", words="+{} evasion".format)
    raises_limit: int = 0

    @property
    def is_weapon(self) -> bool:
        return self.slot == Slot.WEAPON

    @property
    def is_plate(self) -> bool:
        return self.slot == Slot.ARMOR and not self.shield

    @cached_property
    def resistances(self) -> tuple[int, ...]:
        """Its resistance to each `DamageType`, in order."""
        return self.impact_resistance, self.ballistic_resistance, self.energy_resistance


@dataclass(frozen=True, kw_only=True)
class Hull(Row):
    section = "hulls"
    milieu: int = column(3, high=5)
    mdp: int = column(1, low=1, label="MDP")
    move: int = column(0, high=10_000)
    weapon_slots: int = 0
    armor_slots: int = 0
    option_slots: int = 0
    cargo_slots: int = 0
    engine_slots: int = 0
    limit: int | None = None
    evasion: int = column(11, low=1, high=100)
    x: int = 1  # the evasion coefficient

    @cached_property
    def slots(self) -> dict[Slot, int]:
        return dict(
            zip(
                Slot,
                (self.weapon_slots, self.armor_slots, self.option_slots, self.cargo_slots),
                strict=True,
            )
        )


@dataclass(frozen=True, kw_only=True)
class Weight(Row):
    section = "weights"
    size: int = column(0, low=-100, high=100)
    range_per_cent: int = column(0, low=-100, high=1_000, label="range", words="{:+}%".format)
    evasion: int = column(0, low=-100, high=100)
    armor: int = column(0, low=-100, high=100)
    # `heavy_evasion` decides the sign of its evasion modifier
    heavy: bool = column(False, listed=False)
