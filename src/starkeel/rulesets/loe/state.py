"""What a battle holds. A ship's `hull` is its MDP; a flight's is its number of planes."""

from __future__ import annotations

from dataclasses import dataclass

from starkeel.kit import ordered
from starkeel.kit.plane import Mover, Plane
from starkeel.rulesets.loe.catalog import Type


@dataclass(frozen=True, slots=True, kw_only=True)
class Battery:
    """A ship's guns of one kind, or the planes of a flight."""

    name: str
    guns: int
    attack: int
    range: int
    type: Type
    level: int
    evasion: int = 0  # added to the target's rolls, as is `armor`
    armor: int = 0
    independent: bool = True
    firepower: int  # hits in ten rounds, for tactics


@dataclass(frozen=True, slots=True, kw_only=True)
class Build:
    """What no battle changes."""

    hull_name: str
    evasion: int  # the hull's number less its bonus
    least_roll: int  # that can evade or save
    armor: int = 0
    resistances: tuple[int, ...] = (0, 0, 0)  # by Type
    full_barrier: int = 0
    longest: int  # the range of its longest gun


@dataclass(frozen=True, slots=True)
class BatteryOrder:
    battery: Battery
    targets: tuple[Ship, ...]  # dealt out to the guns in turn
    hold: bool


@dataclass(frozen=True, slots=True)
class Orders:
    batteries: tuple[BatteryOrder, ...]
    wait: bool  # stay aboard the carrier


@dataclass(slots=True, kw_only=True, eq=False, repr=False)
class Ship(Mover):
    """A ship, or if it is `auxiliary` a flight of planes."""

    build: Build
    batteries: tuple[Battery, ...]
    barrier: int = 0
    toughness: int = 0  # hull and barrier as the round began
    covered: int = 0  # `Battle.attacks` when a battery last gave it enough guns
    flights: tuple[Ship, ...] = ()
    plane_kinds: tuple[str, ...] = ()  # all that its hangars were built with
    orders: Orders | None = ordered()


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    barrier_first: bool
    stranded_leave: bool
    has_planes: bool


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Plane[Ship]):
    rulings: Rulings
