"""What can happen in a battle. `story` puts words to these."""

from typing import NamedTuple

from starkeel.nocode.battle.state import BandShot, Fitting, Ship, Weapon


class InitiativeRolled(NamedTuple):
    ship: Ship
    initiative: int


class RangeWanted(NamedTuple):
    """The team of this ship wants a band, and has this total with which to get it."""

    ship: Ship
    band: int
    total: int


class RangeChanged(NamedTuple):
    band: int


class Missed(NamedTuple):
    ship: Ship
    weapon: Weapon
    target: Ship
    damage: int = 0


class ShotDown(NamedTuple):
    ship: Ship
    weapon: Weapon
    target: Ship
    damage: int = 0


class Hit(NamedTuple):
    ship: Ship
    weapon: Weapon
    target: Ship
    attack: BandShot
    was_shot_at: bool  # by point defense
    rolled: int  # the damage before any defense
    is_double: bool
    shields_lost: int
    stopped: int  # by armor
    critical: int  # its place in the table
    damage: int  # to the hull


class KnockedOut(NamedTuple):
    ship: Ship
    fitting: Fitting


class Recharged(NamedTuple):
    ship: Ship
    points: int
