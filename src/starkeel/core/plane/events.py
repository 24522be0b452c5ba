"""What can happen on the plane, under any rule system."""

from typing import Any, NamedTuple

from starkeel.core.plane.state import PlaneShip


class Moved(NamedTuple):
    ship: PlaneShip


class Retreats(NamedTuple):
    ship: PlaneShip


class Redirected(NamedTuple):
    """A weapon, which has a `name`, could not fire at the target that it was given."""

    ship: PlaneShip
    gun: Any


class Launched(NamedTuple):
    ship: PlaneShip
    carrier: PlaneShip


class Docked(NamedTuple):
    ship: PlaneShip
    carrier: PlaneShip
