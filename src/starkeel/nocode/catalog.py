"""Hulls and parts as rows of a catalogue, so that house rules and the lab can change them.

`fields` says what each column means.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from starkeel import kit
from starkeel.nocode.field_kinds import HIGHEST_FIGURE, MOST_DICE, MOST_SHOTS

# What hulls and parts add up to in battle
SHIP_FIGURES = (
    "armor",
    "shields",
    "recharge",
    "evasion",
    "accuracy",
    "initiative",
    "speed",
    "point_defense",
)


class _NoAmounts(dict[str, int]):
    """An empty table that a dataclass accepts as a default."""

    def __hash__(self) -> int:  # type: ignore[override]
        return 0


def _figure(default: Any = 0, low: int = 0) -> Any:
    return kit.column(default, low=low, high=HIGHEST_FIGURE)


def _amounts(low: int = 0) -> Any:
    return _figure(_NoAmounts(), low)


@dataclass(frozen=True, kw_only=True)
class Component(kit.Row):
    """The columns that hulls and parts share. One that has damage is a weapon."""

    cost: int = 0
    hull: int = _figure()
    gives: Mapping[str, int] = _amounts()
    uses: Mapping[str, int] = _amounts()

    damage: tuple[str, ...] = ()
    hits_on: int | None = _figure(None)
    to_hit: tuple[int, ...] = _figure((), -HIGHEST_FIGURE)
    dice: tuple[int, ...] = kit.column((), high=MOST_DICE)
    shots: int = kit.column(1, low=1, high=MOST_SHOTS)
    range: str = ""
    type: str = ""
    piercing: int = _figure()
    cooldown: int = _figure()
    ammo: int | None = _figure(None, 1)
    missile: bool = False

    armor: int = _figure()
    resists: Mapping[str, int] = _amounts()
    shields: int = _figure()
    recharge: int = _figure()
    evasion: int = _figure(low=-HIGHEST_FIGURE)
    accuracy: int = _figure(low=-HIGHEST_FIGURE)
    initiative: int = _figure(low=-HIGHEST_FIGURE)
    speed: int = _figure(low=-HIGHEST_FIGURE)
    point_defense: int = _figure()
    stats: Mapping[str, int] = _amounts(-HIGHEST_FIGURE)


@dataclass(frozen=True, kw_only=True)
class Hull(Component):
    section = "hulls"
    size: int = _figure(1, 1)
    max_cost: int | None = None


@dataclass(frozen=True, kw_only=True)
class Part(Component):
    section = "parts"
    cost_per_size: Fraction = Fraction(0)
    uses_per_size: Mapping[str, int] = _amounts()
    uses_percent: Mapping[str, int] = _amounts()
    limit: int | None = _figure(None, 1)
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    only_on: tuple[str, ...] = ()
    needs_stats: Mapping[str, int] = _amounts()
