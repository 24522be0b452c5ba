"""What can happen in a battle. Each `to_` number is what a d20 had to exceed."""

from typing import NamedTuple

from starkeel.rulesets.sphere.state import Gun, Ship


class Missed(NamedTuple):
    ship: Ship
    gun: Gun
    target: Ship
    to_hit: int


class Hit(NamedTuple):
    ship: Ship
    gun: Gun
    target: Ship
    to_hit: int
    absorbed: int  # by the energy sink
    to_damage: int
    damage: int


class Defended(NamedTuple):
    """A gun fired on an attacker's missile."""

    ship: Ship
    gun: Gun
    attacker: Ship
    missile: Gun
    to_hit: int
    downed: bool


class Emptied(NamedTuple):
    ship: Ship
    gun: Gun


class Drained(NamedTuple):
    ship: Ship
