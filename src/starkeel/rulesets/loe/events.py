"""What can happen in a battle."""

from typing import NamedTuple

from starkeel.rulesets.loe.state import Battery, Ship


class Salvo(NamedTuple):
    ship: Ship
    battery: Battery
    target: Ship
    guns: int
    hits: int
    evaded: int
    absorbed: int
    saved: int
    damage: int
