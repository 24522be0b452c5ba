"""What can happen in a battle."""

from typing import NamedTuple

from starkeel.rulesets.proposed.battle.state import ExternalPart, Gun, Ship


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
    feature: ExternalPart | None  # the part that was hit, if the shot was aimed at one


class AimLost(NamedTuple):
    """The part that a gun was told to aim at is not there to be hit."""

    ship: Ship
    gun: Gun


class Wrecked(NamedTuple):
    """An external part was destroyed."""

    ship: Ship
    feature: ExternalPart


class BaysShut(NamedTuple):
    """A craft was told to launch or dock, and could not."""

    ship: Ship
    carrier: Ship


class Charging(NamedTuple):
    """A ship started its drive."""

    ship: Ship


class Spoke(NamedTuple):
    """A ship sent the message that its orders hold."""

    ship: Ship


class CalledTarget(NamedTuple):
    """A ship told its friends of its new target."""

    ship: Ship
    target: Ship
