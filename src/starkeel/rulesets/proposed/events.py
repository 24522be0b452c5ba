"""What can happen in a battle."""

from typing import NamedTuple

from starkeel.rulesets.proposed.state import Feature, Gun, Ship


class Missed(NamedTuple):
    ship: Ship
    gun: Gun
    target: Ship
    margin: int


class Hit(NamedTuple):
    ship: Ship
    gun: Gun
    target: Ship
    margin: int
    damage: int  # whole points past the shields
    feature: Feature | None


class AimLost(NamedTuple):
    """The part that a gun was told to aim at is not there to be hit."""

    ship: Ship
    gun: Gun


class Wrecked(NamedTuple):
    ship: Ship
    feature: Feature


class BaysShut(NamedTuple):
    """A craft was told to launch or dock, and could not."""

    ship: Ship
    carrier: Ship


class Charging(NamedTuple):
    ship: Ship


class Spoke(NamedTuple):
    ship: Ship


class CalledTarget(NamedTuple):
    ship: Ship
    target: Ship
