"""What can happen in a battle. Each `to_` number is what a d20 had to exceed."""

from typing import NamedTuple

from starkeel.rulesets.sphere.battle.state import Gun, Ship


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
    """A unit fired the last shot of all its weapons of one kind."""

    ship: Ship
    gun: Gun


class Drained(NamedTuple):
    """A unit's batteries ran flat."""

    ship: Ship
